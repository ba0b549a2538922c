#include "engine/io/import/polygon.h"

namespace weightroom {
namespace {

/// Clipping ears takes at least the square of the corners in time. Only the cap of a fine cylinder has more,
/// and a fan suits that.
constexpr std::size_t most_clipped_corners = 1024;

/// The corners of a polygon that are not cut off yet.
class Ring {
public:
    Ring(std::span<const VertexId> corners, std::span<const Vec3> positions)
        : corners_(corners.begin(), corners.end()), positions_(positions) {
        for (std::size_t at = 1; at + 1 < size(); ++at) {
            normal_ += cross(place(at) - place(0), place(at + 1) - place(0));
        }
        normal_ = normalized(normal_);
    }

    std::size_t size() const { return corners_.size(); }
    Vec3 place(std::size_t at) const { return positions_[corners_[at % size()]]; }

    /// Whether the triangle of this corner and the next two lies inside the polygon.
    bool starts_ear(std::size_t at) const {
        const Vec3 a = place(at);
        const Vec3 b = place(at + 1);
        const Vec3 c = place(at + 2);
        if (turn(a, b, c) <= 0) {
            return false;
        }
        for (std::size_t other = at + 3; other < at + size(); ++other) {
            const Vec3 p = place(other);
            if (p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                turn(c, a, p) >= 0) {
                return false;
            }
        }
        return true;
    }

    Triangle clip(std::size_t at) {
        const std::size_t tip = (at + 1) % size();
        const Triangle ear{corners_[at % size()], corners_[tip], corners_[(at + 2) % size()]};
        corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(tip));
        return ear;
    }

    void fan(std::vector<Triangle>& triangles) const {
        for (std::size_t at = 1; at + 1 < size(); ++at) {
            triangles.push_back({corners_[0], corners_[at], corners_[at + 1]});
        }
    }

private:
    float turn(Vec3 a, Vec3 b, Vec3 c) const { return dot(cross(b - a, c - a), normal_); }

    std::vector<VertexId> corners_;
    std::span<const Vec3> positions_;
    Vec3 normal_;
};

} // namespace

void triangulate(std::span<const VertexId> corners, std::span<const Vec3> positions,
                 std::vector<Triangle>& triangles) {
    Ring ring(corners, positions);
    const bool second_diagonal =
        ring.size() == 4 && distance(ring.place(1), ring.place(3)) < distance(ring.place(0), ring.place(2));
    std::size_t at = second_diagonal ? 1 : 0;
    // A polygon that crosses itself or has no area runs out of ears, and what is left becomes a fan.
    for (std::size_t misses = 0;
         ring.size() > 3 && ring.size() <= most_clipped_corners && misses < ring.size();
         at = (at + 1) % ring.size()) {
        if (ring.starts_ear(at)) {
            triangles.push_back(ring.clip(at));
            misses = 0;
        } else {
            ++misses;
        }
    }
    ring.fan(triangles);
}

} // namespace weightroom
