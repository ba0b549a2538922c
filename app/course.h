#pragma once

#include <filesystem>

#include "app/session.h"

namespace weightroom {

/// What the course home shows of one lesson.
struct LessonStanding {
    std::shared_ptr<const Lesson> lesson;
    int attempts = 0;
    bool ever_complete = false;
    bool can_continue = false;         ///< There is a latest attempt to reopen.
    std::vector<Criterion> latest_met; ///< In the latest attempt.
    std::string latest_model_name;
    Seed next_seed = 0; ///< A variant that the learner has not just had.
};

/// A fresh attempt that needs no store. Throws InputError or Cancelled.
Opening fresh_opening(std::shared_ptr<const Lesson> lesson, Seed seed,
                      const std::optional<std::filesystem::path>& model, Task& task);

/// Slow, and touches no store, so it may run on any thread. Throws InputError or Cancelled.
using Opener = std::function<Opening(Task&)>;

/// One learner's view of the packs and the store. Whatever reads or writes the store throws InputError when
/// it cannot, except for the settings.
class Course {
public:
    virtual ~Course() = default;

    virtual const std::vector<Pack>& packs() const = 0;
    virtual const std::string& learner() const = 0;
    virtual progress::Store& store() = 0;
    /// Goes on in a copy of the store. Open sessions, and references to `store`, follow.
    virtual void move_to(const std::filesystem::path& copy) = 0;
    virtual std::vector<LessonStanding> standings() const = 0;

    virtual Opener fresh(std::string_view lesson, Seed seed,
                         std::optional<std::filesystem::path> model) const = 0;
    /// A fresh attempt on a character that is in memory, with these as the weights that it came with.
    virtual Opener on_character(std::string_view lesson, Seed seed, std::shared_ptr<const Body> body,
                                Weights weights, std::string model_name) const = 0;
    /// The learner's latest attempt at the lesson. Nothing when there is none.
    virtual std::optional<Opener> latest(std::string_view lesson) const = 0;
    /// Stores the attempt if it is new. The session must not outlive the course.
    virtual std::unique_ptr<Session> open(Opening opening) = 0;

    /// Small things that the window keeps between runs: the lesson that was open, the text size. One that
    /// cannot be stored holds for this run, and is tried again with the next and when the course ends.
    virtual std::optional<std::string> setting(std::string_view key) const = 0;
    virtual void set_setting(std::string_view key, std::string_view value) = 0;
    /// Tries them again now.
    virtual void save_settings() = 0;
    /// Why a setting whose key begins so is not in the store. Empty when all of those are.
    virtual std::string why_unsaved(std::string_view key_start) const = 0;
};

struct CourseOptions {
    std::optional<std::filesystem::path> store; ///< By default under $XDG_DATA_HOME/weightroom.
    std::optional<std::filesystem::path> pack;  ///< By default the built-in and installed packs.
    std::optional<std::string> learner;         ///< By default `progress::default_learner`.
    bool scripted = false;                      ///< Marks new attempts as made by a script.
};

/// The pack or packs in that folder or zip; by default the built-in and installed ones. Throws InputError.
std::vector<Pack> packs_in(const std::optional<std::filesystem::path>& folder);

/// Throws InputError when the store or a pack cannot be read.
std::unique_ptr<Course> open_course(const CourseOptions& options);

} // namespace weightroom
