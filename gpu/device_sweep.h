#pragma once

#include "engine/skin/gauges.h"
#include "gpu/device.h"

namespace weightroom::gpu {

/// `Backend::sweep`. Part of the worst pose is read again on the host. Throws DeviceError.
std::vector<GaugeReading> sweep_on(Device& device, const Gauges& gauges, const PoseTable& poses);

} // namespace weightroom::gpu
