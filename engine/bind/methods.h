#pragma once

// Each bind method gives one row for each point. `bind_skin` is the way in.

#include "engine/bind/bind.h"
#include "engine/rig/territory.h"

namespace weightroom {

struct BindInput {
    const Surface& surface;
    const Skeleton& skeleton;
    const Territory& territory;
    const BindSettings& settings;
};

/// Each bone pulls on whatever lies within a capsule around it, skin of its own or not.
Weights bind_envelope(const BindInput& input, Task& task);

/// Bone heat: Baran and Popović, "Automatic rigging and animation of 3D characters", 2007.
Weights bind_heat(const BindInput& input, Task& task);

/// Bone heat with its long tails faded out, and with loose pieces that hold no bone kept rigid.
Weights bind_auto(const BindInput& input, Task& task);

/// Hands the character to `settings.solver`, and maps its weights back by place and joint name.
Weights bind_external(const BindInput& input, Task& task);

} // namespace weightroom
