// What every bind method promises, and what heat and envelopes do besides.

#include "engine/bind/bind.h"

#include <doctest/doctest.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "engine/body.h"
#include "engine/diagnose/audit.h"
#include "engine/diagnose/compare.h"
#include "engine/error.h"
#include "tests/engine/bind/shapes.h"
#include "tests/support/tube.h"
#include "tests/support/worse.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

constexpr std::array own_methods{BindMethod::automatic, BindMethod::heat, BindMethod::voxel,
                                 BindMethod::biharmonic, BindMethod::envelope};

bool all_sum_to_one(const Weights& weights) {
    return !weights.empty() && std::ranges::all_of(weights, [](const Influences& row) {
        return std::abs(weight_sum(row) - 1) < 1e-5F;
    });
}

} // namespace

TEST_CASE("bone heat along a tube falls as the heat equation says") {
    // With heat 4/r² on a cylinder, w'' = 4 (w - p)/r², so the far bone's weight is exp(-2x/r)/2 at x from
    // the joint.
    const Rig tube = test::make_tube(201, 32);
    const Weights weights = bound(tube, BindMethod::heat);
    for (const float x : {0.0F, 0.05F, 0.1F, 0.15F}) {
        const VertexId vertex = nearest_position(tube.mesh.positions, {0.6F + x, test::tube_radius, 0});
        const float expected = std::exp(-2 * x / test::tube_radius) / 2;
        CHECK(std::abs(1 - weight_of(weights[vertex], 2) - expected) < 0.015F);
    }
}

TEST_CASE("every bind is symmetric and normalised, and leaves a tube fully weighted") {
    const Rig tube = test::make_tube();
    Task task;
    const Body body = make_body(tube.mesh, tube.skeleton, task);
    for (const BindMethod method : own_methods) {
        CAPTURE(name_of(method));
        CHECK(audit_weights(bound(tube, method), body.surface, body.symmetry, 5).clean());
    }
}

TEST_CASE("a bind does not depend on units, place, names or seams") {
    const Rig tube = test::make_tube();
    Rig nameless = tube;
    for (Joint& joint : nameless.skeleton.joints) {
        joint.name = "Bone";
    }
    const Rig soup = test::as_soup(tube);
    for (const BindMethod method : own_methods) {
        CAPTURE(name_of(method));
        const Weights clean = bound(tube, method);
        CHECK(clean == bound(nameless, method));
        CHECK(greatest_difference(clean, bound(moved(tube, 0.001F, {}), method)) < 0.002F);
        CHECK(greatest_difference(clean, bound(moved(tube, 100, {}), method)) < 0.002F);
        CHECK(greatest_difference(clean, bound(moved(tube, 1, {20, 5, -27}), method)) < 0.01F);
        CHECK(greatest_difference(test::as_soup({tube.mesh, tube.skeleton, clean}).weights,
                                  bound(soup, method)) < 0.002F);
    }
}

TEST_CASE("a bind is the same, bit for bit, on one thread as on several") {
    const Rig tube = make_tube();
    for (const BindMethod method : full_methods) {
        const auto on = [&](int threads) {
            return tbb::task_arena(threads).execute([&] { return bound(tube, method); });
        };
        CHECK_MESSAGE(on(1) == on(tbb::task_arena::automatic), name_of(method));
    }
}

TEST_CASE(
    "holes and flipped, doubled and flat faces barely change a bind, nor does a mesh that is inside out") {
    const Rig tube = make_tube();
    Rig battered = tube;
    auto& triangles = battered.mesh.triangles;
    for (std::size_t index = 0; index + 3 < tube.mesh.triangles.size(); index += 37) {
        std::swap(triangles[index][0], triangles[index][1]);
        triangles.push_back(triangles[index + 1]);
        triangles[index + 3][1] = triangles[index + 3][0];
    }
    Rig inside_out = tube;
    for (Triangle& triangle : inside_out.mesh.triangles) {
        std::swap(triangle[0], triangle[1]);
    }
    for (const BindMethod method : full_methods) {
        CAPTURE(name_of(method));
        const Weights clean = bound(tube, method);
        CHECK(compare_weights(tube.mesh, clean, bound(battered, method)).mean_l1 < 0.02F);
        CHECK(greatest_difference(clean, bound(inside_out, method)) < 0.002F);
    }
}

