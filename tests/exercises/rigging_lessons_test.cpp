// What the Rigging course claims of its characters, and the rules that only its lessons meet.

#include <doctest/doctest.h>

#include "engine/error.h"
#include "exercises/rejudging.h"
#include "exercises/rigging/posture.h"
#include "exercises/saved.h"
#include "exercises/script.h"
#include "tests/exercises/bench.h"
#include "tests/exercises/studies.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

Outcome act_on(Play& play, std::string_view json) {
    return play(parse_action(json, play->body().mesh, play->body().skeleton));
}

/// The solution, up to its first Action of that name.
Play played_until(std::string_view lesson, std::string_view name, Seed seed = 0) {
    Play play(lesson, seed);
    for (const Action& action : play.solution()) {
        if (name_of(action) == name) {
            return play;
        }
        play(action);
    }
    throw std::logic_error("the solution has no such Action");
}

} // namespace

TEST_CASE(
    "a skeleton that was built backwards is not mended by turning the character, but by rigging again") {
    const auto heel_goes_back = [](Play play) {
        play(action::Sweep{});
        return posed_head(play->bench(), "foot.L").z < posed_head(play->bench(), "shin.L").z - 0.2F;
    };
    CHECK_FALSE(heel_goes_back(played_until("prepare-the-mesh", "auto_rig")));
    const Play rigged = played_until("prepare-the-mesh", "smooth");
    CHECK(heel_goes_back(rigged));
    CHECK(read(rigged, Quantity::edge_loops, "forearm.L") < 2);
    CHECK(read(rigged, Quantity::edge_loops, "shin.L") >= 3);
}

TEST_CASE("the knee is behind the leg at the ring, until it has a pole") {
    Play play = played_until("ik-and-constraints", "add_pole");
    const auto ahead = [&] {
        return posed_head(play->bench(), "shin.L").z -
               lerp(posed_head(play->bench(), "thigh.L"), posed_head(play->bench(), "foot.L"), 0.5F).z;
    };
    CHECK(ahead() < -0.1F);
    act_on(play, R"({"do": "add_pole", "constraint": 0})");
    CHECK(ahead() > 0.1F);
}

TEST_CASE("only the refusal that a goal asks for reaches it, and that changes nothing") {
    Play play = played_until("ik-and-constraints", "edit_bone");
    const LessonStep* step = play->step_at_hand();
    REQUIRE_FALSE(step->goal->refusal.empty());
    CHECK_FALSE(act_on(play, R"({"do": "edit_bone", "joint": "hand_ik.L", "name": "head"})").accepted());
    CHECK(act_on(play, R"({"do": "edit_bone", "joint": "hand_ik.L", "roll": 10})").accepted());
    CHECK(play->step_at_hand() == step);
    const std::size_t edits = play->bench().edits_done();
    CHECK(says(act_on(play, R"({"do": "edit_bone", "joint": "hand_ik.L", "parent": "hand.L"})").reply,
               "is a child of"));
    CHECK(is_done(play.attempt, *step));
    CHECK(play->bench().edits_done() == edits);
}

TEST_CASE("switching the leg to FK does not pass for the arm") {
    Play play = played_until("ik-and-constraints", "switch_ik");
    const LessonStep* step = play->step_at_hand();
    act_on(play, R"({"do": "switch_ik", "constraint": 0, "on": false})");
    CHECK(play->step_at_hand() == step);
}

TEST_CASE("a lesson keeps the joints that it was given, and takes only its own tools") {
    Play play("ik-and-constraints");
    play(action::Bind{});
    CHECK(says(act_on(play, R"({"do": "delete_bone", "joint": "neck"})").reply, "counts on neck"));
    CHECK(says(act_on(play, R"({"do": "edit_bone", "joint": "head", "name": "skull"})").reply,
               "counts on head"));
    CHECK(says(act_on(play, R"({"do": "walk"})").reply, "not one of this lesson's tools"));
    CHECK(play->bench().edits_done() == 0);

    Play skinning("shoulder");
    skinning(action::Bind{});
    CHECK_FALSE(act_on(skinning, R"({"do": "add_root"})").accepted());
    for (const char* clip : {"walk", "squat", "reach", "fist"}) {
        CHECK_FALSE(skinning(action::Play{clip}).clip.empty());
    }
}

