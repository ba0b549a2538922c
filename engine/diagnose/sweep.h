#pragma once

// The poses that a diagnosis tries: the ends of every joint's ranges, and moments of the file's clips.

#include <span>
#include <vector>

#include "engine/diagnose/finding.h"
#include "engine/surface.h"

namespace weightroom {

struct Model;

/// Each end of each of the joint's ranges that is away from rest, bends first.
std::vector<Turn> turns_of(const Skeleton& skeleton, JointId joint);

/// The end of that range which is farther from rest.
Turn fullest_turn(const Skeleton& skeleton, JointId joint, Axis axis);

struct Moment {
    Playhead playhead;
    std::vector<Affine> matrices; ///< For the model's `upright_rig`.
};

/// Evenly spaced through every clip: ten a second, or fewer where the clips are many or long.
std::vector<Moment> moments_of(const Model& model);

/// The skinning matrices of the finding's worst pose. With no model, of its worst turn.
std::vector<Affine> worst_matrices(const Finding& finding, const Skeleton& skeleton, const Model* model);

/// What a pose does to the triangles around some points.
struct Damage {
    float stretch = 1;      ///< The most that an edge grows, in times its length.
    float squeeze = 1;      ///< The least share of its length that an edge keeps.
    std::size_t folded = 0; ///< Triangles that come to face into the body.
};

/// `points` is in order.
Damage damage_at(const Surface& surface, const Weights& weights, std::span<const Affine> matrices,
                 std::span<const PointId> points);

} // namespace weightroom
