#include "engine/bind/bind.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "engine/body.h"
#include "engine/diagnose/audit.h"
#include "engine/error.h"
#include "tests/support/tube.h"

using namespace weightroom;

namespace {

Weights bound(const Rig& rig, BindMethod method) {
    Task task;
    return bind_skin(make_body(rig.mesh, rig.skeleton, task), {method}, task);
}

float greatest_difference(const Weights& a, const Weights& b) {
    float most = 0;
    for (std::size_t vertex = 0; vertex < std::min(a.size(), b.size()); ++vertex) {
        most = std::max(most, difference(a[vertex], b[vertex]));
    }
    return most;
}

Rig moved(Rig rig, float scale, Vec3 shift) {
    for (Vec3& position : rig.mesh.positions) {
        position = position * scale + shift;
    }
    for (Joint& joint : rig.skeleton.joints) {
        joint.head = joint.head * scale + shift;
        for (Vec3& tip : joint.tips) {
            tip = tip * scale + shift;
        }
    }
    return rig;
}

} // namespace

TEST_CASE("bone heat along a tube falls as the heat equation says") {
    // With heat 1/r² on a cylinder, w'' = (w - p)/r², so the far bone's weight is exp(-x/r)/2 at x from the
    // joint.
    const Rig tube = test::make_tube(201, 32);
    const Weights weights = bound(tube, BindMethod::heat);
    for (const float x : {0.0F, 0.05F, 0.1F, 0.15F}) {
        const VertexId vertex = nearest_position(tube.mesh.positions, {0.6F + x, test::tube_radius, 0});
        const float expected = std::exp(-x / test::tube_radius) / 2;
        CHECK(std::abs(1 - weight_of(weights[vertex], 2) - expected) < 0.015F);
    }
}

TEST_CASE("every bind is symmetric and normalised, and leaves a tube fully weighted") {
    const Rig tube = test::make_tube();
    Task task;
    const Body body = make_body(tube.mesh, tube.skeleton, task);
    for (const BindMethod method : {BindMethod::automatic, BindMethod::heat, BindMethod::envelope}) {
        CAPTURE(name_of(method));
        CHECK(audit_weights(bound(tube, method), body.surface, body.symmetry, 5).clean());
    }
}

TEST_CASE("a bind does not depend on units, place or seams") {
    const Rig tube = test::make_tube();
    const Rig soup = test::as_soup(tube);
    for (const BindMethod method : {BindMethod::automatic, BindMethod::heat, BindMethod::envelope}) {
        CAPTURE(name_of(method));
        const Weights clean = bound(tube, method);
        CHECK(greatest_difference(clean, bound(moved(tube, 0.001F, {}), method)) < 0.002F);
        CHECK(greatest_difference(clean, bound(moved(tube, 100, {}), method)) < 0.002F);
        CHECK(greatest_difference(clean, bound(moved(tube, 1, {20, 5, -27}), method)) < 0.01F);
        CHECK(greatest_difference(test::as_soup({tube.mesh, tube.skeleton, clean}).weights,
                                  bound(soup, method)) < 0.002F);
    }
}

TEST_CASE("holes and flipped, doubled and flat faces barely change bone heat") {
    const Rig tube = test::make_tube();
    Rig battered = tube;
    auto& triangles = battered.mesh.triangles;
    for (std::size_t index = 0; index + 3 < tube.mesh.triangles.size(); index += 37) {
        std::swap(triangles[index][0], triangles[index][1]);
        triangles.push_back(triangles[index + 1]);
        triangles[index + 3][1] = triangles[index + 3][0];
    }
    CHECK(greatest_difference(bound(tube, BindMethod::heat), bound(battered, BindMethod::heat)) < 0.1F);
}

TEST_CASE("a loose piece with no bone inside is weighted and rigid, and changes nothing else") {
    const Rig tube = test::make_tube();
    Rig specked = tube;
    test::append(specked.mesh, moved(test::make_tube(3, 4), 0.05F, {0.63F, 0.3F, 0}).mesh);
    const Weights weights = bound(specked, BindMethod::automatic);
    CHECK(greatest_difference(bound(tube, BindMethod::automatic), weights) < 1e-5F);
    for (std::size_t vertex = tube.mesh.positions.size(); vertex < weights.size(); ++vertex) {
        CHECK(weights[vertex] == Influences{{2, 1}});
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
            most = std::max(most, weight_of(weights[vertex], other));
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
    Rig rig = test::make_tube();
    rig.skeleton.joints[2].deforms = false;
    for (const Influences& row : bound(rig, BindMethod::automatic)) {
        CHECK((weight_of(row, 2) == 0 && !row.empty()));
    }
    for (Joint& joint : rig.skeleton.joints) {
        joint.deforms = false;
    }
    CHECK_THROWS_AS(bound(rig, BindMethod::heat), InputError);
}

TEST_CASE("a bind can be cancelled") {
    const Rig tube = test::make_tube();
    Task task;
    task.cancel();
    CHECK_THROWS_AS(bind_skin(make_body(tube.mesh, tube.skeleton, task), {BindMethod::heat}, task),
                    Cancelled);
}
