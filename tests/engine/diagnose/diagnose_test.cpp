#include "engine/diagnose/diagnose.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "engine/diagnose/strain.h"
#include "engine/diagnose/viewpoint.h"
#include "engine/edit/brush.h"
#include "engine/edit/smooth.h"
#include "engine/io/model.h"
#include "engine/plant/plant.h"
#include "tests/support/tube.h"

using namespace weightroom;

namespace {

struct Tube {
    Rig rig = test::make_tube(161, 24);
    Task task;
    Body body = make_body(rig.mesh, rig.skeleton, task);
    Weights weights = test::tube_weights(rig);

    void dab(JointId joint, float x, float weight) {
        paint_weights(weights, body.surface, {joint, PaintMode::add, weight},
                      stroke_coverage(body.surface, std::array{Vec3{x, test::tube_radius, 0}}, 0.06F));
    }
    std::vector<Finding> faults() const {
        Task examining;
        std::vector<Finding> found = diagnose(body, weights, {}, examining);
        std::erase_if(found, [](const Finding& finding) { return finding.severity != Severity::fault; });
        return found;
    }
    float shown(const Finding& finding, const Pose& pose) const {
        return showing(finding, body, weights, skinning_matrices(body.skeleton, pose));
    }
};

} // namespace

TEST_CASE_FIXTURE(Tube, "smooth weights have no fault, and a note where a twist thins the limb") {
    CHECK(diagnose(body, weights).empty());
    const std::vector<Finding> found = diagnose(body, weights, {}, task);
    REQUIRE(found.size() == 4);
    for (const Finding& finding : found) {
        CHECK(finding.kind == FaultKind::volume_loss);
        CHECK(finding.severity == Severity::note);
        CHECK(finding.worst == Turn{finding.joint, Axis::twist, 90});
        CHECK(shown(finding, pose_of(finding.worst)) == doctest::Approx((1 - std::cos(pi / 4)) / 0.2));
    }
    CHECK(task.share() == 1);
    task.cancel();
    CHECK_THROWS_AS(diagnose(body, weights, {}, task), Cancelled);
}

TEST_CASE_FIXTURE(Tube, "strain in a blend is the chord of the turn over the blend's width") {
    const auto matrices = skinning_matrices(body.skeleton, pose_of({2, Axis::twist, 60}));
    const auto at = [&](float x) {
        return strain_at(body.surface, weights, matrices,
                         nearest_position(body.surface.points, {x, 0.1F, 0}));
    };
    CHECK(at(0.6F) == doctest::Approx(2 * std::sin(pi / 6) * test::tube_radius / 0.3F).epsilon(0.01));
    CHECK(at(0.9F) == 0);
}

TEST_CASE_FIXTURE(
    Tube, "a narrow blend is a pinch at that joint, which shows in a bend and which smoothing cures") {
    weights = test::tube_weights(rig, 0.02F);
    const std::vector<Finding> found = faults();
    REQUIRE(found.size() == 4);
    for (const Finding& finding : found) {
        CHECK(finding.kind == FaultKind::pinch);
        CHECK(finding.worst == Turn{finding.joint, Axis::bend, 90});
        CHECK(shown(finding, {}) == 0);
        CHECK(shown(finding, pose_of(finding.worst)) >= 1);
        for (const PointId point : finding.points) {
            CHECK(std::abs(body.surface.points[point].x - body.skeleton[finding.joint].head.x) < 0.02F);
        }
    }
    smooth_weights(weights, body.surface, 20);
    CHECK(faults().empty());
}

TEST_CASE_FIXTURE(Tube, "weight on the other arm is one bleed, of the joint that has it") {
    dab(2, -0.8F, 0.2F);
    const std::vector<Finding> found = faults();
    REQUIRE(found.size() == 1);
    CHECK(found[0].kind == FaultKind::bleed);
    CHECK(found[0].joint == 2);
    CHECK(found[0].why.find("20%") != std::string::npos);
    CHECK(shown(found[0], pose_of({2, Axis::bend, 30})) >= 1);
    CHECK(shown(found[0], pose_of({0, Axis::bend, 30})) < 0.01F);
    weights = test::tube_weights(rig);
    CHECK(shown(found[0], pose_of(found[0].worst)) == 0);
}

