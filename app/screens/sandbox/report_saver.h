#pragma once

#include "app/screens/sandbox/sandbox_desk.h"
#include "app/widgets/file_chooser.h"

namespace weightroom {

/// The dialogs that save a diagnosis as the HTML page of `diagnose --report`.
class ReportSaver {
public:
    /// The findings are those of the desk's present weights.
    void start(const SandboxDesk& desk, std::vector<Finding> findings);
    /// Draws whichever dialog is due. What came of it is the desk's reply.
    void draw(SandboxDesk& desk);

private:
    void draw_chooser(const SandboxDesk& desk);
    void write(const SandboxDesk& desk);
    void follow_writing(SandboxDesk& desk);

    std::vector<Finding> findings_;
    std::filesystem::path folder_ = home_folder();
    std::optional<FileChooser> chooser_;
    bool confirming_ = false;
    std::optional<Job<std::filesystem::path>> writing_;
};

} // namespace weightroom
