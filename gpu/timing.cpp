#include "gpu/timing.h"

#include <atomic>
#include <thread>

#include "engine/skin/sample.h"
#include "engine/stopwatch.h"
#include "gpu/device_skin.h"
#include "gpu/device_smooth.h"
#include "gpu/device_sweep.h"

namespace weightroom::gpu {
namespace {

constexpr int rounds = 5;

std::size_t cores() {
    return std::max(1U, std::thread::hardware_concurrency());
}

/// `for_each_range`, for a program that links no library of threads.
void on_all_cores(std::size_t count, std::size_t grain, const RangeWork& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t first = next.fetch_add(grain); first < count; first = next.fetch_add(grain)) {
            work(first, std::min(count, first + grain));
        }
    };
    std::vector<std::jthread> others;
    for (std::size_t core = 1; core < cores(); ++core) {
        others.emplace_back(take_turns);
    }
    take_turns();
}

SkinSample limb_of(std::size_t vertices) {
    return make_sample({.vertices = vertices, .fewest_influences = 4, .joints = 64, .in_runs = true});
}

void time_skinning(Device& device, std::size_t vertices, std::vector<Timing>& timings) {
    constexpr int launches = 20; // Between waits, so that starting one is hidden behind running another.
    const SkinSample sample = limb_of(vertices);
    const PackedSkin packed(sample.mesh, sample.weights, WeightUse::normalized);
    DeviceSkin resident(device, packed);
    // A copy reads and writes each byte, so it is of half the bytes that the kernel reads or writes.
    const std::size_t bytes =
        (packed.rest().size_bytes() + packed.blocks().size_bytes() + packed.rows().size_bytes() +
         packed.entries().size_bytes() + 2 * vertices * sizeof(Vec3)) /
        2;
    const Buffer<std::byte> from(device, std::vector<std::byte>(bytes));
    const Buffer<std::byte> to(device, bytes);
    const auto repeated = [&](const std::function<void()>& start) {
        return [&device, start] {
            for (int launch = 0; launch < launches; ++launch) {
                start();
            }
            device.wait();
        };
    };
    for (const SkinMethod method : {SkinMethod::linear, SkinMethod::dual_quaternion}) {
        const Kernel kernel = resident.kernel_for(make_palette(sample.matrices, packed.joints(), method));
        const std::vector<double> seconds =
            median_seconds(rounds, {repeated([&] { device.launch(kernel); }),
                                    repeated([&] { device.copy(to.data(), from.data(), bytes); })});
        timings.push_back(
            {method == SkinMethod::linear ? "Linear skinning, resident" : "Dual quaternions, resident",
             "a copy of the same traffic on the device", vertices, seconds[0] / launches,
             seconds[1] / launches});
    }
}

} // namespace

std::vector<Timing> time_kernels(Device& device, const TimingSizes& sizes) {
    constexpr std::size_t edges_at_a_point = 6;
    constexpr int passes = 50;
    std::vector<Timing> timings;
    time_skinning(device, sizes.skinned, timings);

    const std::string cpu = "the CPU on " + std::to_string(cores()) + " threads";
    const SkinSample sample = limb_of(sizes.swept);
    const Gauges gauges = gauges_of(sample, edges_at_a_point);
    const PoseTable poses = poses_of(sample, sizes.poses);
    std::vector<double> seconds = median_seconds(
        rounds,
        {[&] { sweep_on(device, gauges, poses); }, [&] { sweep_on_host(gauges, poses, on_all_cores); }});
    timings.push_back({"Sweep of " + std::to_string(sizes.poses) + " poses, with transfers", cpu, sizes.swept,
                       seconds[0], seconds[1]});

    SmoothingPatch ours = patch_of(sample);
    SmoothingPatch theirs = ours;
    seconds = median_seconds(rounds, {[&] { smooth_on(device, ours, passes); },
                                      [&] { smooth_on_host(theirs, passes, on_all_cores); }});
    timings.push_back({"Smoothing, " + std::to_string(passes) + " passes, with transfers", cpu, sizes.swept,
                       seconds[0], seconds[1]});
    return timings;
}

} // namespace weightroom::gpu
