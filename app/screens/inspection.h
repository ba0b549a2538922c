#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/ids.h"

namespace weightroom {

/// What the table of one vertex's weights keeps between frames.
struct Inspection {
    /// A weight that is being dragged.
    struct Drag {
        JointId joint = 0;
        float from_x = 0;
        float from_weight = 0;
        std::optional<float> weight; ///< Nothing while the press may yet be a click.
    };
    /// A weight that is being typed.
    struct Typing {
        JointId joint = 0;
        std::string text; ///< Empty until the first key.
    };

    std::optional<VertexId> vertex;
    /// Strongest first when the vertex was clicked. A row keeps its place through edits, also at weight 0.
    std::vector<JointId> rows;
    std::optional<JointId> pointed_at;
    std::optional<JointId> leaving; ///< Its row goes, once its weight has.
    std::optional<Drag> drag;
    std::optional<Typing> typing;
};

} // namespace weightroom
