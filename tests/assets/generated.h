#pragma once

#include <array>
#include <map>

#include "assets/characters/characters.h"

namespace weightroom::test {

/// Those whose skin is one closed surface. The others are the human, cut or dressed.
inline constexpr std::array whole_characters{Character::human, Character::hand, Character::tube,
                                             Character::creature, Character::sparse};

/// One copy for all the tests.
inline const Rig& generated(Character character) {
    static std::map<Character, Rig> rigs;
    if (!rigs.contains(character)) {
        rigs.emplace(character, make_character(character));
    }
    return rigs.at(character);
}

inline Vec3 mirrored(Vec3 point) {
    return {-point.x, point.y, point.z};
}

} // namespace weightroom::test
