// Goals, questions and setups: how they are judged, saved and read.

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "exercises/saved.h"
#include "tests/exercises/studies.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

constexpr std::string_view on_the_tube = R"(title = "T"
aim = "A"
minutes = 1
steps = "steps.md"
model = "builtin:tube"
criteria = ["reflected"]
tools = ["normalize", "fill", "table"]
question = "Q"
model_answer = "M"
[[variant]]
joint = "upper"
faults = [{ kind = "unweighted", at = [0, 0.8, 0.1], radius = 0.06 }]
[[step]]
title = "Try"
)";

/// A lesson on the tube with a patch of unweighted skin, whose one step of its own goes on with `rest`.
std::shared_ptr<const Lesson> lesson_with(std::string_view rest) {
    const TempDir pack;
    std::filesystem::create_directory(pack / "one");
    write_text(pack / "pack.toml", "format = 2\nid = 'p'\ntitle = 'P'\nversion = '1'\nlessons = ['one']");
    write_text(pack / "one/steps.md", "## Bind\nb\n## Try\nt\n## Reflect\nr\n");
    write_text(pack / "one/lesson.toml", std::string(on_the_tube).append(rest));
    return read_pack(pack.path()).lessons.front();
}

Play bound(const std::shared_ptr<const Lesson>& lesson) {
    Task task;
    Play play("what-is-a-weight");
    play.attempt = Attempt(lesson, 0, load_character(*lesson, 0, std::nullopt), task);
    play(action::Bind{});
    return play;
}

std::string complaint_about(std::string_view rest) {
    return complaint([&] { bound(lesson_with(rest)); });
}

/// An attempt whose every Action is stored, as a session stores it.
struct Kept {
    explicit Kept(std::string_view lesson) : play(lesson), character(save_character(play.attempt)) {}

    void operator()(const Action& action) {
        if (const auto id = play(action).checkpoint) {
            checkpoints[*id] = save_checkpoint(play->bench(), *id);
        }
    }
    void play_to(std::string_view title) {
        for (const Action& action : play.solution()) {
            if (title_at_hand(play) != title) {
                (*this)(action);
            }
        }
    }
    Play reopened() const {
        Task task;
        Play again = play;
        again.attempt = reopen_attempt(
            builtin_lesson(play->lesson().id), 0, character, save_state(play.attempt),
            [&](CheckpointId id) { return checkpoints.at(id); }, task);
        return again;
    }

    Play play;
    Bytes character;
    std::map<CheckpointId, Bytes> checkpoints;
};

} // namespace

TEST_CASE(
    "an experiment waits for its Action, tells its reading, and traps nobody who has mended the fault") {
    const auto lesson = lesson_with(R"([step.goal]
after = ["normalize"]
targets = [{ of = "unweighted", at_least = 1 }]
reply = "Still {unweighted}."
unless = [{ of = "unweighted", at_most = 0 }]
otherwise = "Filled.")");
    Play play = bound(lesson);
    const auto bare = std::ranges::count_if(play->bench().weights(), &Influences::empty);
    REQUIRE(bare > 0);
    play(action::Sweep{});
    CHECK(title_at_hand(play) == "Try");
    Play other = play;
    CHECK(says(play(action::Normalize{}).reply, "Still " + std::to_string(bare) + "."));
    CHECK(play->met(Criterion::reached));
    CHECK(says(other(action::Fill{}).reply, "Filled."));
    CHECK(other->met(Criterion::reached));
}

TEST_CASE("a goal counts only in its turn and in its setup, and then stays reached") {
    Play play("what-is-a-weight");
    play.pose();
    const action::Vertex vertex{watched_vertex(play.attempt).value()};
    const auto weigh = [&](float lower, float upper) {
        play.all({action::SetWeight{vertex, 0, lower}, action::SetWeight{vertex, 1, upper}});
    };
    weigh(0, 0);
    weigh(0.5F, 0.45F);
    CHECK(title_at_hand(play) == "Half each");
    weigh(0.5F, 0.5F);
    CHECK(title_at_hand(play) == "A total of 0");
    play(action::Switch{"blender"});
    weigh(0, 0);
    CHECK(title_at_hand(play) == "A total of 0");
    play(action::Switch{"game"});
    play(action::Undo{});
    CHECK(title_at_hand(play) == "A total of 2");
}

TEST_CASE("a goal can be skipped once its hints are read, and is then not earned") {
    Play play = played_to("what-is-a-weight", "Another runtime");
    const action::Choose skip{std::string(skip_option)};
    CHECK_FALSE(play(skip).accepted());
    play(action::Hint{});
    CHECK(play(skip).accepted());
    CHECK(title_at_hand(play) == "Predict");
    CHECK(play->with_help());
    CHECK_FALSE(play->met(Criterion::reached));
}

