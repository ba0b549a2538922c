#include "exercises/lesson_proof.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "assets/characters/characters.h"
#include "engine/error.h"
#include "engine/io/confined.h"
#include "engine/io/model.h"
#include "engine/io/text_file.h"
#include "engine/text.h"
#include "exercises/cheats.h"
#include "exercises/dealing.h"
#include "exercises/exhibit.h"
#include "exercises/goals.h"
#include "exercises/mending.h"
#include "exercises/sights.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;
using ProblemLevel = PackProblem::Level;

std::vector<Mention> mentions_in(const ReadingLog& log, const fs::path& file, std::string_view key) {
    std::vector<Mention> found;
    std::ranges::copy_if(log.mentions, std::back_inserter(found),
                         [&](const Mention& one) { return one.file == file && one.key == key; });
    return found;
}

bool is_ordinary_file(const fs::path& file) {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored);
}

/// Nothing when it cannot be read. One that is missing has been reported with the other files.
std::optional<Rig> rig_to_check(const std::string& model, ReadingLog& log) {
    try {
        if (const auto character = builtin_character(model)) {
            return make_character(*character);
        }
        return is_ordinary_file(model) ? std::optional(upright_rig(read_confined_model(model)))
                                       : std::nullopt;
    } catch (const InputError& error) {
        log.problems.push_back(problem_from(error.what(), model));
        return std::nullopt;
    }
}

void check_joint_names(const std::vector<Mention>& joints, const Skeleton& skeleton, ReadingLog& log) {
    for (const Mention& joint : joints) {
        try {
            find_joint(skeleton, joint.text);
        } catch (const InputError& error) {
            log.problems.push_back(joint.problem(error.what()));
        }
    }
}

/// The rig as its first variant has it, which may be with more joints.
Rig with_study_joints(Rig rig, const Lesson& lesson, const ReadingLog& log) {
    try {
        return (lesson.study || lesson.rigs()) && !log.unsound.contains(lesson.id)
                   ? Rig(load_character(lesson, 0, std::nullopt))
                   : rig;
    } catch (const InputError&) {
        return rig; // A joint is misnamed or a preparation fails, which is about to be said with its line.
    }
}

/// Returns the line of each Action. With no rig, that is all that it does.
std::vector<int> check_action_file(const fs::path& file, const Rig* rig, ReadingLog& log) {
    std::vector<int> numbers;
    std::string text;
    try {
        text = is_ordinary_file(file) ? read_text_file(file) : "";
    } catch (const InputError& error) {
        log.problems.push_back(problem_from(error.what(), file));
    }
    int number = 0;
    for (const std::string_view line : lines_of(text)) {
        ++number;
        try {
            if (!trimmed(line).empty() && !trimmed(line).starts_with('#')) {
                numbers.push_back(number);
                if (rig != nullptr) {
                    parse_action(line, rig->mesh, rig->skeleton);
                }
            }
        } catch (const InputError& error) {
            log.problems.push_back({file, number, error.what()});
        }
    }
    return numbers;
}

/// The variant's movements, and each angle that a goal asks for.
std::vector<Turn> stated_turns(const Attempt& attempt) {
    std::vector<Turn> turns = attempt.movements();
    for (const LessonStep& step : attempt.lesson().steps) {
        for (const Target& target : step.goal ? step.goal->targets : std::vector<Target>()) {
            if (target.of == Quantity::angle && target.at_least) {
                Turn& turn = turns.emplace_back(turn_of(target, attempt));
                turn.degrees = std::copysign(*target.at_least, turn.degrees);
            }
        }
    }
    return turns;
}

bool shows_in_range(const Finding& fault, const Attempt& attempt) {
    const Body& body = attempt.body();
    const auto shows = [&](const Turn& turn) {
        return std::ranges::any_of(with_twin(body, turn.joint), [&](JointId joint) {
            return plainness(fault, body, attempt.bench().weights(),
                             {pose_of({joint, turn.axis, turn.degrees})}) >= 1;
        });
    };
    return own_view(fault.kind) ||
           (attempt.movements().empty() ? shows(fault.worst)
                                        : std::ranges::any_of(stated_turns(attempt), shows));
}

/// Plays one seed, and writes down what comes of it.
class VariantProver {
public:
    VariantProver(std::shared_ptr<const Lesson> lesson, Seed seed, ReadingLog& log, Task& task)
        : proof{lesson->id, seed},
          lesson_(std::move(lesson)),
          variant_(lesson_->variant(seed)),
          log_(log),
          task_(task),
          place_{file_of(*lesson_)} {
        const std::vector<Mention> variants = mentions_in(log, place_.file, "variant");
        place_.line = variants.empty() ? 0 : variants[seed % variants.size()].line;
    }

