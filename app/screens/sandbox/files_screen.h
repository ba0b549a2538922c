#pragma once

#include "app/screens/request.h"
#include "app/shelf.h"
#include "app/widgets/file_chooser.h"

namespace weightroom {

/// The Sandbox before a model is open: what to do, the built-in characters, and the recent files.
class FilesScreen {
public:
    explicit FilesScreen(Shelf& shelf) : shelf_(shelf) {}

    /// Reads the list again at the next `draw`.
    void refresh() { recent_.reset(); }
    /// `open` is the work that the Sandbox has open behind this screen.
    std::optional<Request> draw(Rect rect, std::optional<progress::AttemptId> open);

private:
    struct Recent {
        progress::SandboxSummary work;
        std::string detail;
    };

    std::optional<Request> draw_recent(Rect rect, std::optional<progress::AttemptId> open);

    Shelf& shelf_;
    std::optional<std::vector<Recent>> recent_;
};

/// For a chooser of any model that can be read.
FilePurpose opening_a_model(std::string title);

} // namespace weightroom
