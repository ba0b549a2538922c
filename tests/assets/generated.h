#pragma once

#include <array>

#include "assets/characters/characters.h"

namespace weightroom::test {

/// Made once for all the tests.
inline const Rig& generated(Character character) {
    static const std::array rigs{make_character(Character::human), make_character(Character::hand)};
    return rigs[static_cast<std::size_t>(character)];
}

inline Vec3 mirrored(Vec3 point) {
    return {-point.x, point.y, point.z};
}

} // namespace weightroom::test