    void prove(const std::string& prompt) {
        try {
            Task quiet;
            const Attempt fresh(lesson_, proof.seed,
                                load_character(*lesson_, proof.seed, stand_in_model(*lesson_)), quiet);
            check_ranges(fresh);
            const auto solution = solution_for(fresh);
            const Walkthrough played(fresh, solution.value_or(std::vector<Action>{action::Bind{}}), task_);
            const Attempt& start = played.states[played.start()];
            if (!start.record().bound) {
                return say(played.first<action::Bind>() < played.actions.size()
                               ? "cannot be bound. " + played.outcomes[played.first<action::Bind>()].reply
                               : R"(has a solution that never binds. Begin it with {"do": "bind"}.)");
            }
            check_start(start);
            if (solution) {
                check_solution(played);
            }
            if (proof.solution_passes && proof.starts_unsolved) {
                check_cheats(played, prompt);
            }
        } catch (const InputError& error) {
            say(std::string("cannot be played. ") + error.what());
        }
    }

    VariantProof proof;

private:
    void say(std::string_view what, ProblemLevel level = ProblemLevel::error) {
        PackProblem problem =
            place_.problem(fmt::format("the variant of seed {} {}", proof.seed, what), level);
        problem.on_screen =
            fmt::format("{}: {} {}", lesson_->title, variant_title(*lesson_, proof.seed), what);
        log_.problems.push_back(std::move(problem));
    }

    void check_ranges(const Attempt& fresh) {
        for (std::size_t index = 0; index < variant_.movements.size(); ++index) {
            const Movement& stated = variant_.movements[index];
            if (const float reached = fresh.movements()[index].degrees;
                std::abs(reached - stated.degrees) >= 1) {
                say(fmt::format(
                        R"(turns {} to {:.0f}°, but it stops at {:.0f}°. Change "degrees" or "axis".)",
                        stated.joint, stated.degrees, reached),
                    ProblemLevel::warning);
            }
        }
    }

    std::optional<std::vector<Action>> solution_for(const Attempt& fresh) {
        if (variant_.solution.empty() && !lesson_->needs_model() &&
            (lesson_->random_faults == 0 || (log_.for_students && !variant_.faults.empty()))) {
            constexpr std::string_view unproved =
                "it is not proved that it can be done, or that the cheats fail.";
            if (variant_.example) {
                say(R"(is the example, and has no "solution" to play. Record one.)");
            } else if (log_.for_students) {
                say(fmt::format("has no solution in a student's copy, so {}", unproved), ProblemLevel::note);
            } else {
                say(fmt::format(R"(has no "solution", so {} Record one.)", unproved), ProblemLevel::warning);
            }
            return std::nullopt;
        }
        Task quiet;
        return solution_of(fresh, quiet);
    }

    void check_start(const Attempt& start) {
        proof.starts_unsolved =
            !start.done(Step::fix) && std::ranges::none_of(lesson_->criteria, [&](Criterion criterion) {
                return start.met(criterion);
            });
        if (!proof.starts_unsolved) {
            say("is solved as soon as it is bound. Plant a fault, or set a goal that takes work.");
        }
        if (!lesson_->has_answer_key()) {
            return;
        }
        std::set<FaultKind> shown;
        for (const Finding* fault : faults_to_mend(start)) {
            if (!shown.contains(fault->kind) && shows_in_range(*fault, start)) {
                shown.insert(fault->kind);
            }
        }
        const std::string advice = fmt::format(
            R"(Pose a joint that moves it, raise "degrees", or make the fault larger.{})",
            start.movements().empty() ? ""
                                      : start.filled_in(" The first movement takes {joint} to {degrees}°."));
        proof.fault_shows = !shown.empty();
        if (shown.empty()) {
            return say("has no fault that shows in the stated range. " + advice);
        }
        for (const FaultRecipe& planted : variant_.faults) {
            if (!shown.contains(planted.kind)) {
                proof.fault_shows = false;
                say(fmt::format(
                    R"(plants a fault of the kind "{}" that does not show in the stated range. {})",
                    name_of(planted.kind), advice));
            }
        }
    }

