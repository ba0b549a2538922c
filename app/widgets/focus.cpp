#include "app/widgets/focus.h"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

namespace weightroom {

const Focus::Stop* Focus::stop_of(ImGuiID control) const {
    const auto found = std::ranges::find(stops_, control, &Stop::control);
    return found != stops_.end() ? &*found : nullptr;
}

void Focus::begin_frame(FrameInput& input, bool typing) {
    const bool menu = std::ranges::any_of(stops_, &Stop::in_menu);
    std::erase_if(stops_, [&](const Stop& stop) { return stop.in_menu != menu; });
    std::ranges::stable_partition(stops_, std::logical_not(), &Stop::late);
    const bool was_nudged = keys_.nudge != 0;
    keys_ = {};

    if (input.buttons != decltype(input.buttons){}) {
        drop();
    } else if (stop_of(focused_) == nullptr) {
        return_to_opener();
    } else if (input.key == Key::escape) {
        focused_ = 0;
        std::ranges::replace_if(
            openers_, [&](ImGuiID opener) { return stop_of(opener) != nullptr; }, ImGuiID{0});
    }
    if (input.key == Key::tab || (menu && (input.key == Key::up || input.key == Key::down))) {
        move(input.key == Key::tab ? !input.held.shift : input.key == Key::down, input.held.ctrl);
        input.key.reset();
    } else if (const Stop* stop = stop_of(focused_)) {
        work(*stop, input, typing || menu);
    }
    keys_.nudge_over = was_nudged && keys_.nudge == 0;
    stops_.clear();
    start_ = 0;
}

void Focus::order_across(std::size_t since) {
    std::ranges::sort(std::span(stops_).subspan(since), {}, &Stop::left);
}

void Focus::drop() {
    focused_ = 0;
    openers_ = {};
}

void Focus::return_to_opener() {
    const auto found =
        std::ranges::find_if(openers_, [&](ImGuiID opener) { return stop_of(opener) != nullptr; });
    focused_ = found != openers_.end() ? std::exchange(*found, 0) : 0;
}

void Focus::move(bool forward, bool by_panel) {
    if (stops_.empty()) {
        return;
    }
    const auto text = std::ranges::find(stops_, Keying::text, &Stop::keying);
    const Stop* from = focused_ != 0 ? stop_of(focused_) : text != stops_.end() ? &*text : stop_of(start_);
    const std::size_t count = stops_.size();
    const std::size_t at = from != nullptr ? static_cast<std::size_t>(from - stops_.data())
                           : forward       ? count - 1
                                           : 0;
    const auto after = [&](std::size_t steps) -> const Stop& {
        return stops_[(at + (forward ? steps : count - steps)) % count];
    };
    std::size_t steps = 1;
    while (by_panel && steps < count && after(steps).panel == stops_[at].panel) {
        ++steps;
    }
    const Stop& next = after(steps);
    focused_ = next.control;
    keys_.arrived = true;
    keys_.pressed = next.keying == Keying::field;
}

void Focus::work(const Stop& stop, FrameInput& input, bool typing) {
    if (stop.keying == Keying::text) {
        return;
    }
    if (stop.keying == Keying::slide && (input.key == Key::left || input.key == Key::right)) {
        keys_.nudge = input.key == Key::left ? -1 : 1;
        input.key.reset();
    } else if (stop.keying != Keying::slide &&
               ((input.key == Key::enter && !input.held.ctrl) || input.text == " ")) {
        keys_.pressed = true;
        if (!stop.in_menu) {
            openers_[stop.in_dialog ? 1 : 0] = stop.control;
        }
        input.key.reset();
        input.text.clear();
    } else if (typing && !input.text.empty()) {
        drop(); // The next space belongs to the text.
    }
}

Focus::Keys Focus::visit(ImGuiID control, Keying keying, bool in_dialog) {
    // Two controls may have one name, and then only the first can be reached.
    if (!stops_.empty() && control == focused_ && stop_of(control) != nullptr) {
        return {};
    }
    stops_.push_back(
        {control, keying, in_dialog, in_menu_, ImGui::GetWindowDrawList(), ImGui::GetItemRectMin().x});
    Keys keys = control == focused_ ? keys_ : Keys{};
    keys.focused = control == focused_;
    return keys;
}

} // namespace weightroom