TEST_CASE("one wrong answer is forgiven, and a second shows the answer and earns nothing") {
    Play play = played_to("what-is-a-weight", "Predict");
    CHECK_FALSE(play(action::Choose{"no such option"}).accepted());
    CHECK(play(action::Choose{"origin"}).tone == Tone::miss);
    CHECK_FALSE(play(action::Choose{"origin"}).accepted());
    Play careful = play;
    careful(action::Choose{"halfway"});
    CHECK(careful->met(Criterion::answered));

    CHECK(says(play(action::Choose{"rest"}).reply, "The answer is “Halfway between the two dots”"));
    CHECK_FALSE(play(action::Choose{"halfway"}).accepted());
    play(action::Reflect{"I guessed."});
    CHECK(play->step_at_hand() == nullptr);
    CHECK(play->with_help());
    CHECK_FALSE(play->complete());
}

TEST_CASE("over a few seeds the right option stands in every place") {
    std::set<std::ptrdiff_t> places;
    for (Seed seed = 0; seed < 16; ++seed) {
        const Play play("what-is-a-weight", seed);
        const LessonStep& step = *std::ranges::find(play->lesson().steps, Step::choose, &LessonStep::kind);
        const std::vector<Option> options = options_of(play.attempt, step);
        places.insert(std::ranges::find(options, step.question->answer, &Option::id) - options.begin());
    }
    CHECK(places == std::set<std::ptrdiff_t>{0, 1, 2, 3});
}

TEST_CASE("a switch of runtime leaves the edited weights and their history alone") {
    Play play = played_to("what-is-a-weight", "Another runtime");
    const Workbench before = play->bench();
    CHECK(skinning_of(play.attempt).use == WeightUse::raw);
    CHECK_FALSE(play(action::Switch{"unity"}).accepted());
    play(action::Switch{"blender"});
    CHECK(skinning_of(play.attempt).use == WeightUse::normalized);
    CHECK(play->bench().shared_weights() == before.shared_weights());
    CHECK(play->bench().history() == before.history());
}

TEST_CASE("an attempt reopens in its setup, with that setup's weights and its goals still reached") {
    Kept kept("candy-wrapper");
    kept.play_to("Two cures");
    kept(action::Switch{"twist"});
    const Play again = kept.reopened();
    CHECK(title_at_hand(again) == "Two cures");
    CHECK(setup_on(again.attempt)->id == "twist");
    CHECK(again->bench().weights() == kept.play->bench().weights());
    CHECK(read(again, Quantity::girth) > 90);
}

TEST_CASE("a moved joint reopens where it was put, and undo takes it and its bind back") {
    Kept kept("move-the-joint");
    kept.play_to("Test again");
    Play again = kept.reopened();
    CHECK(read(again, Quantity::offset) == doctest::Approx(100 * std::hypot(0.004, 0.005)).epsilon(0.01));
    again(action::Undo{});
    CHECK(read(again, Quantity::offset) == doctest::Approx(100 * std::hypot(0.055, 0.07)).epsilon(0.01));
    CHECK(again->bench().weights() == played_to("move-the-joint", "Move it")->bench().weights());
    CHECK_FALSE(again(action::MoveJoint{joint_named(again, "head"), {0, 1.6F, 0}}).accepted());
}

TEST_CASE("a goal, a question or a study that cannot work is refused with its cause") {
    const std::string goal = "[step.goal]\nreply = 'r'\n";
    const std::string sound = goal + "after = ['fill']\n";
    const std::string options =
        "[step.question]\noptions = [{ id = 'a', text = 't', reply = 'r' }, { id = 'b', text = 't', reply = "
        "'r' }]\n";
    const std::string setup = "[[study.setup]]\nid = 'a'\ntitle = 'A'\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {goal + "targets = [{ of = 'girht', at_most = 1 }]",
         R"(lesson.toml, line 17: "of" must be one of: weight,)"},
        {goal + "targets = [{ of = 'girth' }]", "a bound in it"},
        {goal + "targets = [{ of = 'girth', at_least = 2, at_most = 1 }]", R"(no less than "at_least")"},
        {goal + "targets = [{ of = 'sum', at_most = 1 }]", R"(none is "watched")"},
        {goal + "targets = [{ of = 'angle', joint = 'uper', at_most = 1 }]", R"(Did you mean "upper"?)"},
        {goal + "after = ['normalise']", R"("normalise" is none)"},
        {goal + "setup = 'game'", R"(a setup "game" that is not there)"},
        {options + "answer = 'c'", "the id of one of the options"},
        {options + "answer = 'a'\ntries = 2", "fewer than the options"},
        {options + "answer = 'a'\nsetups = true", "which is no setup"},
        {sound + setup + setup, "ids that all differ"},
        {sound + setup + "weights = 'rare'", "one of: normalized, raw"},
        {sound + setup + "twist = true", R"("twist_bones" must be from 1)"},
        {sound + setup + "variants = [1]", "Variant 0 has 0"},
    };
    CHECK(complaint_about(sound + setup).empty());
    for (const auto& each : cases) {
        const std::string said = complaint_about(each.first);
        CHECK_MESSAGE(says(said, each.second), said);
    }
}

} // namespace weightroom::test
