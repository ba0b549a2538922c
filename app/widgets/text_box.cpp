#include "app/widgets/text_box.h"

#include <algorithm>

#include "app/widgets/utf8.h"

namespace weightroom {
namespace {

constexpr const char* typing_tip = "What you type goes here. Ctrl+V pastes, and Ctrl+Z takes back";

/// Wrapped text, and the way between its offsets and places relative to its top left.
class Layout {
public:
    Layout(std::string_view text, float width) : text_(text), lines_(wrap_lines(text, Font::body, width)) {}

    const std::vector<std::string_view>& lines() const { return lines_; }
    std::size_t start_of(std::size_t row) const {
        return static_cast<std::size_t>(lines_[row].data() - text_.data());
    }

    float x_in(std::size_t row, std::size_t offset) const {
        return text_width(lines_[row].substr(0, std::max(offset, start_of(row)) - start_of(row)));
    }

    ImVec2 place_of(std::size_t offset) const {
        std::size_t row = 0;
        while (row + 1 < lines_.size() && start_of(row + 1) <= offset) {
            ++row;
        }
        return {x_in(row, offset), (static_cast<float>(row) + 0.5F) * line_height(Font::body)};
    }

    std::size_t offset_at(ImVec2 place) const {
        const auto row = std::min(static_cast<std::size_t>(std::max(0.0F, place.y / line_height(Font::body))),
                                  lines_.size() - 1);
        std::string_view line = lines_[row];
        if (row + 1 < lines_.size() && line.ends_with(' ')) {
            line.remove_suffix(1); // The place after that space is the start of the next line.
        }
        std::size_t offset = 0;
        while (offset < line.size()) {
            const std::size_t next = next_character(line, offset);
            if (place.x < (text_width(line.substr(0, offset)) + text_width(line.substr(0, next))) / 2) {
                break;
            }
            offset = next;
        }
        return start_of(row) + offset;
    }

private:
    std::string_view text_;
    std::vector<std::string_view> lines_;
};

std::optional<std::size_t> destination(Key key, const TextEdit& edit, float width) {
    const Layout layout(edit.text(), width);
    const ImVec2 caret = layout.place_of(edit.caret());
    const bool ctrl = ui().input.held.ctrl;
    switch (key) {
        case Key::left:
            return edit.before_caret(ctrl);
        case Key::right:
            return edit.after_caret(ctrl);
        case Key::up:
            return layout.offset_at(caret - ImVec2(0, line_height(Font::body)));
        case Key::down:
            return layout.offset_at(caret + ImVec2(0, line_height(Font::body)));
        case Key::home:
            return ctrl ? 0 : layout.offset_at({0, caret.y});
        case Key::end:
            return ctrl ? edit.text().size() : layout.offset_at({2 * width, caret.y});
        default:
            return std::nullopt;
    }
}

void paste(const TextBox& spec, TextEdit& edit) {
    std::string text = ui().display.clipboard();
    if (!spec.newlines) {
        text.erase(text.find_last_not_of("\r\n") + 1);
        std::ranges::replace(text, '\n', ' ');
    }
    edit.insert(text);
}

void take_keys(const TextBox& spec, TextEdit& edit, float width) {
    FrameInput& input = ui().input;
    if (!input.text.empty()) {
        edit.insert(std::exchange(input.text, {}));
    } else if (const auto offset = input.key ? destination(*input.key, edit, width) : std::nullopt) {
        edit.move_to(*offset, input.held.shift);
        input.key.reset();
    } else if (take_key(Key::backspace)) {
        edit.erase_to(edit.before_caret(input.held.ctrl));
    } else if (take_key(Key::erase)) {
        edit.erase_to(edit.after_caret(input.held.ctrl));
    } else if (spec.newlines && !input.held.ctrl && take_key(Key::enter)) {
        edit.insert("\n");
    } else if (take_key(Key::a)) {
        edit.move_to(0, false);
        edit.move_to(edit.text().size(), true);
    } else if (take_key(Key::c)) {
        ui().display.set_clipboard(edit.selection());
    } else if (take_key(Key::x)) {
        ui().display.set_clipboard(edit.selection());
        edit.erase_to(edit.caret());
    } else if (take_key(Key::v)) {
        paste(spec, edit);
    } else if (take_key(Key::z)) {
        edit.undo();
    }
}

void follow_pointer(const Touch& touch, const Layout& layout, ImVec2 origin, TextEdit& edit) {
    const bool pressed = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    if (touch.held && (pressed || !ui().input.path.empty())) {
        edit.move_to(layout.offset_at(ImGui::GetMousePos() - origin), !pressed || ui().input.held.shift);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            edit.move_to(edit.after_caret(true), false);
            edit.move_to(edit.before_caret(true), true);
        }
    }
    if (touch.hovered) {
        ui().cursor = Cursor::text;
    }
}

void draw_lines(const Layout& layout, Rect area, const TextEdit& edit, bool live) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 origin = area.min;
    for (std::size_t row = 0; row < layout.lines().size(); ++row) {
        const Rect line = area.cut_top(line_height(Font::body));
        if (edit.selection_start() != edit.selection_end()) {
            list.AddRectFilled({line.min.x + layout.x_in(row, edit.selection_start()), line.min.y},
                               {line.min.x + layout.x_in(row, edit.selection_end()), line.max.y},
                               faded(colour::accent, 0.35F));
        }
        draw_text({line.min, line.max + ImVec2(px(10), 0)}, layout.lines()[row]);
    }
    if (live) { // It does not blink, so that the window can sleep.
        const ImVec2 caret = origin + layout.place_of(edit.caret());
        list.AddRectFilled({std::round(caret.x), caret.y - px(9)},
                           {std::round(caret.x) + px(1.5F), caret.y + px(9)}, colour::accent);
    }
}

} // namespace

