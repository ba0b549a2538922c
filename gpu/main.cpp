// gpu_check: runs the CUDA kernels on the first GPU and compares them with the reference.

#include <iostream>

#include "gpu/check.h"

namespace {

/// CTest shows this status as skipped.
constexpr int exit_skipped = 77;

int skip(const weightroom::gpu::DeviceError& reason) {
    std::cout << "Skipped, with no GPU to run on: " << reason.what() << ".\n";
    return exit_skipped;
}

} // namespace

int main() {
    using namespace weightroom::gpu;
    try {
        const auto device = open_cuda_device();
        const CheckReport report = check_kernels(*device);
        for (const std::string& failure : report.failures) {
            std::cout << "FAILED " << failure << "\n";
        }
        std::cout << device->name() << ": " << report.cases - report.failures.size() << " of " << report.cases
                  << " cases agree with the reference. Largest error: " << report.largest.position
                  << " in a position, " << report.largest.normal << " in a normal.\n";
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