TEST_CASE("a loose piece with no bone inside is weighted and rigid, and changes nothing else") {
    const Rig tube = make_tube();
    Rig specked = tube;
    append(specked.mesh, box({0.59F, 0.28F, -0.03F}, {0.69F, 0.34F, 0.03F}));
    for (const BindMethod method : full_methods) {
        CAPTURE(name_of(method));
        const Weights weights = bound(specked, method);
        REQUIRE(weights.size() == specked.mesh.positions.size());
        CHECK(greatest_difference(bound(tube, method), weights) < 0.002F);
        for (std::size_t vertex = tube.mesh.positions.size(); vertex < weights.size(); ++vertex) {
            CHECK(weights[vertex] == Influences{{2, 1}});
        }
    }
}

TEST_CASE("shapes that hold no volume, and bones that lie nowhere useful, still get weights") {
    const Rig tube = make_tube(21, 8);
    std::vector<Rig> rigs(6, tube);
    for (Vec3& position : rigs[0].mesh.positions) {
        position.z = 0;
    }
    for (Vec3& position : rigs[1].mesh.positions) {
        position = {position.x, 0, 0};
    }
    std::ranges::fill(rigs[2].mesh.positions, Vec3{});
    rigs[3].mesh.triangles.resize(1);
    rigs[4].skeleton = moved(tube, 1, {0, 50, 0}).skeleton;
    for (Joint& joint : rigs[5].skeleton.joints) {
        joint.head = tube.mesh.positions.front();
        joint.tips = {joint.head};
    }
    for (std::size_t shape = 0; shape < rigs.size(); ++shape) {
        for (const BindMethod method : full_methods) {
            INFO(name_of(method), " ", shape);
            CHECK(all_sum_to_one(bound(rigs[shape], method)));
        }
    }
}

TEST_CASE("heat does not cross the air to a limb that lies alongside, and an envelope does") {
    // A thick tube with a thin one lying on it: the top of the thick one is nearer to the thin one's bone.
    Rig rig = test::make_tube();
    const std::size_t thick = rig.mesh.positions.size();
    Rig thin = moved(test::make_tube(), 0.4F, {0, 0.145F, 0});
    test::append(rig.mesh, thin.mesh);
    const JointId other = rig.skeleton.size();
    rig.skeleton.joints.push_back(
        {.name = "other", .head = {-0.39F, 0.145F, 0}, .tips = {{0.39F, 0.145F, 0}}});
    const auto most_on_thick = [&](BindMethod method) {
        const Weights weights = bound(rig, method);
        float most = 0;
        for (std::size_t vertex = 0; vertex < thick; ++vertex) {
            most = worse_of(most, weight_of(weights[vertex], other));
        }
        return most;
    };
    CHECK(most_on_thick(BindMethod::heat) == 0);
    CHECK(most_on_thick(BindMethod::envelope) > 0.2F);
}

TEST_CASE("an envelope misses skin that stands far from its bone, and heat does not") {
    Rig rig = test::make_tube();
    const VertexId spike = nearest_position(rig.mesh.positions, {0.4F, 0.1F, 0});
    rig.mesh.positions[spike].y = 0.25F;
    CHECK(bound(rig, BindMethod::envelope)[spike].empty());
    CHECK(weight_of(bound(rig, BindMethod::heat)[spike], 1) > 0.5F);
}

TEST_CASE("a helper joint gets no weight, and a skeleton of helpers is refused") {
    Rig rig = make_tube();
    rig.skeleton.joints[2].deforms = false;
    for (const BindMethod method : full_methods) {
        CAPTURE(name_of(method));
        const Weights weights = bound(rig, method);
        CHECK(most_weight(weights, 2, [](VertexId) { return true; }) == 0);
        CHECK(all_sum_to_one(weights));
    }
    for (Joint& joint : rig.skeleton.joints) {
        joint.deforms = false;
    }
    CHECK_THROWS_AS(bound(rig, BindMethod::heat), InputError);
}

TEST_CASE("each method reports its progress, and can be cancelled") {
    const Rig tube = make_tube();
    Task making;
    const Body body = make_body(tube.mesh, tube.skeleton, making);
    for (const BindMethod method : own_methods) {
        CAPTURE(name_of(method));
        Task task;
        bind_skin(body, {method}, task);
        CHECK(task.share() > 0.5F);
        task.cancel();
        CHECK_THROWS_AS(bind_skin(body, {method}, task), Cancelled);
    }
}
