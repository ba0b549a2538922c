// Every lesson of the built-in pack is whole, its solutions complete it, and the cheats do not. Each cheat is
// given every advantage: the solution's own poses, spots and answers, and a tidy-up afterwards.

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "exercises/example.h"
#include "exercises/goals.h"
#include "tests/exercises/play.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

const Pack& skinning_pack() {
    static const Pack pack = read_pack(WEIGHTROOM_SOURCE_DIR "/lessons/skinning");
    return pack;
}

/// A solution, and the attempt before each of its Actions and after the last.
struct Solved {
    std::vector<Action> actions;
    std::vector<Play> states;
    std::vector<bool> edits; ///< Whether each Action is one that makes a step of the history.

    explicit Solved(const Play& fresh) : actions(fresh.solution()), states{fresh} {
        for (const Action& action : actions) {
            Play play = states.back();
            const Outcome outcome = play(action);
            INFO(std::string(name_of(action)), ": ", outcome.reply);
            CHECK(outcome.accepted());
            edits.push_back(!outcome.step.empty() && !is_one_of<action::Bind, action::Switch>(action));
            states.push_back(play);
        }
    }

    template <typename Kind>
    std::size_t first() const {
        return static_cast<std::size_t>(std::ranges::find_if(actions, is_one_of<Kind>) - actions.begin());
    }

    /// The cheat in place of the edits from `from` on, and then all else that the solution does.
    Play with_cheat(std::size_t from, const std::vector<Action>& cheat) const {
        Play play = states[from];
        play.all(cheat);
        for (std::size_t index = from; index < actions.size(); ++index) {
            if (!edits[index]) {
                play(actions[index]);
            }
        }
        return play;
    }
};

void check_idle_cheats(const Solved& solved) {
    Play idle = solved.states[1];
    idle(action::Reflect{"It looked fine."});
    for (const Criterion criterion : all_criteria) {
        CHECK_MESSAGE(idle->met(criterion) == (criterion == Criterion::reflected), "doing nothing");
    }
    Play resting = solved.states[1];
    resting.all(without({solved.actions.begin() + 1, solved.actions.end()}, {"sweep", "pose"}));
    CHECK_MESSAGE(!resting->complete(), "never leaving rest");
    CHECK_FALSE(resting->met(Criterion::posed));
    CHECK_FALSE(resting->met(Criterion::fixed));
}

void check_guessing(const Solved& solved) {
    if (const std::size_t spot = solved.first<action::Spot>(); spot < solved.actions.size()) {
        Play play = solved.states[spot];
        const std::vector<Vec3>& places = play->body().mesh.positions;
        const std::optional<View> view = std::get<action::Spot>(solved.actions[spot]).view;
        for (std::size_t vertex = 0; vertex < places.size() && play->step() == Step::spot;
             vertex += places.size() / 200) {
            for (const FaultKind kind : play->lesson().choices) {
                play(action::Spot{places[vertex], kind, view});
            }
        }
        CHECK_MESSAGE(!play->met(Criterion::spotted), "clicking everywhere");
        CHECK(play->with_help());
    }
    if (const std::size_t choice = solved.first<action::Choose>(); choice < solved.actions.size()) {
        Play play = solved.states[choice];
        const LessonStep& step = *play->step_at_hand();
        for (const Option& option : options_of(play.attempt, step)) {
            if (option.id != step.question->answer && play->step_at_hand() == &step) {
                play(action::Choose{option.id});
            }
        }
        CHECK_MESSAGE(record_of(play.attempt, step).helped, "trying every option");
        CHECK_FALSE(solved.states.back()->record().steps.at(step.title).helped);
    }
}