TEST_CASE_FIXTURE(Tube, "an island of weight is a bleed even near its own limb") {
    dab(2, 0.36F, 0.4F);
    const std::vector<Finding> found = faults();
    CHECK(std::count_if(found.begin(), found.end(),
                        [](const Finding& f) { return f.kind == FaultKind::bleed && f.joint == 2; }) == 1);
}

TEST_CASE_FIXTURE(
    Tube, "unweighted skin is one finding, shown by the joint under it, and a camera can be put on it") {
    std::vector<PointId> bare;
    for (PointId point = 0; point < body.surface.size(); ++point) {
        if (distance(body.surface.points[point], {0.85F, 0, -0.1F}) < 0.04F) {
            weights[point].clear();
            bare.push_back(point);
        }
    }
    const std::vector<Finding> found = faults();
    REQUIRE(found.size() == 1);
    CHECK(found[0].kind == FaultKind::unweighted);
    CHECK(found[0].points == bare);
    CHECK(found[0].joint == 2);
    CHECK(shown(found[0], pose_of({2, Axis::bend, 10})) >= 1);
    CHECK(shown(found[0], pose_of({4, Axis::bend, 90})) == 0);

    const Surface& surface = body.surface;
    CHECK(points_in_view(surface, surface.points, bare, {{0.85F, 0, 0}, 0, 0, 2}).empty());
    CHECK(points_in_view(surface, surface.points, bare, camera_on(surface, surface.points, bare, 0.2F))
              .size() >= 8);
}

TEST_CASE_FIXTURE(Tube, "a blend that is too wide loses volume, and is neither a crease nor a bleed") {
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        const float x = body.mesh.positions[vertex].x;
        const float past = std::clamp((std::abs(x) - 0.6F) / 0.6F + 0.5F, 0.0F, 1.0F);
        if (past > 0) {
            weights[vertex] = {};
            set_weight(weights[vertex], x < 0 ? 3 : 1, 1 - past);
            set_weight(weights[vertex], x < 0 ? 4 : 2, past);
        }
    }
    const std::vector<Finding> found = faults();
    REQUIRE(found.size() == 2);
    CHECK(found[0].kind == FaultKind::volume_loss);
    CHECK(found[1].kind == FaultKind::volume_loss);
    CHECK(found[0].joint + found[1].joint == 2 + 4);
    // A right angle loses a sixth of an even blend: 0.1 of a limb that is 0.2 thick.
    CHECK(found[0].why.find("piece 0.5 times") != std::string::npos);
}

TEST_CASE("a hard step in weight is a crease on smooth skin, and only a note at the rim of a plate") {
    for (const bool plate : {false, true}) {
        CAPTURE(plate);
        Rig rig = test::make_tube(161, 24);
        Weights weights = test::tube_weights(rig);
        for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
            Vec3& place = rig.mesh.positions[vertex];
            const bool past = std::abs(place.x) > 0.605F;
            if (std::abs(place.x) > 0.4F) {
                weights[vertex] = {{static_cast<JointId>((place.x < 0 ? 3 : 1) + (past ? 1 : 0)), 1}};
            }
            if (plate && past) {
                place = {place.x - std::copysign(0.01F, place.x), 1.1F * place.y, 1.1F * place.z};
            }
        }
        Task task;
        const std::vector<Finding> found = diagnose(make_body(rig.mesh, rig.skeleton, task), weights);
        REQUIRE(found.size() == 2);
        CHECK(found[0].kind == FaultKind::pinch);
        CHECK(found[0].severity == (plate ? Severity::note : Severity::fault));
    }
}

