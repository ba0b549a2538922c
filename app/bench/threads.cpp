#include "app/bench/measures.h"
#include "app/bench/refine.h"
#include "engine/bind/bind.h"
#include "engine/diagnose/diagnose.h"
#include "engine/edit/smooth.h"
#include "engine/parallel.h"
#include "engine/stopwatch.h"

namespace weightroom::bench {
namespace {

/// 1, 2, 4 and so on, and all.
std::vector<std::size_t> thread_counts() {
    std::vector<std::size_t> counts;
    for (std::size_t count = 1; count < thread_count(); count *= 2) {
        counts.push_back(count);
    }
    counts.push_back(thread_count());
    return counts;
}

} // namespace

std::vector<ThreadTime> time_threads(const Specimen& specimen, Task& task) {
    constexpr int rounds = 3;
    const Rig rig = refined_to(specimen.rig, 100'000);
    const Body body = make_body(rig.mesh, rig.skeleton, task);
    const std::vector<std::size_t> counts = thread_counts();
    std::vector<ThreadTime> times;
    const auto time = [&](const std::string& name, int repeats, const std::function<void()>& work) {
        std::vector<std::function<void()>> works;
        works.reserve(counts.size());
        for (const std::size_t threads : counts) {
            works.emplace_back([&, threads] {
                with_threads(threads, [&] {
                    for (int repeat = 0; repeat < repeats; ++repeat) {
                        work();
                    }
                });
            });
        }
        const std::vector<double> seconds = median_seconds(rounds, works);
        for (std::size_t at = 0; at < counts.size(); ++at) {
            times.push_back(
                {name, rig.weights.size(), counts[at], seconds[at] / repeats, seconds.front() / repeats});
        }
    };
    const auto skinner = cpu_backend().prepare(rig.mesh, rig.weights, WeightUse::normalized);
    const std::vector<Affine> matrices = skinning_matrices(rig.skeleton, specimen.pose);
    PosedMesh posed;
    time("skinning", 500, [&] { skinner->skin(matrices, SkinMethod::linear, posed); });
    time("smoothing", 1, [&] {
        Weights weights = rig.weights;
        smooth_weights(weights, body.surface, 10);
    });
    time("bind", 1, [&] { bind_skin(body, {}, task); });
    time("diagnose", 1, [&] { diagnose(body, rig.weights, {}, task); });
    return times;
}

} // namespace weightroom::bench
