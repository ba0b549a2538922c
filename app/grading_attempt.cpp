#include "app/grading_attempt.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/open_work.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// Hours of painting come to a tenth of this. More would only hold up the rest of the class.
constexpr std::size_t most_actions_judged = 20'000;

struct FlagWords {
    std::string_view name;
    std::string_view title;
};

constexpr std::array<FlagWords, all_flag_kinds.size()> flag_words{{
    {"marks_disagree", "Stored marks disagree"},
    {"checkpoints_differ", "Weights do not follow from the Actions"},
    {"scripted", "Scripted"},
    {"identical_actions", "Same Actions as another student"},
    {"wrong_variant", "Not their variant"},
    {"version", "Another version"},
    {"taken_on_trust", "Weights from another model"},
    {"unjudged", "Could not be judged"},
}};

StoredAttempt stored_attempt(const progress::HandIn& hand_in, const progress::HandedWork& work,
                             const std::shared_ptr<const Lesson>& lesson) {
    if (work.entries.size() > most_actions_judged) {
        throw InputError(fmt::format("It has over {} Actions.", most_actions_judged));
    }
    StoredAttempt stored{lesson, static_cast<Seed>(work.header.seed),
                         hand_in.models[static_cast<std::size_t>(work.model)]};
    for (const progress::Entry& entry : work.entries) {
        stored.actions.push_back({entry.action.json, entry.action.outcome == name_of(Tone::refused),
                                  entry.checkpoint ? &entry.checkpoint->weights : nullptr});
    }
    return stored;
}

/// At the same moment as an `Achievement`.
std::vector<Criterion> criteria_claimed(const progress::HandedWork& work, const Lesson& lesson) {
    std::vector<Criterion> claimed = lesson.criteria;
    if (std::ranges::any_of(work.entries, [](const auto& entry) { return entry.action.complete; })) {
        return claimed;
    }
    std::map<std::string, bool> met;
    for (const progress::Entry& entry : work.entries) {
        for (const auto& [name, now_met] : entry.criteria) {
            met[name] = now_met;
        }
    }
    std::erase_if(claimed, [&](Criterion criterion) { return !met[std::string(name_of(criterion))]; });
    return claimed;
}

/// Empty when the versions are the instructor's.
std::string versions_text(const progress::AttemptHeader& header, const Lesson& lesson) {
    std::string text;
    if (header.pack_version != lesson.pack_version) {
        text = fmt::format("It was made with version {} of the pack, and yours is {}. ", header.pack_version,
                           lesson.pack_version);
    }
    if (header.judge_version != judge_version) {
        text += fmt::format("It was made with version {} of Weightroom's judge, and yours is {}. ",
                            header.judge_version, judge_version);
    }
    return text;
}

std::string criteria_text(const std::vector<Criterion>& criteria) {
    return criteria.empty() ? "nothing" : names_of(criteria);
}

void flag_differences(GradedAttempt& attempt, const Lesson& lesson, const Rejudged& result) {
    const bool agree = attempt.stored == attempt.judged.met;
    const std::string both = fmt::format("The student's copy has it meeting {}. Judged again, it meets {}.",
                                         criteria_text(attempt.stored), criteria_text(attempt.judged.met));
    if (const std::string versions = versions_text(attempt.header, lesson); !versions.empty()) {
        attempt.flags.push_back(
            {FlagKind::version,
             versions +
                 (attempt.by_checkpoints
                      ? "Its edits give other weights now, so its stored weights were judged. "
                      : "") +
                 (agree ? "Both judge it alike."
                        : both + " The versions may be why: look before the mark stands.")});
        return;
    }
    constexpr std::string_view innocent =
        " A lesson that was changed without a new pack version does this too.";
    if (!agree) {
        attempt.flags.push_back(
            {FlagKind::marks_disagree, both + std::string(result.diverges ? "" : innocent)});
    }
    if (result.diverges) {
        attempt.flags.push_back(
            {FlagKind::checkpoints_differ,
             fmt::format(
                 "The weights stored at Action {} are not those that it gives. The mark is for what the "
                 "Actions give.{}",
                 *result.diverges + 1, innocent)});
    }
}

