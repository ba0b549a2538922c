#include "gpu/device_sweep.h"

#include "gpu/buffer.h"

namespace weightroom::gpu {
namespace {

/// Reads the middle batch in the worst pose, and has the device's figure for that sent too.
void check_one(Device& device, const SweepView& view, const GaugeReading* by_batch, std::uint32_t width,
               std::span<const GaugeReading> readings) {
    const auto pose = static_cast<std::uint32_t>(std::ranges::max_element(readings, {}, &GaugeReading::most) -
                                                 readings.begin());
    const std::uint32_t batch = view.batches() / 2;
    GaugeReading expected;
    GaugeReading found;
    read_batch<1>(view, batch, pose, &expected);
    device.download(&found, by_batch + std::size_t{batch} * width + pose, sizeof(found));
    if (found != expected || !(readings[pose].most >= expected.most)) {
        throw DeviceError("the GPU and the CPU disagree about a pose");
    }
}

} // namespace

std::vector<GaugeReading> sweep_on(Device& device, const Gauges& gauges, const PoseTable& poses) {
    std::vector<GaugeReading> readings(poses.size());
    const SweepView on_host = view_of(gauges, poses);
    if (readings.empty() || on_host.site_count == 0) {
        return readings;
    }
    const std::uint32_t width = poses.groups() * group_poses;
    const Buffer<GaugeSite> sites(device, gauges.sites());
    const Buffer<Gauge> list(device, gauges.gauges());
    const Buffer<GaugeTerm> terms(device, gauges.terms());
    const Buffer<float> cells(device, poses.cells());
    const Buffer<GaugeReading> by_batch(device, std::size_t{on_host.batches()} * width);
    const Buffer<GaugeReading> merged(device, width);
    const SweepView view{sites.data(), on_host.site_count, list.data(),
                         terms.data(), cells.data(),       on_host.joints};
    device.launch(ReadKernel{view.batches() * width, view, width, by_batch.data()});
    device.launch(MergeKernel{width, view.batches(), by_batch.data(), merged.data()});
    merged.read(readings);
    check_one(device, on_host, by_batch.data(), width, readings);
    return readings;
}

} // namespace weightroom::gpu
