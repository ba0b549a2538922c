#pragma once

// The flags that `pose` and `render` share.

#include <variant>

#include "app/cli/command.h"
#include "engine/io/posing.h"
#include "gpu/choose.h"

namespace weightroom::cli {

/// One --rotate, before there is a skeleton to look its joint up in.
struct Rotation {
    std::string joint;
    std::variant<Vec3, Axis> axis; ///< One of the joint's own x, y and z, or one of its motions.
    float degrees = 0;
};

struct PoseRequest {
    std::optional<std::string> clip;
    std::optional<float> seconds;
    std::vector<Rotation> rotations;
    SkinMethod method = SkinMethod::linear;
    bool raw_weights = false;
    BackendChoice backend = BackendChoice::automatic;
};

/// --clip, --time, --rotate, --method, --raw-weights and --backend.
std::vector<Flag> pose_flags(PoseRequest& request);

/// Throws InputError for a clip or a joint that the model lacks.
ModelPose requested_pose(const Model& model, const PoseRequest& request);

/// The skin in the world, with the model's triangles facing outward. Adds to `model.warnings` if the back end
/// was not the one asked for. Throws as `requested_pose` does.
Mesh posed_skin(Model& model, const PoseRequest& request);

} // namespace weightroom::cli
