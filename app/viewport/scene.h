#pragma once

#include <optional>
#include <span>

#include "app/viewport/colours.h"
#include "app/viewport/figure.h"

namespace weightroom {

class GlSkin;

/// What is drawn over the skin.
struct Overlays {
    bool wireframe = false;
    bool bones = false;
    std::optional<JointId> chosen; ///< Its bone stands out.
    float scale = 1;               ///< Pixels to one unit of line and handle size.
    bool marks_select = false;     ///< The marked vertices are a selection, and not a fault.
    bool ghost = false;            ///< The figure's rest shape, as glass.
    std::vector<JointId> hidden;   ///< Joints that are not drawn, in order.
    bool operator==(const Overlays&) const = default;
};

struct Scene {
    const Figure& figure;
    const Colouring& colouring;
    Camera camera;
    Overlays overlays;
    std::span<const VertexId> marked;
    GlSkin* held = nullptr; ///< What OpenGL has of the figure already. With none, all of it is uploaded.
};

/// Whether a joint is drawn with a handle: it can turn, and it is no helper.
bool has_handle(const Joint& joint);

} // namespace weightroom
