#pragma once

// A cage is the topology of a character: polygons, nearly all quads, grown ring by ring. It is either closed,
// or the left half of a figure, open along a seam at x = 0.

#include <span>
#include <vector>

#include "engine/mesh.h"

namespace weightroom::modelling {

/// Vertices in order. A ring runs anticlockwise about the direction that the cage grows in.
using Loop = std::vector<VertexId>;
using Outline = std::vector<Vec3>;

/// A half ring runs from the seam at the front to the seam at the back.
enum class Ring : std::uint8_t { whole, half };

struct Cage {
    std::vector<Vec3> points;
    std::vector<float> freedom; ///< For each point: 0 is fitted to the clay, and 1 stays as it was modelled.
    std::vector<Loop> faces;    ///< Anticlockwise seen from outside.
};

Outline outline_of(const Cage& cage, const Loop& loop);
Loop add_points(Cage& cage, const Outline& outline, float freedom = 0);

/// Faces from one ring to the next, first vertex to first vertex. Where whole rings differ in length (by
/// less than double), evenly spread pentagons take up the difference.
void bridge(Cage& cage, const Loop& from, const Loop& to, Ring ring = Ring::whole);

/// Bridges to each outline in turn. Returns the new rings.
std::vector<Loop> extend(Cage& cage, Loop from, std::span<const Outline> outlines, Ring ring = Ring::whole);

/// The ring, started from whichever vertex lines it up best with the outline.
Loop lined_up(const Cage& cage, Loop ring, const Outline& outline);

/// Grows from a ring to the outline in even steps. Returns the last ring.
Loop extend_gradually(Cage& cage, const Loop& from, const Outline& to, int steps, Ring ring = Ring::whole);

/// Opens a hole in a run of rings, `columns` faces wide from vertex `first_column`. Returns its rim.
Loop cut_hole(Cage& cage, std::span<const Loop> rings, std::size_t first_column, std::size_t columns);

/// Closes a ring of even length with a grid, whose first side is the ring's first `columns` edges.
void cap(Cage& cage, const Loop& ring, std::size_t columns, float freedom = 0);

/// Makes a half ring whole, with `edges` more along the seam.
Loop closed_along_seam(Cage& cage, Loop half, int edges);

/// For each point, whether it is on an open edge.
std::vector<bool> seam_of(const Cage& cage);

/// One step of Catmull-Clark, as if the other half were there. Points that no face uses are dropped.
Cage subdivided(const Cage& cage);

/// The triangles of a cage of quads and triangles. A half is completed by its exact mirror image.
Mesh mesh_of(const Cage& cage);

/// Adds the mesh's image in x = 0, which shares the vertices that are on the `seam`.
void add_mirror_image(Mesh& mesh, const std::vector<bool>& seam);

} // namespace weightroom::modelling
