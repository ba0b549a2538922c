#include "engine/checks/clip_takes.h"

#include <fmt/core.h>

#include "engine/io/rigged.h"

namespace weightroom {

Takes takes_of_clips(const Model& model, const Armature& armature) {
    constexpr int steps = 16;
    Takes takes;
    for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
        const float seconds = model.clips[clip].seconds();
        if (!(seconds > 0) || (!armature.constraints.empty() && is_baked(model, clip))) {
            continue;
        }
        Take take{model.clips[clip].name.empty() ? fmt::format("clip {}", clip) : model.clips[clip].name,
                  steps / seconds};
        for (int step = 0; step <= steps; ++step) {
            take.frames.push_back(
                file_clip_matrices(model, {}, armature, clip, seconds * static_cast<float>(step) / steps));
        }
        takes.push_back(std::make_shared<const Take>(std::move(take)));
    }
    return takes;
}

} // namespace weightroom
