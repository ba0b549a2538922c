// Reading a motion's file.

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/io/animated_nodes.h"
#include "engine/io/file.h"
#include "engine/io/limits.h"
#include "engine/io/posing.h"
#include "engine/io/spaces.h"
#include "engine/io/text_file.h"
#include "engine/motion/bvh.h"
#include "engine/motion/cleanup.h"

namespace weightroom {
namespace {

/// One or the other.
struct MotionFile {
    std::optional<Performance> bvh;
    Model model;
};

MotionFile open_motion(const std::filesystem::path& file) {
    std::string bytes = read_within_limit(file);
    bytes = from_utf16(bytes).value_or(bytes);
    MotionFile opened;
    if (motion::looks_like_bvh(bytes)) {
        opened.bvh = motion::parse_bvh(decode_text(bytes, file.string()));
        opened.bvh->take.name = file.stem().string();
        opened.model.clips = {{.name = opened.bvh->take.name}};
        return opened;
    }
    if (lower_case_extension(file) == ".bvh" && !bytes.empty()) {
        throw Unreadable(
            "it does not start with HIERARCHY, as a BVH file does. Export or download it again.");
    }
    opened.model = read_animated_nodes(bytes, ModelFolder{file.parent_path()});
    if (opened.model.clips.empty() || opened.model.joint_nodes.empty()) {
        throw Unreadable("it has no clip that moves a skeleton. Export it again with its animation.");
    }
    for (std::size_t index = 0; index < opened.model.clips.size(); ++index) {
        std::string& name = opened.model.clips[index].name;
        name = name.empty() ? fmt::format("{} {}", file.stem().string(), index) : name;
    }
    return opened;
}

bool clip_moves(const Clip& clip) {
    constexpr float rounding = 1e-3F;
    return std::any_of(clip.channels.begin(), clip.channels.end(), [](const Channel& channel) {
        const std::vector<float> first = sample(channel, 0);
        return channel.property != Property::morph_weights &&
               std::any_of(channel.times.begin(), channel.times.end(), [&](float time) {
                   return !std::equal(first.begin(), first.end(), sample(channel, time).begin(),
                                      [](float a, float b) { return std::abs(a - b) < rounding; });
               });
    });
}

/// At the rate of the keys, as far as is reasonable, and with a frame on each end.
Performance sampled(const Model& model, std::size_t index) {
    constexpr float least_rate = 30; // Frames a second.
    constexpr float most_rate = 120;
    const Clip& clip = model.clips[index];
    const float seconds = std::max(clip.seconds(), 0.0F);
    float keys = 0;
    for (const Channel& channel : clip.channels) {
        keys = std::max(keys, static_cast<float>(channel.times.size() - 1));
    }
    const float steps = std::ceil(std::clamp(keys, seconds * least_rate, seconds * most_rate) - 0.01F);
    check_limit(static_cast<std::size_t>(std::min(steps, 1e9F)) * model.joint_nodes.size(), key_limit);
    Performance raw{transformed(model.rig.skeleton, model.placement),
                    {.name = clip.name, .frames_per_second = steps > 0 ? steps / seconds : least_rate}};
    const Affine to_bind = inverse(model.placement);
    for (std::size_t frame = 0; frame <= static_cast<std::size_t>(std::max(steps, 0.0F)); ++frame) {
        std::vector<Affine>& matrices = raw.take.frames.emplace_back(world_skinning_matrices(
            model, {.clip = index, .seconds = static_cast<float>(frame) / raw.take.frames_per_second}));
        for (Affine& matrix : matrices) {
            matrix = matrix * to_bind;
            if (!std::isfinite(length(matrix.x + matrix.y + matrix.z + matrix.origin))) {
                throw damaged(fmt::format("clip \"{}\" takes a joint impossibly far away", clip.name));
            }
        }
    }
    return raw;
}

template <typename Work>
auto naming_motion(const std::filesystem::path& file, const Work& work) {
    try {
        return work(open_motion(file));
    } catch (const Unreadable& refusal) {
        throw InputError(fmt::format("{}: {}", file.string(), refusal.what()));
    }
}

std::size_t chosen_clip(const std::vector<Clip>& clips, std::string_view wanted) {
    if (wanted.empty()) {
        const auto moving = std::find_if(clips.begin(), clips.end(), clip_moves);
        return moving == clips.end() ? 0 : static_cast<std::size_t>(moving - clips.begin());
    }
    try {
        return find_clip(clips, wanted);
    } catch (const InputError& error) {
        throw Unreadable(error.what());
    }
}

} // namespace

std::vector<std::string> performances_in(const std::filesystem::path& file) {
    return naming_motion(file, [](const MotionFile& opened) {
        std::vector<std::string> names(opened.model.clips.size());
        std::transform(opened.model.clips.begin(), opened.model.clips.end(), names.begin(),
                       [](const Clip& clip) { return clip.name; });
        return names;
    });
}

Performance read_performance(const std::filesystem::path& file, std::string_view clip) {
    return naming_motion(file, [&](MotionFile opened) {
        const std::size_t index = chosen_clip(opened.model.clips, clip);
        return opened.bvh ? motion::cleaned_up(std::move(*opened.bvh), false)
                          : motion::cleaned_up(sampled(opened.model, index), true);
    });
}

} // namespace weightroom
