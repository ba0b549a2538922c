#pragma once

// A blend shape moves vertices before they are skinned. A slider sets how much of it is on. For a corrective,
// a joint's angle does.

#include <memory>

#include "engine/body.h"
#include "engine/pose.h"
#include "engine/shift.h"

namespace weightroom {

struct Model;

struct BlendShape {
    std::string name;               ///< No two of a character's are the same.
    std::vector<VertexId> vertices; ///< Those that it moves, in order.
    std::vector<Vec3> offsets;      ///< One for each of those, in the upright bind pose.
    std::optional<Turn> driver;     ///< The angle at which a corrective is wholly on.
    bool from_file = false;         ///< The model's file has it already.
    float usual_amount = 0;         ///< How much of it the file has put into the mesh.
};

using BlendShapes = std::vector<std::shared_ptr<const BlendShape>>;

/// The model's morph targets, upright. Those of one name, on any number of meshes, are one shape.
BlendShapes file_shapes(const Model& model);

/// One for each of so many vertices, and zero for those that it does not move.
std::vector<Vec3> offsets_by_vertex(const BlendShape& shape, std::size_t vertices);

/// After a turn, a move and an even scale of the whole character.
BlendShape transformed(BlendShape shape, const Affine& matrix);

/// How far the matrices turn the joint that way from its parent, however they came about.
float measured_degrees(const Skeleton& skeleton, std::span<const Affine> matrices, JointId joint, Axis axis);

/// For each shape: its slider, or for a corrective what its driver gives.
std::vector<float> shape_amounts(const BlendShapes& shapes, const Sliders& sliders, const Skeleton& skeleton,
                                 std::span<const Affine> matrices);

/// Adds so much of each to the positions.
void apply_shapes(const BlendShapes& shapes, std::span<const float> amounts, std::span<Vec3> positions);

} // namespace weightroom
