#pragma once

#include "engine/skin/smoothing.h"
#include "gpu/device.h"

namespace weightroom::gpu {

/// `Backend::smooth`, with the rows on the device from the first pass to the last. False when they are too
/// long for its memory. Then, and when it throws DeviceError, the patch is as it was.
bool smooth_on(Device& device, SmoothingPatch& patch, int passes);

} // namespace weightroom::gpu
