#pragma once

// Weights spread over a surface as heat does. The binds that work on the surface differ in what each point is
// drawn toward, and how hard.

#include "engine/bind/task_part.h"
#include "engine/surface.h"

namespace weightroom {

/// Two points that heat passes between.
struct Link {
    PointId a = 0;
    PointId b = 0;
    double conductance = 0;
};

/// The surface's edges with the weights of the cotangent Laplacian, kept above 0.
std::vector<Link> cotangent_links(const Surface& surface);

/// What holds each point.
struct Anchors {
    Weights targets;              ///< For each point: the row that it is drawn toward.
    std::vector<double> strength; ///< For each point. Some point of each part has more than 0.
};

/// The strength of an anchor whose hold fades over `reach`: the point's area over the square of that.
double anchor_strength(const Surface& surface, PointId point, float reach);

/// Solves (L + S) w = S t for each joint, where L is the links' Laplacian, S the strengths and t the targets.
/// Heat never quite reaches zero, so `floor` is taken off every weight, which leaves no step in the skin as
/// cutting at it would. Rows sum to 1.
Weights diffuse(std::span<const Link> links, const Anchors& anchors, float floor, const TaskPart& stage);

} // namespace weightroom
