#pragma once

#include "app/screens/compare_view.h"
#include "app/screens/gestures.h"

namespace weightroom {

/// The view tabs and the picture under them.
class ViewportPanel {
public:
    explicit ViewportPanel(Graphics graphics) : live_(graphics) {}

    void draw(Desk& desk, CompareView& comparison, Rect rect, WeightRamp ramp);

    /// What a screen draws of its own over the picture, unless that shows a comparison.
    std::function<void(const PictureFrame&, const Figure&)> annotate;

private:
    void draw_tab_bar(Desk& desk, CompareView& comparison, Rect bar);
    /// When a comparison changes the picture's shape, a figure that was wholly in view stays so.
    void keep_whole_figure_in(Desk& desk, float aspect);
    void follow_pointer(Desk& desk, const CompareView& comparison, Rect picture);
    void draw_notes(Desk& desk, Rect picture);
    /// Whether the picture is likely to change again at once.
    bool moving(const Desk& desk);

    Stage live_;
    Gestures gestures_;
    ImVec2 gesture_start_;
    float aspect_ = 0;
    bool was_comparing_ = false;
    double last_moved_ = -1;
};

} // namespace weightroom
