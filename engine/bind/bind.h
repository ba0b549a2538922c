#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/bind/solver.h"
#include "engine/edit/locks.h"
#include "engine/edit/selection.h"
#include "engine/task.h"

namespace weightroom {

struct Body;

enum class BindMethod : std::uint8_t { automatic, heat, voxel, biharmonic, envelope, empty, external };
inline constexpr std::array all_bind_methods{BindMethod::automatic,  BindMethod::heat,     BindMethod::voxel,
                                             BindMethod::biharmonic, BindMethod::envelope, BindMethod::empty,
                                             BindMethod::external};

/// As on the command line: "auto".
std::string_view name_of(BindMethod method);
/// As on a button: "Bone heat".
std::string_view title_of(BindMethod method);
/// What it does and suits, in one line.
std::string_view summary_of(BindMethod method);

struct VoxelSettings {
    static constexpr int least_resolution = 32;
    static constexpr int most_resolution = 1024;

    int resolution = 256; ///< Voxels along the model's longest side.
    float falloff = 0.5F; ///< 0 to 1: from wide, soft blends to narrow, stiff ones.
    bool operator==(const VoxelSettings&) const = default;
};

struct BindSettings {
    BindMethod method = BindMethod::automatic;
    VoxelSettings voxel;
    std::optional<ExternalSolver> solver; ///< What `external` runs.
};

/// New weights, one row for each vertex, from the shape and the deforming joints alone. Rows sum to 1 and are
/// not limited; only `envelope`, `empty` and `external` leave any empty. Throws InputError when no joint
/// deforms or an external solver fails.
Weights bind_skin(const Body& body, const BindSettings& settings, Task& task);

/// Which weights a bind replaces.
struct BindScope {
    Selection where;
    JointLocks locks;
    int limit = 4; ///< The most influences that a vertex gets. Locked joints always stay.
};

/// `weights` with the scope bound anew, limited and normalised. A partly selected point gets a blend.
Weights bind_within(const Body& body, const Weights& weights, const BindSettings& settings,
                    const BindScope& scope, Task& task);

} // namespace weightroom
