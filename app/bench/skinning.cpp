#include <algorithm>
#include <cstring>

#include "app/bench/baseline.h"
#include "app/bench/measures.h"
#include "app/bench/refine.h"
#include "engine/edit/tidy.h"
#include "engine/parallel.h"
#include "engine/skin/sample.h"
#include "engine/stopwatch.h"

namespace weightroom::bench {
namespace {

constexpr std::array skinned_sizes{std::size_t{100'000}, std::size_t{1'000'000}};
constexpr std::size_t plain_influences = 4;
/// What the yardstick of memory copies for each vertex.
constexpr std::size_t copied_bytes = 36;

bool baseline_runs_here() {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    return true;
#endif
}

/// A sample as the baseline takes it.
class PlainSample {
public:
    explicit PlainSample(const SkinSample& sample)
        : mesh_(sample.mesh), posed_{mesh_.positions, mesh_.normals} {
        for (Influences row : sample.weights) {
            normalize(row);
            row.resize(plain_influences);
            for (const auto [joint, weight] : row) {
                joints_.push_back(joint);
                weights_.push_back(weight);
            }
        }
        for (const Affine& m : sample.matrices) {
            for (const Vec3 column : {m.x, m.y, m.z, m.origin}) {
                matrices_.insert(matrices_.end(), {column.x, column.y, column.z, 0});
            }
        }
    }

    void skin() {
        skin_plainly({mesh_.positions.size(), &mesh_.positions.front().x, &mesh_.normals.front().x,
                      joints_.data(), weights_.data(), matrices_.data(), &posed_.positions.front().x,
                      &posed_.normals.front().x});
    }

    /// A race says nothing unless both reach the same place.
    void check_against(const PosedMesh& ours, const Weights& weights) const {
        constexpr float tolerance = 1e-4F; // Of the posed mesh's reach from the origin.
        const float allowed = tolerance * bounds_of(ours.positions).with({}).diagonal();
        for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
            if (!weights[vertex].empty() &&
                !(distance(ours.positions[vertex], posed_.positions[vertex]) <= allowed)) {
                throw std::logic_error(
                    "The baseline and the CPU back end disagree, so their times mean nothing.");
            }
        }
    }

private:
    const Mesh& mesh_;
    PosedMesh posed_;
    std::vector<std::uint16_t> joints_;
    std::vector<float> weights_;
    std::vector<float> matrices_;
};

void time_sample(const SkinSample& sample, const std::string& weights, std::vector<SkinningTime>& times) {
    constexpr int rounds = 21;
    const std::size_t vertices = sample.mesh.positions.size();
    // Each is run some times in a row, as it is frame after frame.
    const std::size_t repeats = 2 + 2'000'000 / vertices;
    const auto repeated = [&](const std::function<void()>& work) {
        return [repeats, work] {
            for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
                work();
            }
        };
    };
    const auto skinner = cpu_backend().prepare(sample.mesh, sample.weights, WeightUse::normalized);
    PosedMesh posed;
    PlainSample plain(sample);
    const std::vector<char> from(copied_bytes * vertices, 1);
    std::vector<char> to(from.size());
    std::vector<std::function<void()>> works{
        repeated([&] { skinner->skin(sample.matrices, SkinMethod::dual_quaternion, posed); }),
        repeated([&] { skinner->skin(sample.matrices, SkinMethod::linear, posed); }),
        repeated([&] { std::memcpy(to.data(), from.data(), from.size()); })};
    if (baseline_runs_here()) {
        works.emplace_back(repeated([&] { plain.skin(); }));
    }
    std::vector<double> seconds;
    with_threads(1, [&] { seconds = median_seconds(rounds, works); });
    const auto each = [&](std::size_t work) { return seconds[work] / static_cast<double>(repeats); };
    std::optional<double> baseline;
    if (baseline_runs_here()) {
        plain.check_against(posed, sample.weights);
        baseline = each(3);
    }
    times.push_back({weights, vertices, SkinMethod::linear, 1, each(1), baseline, each(2), each(1)});
    times.push_back({weights, vertices, SkinMethod::dual_quaternion, 1, each(0), baseline, each(2), each(1)});
}

SkinSample made_up(std::size_t vertices, bool in_runs) {
    return make_sample(
        {.vertices = vertices, .fewest_influences = plain_influences, .joints = 64, .in_runs = in_runs});
}

} // namespace

std::vector<SkinningTime> time_skinning(const Specimen& specimen) {
    std::vector<SkinningTime> times;
    for (const std::size_t vertices : skinned_sizes) {
        Rig rig = refined_to(specimen.rig, vertices);
        limit_influences(rig.weights, plain_influences);
        time_sample(
            {std::move(rig.mesh), std::move(rig.weights), skinning_matrices(rig.skeleton, specimen.pose)},
            "character", times);
        time_sample(made_up(vertices, true), "synthetic", times);
    }
    return times;
}

std::vector<SkinningTime> time_scattered_skinning() {
    std::vector<SkinningTime> times;
    time_sample(made_up(skinned_sizes.front(), false), "scattered", times);
    return times;
}

} // namespace weightroom::bench
