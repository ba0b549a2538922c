#include "engine/motion/walk.h"

#include <doctest/doctest.h>

#include "engine/error.h"
#include "tests/engine/corpus_rig.h"
#include "tests/engine/motion/measures.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

float slide_share(const Rig& rig, const Gait& gait) {
    const Bounds skin = bounds_of(rig.mesh.positions);
    return foot_slide(walk(rig.mesh, rig.skeleton, gait), rig.skeleton) / (skin.high.y - skin.low.y);
}

TEST_CASE("legs are found from front to back, left before right") {
    const auto feet_of = [](Character character) {
        const Rig rig = make_character(character);
        std::string feet;
        for (const Leg& leg : find_legs(rig.mesh, rig.skeleton)) {
            feet += rig.skeleton[leg.back()].name + " ";
        }
        return feet;
    };
    CHECK(feet_of(Character::creature) == "foot_1.L foot_1.R foot_2.L foot_2.R foot_3.L foot_3.R ");
    CHECK(feet_of(Character::human) == "foot.L foot.R ");
    CHECK(feet_of(Character::hand).empty());
}

TEST_CASE("a walking foot stands still for its duty, and then steps as far as the body goes") {
    const Rig creature = make_character(Character::creature);
    const Take take = walk(creature.mesh, creature.skeleton, {.duty = 0.75F});
    const auto foot = [&](std::size_t frame) { return head_in(take, creature.skeleton, "foot_2.R", frame); };
    const std::size_t last = take.frames.size() - 1;
    float still = 0;
    for (std::size_t frame = 0; frame < last; ++frame) {
        still += distance(foot(frame), foot(frame + 1)) < 1e-5F ? 1.0F : 0.0F;
    }
    CHECK(still / static_cast<float>(last) == doctest::Approx(0.75).epsilon(0.01));
    const Vec3 travel = take.frames[last][0].origin - take.frames[0][0].origin;
    CHECK(travel.z > creature.skeleton[find_joint(creature.skeleton, "foot_2.L")].head.x);
    CHECK(distance(foot(last) - foot(0), travel) < 1e-4F);
    CHECK(widest_gap(take, creature.skeleton) < 1e-4F);
}

TEST_CASE("feet slide without IK, and with a stride that is out of reach") {
    for (const Character character : {Character::creature, Character::human}) {
        const Rig rig = make_character(character);
        for (const GaitPattern pattern : all_gait_patterns) {
            CHECK(slide_share(rig, {.pattern = pattern}) < 1e-4F);
        }
        CHECK(slide_share(rig, {.stride = 2}) > 0.01F);
        CHECK(slide_share(rig, {.plant_feet = false}) > 0.01F);
    }
}

TEST_CASE("the fewest feet down tells the patterns apart") {
    const Rig creature = make_character(Character::creature);
    const auto fewest = [&](const Gait& gait) {
        return fewest_feet_down(walk(creature.mesh, creature.skeleton, gait));
    };
    CHECK(fewest({.pattern = GaitPattern::wave}) == 5);
    CHECK(fewest({.pattern = GaitPattern::alternating}) == 3);
    CHECK(fewest({.pattern = GaitPattern::together}) == 0);
    CHECK(fewest({.duty = 0.4F}) == 0);
}

TEST_CASE("a walk is refused without legs, or with a gait out of range") {
    const Rig tube = make_character(Character::tube);
    CHECK_THROWS_WITH_AS(walk(tube.mesh, tube.skeleton, {}), doctest::Contains("two legs"), InputError);
    const Rig human = make_character(Character::human);
    CHECK_THROWS_WITH_AS(walk(human.mesh, human.skeleton, {.duty = 1}), doctest::Contains("duty"),
                         InputError);
}

TEST_CASE("real creatures walk with their feet planted" * doctest::skip(no_corpus())) {
    for (const auto& [name, legs] :
         {std::pair{"m2m_spider.glb", 8U}, {"Fox.glb", 4U}, {"kaykit_knight.glb", 2U}}) {
        const Rig rig = corpus_rig(name);
        CHECK(find_legs(rig.mesh, rig.skeleton).size() == legs);
        CHECK(slide_share(rig, {}) < 1e-4F);
    }
}

} // namespace
} // namespace weightroom::test
