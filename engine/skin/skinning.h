#pragma once

#include "engine/skin/backend.h"

namespace weightroom {

/// How one runtime turns weights into a surface.
struct Skinning {
    SkinMethod method = SkinMethod::linear;
    WeightUse use = WeightUse::normalized;
    bool operator==(const Skinning&) const = default;
};

} // namespace weightroom
