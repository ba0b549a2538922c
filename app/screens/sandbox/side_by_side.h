#pragma once

#include "app/screens/compare_view.h"
#include "app/screens/sandbox/sandbox_desk.h"

namespace weightroom {

/// Two sets of weights under one pose, clip and camera, each with its name and a button that keeps it.
class SideBySide final : public CompareView {
public:
    SideBySide(SandboxDesk& desk, Graphics graphics)
        : desk_(desk), stages_{Stage(graphics), Stage(graphics)} {}

    std::string_view tip() const override { return "Two binds side by side, under one pose"; }
    std::string_view why_not() const override { return desk_.sandbox().why_not_bind(); }
    void start() override;
    bool takes_views() const override { return true; }
    std::optional<Pane> pane_at(Rect picture, ImVec2 pointer) const override;
    float aspect_in(Rect picture) const override;
    void draw(Rect picture, const Shading& shading, const Framing& framing, bool moving) override;

private:
    using SharedWeights = std::shared_ptr<const Weights>;

    /// Null while they are being worked out, and when that failed.
    SharedWeights weights_on(std::size_t side) const;
    void draw_heading(std::size_t side, Rect rect, bool ready);
    void draw_waiting(std::size_t side, Rect rect);
    void draw_difference(Rect strip, const std::array<SharedWeights, 2>& weights);

    SandboxDesk& desk_;
    std::array<Stage, 2> stages_;
    std::array<SharedWeights, 2> shown_;
    float mean_l1_ = 0; ///< Between `shown_`.
};

} // namespace weightroom
