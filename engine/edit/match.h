#pragma once

// Two files of one character need not agree on the order of vertices or joints, on where seams are split, or
// on units. These find what is what.

#include <optional>

#include "engine/rig.h"

namespace weightroom {

struct MeshMatch {
    std::vector<VertexId> vertices; ///< For each of our vertices, the one of theirs that is at its place.
    Affine to_ours;                 ///< From their space to ours.
    std::size_t strays = 0;         ///< Our triangle corners that have no vertex of theirs at their place.
};

/// By number where the meshes have the same triangles, or else by place, if need be after moving and evenly
/// scaling theirs onto ours. Neither mesh is empty.
MeshMatch match_vertices(const Mesh& ours, const Mesh& theirs);

/// The move and even scale that lay one box over another.
Affine fitting(const Bounds& from, const Bounds& to);

/// For each of their joints, ours of that name; joints that share a name pair up in order.
std::vector<std::optional<JointId>> match_joints(const Skeleton& ours, const Skeleton& theirs);

/// Their weights on our vertices. `joints` gives our number for each of their joints.
Weights matched_weights(const Weights& theirs, const MeshMatch& match, std::span<const JointId> joints);

} // namespace weightroom
