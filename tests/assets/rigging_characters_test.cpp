// The creature, the human with sparse elbows, and the human's expressions.

#include <doctest/doctest.h>

#include <set>

#include "assets/characters/face.h"
#include "tests/assets/generated.h"
#include "tests/assets/solids.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

std::set<std::array<float, 3>> places_in(const Mesh& mesh) {
    std::set<std::array<float, 3>> places;
    for (const Vec3 place : mesh.positions) {
        places.insert({place.x, place.y, place.z});
    }
    return places;
}

/// How far the human's vertex nearest to that place moves with the shape wholly on.
Vec3 move_under(std::size_t shape, Vec3 place) {
    const Mesh& mesh = generated(Character::human).mesh;
    std::vector<Vec3> moved = mesh.positions;
    apply_shapes({character_shapes(mesh).at(shape)}, std::array{1.0F}, moved);
    const VertexId vertex = nearest_position(mesh.positions, place);
    return moved[vertex] - mesh.positions[vertex];
}

} // namespace

TEST_CASE("the creature is an exact mirror image, and stands on six bent legs") {
    const Rig& creature = generated(Character::creature);
    const auto places = places_in(creature.mesh);
    CHECK(std::ranges::all_of(creature.mesh.positions, [&](Vec3 at) {
        return places.contains({-at.x, at.y, at.z});
    }));
    CHECK(bounds_of(creature.mesh.positions).low.y == 0);
    for (const std::string ending : {"_1.L", "_2.L", "_3.L", "_1.R", "_2.R", "_3.R"}) {
        const auto joint = [&](const char* name) {
            return creature.skeleton[find_joint(creature.skeleton, name + ending)];
        };
        const Vec3 toe = mean_tip(joint("foot"));
        CHECK(std::ranges::any_of(creature.mesh.positions,
                                  [&](Vec3 at) { return at.y == 0 && distance(at, toe) < 0.04F; }));
        CHECK(joint("shin").head.y > joint("thigh").head.y + 0.1F);
        CHECK(joint("thigh").parent == find_joint(creature.skeleton, "coxa" + ending));
    }
}

TEST_CASE("the sparse human is the human, less all but one ring of vertices near each elbow") {
    const Rig& human = generated(Character::human);
    const auto all = places_in(human.mesh);
    const auto kept = places_in(generated(Character::sparse).mesh);
    CHECK(std::ranges::includes(all, kept));
    const Vec3 elbow = human.skeleton[find_joint(human.skeleton, "forearm.L")].head;
    int near = 0;
    for (const auto& place : all) {
        const float away = distance({std::abs(place[0]), place[1], place[2]}, elbow);
        REQUIRE((away < 0.13F || kept.contains(place)));
        near += away < 0.08F && kept.contains(place) ? 1 : 0;
    }
    CHECK(near == 2 * 36);
}

TEST_CASE("every variant of the human has the three expressions, and nothing else has any") {
    const BlendShapes plain = character_shapes(generated(Character::human).mesh);
    REQUIRE(plain.size() == 3);
    CHECK(plain[0]->name + plain[1]->name + plain[2]->name == "JawBlinkSmile");
    CHECK(character_shapes(generated(Character::seamed).mesh).size() == 3);
    CHECK((character_shapes(generated(Character::sparse).mesh).at(0)->offsets == plain[0]->offsets));
    CHECK((character_shapes(generated(Character::armoured).mesh).at(0)->vertices == plain[0]->vertices));
    for (const Character other : {Character::hand, Character::tube, Character::creature}) {
        CHECK(character_shapes(generated(other).mesh).empty());
    }
    Mesh reshaped = generated(Character::human).mesh;
    reshaped.positions[nearest_position(reshaped.positions, {0, 1.63F, 0.12F})].z += 0.01F;
    CHECK(character_shapes(reshaped).empty());
}

TEST_CASE("the jaw drops the chin, the blink lowers both lids, and the smile lifts the mouth's corners") {
    CHECK(move_under(0, {0, 1.56F, 0.095F}).y < -0.012F);
    CHECK(move_under(0, {0, 1.63F, 0.115F}) == Vec3{});
    CHECK(move_under(1, {0.033F, 1.666F, 0.083F}).y < -0.005F);
    CHECK(move_under(1, {-0.033F, 1.666F, 0.083F}) == move_under(1, {0.033F, 1.666F, 0.083F}));
    const Vec3 corner = move_under(2, {0.028F, 1.599F, 0.088F});
    CHECK(corner.x > 0.004F);
    CHECK(corner.y > 0.005F);
    CHECK(move_under(2, {-0.028F, 1.599F, 0.088F}) == mirrored(corner));
}

TEST_CASE("the skin does not pass through itself with all the expressions on") {
    Mesh mesh = generated(Character::human).mesh;
    apply_shapes(character_shapes(mesh), std::array{1.0F, 1.0F, 1.0F}, mesh.positions);
    CHECK(crossings(mesh) == 0);
}
