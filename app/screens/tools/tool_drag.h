#pragma once

#include "app/screens/desk.h"
#include "app/screens/picture_frame.h"
#include "app/viewport/figure.h"

namespace weightroom {

/// What was under the pointer when the button went down.
struct Press {
    ImVec2 at;
    std::optional<Hit> hit;
    std::optional<JointId> handle;
};

/// The work of the thing in hand, from a press to its release. It ends in one Action at most.
class ToolDrag {
public:
    virtual ~ToolDrag() = default;
    /// Each frame, with every place that the pointer has passed since the last one.
    virtual void follow(Desk& desk, const PictureFrame& frame, std::span<const event::Move> path) = 0;
    virtual void finish(Desk& desk, const Figure& figure, const PictureFrame& frame) = 0;
    /// Over the picture.
    virtual void draw(const Desk& desk, const Figure& figure, const PictureFrame& frame) const = 0;
};

/// The press is on the skin.
std::unique_ptr<ToolDrag> start_stroke(const Desk& desk, const Figure& figure, const PictureFrame& frame,
                                       const Press& press);
/// The press is on the skin.
std::unique_ptr<ToolDrag> start_gradient(const Figure& figure, const Press& press);
/// Shift adds to the selection, and Ctrl takes from it.
std::unique_ptr<ToolDrag> start_selecting(const Desk& desk, const Press& press);

/// A press that wanders less than this is still a click.
inline constexpr float click_slack_units = 4;

/// The skin as it was at a press. A drag that changes weights aims at this, so as not to chase skin that it
/// moves.
struct HeldSkin {
    explicit HeldSkin(const Figure& figure) : positions(figure.positions), boxes(figure.boxes()) {}

    std::vector<Vec3> positions;
    TriangleBoxes boxes;

    std::optional<Hit> under(const PictureFrame& frame, ImVec2 pixel) const {
        return frame.rect.contains(pixel) ? boxes.first_hit(positions, frame.ray_at(pixel)) : std::nullopt;
    }
};

} // namespace weightroom
