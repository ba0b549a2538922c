#pragma once

#include "gpu/device.h"

namespace weightroom::gpu {

/// Keeps the skin in the device's memory, so a pose costs one small upload, one launch and the download. A
/// few vertices of every result are worked out again on the host. Making it and using it both throw
/// DeviceError. The device must outlive it.
std::unique_ptr<Skinner> prepare_on(Device& device, const Mesh& mesh, const Weights& weights, WeightUse use);

} // namespace weightroom::gpu
