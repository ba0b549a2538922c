#pragma once

// A joint's blend is the skin over which the weight passes from the rest of the body to that joint and all
// that it carries. When the joint turns, only this skin changes shape.

#include <vector>

#include "engine/body.h"

namespace weightroom {

/// How one triangle takes its part of the turn.
struct Slope {
    float jump = 0;      ///< The share of the turn that lies between its corners.
    float steepness = 0; ///< The share that its steepest edge would take over one radius of the limb.
    /// How much of the way round the limb it makes up: its width across the slope, times `jump`. Over a whole
    /// blend these add up to the girth, however wide it is and however fine the mesh.
    float girth = 0;
    Vec3 uphill; ///< Unit length.
};

struct Facet {
    Triangle corners{};
    float lever = 0; ///< From the joint.
    Slope slope;
};

struct Blend {
    JointId joint = 0;
    std::vector<bool> carried; ///< For each joint.
    std::vector<float> shares; ///< For each point: its weight on those.
    /// The triangles that turning changes, but none with an empty row at a corner.
    std::vector<Facet> facets;
};

/// `by_point` is normalised.
Blend blend_of(const Body& body, const Weights& by_point, JointId joint);

/// The facet's slope if its corners had these shares.
Slope slope_of(const Body& body, JointId joint, const Facet& facet, const std::array<float, 3>& shares);

} // namespace weightroom
