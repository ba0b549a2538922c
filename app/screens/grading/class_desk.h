#pragma once

// What the pages of the Class screen share: the hand-ins and the roster that were chosen, the graded class,
// and the instructor's marking of it.

#include <atomic>

#include "app/class_digest.h"
#include "app/screens/grading/remark_dialog.h"
#include "app/window/job.h"

namespace weightroom {

struct ClassSign {
    const char* icon;
    ImU32 ink;
};

ClassSign sign_of(FlagKind kind);

/// A student's lesson to open: at that attempt, or else at the one that counts.
struct ClassOpening {
    RemarkPlace place;
    std::optional<std::size_t> attempt;
};

class ClassDesk {
public:
    using Paths = std::vector<std::filesystem::path>;

    /// Starts to grade the class that was last open, if any.
    explicit ClassDesk(Course& course);

    /// Once a frame, before the pages. Throws InputError when the grading failed.
    void update();
    /// After the pages: the grading's progress, or the remark being written. Returns whether it drew either.
    bool draw_dialog();
    /// Takes up what has changed while another tab was open: the packs, or the store's remarks.
    void refresh();

    /// The files, folders and zips. They become the class once they are graded, so Cancel keeps the old one.
    void grade(Paths sources);
    /// Throws InputError if it is not there.
    void add(const std::filesystem::path& source);
    /// Deletes no file and no remark.
    void close();
    const Paths& sources() const { return sources_; }
    bool grading() const { return wanted_.has_value(); }

    /// Null until a class is graded.
    const MarkedClass* marked() const { return marked_ ? &*marked_ : nullptr; }
    const GradedClass& graded() const { return marked_->graded(); }
    /// Rises with each grading.
    int gradings() const { return gradings_; }
    /// Rises with each remark and each roster too.
    int revision() const { return revision_; }

    /// An empty path forgets the roster. Throws InputError, and then keeps the one that it had.
    void choose_roster(const std::filesystem::path& file);
    const progress::Roster* roster() const { return roster_ ? &*roster_ : nullptr; }
    /// The file may have been put right, or exported again, since it was chosen.
    void read_roster_again();
    /// Why the roster that was remembered cannot be read now.
    const std::string& roster_trouble() const { return roster_trouble_; }

    /// Full, Half and None, for the reflection that counts.
    void draw_shares(const RemarkPlace& place, float width);
    /// With the share that it has already, it takes the mark away.
    void give_share(const RemarkPlace& place, double share);
    /// Opens the dialog for a comment and, on a lesson as a whole, a mark.
    void write_remark(const RemarkPlace& place);

private:
    void start_grading();
    void finish_grading();
    void draw_progress();
    void take_up(Paths sources);
    std::vector<std::shared_ptr<const Lesson>> lessons_now() const;

    Course& course_;
    Paths sources_;
    std::optional<Paths> wanted_;
    double wanted_since_ = 0;
    bool superseded_ = false; ///< More was wanted after the job began.
    std::atomic<std::size_t> done_{0};
    std::atomic<std::size_t> of_{0};
    std::unique_ptr<Job<GradedClass>> job_;
    std::vector<std::shared_ptr<const Lesson>> grading_with_; ///< The job's lessons,
    std::vector<std::shared_ptr<const Lesson>> graded_with_;  ///< and those of the class on show.

    std::optional<MarkedClass> marked_;
    int gradings_ = 0;
    int revision_ = 0;
    std::optional<progress::Roster> roster_;
    std::string roster_trouble_;
    std::optional<RemarkDialog> draft_;
};

/// Full, Half and None, which the keys 1 to 3 give.
inline constexpr std::array reflection_shares{1.0, 0.5, 0.0};

} // namespace weightroom
