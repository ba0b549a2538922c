#pragma once

#include <memory>

#include "app/viewport/outfit.h"
#include "app/viewport/renderer.h"
#include "app/viewport/shading.h"
#include "engine/io/clip_matrices.h"

namespace weightroom {

struct BlendShape;
struct Rigging;
struct Take;

/// What draws, and what skins.
struct Graphics {
    Renderer& renderer;
    Backend& backend;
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

    /// Gives the body its model's colours, textures, props and clips, from the next `set` on. The body is
    /// `make_body` of the model's `upright_rig`. Stages that wear one outfit share its textures.
    void dress(std::shared_ptr<const Outfit> outfit);

    /// Gives the body its constraints and shapes, from the next `set` on. With a take, that is what a
    /// playhead is in. One that travels is shown on the spot, over a floor that slides.
    void equip(std::shared_ptr<const Rigging> rigging, std::shared_ptr<const Take> take = nullptr);

    /// New weights cost only what differs, if they share the rest with the last. With a `playhead`, which
    /// needs an outfit or a take, `pose` goes on top of that moment of the clip; with none, on top of the
    /// bind pose.
    void set(const Body& body, const std::shared_ptr<const Weights>& weights, const Pose& pose,
             const Shading& shading = {}, std::optional<Playhead> playhead = {});
    /// Sends OpenGL what has changed. `draw` does that too.
    void upload() { held_.update(figure_, colouring_); }
    /// While `moving`, a slow renderer draws drafts. Call again without it for the fine picture.
    void draw(const Framing& framing, bool moving = false);

    const Figure& figure() const { return figure_; }
    const Colouring& colouring() const { return colouring_; }
    unsigned texture() const { return canvas_.texture(); }

private:
    void prepare_skinner(const Body& body);
    void pose_skin(const Body& body);
    void retouch_skin(const Body& body, std::span<const VertexId> changed);
    void retouch_colours(const Body& body, std::span<const VertexId> changed);
    std::vector<PosedProp> posed_props() const;
    /// Returns whether the skin has to be posed again.
    bool take_posture(const Body& body);
    bool lacks_morphs() const;
    bool plays_file() const { return playhead_ && !take_; }
    SkinMethod method() const { return plays_file() ? SkinMethod::linear : shading_.skinning.method; }

    Graphics graphics_;
    std::shared_ptr<const Outfit> outfit_;
    std::shared_ptr<const Rigging> rigging_;
    std::shared_ptr<const Take> take_;
    bool newly_equipped_ = false;
    std::shared_ptr<const Rigging> clip_rigging_; ///< For the file's clip that is playing.
    std::shared_ptr<const Weights> weights_;
    std::shared_ptr<Surface::BoxCache> mesh_mark_; ///< Only the copies of one surface share this.
    std::vector<std::optional<JointId>> joint_twins_;
    Pose pose_;
    std::optional<Playhead> playhead_;
    Shading shading_;
    std::optional<Framing> drawn_;

    std::unique_ptr<Skinner> skinner_;
    /// Whether the skinner holds the model's morph targets, which only a clip moves.
    bool has_morphs_ = false;
    std::vector<std::shared_ptr<const BlendShape>> held_shapes_; ///< What it holds after those.
    std::vector<float> amounts_;                                 ///< Of the rigging's shapes.
    PosedMesh posed_;                                            ///< Room for its results.
    Figure figure_;
    Colouring colouring_;
    GlSkin held_;
    Canvas canvas_;
    Quality quality_ = Quality::fine;
    bool slow_ = false;
};

} // namespace weightroom
