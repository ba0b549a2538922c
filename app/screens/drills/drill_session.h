#pragma once

// Where the drills meet the store. Rounds are made on other threads, one ahead of the learner.

#include "app/shelf.h"
#include "app/window/job.h"
#include "exercises/drill_round.h"
#include "progress/drills.h"

namespace weightroom {
class Course;
}

namespace weightroom::drill {

/// A round, ready to show.
struct Dealt {
    std::shared_ptr<const Subject> subject;
    std::string model;
    Round round;
    std::shared_ptr<const Weights> for_views;
    std::vector<FaultKind> kinds; ///< Those that the model has not been found to lack a place for.
};

/// A round that the learner has been shown.
struct Play {
    std::shared_ptr<const Dealt> dealt;
    std::optional<Label> chosen;
    bool answered = false;
    progress::Confidence confidence{};
    std::chrono::milliseconds taken{};
};

/// One round in the making.
class Dealer {
public:
    void start(std::string doing, std::function<Dealt(Task&)> deal);
    /// Forgets the round, or why there is none.
    void clear();
    /// The round, once, when it is ready.
    std::optional<Play> take();

    bool idle() const { return !job_ && trouble_.empty(); }
    /// Null unless a round is being made or waits to be taken.
    Job<Dealt>* job() { return job_ ? &*job_ : nullptr; }
    const std::string& doing() const { return doing_; }
    /// Why the last round could not be made.
    const std::string& trouble() const { return trouble_; }

private:
    std::optional<Job<Dealt>> job_;
    std::string doing_;
    std::string trouble_;
};

/// What is on the screen, or null and what is being waited for.
struct Seat {
    Play* play = nullptr;
    Dealer* dealer = nullptr;
};

Label label_named(std::string_view stored);

/// One learner's drills and checks. Whatever reads or writes the store throws InputError when it cannot.
class Session {
public:
    explicit Session(Course& course) : course_(course) {}

    /// Reads the store again.
    void refresh();
    std::span<const Result> history() const { return history_; }
    const progress::CheckScores& scores() const { return scores_; }

    // Each of these three is called in every frame that shows it, and keeps its work going.
    Seat drill();
    /// The first round of the check that has no answer.
    Seat check();
    /// A round of a finished check, as it was answered.
    Seat look_back(const progress::CheckScore& score, std::size_t index);

    /// Each stores the chosen answer. If it throws, the round is still open.
    void answer_drill(progress::Confidence confidence);
    void answer_check(progress::Confidence confidence);
    void next_drill() { drill_.reset(); }

    /// The drills move to the model once it has given a round. Until then, and if it cannot, they stay as
    /// they are.
    void open_builtin(const std::string& source);
    void open(const std::string& name, SandboxOpener opener);
    Dealer& opening() { return opening_; }
    /// The latest round of the drills, which says what model they are on. Null before the first.
    const Dealt* latest() const { return latest_.get(); }

private:
    using SubjectSource = std::function<std::shared_ptr<const Subject>(Task&)>;
    /// A sitting's number, and a round of it.
    using CheckPlace = std::pair<int, std::size_t>;

    SubjectSource builtin(const std::string& source) const;
    std::function<Dealt(Task&)> dealing(std::string model, SubjectSource source,
                                        std::vector<FaultKind> kinds);
    std::function<Dealt(Task&)> dealing(CheckPlace place) const;
    std::optional<Play> take_from(Dealer& dealer);
    void store(const Play& play, progress::Confidence confidence,
               std::optional<progress::CheckSitting> sitting);

    Course& course_;
    std::vector<Result> history_;
    progress::CheckScores scores_;
    Seed seed_ = 0;
    Seed deals_ = 0;
    std::shared_ptr<const Subject> human_; ///< Made once, for the drills and the check alike.

    std::optional<Play> drill_;
    std::shared_ptr<const Dealt> latest_;
    Dealer next_drill_;
    Dealer opening_;

    std::optional<Play> check_;
    CheckPlace check_shown_;
    CheckPlace check_coming_;
    Dealer next_check_;

    std::optional<Play> past_;
    CheckPlace past_place_;
    Dealer looking_back_;
};

} // namespace weightroom::drill
