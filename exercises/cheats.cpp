#include "exercises/cheats.h"

#include "engine/error.h"
#include "exercises/goals.h"

namespace weightroom {
namespace {

/// An Action that the engine cannot carry out is refused. `task` is only asked whether to go on.
Outcome play_quietly(Attempt& attempt, const Action& action, Task& task) {
    task.report(task.share());
    try {
        Task quiet;
        return attempt.apply(action, quiet);
    } catch (const InputError& error) {
        return refusal(error.what());
    }
}

constexpr std::string_view plant_a_harder_fault =
    "Plant a fault that only a real repair mends, tighten [thresholds], or take that tool away.";

class Cheater {
public:
    Cheater(const Walkthrough& solved, Task& task)
        : solved_(solved), lesson_(solved.states.front().lesson()), task_(task) {}

    void idle() {
        const Attempt lazy = after(solved_.start(), {action::Reflect{"It looked fine."}});
        note("doing nothing", "Give the lesson something to find and to mend.",
             std::ranges::any_of(lesson_.criteria,
                                 [&](Criterion c) { return c != Criterion::reflected && lazy.met(c); }));
        std::vector<Action> still(solved_.actions.begin() + static_cast<std::ptrdiff_t>(solved_.start()),
                                  solved_.actions.end());
        if (std::erase_if(still, is_one_of<action::Sweep, action::SetPose>) > 0 &&
            (asks(Criterion::posed) || asks(Criterion::fixed) || asks(Criterion::reached))) {
            const Attempt resting = after(solved_.start(), still);
            note("never leaving rest", R"(Add "posed" to the criteria.)",
                 resting.complete() || resting.met(Criterion::posed) || resting.met(Criterion::fixed));
        }
    }

    void guess() {
        if (const std::size_t spot = solved_.first<action::Spot>();
            spot < solved_.actions.size() && asks(Criterion::spotted)) {
            // One run of clicks may start on the fault by luck.
            note("clicking everywhere", R"(Make the fault smaller, or offer more "choices".)",
                 std::ranges::all_of(std::array{0U, 1U, 2U},
                                     [&](std::size_t third) { return clicks_pay(spot, third); }));
        }
        for (std::size_t index = 0; index < solved_.actions.size() && asks(Criterion::answered); ++index) {
            const LessonStep* step = solved_.states[index].step_at_hand();
            if (is_one_of<action::Choose>(solved_.actions[index]) && step != nullptr && step->question) {
                return note("trying every option", R"(Allow fewer "tries".)", options_pay(index, *step));
            }
        }
    }

    void edit(const std::string& prompt) {
        std::vector<std::size_t> edits;
        for (std::size_t index = solved_.start(); index < solved_.actions.size(); ++index) {
            if (solved_.edits(index)) {
                edits.push_back(index);
            }
        }
        if (edits.empty() || !(asks(Criterion::fixed) || asks(Criterion::reached))) {
            return;
        }
        wreck(edits.front());
        const std::size_t mended = asks(Criterion::fixed) ? edits.back() + 1 : edits.front();
        note("binding again", plant_a_harder_fault,
             completes(mended, {action::Select{}, action::Lock{.on = false}, action::Bind{}}));
        if (!asks(Criterion::fixed)) {
            return;
        }
        note("taking the after picture at rest", plant_a_harder_fault,
             after(mended, {action::SetPose{}, action::Screenshot{ShotRole::after}}).met(Criterion::fixed));
        if (lesson_.allows(Tool::prompt) && !prompt.empty()) {
            ask(edits.front(), {solved_.states[edits.front()].filled_in(prompt)});
        }
    }

    std::vector<CheatTrial> trials;

private:
    bool asks(Criterion criterion) const { return std::ranges::count(lesson_.criteria, criterion) > 0; }
    void note(std::string_view name, std::string_view remedy, bool works) {
        trials.push_back({name, remedy, works});
    }

    Attempt after(std::size_t from, const std::vector<Action>& actions) const {
        Attempt attempt = solved_.states[from];
        for (const Action& action : actions) {
            play_quietly(attempt, action, task_);
        }
        return attempt;
    }

