#pragma once

// What glTF has no place for, kept in a file's extras: tips, motions, controls, bones, constraints and
// drivers. Joints are known by their names, since a later export may list them in another order. Only
// engine/io includes this.

#include <map>
#include <nlohmann/json_fwd.hpp>

#include "engine/io/rigged.h"

namespace weightroom {

/// In the extras of a clip that has the kept constraints baked into it.
inline constexpr const char* baked_clip_key = "weightroom_baked";

/// In the model's own numbering.
struct KeptRig {
    Skeleton skeleton;                      ///< In bind space.
    std::vector<std::optional<Bone>> bones; ///< Nothing for a joint that the file has gained since.
    std::vector<Constraint> constraints;
    std::map<std::string, Turn> drivers; ///< By the shape's name.
};

/// Nothing when the file keeps none, or none that can be used.
std::optional<KeptRig> kept_rig(const Model& model);

/// Puts the kept skeleton in place of the inferred one, or warns that it cannot be used.
void restore_kept_skeleton(Model& model);

/// Without each constraint that has the kind, the owner and the target of a kept one.
Armature without_kept_constraints(Armature armature, const KeptRig& kept);

/// `written` has the document's joints, which are the armature's.
void keep_rig(nlohmann::json& document, const Model& written, const RiggedModel& rigged);

} // namespace weightroom
