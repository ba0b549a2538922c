#pragma once

#include "engine/math.h"

namespace weightroom {

/// Whether it only turns and moves, but for what a long chain of joints gathers in rounding.
bool is_rigid(const Affine& matrix);

/// The R of the polar decomposition M = R S, where the stretch S holds all scale and shear. A reflection goes
/// into S as a factor of -1. A matrix that flattens space still gives a unit quaternion.
Quat rotation_of(const Affine& matrix);

} // namespace weightroom
