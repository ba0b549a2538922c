#pragma once

// Where a line is inside a skin that may be open, inside out, or made of parts that overlap.

#include "engine/surface.h"

namespace weightroom::autorig {

/// Where a line passes through a triangle.
struct Piercing {
    float along = 0;
    std::uint32_t part = 0;
    int winding = 1; ///< 1 or -1, by which face it meets.
};

/// A stretch of a line.
struct Span {
    float from = 0;
    float to = 0;

    float length() const { return to - from; }
    float middle() const { return (from + to) / 2; }
    bool holds(float along, float margin) const { return along >= from - margin && along <= to + margin; }
};

/// Where the Z axis passes through the triangle. An edge belongs to both its triangles, so no line slips
/// between them.
std::optional<Piercing> pierce(Vec3 a, Vec3 b, Vec3 c, std::uint32_t part);

/// The stretches that are inside some part, in order, with gaps of up to `gap` closed. A lone sheet gives one
/// of no length. It reorders the piercings.
std::vector<Span> spans_of(std::span<Piercing> piercings, float gap);

/// Those of the ray's whole line, behind its origin too.
std::vector<Span> spans_along(const Surface& surface, const Ray& ray);

} // namespace weightroom::autorig
