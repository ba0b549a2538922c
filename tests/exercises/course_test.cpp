// Every lesson of the built-in packs is whole, and passes the check that any pack is given.

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "exercises/example.h"
#include "exercises/pack_check.h"
#include "tests/exercises/play.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

const Pack& skinning_pack() {
    static const Pack pack = read_pack(WEIGHTROOM_SOURCE_DIR "/lessons/skinning");
    return pack;
}

const Pack& rigging_pack() {
    static const Pack pack = read_pack(WEIGHTROOM_SOURCE_DIR "/lessons/rigging");
    return pack;
}

/// What a lesson's criteria and tools leave room for.
std::set<std::string> cheats_due(const Lesson& lesson) {
    const auto asks = [&](Criterion criterion) { return std::ranges::count(lesson.criteria, criterion) > 0; };
    const bool mends = asks(Criterion::fixed);
    const std::vector<std::pair<std::string, bool>> cheats{
        {"doing nothing", true},
        {"never leaving rest", asks(Criterion::posed) || !lesson.rigs()},
        {"clicking everywhere", asks(Criterion::spotted)},
        {"trying every option", asks(Criterion::answered)},
        {"mending nothing", !lesson.tools.empty()},
        {"binding again", !lesson.tools.empty()},
        {"flooding the mesh to one bone", lesson.allows(Tool::paint)},
        {"deleting all weights", lesson.allows(Tool::paint)},
        {"smoothing everything 200 times", mends && lesson.allows(Tool::smooth)},
        {"taking the after picture at rest", mends},
        {"running the prompt alone", mends},
        {"running the prompt in place of the brush", lesson.id == "shoulder" || lesson.id == "finger"}};
    std::set<std::string> due;
    for (const auto& [name, applies] : cheats) {
        if (applies) {
            due.insert(name);
        }
    }
    return due;
}

const std::vector<const char*> rigging_syllabus{
    "prepare-the-mesh", "place-the-skeleton", "ik-and-constraints", "correctives", "retarget", "many-legs",
    "final-qc"};

const std::vector<const char*> skinning_syllabus{
    "what-is-a-weight", "shoulder", "finger",    "candy-wrapper", "bleed",
    "left-behind",      "mushy",    "mirror",    "painting",      "choose-a-bind",
    "move-the-joint",   "export",   "rest-pose", "capstone",      "own-model"};

void check_proofs(const Pack& pack) {
    Task task;
    const PackReport report = check_pack(pack.folder, task);
    for (const PackProblem& problem : report.problems) {
        FAIL_CHECK(problem.text());
    }
    for (const auto& lesson : pack.lessons) {
        CAPTURE(lesson->id);
        CHECK(std::ranges::count(report.proofs, lesson->id, &VariantProof::lesson) >= 2);
    }
    for (const VariantProof& proof : report.proofs) {
        INFO(proof.lesson, ", seed ", proof.seed);
        const Lesson& lesson = *builtin_lesson(proof.lesson);
        CHECK(proof.starts_unsolved);
        CHECK(proof.fault_shows == (lesson.has(Step::spot) || lesson.has(Step::fix)));
        CHECK(proof.solution_passes);
        for (const std::string& cheat : cheats_due(lesson)) {
            CHECK_MESSAGE(std::ranges::count(proof.cheats_failed, cheat) == 1, cheat);
        }
    }
}

void check_parts(const Pack& pack, const std::vector<const char*>& syllabus) {
    REQUIRE(pack.lessons.size() == syllabus.size());
    std::set<std::string> earlier;
    std::set<std::string> questions;
    for (const auto& lesson : pack.lessons) {
        CAPTURE(lesson->id);
        CHECK(lesson->id == syllabus[earlier.size()]);
        CHECK(lesson->tracks.size() == all_tracks.size());
        CHECK(lesson->cards.size() >= 3);
        CHECK(lesson->equivalents.size() >= 2);
        CHECK(says(lesson->introduction, "!["));
        CHECK(std::filesystem::is_regular_file(lesson->picture));
        CHECK((lesson->needs_model() || lesson->random_faults > 0 || lesson->variants.size() >= 2));
        CHECK((!lesson->has(Step::spot) || !lesson->hints.empty()));
        for (const LessonStep& step : lesson->steps) {
            CHECK((step.kind != Step::reach || !step.hints.empty()));
        }
        for (const std::string& prerequisite : lesson->prerequisites) {
            CHECK(earlier.contains(prerequisite));
        }
        for (const ReflectionCard& card : lesson->cards) {
            CHECK(questions.insert(card.question).second);
            CHECK_FALSE(says(card.question + card.answer, "{"));
        }
        earlier.insert(lesson->id);
    }
}

} // namespace

TEST_CASE("the solutions complete every skinning lesson, and the cheats do not") {
    check_proofs(skinning_pack());
}

TEST_CASE("the solutions complete every rigging lesson, and the cheats do not") {
    check_proofs(rigging_pack());
}

TEST_CASE("each pack has its whole syllabus, and every lesson all its parts") {
    check_parts(skinning_pack(), skinning_syllabus);
    check_parts(rigging_pack(), rigging_syllabus);
    CHECK(read_packs(WEIGHTROOM_SOURCE_DIR "/lessons").front().id == "skinning");
}

TEST_CASE("a worked example is another variant, with its author's captions and without its answers") {
    for (const auto& lesson : skinning_pack().lessons) {
        for (Seed seed = 0; seed < 4; ++seed) {
            const Seed shown = example_seed(*lesson, seed);
            CHECK(shown > seed + 1);
            CHECK((lesson->variants.size() == 1 || &lesson->variant(shown) != &lesson->variant(seed)));
        }
    }
    Task task;
    const std::vector<ExampleStep> finger = worked_example(builtin_lesson("finger"), 1, task);
    REQUIRE(finger.size() == 9);
    CHECK(says(finger[4].caption, "Paint pinky_02.L onto the band"));
    CHECK(std::holds_alternative<action::Stroke>(finger[4].action));
    CHECK(finger.back().after.met(Criterion::fixed));

    const std::vector<ExampleStep> tube = worked_example(builtin_lesson("what-is-a-weight"), 0, task);
    CHECK(std::ranges::none_of(tube, [](const ExampleStep& step) {
        return is_one_of<action::Choose, action::Reflect>(step.action);
    }));
}
