#pragma once

#include <memory>

#include "app/viewport/outfit.h"
#include "app/viewport/renderer.h"
#include "engine/body.h"
#include "engine/io/playhead.h"
#include "engine/skin/skinning.h"
#include "exercises/vocabulary.h"

namespace weightroom {

/// What draws, and what skins.
struct Graphics {
    Renderer& renderer;
    Backend& backend;
};

/// How the skin is coloured, and skinned.
struct Shading {
    View view = View::shaded;
    JointId joint = 0; ///< Whose weights are shown.
    WeightRamp ramp = WeightRamp::colour_blind_safe;
    int limit = 4;
    bool own_colours = true; ///< In the shaded view of a dressed stage: the model's own, and not plain clay.
    Skinning skinning;       ///< A clip is always skinned linearly.
    bool operator==(const Shading&) const = default;
};

/// `matrices` pose the body, at any scale. Bare for the shaded view.
Colouring colouring_of(const Body& body, const Weights& weights, std::span<const Affine> matrices,
                       const Shading& shading);

/// For each joint: from the upright bind pose to this moment of the clip, with `pose` on top of it.
std::vector<Affine> clip_matrices(const Model& model, const Skeleton& skeleton, Playhead playhead,
                                  const Pose& pose);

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

    /// Gives the body its model's colours, textures, props and clips, from the next `set` on. The body is
    /// `make_body` of the model's `upright_rig`. Stages that wear one outfit share its textures.
    void dress(std::shared_ptr<const Outfit> outfit);

    /// `body` is the same on every call. With a `playhead`, which needs an outfit, `pose` goes on top of that
    /// moment of the clip; with none, on top of the bind pose.
    void set(const Body& body, const std::shared_ptr<const Weights>& weights, const Pose& pose,
             const Shading& shading = {}, std::optional<Playhead> playhead = {});
    /// While `moving`, a slow renderer draws drafts. Call again without it for the fine picture.
    void draw(const Framing& framing, bool moving = false);

    const Figure& figure() const { return figure_; }
    const Colouring& colouring() const { return colouring_; }
    unsigned texture() const { return canvas_.texture(); }

private:
    void prepare_skinner(const Body& body, bool new_weights);
    Figure posed_figure(const Body& body) const;

    Graphics graphics_;
    std::shared_ptr<const Outfit> outfit_;
    std::shared_ptr<const Weights> weights_;
    Pose pose_;
    std::optional<Playhead> playhead_;
    Shading shading_;
    std::optional<Framing> drawn_;

    std::unique_ptr<Skinner> skinner_;
    bool morphed_ = false; ///< Whether the skinner holds a clip's blend shapes.
    std::shared_ptr<const RestShape> rest_;
    Figure figure_;
    Colouring colouring_;
    Canvas canvas_;
    Quality quality_ = Quality::fine;
    bool slow_ = false;
};

} // namespace weightroom
