#pragma once

// From a pose, and perhaps a clip under it, to what skinning needs.

#include "exercises/rigging/rigging.h"

namespace weightroom {

struct Posture {
    std::vector<Affine> matrices; ///< For each joint.
    std::vector<float> amounts;   ///< For each blend shape.
};

/// One moment of a clip.
struct ClipFrame {
    std::vector<Affine> matrices; ///< Empty for the bind pose.
    bool solved = false;          ///< The constraints are in it already.
};

ClipFrame frame_of(const Take& take, const Skeleton& skeleton, float seconds);

/// With shifts, constraints, sliders and correctives.
Posture posture_of(const Skeleton& skeleton, const Rigging& rigging, const Pose& pose,
                   const ClipFrame& under = {});
inline Posture posture_of(const Workbench& bench, const Pose& pose) {
    return posture_of(bench.body().skeleton, bench.rigging(), pose);
}

/// The workbench's mesh with the posture's shapes on, ready to be skinned.
Mesh shaped_mesh(const Workbench& bench, const Posture& posture);

/// The name of the take that goes through the rigging's keys, and of the one that `walk` makes.
inline constexpr std::string_view keyed_take_name = "Keyed poses";
inline constexpr std::string_view gait_take_name = "Procedural walk";

/// A second from each pose to the next, with the constraints solved in every frame. There is at least one.
Take keyed_take(const Armature& armature, std::span<const Pose> keys);

/// The stress clips that suit the body.
Takes stress_takes(const Body& body);

/// One of the workbench's takes, or else a stress clip. Null when there is neither.
std::shared_ptr<const Take> find_take(const Workbench& bench, std::string_view name);

} // namespace weightroom
