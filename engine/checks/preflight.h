#pragma once

// What to look at in a mesh before it is rigged. It should stand on y = 0 with +Y up, face +Z, and be in
// metres.

#include "engine/checks/check_state.h"
#include "engine/skeleton.h"
#include "engine/surface.h"

namespace weightroom {

struct Model;

/// A change to the whole character, in this order. The turns are about the middle of its footprint.
struct Refit {
    float pitch_degrees = 0; ///< About X.
    float roll_degrees = 0;  ///< About Z.
    float yaw_degrees = 0;   ///< About Y.
    float scale = 1;         ///< About the origin.
    bool ground = false;     ///< Stands it on y = 0, over the origin.
    bool operator==(const Refit&) const = default;
};

/// Exact for quarter turns, so that a symmetric mesh stays so.
Affine matrix_of(const Refit& refit, const Mesh& mesh);

/// The quarter turns that would stand a humanoid up and face it toward +Z. Nothing when its shape does not
/// tell.
std::optional<Refit> turns_to_stand(const Surface& surface);

enum class PreflightCheck : std::uint8_t {
    up_axis,
    facing,
    scale,
    ground,
    arms,
    floating_parts,
    holes,
    non_manifold,
    uneven_scale,
    edge_loops,
    symmetry,
};
inline constexpr std::array all_preflight_checks{
    PreflightCheck::up_axis,    PreflightCheck::facing,       PreflightCheck::scale,
    PreflightCheck::ground,     PreflightCheck::arms,         PreflightCheck::floating_parts,
    PreflightCheck::holes,      PreflightCheck::non_manifold, PreflightCheck::uneven_scale,
    PreflightCheck::edge_loops, PreflightCheck::symmetry};
/// "up_axis", and "Up axis".
std::string_view name_of(PreflightCheck check);
std::string_view title_of(PreflightCheck check);

struct PreflightResult {
    PreflightCheck check = PreflightCheck::up_axis;
    CheckState state = CheckState::passes;
    std::string detail;                       ///< What was measured and, unless it passes, what to do.
    std::vector<VertexId> vertices;           ///< To be marked on the model.
    std::optional<std::array<Vec3, 2>> arrow; ///< To be drawn on it, from the first place to the second.
    std::optional<Refit> fix;
    std::string fix_title; ///< "Turn 180°".
};

/// One for each check, in order. With no joints, edge loops are counted where auto-rig would put them. The
/// model, which may be null, is only asked about its nodes' scales.
std::vector<PreflightResult> preflight(const Mesh& mesh, const Surface& surface, const Skeleton& skeleton,
                                       const Model* model);

/// The results' fixes as one matrix, each applied to what those before it left.
Affine matrix_of_fixes(std::span<const PreflightResult> results, Mesh mesh);

/// How many rings of vertices lie within a limb's radius of the joint, along its bones. 0 where no skin lies
/// round it.
int edge_loops_at(const Surface& surface, const Skeleton& skeleton, JointId joint);

} // namespace weightroom
