#include "app/course.h"

#include <fmt/core.h>

#include <mutex>

#include "app/cli/command.h"
#include "app/installed_packs.h"
#include "app/paths.h"
#include "app/scratch_course.h"
#include "exercises/dealing.h"
#include "exercises/pack_zip.h"
#include "progress/hand_in.h"
#include "progress/learners.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// `attempt` is later than any that the standing has counted.
void count_attempt(LessonStanding& standing, const progress::AttemptSummary& attempt) {
    ++standing.attempts;
    standing.ever_complete = standing.ever_complete || attempt.first_complete;
    standing.can_continue = true;
    standing.latest_model_name = attempt.header.model_name;
    standing.next_seed = dealt_seed(*standing.lesson, static_cast<Seed>(attempt.header.seed + 1));
    standing.latest_met = standing.lesson->criteria;
    std::erase_if(standing.latest_met, [&](Criterion criterion) {
        return !attempt.met.contains(std::string(name_of(criterion)));
    });
}

Opening reopen(const std::shared_ptr<const Lesson>& lesson, const progress::SavedWork& work, Task& task) {
    try {
        return {reopen_attempt(lesson, static_cast<Seed>(work.header.seed), work.model, work.state,
                               checkpoints_in(work), task),
                work.header.model_name, work.position.attempt, work.position.actions};
    } catch (const InputError&) {
        if (work.header.pack_version == lesson->pack_version) {
            throw;
        }
        throw InputError(
            fmt::format("This attempt was begun with version {} of its pack, and does not fit the lesson as "
                        "version {} has it. It stays in your portfolio. Start a fresh one with the button in "
                        "the corner of the lesson's card.",
                        work.header.pack_version, lesson->pack_version));
    }
}

class StoredCourse final : public Course {
public:
    StoredCourse(const CourseOptions& options, std::vector<Pack> packs)
        : source_(options.pack),
          packs_(std::move(packs)),
          scripted_(options.scripted),
          store_(store_or_default(options.store)),
          learner_(options.learner ? *options.learner : progress::default_learner(store_)),
          hold_(std::in_place, store_, learner_),
          settings_(store_.settings(learner_)) {}

    ~StoredCourse() override { StoredCourse::save_settings(); }

    void reload() { packs_ = packs_in(source_); }
    const std::vector<Pack>& packs() const override { return packs_; }
    progress::Store& store() override { return store_; }
    const std::string& learner() const override { return learner_; }

    void move_to(const fs::path& copy) override {
        using_store([&] {
            store_ = progress::Store(copy);
            hold_.emplace(store_, learner_);
        });
        save_settings();
    }

    std::vector<LessonStanding> standings() const override {
        const auto attempts = using_store([&] { return store_.attempts(learner_); });
        std::vector<LessonStanding> standings;
        for (const Pack& pack : packs_) {
            for (const auto& lesson : pack.lessons) {
                LessonStanding& standing = standings.emplace_back(LessonStanding{
                    .lesson = lesson,
                    .next_seed =
                        first_seed(pack, *lesson, setting(progress::student_id_key).value_or(""), learner_)});
                for (const progress::AttemptSummary& attempt : attempts) {
                    if (attempt.header.pack == lesson->pack && attempt.header.lesson == lesson->id) {
                        count_attempt(standing, attempt);
                    }
                }
            }
        }
        return standings;
    }

    Opener fresh(std::string_view lesson, Seed seed, std::optional<fs::path> model) const override {
        return [found = find_lesson(packs_, lesson), seed, model = std::move(model)](Task& task) {
            return fresh_opening(found, seed, model, task);
        };
    }

    Opener on_character(std::string_view lesson, Seed seed, std::shared_ptr<const Body> body, Weights weights,
                        std::string model_name) const override {
        return [found = find_lesson(packs_, lesson), seed, body = std::move(body),
                weights = std::move(weights), name = std::move(model_name)](Task& task) {
            return Opening{Attempt(found, seed, Rig{body->mesh, body->skeleton, weights}, task), name};
        };
    }

