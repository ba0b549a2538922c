#include "app/screens/preferences.h"

#include <algorithm>
#include <charconv>

#include "app/widgets/dialog.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr std::array text_percents{90, 100, 115, 135};

int number_setting(const Course& course, std::string_view key, int usual, int least, int most) {
    const std::string text = course.setting(key).value_or("");
    std::from_chars(text.data(), text.data() + text.size(), usual);
    return std::clamp(usual, least, most);
}

} // namespace

Preferences read_preferences(const Course& course) {
    const Preferences usual;
    return {
        .text_percent = number_setting(course, "text_percent", usual.text_percent, text_percents.front(),
                                       text_percents.back()),
        .theme = value_named(all_themes, course.setting("theme").value_or("")).value_or(usual.theme),
        .ramp =
            value_named(all_weight_ramps, course.setting("weight_ramp").value_or("")).value_or(usual.ramp),
        .left_units = number_setting(course, "left_panel", usual.left_units, 0, 1000),
        .right_units = number_setting(course, "right_panel", usual.right_units, 0, 1000),
        .model_folder = course.setting("model_folder").value_or("")};
}

void write_preferences(Course& course, const Preferences& preferences) {
    course.set_setting("text_percent", std::to_string(preferences.text_percent));
    course.set_setting("theme", name_of(preferences.theme));
    course.set_setting("weight_ramp", name_of(preferences.ramp));
    course.set_setting("left_panel", std::to_string(preferences.left_units));
    course.set_setting("right_panel", std::to_string(preferences.right_units));
    course.set_setting("model_folder", preferences.model_folder);
}

bool settings_dialog(Preferences& preferences) {
    const Dialog dialog("settings", "Settings", 420);
    section_label("Text size");
    const std::array<std::string, text_percents.size()> sizes{"Small", "Normal", "Large", "Largest"};
    const auto present = std::ranges::find(text_percents, preferences.text_percent) - text_percents.begin();
    if (const auto size = segments({.name = "text_size",
                                    .options = sizes,
                                    .chosen = static_cast<std::size_t>(present),
                                    .tip = "The size of all text and controls"})) {
        preferences.text_percent = text_percents[*size];
    }
    space(8);
    section_label("Theme");
    const std::array<std::string, all_themes.size()> themes{"Dark", "Light"};
    if (const auto theme = segments({.name = "theme",
                                     .options = themes,
                                     .chosen = static_cast<std::size_t>(preferences.theme),
                                     .tip = "Light is easier to read on a projector, or in a bright room"})) {
        preferences.theme = all_themes[*theme];
    }
    space(8);
    section_label("Weight colours");
    const std::array<std::string, 2> ramps{"Colour-blind safe", "Blender's blue to red"};
    if (const auto ramp = segments({.name = "ramp",
                                    .options = ramps,
                                    .chosen = static_cast<std::size_t>(preferences.ramp),
                                    .tip = "The colours that show a joint's weights"})) {
        preferences.ramp = static_cast<WeightRamp>(*ramp);
    }
    return dialog_buttons({.name = "settings.close", .label = "Done"}) == Answer::none;
}

} // namespace weightroom
