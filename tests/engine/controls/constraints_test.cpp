// tests/referee/constraints_in_blender.py holds the constraints themselves against Blender's.

#include <doctest/doctest.h>

#include "engine/text.h"
#include "engine/turns.h"
#include "tests/engine/controls/control_rigs.h"

namespace weightroom::test {

TEST_CASE("each kind of constraint is found by its name, and has a title and a summary") {
    for (const ConstraintKind kind : all_constraint_kinds) {
        CHECK(value_named(all_constraint_kinds, name_of(kind)) == kind);
        CHECK(summary_of(kind).size() > title_of(kind).size());
    }
    CHECK(name_of(ConstraintKind::child_of) == "child_of");
    CHECK(name_of(BoneAxis::minus_z) == "-z");
}

TEST_CASE("a free pose is the skeleton's, with shifts carried by parents and all on top of a clip") {
    const Armature leg = leg_with_knee_at({0, 0.5F, 0});
    const Pose bent = pose_of({1, Axis::bend, 90});
    const std::vector<Affine> clip = skinning_matrices(leg.skeleton, bent);
    CHECK(poses_apart(leg, free_matrices(leg, bent, {}), clip) < 1e-6F);
    CHECK(free_matrices(leg, {}, {}, clip) == clip);

    // The knee takes the ankle back to (0, 0.5, -0.5), and turns a move along +Z into one along -Y.
    const Shifts shifts{{0, {.move = {1, 0, 0}}}, {2, {.move = {0, 0, 0.1F}}}};
    CHECK(distance(solved_head(leg, free_matrices(leg, bent, shifts), 2), {1, 0.4F, -0.5F}) < 1e-6F);
    CHECK(distance(solved_head(leg, free_matrices(leg, {}, shifts, clip), 2), {1, 0.4F, -0.5F}) < 1e-6F);
    CHECK(distance(solved_head(leg, free_matrices(leg, bent, {}, clip), 2), {0, 1, 0}) < 1e-6F);
}

TEST_CASE("a constraint waits for its target, wherever that is in the list, and does nothing without one") {
    Armature rig = straight_chain(1);
    const JointId first = add_joint(rig, {"first", {}, {1, 0, 0}, {1, 1, 0}});
    const JointId second = add_joint(rig, {"second", {}, {2, 0, 0}, {2, 1, 0}});
    rig.constraints = {
        {.kind = ConstraintKind::copy_location, .owner = 0, .target = first},
        {.kind = ConstraintKind::copy_location, .owner = first, .target = second, .influence = 0.5F}};
    CHECK(distance(solved_head(rig, solved_with(rig), 1), {1.5F, 1, 0}) < 1e-6F);
    for (const ConstraintKind kind : all_constraint_kinds) {
        rig.constraints = {{.kind = kind, .owner = 1}};
        CHECK((fields_of(kind).range || moved_at_rest(rig) < 1e-6F));
    }
}

TEST_CASE("dragging a joint puts it under the pointer, through its parents and its constraints") {
    Armature rig = straight_chain(2);
    const JointId prop = add_joint(rig, {"prop", {}, {1, 0, 0}, {1, 1, 0}});
    const JointId ground = add_joint(rig, {"ground", {}, {}, {0, 0, 1}});
    rig.constraints = {{.kind = ConstraintKind::child_of, .owner = prop, .target = 1}};
    Shifts shifts{{0, {.move = {0.2F, 0, 0}, .turn = {30, 50, 70}, .scale = {2, 2, 2}}},
                  {2, {.turn = {10, 0, 0}}}};
    const Vec3 place{0.3F, -0.4F, 0.5F};
    for (const JointId joint : {JointId{2}, prop}) {
        shifts[joint] = shift_toward(rig, {}, shifts, joint, place);
        CHECK(distance(solved_head(rig, solved_with(rig, shifts), joint), place) < 1e-5F);
    }
    CHECK(shifts[2].turn == Vec3{10, 0, 0});
    rig.constraints = {{.kind = ConstraintKind::floor, .owner = prop, .target = ground}};
    shifts[prop] = shift_toward(rig, {}, shifts, prop, place);
    CHECK(distance(solved_head(rig, solved_with(rig, shifts), prop), {0.3F, 0, 0.5F}) < 1e-5F);
}

TEST_CASE("a dependency cycle is refused, with each of its links in words") {
    Armature leg = leg_with_knee_at({0, 0.5F, 0});
    const Constraint ik = leg.constraints[add_limb_ik(leg, {.end = 2})];
    CHECK(dependency_cycle(leg).empty());

    SUBCASE("a handle under the foot") {
        leg.skeleton.joints[*ik.target].parent = 2;
        CHECK(dependency_cycle(leg) == std::vector<JointId>{1, *ik.target, 2});
        CHECK_THROWS_WITH_AS(
            check_constraints(leg),
            doctest::Contains(R"(the IK on "bone 1" has "bone 2_ik" as its target; "bone 2_ik" is a )"
                              R"(child of "bone 2"; and "bone 2" is a child of "bone 1".)"),
            InputError);
    }
    SUBCASE("a pole under the thigh, which the IK turns without owning") {
        leg.skeleton.joints[*ik.pole].parent = 0;
        CHECK(dependency_cycle(leg) == std::vector<JointId>{1, *ik.pole, 0});
        CHECK_THROWS_WITH_AS(check_constraints(leg),
                             doctest::Contains(R"("bone 0" is turned by the IK on "bone 1")"), InputError);
    }
    SUBCASE("a bone that copies itself") {
        leg.constraints.push_back({.kind = ConstraintKind::copy_scale, .owner = 2, .target = 2});
        CHECK(dependency_cycle(leg) == std::vector<JointId>{2});
    }
    SUBCASE("but not a pole under the handle, or a shin that copies its thigh") {
        leg.skeleton.joints[*ik.pole].parent = ik.target;
        leg.constraints.push_back({.kind = ConstraintKind::copy_scale, .owner = 1, .target = 0});
        CHECK_NOTHROW(check_constraints(leg));
    }
}

TEST_CASE("settings that make no sense are refused, with the cause") {
    const auto refused = [](const Constraint& constraint, const char* cause) {
        Armature chain = straight_chain(2);
        chain.constraints = {constraint};
        CHECK_THROWS_WITH_AS(check_constraints(chain), doctest::Contains(cause), InputError);
    };
    refused({.owner = 1, .chain = 3}, "its limb has only 2");
    refused({.owner = 1, .chain = 0}, "at least one");
    refused({.owner = 1, .target = 9}, "joint 9");
    refused({.owner = 1, .influence = NAN}, "from 0 to 1");
    refused({.kind = ConstraintKind::limit_rotation, .least = {0, 20, 0}, .most = {0, 10, 0}},
            "least Y of 20");
    refused({.kind = ConstraintKind::track_to, .track = BoneAxis::minus_z}, "another axis for up");
    Armature chain = straight_chain(2);
    chain.bones[1].ik[2] = {.least_degrees = 5, .most_degrees = -5};
    CHECK_THROWS_WITH_AS(check_constraints(chain), doctest::Contains(R"(about Z on "bone 1")"), InputError);
}

} // namespace weightroom::test
