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

struct Binding {
    const char* keys; ///< Null for a heading.
    const char* meaning;
};

constexpr Binding look_and_pose[] = {
    {nullptr, "Look"},
    {"Drag the background", "Orbit"},
    {"Right, middle or Alt drag", "Orbit from anywhere"},
    {"Shift with any orbit", "Pan"},
    {"Wheel or two fingers", "Zoom; with Shift, pan"},
    {"F", "Frame the joint at hand"},
    {"A", "Frame everything"},
    {"1 to 7", "Switch view"},
    {"W,  X,  C  and  G", "Wireframe, bones, colours, ghost"},
    {nullptr, "Pose and spot"},
    {"Drag a limb or a handle", "Turn its joint"},
    {"Click a handle", "Pick the joint"},
    {"Click the skin", "Mark it, and see its weights"},
    {"Ctrl+Shift click", "Pick the bone under the pointer"},
    {"R", "Back to rest"},
    {"Space,  ←  and  →", "Play or step through a clip"},
};

constexpr Binding paint_and_select[] = {
    {nullptr, "Paint"},
    {"B", "Pick up or put down the brush"},
    {"[  and  ]", "Smaller and larger"},
    {"Shift drag", "Smooth"},
    {"Ctrl drag", "Subtract"},
    {"M", "Mirror strokes, on or off"},
    {"E", "Sample a weight"},
    {nullptr, "Select, where it is offered"},
    {"S,  L", "Select; lasso or box"},
    {"Shift, Ctrl drag", "Add, take away"},
    {"Ctrl+A", "Select all"},
    {"I", "Invert the selection"},
    {"Shift+>,  Shift+<", "Grow, shrink"},
    {"Ctrl+C,  Ctrl+V", "Copy and paste weights"},
    {"D", "Drag a gradient"},
};

constexpr Binding anywhere[] = {
    {nullptr, "Anywhere"},
    {"Ctrl+Z", "Undo"},
    {"Ctrl+Shift+Z", "Redo"},
    {"Esc", "Drop a drag; put things away"},
    {"Ctrl+Enter", "The step's main button"},
    {"Ctrl+O", "Open a model of your own"},
    {"Ctrl+E", "Export from the Sandbox"},
    {"Ctrl+Q", "Quit; your work is saved"},
    {"Tab,  Enter", "Next control; use it"},
    {"?", "This list"},
    {nullptr, "Gallery, drills and examples"},
    {"Space", "Play or pause"},
    {"←  and  →", "Next exhibit, or step"},
    {"1 to 9", "Answer a drill"},
    {"G,  F,  C", "Guessing, fairly sure, certain"},
};

void binding_column(std::span<const Binding> bindings, float width, float key_share) {
    ImGui::BeginGroup();
    for (const Binding& binding : bindings) {
        if (binding.keys == nullptr && &binding != bindings.data()) {
            space(8);
        }
        Rect row = claim(width, px(19));
        if (binding.keys == nullptr) {
            draw_text(row, binding.meaning, {Font::label, colour::accent});
        } else {
            draw_text(row.cut_left(width * key_share), binding.keys, {Font::label});
            draw_text(row, binding.meaning, {Font::small, colour::prose});
        }
    }
    ImGui::EndGroup();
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

bool keys_dialog() {
    const Dialog dialog("keys", "Mouse and keys", 1040);
    const float width = room() - 2 * px(metric::gap);
    binding_column(look_and_pose, 0.39F * width, 0.44F);
    ImGui::SameLine();
    binding_column(paint_and_select, 0.33F * width, 0.37F);
    ImGui::SameLine();
    binding_column(anywhere, 0.28F * width, 0.33F);
    return dialog_buttons({.name = "keys.close", .label = "Done"}) == Answer::none;
}

} // namespace weightroom
