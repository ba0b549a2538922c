#include "gpu/check.h"

#include <algorithm>
#include <functional>

#include "gpu/device_skin.h"
#include "gpu/device_smooth.h"
#include "gpu/device_sweep.h"

namespace weightroom::gpu {
namespace {

void in_one_go(std::size_t count, std::size_t /*grain*/, const RangeWork& work) {
    work(0, count);
}

std::vector<SampleShape> shapes_to_check() {
    std::vector<SampleShape> shapes;
    for (const std::size_t vertices :
         {0U, 1U, 31U, block_threads - 1, block_threads, block_threads + 1, 4099U}) {
        shapes.push_back({.vertices = vertices, .morphs = 3});
    }
    for (std::size_t influences = 0; influences <= 12; ++influences) {
        shapes.push_back(
            {.vertices = 333, .fewest_influences = influences, .most_influences = influences, .joints = 40});
    }
    shapes.push_back({.vertices = 10007, .most_influences = 12, .joints = 1024});
    return shapes;
}

std::string described(const SampleShape& shape) {
    return std::to_string(shape.vertices) + " vertices, " + std::to_string(shape.fewest_influences) + " to " +
           std::to_string(shape.most_influences) + " influences, " + std::to_string(shape.joints) +
           (shape.stretched ? " stretched" : " rigid") +
           (shape.in_runs ? " joints in runs" : " joints at random");
}

class Checker {
public:
    explicit Checker(Device& device) : device_(device) {}

    void check(const SampleShape& shape) {
        const SkinSample sample = make_sample(shape);
        for (const WeightUse use : {WeightUse::normalized, WeightUse::raw}) {
            const std::string weights = use == WeightUse::raw ? " of raw weights" : "";
            run("lbs" + weights, shape, [&] { return skinning(sample, {SkinMethod::linear, use}); });
            run("dqs" + weights, shape, [&] { return skinning(sample, {SkinMethod::dual_quaternion, use}); });
        }
        run("sweep", shape, [&] { return sweeping(sample); });
        run("smoothing", shape, [&] { return smoothing(sample); });
    }

    CheckReport report;

private:
    /// `trial` says what is wrong, if anything.
    void run(const std::string& kernel, const SampleShape& shape, const std::function<std::string()>& trial) {
        ++report.cases;
        std::string wrong;
        try {
            wrong = trial();
        } catch (const DeviceError& error) {
            wrong = error.what();
        }
        if (!wrong.empty()) {
            report.failures.push_back(wrong + " (" + kernel + ", " + described(shape) + ")");
        }
    }

    std::string skinning(SkinSample sample, Skinning how) {
        PackedSkin packed(sample.mesh, sample.weights, how.use, sample.morphs);
        packed.morph(sample.amounts);
        DeviceSkin resident(device_, packed);
        for (const bool edited : {false, true}) {
            std::vector<VertexId> changed;
            for (VertexId vertex = 0; edited && vertex < packed.size(); vertex += 1 + vertex) {
                changed.push_back(vertex);
                set_weight(sample.weights[vertex], static_cast<JointId>(sample.matrices.size() - 1), 0.6F);
            }
            resident.follow(packed.reweigh(sample.weights, changed));
            PosedMesh posed;
            resident.skin(sample.matrices, how.method, posed);
            const SkinError error = largest_error(posed, expected_of(sample, how.method, how.use));
            report.largest = {std::max(report.largest.position, error.position),
                              std::max(report.largest.normal, error.normal)};
            if (!agrees(error)) {
                return "the GPU and the CPU disagree by " + std::to_string(error.position) +
                       " in a position and " + std::to_string(error.normal) + " in a normal" +
                       (edited ? ", after an edit" : "");
            }
        }
        return {};
    }

    std::string sweeping(const SkinSample& sample) {
        const Gauges gauges = gauges_of(sample, 2);
        const PoseTable poses = poses_of(sample, group_poses + 3);
        return sweep_on(device_, gauges, poses) == sweep_on_host(gauges, poses, in_one_go)
                   ? ""
                   : "the GPU and the CPU disagree about the readings";
    }

    std::string smoothing(const SkinSample& sample) {
        // With many joints, rows soon run to hundreds.
        const int passes = sample.matrices.size() > 100 ? 1 : 3;
        SmoothingPatch found = patch_of(sample);
        SmoothingPatch expected = found;
        smooth_on_host(expected, passes, in_one_go);
        return smooth_on(device_, found, passes) && found.rows == expected.rows
                   ? ""
                   : "the GPU and the CPU disagree about the weights";
    }

    Device& device_;
};

} // namespace

CheckReport check_kernels(Device& device) {
    Checker checker(device);
    for (SampleShape shape : shapes_to_check()) {
        for (const bool stretched : {false, true}) {
            for (const bool in_runs : {false, true}) {
                shape.stretched = stretched;
                shape.in_runs = in_runs;
                checker.check(shape);
            }
        }
    }
    return checker.report;
}

CheckReport check_briefly(Device& device) {
    constexpr std::size_t vertices = block_threads + 45;
    Checker checker(device);
    checker.check({.vertices = vertices, .most_influences = 6, .in_runs = true, .morphs = 2});
    checker.check({.vertices = vertices, .joints = 40, .stretched = true});
    return checker.report;
}

} // namespace weightroom::gpu
