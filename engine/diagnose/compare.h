#pragma once

#include "engine/rig.h"

namespace weightroom {

/// How two sets of weights on one mesh differ. A vertex's L1 is the sum over all joints of the absolute
/// difference in weight: 0 to 2 for normalised weights.
struct Comparison {
    std::vector<float> l1; ///< For each vertex.
    float mean_l1 = 0;     ///< Each vertex counts by a third of the area of its triangles.
    float max_l1 = 0;
    std::vector<float> joint_l1; ///< For each joint, its part of `mean_l1`. It may end before the last joint.
};

Comparison compare_weights(const Mesh& mesh, const Weights& a, const Weights& b);

/// The same for two files of one character, by the vertices and joints of `a`. Joints that only `b` has are
/// added to `a.skeleton`. Throws InputError when the meshes are not one shape, or no joint's name is in both.
Comparison compare_rigs(Rig& a, const Rig& b);

} // namespace weightroom
