#include "gpu/check.h"

#include <algorithm>
#include <sstream>

#include "engine/skin/sample.h"
#include "gpu/device_skinner.h"

namespace weightroom::gpu {
namespace {

std::vector<SampleShape> shapes_to_check() {
    std::vector<SampleShape> shapes;
    for (const std::size_t vertices :
         {0U, 1U, 31U, block_threads - 1, block_threads, block_threads + 1, 4099U}) {
        shapes.push_back({.vertices = vertices});
    }
    for (std::size_t influences = 0; influences <= 12; ++influences) {
        shapes.push_back({.vertices = 333, .fewest_influences = influences, .most_influences = influences});
    }
    shapes.push_back({.vertices = 10007, .most_influences = 12, .joints = 1024});
    return shapes;
}

std::string described(const SampleShape& shape, SkinMethod method, WeightUse use) {
    std::ostringstream text;
    text << (method == SkinMethod::linear ? "lbs, " : "dqs, ") << shape.vertices << " vertices, "
         << shape.fewest_influences << " to " << shape.most_influences << " influences, " << shape.joints
         << (shape.stretched ? " stretched" : " rigid") << " joints, "
         << (use == WeightUse::raw ? "raw" : "normalised") << " weights: ";
    return text.str();
}

void check_case(Device& device, const SampleShape& shape, SkinMethod method, WeightUse use,
                CheckReport& report) {
    ++report.cases;
    const SkinSample sample = make_sample(shape);
    try {
        PosedMesh posed;
        prepare_on(device, sample.mesh, sample.weights, use)->skin(sample.matrices, method, posed);
        const SkinError error =
            largest_error(posed, skin_reference(sample.mesh, sample.weights, sample.matrices, method, use));
        report.largest = {std::max(report.largest.position, error.position),
                          std::max(report.largest.normal, error.normal)};
        if (!agrees(error)) {
            report.failures.push_back(described(shape, method, use) + "positions are off by " +
                                      std::to_string(error.position) + " and normals by " +
                                      std::to_string(error.normal));
        }
    } catch (const DeviceError& error) {
        report.failures.push_back(described(shape, method, use) + error.what());
    }
}

} // namespace

CheckReport check_kernels(Device& device) {
    CheckReport report;
    for (SampleShape shape : shapes_to_check()) {
        for (const bool stretched : {false, true}) {
            shape.stretched = stretched;
            for (const WeightUse use : {WeightUse::normalized, WeightUse::raw}) {
                check_case(device, shape, SkinMethod::linear, use, report);
                check_case(device, shape, SkinMethod::dual_quaternion, use, report);
            }
        }
    }
    return report;
}

} // namespace weightroom::gpu
