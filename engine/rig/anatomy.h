#pragma once

#include "engine/mesh.h"
#include "engine/skeleton.h"

namespace weightroom {

/// Completes a skeleton that has only what glTF gives: names, parents and heads. Works out which joints
/// deform, their tips and their motions, and the parents too when the skeleton is flat. Never looks at
/// weights. Expects +Y up and the face toward +Z. `frames` holds each joint's own axes in the bind pose.
void infer_anatomy(Skeleton& skeleton, const Mesh& mesh, std::span<const Affine> frames);

} // namespace weightroom
