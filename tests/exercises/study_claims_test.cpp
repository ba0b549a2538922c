// What the lessons of goals and setups say about their own models.

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <utility>

#include "assets/characters/characters.h"
#include "engine/diagnose/shape.h"
#include "engine/skin/reference.h"
#include "tests/exercises/studies.h"

namespace weightroom::test {
namespace {

std::vector<Vec3> skin_of(const Play& play) {
    const Specimen now = specimen_of(play.attempt);
    return skin_reference(play->body().mesh, now.weights, skinning_matrices(play->body().skeleton, now.pose),
                          now.skinning.method, now.skinning.use)
        .positions;
}

Play in_setup(Play play, const std::string& id) {
    REQUIRE(play(action::Switch{id}).accepted());
    return play;
}

Play in_pose(Play play, const Pose& pose) {
    play(action::SetPose{pose});
    return play;
}

float farthest_apart(const Play& a, const Play& b) {
    return largest_error({skin_of(a)}, {skin_of(b)}).position;
}

/// Pieces of the armoured human, counted from 0 in the order of docs/characters.md.
enum class Piece : std::uint8_t { breastplate = 2, belt = 4, sword = 22, shield = 24 };

float stretch_of(const Play& play, Piece piece) {
    return piece_stretches(play->body().surface, skin_of(play)).at(static_cast<std::size_t>(piece));
}

std::set<JointId> strongest_on(const Play& play, Piece piece) {
    const Surface& surface = play->body().surface;
    std::set<JointId> joints;
    for (VertexId vertex = 0; vertex < surface.point_of.size(); ++vertex) {
        if (surface.part[surface.point_of[vertex]] == static_cast<std::uint32_t>(piece) + 1) {
            joints.insert(dominant_joint(play->bench().weights()[vertex]).value());
        }
    }
    return joints;
}

} // namespace

TEST_CASE("what-is-a-weight: the vertex goes where the lesson says for each pair of weights") {
    for (const Seed seed : both_variants) {
        Play play("what-is-a-weight", seed);
        play.pose();
        const VertexId vertex = watched_vertex(play.attempt).value();
        const Vec3 rest = play->body().mesh.positions[vertex];
        const Vec3 pivot{0, 0.5F, 0};
        const Vec3 turned = pivot + rotate(turn_about({0, 0, -1}, play->movement()->degrees), rest - pivot);
        const Vec3 halfway = lerp(rest, turned, 0.5F);
        const auto lands_at = [&](const char* setup, float lower, float upper, Vec3 place) {
            play.all({action::Switch{setup}, action::SetWeight{{vertex}, 0, lower},
                      action::SetWeight{{vertex}, 1, upper}});
            return distance(skin_of(play)[vertex], place) < 1e-5F;
        };
        CHECK(distance(skin_of(play)[vertex], turned) < 0.005F);
        CHECK(lands_at("game", 0.5F, 0.5F, halfway));
        CHECK(lands_at("game", 0, 0, {}));
        CHECK(lands_at("game", 1, 1, 2 * halfway));
        CHECK(lands_at("game", 0.2F, 0.2F, 0.4F * halfway));
        CHECK(lands_at("blender", 1, 1, halfway));
        CHECK(lands_at("blender", 0.2F, 0.2F, halfway));
        CHECK(lands_at("blender", 0, 0, rest));
        play(action::SetPose{});
        CHECK(lands_at("game", 1, 1, 2 * rest));
    }
}

TEST_CASE("candy-wrapper: the girth follows the cosine on sound weights, and no smoothing brings it back") {
    for (const Seed seed : both_variants) {
        Play play = played_to("candy-wrapper", "Try smoothing", seed);
        CHECK(read(play, Quantity::faulty) == 0);
        CHECK(read(play, Quantity::not_normalized) == 0);
        const Turn turn = play->movement().value();
        for (const float degrees : {60.0F, 120.0F, 140.0F}) {
            const Pose pose = pose_of({turn.joint, Axis::twist, std::copysign(degrees, turn.degrees)});
            const float above =
                read(in_pose(play, pose), Quantity::girth) - 100 * std::cos(to_radians(degrees) / 2);
            CHECK(std::abs(above) < 5);
        }
        play(action::Sweep{});
        const float before = read(play, Quantity::girth);
        for (const int passes : {10, 200}) {
            play(action::Smooth{passes, turn.joint});
            CHECK(read(play, Quantity::girth) < before + 1);
        }
    }
}

TEST_CASE("candy-wrapper: both cures keep the girth, and only dual quaternions bulge at the elbow") {
    for (const Seed seed : both_variants) {
        Play linear("candy-wrapper", seed);
        linear.pose();
        const Play twist = in_setup(linear, "twist");
        const Play dual = in_setup(linear, "dual");
        CHECK(read(linear, Quantity::girth) < 35);
        CHECK(read(twist, Quantity::girth) > 90);
        CHECK(read(dual, Quantity::girth) > 90);
        CHECK(dual->bench().weights() == linear->bench().weights());

        const JointId forearm = linear->body().skeleton[linear.joint()].parent.value();
        const Pose bent = pose_of({forearm, Axis::bend, 110});
        CHECK(read(in_pose(dual, bent), Quantity::bulge, "forearm.L") > 10);
        CHECK(read(in_pose(linear, bent), Quantity::bulge, "forearm.L") < 3);
        CHECK(read(in_pose(twist, bent), Quantity::bulge, "forearm.L") < 3);
    }
}

TEST_CASE("choose-a-bind: each method does to the armour what the lesson says") {
    Play envelope("choose-a-bind");
    envelope.pose();
    REQUIRE(part_count(envelope->body().surface) == 1 + 25);
    const Play heat = in_setup(envelope, "heat");
    const Play voxel = in_setup(envelope, "voxel");
    const Play automatic = in_setup(envelope, "auto");
    CHECK(read(envelope, Quantity::unweighted) > 200);
    for (const Play* smooth : {&heat, &voxel}) {
        CHECK(read(*smooth, Quantity::unweighted) == 0);
        CHECK(read(*smooth, Quantity::not_normalized) == 0);
        CHECK(stretch_of(*smooth, Piece::breastplate) > 0.05F);
        CHECK(stretch_of(*smooth, Piece::shield) > 0.05F);
        CHECK(strongest_on(*smooth, Piece::breastplate).size() > 2);
    }
    CHECK(stretch_of(voxel, Piece::breastplate) > stretch_of(heat, Piece::breastplate));
    CHECK(read(envelope, Quantity::stretch) > 2 * read(voxel, Quantity::stretch));
    CHECK(strongest_on(automatic, Piece::sword) == std::set{joint_named(automatic, "thigh.L")});

    for (const Seed seed : both_variants) {
        const Play variant("choose-a-bind", seed);
        for (const Turn& turn : variant->movements()) {
            const Play posed = in_pose(automatic, pose_of(turn));
            CHECK(read(posed, Quantity::bent_pieces) == (stretch_of(posed, Piece::belt) > 0.01F ? 1 : 0));
            CHECK(read(posed, Quantity::stretch) < 4);
            for (const Play* other : {&std::as_const(envelope), &heat, &voxel}) {
                CHECK(read(in_pose(*other, pose_of(turn)), Quantity::bent_pieces) >
                      read(posed, Quantity::bent_pieces));
            }
        }
    }
}

TEST_CASE("move-the-joint: no edit of the weights brings the arm on course, and a move by eye does") {
    for (const Seed seed : both_variants) {
        const Play start = played_to("move-the-joint", "Move it", seed);
        const JointId joint = start.joint();
        const JointId above = start->body().skeleton[joint].parent.value();
        const Play raised = in_pose(start, pose_of(start->movement().value()));
        const float off = read(raised, Quantity::drift);
        CHECK(off == doctest::Approx(std::sqrt(2.0F) * read(start, Quantity::offset)).epsilon(0.02));
        const auto drift_after = [&](const Action& edit) {
            Play tried = raised;
            REQUIRE(tried(edit).accepted());
            return read(tried, Quantity::drift);
        };
        CHECK(drift_after(action::Smooth{200, joint}) > 0.99F * off);
        CHECK(drift_after(action::Flood{{joint, PaintMode::replace, 1}}) > 0.99F * off);
        // Holding the whole arm back can bring it a little nearer, and never to the goal's 3 cm.
        for (const float share : {0.1F, 0.2F, 0.4F}) {
            CHECK(drift_after(action::Flood{{above, PaintMode::add, share}}) > 2 * 3);
        }
        const Vec3 place = make_character(Character::human).skeleton[joint].head;
        Play moved = start;
        moved(action::MoveJoint{joint, place + Vec3{0, 0.03F, 0}, true});
        CHECK(title_at_hand(moved) == "Move it");
        moved.all({action::MoveJoint{joint, place + Vec3{0.014F, -0.014F, 0}, true}, action::Sweep{}});
        CHECK(moved->met(Criterion::reached));
        CHECK(moved->bench().weights() != start->bench().weights());
    }
}

TEST_CASE("rest-pose: the four are identical at rest, and each movement shows up exactly one") {
    for (const Seed seed : both_variants) {
        Play start("rest-pose", seed);
        start(action::Bind{});
        const Play sound = in_setup(start, "sound");
        CHECK(read(sound, Quantity::faulty) == 0);
        std::multiset<std::size_t> telling;
        for (const Setup* setup : setups_of(start.attempt)) {
            INFO(setup->id);
            CHECK(label_of(start.attempt, *setup).size() == 1);
            const Play other = in_setup(start, setup->id);
            CHECK(farthest_apart(other, sound) < 1e-5F);
            std::size_t shown_by = 0;
            for (std::size_t index = 0; index < start->movements().size(); ++index) {
                const Pose pose = pose_of(start->movements()[index]);
                const float apart = farthest_apart(in_pose(other, pose), in_pose(sound, pose));
                CHECK_MESSAGE((apart > 0.04F || apart < 0.003F), apart);
                if (apart > 0.04F) {
                    telling.insert(index);
                    ++shown_by;
                }
            }
            CHECK(shown_by == (setup->id == "sound" ? 0 : 1));
        }
        CHECK(telling == std::multiset<std::size_t>{0, 1, 2});
    }
}

TEST_CASE("rest-pose: every character must be seen in every movement, and one wrong pick ends the guessing") {
    Play play = played_to("rest-pose", "Test them");
    play(action::Switch{"sound"});
    for (const Turn& turn : std::vector(play->movements())) {
        play(action::SetPose{pose_of(turn)});
    }
    CHECK(read(play, Quantity::untested) == 9);
    play(action::Switch{std::string(all_setups)});
    CHECK(read(play, Quantity::untested) == 6);

    Play guess = played_to("rest-pose", "Ship one");
    guess.all({action::Choose{"ribs"}, action::Choose{"sound"}});
    CHECK_FALSE(guess->met(Criterion::answered));
    CHECK(says(label_of(guess.attempt, guess->lesson().study->setups.front()), "Sound"));
}

} // namespace weightroom::test
