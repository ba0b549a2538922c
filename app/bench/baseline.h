#pragma once

// What skinning is measured against: the loop that anyone would write first.

#include <cstddef>
#include <cstdint>

namespace weightroom::bench {

/// Plain pointers, so that the file which is built for AVX2 shares no inline code with the rest.
struct PlainSkin {
    std::size_t vertices = 0;
    const float* positions = nullptr; ///< Three for each vertex.
    const float* normals = nullptr;
    const std::uint16_t* joints = nullptr; ///< Four for each vertex.
    const float* weights = nullptr;
    const float* matrices = nullptr; ///< Four columns for each joint, each padded to four floats.
    float* posed_positions = nullptr;
    float* posed_normals = nullptr;
};

/// Blends four 3×4 matrices for each vertex, with Eigen, padded as makes it fastest. It turns normals by that
/// matrix and leaves their length alone, which is less than a back end does. On x86-64 it needs AVX2 and FMA.
void skin_plainly(const PlainSkin& skin);

} // namespace weightroom::bench