void text_box(const TextBox& spec, TextEdit& edit) {
    text_box_in_turn(spec, edit, true);
}

bool text_box_in_turn(const TextBox& spec, TextEdit& edit, bool its_turn) {
    const bool live = its_turn && has_keyboard();
    const ImVec2 padding{px(10), px(7)};
    const float width = room() - 2 * padding.x;
    const std::size_t old_caret = edit.caret();
    if (live) {
        ui().typing = true;
        take_keys(spec, edit, width);
    }
    const Layout layout(edit.text(), width);
    const auto rows =
        static_cast<float>(std::max(layout.lines().size(), static_cast<std::size_t>(spec.rows)));
    const Touch touch =
        touch_area(spec.name, {0, rows * line_height(Font::body) + 2 * padding.y},
                   its_turn ? typing_tip : spec.idle_tip, {}, its_turn ? Keying::text : Keying::field);
    Rect area = touch.rect.inset(padding.x, padding.y);
    const ImVec2 caret = area.min + layout.place_of(edit.caret());
    if (edit.caret() != old_caret && !ImGui::IsRectVisible(caret, caret + ImVec2(1, 1))) {
        ImGui::SetScrollFromPosY(caret.y - ImGui::GetWindowPos().y);
    }
    follow_pointer(touch, layout, area.min, edit);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(touch.rect.min, touch.rect.max, colour::bar, px(metric::rounding));
    list.AddRect(touch.rect.min, touch.rect.max, live ? colour::accent : colour::control_hovered,
                 px(metric::rounding));
    draw_lines(layout, area, edit, live);
    if (edit.text().empty()) {
        draw_text(area.cut_top(line_height(Font::body)).inset(px(3), 0), spec.placeholder,
                  {Font::body, colour::disabled});
    }
    return touch.clicked;
}

void search_box(const TextBox& spec, Search& search) {
    if (search.has_keyboard) {
        text_box(spec, search.words);
        const bool dropped = take_key(Key::escape);
        if (dropped) {
            search.words.assign("");
        }
        const bool clicked_away = ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ImGui::IsItemHovered();
        search.has_keyboard = !dropped && !clicked_away && !ui().focus.moved() && !take_key(Key::enter);
        return;
    }
    const Touch touch =
        touch_area(spec.name, {0, line_height(Font::body) + 2 * px(7)}, spec.idle_tip, {}, Keying::field);
    ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max, colour::bar,
                                              px(metric::rounding));
    Rect inside = touch.rect.inset(px(10), 0);
    draw_text(inside.cut_right(px(14)), icon::search, {Font::small, colour::muted});
    const bool empty = search.words.text().empty();
    draw_text(inside, empty ? spec.placeholder : search.words.text(),
              {Font::body, empty ? colour::muted : colour::text});
    if (touch.hovered) {
        ui().cursor = Cursor::text;
    }
    search.has_keyboard = touch.clicked;
}

} // namespace weightroom
