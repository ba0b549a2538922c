#include <doctest/doctest.h>

#include "engine/controls/two_bone.h"
#include "engine/turns.h"
#include "tests/engine/controls/control_rigs.h"
#include "tests/support/worse.h"

namespace weightroom::test {
namespace {

/// Dead straight, plainly bent, a little overstretched, a little knock-kneed, and with a short thigh.
constexpr std::array<Vec3, 5> rest_knees{
    {{0, 0.5F, 0}, {0, 0.5F, 0.2F}, {0, 0.55F, -0.02F}, {0.03F, 0.5F, 0.005F}, {0, 0.8F, 0.01F}}};
constexpr Vec3 rest_hip{0, 1, 0};

Armature ik_leg(Vec3 knee, bool pole = true) {
    Armature leg = leg_with_knee_at(knee);
    add_limb_ik(leg, {.end = 2, .pole = pole});
    return leg;
}

} // namespace

TEST_CASE("two bones reach every target in range, keep their lengths, and bend toward the pole") {
    RandomPlaces random;
    float worst = 0;
    for (int trial = 0; trial < 20000; ++trial) {
        const float size = std::pow(10.0F, random.between(-2, 2));
        const float upper = size * (trial % 5 == 0 ? 0.5F : random.between(0.1F, 0.9F));
        const float lower = size - upper;
        const Vec3 root = random.within(2 * size);
        const Vec3 middle = root + random.direction() * upper;
        const float part = trial % 7 < 2 ? static_cast<float>(trial % 7) : random.between(0, 1);
        const Vec3 line = random.direction();
        const Vec3 target = root + line * std::lerp(std::abs(upper - lower), size, part);
        const Vec3 pole = root + random.direction() * size;
        const TwoBones limb = reach_with({root, middle, middle + random.direction() * lower}, target, pole);
        for (const float error :
             {distance(limb.end, target) / size, std::abs(distance(root, limb.middle) - upper) / size,
              std::abs(distance(limb.middle, limb.end) - lower) / size}) {
            worst = worse_of(worst, error);
        }
        if (part > 0.05F && part < 0.95F && length(cross(line, pole - root)) > 0.1F * size) {
            REQUIRE(std::abs(degrees_about(line, limb.middle - root, pole - root)) < 0.1F);
        }
    }
    MESSAGE("Worst miss: ", worst);
    CHECK(worst < 1e-4F);
}

TEST_CASE(
    "two bones of 3 and 4 make a right angle for 5, straighten for more than 7, and fold for less than 1") {
    const TwoBones limb{{}, {3, 0, 0}, {7, 0, 0}};
    CHECK(distance(reach_with(limb, {5, 0, 0}, {0, 1, 0}).middle, {1.8F, 2.4F, 0}) < 1e-5F);
    CHECK(distance(reach_with(limb, {0, 0, 20}, {0, 1, 0}).middle, {0, 0, 3}) < 1e-5F);
    CHECK(distance(reach_with(limb, {0, 0, 20}, {0, 1, 0}).end, {0, 0, 7}) < 1e-5F);
    CHECK(distance(reach_with(limb, {0, 0, 0.2F}, {0, 1, 0}).end, {0, 0, 1}) < 1e-5F);
    CHECK(length(reach_with(limb, {}, {}).middle) == doctest::Approx(3));
}

TEST_CASE("a limb with IK reaches every target in range, and straightens toward one beyond") {
    RandomPlaces random;
    float worst = 0;
    for (const Vec3 knee : rest_knees) {
        for (const bool pole : {true, false}) {
            const Armature leg = ik_leg(knee, pole);
            const float thigh = distance(rest_hip, knee);
            const float whole = thigh + length(knee);
            for (int trial = 0; trial < 600; ++trial) {
                const Vec3 line = trial < 7 ? Vec3{0, 1, 0} : random.direction();
                const float part = trial % 7 < 2 ? static_cast<float>(trial % 7) : random.between(0, 1.3F);
                const float span = std::lerp(std::abs(thigh - length(knee)), whole, part);
                const std::vector<Affine> pose = reaching_for(leg, rest_hip + line * span);
                const float miss =
                    distance(solved_head(leg, pose, 2), rest_hip + line * std::min(span, whole)) / whole;
                REQUIRE(miss < 1e-4F);
                worst = worse_of(worst, miss);
                REQUIRE(
                    (part < 1.01F || distance(solved_head(leg, pose, 1), rest_hip + line * thigh) < 1e-4F));
            }
        }
    }
    MESSAGE("Worst miss: ", worst);
}

TEST_CASE("a limb with IK is continuous on paths that stay 5 degrees from its pole's direction") {
    RandomPlaces random;
    for (const Vec3 knee : rest_knees) {
        const Armature leg = ik_leg(knee);
        const Vec3 to_pole = normalized(leg.skeleton[*leg.constraints[0].pole].head - rest_hip);
        for (const float clear_degrees : {5.0F, 40.0F, 115.0F, 175.0F}) {
            // Once round the pole's direction, from beyond reach to nearly folded.
            const Vec3 start =
                rotate(turn_about(side_of_line(to_pole, random.direction()), clear_degrees), to_pole);
            const auto pose_at = [&](float part) {
                return reaching_for(
                    leg, rest_hip + rotate(turn_about(to_pole, 360 * part), start) * (1.2F - part));
            };
            const auto apart = [&](float from, float to) {
                return poses_apart(leg, pose_at(from), pose_at(to));
            };
            // The largest step, halved again and again, must shrink. A jump would not.
            constexpr int steps = 100;
            float width = 1.0F / steps;
            float from = 0;
            for (int step = 1; step < steps; ++step) {
                const float part = static_cast<float>(step) * width;
                from = apart(part, part + width) > apart(from, from + width) ? part : from;
            }
            CHECK(apart(from, from + width) < 0.5F);
            for (int halving = 0; halving < 10; ++halving) {
                width /= 2;
                from += apart(from, from + width) > apart(from + width, from + 2 * width) ? 0 : width;
            }
            CHECK(apart(from, from + width) < 0.005F);
        }
    }
}

TEST_CASE("turning IK on at rest moves nothing, and the knee then bends forward on its hinge") {
    for (const Vec3 knee : rest_knees) {
        CHECK(moved_at_rest(ik_leg(knee, false)) < 1e-5F);
        const Armature leg = ik_leg(knee);
        CHECK(moved_at_rest(leg) < 1e-5F);
        const std::vector<Affine> crouch = reaching_for(leg, {0, 0.3F, 0});
        CHECK(solved_head(leg, crouch, 1).z > 0.1F);
        const Vec3 pole = leg.skeleton[*leg.constraints[0].pole].head;
        CHECK(std::abs(degrees_about({0, 1, 0}, solved_head(leg, crouch, 1), pole)) < 0.01F);
        CHECK(degrees_between(crouch[0].x, {1, 0, 0}) < 5);
        CHECK(degrees_between(crouch[1].x, {1, 0, 0}) < 5);
    }
}

TEST_CASE("the pole angle turns the limb about the line from its root to its target") {
    Armature leg = ik_leg({0, 0.5F, 0});
    leg.constraints[0].pole_degrees = 90;
    // Two bones of 0.5 that span 0.6 stand out by 0.4, and a quarter turn about -Y takes +Z to -X.
    CHECK(distance(solved_head(leg, reaching_for(leg, {0, 0.4F, 0}), 1), {-0.4F, 0.7F, 0}) < 1e-4F);
}

TEST_CASE("half the influence gives each bone half its turn, and the foot half its handle's") {
    Armature leg = ik_leg({0, 0.5F, 0});
    leg.constraints[0].influence = 0.5F;
    // In full, an equilateral triangle: the thigh turns by 60 degrees and the knee by 120.
    const std::vector<Affine> half = reaching_for(leg, {0, 0.5F, 0});
    CHECK(degrees_between(half[0].y, {0, 1, 0}) == doctest::Approx(30).epsilon(1e-3));
    CHECK(degrees_between(half[0].y, half[1].y) == doctest::Approx(60).epsilon(1e-3));
    CHECK(degrees_between(half[2].y, {0, 1, 0}) == doctest::Approx(15).epsilon(1e-3));
    leg.constraints[0].influence = 0;
    CHECK(solved_with(leg, {{3, {.move = {0, 0.3F, 0}, .turn = {40, 0, 0}}}})[2] == Affine{});
}

TEST_CASE("a twist bone in the chain stays straight, and one beside it takes its share of the hand's twist") {
    Armature arm = chain_through({{}, {0, 0.25F, 0}, {0, 0.5F, 0}, {0, 1, 0}, {0, 1.2F, 0}});
    arm.skeleton.joints[1].motions[2] = {"Twist", {0, 1, 0}, -45, 45};
    add_limb_ik(arm, {.end = 3, .chain = 3});
    const JointId beside = add_joint(arm, {"twist", 2, {0, 0.75F, 0}, {0, 1, 0}});
    arm.skeleton.joints[2].tips.push_back({0, 0.75F, 0});
    arm.constraints.push_back(
        {.kind = ConstraintKind::twist, .owner = beside, .target = 3, .influence = 0.5F});
    check_constraints(arm);
    CHECK(moved_at_rest(arm) < 1e-5F);

    const std::vector<Affine> bent = reaching_for(arm, {0, 0.6F, 0});
    CHECK(distance(solved_head(arm, bent, 3), {0, 0.6F, 0}) < 1e-4F);
    CHECK(degrees_between(bent[0].y, bent[1].y) < 1e-3F);
    CHECK(degrees_between(bent[2].x, bent[beside].x) < 1e-2F);

    const std::vector<Affine> turned = solved_with(arm, {{*arm.constraints[0].target, {.turn = {0, 80, 0}}}});
    CHECK(degrees_about({0, 1, 0}, {1, 0, 0}, turned[beside].x) == doctest::Approx(40).epsilon(1e-3));
}

} // namespace weightroom::test
