#include <doctest/doctest.h>

#include "assets/characters/characters.h"
#include "engine/autorig/marker_file.h"
#include "engine/bind/bind.h"
#include "engine/body.h"
#include "engine/error.h"
#include "engine/io/spaces.h"
#include "tests/engine/autorig/figures.h"
#include "tests/engine/corpus_rig.h"
#include "tests/support/files.h"

namespace weightroom::test::figures {
namespace {

void check_near(const Marked& figure, float mean = 2.5F, float most = 5) {
    const Misses misses = misses_of(figure);
    CHECK(misses.mean < mean);
    CHECK(misses.most < most);
}

void check_refused(const Mesh& mesh, const char* seen) {
    CHECK_THROWS_WITH_AS(markers_found(mesh), doctest::Contains(seen), InputError);
}

TEST_CASE("markers are found at the built-in human's joints, as exact mirror images, and raise no doubt") {
    check_near(human(), 1, 2.5F);
    const Markers found = markers_found(human().mesh);
    REQUIRE(found.size() == all_markers.size());
    for (const auto& [marker, place] : found) {
        CHECK(found.at(twin_of(marker)) == Vec3{-place.x, place.y, place.z});
    }
    CHECK(check_markers(weld(human().mesh), found).empty());
}

TEST_CASE("markers are found in any units and place") {
    for (const float scale : {0.01F, 100.0F}) {
        const Affine moved = compose(Vec3{3, -7, 11} * scale, {}, Vec3{1, 1, 1} * scale);
        check_near({transformed(human().mesh, moved), transformed(human().truth, moved)}, 1, 2.5F);
    }
}

TEST_CASE("markers are found with the arms level, hanging, raised, or one of each") {
    Rig rig = make_character(Character::human);
    Task task;
    rig.weights = bind_skin(make_body(rig.mesh, rig.skeleton, task), {.method = BindMethod::heat}, task);
    for (const auto& arms : {std::pair(90, 90), std::pair(12, 12), std::pair(125, 125), std::pair(95, 30)}) {
        CAPTURE(arms.first);
        check_near(with_arms_at(rig, static_cast<float>(arms.first), static_cast<float>(arms.second)));
    }
    check_refused(with_arms_at(rig, -4, -4).mesh, "no arms clear of its body");
}

TEST_CASE("armour, holes and a skin that is inside out do not mislead the markers") {
    check_near({make_character(Character::armoured).mesh, human().truth});
    Marked torn = human();
    std::size_t count = 0;
    std::erase_if(torn.mesh.triangles, [&](const Triangle&) { return ++count % 23 == 0; });
    for (Triangle& triangle : torn.mesh.triangles) {
        std::swap(triangle[0], triangle[1]);
    }
    check_near(torn, 1, 2.5F);
}

TEST_CASE("markers are found on a puppet of loose blocks, with a small head or a huge one") {
    check_near(puppet(0.14F));
    check_near(puppet(0.42F));
}

TEST_CASE("what a figure holds or wears, or has lying near it, is not taken for a limb") {
    Marked figure = puppet(0.14F);
    const Vec3 hand = figure.truth.at(Marker::right_wrist) - Vec3{0.1F, 0, 0};
    SUBCASE("a sword") {
        add_beam(figure.mesh, hand, hand + Vec3{0, 0.1F, 0.9F}, 0.02F);
    }
    SUBCASE("a tail") {
        add_beam(figure.mesh, {0, 1.05F, -0.1F}, {0, 0.3F, -0.9F}, 0.04F);
    }
    SUBCASE("wings") {
        add_beam(figure.mesh, {0.05F, 1.5F, -0.15F}, {0.9F, 1.9F, -0.6F}, 0.03F);
        add_beam(figure.mesh, {-0.05F, 1.5F, -0.15F}, {-0.9F, 1.9F, -0.6F}, 0.03F);
    }
    SUBCASE("a skirt") {
        add_beam(figure.mesh, {0, 0.65F, 0}, {0, 1.1F, 0}, 0.2F);
    }
    SUBCASE("a stray part") {
        add_beam(figure.mesh, {9, 0.3F, 2}, {9, 0.4F, 2}, 0.05F);
    }
    check_near(figure);
}

TEST_CASE("legs under a robe are given a person's proportions") {
    Marked figure = puppet(0.14F);
    add_beam(figure.mesh, {0, 0, 0}, {0, 1.1F, 0}, 0.2F);
    check_near(figure);
}

TEST_CASE("a mesh that is no humanoid is refused, with what was seen") {
    check_refused(make_character(Character::tube).mesh, "no arms");
    check_refused(make_character(Character::hand).mesh, "does not look like a humanoid");
    check_refused(make_character(Character::creature).mesh, "as it is tall");
    check_refused(transformed(human().mesh, compose({}, turn_about({1, 0, 0}, 90))), "from front to back");
    check_refused({{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}}, {{0, 1, 2}}},
                  "flat");
    check_refused({}, "no triangles");
}

TEST_CASE("markers are found near the joints that real models ship with" * doctest::skip(no_corpus())) {
    check_near({corpus_rig("makehuman_body.obj").mesh, limb_joints(corpus_rig("makehuman_game.glb"))});
    for (const char* name :
         {"makehuman_game.glb", "m2m_human_female.glb", "m2m_mannequin_clips.glb", "human_male.vrm"}) {
        CAPTURE(name);
        const Rig rig = corpus_rig(name);
        check_near({rig.mesh, limb_joints(rig)});
        check_near(with_arms_at(rig, 20, 20));
    }
    // A cartoon's rigger has more freedom.
    for (const char* name : {"kaykit_knight.glb", "quaternius_character.fbx"}) {
        CAPTURE(name);
        const Rig rig = corpus_rig(name);
        check_near({rig.mesh, limb_joints(rig)}, 4, 6);
    }
}

TEST_CASE("real creatures are refused, standing or on end" * doctest::skip(no_corpus())) {
    for (const char* name :
         {"Fox.glb", "m2m_spider.glb", "m2m_snake.glb", "quaternius_crab.fbx", "webxr_hand_right.glb"}) {
        CAPTURE(name);
        const Mesh mesh = corpus_rig(name).mesh;
        for (const float pitch : {0.0F, 90.0F, -90.0F}) {
            check_refused(transformed(mesh, compose({}, turn_about({1, 0, 0}, pitch))),
                          "does not look like a humanoid");
        }
    }
}

} // namespace
} // namespace weightroom::test::figures
