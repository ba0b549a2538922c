#include "exercises/rejudging.h"

#include <cmath>

#include "exercises/judge.h"
#include "exercises/rejudging_notes.h"
#include "exercises/saved_parts.h"

namespace weightroom {
namespace {

/// Two machines may round differently. That moves a weight by far less than this summed difference, but where
/// two weights tie it can change which a limit drops, so this share of the vertices may differ by more.
constexpr float checkpoint_tolerance = 0.002F;
constexpr double checkpoint_stray_share = 0.001;

/// Well above any sum that the tools can make.
constexpr float heaviest_stored_row = 1000;
/// A whole turn each way.
constexpr float widest_stored_degrees = 720;

bool has_sane_sums(const Weights& weights) {
    return std::ranges::all_of(weights,
                               [](const Influences& row) { return weight_sum(row) <= heaviest_stored_row; });
}

RiggedCharacter own_character(std::span<const std::uint8_t> bytes) {
    const auto finite = [](Vec3 place) { return std::isfinite(dot(place, place)); };
    const auto sound = [&](const Joint& joint) {
        return finite(joint.head) && !joint.tips.empty() && std::ranges::all_of(joint.tips, finite) &&
               std::ranges::all_of(joint.motions, [&](const Motion& motion) {
                   return finite(motion.axis) && motion.min_degrees <= 0 && motion.max_degrees >= 0 &&
                          motion.max_degrees - motion.min_degrees <= widest_stored_degrees;
               });
    };
    try {
        RiggedCharacter rig = saving::unpack_character(bytes);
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
std::optional<Weights> stored_weights(const Attempt& before, const Bytes* checkpoint,
                                      const Skeleton& skeleton) {
    try {
        const Weights& present = before.bench().weights();
        Weights weights =
            checkpoint == nullptr ? present : saving::with_checkpoint(present, *checkpoint, skeleton);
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
        const RiggedCharacter rig = own_character(character);
        return rig.mesh.triangles == body.mesh.triangles &&
               std::ranges::equal(rig.skeleton.joints, body.skeleton.joints, {}, &Joint::name, &Joint::name);
    } catch (const InputError&) {
        return false;
    }
}

std::optional<Tool> tool_used_by(const Action& action) {
    return std::visit([]<typename Kind>(const Kind&) { return tool_needed_by<Kind>(); }, action);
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

/// Beyond the choice of a variant.
bool start_depends_on_seed(const Lesson& lesson) {
    return lesson.random_faults > 0 || lesson.study;
}

std::optional<Action> action_in(const StoredAction& stored, const Body& body) {
    try {
        return parse_action(stored.json, body.mesh, body.skeleton);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

struct Rejudger::Prepared {
    std::shared_ptr<const Lesson> lesson; ///< It owns the variant.
    std::mutex making;
    std::optional<Attempt> fresh;
    std::optional<Attempt> bound; ///< With the first seed that was asked for, which most students have.
    Outcome binding;
};

std::shared_ptr<const Rejudger::Prepared> Rejudger::prepared(const StoredAttempt& stored) {
    const Lesson& lesson = *stored.lesson;
    if (lesson.needs_model()) {
        return nullptr;
    }
    std::unique_lock listing(mutex_);
    std::shared_ptr<Prepared>& kept = kept_[&lesson.variant(stored.seed)];
    kept = kept ? kept : std::make_shared<Prepared>(stored.lesson);
    std::shared_ptr<Prepared> entry = kept;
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
    if (untouched && untouched->bound->seed() != stored.seed && start_depends_on_seed(*stored.lesson)) {
        untouched.reset();
    }
    const bool by_checkpoints =
        source == EditSource::checkpoints && has_same_mesh(stored.character, attempt.body());
    bool transferred = false;
    const auto play = [&](const Action& action, const Bytes* checkpoint) {
        if (const auto* bind = std::get_if<action::Bind>(&action);
            untouched && bind && *bind == action::Bind{}) {
            attempt = *untouched->bound;
            AttemptStorage::seed(attempt) = stored.seed;
            return untouched->binding;
        }
        const bool transfer = is_one_of<action::TransferWeights>(action);
        const bool adopt = checkpoint != nullptr && attempt.record().bound &&
                           (transfer || (by_checkpoints && tool_used_by(action)));
        if (auto weights =
                adopt ? stored_weights(attempt, checkpoint, attempt.body().skeleton) : std::nullopt) {
            Outcome outcome = apply_as_stored(attempt, action, std::move(*weights), task);
            transferred = transferred || (transfer && outcome.accepted());
            return outcome;
        }
        try {
            return attempt.apply(action, task);
        } catch (const InputError& error) {
            return refusal(error.what());
        }
    };

    RejudgingNotes notes;
    std::optional<std::size_t> diverges;
    for (std::size_t index = 0; index < stored.actions.size(); ++index) {
        const StoredAction& step = stored.actions[index];
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): playing changes the attempt.
        const Attempt before = attempt;
        const std::optional<Action> action = action_in(step, attempt.body());
        const Outcome outcome = !action        ? refusal("This Action does not fit the lesson's character.")
                                : step.refused ? refusal("This Action was refused.")
                                               : play(*action, step.checkpoint);
        if (!diverges && (step.checkpoint != nullptr || outcome.checkpoint)) {
            const auto weights = stored_weights(before, step.checkpoint, attempt.body().skeleton);
            if (!weights || !near_enough(*weights, attempt.bench().weights())) {
                diverges = index;
            }
        }
        if (outcome.accepted()) {
            untouched.reset();
            notes.add(*action, before, attempt, task);
        }
        watcher(action, outcome, attempt);
    }
    Rejudged result = notes.result(attempt);
    result.diverges = diverges;
    result.transferred = transferred;
    return result;
}

} // namespace weightroom
