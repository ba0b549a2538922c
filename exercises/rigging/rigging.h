#pragma once

// All that a rigger adds to a mesh and a skeleton, but for the weights. A workbench shares one with its
// history, and never changes it in place.

#include "engine/autorig/markers.h"
#include "engine/checks/final_check.h"
#include "engine/motion/retarget.h"
#include "engine/motion/walk.h"
#include "exercises/workbench.h"

namespace weightroom {

/// The motion that was last retargeted, kept so that its map and its settings can be changed.
struct Borrowing {
    std::string from; ///< "builtin:walk", or a file's name.
    std::shared_ptr<const Performance> source;
    JointMap map;
    RetargetSettings settings;
    bool operator==(const Borrowing&) const = default;
};

struct Rigging {
    Affine refit; ///< From the mesh as it came to the present one.
    /// Whether the skeleton is still the file's, joint for joint, though some may have been moved.
    bool file_joints = true;
    Markers markers;
    std::vector<Bone> bones; ///< One for each joint.
    std::vector<Constraint> constraints;
    BlendShapes shapes;
    Takes takes; ///< No two have one name.
    std::optional<Borrowing> borrowing;
    std::optional<Gait> gait; ///< Of the take that `walk` last made.
    std::vector<Pose> keys;   ///< The poses that the keyed take goes through.
    SignOff sign_off;
    bool operator==(const Rigging&) const = default;
};

/// What the model's file has. A built-in human gets its face.
std::shared_ptr<const Rigging> rigging_of(const Model& model);

Armature armature_of(const Skeleton& skeleton, const Rigging& rigging);
inline Armature armature_of(const Workbench& bench) {
    return armature_of(bench.body().skeleton, bench.rigging());
}

/// Its place in the list.
std::optional<std::size_t> shape_named(const Rigging& rigging, std::string_view name);
/// Null when there is none.
std::shared_ptr<const Take> take_named(const Rigging& rigging, std::string_view name);

/// For each joint of `from`, the one of that name in `to`.
Renumbering by_name(const Skeleton& from, const Skeleton& to);

/// For each of the file's joints, the bone that it is now.
Renumbering heirs_of_file_joints(const Rigging& rigging, std::size_t file_joints);

/// `final_check` of the workbench. The last few are remembered, so a new answer or note costs nothing.
std::vector<FinalResult> final_results(const Workbench& bench, std::size_t file_clips, int limit, Task& task);

} // namespace weightroom
