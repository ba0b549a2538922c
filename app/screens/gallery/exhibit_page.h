#pragma once

#include "app/screens/gallery/hall.h"
#include "app/screens/gallery/live_exhibit.h"
#include "app/screens/gallery/slide_saver.h"
#include "app/screens/request.h"

namespace weightroom {

/// One exhibit: its halves side by side, its pose slider, and its story.
class ExhibitPage {
public:
    ExhibitPage(Hall& hall, Graphics graphics, const std::vector<Pack>& packs)
        : hall_(hall), graphics_(graphics), packs_(packs) {}

    /// The exhibit that is open. With none, the index is up and the page is not drawn.
    std::optional<std::size_t> shown() const { return shown_; }
    void show(std::optional<std::size_t> exhibit);
    /// Null until the exhibit is staged.
    const LiveExhibit* live() const { return live_ ? &*live_ : nullptr; }

    std::optional<Request> draw(Rect rect, WeightRamp ramp);

private:
    const Exhibit& exhibit() const { return hall_.exhibits()[*shown_]; }
    /// Returns the exhibit to show next.
    std::optional<std::size_t> draw_heading(Rect rect, std::optional<Request>& request);
    void draw_halves(Rect rect);
    void draw_pose_row(Rect rect);
    void draw_view_buttons();
    void draw_story(Rect rect, std::optional<Request>& request);

    Hall& hall_;
    Graphics graphics_;
    const std::vector<Pack>& packs_;
    std::optional<std::size_t> shown_;
    std::optional<LiveExhibit> live_;
    SlideSaver saver_;
};

} // namespace weightroom
