#include <doctest/doctest.h>
#include <hwy/targets.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <stdexcept>

#include "engine/skin/packed.h"
#include "engine/skin/sample.h"
#include "engine/skin/simd.h"

using namespace weightroom;

namespace {

PosedMesh on_cpu(const SkinSample& sample, SkinMethod method, WeightUse use = WeightUse::normalized) {
    PosedMesh posed;
    const auto skinner = cpu_backend().prepare_morphing(sample.mesh, sample.weights, use, sample.morphs);
    skinner->morph(sample.amounts);
    skinner->skin(sample.matrices, method, posed);
    return posed;
}

void check_against_reference(const SampleShape& shape) {
    const SkinSample sample = make_sample(shape);
    for (const SkinMethod method : {SkinMethod::linear, SkinMethod::dual_quaternion}) {
        for (const WeightUse use : {WeightUse::normalized, WeightUse::raw}) {
            const SkinError error =
                largest_error(on_cpu(sample, method, use), expected_of(sample, method, use));
            INFO(shape.vertices, " vertices are off by ", error.position, ", their normals by ",
                 error.normal);
            CHECK(agrees(error));
        }
    }
}

} // namespace

TEST_CASE("every instruction set of this processor agrees with the reference") {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        INFO(std::string(simd_name()));
        CHECK(simd_name() == hwy::TargetName(target));
        for (const std::size_t vertices : {0, 1, 15, 16, 17, 2047, 2049, 5001}) {
            check_against_reference({.vertices = vertices, .most_influences = 12, .morphs = 3});
            check_against_reference({.vertices = vertices, .stretched = true, .in_runs = true});
            check_against_reference({.vertices = vertices, .most_influences = 6, .joints = 200});
            check_against_reference(
                {.vertices = vertices, .most_influences = 12, .joints = 1024, .stretched = true});
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("results are the same to the bit on any number of threads") {
    const SkinSample sample = make_sample({.vertices = 20001, .most_influences = 8, .stretched = true});
    const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 5);
    for (const SkinMethod method : {SkinMethod::linear, SkinMethod::dual_quaternion}) {
        const PosedMesh alone = tbb::task_arena(1).execute([&] { return on_cpu(sample, method); });
        for (const int threads : {2, 5}) {
            const PosedMesh shared = tbb::task_arena(threads).execute([&] { return on_cpu(sample, method); });
            CHECK(shared.positions == alone.positions);
            CHECK(shared.normals == alone.normals);
        }
    }
}

TEST_CASE("a vertex is skinned to the same bits whatever its neighbours are, so no seam can crack") {
    const SkinSample scattered = make_sample({.vertices = 64, .fewest_influences = 4, .joints = 200});
    SkinSample alike = scattered;
    alike.weights = Weights(64, scattered.weights[21]);
    const auto form_of = [](const SkinSample& sample) {
        return PackedSkin(sample.mesh, sample.weights, WeightUse::normalized).blocks()[1].form;
    };
    REQUIRE(form_of(scattered) == BlockWeights::Form::listed);
    REQUIRE(form_of(alike) == BlockWeights::Form::shared);
    for (const SkinMethod method : {SkinMethod::linear, SkinMethod::dual_quaternion}) {
        CHECK(on_cpu(scattered, method).positions[21] == on_cpu(alike, method).positions[21]);
    }
}

TEST_CASE("after any number of edits, a skinner gives the bits of a new one") {
    SkinSample sample = make_sample({.vertices = 1001, .joints = 24, .in_runs = true});
    sample.matrices.push_back(compose({1, 2, 3}, {}));
    const auto skinner = cpu_backend().prepare(sample.mesh, sample.weights, WeightUse::raw);
    PosedMesh kept;
    skinner->skin(sample.matrices, SkinMethod::linear, kept);
    for (VertexId edit = 0; edit < 400; ++edit) {
        const std::array changed{edit * 7 % 500, 500 + edit * 13 % 501};
        set_weight(sample.weights[changed[0]], static_cast<JointId>(edit % 25), 0.4F);
        sample.weights[changed[1]].clear();
        skinner->reweigh(sample.weights, changed);
        skinner->skin_only(changed, sample.matrices, SkinMethod::linear, kept.positions);
    }
    const PosedMesh fresh = on_cpu(sample, SkinMethod::linear, WeightUse::raw);
    CHECK(kept.positions == fresh.positions);
    skinner->skin(sample.matrices, SkinMethod::linear, kept);
    CHECK(kept.positions == fresh.positions);
}

TEST_CASE("a sweep reads how far apart two rows put a place, in every pose") {
    // Half of the weight turns about z, so at x = 2 the gauge reads half the chord of a circle of radius 2.
    Gauges gauges;
    for (int site = 0; site < 130; ++site) {
        gauges.add_site();
        gauges.add({1, 0, 0}, {{0, 1}}, {{0, 3}, {1, 3}}, 1);
        gauges.add({site == 129 ? 2.0F : 0.5F, 0, 0}, {{0, 1}}, {{0, 3}, {1, 3}}, 1);
    }
    PoseTable poses(2);
    for (int pose = 0; pose < 19; ++pose) {
        poses.add(std::array{Affine{}, compose({}, turn_about({0, 0, 1}, 10.0F * static_cast<float>(pose)))});
    }
    const std::vector<GaugeReading> readings = cpu_backend().sweep(gauges, poses);
    REQUIRE(readings.size() == 19);
    for (int pose = 0; pose < 19; ++pose) {
        const float half_chord = std::sin(to_radians(5.0F * static_cast<float>(pose)));
        CHECK(readings[pose].most == doctest::Approx(2 * half_chord));
        CHECK(readings[pose].total == doctest::Approx(131 * half_chord));
    }
}

TEST_CASE("the sample has joints in both hemispheres, so a kernel that ignored them would disagree") {
    const SkinSample sample = make_sample({});
    const std::vector<Quad> palette = make_palette(sample.matrices, 16, SkinMethod::dual_quaternion).quads;
    constexpr std::size_t quads = entry_quads<Blending::rigid_dual>;
    int far = 0;
    for (std::size_t joint = 1; joint < 16; ++joint) {
        const Quad a = palette[quads];
        const Quad b = palette[(joint + 1) * quads];
        far += a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? 1 : 0;
    }
    CHECK(far > 0);
}

TEST_CASE("a NaN or a missing vertex never counts as agreement") {
    const PosedMesh good{{{1, 2, 3}, {4, 5, 6}}, {{0, 0, 1}, {0, 0, 1}}};
    PosedMesh bad = good;
    CHECK(agrees(largest_error(good, bad)));
    bad.normals[0].x = std::nanf("");
    CHECK_FALSE(agrees(largest_error(good, bad)));
    CHECK_FALSE(agrees(largest_error(good, {})));
}

TEST_CASE("too few matrices or rows of weights are refused rather than read past") {
    SkinSample sample = make_sample({.vertices = 100});
    sample.matrices.resize(3);
    CHECK_THROWS_AS(on_cpu(sample, SkinMethod::linear), std::invalid_argument);
    sample.weights.resize(99);
    CHECK_THROWS_AS(PackedSkin(sample.mesh, sample.weights, WeightUse::raw), std::invalid_argument);
}
