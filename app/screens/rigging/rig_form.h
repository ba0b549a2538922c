#pragma once

// What the rigging panels are made of.

#include "app/screens/desk.h"
#include "app/screens/tools/rows.h"
#include "app/widgets/dialog.h"
#include "exercises/rigging/rig_action.h"

namespace weightroom {

/// As wide as the line unless it says otherwise. With no `why_not` of its own, it is off while the desk takes
/// no rigging.
bool rig_button(const Desk& desk, Button spec);
/// The same, and it sends the Action.
void action_button(Desk& desk, const Button& spec, const RigAction& action);
/// Two that share a line. Returns the one that was clicked.
std::optional<std::size_t> button_pair(const Desk& desk, Button first, Button second);

/// The name of the control that follows on the same line.
void row_label(std::string_view text);
/// A few quiet words.
void rig_note(std::string_view text);
/// A line and a small heading.
void rig_section(std::string_view title);

/// Straight after something that has `just_opened`: scrolls to its end, if that is out of sight.
void keep_in_view(bool just_opened);

/// Says so, and returns true, if there is no joint to work on.
bool lacks_skeleton(const Desk& desk);

/// Shows what `make` gives for each value as the slider is dragged, and sends the last.
void live_slider(Desk& desk, const Slider& spec, float value, const std::function<RigAction(float)>& make);

/// A menu of the skeleton's joints, after an entry for none.
std::optional<rigging::JointOrNone> joint_or_none(const Skeleton& skeleton, std::optional<JointId> chosen,
                                                  Choice spec, std::string none = "None");
/// A menu that chooses the joint at hand.
void joint_at_hand_row(Desk& desk);

/// "damped_track" as "Damped track".
std::string spelt_out(std::string_view name);

/// A menu or segments of an enumeration's members.
template <typename Values>
std::optional<typename Values::value_type> choose_word(std::optional<std::size_t> (*widget)(const Choice&),
                                                       Choice spec, const Values& values,
                                                       typename Values::value_type chosen) {
    std::vector<std::string> titles;
    for (const auto value : values) {
        spec.chosen = value == chosen ? titles.size() : spec.chosen;
        if constexpr (requires { title_of(value); }) {
            titles.emplace_back(title_of(value));
        } else {
            titles.push_back(spelt_out(name_of(value)));
        }
    }
    spec.options = titles;
    const auto picked = widget(spec);
    return picked ? std::optional(values[*picked]) : std::nullopt;
}

/// One-line values that are typed over. Only one at a time has the keyboard.
class Fields {
public:
    /// Returns the new text on Enter or a click elsewhere. Esc leaves it as it was.
    std::optional<std::string> text(const TextBox& spec, const std::string& value, std::string_view tip);
    /// The same for three numbers. What is not three numbers is refused in words.
    std::optional<Vec3> place(Desk& desk, std::string_view name, Vec3 value, std::string_view tip);
    std::optional<float> number(Desk& desk, std::string_view name, float value, std::string_view tip);

private:
    std::string typing_; ///< The name of the one that has the keyboard.
    Search box_;
};

/// A dialog in which a few sentences are written.
class NoteDialog {
public:
    void open(std::string title, std::string prompt, const std::string& text,
              std::function<RigAction(std::string)> make);
    /// Once a frame, after the screen. Saving sends what `make` gives.
    void draw(Desk& desk);

private:
    std::string title_;
    std::string prompt_;
    TextEdit text_;
    std::function<RigAction(std::string)> make_; ///< Empty while it is closed.
};

/// The start of a note, or what to write, as a box to click. Returns whether it was.
bool note_box(std::string_view name, std::string_view text, std::string_view placeholder);

} // namespace weightroom
