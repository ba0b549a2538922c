#pragma once

#include "app/screens/desk.h"
#include "app/viewport/stage.h"

namespace weightroom {

/// Under the viewport: sliders for the joints, and the two screenshots.
class PoseBar {
public:
    static constexpr float height_units = 126;

    explicit PoseBar(Graphics graphics) : thumbnails_{Stage(graphics), Stage(graphics)} {}

    void draw(Desk& desk, Rect rect);

private:
    void draw_thumbnail(Desk& desk, ShotRole role, ImVec2 size);

    std::array<Stage, 2> thumbnails_;
};

/// A menu of the skeleton's joints, less its helpers. Returns the one that was picked.
std::optional<JointId> joint_picker(const Skeleton& skeleton, JointId chosen, Choice spec);

} // namespace weightroom
