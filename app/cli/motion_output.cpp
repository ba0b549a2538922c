#include "app/cli/motion_output.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "assets/characters/characters.h"
#include "engine/bind/bind.h"
#include "engine/body.h"
#include "engine/io/spaces.h"

namespace weightroom::cli {
namespace {

/// Players find a clip by its name, and would find the older one.
std::string unused_clip_name(const Model& model, const std::string& wanted) {
    std::string name = wanted;
    const auto taken = [&](const Clip& clip) { return clip.name == name; };
    for (int number = 2; std::any_of(model.clips.begin(), model.clips.end(), taken); ++number) {
        name = fmt::format("{} {}", wanted, number);
    }
    return name;
}

} // namespace

Mover open_mover(const std::string& input) {
    Mover mover{.model = open_input(input)};
    mover.mesh = transformed(mover.model.rig.mesh, mover.model.upright);
    mover.armature = file_armature(mover.model);
    if (builtin_character(input)) {
        Task task;
        Weights& weights = mover.model.rig.weights;
        weights = bind_within(make_body(mover.mesh, mover.armature.skeleton, task), weights, {}, {}, task);
    }
    return mover;
}

void write_with_take(const Mover& mover, weightroom::Take take, const std::filesystem::path& file,
                     const GlobalFlags& globals, const Json& figures, const std::string& remarks) {
    Bounds whole = bounds_of(mover.mesh.positions);
    for (const Joint& joint : mover.armature.skeleton.joints) {
        whole = joint.deforms ? whole.with(joint.head) : whole;
    }
    const float height = whole.high.y - whole.low.y;
    const float slide = height > 0 ? 100 * foot_slide(take, mover.armature.skeleton) / height : 0;
    take.name = unused_clip_name(mover.model, take.name);
    const auto kept = std::make_shared<const weightroom::Take>(std::move(take));
    write_rigged(mover.model,
                 {.armature = mover.armature,
                  .weights = mover.model.rig.weights,
                  .shapes = file_shapes_and_drivers(mover.model),
                  .takes = {kept}},
                 file);
    if (globals.json) {
        Json json{{"output", file.string()},
                  {"clip", kept->name},
                  {"frames", kept->frames.size()},
                  {"seconds", kept->seconds()},
                  {"footfalls", kept->footfalls.size()},
                  {"foot_slide_percent", slide}};
        json.update(figures);
        print_json(json);
        return;
    }
    print_line(fmt::format("Wrote {}, with \"{}\" as its last clip: {}, {:.2f} s.", file.string(), kept->name,
                           counted(kept->frames.size(), "frame", "frames"), kept->seconds()));
    print_line(remarks);
    print_line(kept->footfalls.empty()
                   ? "No foot stays still on the ground in this motion."
                   : fmt::format("Feet that are down slide by up to {:.2f} % of the height.", slide));
}

} // namespace weightroom::cli
