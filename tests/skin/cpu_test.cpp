#include <doctest/doctest.h>
#include <hwy/targets.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <stdexcept>

#include "engine/skin/sample.h"
#include "engine/skin/simd.h"

using namespace weightroom;

namespace {

PosedMesh on_cpu(const SkinSample& sample, SkinMethod method, WeightUse use = WeightUse::normalized) {
    PosedMesh posed;
    make_cpu_backend()->prepare(sample.mesh, sample.weights, use)->skin(sample.matrices, method, posed);
    return posed;
}

void check_against_reference(const SampleShape& shape) {
    const SkinSample sample = make_sample(shape);
    for (const SkinMethod method : {SkinMethod::linear, SkinMethod::dual_quaternion}) {
        for (const WeightUse use : {WeightUse::normalized, WeightUse::raw}) {
            const SkinError error =
                largest_error(on_cpu(sample, method, use),
                              skin_reference(sample.mesh, sample.weights, sample.matrices, method, use));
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
            check_against_reference({.vertices = vertices, .most_influences = 12});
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

TEST_CASE("the sample has joints in both hemispheres, so a kernel that ignored them would disagree") {
    const SkinSample sample = make_sample({});
    std::vector<Quad> palette;
    fill_palette(sample.matrices, 16, SkinMethod::dual_quaternion, palette);
    int far = 0;
    for (std::size_t joint = 1; joint < 16; ++joint) {
        const Quad a = palette[0];
        const Quad b = palette[joint * dual_quads];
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
    sample.weights.pop_back();
    CHECK_THROWS_AS(pack_skin(sample.mesh, sample.weights, WeightUse::raw), std::invalid_argument);
}
