#pragma once

// The most that a model may hold. Each is far above a film character, and all together fit in 16 GB of
// memory.

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace weightroom {

struct Limit {
    std::size_t most = 0;
    std::string_view of; ///< What is counted, in the plural.
    std::string_view advice;
};

inline constexpr Limit byte_limit{std::size_t{1} << 30, "bytes of data",
                                  "Export one character on its own, with smaller textures"};
inline constexpr Limit vertex_limit{4'000'000, "vertices", "Decimate it, or export it without subdivision"};
inline constexpr Limit triangle_limit{12'000'000, "triangles", vertex_limit.advice};
inline constexpr Limit joint_limit{4096, "joints", "Export one character on its own"};
inline constexpr Limit morph_limit{100'000'000, "morph offsets (vertices times blend shapes)",
                                   "Export it with fewer blend shapes"};
inline constexpr Limit key_limit{50'000'000, "animation keys", "Export it with fewer clips"};

/// Throws Unreadable when `count` is past the limit.
void check_limit(std::size_t count, const Limit& limit);

/// Holds what a glTF document claims against the limits, before any of it is loaded or decoded. A mesh counts
/// once for each node that shows it. What is malformed is left for the reader to name.
void check_claimed_sizes(const nlohmann::json& json);

} // namespace weightroom
