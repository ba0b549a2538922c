#include "app/window/input.h"

namespace weightroom {
namespace {

/// Writes one event into a frame's input. Returns whether more of its kind can share the frame.
struct Recorder {
    FrameInput& input;

    bool operator()(const event::Move& move) const {
        input.pointer = move;
        input.path.push_back(move);
        return true;
    }
    bool operator()(const event::Wheel& wheel) const {
        input.wheel = {input.wheel.x + wheel.x, input.wheel.y + wheel.y};
        return true;
    }
    bool operator()(const event::Text& text) const {
        input.text += text.utf8;
        return true;
    }
    bool operator()(const Modifiers& held) const {
        input.held = held;
        return true;
    }
    bool operator()(const event::Press& press) const {
        input.buttons[static_cast<std::size_t>(press.button)] = press.down;
        return false;
    }
    bool operator()(const event::Drop& drop) const {
        input.dropped = drop.file;
        return false;
    }
    bool operator()(Key key) const {
        input.key = key;
        return false;
    }
};

} // namespace

FrameInput InputQueue::next_frame() {
    FrameInput input = lasting_;
    std::optional<std::size_t> run_kind;
    for (bool room = true; room && !waiting_.empty(); waiting_.pop_front()) {
        const Event& next = waiting_.front();
        const bool modifier = std::holds_alternative<Modifiers>(next);
        const bool joins = !run_kind || run_kind == next.index() || (modifier && !input.text.empty());
        if (!joins) {
            break;
        }
        room = std::visit(Recorder{input}, next);
        if (!modifier) {
            run_kind = next.index();
            strokes_ += std::holds_alternative<event::Move>(next) || std::holds_alternative<event::Drop>(next)
                            ? 0U
                            : 1U;
        }
    }
    lasting_ = {.pointer = input.pointer, .buttons = input.buttons, .held = input.held};
    return input;
}

} // namespace weightroom
