#pragma once

#include <memory>

#include "app/screens/learners/hand_in_dialogs.h"
#include "app/screens/learners/learner_export.h"
#include "progress/learners.h"

namespace weightroom {

/// What can only be done once the learner's work has been saved and closed.
struct LearnerChange {
    enum class Kind : std::uint8_t { switch_to, choose, add, rename, remove, import_work, change_store };
    Kind kind = Kind::choose;
    std::string name; ///< Whom to switch to, the new name, or the other store's file.
    AgreedImport work;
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
