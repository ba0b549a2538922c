#pragma once

// Carrying a rig from one space to another.

#include "engine/rig.h"

namespace weightroom {

/// Whether the matrix turns a left hand into a right one.
bool mirrors(const Affine& matrix);

/// Whether the matrix has an inverse that floats can hold.
bool invertible(const Affine& matrix);

/// Whether two matrices differ by no more than the rounding of an exporter, on a model of that size.
bool nearly_equal(const Affine& a, const Affine& b, float model_size);

/// The matrix with its axes moved to the nearest of the world's, keeping their lengths and where `pivot`
/// goes.
Affine squared_up(const Affine& matrix, Vec3 pivot);

Vec3 transform_normal(const Affine& matrix, Vec3 normal);
void transform_normals(const Affine& matrix, std::span<Vec3> normals);

/// Triangles still face outward afterwards, even if the matrix mirrors.
Mesh transformed(Mesh mesh, const Affine& matrix);

/// The same degrees give the same pose afterwards, unless the matrix scales unevenly.
Skeleton transformed(Skeleton skeleton, const Affine& matrix);

} // namespace weightroom
