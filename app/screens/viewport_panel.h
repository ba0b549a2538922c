#pragma once

#include "app/screens/gestures.h"
#include "app/viewport/stage.h"

namespace weightroom {

/// The view tabs and the picture under them.
class ViewportPanel {
public:
    explicit ViewportPanel(Graphics graphics) : live_(graphics), before_(graphics), after_(graphics) {}

    void draw(Desk& desk, Rect rect, WeightRamp ramp);

private:
    void draw_tab_bar(Desk& desk, Rect bar, float aspect);
    void draw_live(Desk& desk, Rect picture);
    void draw_notes(Desk& desk, Rect picture);
    void draw_comparison(Desk& desk, Rect picture);
    /// Whether the picture is likely to change again at once.
    bool moving(const Desk& desk);

    Stage live_;
    Stage before_;
    Stage after_;
    Gestures gestures_;
    double last_moved_ = -1;
};

} // namespace weightroom