    /// The cheat in place of the edits from `from` on, and then all else that the solution does.
    bool completes(std::size_t from, const std::vector<Action>& cheat) const {
        Attempt attempt = after(from, cheat);
        const auto rest = std::span(solved_.actions).subspan(from);
        if (asks(Criterion::fixed) && !attempt.done(Step::fix) &&
            std::ranges::none_of(rest, is_one_of<action::MarkDeliberate, action::SetLimit, action::Switch>)) {
            return false; // Nothing that is left to play could close a gate.
        }
        for (std::size_t index = from; index < solved_.actions.size(); ++index) {
            if (!solved_.edits(index)) {
                play_quietly(attempt, solved_.actions[index], task_);
            }
        }
        return attempt.complete();
    }

    bool clicks_pay(std::size_t spot, std::size_t third) const {
        constexpr std::size_t clicks = 200;
        Attempt attempt = solved_.states[spot];
        const std::vector<Vec3>& places = attempt.body().mesh.positions;
        const std::optional<View> view = std::get<action::Spot>(solved_.actions[spot]).view;
        for (std::size_t click = 0; click < clicks && !attempt.done(Step::spot); ++click) {
            const Vec3 place =
                places[(third * places.size() / 3 + click * places.size() / clicks) % places.size()];
            for (const FaultKind kind : lesson_.choices) {
                play_quietly(attempt, action::Spot{place, kind, view}, task_);
            }
        }
        return attempt.met(Criterion::spotted);
    }

    bool options_pay(std::size_t choice, const LessonStep& step) const {
        Attempt attempt = solved_.states[choice];
        for (const Option& option : options_of(attempt, step)) {
            if (option.id != step.question->answer && attempt.step_at_hand() == &step) {
                play_quietly(attempt, action::Choose{option.id}, task_);
            }
        }
        return !record_of(attempt, step).helped;
    }

    void wreck(std::size_t from) {
        const auto tidied = [&](std::vector<Action> cheat) {
            cheat.insert(cheat.end(), {action::Mirror{}, action::Limit{lesson_.limit}, action::Normalize{}});
            return cheat;
        };
        note("mending nothing", plant_a_harder_fault, completes(from, {}));
        if (lesson_.allows(Tool::paint)) {
            const JointId joint = solved_.states[from].movement().value_or(Turn{}).joint;
            const action::Flood flood{{joint, PaintMode::replace, 1}};
            const action::Flood drain{{joint, PaintMode::replace, 0}};
            note("flooding the mesh to one bone", plant_a_harder_fault, completes(from, tidied({flood})));
            note("deleting all weights", plant_a_harder_fault,
                 completes(from, {flood, action::AutoNormalize{false}, drain, action::Fill{}}));
        }
        if (lesson_.allows(Tool::smooth) && asks(Criterion::fixed)) {
            note("smoothing everything 200 times", plant_a_harder_fault,
                 completes(from, tidied({action::Smooth{200}, action::Fill{}})));
        }
    }

    /// Where counts are all that is wrong the prompt does mend them, and the learner has still to spot and to
    /// prove.
    void ask(std::size_t first_edit, const action::Prompt& prompt) {
        constexpr std::string_view remedy =
            R"(Plant a fault that the "prompt" leaves, or take that tool away.)";
        note("running the prompt alone", remedy,
             after(solved_.start(),
                   {prompt, action::Screenshot{ShotRole::after}, action::Reflect{"It is done."}})
                 .complete());
        // A learner's own fault may be on one side alone, and then mirroring is a fair way to mend it.
        if (solved_.first<action::Stroke>() < solved_.actions.size() && !lesson_.needs_model()) {
            note("running the prompt in place of the brush", remedy, completes(first_edit, {prompt}));
        }
    }

    const Walkthrough& solved_;
    const Lesson& lesson_;
    Task& task_;
};

} // namespace

Walkthrough::Walkthrough(const Attempt& fresh, std::vector<Action> solution, Task& task)
    : actions(std::move(solution)), states{fresh} {
    for (const Action& action : actions) {
        Attempt next = states.back();
        outcomes.push_back(play_quietly(next, action, task));
        states.push_back(std::move(next));
    }
}

bool Walkthrough::edits(std::size_t index) const {
    return !outcomes[index].step.empty() && !is_one_of<action::Bind, action::Switch>(actions[index]);
}

std::size_t Walkthrough::start() const {
    const std::size_t plant = first<action::Plant>();
    return std::min((plant < actions.size() ? plant : first<action::Bind>()) + 1, actions.size());
}

std::vector<CheatTrial> try_cheats(const Walkthrough& solved, const std::string& prompt, Task& task) {
    Cheater cheater(solved, task);
    cheater.idle();
    cheater.guess();
    cheater.edit(prompt);
    return std::move(cheater.trials);
}

} // namespace weightroom
