// gpu_check: runs the CUDA kernels on the first GPU, compares them with the CPU, and times them.

#include <iomanip>
#include <iostream>

#include "gpu/check.h"
#include "gpu/timing.h"

namespace {

/// CTest shows this status as skipped.
constexpr int exit_skipped = 77;

int skip(const weightroom::gpu::DeviceError& reason) {
    std::cout << "Skipped, with no GPU to run on: " << reason.what() << ".\n";
    return exit_skipped;
}

void print_timings(const std::vector<weightroom::gpu::Timing>& timings) {
    std::cout << std::fixed << std::setprecision(2);
    for (const auto& timing : timings) {
        std::cout << timing.work << ", " << timing.vertices << " vertices: " << 1000 * timing.seconds
                  << " ms, " << timing.speed() << " times the speed of " << timing.baseline << ".\n";
    }
}

} // namespace

int main(int count, char** arguments) {
    using namespace weightroom::gpu;
    const bool timed = count == 1;
    if (!timed && (count > 2 || std::string_view(arguments[1]) != "--no-timing")) {
        std::cerr << "Usage: gpu_check [--no-timing]\n";
        return 2;
    }
    try {
        const auto device = open_cuda_device();
        const CheckReport report = check_kernels(*device);
        for (const std::string& failure : report.failures) {
            std::cout << "FAILED " << failure << "\n";
        }
        std::cout << device->name() << ": " << report.cases - report.failures.size() << " of " << report.cases
                  << " cases agree with the reference. Largest error: " << report.largest.position
                  << " in a position, " << report.largest.normal << " in a normal.\n";
        if (timed && report.failures.empty()) {
            print_timings(time_kernels(*device));
        }
        return report.failures.empty() ? 0 : 1;
    } catch (const NoDevice& reason) {
        return skip(reason);
    } catch (const UnsupportedDevice& reason) {
        return skip(reason);
    } catch (const DeviceError& error) {
        std::cout << "FAILED: " << error.what() << ".\n";
        return 1;
    }
}
