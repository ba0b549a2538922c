#pragma once

#include "engine/skin/reference.h"
#include "gpu/device.h"

namespace weightroom::gpu {

struct CheckReport {
    std::size_t cases = 0;
    std::vector<std::string> failures; ///< Each names its case and what went wrong.
    SkinError largest;
};

/// Compares both kernels with the reference: on 0, 1 and odd numbers of vertices, 1 to 12 influences,
/// unweighted vertices and 1,024 joints, with rigid and stretched matrices, and normalised and raw weights.
CheckReport check_kernels(Device& device);

} // namespace weightroom::gpu
