#pragma once

#include "engine/skin/gauges.h"
#include "engine/skin/reference.h"
#include "engine/skin/smoothing.h"

namespace weightroom {

struct SampleShape {
    std::size_t vertices = 0;
    std::size_t fewest_influences = 0; ///< 0 leaves some vertices unweighted.
    std::size_t most_influences = 4;   ///< At most `joints`.
    std::size_t joints = 16;
    bool stretched = false; ///< Whether the matrices also scale and shear.
    /// Whether the joints follow one another along the vertices, as along a limb. Otherwise they are random.
    bool in_runs = false;
    std::size_t morphs = 0;
};

/// Scattered vertices about 2 units across, with weights that do not sum to 1, and one pose: what a back end
/// is tried on before it is trusted.
struct SkinSample {
    Mesh mesh;
    Weights weights;
    std::vector<Affine> matrices;
    std::vector<Morph> morphs;
    std::vector<float> amounts; ///< Of each morph target.
};

/// The same shape always gives the same sample.
SkinSample make_sample(const SampleShape& shape);

/// What the reference makes of it.
PosedMesh expected_of(const SkinSample& sample, SkinMethod method, WeightUse use);

/// Gives the sample's weights, taken as those of a grid, to something that smooths most of it.
SmoothingPatch patch_of(const SkinSample& sample);

/// A site for each vertex, with gauges between its weights and those of each of the next `gauges_each`.
Gauges gauges_of(const SkinSample& sample, std::size_t gauges_each);

/// So many poses of the sample's joints.
PoseTable poses_of(const SkinSample& sample, std::size_t poses);

/// Whether two results on a sample differ by no more than rounding does.
bool agrees(SkinError error);

} // namespace weightroom
