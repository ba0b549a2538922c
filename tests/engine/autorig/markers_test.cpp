#include <doctest/doctest.h>

#include "engine/autorig/marker_file.h"
#include "engine/error.h"
#include "engine/io/spaces.h"
#include "tests/engine/autorig/figures.h"

namespace weightroom::test::figures {
namespace {

const Surface& human_skin() {
    static const Surface surface = weld(human().mesh);
    return surface;
}

Ray from_front(Vec3 place) {
    return {{place.x, place.y, 5}, {0, 0, -1}};
}

/// The first doubt that the human's markers raise after a change.
void check_doubt(const Markers& changes, Marker marker, bool blocks, std::string_view words) {
    Markers markers = changes;
    markers.insert(human().truth.begin(), human().truth.end());
    const std::vector<MarkerDoubt> doubts = check_markers(human_skin(), markers);
    REQUIRE(!doubts.empty());
    CAPTURE(doubts.front().words);
    CHECK(doubts.front().marker == marker);
    CHECK(doubts.front().blocks == blocks);
    CHECK(doubts.front().words.find(words) != std::string::npos);
}

TEST_CASE("a click sinks a marker to the middle of the limb, and leaves the chin on the skin") {
    for (const auto& [marker, place] : human().truth) {
        CAPTURE(name_of(marker));
        const auto sunk = sunk_marker(human_skin(), marker, from_front(place));
        REQUIRE(sunk);
        CHECK(distance(*sunk, place) < 0.03F);
    }
    CHECK(!sunk_marker(human_skin(), Marker::neck, from_front({1, 1.7F, 0})));
}

TEST_CASE("a click on the shoulder from the side does not sink into the chest") {
    const Vec3 shoulder = human().truth.at(Marker::left_shoulder);
    const Ray ray{{5, shoulder.y, shoulder.z}, {-1, 0, 0}};
    CHECK(distance(sunk_marker(human_skin(), Marker::left_shoulder, ray).value(), shoulder) < 0.03F);
}

TEST_CASE("a marker sinks through a cover and overlapping parts, and stops before the next limb") {
    Mesh mesh;
    add_beam(mesh, {0, 0, 0.5F}, {0, 2, 0.5F}, 0.004F);
    add_beam(mesh, {0, 0, 0.3F}, {0, 2, 0.3F}, 0.1F);
    add_beam(mesh, {0, 0.5F, 0.15F}, {0, 1.5F, 0.15F}, 0.15F);
    add_beam(mesh, {0, 0, -0.6F}, {0, 2, -0.6F}, 0.3F);
    CHECK(sunk_marker(weld(mesh), Marker::left_knee, from_front({0, 1, 0})).value().z ==
          doctest::Approx(0.2F));
}

TEST_CASE("the body's middle is not moved by what it holds") {
    Mesh mesh = transformed(human().mesh, {.origin = {4, 0, 0}});
    add_beam(mesh, {4.6F, 0.9F, 0}, {5.6F, 2.4F, 0}, 0.1F);
    CHECK(body_middle_x(weld(mesh)) == doctest::Approx(4).epsilon(1e-5));
}

TEST_CASE("markers at the true joints raise no doubt, and the hips may be left out") {
    Markers markers = human().truth;
    CHECK(check_markers(human_skin(), markers).empty());
    markers.erase(Marker::left_hip);
    markers.erase(Marker::right_hip);
    CHECK(check_markers(human_skin(), markers).empty());
    CHECK(check_markers(human_skin(), {}).size() == 13);
}

TEST_CASE("each kind of misplaced marker is named, with what to do") {
    using enum Marker;
    const Markers& truth = human().truth;
    check_doubt({{left_knee, truth.at(right_knee)}}, left_knee, true, "wrong side");
    check_doubt({{left_knee, truth.at(left_ankle)}, {left_ankle, truth.at(left_knee)}}, left_ankle, true,
                "not below the left knee");
    check_doubt({{left_elbow, truth.at(left_wrist)}, {left_wrist, truth.at(left_elbow)}}, left_elbow, true,
                "not between");
    check_doubt({{left_wrist, truth.at(left_elbow)}}, left_wrist, true, "on top of the left elbow");
    check_doubt({{chin, {0, 1.3F, 0.1F}}}, chin, true, "below the neck");
    check_doubt({{pelvis, truth.at(pelvis) * 100}}, pelvis, true, "far from the mesh");
    check_doubt({{pelvis, {NAN, 1, 0}}}, pelvis, true, "far from the mesh");
    check_doubt({{left_knee, truth.at(left_knee) + Vec3{0, 0, 0.12F}}}, left_knee, false, "outside the body");
    check_doubt({{pelvis, truth.at(pelvis) + Vec3{0.08F, 0, 0}}}, pelvis, false, "centre line");
    check_doubt({{right_knee, truth.at(right_knee) + Vec3{0, 0.09F, 0}}}, right_knee, false, "mirror");
    check_doubt({{left_elbow, lerp(truth.at(left_shoulder), truth.at(left_elbow), 0.4F)}}, left_elbow, false,
                "very near the left shoulder");
}

TEST_CASE("markers come back from their text exactly") {
    CHECK(read_markers_text(markers_text(human().truth)) == human().truth);
}

TEST_CASE("a marker's name may be spelt in the usual ways") {
    for (const char* name :
         {"left_elbow", "elbow.L", "elbow_l", "leftElbow", "L_Elbow", "Left elbow", "ELBOW-LEFT"}) {
        CHECK(marker_named(name) == Marker::left_elbow);
    }
    CHECK(marker_named("shoulder.R") == Marker::right_shoulder);
    CHECK(!marker_named("elbow"));
    CHECK(read_markers_text(R"({"markers": {"Chin": {"x": 1, "y": 2, "z": 3}, "hip.L": null}})") ==
          Markers{{Marker::chin, {1, 2, 3}}});
}

TEST_CASE("a damaged file of markers is refused, with the cause") {
    for (const auto& bad :
         {std::pair("{\n\"chin\": [1, 2 3]}", "line 2"), std::pair("[]", "not a set of markers"),
          std::pair(R"({"chin": [1, 2]})", "three numbers"),
          std::pair(R"({"chin": [1, "2", 3]})", "three numbers"),
          std::pair(R"({"chin": [1, 1e60, 3]})", "three numbers"),
          std::pair(R"({"chin": [1, 1e999, 3]})", "too large"),
          std::pair(R"({"nose": [1, 2, 3]})", "\"nose\" is not a marker"),
          std::pair(R"({"knee.L": [1, 2, 3], "left_knee": [1, 2, 3]})", "the same marker")}) {
        CHECK_THROWS_WITH_AS(read_markers_text(bad.first), doctest::Contains(bad.second), InputError);
    }
}

} // namespace
} // namespace weightroom::test::figures
