#include <algorithm>

#include "assets/characters/landmarks.h"
#include "assets/characters/skins.h"

namespace weightroom::modelling {
namespace {

/// Metres either side of the elbow with no edge loop: well over two radii of the arm.
constexpr float bare_length = 0.095F;

/// Follows the edges of a cage where four quads meet at every point.
class QuadGrid {
public:
    explicit QuadGrid(const Cage& cage) : corners_(cage.points.size()) {
        for (const Loop& quad : cage.faces) {
            for (std::size_t at = 0; at < quad.size(); ++at) {
                corners_[quad[at]].push_back(
                    {quad[(at + 1) % quad.size()], quad[(at + quad.size() - 1) % quad.size()]});
            }
        }
    }

    /// Seen from outside, the neighbour of `here` that comes next anticlockwise after that one.
    VertexId left_of(VertexId here, VertexId neighbour) const {
        return std::ranges::find(corners_[here], neighbour, &Corner::after)->before;
    }
    /// Straight on.
    VertexId onward(VertexId from, VertexId here) const { return left_of(here, left_of(here, from)); }
    VertexId any_neighbour(VertexId here) const { return corners_[here].front().after; }

private:
    struct Corner {
        VertexId after = 0;
        VertexId before = 0;
    };
    std::vector<std::vector<Corner>> corners_;
};

/// The edge loop that is nearest to the elbow, anticlockwise about the way to the hand.
Loop elbow_loop(const Cage& cage, const QuadGrid& grid, const Affine& forearm) {
    constexpr float elbow_radius = 0.035F; // Metres.
    constexpr float round_cosine = 0.7F;   // About 45°: half of the angle between two edges.
    const VertexId first = nearest_position(cage.points, forearm.origin + forearm.z * elbow_radius);
    const Vec3 round = normalized(cross(forearm.y, cage.points[first] - forearm.origin));
    VertexId next = grid.any_neighbour(first);
    for (int turn = 0;
         turn < 3 && dot(normalized(cage.points[next] - cage.points[first]), round) < round_cosine; ++turn) {
        next = grid.left_of(first, next);
    }
    Loop loop{first};
    while (next != first) {
        const VertexId from = loop.back();
        loop.push_back(next);
        next = grid.onward(from, next);
    }
    return loop;
}

/// Goes on from one loop through the next, to the first that is beyond the bare length. Marks those between.
Loop loop_beyond(const Cage& cage, const QuadGrid& grid, Loop from, Loop here, std::vector<bool>& passed) {
    const Vec3 start = cage.points[from.front()];
    while (distance(cage.points[here.front()], start) < bare_length) {
        for (std::size_t at = 0; at < here.size(); ++at) {
            passed[here[at]] = true;
            from[at] = grid.onward(from[at], here[at]);
        }
        std::swap(from, here);
    }
    return here;
}

Cage without_points(const Cage& cage, const std::vector<bool>& dropped) {
    Cage kept;
    std::vector<VertexId> number(cage.points.size());
    for (VertexId vertex = 0; vertex < number.size(); ++vertex) {
        if (!dropped[vertex]) {
            number[vertex] = add_points(kept, {cage.points[vertex]}).front();
        }
    }
    for (Loop face : cage.faces) {
        if (std::ranges::none_of(face, [&](VertexId vertex) { return dropped[vertex]; })) {
            std::ranges::transform(face, face.begin(), [&](VertexId vertex) { return number[vertex]; });
            kept.faces.push_back(face);
        }
    }
    return kept;
}

} // namespace

Mesh sparse_skin(Cage human) {
    const QuadGrid grid(human);
    const Loop elbow = elbow_loop(human, grid, forearm_frame());
    Loop below;
    Loop above;
    for (std::size_t at = 0; at < elbow.size(); ++at) {
        below.push_back(grid.left_of(elbow[at], elbow[(at + 1) % elbow.size()]));
        above.push_back(grid.onward(below.back(), elbow[at]));
    }
    std::vector<bool> dropped(human.points.size());
    bridge(human, loop_beyond(human, grid, elbow, above, dropped), elbow);
    bridge(human, elbow, loop_beyond(human, grid, elbow, below, dropped));
    return mesh_of(without_points(human, dropped));
}

} // namespace weightroom::modelling
