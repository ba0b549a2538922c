#pragma once

#include "engine/skin/sample.h"
#include "gpu/device.h"

namespace weightroom::gpu {

struct CheckReport {
    std::size_t cases = 0;
    std::vector<std::string> failures; ///< Each names its case and what went wrong.
    SkinError largest;
};

/// Compares every kernel with the CPU: on 0, 1 and odd numbers of vertices, 1 to 12 influences, unweighted
/// vertices and 1,024 joints. Skinning must agree with the reference but for rounding, before and after an
/// edit; sweeps and smoothing, to the bit.
CheckReport check_kernels(Device& device);

/// The same on two small meshes, which between them have all that the kernels branch on.
CheckReport check_briefly(Device& device);

} // namespace weightroom::gpu