TEST_CASE(
    "on a coarse mesh a step is a crease where the rig's other joints blend, and a style where none does") {
    const Rig rig = test::make_tube(21, 8);
    Task task;
    const Body body = make_body(rig.mesh, rig.skeleton, task);
    const auto snapped = [&](float from) {
        Weights weights = test::tube_weights(rig);
        for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
            const float x = std::abs(rig.mesh.positions[vertex].x);
            const int bone = x > 0.65F ? 2 : x > 0.25F ? 1 : 0;
            if (x >= from) {
                weights[vertex] = {
                    {static_cast<JointId>(bone + (bone > 0 && rig.mesh.positions[vertex].x < 0 ? 2 : 0)), 1}};
            }
        }
        return diagnose(body, weights);
    };
    CHECK(snapped(0).empty());
    const std::vector<Finding> found = snapped(0.45F);
    REQUIRE(found.size() == 2);
    CHECK(found[0].kind == FaultKind::pinch);
    CHECK(found[0].severity == Severity::fault);
    CHECK(found[0].joint + found[1].joint == 2 + 4);
}

TEST_CASE_FIXTURE(Tube, "smoothing one side is an asymmetry, and no bleed") {
    weights = test::tube_weights(rig, 0.12F);
    const Weights wide = test::tube_weights(rig);
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        weights[vertex] = body.mesh.positions[vertex].x > 0.4F ? wide[vertex] : weights[vertex];
    }
    const std::vector<Finding> found = faults();
    REQUIRE(found.size() == 1);
    CHECK(found[0].kind == FaultKind::asymmetric);
}

TEST_CASE_FIXTURE(Tube,
                  "a clip that twists a joint by 150° makes a candy wrapper, at the moment when it does") {
    rig.weights = weights;
    Model model = model_of(rig);
    const Quat turn = turn_about({1, 0, 0}, 150);
    model.clips = {{"Wring",
                    {{.node = model.joint_nodes[2].node,
                      .property = Property::rotation,
                      .width = 4,
                      .times = {0, 1, 2},
                      .values = {0, 0, 0, 1, turn.x, turn.y, turn.z, turn.w, 0, 0, 0, 1}}}}};
    const Finding worst = diagnose(body, weights, {.model = &model}, task).at(0);
    CHECK(worst.kind == FaultKind::volume_loss);
    CHECK(worst.severity == Severity::fault);
    CHECK(worst.joint == 2);
    CHECK(worst.moment == Playhead{0, 1});
    CHECK(worst.why.find("150°") != std::string::npos);
}

TEST_CASE("each kind is planted at each strength, the same for a seed, and is one finding of that kind") {
    const Rig rig = test::as_soup(test::make_weighted_tube(81, 12));
    Task task;
    const Body body = make_body(rig.mesh, rig.skeleton, task);
    for (const FaultKind kind : all_fault_kinds) {
        for (const Strength strength : all_strengths) {
            INFO(name_of(kind), " ", name_of(strength));
            const auto fault = plant_fault(body, rig.weights, {kind, strength, 7});
            REQUIRE(fault);
            CHECK(fault->weights == plant_fault(body, rig.weights, {kind, strength, 7})->weights);
            CHECK(fault->weights != plant_fault(body, rig.weights, {kind, strength, 8})->weights);
            Weights restored = fault->weights;
            for (const VertexId vertex : fault->vertices) {
                restored[vertex] = rig.weights[vertex];
            }
            CHECK(restored == rig.weights);
            std::string kinds;
            for (const Finding& finding : diagnose(body, fault->weights, {}, task)) {
                kinds += finding.severity == Severity::fault ? name_of(finding.kind) : "";
            }
            CHECK(kinds == name_of(kind));
        }
    }
}

TEST_CASE_FIXTURE(Tube, "a mesh with no seam cannot be torn, and a rig with no blend cannot be creased") {
    CHECK_FALSE(plant_fault(body, weights, {FaultKind::torn_seam}));
    CHECK_FALSE(plant_fault(body, Weights(weights.size(), {{1, 1}}), {FaultKind::pinch}));
}
