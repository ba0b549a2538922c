#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/mesh.h"
#include "engine/skin/skinning.h"
#include "engine/weights.h"

namespace weightroom {

class Gauges;
class PoseTable;
struct GaugeReading;
struct SmoothingPatch;

struct PosedMesh {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
};

/// A morph target: how far it moves each of a run of vertices, before they are skinned.
struct Morph {
    VertexId first_vertex = 0;
    std::vector<Vec3> offsets;
};

/// One mesh and its weights, laid out once for a back end and then posed any number of times.
class Skinner {
public:
    virtual ~Skinner() = default;
    /// `matrices` has one entry for each joint that the weights name. `out` is resized to the mesh.
    virtual void skin(std::span<const Affine> matrices, SkinMethod method, PosedMesh& out) = 0;
    /// The same for the positions of a few vertices, which are in order. `positions` is the size of the mesh.
    virtual void skin_only(std::span<const VertexId> vertices, std::span<const Affine> matrices,
                           SkinMethod method, std::span<Vec3> positions) = 0;
    /// Takes up weights that differ from the last only at these vertices, which are in order.
    virtual void reweigh(const Weights& weights, std::span<const VertexId> changed) = 0;
    /// How much of each morph target to add from now on: none of those beyond the end.
    virtual void morph(std::span<const float> amounts) = 0;
};

/// A place where the heavy work runs, for any thread. It outlives the skinners that it makes; they keep no
/// reference to their input.
class Backend {
public:
    virtual ~Backend() = default;
    /// For the status bar: "CPU (AVX2, 2 threads)".
    virtual std::string name() const = 0;
    /// Why this is not the back end that was first tried, in words for the user. Usually empty.
    virtual std::string notice() const { return {}; }

    std::unique_ptr<Skinner> prepare(const Mesh& mesh, const Weights& weights, WeightUse use) {
        return prepare_morphing(mesh, weights, use, {});
    }
    virtual std::unique_ptr<Skinner> prepare_morphing(const Mesh& mesh, const Weights& weights, WeightUse use,
                                                      std::span<const Morph> morphs) = 0;
    /// What the gauges read in each pose. Every back end gives the same bits.
    virtual std::vector<GaugeReading> sweep(const Gauges& gauges, const PoseTable& poses) = 0;
    /// Every back end gives the same bits.
    virtual void smooth(SmoothingPatch& patch, int passes) = 0;
};

/// SIMD on every core. It has no state, so one serves everybody.
Backend& cpu_backend();
std::unique_ptr<Backend> make_cpu_backend();

} // namespace weightroom
