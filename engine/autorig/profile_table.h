#pragma once

// A profile as data. In a name, * stands for the side, % for a finger's name, and # for a number: which of a
// finger's joints it is, or for a metacarpal which finger.

#include "engine/autorig/landmarks.h"
#include "engine/autorig/profile.h"

namespace weightroom::autorig {

enum class Duty : std::uint8_t {
    core,   ///< It deforms, and a skeleton without it is not of this profile.
    extra,  ///< It deforms, and exporters may leave it out.
    helper, ///< It gets no weight.
};

struct ProfileRow {
    std::string_view name;
    std::string_view parent; ///< Empty for the root. That of a finger's first joint.
    Site head = Site::pelvis;
    Site tail = Site::pelvis;
    Duty duty = Duty::core;
    bool on_right = false; ///< For one that has no side in its name, and yet sits at the right's landmark.

    bool sided() const { return name.find('*') != std::string_view::npos; }
};

struct ProfileTable {
    std::string_view name;
    std::string_view title;
    std::string_view prefix;
    std::array<std::string_view, 2> sides;
    std::array<std::string_view, 5> digits;
    std::span<const ProfileRow> rows; ///< Each after its parent.
    /// Whether each right joint comes straight after its twin, and not after all the left ones.
    bool in_pairs = false;
};

const ProfileTable& table_of(Profile profile);

/// The pattern with its blanks filled in.
std::string spelt(std::string_view pattern, std::string_view side, std::string_view digit = {},
                  std::size_t number = 0);

} // namespace weightroom::autorig
