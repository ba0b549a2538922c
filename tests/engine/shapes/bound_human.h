#pragma once

#include "assets/characters/characters.h"
#include "engine/bind/bind.h"
#include "engine/body.h"

namespace weightroom::test {

struct BoundCharacter {
    Body body;
    Weights weights;
};

inline BoundCharacter bound_character(Character character) {
    Rig rig = make_character(character);
    Task task;
    Body body = make_body(std::move(rig.mesh), std::move(rig.skeleton), task);
    Weights weights = bind_within(body, rig.weights, {}, {}, task);
    return {std::move(body), std::move(weights)};
}

/// With an `auto` bind. One copy for all the tests.
inline const BoundCharacter& auto_bound_human() {
    static const BoundCharacter human = bound_character(Character::human);
    return human;
}

} // namespace weightroom::test
