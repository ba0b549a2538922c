#pragma once

#include <memory>

#include "app/screens/file_saver.h"
#include "app/screens/learners/hand_in_dialogs.h"
#include "progress/learners.h"

namespace weightroom {

/// What can only be done once the learner's work has been saved and closed.
struct LearnerChange {
    enum class Kind : std::uint8_t { switch_to, choose, add, rename, remove, import_work, change_store };
    Kind kind = Kind::choose;
    std::string name; ///< Whom to switch to, the new name, or the other store's file.
    AgreedImport work;
};

/// The dialogs that save a learner's hand-in, their portfolio, or a store of their own.
class LearnerExport {
public:
    explicit LearnerExport(Course& course) : course_(course) {}

    /// Returns whether it stays open.
    bool draw();

private:
    /// Is given a connection of its own, since a Store is for one thread.
    using Write = std::function<std::string(progress::Store&, const std::string& learner,
                                            const std::filesystem::path&, Task&)>;

    bool draw_offer();
    void draw_details();
    /// `ending` follows the learner's name in the name that is offered.
    void save(std::string title, const std::string& ending, Write write);

    Course& course_;
    std::optional<StudentDetails> details_;
    FileSaver saver_{"export"};
    std::optional<FileSaver::Result> result_;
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
