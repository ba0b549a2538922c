#include <doctest/doctest.h>

#include "engine/body.h"
#include "engine/diagnose/audit.h"
#include "engine/edit/brush.h"
#include "engine/edit/fill.h"
#include "engine/edit/mirror.h"
#include "engine/edit/smooth.h"
#include "engine/edit/tidy.h"
#include "engine/error.h"
#include "tests/support/tube.h"

using namespace weightroom;
using doctest::Approx;

namespace {

struct Tube {
    Rig rig = test::make_tube();
    Task task;
    Body body = make_body(rig.mesh, rig.skeleton, task);
    const Surface& surface = body.surface;
    Weights weights = test::tube_weights(rig);

    VertexId top(float x) const { return nearest_position(rig.mesh.positions, {x, test::tube_radius, 0}); }
    Audit audit(int limit = 4) const { return audit_weights(weights, surface, body.symmetry, limit); }
};

} // namespace

TEST_CASE("limiting keeps the strongest and leaves the sum short, which normalising mends") {
    Weights weights{{{0, 0.01F}, {1, 0.03F}, {2, 0.06F}, {3, 0.1F}, {4, 0.15F}, {5, 0.25F}, {6, 0.4F}}, {}};
    limit_influences(weights, 4);
    CHECK(weights[0] == Influences{{3, 0.1F}, {4, 0.15F}, {5, 0.25F}, {6, 0.4F}});
    normalize_weights(weights);
    CHECK(weight_of(weights[0], 6) == Approx(0.4 / 0.9));
    CHECK(weights[1].empty());
}

TEST_CASE("cleaning drops faint weights but never a vertex's last") {
    Weights weights{{{0, 0.02F}, {1, 0.98F}}, {{0, 0.01F}, {1, 0.03F}}};
    clean_weights(weights, 0.05F);
    CHECK(weights == Weights{{{1, 0.98F}}, {{1, 0.03F}}});
}

TEST_CASE_FIXTURE(Tube, "limiting does not choose between twin joints on the centre line") {
    weights[top(0)] = {{0, 0.6F}, {1, 0.2F}, {3, 0.2F}};
    limit_influences(weights, 2, surface, body.symmetry);
    CHECK(weights[top(0)] == Influences{{0, 0.6F}});
}

TEST_CASE_FIXTURE(Tube, "smoothing spreads a step as diffusion does, and keeps sums of 1") {
    // Four of a point's six neighbours are a ring away, so a half step adds a third of a squared ring to the
    // variance.
    weights = test::tube_weights(rig, 0.001F);
    smooth_weights(weights, surface, 27);
    const float deviation = 0.025F * std::sqrt(27.0F / 3);
    CHECK(weight_of(weights[top(0.6F + deviation)], 2) == Approx(0.8413).epsilon(0.01));
    CHECK(audit(5).clean());
}

TEST_CASE_FIXTURE(Tube,
                  "smoothing leaves an unweighted vertex alone, and takes nothing from its neighbours") {
    weights[top(0.4F)].clear();
    smooth_weights(weights, surface, 5);
    CHECK(audit().unweighted == std::vector{top(0.4F)});
    CHECK(audit().not_normalized.empty());
}

TEST_CASE_FIXTURE(Tube, "there is no skin around a joint while none deforms") {
    Body bare = body;
    bare.territory = {};
    CHECK_THROWS_AS(around_joint(bare, 2), InputError);
}

TEST_CASE_FIXTURE(Tube, "smoothing around a joint leaves the rest of the mesh bit for bit") {
    weights = test::tube_weights(rig, 0.001F);
    const Weights before = weights;
    smooth_weights(weights, surface, 10, around_joint(body, 2));
    CHECK(weights[top(0.625F)] != before[top(0.625F)]);
    CHECK(weights[top(0.175F)] == before[top(0.175F)]);
    CHECK(weights[top(-0.625F)] == before[top(-0.625F)]);
}

TEST_CASE_FIXTURE(Tube, "filling a gap in a straight ramp restores the ramp, and changes nothing else") {
    const Weights whole = weights;
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        if (std::abs(rig.mesh.positions[vertex].x - 0.6F) < 0.08F) {
            weights[vertex].clear();
        }
    }
    const Weights holed = weights;
    fill_unweighted(weights, surface, body.skeleton);
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        CHECK(difference(weights[vertex], whole[vertex]) <= (holed[vertex].empty() ? 0.02F : 0));
    }
}

TEST_CASE_FIXTURE(Tube, "with no weight anywhere, filling follows the nearest bones") {
    weights = rig.weights;
    fill_unweighted(weights, surface, body.skeleton);
    CHECK(dominant_joint(weights[top(-0.8F)]) == 4);
    CHECK(audit().unweighted.empty());
}

