#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/mesh.h"
#include "engine/weights.h"

namespace weightroom {

enum class SkinMethod : std::uint8_t { linear, dual_quaternion };

/// What a runtime makes of weights that do not sum to 1.
enum class WeightUse : std::uint8_t {
    normalized, ///< Each row is scaled to 1, and an unweighted vertex stays at rest, as in Blender.
    raw,        ///< Matrices are blended as they are, so an unweighted vertex falls to the origin.
};

struct PosedMesh {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
};

/// One mesh and its weights, laid out once for a back end and then posed any number of times.
class Skinner {
public:
    virtual ~Skinner() = default;
    /// `matrices` has one entry for each joint that the weights name. `out` is resized to the mesh.
    virtual void skin(std::span<const Affine> matrices, SkinMethod method, PosedMesh& out) = 0;
};

/// A place where skinning runs. It outlives the skinners that it makes; they keep no reference to their
/// input.
class Backend {
public:
    virtual ~Backend() = default;
    /// For the status bar: "CPU (AVX2, 2 threads)".
    virtual std::string name() const = 0;
    /// Why this is not the back end that was first tried, in words for the user. Usually empty.
    virtual std::string notice() const { return {}; }
    virtual std::unique_ptr<Skinner> prepare(const Mesh& mesh, const Weights& weights, WeightUse use) = 0;
};

/// SIMD on every core.
std::unique_ptr<Backend> make_cpu_backend();

} // namespace weightroom
