#include <doctest/doctest.h>

#include "engine/turns.h"
#include "tests/engine/controls/control_rigs.h"
#include "tests/support/worse.h"

namespace weightroom::test {
namespace {

Armature ik_chain(int bones, bool pole) {
    Armature chain = straight_chain(bones);
    add_limb_ik(chain, {.end = static_cast<JointId>(bones), .chain = bones, .pole = pole});
    return chain;
}

float bend_in(const std::vector<Affine>& pose, JointId joint) {
    return degrees_between(pose[joint - 1U].y, pose[joint].y);
}

} // namespace

TEST_CASE("a long chain that is straight at rest reaches its targets, and straightens toward one beyond") {
    RandomPlaces random;
    float worst = 0;
    for (const int bones : {3, 6, 20}) {
        for (const bool pole : {true, false}) {
            const Armature chain = ik_chain(bones, pole);
            CHECK(moved_at_rest(chain) < 1e-5F);
            for (int trial = 0; trial < 100; ++trial) {
                const Vec3 line = trial < 10 ? Vec3{0, trial < 5 ? 1.0F : -1.0F, 0} : random.direction();
                const float span = random.between(0.15F, 1.2F);
                const Vec3 end =
                    solved_head(chain, reaching_for(chain, line * span), static_cast<JointId>(bones));
                const float miss = distance(end, line * std::min(span, 1.0F));
                REQUIRE(miss < (span < 1 ? 1e-4F : 1e-3F));
                worst = worse_of(worst, span < 1 ? miss : 0);
            }
        }
    }
    MESSAGE("Worst miss in range: ", worst);
}

TEST_CASE("a long chain bows toward its pole, and moves smoothly") {
    const Armature chain = ik_chain(6, true);
    const JointId handle = *chain.constraints[0].target;
    const JointId pole = *chain.constraints[0].pole;
    const auto pose_at = [&](float part) {
        return solved_with(chain, {{handle, {.move = {0, -0.1F - 0.5F * part, 0.4F * part}}},
                                   {pole, {.move = Vec3{2, 0.5F, 0} - chain.skeleton[pole].head}}});
    };
    CHECK(degrees_about({0, 1, 0}, solved_head(chain, pose_at(0), 3), {1, 0, 0}) ==
          doctest::Approx(0).epsilon(0.01));
    for (int step = 0; step < 100; ++step) {
        const float part = static_cast<float>(step) / 100;
        REQUIRE(poses_apart(chain, pose_at(part), pose_at(part + 0.01F)) < 0.02F);
    }
}

TEST_CASE("the chain's length says how many bones turn") {
    Armature chain = ik_chain(6, false);
    chain.constraints[0].chain = 3;
    const std::vector<Affine> pose = reaching_for(chain, {0.2F, 0.8F, 0});
    CHECK(pose[2] == Affine{});
    CHECK(distance(solved_head(chain, pose, 6), {0.2F, 0.8F, 0}) < 1e-4F);
    chain.constraints[0].chain = 1;
    CHECK(degrees_between(reaching_for(chain, {3, 5.0F / 6, 0})[5].y, {1, 0, 0}) < 0.01F);
}

TEST_CASE("a locked axis does not turn, so a chain of hinges stays in its plane") {
    Armature chain = ik_chain(4, false);
    for (JointId joint = 0; joint < 4; ++joint) {
        chain.bones[joint].ik[0].locked = chain.bones[joint].ik[1].locked = true;
    }
    // An upright bone's own Z is the world's, or its opposite.
    const std::vector<Affine> pose = reaching_for(chain, {0.4F, 0.5F, 0.1F});
    CHECK(distance(solved_head(chain, pose, 4), {0.4F, 0.5F, 0}) < 1e-3F);
    CHECK(distance(solved_head(chain, reaching_for(chain, {0, 0.6F, 0}), 4), {0, 0.6F, 0}) < 1e-3F);
    for (JointId joint = 0; joint < 4; ++joint) {
        CHECK(degrees_between(pose[joint].z, {0, 0, 1}) < 0.01F);
    }
}

TEST_CASE("a limited knee stops at its limit, and keeps a leg with no pole from bending backward") {
    Armature leg = leg_with_knee_at({0, 0.5F, 0});
    add_limb_ik(leg, {.end = 2, .pole = false});
    const Vec3 ahead{0, 0.3F, 0.3F};
    const auto knee_degrees = [&](Vec3 target) {
        const std::vector<Affine> pose = reaching_for(leg, target);
        return degrees_about({1, 0, 0}, pose[0].y, pose[1].y);
    };
    CHECK(knee_degrees(ahead) < -60);
    leg.bones[1].ik = {IkFreedom{.least_degrees = 0, .most_degrees = 90}, IkFreedom{.locked = true},
                       IkFreedom{.locked = true}};
    CHECK(knee_degrees(ahead) ==
          doctest::Approx(2 * to_degrees(std::acos(distance(ahead, {0, 1, 0})))).epsilon(1e-3));
    CHECK(knee_degrees({0, 0.8F, 0}) == doctest::Approx(90).epsilon(1e-4));
    CHECK(distance(solved_head(leg, reaching_for(leg, {0, 0.8F, 0}), 2), {0, 1 - std::sqrt(0.5F), 0}) <
          1e-3F);

    SUBCASE("whichever way the limit lets it go") {
        leg.bones[1].ik[0] = {.least_degrees = -90, .most_degrees = 0};
        CHECK(knee_degrees(ahead) < -60);
    }
}

TEST_CASE("what a limited root cannot do, the rest of the chain makes up") {
    Armature chain = ik_chain(4, true);
    chain.bones[0].ik.fill({.least_degrees = -10, .most_degrees = 10});
    const std::vector<Affine> pose = reaching_for(chain, {0.5F, 0.4F, 0});
    CHECK(degrees_between(pose[0].y, {0, 1, 0}) < std::hypot(10.0F, 10.0F) + 0.01F);
    CHECK(distance(solved_head(chain, pose, 4), {0.5F, 0.4F, 0}) < 1e-3F);
}

TEST_CASE("a stiffer joint takes less of the bend") {
    for (const bool pole : {true, false}) {
        Armature chain = ik_chain(4, pole);
        const Vec3 target{0.3F, 0.7F, 0};
        float bend = 180;
        for (const float stiffness : {0.0F, 0.5F, 0.9F, 0.99F}) {
            chain.bones[2].ik.fill({.stiffness = stiffness});
            const std::vector<Affine> pose = reaching_for(chain, target);
            CHECK(bend_in(pose, 2) < 0.8F * bend);
            CHECK(distance(solved_head(chain, pose, 4), target) < 1e-4F);
            bend = bend_in(pose, 2);
        }
    }
}

TEST_CASE("of two chains that share bones, the later reaches its target and carries the earlier") {
    Armature tree = ik_chain(3, false);
    const JointId branch = add_joint(tree, {"branch", 0, tree.skeleton[1].head, {0.4F, 0.6F, 0}});
    const JointId leaf = add_joint(tree, {"leaf", branch, {0.4F, 0.6F, 0}, {0.5F, 0.6F, 0}});
    const JointId handle = *tree.constraints[add_limb_ik(tree, {.end = leaf, .chain = 2})].target;
    const std::vector<Affine> pose = solved_with(tree, {{handle, {.move = {0, -0.3F, 0.1F}}}});
    CHECK(distance(solved_head(tree, pose, leaf), {0.4F, 0.3F, 0.1F}) < 1e-4F);
    for (JointId joint = 1; joint <= 3; ++joint) {
        CHECK(distance(solved_head(tree, pose, joint),
                       transform_point(pose[joint - 1U], tree.skeleton[joint].head)) < 1e-5F);
    }
}

TEST_CASE("spline IK lays a straight chain round the circle that its handles are on") {
    constexpr int bones = 16;
    Armature tail = straight_chain(bones);
    const std::vector<JointId> curve = tail.constraints[add_spline_ik(tail, bones - 1, bones, 5)].curve;
    CHECK(moved_at_rest(tail) < 1e-5F);
    constexpr float radius = 1 / pi;
    Shifts shifts;
    for (std::size_t at = 0; at < curve.size(); ++at) {
        const float angle = pi * static_cast<float>(at) / 4;
        const Vec3 place{radius - radius * std::cos(angle), radius * std::sin(angle), 0.3F};
        shifts[curve[at]] = shift_toward(tail, {}, shifts, curve[at], place);
    }
    const std::vector<Affine> pose = solved_with(tail, shifts);
    for (JointId joint = 1; joint <= bones; ++joint) {
        const Vec3 head = solved_head(tail, pose, joint);
        CHECK(std::abs(distance(head, {radius, 0, 0.3F}) - radius) < 0.01F);
        CHECK(distance(head, solved_head(tail, pose, joint - 1)) ==
              doctest::Approx(1.0 / bones).epsilon(1e-5));
        CHECK(degrees_between(pose[joint].z, {0, 0, 1}) < 0.01F);
    }
    CHECK(distance(solved_head(tail, pose, bones), {2 * radius, 0, 0.3F}) < 0.02F);
}

TEST_CASE("spline IK leaves a kinked chain as it is at rest, and handles that meet do no harm") {
    Armature tail = chain_through(
        {{}, {0.1F, 0.3F, 0}, {-0.1F, 0.4F, 0.1F}, {0, 0.9F, 0}, {0.3F, 1, 0}, {0.3F, 1.2F, 0}});
    const std::vector<JointId> curve = tail.constraints[add_spline_ik(tail, 4, 5, 3)].curve;
    CHECK(moved_at_rest(tail) < 1e-5F);
    Shifts shifts;
    for (const JointId handle : curve) {
        shifts[handle] = {.move = -tail.skeleton[handle].head};
    }
    CHECK(poses_apart(tail, solved_with(tail, shifts), solved_with(tail)) < 3);
}

} // namespace weightroom::test
