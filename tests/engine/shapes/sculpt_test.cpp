#include "engine/shapes/sculpt.h"

#include <doctest/doctest.h>

#include "engine/diagnose/shape.h"
#include "engine/error.h"
#include "engine/skin/reference.h"
#include "tests/engine/shapes/bound_human.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

/// One corrective, being sculpted in one pose.
struct Sculptor {
    const BoundCharacter& character;
    std::vector<Affine> matrices;
    float amount = 1;
    BlendShape shape;

    void stroke(const SculptStroke& stroke) {
        shape = sculpted(character.body, character.weights, matrices,
                         {std::make_shared<const BlendShape>(shape)}, std::array{amount}, 0, stroke);
    }
    std::vector<Vec3> skin() const {
        Mesh mesh = character.body.mesh;
        apply_shapes({std::make_shared<const BlendShape>(shape)}, std::array{amount}, mesh.positions);
        return skin_reference(mesh, character.weights, matrices, SkinMethod::linear, WeightUse::normalized)
            .positions;
    }
};

Sculptor sculptor_at(const BoundCharacter& character, const Turn& turn) {
    return {character, skinning_matrices(character.body.skeleton, pose_of(turn)), 1, {.driver = turn}};
}

Turn human_bend(std::string_view joint, float degrees) {
    return {find_joint(auto_bound_human().body.skeleton, joint), Axis::bend, degrees};
}

double litres_of(const Mesh& mesh, std::span<const Vec3> places) {
    double sum = 0;
    for (const auto [a, b, c] : mesh.triangles) {
        sum += dot(places[a], cross(places[b] - places[a], places[c] - places[a]));
    }
    return sum / 6 * 1000;
}

/// Dabs all the way round a joint.
std::vector<Vec3> dabs_round(const Body& body, JointId id) {
    const Joint& joint = body.skeleton[id];
    std::vector<Vec3> dabs;
    for (int step = 0; step < 12; ++step) {
        const Vec3 out = rotate(turn_about(joint.motion(Axis::twist).axis, 30 * static_cast<float>(step)),
                                joint.motion(Axis::bend).axis);
        dabs.push_back(first_hit(body.mesh.positions, body.mesh.triangles, {joint.head, out})
                           .value()
                           .on(body.mesh.positions));
    }
    return dabs;
}

TEST_CASE(
    "a grab moves the posed skin by exactly its pull, in the middle of a blend and with the shape half on") {
    const BoundCharacter& human = auto_bound_human();
    const Turn turn = human_bend("forearm.L", 110);
    Sculptor sculptor = sculptor_at(human, turn);
    sculptor.amount = 0.5F;
    const VertexId held =
        nearest_position(human.body.mesh.positions, human.body.skeleton[turn.joint].head - Vec3{0, 0, 0.05F});
    const std::vector<Vec3> before = sculptor.skin();
    constexpr Vec3 pull{0.01F, -0.02F, 0.015F};
    sculptor.stroke({SculptMode::grab, {human.body.mesh.positions[held]}, 0.05F, 0.5F, pull});
    CHECK(distance(sculptor.skin()[held] - before[held], pull) < 1e-5F);
    CHECK(length(sculptor.shape.offsets.at(0)) > 0);
    CHECK(sculptor.shape.vertices.size() < 200);
    CHECK(std::ranges::is_sorted(sculptor.shape.vertices));
}

TEST_CASE("two strokes of Inflate give a bent elbow or knee back its volume") {
    const BoundCharacter& human = auto_bound_human();
    const Mesh& mesh = human.body.mesh;
    for (const auto* name : {"forearm.L", "shin.R"}) {
        const Turn turn = human_bend(name, 120);
        Sculptor sculptor = sculptor_at(human, turn);
        const auto lost = [&] { return litres_of(mesh, mesh.positions) - litres_of(mesh, sculptor.skin()); };
        const auto girth = [&] { return girth_kept(human.body, turn.joint, sculptor.skin()); };
        const double at_first = lost();
        CAPTURE(turn.joint);
        CHECK(girth() < 0.8F);
        const SculptStroke stroke{SculptMode::inflate, dabs_round(human.body, turn.joint),
                                  1.5F * human.body.territory.radii[turn.joint]};
        sculptor.stroke(stroke);
        sculptor.stroke(stroke);
        CHECK(std::abs(lost()) < 0.15 * at_first);
        CHECK(girth() > 0.92F);
    }
}

TEST_CASE("Smooth flattens a bump, Deflate sinks the skin, and Erase leaves no vertex in the shape") {
    const BoundCharacter& human = auto_bound_human();
    const VertexId navel = nearest_position(human.body.mesh.positions, {0, 1.05F, 0.2F});
    const Vec3 place = human.body.mesh.positions[navel];
    Sculptor sculptor = sculptor_at(human, {});
    const auto height = [&] { return sculptor.skin()[navel].z - place.z; };
    sculptor.stroke({SculptMode::grab, {place}, 0.02F, 1, {0, 0, 0.02F}});
    sculptor.stroke({SculptMode::smooth, {place}, 0.06F, 1});
    CHECK(height() < 0.012F);
    sculptor.stroke({SculptMode::erase, {place}, 0.2F, 1});
    CHECK(sculptor.shape.vertices.empty());
    sculptor.stroke({SculptMode::deflate, {place}, 0.06F, 1});
    CHECK(height() < -0.002F);
}

TEST_CASE("sculpting keeps seams closed, and stays small where a twist has crushed the skin flat") {
    const Rig tube = as_soup(make_weighted_tube(41, 12));
    Task task;
    const BoundCharacter soup{make_body(tube.mesh, tube.skeleton, task), tube.weights};
    Sculptor sculptor = sculptor_at(soup, {});
    sculptor.matrices[lower_left] = compose({}, turn_about({1, 0, 0}, 180));
    sculptor.stroke({SculptMode::grab, {{0.6F, tube_radius, 0}}, 0.2F, 1, {0, 0.01F, 0}});
    REQUIRE_FALSE(sculptor.shape.vertices.empty());
    CHECK(std::ranges::all_of(sculptor.shape.offsets, [](Vec3 offset) { return length(offset) < 0.1F; }));
    const std::vector<Vec3> skin = sculptor.skin();
    for (VertexId vertex = 0; vertex < skin.size(); ++vertex) {
        REQUIRE(skin[vertex] == skin[soup.body.surface.copies[soup.body.surface.point_of[vertex]].front()]);
    }
}

TEST_CASE("a mirrored corrective is the mirror image, driven by the twin or by the opposite turn") {
    const Body& body = auto_bound_human().body;
    const Vec3 place = body.mesh.positions[nearest_position(body.mesh.positions, {0.4F, 1.2F, 0})];
    BlendShape shape{
        "Elbow", {nearest_position(body.mesh.positions, place)}, {{1, 2, 3}}, human_bend("forearm.L", 100)};
    const BlendShape image = mirrored_shape(body, shape);
    REQUIRE(image.vertices.size() == 1);
    CHECK(body.mesh.positions[image.vertices[0]] == Vec3{-place.x, place.y, place.z});
    CHECK(image.offsets[0] == Vec3{-1, 2, 3});
    CHECK(image.driver == human_bend("forearm.R", 100));
    const JointId neck = find_joint(body.skeleton, "neck");
    shape.driver = Turn{neck, Axis::twist, 30};
    CHECK(mirrored_shape(body, shape).driver == Turn{neck, Axis::twist, -30});
    Body lopsided = body;
    lopsided.symmetry.found = false;
    CHECK_THROWS_AS(mirrored_shape(lopsided, shape), InputError);
}

} // namespace
} // namespace weightroom::test