TEST_CASE_FIXTURE(Tube, "mirroring copies one side, mistakes too, whatever the joints are called") {
    const Weights good = weights;
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        if (rig.mesh.positions[vertex].x < 0) {
            weights[vertex] = {{0, 1}};
        }
    }
    CHECK_FALSE(audit().asymmetric.empty());
    for (Joint& joint : rig.skeleton.joints) {
        joint.name = "Bone";
    }
    const Symmetry symmetry = find_symmetry(surface, rig.skeleton);
    Weights from_bad_side = weights;
    mirror_weights(from_bad_side, surface, body.skeleton, symmetry, MirrorFrom::negative_x);
    CHECK(from_bad_side[top(0.9F)] == Influences{{0, 1}});
    CHECK(mirror_weights(weights, surface, body.skeleton, symmetry, MirrorFrom::positive_x).unpaired.empty());
    CHECK(weights == good);
}

TEST_CASE_FIXTURE(Tube, "mirroring evens out the centre line, and twice is the same as once") {
    weights[top(0)] = {{0, 0.5F}, {1, 0.5F}};
    mirror_weights(weights, surface, body.skeleton, body.symmetry, MirrorFrom::positive_x);
    CHECK(weights[top(0)] == Influences{{0, 0.5F}, {1, 0.25F}, {3, 0.25F}});
    const Weights once = weights;
    mirror_weights(weights, surface, body.skeleton, body.symmetry, MirrorFrom::positive_x);
    CHECK(weights == once);
}

TEST_CASE_FIXTURE(Tube, "a stroke sets its joint, and the others make up the difference in their ratios") {
    weights[top(0.4F)] = {{0, 0.2F}, {1, 0.6F}, {2, 0.2F}};
    const Selection dab = stroke_coverage(surface, std::array{rig.mesh.positions[top(0.4F)]}, 0.02F);
    paint_weights(weights, surface, {2, PaintMode::replace, 0.6F}, dab);
    CHECK(difference(weights[top(0.4F)], {{0, 0.1F}, {1, 0.3F}, {2, 0.6F}}) < 1e-6F);
    paint_weights(weights, surface, {2, PaintMode::subtract, 1}, dab);
    CHECK(difference(weights[top(0.4F)], {{0, 0.25F}, {1, 0.75F}}) < 1e-6F);
    paint_weights(weights, surface, {0, PaintMode::add, 1}, dab);
    CHECK(weights[top(0.4F)] == Influences{{0, 1}});
    CHECK(paint_weights(weights, surface, {0, PaintMode::subtract, 0.5F}, dab).no_other_joint ==
          std::vector{top(0.4F)});
    CHECK(weights[top(0.4F)] == Influences{{0, 1}});
}

TEST_CASE_FIXTURE(Tube, "a stroke is the same however long the pointer lingers") {
    const Vec3 at = rig.mesh.positions[top(0.4F)];
    Weights lingering = weights;
    paint_weights(weights, surface, {2, PaintMode::add, 0.3F},
                  stroke_coverage(surface, std::array{at}, 0.1F));
    paint_weights(lingering, surface, {2, PaintMode::add, 0.3F},
                  stroke_coverage(surface, std::vector(9, at), 0.1F));
    CHECK(weights == lingering);
    CHECK(weight_of(weights[top(0.4F)], 2) == Approx(0.3));
}

TEST_CASE("the brush does not jump to a surface that is only near") {
    Mesh pair = test::make_tube().mesh;
    const auto count = static_cast<PointId>(pair.positions.size());
    Mesh above = pair;
    for (Vec3& position : above.positions) {
        position.y += 0.21F;
    }
    test::append(pair, above);
    const Selection covered = stroke_coverage(weld(pair), std::array{Vec3{0, 0.1F, 0}}, 0.1F);
    CHECK(covered.strength(nearest_position(pair.positions, {0, 0.1F, 0})) == 1);
    for (PointId point = count; point < 2 * count; ++point) {
        CHECK(covered.strength(point) == 0);
    }
}

TEST_CASE("edits write to every copy of a point, and welding mends a torn seam") {
    Rig soup = test::as_soup(test::make_weighted_tube(21, 8));
    const Surface surface = weld(soup.mesh);
    const Symmetry symmetry = find_symmetry(surface, soup.skeleton);
    const auto torn = [&] { return audit_weights(soup.weights, surface, symmetry, 4).torn_seam; };
    smooth_weights(soup.weights, surface, 3);
    paint_weights(soup.weights, surface, {2, PaintMode::add, 0.5F},
                  stroke_coverage(surface, std::array{Vec3{0.3F, 0.1F, 0}}, 0.3F));
    CHECK(torn().empty());
    soup.weights[100] = {{2, 1}};
    CHECK(torn() == vertices_of(surface, std::array{surface.point_of[100]}));
    weld_seam_weights(soup.weights, surface);
    CHECK(torn().empty());
}

TEST_CASE_FIXTURE(Tube, "the audit puts each bad vertex in one list") {
    weights = test::tube_weights(rig, 0.29F);
    CHECK(audit().clean());
    weights[top(0.9F)] = {};
    weights[top(0.85F)] = {{2, 0.0001F}};
    weights[top(0.8F)] = {{2, 2}};
    const Audit found = audit(1);
    CHECK(found.unweighted == std::vector{top(0.9F)});
    CHECK(found.not_normalized == std::vector{top(0.8F), top(0.85F)});
    CHECK(found.asymmetric.empty());
    CHECK(found.max_influences == 2);
    CHECK(found.over_limit.size() == 4 * 11 * 16); // Eleven rings lie inside each of the four blends.
}
