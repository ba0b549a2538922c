#pragma once

// What the armoured human carries, each one closed piece, in its place on the body.

#include "engine/mesh.h"

namespace weightroom::modelling {

/// In its scabbard, at the left hip.
Mesh sword();

/// At the right hip.
Mesh pouch();

/// On the back.
Mesh shield();

} // namespace weightroom::modelling
