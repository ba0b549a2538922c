#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/session.h"
#include "gpu/choose.h"

namespace weightroom {

struct WindowOptions {
    CourseOptions course;
    std::optional<std::filesystem::path> model;
    std::optional<std::string> lesson;
    BackendChoice backend = BackendChoice::automatic;
    std::optional<std::filesystem::path> probe; ///< See app/window/probe.h.
};

/// Returns when the learner quits. Throws InputError when the lesson is unknown, or the store, the display or
/// the fonts cannot be opened. A model that cannot be opened is reported in the window.
void run_window(const WindowOptions& options);

} // namespace weightroom
