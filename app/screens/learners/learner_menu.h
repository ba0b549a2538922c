#pragma once

#include <memory>

#include "app/screens/learners/hand_in_dialogs.h"
#include "progress/learners.h"

namespace weightroom {

/// What can only be done once the learner's work has been saved and closed.
struct LearnerChange {
    enum class Kind : std::uint8_t { switch_to, choose, add, rename, remove, import_work };
    Kind kind = Kind::choose;
    std::string name; ///< Whom to switch to, or the new name.
    AgreedImport work;
};

/// The dialogs that save a learner's hand-in, their portfolio, or a store of their own.
class LearnerExport {
public:
    explicit LearnerExport(Course& course) : course_(course) {}

    /// Returns whether it stays open.
    bool draw();

private:
    enum class Form : std::uint8_t { hand_in, portfolio, store };

    bool draw_offer();
    void draw_details();
    void draw_chooser();
    void write();
    void follow_writing();

    Course& course_;
    Form form_ = Form::hand_in;
    std::optional<StudentDetails> details_;
    std::filesystem::path folder_ = home_folder();
    std::optional<FileChooser> chooser_;
    bool confirming_ = false;
    std::optional<Job<std::string>> writing_;
    std::string result_;
    bool failed_ = false;
};

/// The menu under the learner's name in the top bar, and the dialogs that it leads to.
class LearnerMenu {
public:
    explicit LearnerMenu(Course& course) : course_(course) {}

    /// Reads who shares the store, and opens under the button at the next `draw`.
    void open(Rect button);
    /// Offers to import a file that was dropped, and says so, if it is a hand-in.
    bool take_file(const std::filesystem::path& file);
    /// Throws InputError.
    std::optional<LearnerChange> draw();

private:
    enum class Asking : std::uint8_t { nothing, name, whether_to_delete };

    std::optional<LearnerChange> draw_menu();
    void draw_own_rows();
    std::optional<LearnerChange> draw_others();
    std::optional<LearnerChange> draw_rename();
    std::optional<LearnerChange> draw_delete();
    std::optional<LearnerChange> draw_import();

    Course& course_;
    Rect button_;
    bool opening_ = false;
    progress::LearnerSummary own_;
    std::vector<std::string> others_;
    Asking asking_ = Asking::nothing;
    TextEdit name_;
    std::optional<LearnerExport> export_;
    std::optional<StudentDetails> details_;
    std::unique_ptr<ImportOffer> import_;
};

} // namespace weightroom
