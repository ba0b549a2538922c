#include "app/course.h"

#include <doctest/doctest.h>

#include "engine/error.h"
#include "progress/store.h"
#include "tests/progress/attempts.h"
#include "tests/support/files.h"

using namespace weightroom;
using test::placeholder_picture;
using test::TempDir;
using test::write_patchy_tube;

namespace {

/// One run of the program, from its start to an open lesson.
struct Run {
    explicit Run(const TempDir& dir) : course(open_course({.store = dir / "p.db"})) {}

    void open(const Opener& opener) { session = course->open(opener(task)); }
    void resume(std::string_view lesson) { open(course->latest(lesson).value()); }
    void play(const Action& action) {
        session->commit(decide(session->attempt(), action, task), placeholder_picture);
    }

    Task task;
    std::unique_ptr<Course> course;
    std::unique_ptr<Session> session;
};

void check_same(const Attempt& found, const Attempt& expected) {
    CHECK(found.body().mesh.positions == expected.body().mesh.positions);
    CHECK(found.bench().weights() == expected.bench().weights());
    CHECK(found.bench().starting_weights() == expected.bench().starting_weights());
    CHECK(found.bench().pose() == expected.bench().pose());
    CHECK(found.bench().edits_done() == expected.bench().edits_done());
    CHECK(found.bench().history().size() == expected.bench().history().size());
    CHECK(found.seed() == expected.seed());
    CHECK(found.step() == expected.step());
    CHECK(found.range_covered() == expected.range_covered());
    for (const Criterion criterion : expected.lesson().criteria) {
        CHECK(found.met(criterion) == expected.met(criterion));
    }
    CHECK(save_state(found) == save_state(expected));
}

/// Quits and starts again after each Action of the solution, beside a twin that is never saved.
void check_resumes(std::string_view lesson, Seed seed, bool on_tube) {
    const TempDir dir;
    Task task;
    auto run = std::make_unique<Run>(dir);
    run->open(
        run->course->fresh(lesson, seed, on_tube ? std::optional(write_patchy_tube(dir)) : std::nullopt));
    std::filesystem::remove(dir / "tube.glb");
    Attempt twin = run->session->attempt();
    std::vector<Action> actions = solution_of(twin, task);
    actions.insert(actions.begin(), action::Undo{}); // Refused, and stored all the same.
    actions.insert(actions.end() - 2, {action::Undo{}, action::Redo{}});
    for (const Action& action : actions) {
        INFO("after ", action_text(action, twin.body().skeleton));
        run->play(action);
        twin.apply(action, task);
        run.reset();
        run = std::make_unique<Run>(dir);
        run->resume(lesson);
        check_same(run->session->attempt(), twin);
    }
    CHECK(run->session->attempt().complete());
    CHECK(run->session->model_name() == (on_tube ? "tube.glb" : ""));
    const auto stored = progress::Store(dir / "p.db").attempts();
    REQUIRE(stored.size() == 1);
    CHECK(stored[0].position.actions == actions.size());
    CHECK(stored[0].met.size() == 4);
    CHECK(stored[0].header.judge_version == judge_version);
    CHECK(stored[0].header.pack_version == twin.lesson().pack_version);
    CHECK_FALSE(stored[0].header.scripted);
}

LessonStanding standing_in(const Course& course, std::string_view lesson) {
    for (const LessonStanding& standing : course.standings()) {
        if (standing.lesson->id == lesson) {
            return standing;
        }
    }
    throw std::out_of_range("no such lesson");
}

} // namespace

TEST_CASE("an attempt resumes as it was saved, at every step of the shoulder's solution") {
    check_resumes("shoulder", 1, false);
}

TEST_CASE("an attempt on a learner's own model resumes at every step, with its file gone") {
    check_resumes("own-model", 0, true);
}

