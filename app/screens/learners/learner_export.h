#pragma once

#include "app/screens/file_saver.h"
#include "app/screens/learners/hand_in_dialogs.h"

namespace weightroom {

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

} // namespace weightroom
