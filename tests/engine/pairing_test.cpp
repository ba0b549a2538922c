// Tools that find one piece of skin from another: the brush, the mirror and the transfer.

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>

#include "engine/diagnose/compare.h"
#include "engine/edit/coverage.h"
#include "engine/edit/mirror.h"
#include "engine/edit/transfer.h"
#include "engine/error.h"
#include "engine/io/spaces.h"
#include "tests/support/tube.h"

using namespace weightroom;

namespace {

struct Mirrored {
    Weights weights;
    MirrorReport report;
};

/// Mirrors left to right, after putting all that `spoil` names on the root.
Mirrored mirrored(const Rig& rig, const std::function<bool(VertexId)>& spoil) {
    Mirrored result{rig.weights};
    for (VertexId vertex = 0; vertex < rig.weights.size(); ++vertex) {
        result.weights[vertex] = spoil(vertex) ? Influences{{0, 1}} : rig.weights[vertex];
    }
    const Surface surface = weld(rig.mesh);
    result.report = mirror_weights(result.weights, surface, rig.skeleton,
                                   find_symmetry(surface, rig.skeleton), MirrorFrom::positive_x);
    return result;
}

Mirrored mirrored(const Rig& rig) {
    return mirrored(rig, [&](VertexId vertex) { return rig.mesh.positions[vertex].x < -0.02F; });
}

void add_part(Rig& rig, const Rig& part, const Affine& placing) {
    test::append(rig.mesh, transformed(part.mesh, placing));
    rig.weights.append(part.weights);
}

/// Up to 0.004 each way, which is several times what an exact twin may be off.
void jitter(Mesh& mesh) {
    float turn = 0;
    for (Vec3& position : mesh.positions) {
        turn += 2.4F;
        position += Vec3{std::sin(turn), std::sin(3.1F * turn), std::sin(7.3F * turn)} * 0.004F;
    }
}

float worst(const Rig& rig, const Weights& weights) {
    return compare_weights(rig.mesh, rig.weights, weights).max_l1;
}

} // namespace

TEST_CASE("the brush stays off the next finger though it reaches the web, unless it goes through") {
    // A strip folded back on itself: two sheets 0.02 apart, joined at x = 0.
    Mesh fold;
    for (int step = -20; step < 20; ++step) {
        for (const float z : {0.0F, 0.01F}) {
            fold.positions.push_back(
                {std::abs(0.01F * (static_cast<float>(step) + 0.5F)), step < 0 ? 0.02F : 0, z});
        }
        if (const auto last = static_cast<VertexId>(fold.positions.size()) - 1; last > 1) {
            fold.triangles.insert(fold.triangles.end(),
                                  {{last - 3, last - 2, last}, {last - 3, last, last - 1}});
        }
    }
    const Surface surface = weld(fold);
    const std::array dab{Vec3{0.075F, 0, 0}};
    const PointId opposite = nearest_position(surface.points, {0.075F, 0.02F, 0});
    const Selection along = stroke_coverage(surface, dab, 0.1F);
    CHECK(along.strength(nearest_position(surface.points, {0, 0, 0})) > 0);
    CHECK(along.strength(opposite) == 0);
    CHECK(stroke_coverage(surface, dab, 0.1F, {.through = true}).strength(opposite) == 1);
}

TEST_CASE("a mesh that is only nearly symmetric mirrors point for point") {
    Rig rig = test::make_weighted_tube(41, 12);
    jitter(rig.mesh);
    const Mirrored result = mirrored(rig);
    CHECK(result.report.unpaired.empty());
    CHECK(worst(rig, result.weights) < 1e-5F);
}

TEST_CASE("sides with different edge loops mirror by place") {
    Rig rig = test::make_tube(41, 12);
    for (Vec3& position : rig.mesh.positions) {
        position.x += position.x < -0.01F && position.x > -0.99F ? -0.025F : 0;
    }
    rig.weights = test::tube_weights(rig);
    const Mirrored result = mirrored(rig);
    CHECK(result.report.unpaired.empty());
    CHECK(worst(rig, result.weights) < 1e-4F); // The weights are linear between the loops.
}