TEST_CASE("no amount of smoothing gives a deep bend its girth back, and a corrective leaves rest alone") {
    for (const Seed seed : {0U, 1U}) {
        const Play bent = played_until("correctives", "smooth", seed);
        const float girth = read(bent, Quantity::girth);
        CHECK(girth < 85);
        for (const int iterations : {1, 10, 50}) {
            Play smoothed = bent;
            smoothed(action::Smooth{iterations, bent.joint()});
            CHECK(read(smoothed, Quantity::girth) < girth + 0.5F);
        }
        const Play done = played_until("correctives", "reflect", seed);
        CHECK(shaped_mesh(done->bench(), posture_of(done->bench(), {})).positions ==
              done->body().mesh.positions);
    }
}

TEST_CASE("scaling the travel takes away most of the slide, and only IK the rest") {
    Play play = played_until("retarget", "reflect");
    const auto slide = [&](std::string_view settings) {
        act_on(play, std::string(R"({"do": "retarget", )").append(settings).append("}"));
        return read(play, Quantity::foot_slide);
    };
    const float scaled = slide(R"("plant_feet": false)");
    CHECK(scaled > 1);
    CHECK(scaled < slide(R"("plant_feet": false, "scale_travel": false)") / 2);
    CHECK(slide(R"("plant_feet": true)") < 0.2F);
}

TEST_CASE("answers do not clear a final check, and each of its four faults has to be mended") {
    const Play fresh("final-qc");
    const std::vector<Action> solution = fresh.solution();
    for (const std::string_view left_out : {"remove_constraint", "fill", "constrain", "retarget"}) {
        Play play = fresh;
        play.all(without(solution, {left_out}));
        INFO(left_out);
        CHECK(read(play, Quantity::checks_failing) >= 1);
        CHECK_FALSE(play->complete());
    }
}

TEST_CASE("a rigging attempt reopens as it was left, and is judged the same when it is played again") {
    for (const std::string lesson : {"prepare-the-mesh", "ik-and-constraints", "retarget"}) {
        CAPTURE(lesson);
        Play play(lesson, 1);
        const Bytes character = save_character(play.attempt);
        const std::vector<Action> solution = play.solution();
        const std::vector<std::string> lines = script_texts(play.attempt, solution);
        std::map<CheckpointId, Bytes> checkpoints;
        StoredAttempt stored{.lesson = builtin_lesson(lesson), .seed = 1, .character = character};
        for (std::size_t index = 0; index < solution.size(); ++index) {
            const auto id = play(solution[index]).checkpoint;
            stored.actions.push_back(
                {.json = lines[index],
                 .checkpoint = id ? &(checkpoints[*id] = save_checkpoint(play->bench(), *id)) : nullptr});
        }
        Task task;
        const Attempt reopened = reopen_attempt(
            builtin_lesson(lesson), 1, character, save_state(play.attempt),
            [&](CheckpointId id) { return checkpoints.at(id); }, task);
        CHECK(reopened.complete());
        CHECK(reopened.body().mesh.positions == play->body().mesh.positions);
        CHECK(reopened.bench().rigging().constraints == play->bench().rigging().constraints);
        CHECK(reopened.bench().pose() == play->bench().pose());
        for (const EditSource source : {EditSource::actions, EditSource::checkpoints}) {
            const Rejudged again =
                Rejudger().rejudge(stored, source, [](const auto&, const auto&, const auto&) {});
            CHECK(again.achievement.complete);
            CHECK_FALSE(again.diverges);
        }
    }
}

TEST_CASE(
    "a preparation that is refused, and a joint that a script has yet to add, are named with their lines") {
    const TempDir folder;
    write_text(folder / "bad.jsonl",
               "# First\n{\"do\": \"add_root\"}\n{\"do\": \"add_pole\", \"constraint\": 0}\n");
    Lesson lesson = *builtin_lesson("ik-and-constraints");
    lesson.variants.front().preparation = folder / "bad.jsonl";
    CHECK_THROWS_WITH_AS(load_character(lesson, 0, std::nullopt),
                         doctest::Contains("line 3: \"add_pole\" is refused"), InputError);

    const Play play("ik-and-constraints");
    const std::string add = R"({"do": "add_ik", "joint": "hand.L"})"
                            "\n";
    const std::string pose = R"({"do": "pose", "pose": {"hand_ik.L": {"move": [0, 0.1, 0]}}})"
                             "\n";
    const std::string bind = R"({"do": "bind"})"
                             "\n";
    CHECK(parse_script(play.attempt, bind + add + pose, "script").size() == 3);
    CHECK_THROWS_WITH_AS(parse_script(play.attempt, bind + pose + add, "script"), doctest::Contains("line 2"),
                         InputError);
}

} // namespace weightroom::test
