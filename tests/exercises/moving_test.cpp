// Moving joints, and the test pose.

#include <doctest/doctest.h>

#include "engine/io/posing.h"
#include "tests/exercises/play.h"
#include "tests/exercises/session.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

constexpr action::Undo undo;

Rig stiff_tube() {
    Rig tube = make_tube(41, 8);
    tube.weights = tube_weights(tube, 0.1F);
    return tube;
}

action::MoveJoint move_of(JointId joint, Vec3 place, bool mirror = false) {
    return {joint, place, mirror, {BindMethod::heat}};
}

/// Every number that says where the joints are and how they turn, and whose skin is whose.
std::vector<Vec3> shape_of(const Body& body) {
    std::vector<Vec3> shape;
    for (const Joint& joint : body.skeleton.joints) {
        shape.push_back(joint.head);
        shape.insert(shape.end(), joint.tips.begin(), joint.tips.end());
        for (const Motion& motion : joint.motions) {
            shape.push_back(motion.axis);
        }
    }
    for (PointId point = 0; point < body.surface.size(); ++point) {
        shape.push_back({static_cast<float>(body.territory.home(point))});
    }
    return shape;
}

/// A vertex of the ring at x = 0.5, which lies between the elbow's old place and its new one.
constexpr VertexId between = 30 * 8;

} // namespace

TEST_CASE("a moved joint turns about its new place, and takes over the skin beyond it") {
    Session work(stiff_tube());
    const PointId point = work->body().surface.point_of[between];
    REQUIRE(work->body().territory.home(point) == upper_left);
    REQUIRE(work(move_of(lower_left, {0.4F, 0, 0})).checkpoint);
    const Skeleton& skeleton = work->body().skeleton;
    CHECK(skeleton[upper_left].tips == std::vector<Vec3>{{0.4F, 0, 0}});
    CHECK(skeleton[lower_left].tips == std::vector<Vec3>{{0.98F, 0, 0}});
    CHECK(skeleton[lower_right].head == Vec3{-0.6F, 0, 0});
    CHECK(work->body().territory.home(point) == lower_left);
    CHECK(weight_of(work->weights()[between], lower_left) > 0.5F);
    const Affine bent = skinning_matrices(skeleton, pose_of({lower_left, Axis::bend, 90}))[lower_left];
    CHECK(distance(transform_point(bent, {1, 0.1F, 0}), {0.3F, 0.6F, 0}) < 1e-6F);

    const TempDir dir;
    work.sandbox.export_to(dir / "moved.glb");
    const Model read = read_model(dir / "moved.glb");
    const Affine turned =
        world_skinning_matrices(read, {.local_turns = {{lower_left, {0, 0, 1}, 90}}})[lower_left];
    CHECK(distance(transform_point(turned, {1, 0.1F, 0}), {0.3F, 0.6F, 0}) < 1e-6F);
}

TEST_CASE("a mirrored move keeps twins alike, children still, and centre joints on the plane") {
    Session work(stiff_tube());
    work(move_of(upper_left, {0.3F, 0.04F, 0}));
    CHECK(work->body().skeleton[lower_left].head == Vec3{0.6F, 0, 0});
    work(move_of(lower_left, {0.7F, 0, 0}));
    // They are still twins, though far from each other's mirror image.
    work(move_of(upper_left, {0.3F, 0.04F, 0}, true));
    work(move_of(lower_right, {-0.6F, 0.04F, 0.03F}, true));
    const Skeleton skeleton = work->body().skeleton;
    CHECK(skeleton[lower_left].head == Vec3{0.6F, 0.04F, 0.03F});
    CHECK(distance(skeleton[upper_left].motion(Axis::twist).axis, normalized({0.3F, 0, 0.03F})) < 1e-6F);
    for (const Axis axis : all_axes) {
        const Vec3 left = skeleton[lower_left].motion(axis).axis;
        CHECK(distance(skeleton[lower_right].motion(axis).axis, {left.x, -left.y, -left.z}) < 1e-6F);
    }
    work(move_of(tube_root, {0.05F, 0.02F, 0}, true));
    CHECK(work->body().skeleton[tube_root].head == Vec3{0, 0.02F, 0});
}

