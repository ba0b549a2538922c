#pragma once

#include <filesystem>

#include "engine/motion/take.h"
#include "engine/task.h"

namespace weightroom {

/// A take, and the skeleton that performed it.
struct Performance {
    Skeleton skeleton;
    Take take;
};

/// Of a BVH, glTF or FBX file, which needs no mesh. Both throw InputError.
std::vector<std::string> performances_in(const std::filesystem::path& file);
/// By name or index. With none, the first that moves.
Performance read_performance(const std::filesystem::path& file, std::string_view clip = {});

/// For each joint of the target, the source's joint that drives it.
using JointMap = std::vector<std::optional<JointId>>;

/// By what the joints are, whatever they are called.
JointMap map_joints(const Skeleton& source, const Mesh& mesh, const Skeleton& target);

/// Each can be turned off, to see what it is for.
struct RetargetSettings {
    bool match_rest = true;   ///< Allows for the two rest poses, where off copies turns as they are.
    bool scale_travel = true; ///< Scales the hips' path by the ratio of the legs' lengths.
    bool plant_feet = true;   ///< Holds each foot with IK for as long as the source's is down.
    bool operator==(const RetargetSettings&) const = default;
};

/// Its footfalls and its limb error are the truth whatever the settings and the map, so they show their
/// faults. Throws InputError when the map drives nothing.
Take retarget(const Performance& source, const Mesh& mesh, const Skeleton& target, const JointMap& map,
              const RetargetSettings& settings, Task& task);

} // namespace weightroom