TEST_CASE("a character that is turned and moved has its plane found, with its left known by name") {
    for (const float degrees : {35.0F, 90.0F, 215.0F}) {
        CAPTURE(degrees);
        const Rig straight = test::make_weighted_tube(41, 12);
        const Affine turn = compose({3, 1, -2}, turn_about({0, 1, 0}, degrees));
        const Rig rig{transformed(straight.mesh, turn), transformed(straight.skeleton, turn),
                      straight.weights};
        const Mirrored result =
            mirrored(rig, [&](VertexId vertex) { return straight.mesh.positions[vertex].x < -0.02F; });
        CHECK(worst(rig, result.weights) < 1e-5F);
    }
}

TEST_CASE("a sleeve mirrors from the other sleeve and not the arm in it, and a one-sided prop is reported") {
    Rig rig = test::make_weighted_tube(41, 12);
    Rig piece = test::make_tube(9, 12);
    piece.weights = Weights(piece.weights.size(), {{1, 1}});
    add_part(rig, piece, compose({0.75F, 0, 0}, {}, {0.2F, 1.1F, 1.1F}));
    piece.weights = Weights(piece.weights.size(), {{3, 1}});
    add_part(rig, piece, compose({-0.75F, 0, 0}, {}, {0.2F, 1.03F, 1.03F}));
    const auto first_of_prop = static_cast<PointId>(rig.weights.size());
    piece.weights = Weights(piece.weights.size(), {{0, 1}});
    add_part(rig, piece, compose({-0.3F, 0.12F, 0}, {}, {0.03F, 0.1F, 0.1F}));

    const Mirrored result = mirrored(rig);
    CHECK(worst(rig, result.weights) < 1e-5F);
    REQUIRE(result.report.unpaired.size() == piece.weights.size());
    CHECK(result.report.unpaired.front() == first_of_prop);
}

TEST_CASE("names pair joints that are out of place, and a joint with no twin is reported") {
    Rig rig = test::make_weighted_tube(41, 12);
    rig.skeleton.joints[4].head.x = -0.75F;
    CHECK(worst(rig, mirrored(rig).weights) < 1e-5F);

    rig.skeleton.joints[4].name = "paw";
    const Mirrored result = mirrored(rig);
    CHECK(result.report.lone_joints == std::vector<JointId>{2});
    CHECK(result.weights[0] == Influences{{3, 1}});
}

TEST_CASE("weights transfer between meshes of other topology, units, place and joint names") {
    const Rig target = test::make_weighted_tube(29, 7);
    Rig source = test::make_weighted_tube(41, 12);
    const Affine away = compose({500, 20, 0}, {}, {100, 100, 100});
    source = {transformed(source.mesh, away), transformed(source.skeleton, away), source.weights};
    for (Joint& joint : source.skeleton.joints) {
        joint.name = "rig:" + joint.name;
    }
    source.skeleton.joints[1].name = "Shoulder";
    Task task;
    const Body body = make_body(target.mesh, target.skeleton, task);
    const Transfer transfer = transfer_weights(body, source);
    CHECK(worst(target, transfer.weights) < 0.001F);
    CHECK(transfer.stand_ins == std::vector<std::string>{"Shoulder"});
    CHECK_THROWS_AS(transfer_weights(body, test::make_tube()), InputError);
}

TEST_CASE("skin that the source lacks is interpolated in a transfer") {
    Rig target = test::make_tube(41, 12);
    target.weights = test::tube_weights(target, 0.4F);
    Rig source = target;
    std::erase_if(source.mesh.triangles, [&](const Triangle& corners) {
        return std::ranges::any_of(corners, [&](VertexId vertex) {
            return std::abs(source.mesh.positions[vertex].x - 0.6F) < 0.17F;
        });
    });
    Task task;
    const Transfer transfer = transfer_weights(make_body(target.mesh, target.skeleton, task), source);
    CHECK(transfer.interpolated == 3 * 12);
    CHECK(weight_of(transfer.weights[32 * std::size_t{12}], 2) == doctest::Approx(0.5).epsilon(0.01));
}
