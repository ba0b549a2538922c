#pragma once

#include <memory>

#include "app/viewport/renderer.h"
#include "engine/body.h"
#include "exercises/vocabulary.h"

namespace weightroom {

/// What draws, and what skins.
struct Graphics {
    Renderer& renderer;
    Backend& backend;
};

/// How the skin is coloured.
struct Shading {
    View view = View::shaded;
    JointId joint = 0; ///< Whose weights are shown.
    WeightRamp ramp = WeightRamp::colour_blind_safe;
    int limit = 4;
    bool operator==(const Shading&) const = default;
};

struct Framing {
    Camera camera;
    PixelSize size;
    Overlays overlays;
    std::vector<VertexId> marked;
    bool operator==(const Framing&) const = default;
};

/// A picture of one body that is kept up to date, skinning and drawing only as much as has changed.
class Stage {
public:
    explicit Stage(Graphics graphics) : graphics_(graphics) {}

    /// `body` is the same on every call.
    void set(const Body& body, const std::shared_ptr<const Weights>& weights, const Pose& pose,
             const Shading& shading = {});
    /// While `moving`, a slow renderer draws drafts. Call again without it for the fine picture.
    void draw(const Framing& framing, bool moving = false);

    const Figure& figure() const { return figure_; }
    const Colouring& colouring() const { return colouring_; }
    unsigned texture() const { return canvas_.texture(); }
    bool is_draft() const { return quality_ == Quality::draft; }

private:
    Graphics graphics_;
    std::shared_ptr<const Weights> weights_;
    Pose pose_;
    Shading shading_;
    std::optional<Framing> drawn_;

    std::unique_ptr<Skinner> skinner_;
    Figure figure_;
    Colouring colouring_;
    Canvas canvas_;
    Quality quality_ = Quality::fine;
    bool slow_ = false;
};

} // namespace weightroom
