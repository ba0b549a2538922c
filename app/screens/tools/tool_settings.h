#pragma once

// How the brush and the selection tools are set.

#include <memory>

#include "engine/edit/brush.h"
#include "engine/edit/even.h"

namespace weightroom {

/// What a drag in the viewport works with.
enum class Implement : std::uint8_t { paint, select, gradient, sample };
inline constexpr std::array all_implements{Implement::paint, Implement::select, Implement::gradient,
                                           Implement::sample};

inline std::string_view name_of(Implement implement) {
    constexpr std::array<std::string_view, all_implements.size()> names{"paint", "select", "gradient",
                                                                        "sample"};
    return names[static_cast<std::size_t>(implement)];
}

/// The settings that a lesson folds away.
struct BrushExtras {
    float strength = 1;
    BrushShape shape;
    bool mirror = false;
    bool operator==(const BrushExtras&) const = default;
};

struct Brush {
    static constexpr float smallest = 0.2F;
    static constexpr float largest = 3;

    PaintMode mode = PaintMode::add;
    float weight = 0.5F;
    float size = 1;      ///< In multiples of the radius that the desk suggests.
    float factor = 0.8F; ///< Takes the place of `weight` for Scale, whose range is another.
    BrushExtras extras;
};

/// What a click or a drag selects. Stored by number.
enum class Pick : std::uint8_t { box, part, bone, lasso };

/// Stored by number.
enum class ToolPage : std::uint8_t { paint, select, mesh };

struct ToolSettings {
    static constexpr float least_threshold = 0.005F;
    static constexpr float most_threshold = 0.2F;

    ToolPage page = ToolPage::paint;
    bool unfolded = false;    ///< A lesson shows the brush's extras.
    bool takes_hidden = true; ///< A box or a lasso selects the skin that is out of sight too.
    ChiselSettings chisel;
    bool radial = false;
    float gradient_from = 1;
    float gradient_to = 0;
    float clean_threshold = 0.01F;
    std::optional<JointId> move_to;
};

/// What the tools hold between frames. It is not stored.
struct ToolScratch {
    /// Figures that take a pass over the mesh, and what they were worked out from.
    struct Digest {
        std::shared_ptr<const Weights> weights;
        std::vector<VertexId> selected;
        JointId joint = 0;
        Influences mean;                  ///< Of the selection, strongest first.
        std::vector<std::int64_t> shared; ///< For each joint: how much skin it shares with `joint`.
        std::vector<JointId> neighbours;  ///< The joints that share most skin with `joint`, most first.
    };

    Influences copied;
    Digest digest;
    bool transfer_asked = false;
};

} // namespace weightroom
