#pragma once

#include "app/viewport/exhibit_scene.h"
#include "app/widgets/ui.h"

namespace weightroom {

/// An exhibit in the window: its halves under one camera and one pose, which can play.
class LiveExhibit {
public:
    /// At rest, from the exhibit's own camera.
    LiveExhibit(std::shared_ptr<const StagedExhibit> staged, Graphics graphics);

    const StagedExhibit& staged() const { return *staged_; }
    ExhibitView viewing;

    bool playing() const { return loop_began_.has_value(); }
    /// Swings for ever, from the pose that it has; or stops there.
    void set_playing(bool playing);
    /// Eases to that share of the pose, and stays.
    void glide_to(float share);
    /// The same, at once.
    void hold(float share);

    /// Once a frame, before the halves are drawn.
    void advance();
    /// Lets the pointer orbit, pan and zoom there too. Returns whether it was clicked without a drag.
    bool draw_half(Half half, Rect rect);
    /// After the broken half: the legend of what it shows, in the bottom left. Returns the height that it
    /// took.
    float draw_key(Rect rect) const;

private:
    struct Glide {
        float from = 0;
        float to = 0;
        double began = 0;
    };

    bool steer(std::string_view name, Rect rect);

    std::shared_ptr<const StagedExhibit> staged_;
    Halves<Stage> stages_;
    std::optional<double> loop_began_;
    std::optional<Glide> glide_;
    float drawn_share_ = 0;
    bool moving_ = false;
    bool dragged_ = false;
};

/// "Broken" or "Fixed" with its icon, and then the half's label, on one line.
void draw_half_label(Rect rect, const Exhibit& exhibit, Half half);

} // namespace weightroom
