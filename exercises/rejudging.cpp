#include "exercises/rejudging.h"

#include <cmath>
#include <iterator>
#include <sstream>

#include "exercises/judge.h"
#include "exercises/saved_parts.h"

namespace weightroom {
namespace {

/// Three or four for each lesson of a course.
constexpr std::size_t most_variants_kept = 64;

/// Two machines may round differently. That moves a weight by far less than this summed difference, but where
/// two weights tie it can change which a limit drops, so this share of the vertices may differ by more.
constexpr float checkpoint_tolerance = 0.002F;
constexpr double checkpoint_stray_share = 0.001;

/// Well above any sum that the tools can make.
constexpr float heaviest_stored_row = 1000;

/// Two learners may click the same pixel once, or give the same answer of a few words, but not both, and they
/// do not click the same pixels twice.
constexpr std::size_t telling_places = 2;
constexpr std::ptrdiff_t telling_words = 5;

bool has_sane_sums(const Weights& weights) {
    return std::ranges::all_of(weights,
                               [](const Influences& row) { return weight_sum(row) <= heaviest_stored_row; });
}

Rig own_character(std::span<const std::uint8_t> bytes) {
    const auto finite = [](Vec3 place) { return std::isfinite(dot(place, place)); };
    const auto sound = [&](const Joint& joint) {
        return finite(joint.head) && !joint.tips.empty() && std::ranges::all_of(joint.tips, finite) &&
               std::ranges::all_of(joint.motions, [&](const Motion& motion) {
                   return finite(motion.axis) && motion.min_degrees <= 0 && motion.max_degrees >= 0 &&
                          motion.max_degrees - motion.min_degrees <= 720;
               });
    };
    try {
        Rig rig = saving::unpack_character(bytes);
        saving::expect(std::ranges::all_of(rig.mesh.positions, finite) && !rig.mesh.triangles.empty() &&
                           std::ranges::all_of(rig.skeleton.joints, sound) && !rig.skeleton.joints.empty() &&
                           std::in_range<JointId>(rig.skeleton.joints.size()) && has_sane_sums(rig.weights),
                       "");
        return rig;
    } catch (const std::exception&) {
        throw InputError("The student's own model is damaged.");
    }
}

/// What the checkpoint makes of the attempt's weights. Nothing when it does not fit them.
std::optional<Weights> stored_weights(const Attempt& before, const Bytes* checkpoint) {
    try {
        const Weights& present = before.bench().weights();
        Weights weights =
            checkpoint == nullptr ? present : saving::with_checkpoint(present, *checkpoint, before.body().skeleton);
        return has_sane_sums(weights) ? std::optional(std::move(weights)) : std::nullopt;
    } catch (const saving::Json::exception&) {
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

bool near_enough(const Weights& stored, const Weights& played) {
    double strays = 0;
    for (std::size_t vertex = 0; vertex < played.size(); ++vertex) {
        strays += difference(stored[vertex], played[vertex]) > checkpoint_tolerance ? 1 : 0;
    }
    return strays <= checkpoint_stray_share * static_cast<double>(played.size());
}

bool has_same_mesh(std::span<const std::uint8_t> character, const Body& body) {
    try {
        const Rig rig = own_character(character);
        return rig.mesh.triangles == body.mesh.triangles &&
               std::ranges::equal(rig.skeleton.joints, body.skeleton.joints, {}, &Joint::name, &Joint::name);
    } catch (const InputError&) {
        return false;
    }
}

std::optional<Tool> tool_used_by(const Action& action) {
    return std::visit(
        []<typename Kind>(const Kind&) -> std::optional<Tool> {
            if constexpr (requires { Kind::tool; }) {
                return Kind::tool;
            }
            return std::nullopt;
        },
        action);
}

/// Judges the Action as if it had given these weights.
Outcome apply_as_stored(Attempt& attempt, const Action& action, Weights weights, Task& task) {
    Judge judge{attempt, AttemptStorage::bench(attempt), AttemptStorage::record(attempt), task};
    Outcome outcome = judge_edit(judge, tool_used_by(action), [&] {
        return commit_edit(judge.bench, std::move(weights), "The stored edit", "That changed nothing.");
    });
    if (outcome.accepted()) {
        check_goals(judge, action, outcome);
    }
    return outcome;
}

std::optional<FaultKind> newly_spotted(const Attempt& before, const Attempt& after) {
    const std::vector<KeyFault>& key = after.record().key;
    for (std::size_t index = 0; index < key.size(); ++index) {
        if (key[index].discovery == Discovery::spotted && key[index].finding.severity == Severity::fault &&
            before.record().key[index].discovery == Discovery::hidden) {
            return key[index].finding.kind;
        }
    }
    return std::nullopt;
}

/// The judge is asked which other name would have been right there.
std::optional<FaultKind> kind_under(const Attempt& before, action::Spot spot, Task& task) {
    const FaultKind named = spot.kind;
    for (const FaultKind kind : all_fault_kinds) {
        const auto is_kind = [&](const KeyFault& entry) { return entry.finding.kind == kind; };
        if (kind != named && std::ranges::any_of(before.record().key, is_kind)) {
            Attempt trial = before;
            spot.kind = kind;
            trial.apply(spot, task);
            if (const auto actual = newly_spotted(before, trial)) {
                return actual;
            }
        }
    }
    return std::nullopt;
}

std::vector<FaultMet> faults_met_in(const Attempt& attempt) {
    std::vector<FaultMet> faults;
    for (const KeyFault& entry : attempt.record().key) {
        if (entry.finding.severity != Severity::fault || !attempt.lesson().has(Step::spot)) {
            continue;
        }
        const auto known = std::ranges::find(faults, entry.finding.kind, &FaultMet::kind);
        if (known == faults.end()) {
            faults.push_back({entry.finding.kind, entry.discovery});
        } else if (known->discovery == Discovery::hidden || entry.discovery == Discovery::spotted) {
            known->discovery = entry.discovery;
        }
    }
    return faults;
}

Achievement achievement_of(const Attempt& attempt, bool begun) {
    Achievement achievement{attempt.lesson().criteria, attempt.complete(), attempt.record().hints,
                            attempt.with_help(), begun};
    std::erase_if(achievement.met, [&](Criterion criterion) { return !attempt.met(criterion); });
    return achievement;
}

/// Gathers what is worth knowing of each Action that is accepted.
class RejudgingNotes {
public:
    explicit RejudgingNotes(Rejudged& result) : result_(result) {}

    void add(const Action& action, const Attempt& before, const Attempt& after, Task& task) {
        if (!result_.achievement.complete) {
            result_.achievement =
                achievement_of(after, result_.achievement.begun || !is_one_of<action::Bind>(action));
        }
        if (const auto* reflect = std::get_if<action::Reflect>(&action)) {
            result_.answers.push_back(reflect->text);
            return;
        }
        played_ += action_text(action, after.body().skeleton);
        if (const auto* spot = std::get_if<action::Spot>(&action)) {
            if (const auto actual = newly_spotted(before, after)) {
                result_.spots.push_back({spot->kind, actual, true});
            } else if (after.record().misses > before.record().misses) {
                result_.spots.push_back({spot->kind, kind_under(before, *spot, task), false});
            }
        }
        const auto* stroke = std::get_if<action::Stroke>(&action);
        places_ += stroke != nullptr                                   ? stroke->dabs.size()
                   : is_one_of<action::Gradient>(action)               ? 2
                   : is_one_of<action::Spot, action::MoveJoint>(action) ? 1
                                                                        : 0;
    }

    std::optional<std::size_t> fingerprint() const {
        if (places_ >= telling_places) {
            return std::hash<std::string>{}(played_);
        }
        const std::string answer = result_.answers.empty() ? "" : result_.answers.back();
        std::istringstream words(answer);
        const auto count = std::distance(std::istream_iterator<std::string>(words), {});
        return count >= (places_ > 0 ? 1 : telling_words)
                   ? std::optional(std::hash<std::string>{}(played_ + answer))
                   : std::nullopt;
    }

private:
    Rejudged& result_;
    std::string played_;
    std::size_t places_ = 0; ///< That were picked by hand.
};

std::optional<Action> action_in(const StoredAction& stored, const Body& body) {
    try {
        return parse_action(stored.json, body.mesh, body.skeleton);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

struct Rejudger::Prepared {
    std::shared_ptr<const Lesson> lesson;
    const Variant* variant = nullptr;
    Seed seed = 0; ///< 0 where every seed of the variant starts alike.
    std::mutex making;
    std::optional<Attempt> fresh;
    std::optional<Attempt> bound;
    Outcome binding;
};

std::shared_ptr<const Rejudger::Prepared> Rejudger::prepared(const StoredAttempt& stored) {
    const Lesson& lesson = *stored.lesson;
    if (lesson.needs_model()) {
        return nullptr;
    }
    const Variant* variant = &lesson.variant(stored.seed);
    const Seed seed = lesson.random_faults > 0 || lesson.study ? stored.seed : 0;
    std::unique_lock listing(mutex_);
    const auto known = std::ranges::find_if(
        kept_, [&](const auto& kept) { return kept->variant == variant && kept->seed == seed; });
    if (known != kept_.end()) {
        kept_.splice(kept_.begin(), kept_, known);
    } else {
        kept_.push_front(std::make_shared<Prepared>(stored.lesson, variant, seed));
        kept_.resize(std::min(kept_.size(), most_variants_kept));
    }
    std::shared_ptr<Prepared> entry = kept_.front();
    listing.unlock();

    const std::scoped_lock making(entry->making);
    if (!entry->bound) {
        Task task;
        Attempt attempt(stored.lesson, stored.seed, load_character(lesson, stored.seed, std::nullopt), task);
        entry->fresh = attempt;
        entry->binding = attempt.apply(action::Bind{}, task);
        entry->bound = std::move(attempt);
    }
    return entry;
}

Attempt Rejudger::fresh(const StoredAttempt& stored) {
    Task task;
    const auto ready = prepared(stored);
    Attempt attempt =
        ready ? *ready->fresh : Attempt(stored.lesson, stored.seed, own_character(stored.character), task);
    AttemptStorage::seed(attempt) = stored.seed;
    return attempt;
}

Rejudged Rejudger::rejudge(const StoredAttempt& stored, EditSource source, const RejudgingWatcher& watcher) {
    Task task;
    Attempt attempt = fresh(stored);
    std::shared_ptr<const Prepared> untouched = prepared(stored);
    const bool by_checkpoints =
        source == EditSource::checkpoints && has_same_mesh(stored.character, attempt.body());
    Rejudged result;
    const auto play = [&](const Action& action, const Bytes* checkpoint) {
        if (const auto* bind = std::get_if<action::Bind>(&action); untouched && bind && *bind == action::Bind{}) {
            attempt = *untouched->bound;
            AttemptStorage::seed(attempt) = stored.seed;
            return untouched->binding;
        }
        const bool transfer = is_one_of<action::TransferWeights>(action);
        const bool adopt =
            checkpoint != nullptr && attempt.record().bound && (transfer || (by_checkpoints && tool_used_by(action)));
        if (auto weights = adopt ? stored_weights(attempt, checkpoint) : std::nullopt) {
            Outcome outcome = apply_as_stored(attempt, action, std::move(*weights), task);
            result.transferred = result.transferred || (transfer && outcome.accepted());
            return outcome;
        }
        try {
            return attempt.apply(action, task);
        } catch (const InputError& error) {
            return refusal(error.what());
        }
    };

    RejudgingNotes notes(result);
    for (std::size_t index = 0; index < stored.actions.size(); ++index) {
        const StoredAction& step = stored.actions[index];
        const Attempt before = attempt;
        const std::optional<Action> action = action_in(step, attempt.body());
        const Outcome outcome = !action        ? refusal("This Action does not fit the lesson's character.")
                                : step.refused ? refusal("This Action was refused.")
                                               : play(*action, step.checkpoint);
        if (!result.diverges && (step.checkpoint != nullptr || outcome.checkpoint)) {
            const auto weights = stored_weights(before, step.checkpoint);
            if (!weights || !near_enough(*weights, attempt.bench().weights())) {
                result.diverges = index;
            }
        }
        if (outcome.accepted()) {
            untouched.reset();
            notes.add(*action, before, attempt, task);
        }
        watcher(action, outcome, attempt);
    }
    result.faults = faults_met_in(attempt);
    result.fingerprint = notes.fingerprint();
    if (!stored.lesson->cards.empty()) {
        result.question = attempt.filled_in(stored.lesson->cards.front().question);
    }
    return result;
}

} // namespace weightroom