void judge_again(JudgedWork& judged, const StoredAttempt& stored, Rejudger& rejudger, Task& task) {
    GradedAttempt& attempt = judged.attempt;
    const auto heed_cancel = [&](const auto&...) { task.report(task.share()); };
    Rejudged result = rejudger.rejudge(stored, EditSource::actions, heed_cancel);
    if (result.diverges && result.achievement.met.size() < attempt.stored.size() &&
        !versions_text(attempt.header, *stored.lesson).empty()) {
        Rejudged kinder = rejudger.rejudge(stored, EditSource::checkpoints, heed_cancel);
        if (kinder.achievement.met.size() > result.achievement.met.size()) {
            result = std::move(kinder);
            attempt.by_checkpoints = true;
        }
    }
    attempt.judged = result.achievement;
    attempt.spots = result.spots;
    attempt.faults = result.faults;
    for (const std::string& answer : result.answers) {
        attempt.reflections.push_back({result.question, answer});
    }
    judged.fingerprint = result.fingerprint;
    flag_differences(attempt, *stored.lesson, result);
    if (result.transferred) {
        attempt.flags.push_back(
            {FlagKind::taken_on_trust,
             "It transfers weights from a model that is not in the hand-in, so the stored "
             "weights of that step were judged."});
    }
}

} // namespace

std::string_view name_of(FlagKind kind) {
    return flag_words[static_cast<std::size_t>(kind)].name;
}

std::string_view title_of(FlagKind kind) {
    return flag_words[static_cast<std::size_t>(kind)].title;
}

bool casts_doubt(FlagKind kind) {
    return kind != FlagKind::version && kind != FlagKind::taken_on_trust && kind != FlagKind::unjudged;
}

JudgedWork judge_work(const progress::HandIn& hand_in, std::size_t work,
                      const std::shared_ptr<const Lesson>& lesson, const Marking& marking, Rejudger& rejudger,
                      Task& task) {
    const progress::HandedWork& handed = hand_in.work[work];
    JudgedWork judged{
        lesson.get(),
        {.work = work,
         .header = handed.header,
         .updated = handed.entries.empty() ? handed.header.started : handed.entries.back().action.at,
         .actions = handed.entries.size(),
         .stored = criteria_claimed(handed, *lesson)}};
    GradedAttempt& attempt = judged.attempt;
    attempt.header.learner = hand_in.sender.name;
    const auto began = static_cast<std::size_t>(handed.header.started.time_since_epoch().count());
    for (const progress::Entry& entry : handed.entries) {
        judged.trail.push_back(std::hash<std::string>{}(
            fmt::format("{} {} {}", judged.trail.empty() ? began : judged.trail.back(),
                        entry.action.at.time_since_epoch().count(), entry.action.json)));
    }
    try {
        judge_again(judged, stored_attempt(hand_in, handed, lesson), rejudger, task);
        attempt.mark = mark_for(*lesson, marking, attempt.judged);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        attempt.gradable = false;
        attempt.flags.push_back({FlagKind::unjudged, versions_text(handed.header, *lesson) + error.what()});
    }
    if (handed.header.scripted) {
        attempt.flags.push_back(
            {FlagKind::scripted, "It was run from a file of Actions, and not in the window."});
    }
    return judged;
}

ReplayedAttempt replay_attempt(const GradedAttempt& attempt, const std::shared_ptr<const Lesson>& lesson,
                               Task& task) {
    progress::HandIn hand_in = read_hand_in(attempt.place);
    progress::HandedWork* work = attempt.work < hand_in.work.size() ? &hand_in.work[attempt.work] : nullptr;
    if (work == nullptr || work->header.started != attempt.header.started ||
        work->header.lesson != attempt.header.lesson || work->entries.size() != attempt.actions) {
        throw InputError(attempt.place.title() + " has changed since it was graded. Grade the class again.");
    }
    const StoredAttempt stored = stored_attempt(hand_in, *work, lesson);
    Rejudger rejudger;
    ReplayedAttempt replayed{rejudger.fresh(stored)};
    rejudger.rejudge(
        stored, attempt.by_checkpoints ? EditSource::checkpoints : EditSource::actions,
        [&](const std::optional<Action>& action, const Outcome& outcome, const Attempt& after) {
            progress::Entry& entry = work->entries[replayed.steps.size()];
            replayed.steps.push_back({entry.action, action, outcome, after, std::move(entry.screenshots)});
            task.report(static_cast<float>(replayed.steps.size()) / static_cast<float>(attempt.actions));
        });
    return replayed;
}

} // namespace weightroom
