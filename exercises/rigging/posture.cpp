#include "exercises/rigging/posture.h"

#include "engine/controls/solve.h"
#include "engine/lower_case.h"
#include "engine/motion/stress.h"

namespace weightroom {
namespace {

std::shared_ptr<const Take> titled_stress_take(const Body& body, StressClip clip) {
    std::optional<Take> take = stress_take(body.mesh, body.skeleton, clip);
    if (!take) {
        return nullptr;
    }
    take->name = title_of(clip);
    return std::make_shared<const Take>(std::move(*take));
}

} // namespace

ClipFrame frame_of(const Take& take, const Skeleton& skeleton, float seconds) {
    return {matrices_at(take, skeleton, seconds), take.solved};
}

Posture posture_of(const Skeleton& skeleton, const Rigging& rigging, const Pose& pose,
                   const ClipFrame& under) {
    Posture posture;
    if (rigging.constraints.empty() && pose.shifts.empty() && under.matrices.empty()) {
        posture.matrices = skinning_matrices(skeleton, pose);
    } else {
        const Armature armature = armature_of(skeleton, rigging);
        posture.matrices = free_matrices(armature, pose, pose.shifts,
                                         under.solved || under.matrices.empty()
                                             ? under.matrices
                                             : with_handles_following(armature, under.matrices));
        if (!under.solved) {
            posture.matrices = constrained_matrices(armature, posture.matrices);
        }
    }
    posture.amounts = shape_amounts(rigging.shapes, pose.sliders, skeleton, posture.matrices);
    return posture;
}

Mesh shaped_mesh(const Workbench& bench, const Posture& posture) {
    Mesh mesh = bench.body().mesh;
    apply_shapes(bench.rigging().shapes, posture.amounts, mesh.positions);
    return mesh;
}

Take keyed_take(const Armature& armature, std::span<const Pose> keys) {
    Take take{.name = std::string(keyed_take_name)};
    take.solved = true;
    const auto per_key = static_cast<std::size_t>(take.frames_per_second);
    for (std::size_t frame = 0; frame <= per_key * (keys.size() - 1); ++frame) {
        const std::size_t key = frame / per_key;
        const Pose pose = between(keys[key], keys[std::min(key + 1, keys.size() - 1)],
                                  smoothstep(0, take.frames_per_second, static_cast<float>(frame % per_key)));
        take.frames.push_back(constrained_matrices(armature, free_matrices(armature, pose, pose.shifts)));
    }
    return take;
}

Takes stress_takes(const Body& body) {
    Takes takes;
    for (const StressClip clip : all_stress_clips) {
        if (auto take = body.skeleton.joints.empty() ? nullptr : titled_stress_take(body, clip)) {
            takes.push_back(std::move(take));
        }
    }
    return takes;
}

std::shared_ptr<const Take> find_take(const Workbench& bench, std::string_view name) {
    if (auto take = take_named(bench.rigging(), name)) {
        return take;
    }
    for (const StressClip clip : all_stress_clips) {
        if (name_of(clip) == lower_case(name) && !bench.body().skeleton.joints.empty()) {
            return titled_stress_take(bench.body(), clip);
        }
    }
    return nullptr;
}

} // namespace weightroom
