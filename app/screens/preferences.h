#pragma once

#include "app/course.h"
#include "app/viewport/colours.h"
#include "app/widgets/theme_name.h"

namespace weightroom {

/// How the learner likes the window, kept between runs.
struct Preferences {
    int text_percent = 100;
    Theme theme = Theme::dark;
    WeightRamp ramp = WeightRamp::colour_blind_safe;
    int left_units = 316; ///< The widths of the side panels.
    int right_units = 322;
    std::string model_folder; ///< Where a file chooser starts.
    bool operator==(const Preferences&) const = default;
};

Preferences read_preferences(const Course& course);
void write_preferences(Course& course, const Preferences& preferences);

/// Each returns whether it stays open.
bool settings_dialog(Preferences& preferences);
bool keys_dialog();

} // namespace weightroom
