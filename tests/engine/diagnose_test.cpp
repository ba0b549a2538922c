#include "engine/diagnose/diagnose.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/diagnose/strain.h"
#include "engine/diagnose/viewpoint.h"
#include "engine/edit/brush.h"
#include "engine/edit/smooth.h"
#include "engine/io/model.h"
#include "tests/support/files.h"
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
        std::vector<Finding> found = diagnose(body, weights);
        std::erase_if(found, [](const Finding& finding) { return finding.severity != Severity::fault; });
        return found;
    }
    float shown(const Finding& finding, const Pose& pose) const {
        return showing(finding, body, weights, skinning_matrices(body.skeleton, pose));
    }
};

} // namespace

TEST_CASE_FIXTURE(Tube, "smooth weights have no finding") {
    CHECK(diagnose(body, weights).empty());
}

TEST_CASE_FIXTURE(Tube, "strain in a blend is the chord of the turn over the blend's width") {
    const auto matrices = skinning_matrices(body.skeleton, pose_of({2, Axis::twist, 60}));
    const std::vector<float> strain = strain_of(body.surface, weights, matrices);
    const auto at = [&](float x) { return strain[nearest_position(body.surface.points, {x, 0.1F, 0})]; };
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
    CHECK(found[0].why.find("20 %") != std::string::npos);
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

TEST_CASE("a fault that someone else planted in a real character is the worst finding" *
          doctest::skip(test::no_corpus())) {
    const auto answers = nlohmann::json::parse(test::read_text(*test::corpus_file("planted/answers.json")));
    for (const auto& entry : answers.items()) {
        const std::string& file = entry.key();
        CAPTURE(file);
        const Rig rig = upright_rig(read_model(*test::corpus_file("planted/" + file)));
        Task task;
        const Body body = make_body(rig.mesh, rig.skeleton, task);
        const Finding worst = diagnose(body, rig.weights).at(0);
        const auto planted = entry.value()["vertices"].get<std::vector<VertexId>>();
        const std::vector<VertexId> found = vertices_of(body.surface, worst.points);
        std::vector<VertexId> both;
        std::set_intersection(planted.begin(), planted.end(), found.begin(), found.end(),
                              std::back_inserter(both));
        CHECK(name_of(worst.kind) == entry.value()["kind"].get<std::string>());
        CHECK(2 * both.size() > found.size());
    }
}