TEST_CASE("a move is one step, which undo, redo and reopening restore bit for bit") {
    Session work(stiff_tube());
    const std::vector<Vec3> given = shape_of(work->body());
    work(move_of(lower_left, {0.43F, 0.01F, 0.02F}, true));
    const std::vector<Vec3> moved = shape_of(work->body());
    const Weights bound = work->weights();
    work(move_of(upper_left, {0.1F, 0, 0}));
    work(undo);
    Session again(work.reopened());
    for (Session* session : {&work, &again}) {
        Session& each = *session;
        CHECK(shape_of(each->body()) == moved);
        CHECK(each->weights() == bound);
        each(undo);
        CHECK(shape_of(each->body()) == given);
        CHECK(each->weights() == stiff_tube().weights);
        each(action::Redo{});
        CHECK(shape_of(each->body()) == moved);
        each(action::SetDeforms{lower_left, false});
        CHECK_FALSE(each->body().skeleton[lower_left].deforms);
        each(undo);
        CHECK(each->body().skeleton[lower_left].deforms);
        CHECK(shape_of(each->body()) == moved);
    }
}

TEST_CASE("the bind of a move keeps to the selection and the locks") {
    Session work(stiff_tube());
    work(action::Select{.vertices = std::vector{between}});
    work(move_of(lower_left, {0.4F, 0, 0}));
    CHECK(work->next_undo()->vertices == std::vector{between});
    const Weights painted = work->weights();
    work(action::Select{});
    work(action::Lock{});
    work(move_of(lower_left, {0.8F, 0, 0}));
    CHECK(work->weights() == painted);
    CHECK(work.reopened().bench().body().skeleton[lower_left].head.x == 0.8F);
}

TEST_CASE("a move that is cancelled, collapses a bone or is made in a lesson changes nothing") {
    Session work(stiff_tube());
    const auto body = work->shared_body();
    CHECK(says(work(move_of(lower_left, {0.2F, 0, 0})).reply, "upper.L with no length"));
    work.task.cancel();
    CHECK_THROWS_AS(work(move_of(lower_left, {0.4F, 0, 0})), Cancelled);
    CHECK(work->shared_body() == body);
    CHECK(work->history().empty());

    Play lesson(stiff_tube());
    lesson(action::Bind{});
    CHECK(says(lesson(move_of(lower_left, {0.4F, 0, 0})).reply, "moved in the Sandbox"));
}

TEST_CASE("the playhead and the first undo clear a test pose, and a lesson's undo leaves its pose") {
    const action::SetPose pose{pose_of({upper_left, Axis::bend, 30})};
    const action::Flood edit{{upper_left, PaintMode::replace, 0.5F}};
    Session work(stiff_tube());
    work(edit);
    work(pose);
    Session again(work.reopened());
    again(undo);
    CHECK(again->pose().at_rest());
    CHECK(again->edits_done() == 1);

    work(action::MovePlayhead{});
    CHECK(work->pose().at_rest());
    work(pose);
    work(action::Smooth{});
    work(action::Undo{.keep_pose = true});
    CHECK(work->pose() == pose.pose);
    work(action::Redo{});
    work(undo);
    CHECK(work->pose().at_rest());
    CHECK(work->edits_done() == 1);

    Play lesson(stiff_tube());
    lesson.all({action::Bind{}, action::Limit{1}, pose, undo});
    CHECK(lesson->bench().pose() == pose.pose);
    CHECK(lesson->bench().edits_done() == 0);
}

TEST_CASE("a test pose turns a helper, and a joint that has no range") {
    Session work(stiff_tube());
    work(action::SetDeforms{tube_root, false});
    REQUIRE_FALSE(work->body().skeleton[tube_root].motion(Axis::swing).moves());
    work(action::SetPose{pose_of({tube_root, Axis::swing, -20})});
    CHECK(work.reopened().bench().pose() == pose_of({tube_root, Axis::swing, -20}));
}

} // namespace weightroom::test