TEST_CASE("work that the store refuses stays in memory, and is stored when the store works again") {
    const TempDir dir;
    Run run(dir);
    run.open(run.course->fresh("own-model", 0, write_patchy_tube(dir)));
    progress::Database other(dir / "p.db");
    other.script("CREATE TRIGGER t BEFORE INSERT ON actions BEGIN SELECT RAISE(FAIL, 'no room'); END");
    CHECK_THROWS_WITH_AS(run.play(action::Bind{}), doctest::Contains("no room"), InputError);
    CHECK_THROWS_AS(run.play(action::Sweep{}), InputError);
    CHECK_THROWS_AS(run.session->remember_screen("{}"), InputError);
    CHECK_FALSE(run.session->saved());
    CHECK(run.session->attempt().record().bound);
    other.script("DROP TRIGGER t");

    SUBCASE("with the next Action") {
        run.play(action::Hint{});
        CHECK(run.session->saved());
    }
    SUBCASE("or with the screen, even an unchanged one") {
        run.session->remember_screen("{}");
        CHECK(run.session->saved());
    }
    SUBCASE("or on leaving the lesson") {}
    const Attempt expected = run.session->attempt();
    run.session.reset();
    run.resume("own-model");
    check_same(run.session->attempt(), expected);
    CHECK(run.session->remembered_screen() == "{}");
}

TEST_CASE("a picture that cannot be drawn is not counted as taken") {
    const TempDir dir;
    Run run(dir);
    run.open(run.course->fresh("own-model", 0, write_patchy_tube(dir)));
    run.play(action::Bind{});
    run.play(action::Sweep{});
    const auto broken = [](const Attempt&, const Shot&) -> Bytes { throw InputError("no GL"); };
    CHECK_THROWS_AS(
        run.session->commit(decide(run.session->attempt(), action::Screenshot{}, run.task), broken),
        InputError);
    CHECK_FALSE(run.session->attempt().met(Criterion::posed));
    CHECK(run.session->saved());
}

TEST_CASE("the course home follows the learner's attempts, and another go needs no file") {
    const TempDir dir;
    Run run(dir);
    CHECK_FALSE(run.course->latest("own-model"));
    CHECK_FALSE(standing_in(*run.course, "own-model").can_continue);
    run.open(run.course->fresh("own-model", 0, write_patchy_tube(dir)));
    std::filesystem::remove(dir / "tube.glb");
    const Weights given = run.session->attempt().given_weights();
    for (const Action& action : solution_of(run.session->attempt(), run.task)) {
        run.play(action);
    }
    CHECK(standing_in(*run.course, "own-model").latest_met.size() == 4);

    run.open(run.course->on_character("own-model", 7, run.session->bench().shared_body(),
                                      run.session->attempt().given_weights(), run.session->model_name()));
    CHECK(run.session->attempt().given_weights() == given);
    const LessonStanding standing = standing_in(*run.course, "own-model");
    CHECK(standing.attempts == 2);
    CHECK(standing.ever_complete);
    CHECK(standing.latest_met.empty());
    CHECK(standing.latest_model_name == "tube.glb");
    CHECK(standing.next_seed == 8);
    CHECK(standing_in(*run.course, "finger").attempts == 0);
    CHECK(standing_in(*open_course({.store = dir / "p.db", .learner = "Bo"}), "own-model").attempts == 0);
    CHECK(progress::Database(dir / "p.db").integer("SELECT count(*) FROM models") == 1);
}

TEST_CASE("an attempt that has lost its weights is refused, and left in the store") {
    const TempDir dir;
    Run run(dir);
    run.open(run.course->fresh("own-model", 0, write_patchy_tube(dir)));
    run.play(action::Bind{});
    progress::Database(dir / "p.db").script("DELETE FROM checkpoints");
    CHECK_THROWS_WITH_AS(run.resume("own-model"), doctest::Contains("weights are missing"), InputError);
    CHECK(standing_in(*run.course, "own-model").attempts == 1);
}

TEST_CASE("settings last between runs, even if the store refused them at first") {
    const TempDir dir;
    {
        const Run run(dir);
        run.course->set_setting("lesson", "finger");
        progress::Database other(dir / "p.db");
        other.script("CREATE TRIGGER t BEFORE INSERT ON settings BEGIN SELECT RAISE(FAIL, 'no room'); END");
        run.course->set_setting("text size", "20");
        CHECK(run.course->setting("text size") == "20");
        other.script("DROP TRIGGER t");
    }
    const Run run(dir);
    CHECK(run.course->setting("lesson") == "finger");
    CHECK(run.course->setting("text size") == "20");
    CHECK_FALSE(run.course->setting("view"));
}