    std::optional<Opener> latest(std::string_view lesson) const override {
        const auto found = find_lesson(packs_, lesson);
        auto work = using_store([&] { return store_.latest_work(learner_, found->pack, found->id); });
        if (!work) {
            return std::nullopt;
        }
        return [found, work = std::make_shared<const progress::SavedWork>(std::move(*work))](Task& task) {
            return reopen(found, *work, task);
        };
    }

    std::unique_ptr<Session> open(Opening opening) override {
        return using_store([&] {
            const progress::Position position =
                opening.stored_id ? progress::Position{*opening.stored_id, opening.stored_actions}
                                  : begin(opening);
            return std::make_unique<Session>(store_, position, std::move(opening));
        });
    }

    std::optional<std::string> setting(std::string_view key) const override {
        const auto found = settings_.find(std::string(key));
        return found != settings_.end() ? std::optional(found->second) : std::nullopt;
    }

    void set_setting(std::string_view key, std::string_view value) override {
        if (setting(key) != value) {
            settings_[std::string(key)] = value;
            unsaved_settings_[std::string(key)] = value;
            save_settings();
        }
    }

    void save_settings() override {
        try {
            if (!unsaved_settings_.empty()) {
                store_.set_settings(learner_, unsaved_settings_);
                unsaved_settings_.clear();
            }
        } catch (const progress::StoreError& error) {
            settings_trouble_ = error.what();
        }
    }

    std::string why_unsaved(std::string_view key_start) const override {
        const auto is_meant = [&](const auto& setting) { return setting.first.starts_with(key_start); };
        return std::ranges::any_of(unsaved_settings_, is_meant) ? settings_trouble_ : "";
    }

private:
    progress::Position begin(const Opening& opening) {
        const Attempt& attempt = opening.attempt;
        return store_.begin_attempt({.learner = learner_,
                                     .lesson = attempt.lesson().id,
                                     .seed = attempt.seed(),
                                     .pack = attempt.lesson().pack,
                                     .pack_version = attempt.lesson().pack_version,
                                     .judge_version = judge_version,
                                     .scripted = scripted_,
                                     .model_name = opening.model_name,
                                     .started = progress::now()},
                                    save_character(attempt), save_state(attempt));
    }

    std::optional<fs::path> source_;
    std::vector<Pack> packs_;
    bool scripted_;
    mutable progress::Store store_; ///< Even a query opens a transaction.
    std::string learner_;
    std::optional<progress::LearnerHold> hold_;
    progress::Settings settings_;
    progress::Settings unsaved_settings_;
    std::string settings_trouble_;
};

} // namespace

Opening fresh_opening(std::shared_ptr<const Lesson> lesson, Seed seed, const std::optional<fs::path>& model,
                      Task& task) {
    RiggedCharacter character = load_character(*lesson, seed, model);
    return {Attempt(std::move(lesson), seed, std::move(character), task),
            model ? model->filename().string() : ""};
}

std::vector<Pack> packs_in(const std::optional<fs::path>& folder) {
    if (std::error_code ignored; folder) {
        return fs::is_directory(*folder, ignored) ? read_packs(*folder) : std::vector{open_pack(*folder)};
    }
    std::vector<Pack> packs = read_packs(lessons_folder());
    const InstalledPacks installed = installed_packs();
    packs.insert(packs.end(), installed.packs.begin(), installed.packs.end());
    static std::once_flag told;
    std::call_once(told, [&] {
        for (const DamagedPack& pack : installed.damaged) {
            cli::warn(
                fmt::format("the pack \"{}\" is damaged, and is left out. Install it again, or remove it. {}",
                            pack.id, pack.trouble));
        }
    });
    return packs;
}

void reload_packs(Course& course) {
    dynamic_cast<StoredCourse&>(course).reload();
}

std::unique_ptr<Course> open_course(const CourseOptions& options) {
    if (options.learner && progress::tidy_name(*options.learner).empty()) {
        throw InputError("The learner's name is empty. Give a name after --learner, or leave --learner out.");
    }
    return using_store([&] { return std::make_unique<StoredCourse>(options, packs_in(options.pack)); });
}

std::unique_ptr<Course> open_scratch_course(Pack pack, const fs::path& store) {
    return using_store([&] {
        return std::make_unique<StoredCourse>(CourseOptions{.store = store}, std::vector{std::move(pack)});
    });
}

} // namespace weightroom
