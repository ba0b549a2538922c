#pragma once

#include <variant>

#include "app/screens/tools/tool_drag.h"

namespace weightroom {

/// What the pointer may work on.
enum class Reach : std::uint8_t { camera, character };

/// Turns the pointer's work in the viewport into camera moves, poses, strokes, selections and the marker.
class Gestures {
public:
    /// Straight after the viewport's own item, so that ImGui can say whether it has the pointer.
    void update(Desk& desk, const Figure& figure, Rect rect, Reach reach);

    bool under_way() const { return !std::holds_alternative<std::monostate>(drag_); }
    /// The handle that a press would take.
    std::optional<JointId> hovered_handle() const { return handle_; }
    /// Over the picture: the cursor of the thing in hand, or its drag.
    void draw_tool(const Desk& desk, const Figure& figure, const PictureFrame& frame) const;

private:
    /// The button is down on the character, and it is too soon to tell a click from a drag.
    struct Undecided {
        std::optional<Hit> hit;
        std::optional<JointId> handle;
    };
    struct Looking {
        bool pans = false;
    };
    struct Posing {
        JointId joint = 0;
        Vec3 grip;     ///< In the bind pose.
        ImVec2 offset; ///< From the pointer to the grip, on screen.
    };
    /// A control, which goes wherever it is dragged.
    struct Shifting {
        JointId joint = 0;
        Vec3 shown;    ///< Where its head was at the press.
        Vec3 unplayed; ///< Likewise, with no clip under the pose.
        ImVec2 offset;
    };
    using Working = std::unique_ptr<ToolDrag>;

    void press(Desk& desk, const Figure& figure, const PictureFrame& frame, ImGuiMouseButton button,
               Reach reach);
    void drag(Desk& desk, const Figure& figure, const PictureFrame& frame);
    void release(Desk& desk, const Figure& figure, const PictureFrame& frame);
    void start_posing(const Desk& desk, const Figure& figure, const PictureFrame& frame, Undecided pressed);
    void start_shifting(Desk& desk, const Figure& figure, const PictureFrame& frame, JointId control);
    void work(Desk& desk, const PictureFrame& frame, ToolDrag& tool);

    std::variant<std::monostate, Undecided, Looking, Posing, Shifting, Working> drag_;
    ImGuiMouseButton button_ = ImGuiMouseButton_Left;
    ImVec2 pressed_at_;
    ImVec2 last_at_;
    std::optional<JointId> handle_;
    std::optional<Hit> aim_; ///< The skin under the thing in hand.
};

/// Whether dragging on the skin paints, or selects.
bool painting(const Desk& desk);
bool selecting(const Desk& desk);

} // namespace weightroom
