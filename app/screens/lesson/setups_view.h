#pragma once

#include <deque>

#include "app/screens/compare_view.h"
#include "app/screens/lesson/meter.h"
#include "app/screens/picture_frame.h"
#include "exercises/study.h"

namespace weightroom {

/// A study's setups: the list to switch between them, and all of them side by side under one camera and pose.
class SetupsView final : public CompareView {
public:
    /// The lesson has at least two.
    SetupsView(LessonDesk& desk, Graphics graphics);

    /// Once a frame. Tells the attempt whether all are in view, and works out the weights that they need.
    void update(bool in_view);
    /// Laid out at the cursor. `compares` is false while the Compare tab has something else to show.
    void draw_list(bool compares);
    /// Over the viewport's own picture: which setup it shows, and any twist joints.
    void draw_over(const PictureFrame& frame, const Figure& figure) const;

    /// What each pane shows the readings of. By default the study's own.
    std::vector<const Target*> readings;

    std::string_view tip() const override { return "Every setup side by side, under one pose"; }
    std::string_view why_not() const override { return desk_.why_not_pose(); }
    void start() override;
    bool takes_views() const override { return true; }
    void draw(Rect picture, const Shading& shading, const Framing& framing, bool moving) override;

private:
    struct Tile {
        Tile(const Setup& its_setup, const LessonDesk& desk, Graphics graphics)
            : setup(its_setup), stage(graphics), meter(desk) {}

        const Setup& setup;
        Stage stage;
        Meter meter;
        std::shared_ptr<const Weights> own; ///< Those that it starts from, once they are worked out.
        std::string trouble;
    };

    /// Null while they are being worked out.
    std::shared_ptr<const Weights> weights_in(const Tile& tile) const;
    void pursue_weights(bool in_view);
    void turn_to(const Setup& setup);
    void draw_heading(const Tile& tile, Rect rect);
    void draw_readings(Tile& tile, const Meter::Subject& subject, Rect rect) const;
    void draw_waiting(const Tile& tile, Rect rect);

    LessonDesk& desk_;
    std::deque<Tile> tiles_;
    Tile* working_on_ = nullptr;
    std::optional<Job<Weights>> job_;
};

} // namespace weightroom