    void check_solution(const Walkthrough& played) {
        const Attempt& end = played.states.back();
        proof.solution_passes = end.complete();
        const std::vector<int> lines = check_action_file(variant_.solution, nullptr, log_);
        for (std::size_t index = 0; index < lines.size(); ++index) {
            if (!played.outcomes[index].accepted()) {
                log_.problems.push_back({variant_.solution, lines[index],
                                         fmt::format(R"("{}" is refused. {})", name_of(played.actions[index]),
                                                     played.outcomes[index].reply),
                                         ProblemLevel::warning});
            }
        }
        if (end.complete()) {
            if (const LessonStep* left = end.step_at_hand()) {
                say(fmt::format(R"(is complete before its step "{}". Add that step's criterion.)",
                                left->title),
                    ProblemLevel::warning);
            }
            return;
        }
        std::vector<Criterion> unmet = lesson_->criteria;
        std::erase_if(unmet, [&](Criterion criterion) { return end.met(criterion); });
        const auto open = std::ranges::find(end.record().gates, false, &Gate::holds);
        const bool gate_matters = open != end.record().gates.end() && lesson_->has(Step::fix);
        say(fmt::format("is not completed by its solution, which does not meet: {}.{} Record it again.",
                        names_of(unmet), gate_matters ? " " + open->detail : ""));
    }

    void check_cheats(const Walkthrough& solved, const std::string& prompt) {
        for (const CheatTrial& trial : try_cheats(solved, prompt, task_)) {
            if (trial.works) {
                say(fmt::format("can be cheated by {}. {}", trial.name, trial.remedy));
            } else {
                proof.cheats_failed.emplace_back(trial.name);
            }
        }
    }

    std::shared_ptr<const Lesson> lesson_;
    const Variant& variant_;
    ReadingLog& log_;
    Task& task_;
    Mention place_;
};

} // namespace

Seed seeds_to_prove(const Lesson& lesson) {
    const bool drawn = lesson.needs_model() || lesson.random_faults > 0;
    return std::max(static_cast<Seed>(lesson.variants.size()), drawn ? Seed{2} : Seed{1});
}

std::vector<bool> check_against_model(const Lesson& lesson, ReadingLog& log) {
    const std::size_t problems = log.problems.size();
    std::optional<Rig> rig = rig_to_check(lesson.model, log);
    if (rig) {
        rig = with_study_joints(std::move(*rig), lesson, log);
        check_joint_names(mentions_in(log, file_of(lesson), "joint"), rig->skeleton, log);
    }
    const bool sound =
        (rig || lesson.needs_model()) && log.problems.size() == problems && !log.unsound.contains(lesson.id);
    std::vector<bool> playable;
    for (const Variant& variant : lesson.variants) {
        const std::size_t before = log.problems.size();
        bool files_there = true;
        for (const fs::path& actions : {variant.preparation, variant.spoiling, variant.solution}) {
            files_there = files_there && (actions.empty() || is_ordinary_file(actions));
            // Where joints come and go, a line is checked when it is played.
            if (rig && !lesson.rigs()) {
                check_action_file(actions, &*rig, log);
            }
        }
        playable.push_back(sound && files_there && log.problems.size() == before);
    }
    return playable;
}

void prove_lesson(const std::shared_ptr<const Lesson>& lesson, const Pack& pack, ReadingLog& log,
                  std::vector<VariantProof>& proofs, float share_per_seed, Task& task) {
    const std::vector<bool> playable = check_against_model(*lesson, log);
    for (Seed seed = 0; seed < seeds_to_prove(*lesson); ++seed) {
        if (playable[seed % playable.size()]) {
            VariantProver prover(lesson, seed, log, task);
            prover.prove(pack.prompt);
            proofs.push_back(std::move(prover.proof));
        } else {
            log.problems.push_back({file_of(*lesson), 0,
                                    "this lesson is not proved until its errors are mended.",
                                    ProblemLevel::note});
        }
        task.report(std::min(task.share() + share_per_seed, 1.0F));
    }
}

void check_exhibit_models(const std::vector<Exhibit>& exhibits, const Pack& pack, ReadingLog& log) {
    const auto first_line = [&](std::size_t index) {
        return index < exhibits.size() ? problem_from(exhibits[index].origin + ": ", pack.gallery).line
                                       : std::numeric_limits<int>::max();
    };
    for (std::size_t index = 0; index < exhibits.size(); ++index) {
        std::vector<Mention> joints = mentions_in(log, pack.gallery, "joint");
        std::erase_if(joints, [&](const Mention& joint) {
            return joint.line < first_line(index) || joint.line >= first_line(index + 1);
        });
        if (const auto rig = rig_to_check(exhibits[index].model, log)) {
            check_joint_names(joints, rig->skeleton, log);
        }
    }
}

} // namespace weightroom
