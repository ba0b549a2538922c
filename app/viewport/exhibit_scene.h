#pragma once

// How an exhibit is seen, for the window and for exported slides alike.

#include "app/viewport/stage.h"
#include "exercises/exhibit.h"

namespace weightroom {

enum class Exposure : std::uint8_t {
    none,
    view,  ///< The exhibit's telling view.
    marks, ///< A dot on each vertex that the fault displaces.
};

/// The exhibit's view if it has one, and else the marks.
Exposure telling_exposure(const Exhibit& exhibit);

struct ExhibitView {
    Camera camera;   ///< For a square picture. A narrower one steps back until it shows as much.
    float share = 1; ///< Of the pose.
    Exposure exposure = Exposure::none;
    WeightRamp ramp = WeightRamp::colour_blind_safe;
    bool bones = false;
    /// Normalises each vertex's weights as a modelling tool does, whatever the half's own runtime would do.
    bool in_tool = false;
};

Camera camera_for(const ExhibitView& viewing, PixelSize size);

/// Poses and colours one half on the stage, and returns what to draw it with. `scale` is as in Overlays.
Framing set_half(Stage& stage, const StagedExhibit& staged, Half half, const ExhibitView& viewing,
                 PixelSize size, float scale);

/// The legend of the marks: "412 vertices out of place when posed".
std::string marks_legend(const StagedExhibit& staged);

/// The loop that an exhibit plays: rest, out to the pose, a longer look at that, and back. In seconds.
namespace swing {

inline constexpr float at_rest = 0.5F;
inline constexpr float travel = 1.2F;
inline constexpr float at_pose = 1.5F;
inline constexpr float whole = at_rest + travel + at_pose + travel;

/// The share of the pose at that time. It repeats.
float share_at(double seconds);
/// The time on the way out at which the pose has that share.
float time_of(float share);

} // namespace swing

} // namespace weightroom
