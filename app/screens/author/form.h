#pragma once

// The parts of the Author screen's pages. Each lays itself out from the cursor down.

#include <algorithm>

#include "app/screens/tools/rows.h"
#include "app/widgets/text_box.h"

namespace weightroom {

/// Any number of text boxes. The one that was last clicked has the keyboard, until Esc or a click elsewhere.
class FormFields {
public:
    /// Returns whether the value changed.
    bool field(const TextBox& spec, std::string& value);
    void labelled(std::string_view label, const TextBox& spec, std::string& value);
    void focus(std::string_view name, const std::string& value);

private:
    std::string focused_;
    TextEdit edit_;
};

/// A page's or a group's heading, and a line or two about it.
void form_heading(std::string_view title, std::string_view advice);
void form_label(std::string_view label);
void form_note(std::string_view text);
void form_warning(std::string_view text);
void form_success(std::string_view text);

/// A label, with a counter at the end of its line. Returns whether it changed.
bool counter_row(std::string_view label, const Counter& spec, int& value);

/// A slider whose values are the multiples of its step, as a person would write them. Returns whether it is
/// held.
bool tidy_slider(const Slider& spec, float& value);

/// One of a list, with a cross beside it if it has a `remove_tip`.
struct ListRow {
    std::string name;
    std::string title;
    std::string detail;
    bool chosen = false;
    std::string_view remove_tip;
    std::string_view why_not_remove;
};
enum class RowClick : std::uint8_t { none, choose, remove };
RowClick list_row(const ListRow& row);

/// A box that is ticked while the value is in the list. `spec` gives its tip, and why it is off.
template <typename Value>
void tick_member(std::string_view group, Value value, std::vector<Value>& chosen, Button spec) {
    const std::string name = std::string(group) + "." + std::string(name_of(value));
    spec.name = name;
    spec.label = title_of(value);
    spec.height_units = 24;
    spec.on = std::ranges::count(chosen, value) > 0;
    if (tick_box(spec) && std::erase(chosen, value) == 0) {
        chosen.insert(std::ranges::find_if(chosen, [&](Value other) { return other > value; }), value);
    }
}

} // namespace weightroom
