#include "engine/checks/final_check.h"

#include <doctest/doctest.h>

#include "assets/characters/face.h"
#include "engine/controls/handles.h"
#include "engine/motion/stress.h"
#include "tests/engine/shapes/bound_human.h"

namespace weightroom::test {
namespace {

/// All that a finished rig refers to, to be spoiled at will.
struct Handover {
    Body body;
    Weights weights;
    Armature armature;
    BlendShapes shapes;
    Takes takes;
    SignOff sign_off;

    JointId joint(std::string_view name) const { return find_joint(armature.skeleton, name); }

    /// After the armature has gained controls, or its joints new parents.
    void take_up_skeleton() {
        body.skeleton = armature.skeleton;
        body.symmetry.joint_twin.resize(body.skeleton.size());
        body.territory.radii.resize(body.skeleton.size(), body.territory.radii.front());
    }
    void retarget_walk(const RetargetSettings& settings) {
        const Performance walk = stress_performance(StressClip::walk);
        Task task;
        takes = {std::make_shared<const Take>(retarget(walk, body.mesh, body.skeleton,
                                                       map_joints(walk.skeleton, body.mesh, body.skeleton),
                                                       settings, task))};
    }
    std::vector<FinalResult> checked() const {
        Task task;
        return final_check({body, weights, armature, shapes, takes, 0, sign_off}, task);
    }
};

Handover bare_handover(const BoundCharacter& character) {
    return {character.body, character.weights, bare_armature(character.body.skeleton)};
}

const Handover& finished_human() {
    static const Handover finished = [] {
        Handover rig = bare_handover(auto_bound_human());
        add_root_controls(rig.armature, 0);
        for (const auto* foot : {"foot.L", "foot.R"}) {
            add_limb_ik(rig.armature, {rig.joint(foot)});
        }
        Task task;
        rig.body = make_body(rig.body.mesh, rig.armature.skeleton, task);
        rig.shapes = character_shapes(rig.body.mesh);
        rig.retarget_walk({});
        return rig;
    }();
    return finished;
}

/// "elbows warns, face skipped": all that do not measure as passing.
std::string final_remarks(const std::vector<FinalResult>& results) {
    std::string remarks;
    for (const FinalResult& result : results) {
        if (result.measured != CheckState::passes) {
            remarks.append(remarks.empty() ? "" : ", ")
                .append(name_of(result.item))
                .append(" ")
                .append(name_of(result.measured));
        }
    }
    return remarks;
}

const FinalResult& item_in(const std::vector<FinalResult>& results, FinalItem item) {
    return results.at(static_cast<std::size_t>(item));
}

Constraint& first_ik(Handover& rig) {
    const auto found = std::ranges::find(rig.armature.constraints, ConstraintKind::ik, &Constraint::kind);
    REQUIRE(found != rig.armature.constraints.end());
    return *found;
}

TEST_CASE("a finished human measures as passing, and passes once its questions are answered") {
    const std::vector<FinalResult> results = finished_human().checked();
    CHECK(final_remarks(results).empty());
    SignOff yes;
    SignOff no;
    for (const FinalResult& result : results) {
        CHECK((result.state == CheckState::asks) == !question_of(result.item).empty());
        yes.answers[result.item] = true;
        no.answers[result.item] = false;
    }
    CHECK(std::ranges::count(with_answers(results, yes), CheckState::passes, &FinalResult::state) ==
          std::ssize(all_final_items));
    for (const FinalResult& result : with_answers(results, no)) {
        CHECK((result.state == CheckState::fails) == !question_of(result.item).empty());
    }
}

TEST_CASE("a rig with no clip fails for that whatever is answered, and skips what it does not have") {
    Handover rig = bare_handover(bound_character(Character::creature));
    rig.sign_off.answers = {{FinalItem::real_clip, true}, {FinalItem::face, false}};
    const std::vector<FinalResult> results = rig.checked();
    CHECK(final_remarks(results) ==
          "shoulders skipped, elbows skipped, hips skipped, knees skipped, ik_fk skipped, "
          "face skipped, retargeting skipped, real_clip fails");
    CHECK(item_in(results, FinalItem::real_clip).state == CheckState::fails);
    CHECK(item_in(results, FinalItem::face).state == CheckState::skipped);
}

TEST_CASE("a crease fails the item of its own joint, and shows the pose") {
    Handover rig = finished_human();
    for (const auto* name : {"upperarm.L", "forearm.R", "thigh.R", "shin.L"}) {
        const JointId joint = rig.joint(name);
        const std::vector<bool> carried = carried_by(rig.body.skeleton, joint);
        for (Influences& row : rig.weights) {
            const bool follows = carried_share(row, carried) > 0.5F;
            drop_if(row, [&](Influence influence) { return carried[influence.joint] != follows; });
            normalize(row);
        }
    }
    const std::vector<FinalResult> results = rig.checked();
    for (const auto& [item, name] :
         {std::pair(FinalItem::shoulders, "upperarm.L"), std::pair(FinalItem::elbows, "forearm.R"),
          std::pair(FinalItem::hips, "thigh.R"), std::pair(FinalItem::knees, "shin.L")}) {
        const FinalResult& result = item_in(results, item);
        INFO(result.detail);
        CHECK(result.measured == CheckState::fails);
        CHECK(result.joint == rig.joint(name));
        CHECK_FALSE(result.pose.at_rest());
        CHECK_FALSE(result.vertices.empty());
    }
}

TEST_CASE("an unweighted vertex fails the weights, and makes a spike in the clip") {
    Handover rig = finished_human();
    const VertexId vertex = nearest_position(rig.body.mesh.positions, {0, 1.05F, 0.2F});
    rig.weights[vertex].clear();
    const std::vector<FinalResult> results = rig.checked();
    CHECK(final_remarks(results) == "weights fails, real_clip fails");
    CHECK(item_in(results, FinalItem::weights).vertices == std::vector{vertex});
    CHECK(std::ranges::binary_search(item_in(results, FinalItem::real_clip).vertices, vertex));
}

TEST_CASE("each fault of the controls fails its own item") {
    Handover rig = finished_human();
    std::string expected;
    SUBCASE("a constraint that pulls at rest") {
        rig.armature.constraints.push_back(
            {ConstraintKind::damped_track, rig.joint("head"), rig.joint("hand.L")});
        expected = "neutral_pose fails";
    }
    SUBCASE("a dependency cycle") {
        rig.armature.constraints.push_back(
            {ConstraintKind::copy_location, rig.joint("neck"), rig.joint("head")});
        expected = "hierarchy fails, ik_fk skipped";
    }
    SUBCASE("IK with no target") {
        first_ik(rig).target.reset();
        expected = "ik_fk fails";
    }
    SUBCASE("a pole behind the knee") {
        first_ik(rig).pole_degrees += 180;
        expected = "neutral_pose fails, ik_fk fails";
    }
    SUBCASE("a foot's handle under the pelvis") {
        rig.armature.skeleton.joints[*first_ik(rig).target].parent = rig.joint("pelvis");
        expected = "contacts fails";
    }
    rig.take_up_skeleton();
    CHECK(final_remarks(rig.checked()) == expected);
}

TEST_CASE("IK on one hand alone lacks a partner, and leaves the hands twins") {
    Handover rig = finished_human();
    add_limb_ik(rig.armature, {rig.joint("hand.L")});
    Task task;
    rig.body = make_body(rig.body.mesh, rig.armature.skeleton, task);
    CHECK(rig.body.symmetry.joint_twin[rig.joint("hand.L")] == rig.joint("hand.R"));
    CHECK(final_remarks(rig.checked()) == "hierarchy warns");
}

TEST_CASE("a second root fails the hierarchy, and is named") {
    Handover rig = bare_handover(auto_bound_human());
    rig.armature.skeleton.joints[rig.joint("toe.L")].parent.reset();
    rig.take_up_skeleton();
    const FinalResult result = item_in(rig.checked(), FinalItem::hierarchy);
    CHECK(result.measured == CheckState::fails);
    CHECK(result.joint == rig.joint("toe.L"));
}

TEST_CASE("a walk retargeted without its corrections fails the contacts and the retargeting") {
    Handover rig = finished_human();
    rig.retarget_walk({false, false, false});
    const std::vector<FinalResult> results = rig.checked();
    CHECK(item_in(results, FinalItem::contacts).measured == CheckState::fails);
    CHECK(item_in(results, FinalItem::retargeting).measured == CheckState::fails);
}

TEST_CASE("a shape that opens a seam fails the face, and extra influences warn of playback") {
    Handover rig = bare_handover(bound_character(Character::seamed));
    const auto copy = static_cast<VertexId>(rig.body.mesh.positions.size() - 1);
    rig.shapes = {std::make_shared<const BlendShape>(BlendShape{"Tear", {copy}, {{0, 0.01F, 0}}})};
    for (JointId joint = 0; joint < 5; ++joint) {
        set_weight(rig.weights[0], joint, 0.1F);
    }
    const std::vector<FinalResult> results = rig.checked();
    CHECK(item_in(results, FinalItem::face).measured == CheckState::fails);
    CHECK(item_in(results, FinalItem::playback).measured == CheckState::warns);
}

TEST_CASE("the sparse human's elbows do not pass, whatever the bind") {
    CHECK(item_in(bare_handover(bound_character(Character::sparse)).checked(), FinalItem::elbows).measured !=
          CheckState::passes);
}

} // namespace
} // namespace weightroom::test