void check_editing_cheats(const Solved& solved) {
    const auto first_edit =
        static_cast<std::size_t>(std::ranges::find(solved.edits, true) - solved.edits.begin());
    const Play& start = solved.states[first_edit];
    const Lesson& lesson = start->lesson();
    if (first_edit == solved.actions.size()) {
        CHECK(lesson.tools.empty()); // So there is no weight that a cheat could change.
        return;
    }
    const auto tidied = [&](std::vector<Action> cheat) {
        cheat.insert(cheat.end(), {action::Mirror{}, action::Limit{lesson.limit}, action::Normalize{}});
        return cheat;
    };
    const action::Flood flood{{start.joint(), PaintMode::replace, 1}};
    const action::Flood drain{{start.joint(), PaintMode::replace, 0}};
    const auto fails = [&](std::size_t from, const std::vector<Action>& cheat) {
        return !solved.with_cheat(from, cheat)->complete();
    };
    CHECK_MESSAGE(fails(first_edit, {}), "mending nothing");
    CHECK_MESSAGE((!lesson.allows(Tool::paint) || fails(first_edit, tidied({flood}))),
                  "flooding to one bone");
    CHECK_MESSAGE(fails(first_edit, {flood, action::AutoNormalize{false}, drain, action::Fill{}}),
                  "deleting all weights");
    if (!lesson.has(Step::fix)) {
        CHECK_MESSAGE(fails(first_edit, {action::Bind{}}), "binding again");
        return;
    }
    CHECK_MESSAGE(
        (!lesson.allows(Tool::smooth) || fails(first_edit, tidied({action::Smooth{200}, action::Fill{}}))),
        "smoothing 200 times");

    const auto mended = static_cast<std::size_t>(solved.edits.rend() -
                                                 std::find(solved.edits.rbegin(), solved.edits.rend(), true));
    CHECK_MESSAGE(fails(mended, {action::Select{}, action::Lock{.on = false}, action::Bind{}}),
                  "binding again");
    Play at_rest = solved.states[mended];
    at_rest.all(
        {action::SetPose{}, action::Screenshot{ShotRole::after}, action::Reflect{"It looks fine now."}});
    CHECK_MESSAGE(!at_rest->met(Criterion::fixed), "the after picture at rest");

    // Where counts are all that is wrong, the prompt does mend them, and the learner has still to spot and to
    // prove.
    const action::Prompt prompt{start->filled_in(skinning_pack().prompt)};
    CHECK_MESSAGE(!Play(solved.states[1]).all({prompt}).finish()->complete(), "the prompt alone");
    // A learner's own fault may be on one side alone, and then mirroring is a fair way to mend it.
    if (solved.first<action::Stroke>() < solved.actions.size() && !lesson.needs_model()) {
        CHECK_MESSAGE(fails(first_edit, {prompt}), "the prompt in place of the brush");
    }
}

void check_lesson(const char* id) {
    const auto lesson = builtin_lesson(id);
    constexpr Seed seeds_cheated = 2;
    for (Seed seed = 0; seed < std::max<std::size_t>(lesson->variants.size(), seeds_cheated); ++seed) {
        CAPTURE(seed);
        const Solved solved(lesson->needs_model() ? Play(load_character(*lesson, seed, "builtin:human"), seed)
                                                  : Play(id, seed));
        const Play& end = solved.states.back();
        CHECK(end->complete());
        CHECK_FALSE(end->step());
        CHECK_FALSE(end->with_help());
        for (const LessonStep& step : lesson->steps) {
            CHECK_FALSE(says(end->filled_in(step.text), "{"));
        }
        if (seed < seeds_cheated) {
            check_idle_cheats(solved);
            check_guessing(solved);
            check_editing_cheats(solved);
        }
    }
}

const std::vector<const char*> syllabus{
    "what-is-a-weight", "shoulder", "finger",    "candy-wrapper", "bleed",
    "left-behind",      "mushy",    "mirror",    "painting",      "choose-a-bind",
    "move-the-joint",   "export",   "rest-pose", "capstone",      "own-model"};

} // namespace

TEST_CASE("the solutions complete every lesson, and the cheats do not") {
    for (const auto& lesson : skinning_pack().lessons) {
        SUBCASE(lesson->id.c_str()) {
            check_lesson(lesson->id.c_str());
        }
    }
}

TEST_CASE("the pack has the whole syllabus, and every lesson all its parts") {
    const Pack& pack = skinning_pack();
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
