#pragma once

#include "app/screens/sandbox/sandbox_desk.h"
#include "app/widgets/file_chooser.h"

namespace weightroom {

/// The dialogs of an export: where to, whether to replace what is there, and what came of it.
class Exporter {
public:
    /// `folder` is where the chooser starts.
    void start(const SandboxDesk& desk, const std::filesystem::path& folder);
    /// Draws whichever dialog is due. Returns the file in the frame that it has been written.
    std::optional<std::filesystem::path> draw(const SandboxDesk& desk);

private:
    enum class Phase : std::uint8_t { none, choosing, writing, done, failed };

    void draw_chooser(const SandboxDesk& desk);
    void follow_writing();
    void draw_report(const SandboxDesk& desk);
    void draw_failure();

    Phase phase_ = Phase::none;
    std::optional<FileChooser> chooser_;
    std::filesystem::path file_;
    std::optional<Job<WriteReport>> writing_;
    WriteReport report_;
    std::string trouble_;
};

} // namespace weightroom
