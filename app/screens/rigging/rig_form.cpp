#include "app/screens/rigging/rig_form.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "app/screens/pose_bar.h"
#include "app/screens/typed_numbers.h"

namespace weightroom {
namespace {

constexpr float label_units = 68;
constexpr std::size_t most_note_lines = 3;

std::string short_number(float value) {
    return fmt::format("{:.4g}", std::abs(value) < 5e-5F ? 0 : std::round(value * 1e4F) / 1e4F);
}

Touch value_box(std::string_view name, float height, std::string_view tip) {
    const Touch touch = touch_area(name, {0, height}, tip);
    ImGui::GetWindowDrawList()->AddRectFilled(
        touch.rect.min, touch.rect.max, touch.hovered ? colour::control : colour::bar, px(metric::rounding));
    if (touch.hovered) {
        ui().cursor = Cursor::text;
    }
    return touch;
}

} // namespace

bool rig_button(const Desk& desk, Button spec) {
    spec.width = spec.width > 0 ? spec.width : room();
    spec.why_not = desk.why_not_rig().empty() ? spec.why_not : desk.why_not_rig();
    return button(spec);
}

void action_button(Desk& desk, const Button& spec, const RigAction& action) {
    if (rig_button(desk, spec)) {
        desk.send(action_of(action));
    }
}

std::optional<std::size_t> button_pair(const Desk& desk, Button first, Button second) {
    first.width = second.width = share_of_line(2);
    const bool left = rig_button(desk, first);
    ImGui::SameLine();
    const bool right = rig_button(desk, second);
    return left || right ? std::optional<std::size_t>(left ? 0 : 1) : std::nullopt;
}

void row_label(std::string_view text) {
    draw_text(claim(px(label_units), px(metric::control)), text, {Font::small, colour::muted});
    ImGui::SameLine(0, 0);
}

void rig_note(std::string_view text) {
    paragraph(text, {Font::small, colour::muted});
}

void rig_section(std::string_view title) {
    row_divider();
    section_label(title);
}

void keep_in_view(bool just_opened) {
    if (just_opened && ImGui::GetCursorScreenPos().y > ImGui::GetWindowPos().y + ImGui::GetWindowHeight()) {
        ImGui::SetScrollHereY(1);
        busy_for(0);
    }
}

bool lacks_skeleton(const Desk& desk) {
    if (desk.body().skeleton.joints.empty()) {
        paragraph("This needs a skeleton. Build one under Skeleton, or bone by bone under Armature.");
    }
    return desk.body().skeleton.joints.empty();
}

void live_slider(Desk& desk, const Slider& spec, float value, const std::function<RigAction(float)>& make) {
    const float was = value;
    const Touch touch = slider(spec, value);
    if (touch.held && value != was) {
        desk.hold_rigging(make(value));
        busy_for(0);
    }
    if (touch.released) {
        desk.release_rigging();
    }
}

std::optional<rigging::JointOrNone> joint_or_none(const Skeleton& skeleton, std::optional<JointId> chosen,
                                                  Choice spec, std::string none) {
    std::vector<std::string> labels = joint_labels(skeleton);
    labels.insert(labels.begin(), std::move(none));
    spec.options = labels;
    spec.chosen = chosen ? std::size_t{*chosen} + 1 : 0;
    const auto picked = dropdown(spec);
    if (!picked || picked == spec.chosen) {
        return std::nullopt;
    }
    return rigging::JointOrNone{*picked == 0 ? std::nullopt
                                             : std::optional(static_cast<JointId>(*picked - 1))};
}

void joint_at_hand_row(Desk& desk) {
    row_label("Joint");
    if (const auto joint = joint_picker(
            desk.body().skeleton, desk.state.joint,
            {.name = "rig.joint", .tip = "The joint at hand. Clicking it in the picture picks it too."},
            true)) {
        desk.choose_joint(*joint);
    }
}

std::string spelt_out(std::string_view name) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    // Past the sign of an axis, too.
    char& first = words[words.starts_with('-') ? 1 : 0];
    first = static_cast<char>(std::toupper(static_cast<unsigned char>(first)));
    return words;
}

std::optional<std::string> Fields::text(const TextBox& spec, const std::string& value, std::string_view tip) {
    if (typing_ != spec.name) {
        const Touch touch = value_box(spec.name, px(metric::control), tip);
        draw_text(touch.rect.inset(px(10), 0), value.empty() ? spec.placeholder : value,
                  {Font::small, value.empty() ? colour::muted : colour::text});
        if (touch.clicked) {
            typing_ = spec.name;
            box_.has_keyboard = true;
            box_.words.assign(value);
            box_.words.move_to(0, true);
        }
        return std::nullopt;
    }
    const bool dropped = take_key(Key::escape);
    search_box(spec, box_);
    if (box_.has_keyboard && !dropped) {
        return std::nullopt;
    }
    typing_.clear();
    return dropped || box_.words.text() == value ? std::nullopt : std::optional(box_.words.text());
}

std::optional<Vec3> Fields::place(Desk& desk, std::string_view name, Vec3 value, std::string_view tip) {
    const std::string shown =
        fmt::format("{}  {}  {}", short_number(value.x), short_number(value.y), short_number(value.z));
    const auto typed = text({.name = name}, shown, tip);
    const auto numbers = typed ? typed_numbers(*typed) : std::vector<float>();
    if (typed && numbers.size() != 3) {
        desk.say(fmt::format("“{}” is not three numbers. Type X, Y and Z, such as {}.", *typed, shown),
                 Tone::refused);
    }
    return numbers.size() == 3 ? std::optional(Vec3{numbers[0], numbers[1], numbers[2]}) : std::nullopt;
}

std::optional<float> Fields::number(Desk& desk, std::string_view name, float value, std::string_view tip) {
    const auto typed = text({.name = name}, short_number(value), tip);
    const auto read = typed ? typed_number(*typed) : std::nullopt;
    if (typed && !read) {
        desk.say(fmt::format("“{}” is not a number. Type one such as {}.", *typed, short_number(value)),
                 Tone::refused);
    }
    return read;
}

void NoteDialog::open(std::string title, std::string prompt, const std::string& text,
                      std::function<RigAction(std::string)> make) {
    title_ = std::move(title);
    prompt_ = std::move(prompt);
    text_.assign(text);
    make_ = std::move(make);
    busy_for(0);
}

void NoteDialog::draw(Desk& desk) {
    if (!make_) {
        return;
    }
    const Dialog dialog("note", title_, 520);
    paragraph(prompt_);
    text_box({.name = "note.text", .rows = 4}, text_);
    const Answer answer =
        dialog_buttons({.name = "note.save", .label = "Save"}, {.name = "note.cancel", .label = "Cancel"});
    if (answer == Answer::yes) {
        desk.send(action_of(make_(text_.text())));
    }
    if (answer != Answer::none) {
        make_ = nullptr;
    }
}

bool note_box(std::string_view name, std::string_view text, std::string_view placeholder) {
    std::vector<std::string_view> lines =
        wrap_lines(text.empty() ? placeholder : text, Font::small, room() - px(20));
    lines.resize(std::min(lines.size(), most_note_lines));
    const Touch touch = value_box(name, px(12) + static_cast<float>(lines.size()) * line_height(Font::small),
                                  "Click to write");
    Rect inside = touch.rect.inset(px(10), px(6));
    for (const std::string_view line : lines) {
        draw_text(inside.cut_top(line_height(Font::small)), line.substr(0, line.find_last_not_of(' ') + 1),
                  {Font::small, text.empty() ? colour::muted : colour::text});
    }
    return touch.clicked;
}

} // namespace weightroom
