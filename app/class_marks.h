#pragma once

// A graded class with the instructor's own marks and comments laid over it. Students and lessons go by their
// places in the GradedClass.

#include "app/grading.h"
#include "exercises/reflection_marks.h"
#include "progress/gradebook.h"
#include "progress/remarks.h"

namespace weightroom {

/// What a remark is about.
struct RemarkPlace {
    std::size_t student = 0;
    std::size_t lesson = 0;
    std::string card; ///< Its id. Empty for the lesson as a whole.
    auto operator<=>(const RemarkPlace&) const = default;
};

/// What one student gets for one lesson.
struct FinalMark {
    std::optional<double> mark;   ///< For the gradebook. Nothing with no gradable attempt and no override.
    std::optional<double> earned; ///< The judge's, less what the instructor took from the reflection.
    bool overridden = false;
    bool by_hand = false;   ///< It is overridden, or its reflection is marked.
    bool commented = false; ///< On the lesson, or on that reflection.
    /// The work has changed since the instructor marked it. Their mark stands, and is worth another look.
    bool outdated = false;
};

class MarkedClass {
public:
    /// Takes up the store's remarks that are about these students. Throws InputError.
    MarkedClass(std::shared_ptr<const GradedClass> graded, progress::Store& store);

    const GradedClass& graded() const { return *graded_; }
    const std::shared_ptr<const GradedClass>& shared() const { return graded_; }

    /// Empty where there is none.
    progress::Remark remark(const RemarkPlace& place) const;
    /// Stores it, in place of the one that was there. Throws InputError, and then nothing has changed.
    void set_remark(const RemarkPlace& place, std::optional<double> mark, std::string_view comment,
                    progress::Store& store, std::string_view instructor);
    /// Whether the remark has a mark that was given for other work than the present.
    bool outdated(const RemarkPlace& place) const;

    FinalMark final_mark(std::size_t student, std::size_t lesson) const;
    double total(std::size_t student) const;
    /// The lessons that anyone has attempted, or has a remark on; all, while there are none. A pack is
    /// seldom set whole, and the rest would only be empty columns and marks that nobody was asked to earn.
    std::vector<std::size_t> lessons_set() const;
    /// In those lessons.
    double possible() const;
    /// Of those who have a mark.
    std::optional<double> mean(std::size_t lesson) const;

    /// With the final marks.
    progress::Gradebook gradebook() const;

private:
    std::string basis_of(const RemarkPlace& place) const;

    std::shared_ptr<const GradedClass> graded_;
    std::map<RemarkPlace, progress::Remark> remarks_;
};

/// The answer in the attempt that counts, if it met the criterion. Only this one can be marked.
const progress::Reflection* markable_answer(const GradedLesson& work);

/// "7.5", "10", "3.33".
std::string mark_in_words(double mark);
/// Reads "7.5", "7,5" or "75%". Nothing unless it is from 0 to `possible`.
std::optional<double> typed_mark(std::string_view text, double possible);

} // namespace weightroom
