#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/course.h"
#include "app/widgets/theme_name.h"
#include "gpu/choose.h"

namespace weightroom {

struct WindowOptions {
    CourseOptions course;
    std::optional<std::filesystem::path> model;
    std::optional<std::string> lesson;
    BackendChoice backend = BackendChoice::automatic;
    std::optional<Theme> theme;                 ///< For classroom mode. A learner's is in their settings.
    std::optional<std::filesystem::path> probe; ///< See app/window/probe.h.
};

/// Returns when the learner quits. Throws InputError when the lesson is unknown, or the store, the display or
/// the fonts cannot be opened. A model that cannot be opened is reported in the window.
void run_window(const WindowOptions& options);

/// Classroom mode alone, which opens no store. Returns when the show is left. Throws InputError when there is
/// no such exhibit, or a pack, the display or the fonts cannot be opened.
void run_classroom(const WindowOptions& options, const std::optional<std::string>& first_exhibit);

} // namespace weightroom
