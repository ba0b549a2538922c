// From a model and a click to a pack that passes its check.

#include "exercises/authoring.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/io/model.h"
#include "exercises/draft_files.h"
#include "exercises/draft_preview.h"
#include "exercises/pack_check.h"
#include "tests/exercises/play.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

constexpr Vec3 left_forearm{0.8F, 0, tube_radius};

/// A lesson on a tube from a file, which bends its left arm. In the file, that arm drags the right tip.
struct TubeLessonDraft {
    TubeLessonDraft() {
        Rig tube = make_tube();
        tube.weights = tube_weights(tube);
        for (std::size_t vertex = 0; vertex < tube.weights.size(); ++vertex) {
            if (tube.mesh.positions[vertex].x < -0.96F) {
                tube.weights[vertex] = {{1, 1}};
            }
        }
        write_model(model_of(std::move(tube)), scratch / "My Tube.glb");
        folder = start_pack_draft(scratch.path(), "Week 3: tubes");
        draft = read_lesson_draft(folder, "lesson-1");
        choose_model(draft, bring_model(folder, scratch / "My Tube.glb"));
        draft.lesson.variants.at(0).movements = {{"upper.L", Axis::bend, 40}};
        character = draft_character(draft.lesson, 0, task);
    }

    void plant(FaultKind kind, Vec3 place) {
        const Body& body = *character.body;
        const PointId point = body.surface.point_of[nearest_position(body.mesh.positions, place)];
        draft.lesson.variants[0].faults.push_back(fault_at(body, point, kind, 1));
        suit_lesson_to(draft.lesson, kind);
    }

    Attempt fresh() {
        sync_draft(draft);
        const auto lesson = read_pack(folder).lessons.at(0);
        return {lesson, 0, load_character(*lesson, 0, std::nullopt), task};
    }

    std::vector<Action> actions(const std::string& lines) const {
        return parse_actions(lines, "actions", character.body->mesh, character.body->skeleton);
    }

    TempDir scratch;
    Task task;
    std::filesystem::path folder;
    LessonDraft draft;
    DraftCharacter character;
};

constexpr const char* posed_and_spotted = R"({"do": "bind"}
{"do": "sweep"}
{"do": "screenshot", "role": "before"}
{"do": "hint"}
{"do": "spot", "at": [0, 0, 0.1], "kind": "pinch"}
{"do": "spot", "at": [0.8, 0, 0.1], "kind": "unweighted"}
)";
constexpr const char* mended_and_proved = R"({"do": "smooth", "iterations": 5}
{"do": "undo"}
{"do": "fill"}
{"do": "normalize"}
{"do": "screenshot", "role": "after"}
{"do": "reflect", "text": "The instructor's own answer."}
)";

Attempt after_playing(Attempt attempt, const std::vector<Action>& actions) {
    Task task;
    for (const Action& action : actions) {
        attempt.apply(action, task);
    }
    return attempt;
}

} // namespace

TEST_CASE("solving a draft once records its solution and its example, and the pack then passes") {
    TubeLessonDraft author;
    CHECK(author.draft.lesson.model == (author.folder / "models/my-tube.glb").string());
    CHECK(author.draft.lesson.keeps_weights);
    author.plant(FaultKind::unweighted, left_forearm);
    CHECK_THROWS_AS(record_solution(author.fresh(), author.actions(posed_and_spotted), true, author.task),
                    InputError);

    const Recording recording =
        record_solution(author.fresh(), author.actions(std::string(posed_and_spotted) + mended_and_proved),
                        true, author.task);
    const std::string solution = solution_text(recording.lines);
    CHECK(says(solution, "fill"));
    for (const char* dropped : {"\"hint\"", "\"pinch\"", "\"smooth\"", "\"undo\""}) {
        CHECK_FALSE(says(solution, dropped));
    }
    CHECK(recording.thresholds.improvement == doctest::Approx(0.6));
    CHECK(recording.thresholds.leftover > 0);
    REQUIRE(recording.example);
    CHECK_FALSE(says(solution_text(recording.example->lines), "own answer"));

    keep_recording(author.draft, 0, recording);
    keep_recording(author.draft, 0, recording); // Which adds no second example.
    const PackReport report = check_pack(author.folder, author.task);
    for (const PackProblem& problem : report.problems) {
        FAIL_CHECK(problem.text());
    }
    REQUIRE(report.proofs.size() == 2);
    CHECK(report.proofs[0].solution_passes);
    CHECK(report.proofs[1].solution_passes);
    CHECK(report.proofs[0].cheats_failed.size() >= 8);
}

