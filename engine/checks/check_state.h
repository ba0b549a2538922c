#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace weightroom {

enum class CheckState : std::uint8_t {
    passes,
    warns,   ///< Worth a look, and it may be meant.
    fails,   ///< It will spoil the rig.
    asks,    ///< Only a person can tell, and none has yet.
    skipped, ///< There is nothing to check it on.
};

inline std::string_view name_of(CheckState state) {
    constexpr std::array<std::string_view, 5> names{"passes", "warns", "fails", "asks", "skipped"};
    return names[static_cast<std::size_t>(state)];
}

} // namespace weightroom
