#pragma once

// Figures whose joints are known, to hold the auto-rig against.

#include "engine/autorig/profile.h"
#include "engine/rig.h"

namespace weightroom::test::figures {

struct Marked {
    Mesh mesh;
    Markers truth;
};

/// Shoulders, elbows, wrists, hips, knees and ankles, as many as the skeleton has.
Markers limb_joints(const Rig& rig);

/// The built-in human, with all fifteen.
const Marked& human();

/// The arms turned to so many degrees from hanging.
Marked with_arms_at(const Rig& bound, float left_degrees, float right_degrees);

/// A square beam, as a loose part.
void add_beam(Mesh& mesh, Vec3 from, Vec3 to, float radius);

/// Loose beams that overlap, in a T pose, with mittens. The head takes that share of its height of 2.
Marked puppet(float head_share);

/// In percent of the mesh's height.
struct Misses {
    float mean = 0;
    float most = 0;
};

Markers markers_found(const Mesh& mesh);
Misses misses_of(const Marked& figure);

} // namespace weightroom::test::figures