TEST_CASE("students must find what the author planted, and the model's own flaws only if they are asked to") {
    TubeLessonDraft author;
    const auto found = [&] {
        std::vector<FaultKind> kinds;
        for (const auto& fault :
             preview_draft(author.draft.lesson, 0, author.character, author.task).faults) {
            kinds.push_back(fault.kind);
        }
        std::ranges::sort(kinds);
        return kinds;
    };
    CHECK(found() == std::vector{FaultKind::bleed});
    author.plant(FaultKind::unweighted, left_forearm);
    CHECK(found() == std::vector{FaultKind::unweighted});
    const auto solution = author.actions(std::string(posed_and_spotted) + mended_and_proved);
    CHECK(after_playing(author.fresh(), solution).complete());

    author.draft.lesson.local_gates = false;
    CHECK(found() == std::vector{FaultKind::bleed, FaultKind::unweighted});
    CHECK_FALSE(after_playing(author.fresh(), solution).met(Criterion::fixed));
}

TEST_CASE("a fault that no pose of the lesson shows is pointed out to its author") {
    TubeLessonDraft author;
    author.plant(FaultKind::unweighted, {0.4F, 0, tube_radius});
    author.draft.lesson.variants[0].faults[0].radius = 0.05F;
    author.draft.lesson.variants[0].movements = {{"lower.L", Axis::bend, 40}};
    const DraftPreview preview = preview_draft(author.draft.lesson, 0, author.character, author.task);
    CHECK(preview.faults.empty());
    REQUIRE(preview.warnings.size() == 1);
    CHECK(says(preview.warnings[0], "does not show"));
}

TEST_CASE("painted faults are the start of a student's history, and only edits may be painted") {
    TubeLessonDraft author;
    add_painted(author.draft, 0,
                R"({"do": "paint", "joint": "upper.L", "mode": "replace", "weight": 0.8, "radius": 0.12, )"
                R"("dabs": [[-0.45, 0, 0.1]]})");
    Attempt student = after_playing(author.fresh(), {action::Bind{}});
    const VertexId under = nearest_position(student.body().mesh.positions, {-0.45F, 0, tube_radius});
    CHECK(weight_of(student.given_weights()[under], 1) == 0);
    CHECK(weight_of(student.bench().weights()[under], 1) > 0.5F);
    CHECK(student.bench().history().empty());

    add_painted(author.draft, 0, R"({"do": "hint"})");
    CHECK_THROWS_WITH_AS(after_playing(author.fresh(), {action::Bind{}}),
                         doctest::Contains("is not an edit of weights"), InputError);
}

TEST_CASE("a lesson's thresholds decide how much posing and mending is enough") {
    TubeLessonDraft author;
    author.plant(FaultKind::unweighted, left_forearm);
    const std::vector<Action> half_way{action::Bind{}, action::SetPose{pose_of({1, Axis::bend, 28})},
                                       author.actions(R"({"do": "screenshot", "role": "before"})").at(0)};
    CHECK_FALSE(after_playing(author.fresh(), half_way).met(Criterion::posed));
    author.draft.lesson.thresholds.range = 0.7F;
    CHECK(after_playing(author.fresh(), half_way).met(Criterion::posed));

    const auto untouched = author.actions(posed_and_spotted);
    CHECK_FALSE(after_playing(author.fresh(), untouched).done(Step::fix));
    author.draft.lesson.thresholds.leftover = 100;
    CHECK(after_playing(author.fresh(), untouched).done(Step::fix));
    CHECK(says(preview_draft(author.draft.lesson, 0, author.character, author.task).warnings.at(0),
               "holds from the start"));
}

} // namespace weightroom::test
