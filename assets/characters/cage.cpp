#include "assets/characters/cage.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

namespace weightroom::modelling {
namespace {

float fraction(std::size_t part, std::size_t whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
}

/// The place in a ring of `size` that lies level with place `index` of a ring of `other_size`.
std::size_t level_with(std::size_t index, std::size_t other_size, std::size_t size) {
    return (index * size + other_size / 2) / other_size;
}

using Grid = std::vector<Loop>;

/// The row and column of each place round the edge of a grid, anticlockwise from its first corner.
std::vector<std::array<std::size_t, 2>> border(std::size_t rows, std::size_t columns) {
    std::vector<std::array<std::size_t, 2>> places;
    places.reserve(2 * (columns + rows));
    for (std::size_t step = 0; step < columns + rows; ++step) {
        places.push_back({step - std::min(step, columns), std::min(step, columns)});
    }
    for (std::size_t step = 0; step < columns + rows; ++step) {
        places.push_back({rows - places[step][0], columns - places[step][1]});
    }
    return places;
}

} // namespace

Outline outline_of(const Cage& cage, const Loop& loop) {
    Outline outline;
    for (const VertexId vertex : loop) {
        outline.push_back(cage.points[vertex]);
    }
    return outline;
}

Loop add_points(Cage& cage, const Outline& outline, float freedom) {
    Loop loop(outline.size());
    std::iota(loop.begin(), loop.end(), static_cast<VertexId>(cage.points.size()));
    cage.points.insert(cage.points.end(), outline.begin(), outline.end());
    cage.freedom.resize(cage.points.size(), freedom);
    return loop;
}

void bridge(Cage& cage, const Loop& from, const Loop& to, Ring ring) {
    const std::size_t count = std::min(from.size(), to.size());
    for (std::size_t face = 0; face < (ring == Ring::whole ? count : count - 1); ++face) {
        const auto side = [&](const Loop& loop) {
            Loop run;
            const std::size_t last = level_with(face + 1, count, loop.size());
            for (std::size_t at = level_with(face, count, loop.size()); at <= last; ++at) {
                run.push_back(loop[at % loop.size()]);
            }
            return run;
        };
        Loop corners = side(from);
        const Loop far = side(to);
        corners.insert(corners.end(), far.rbegin(), far.rend());
        cage.faces.push_back(corners);
    }
}

std::vector<Loop> extend(Cage& cage, Loop from, std::span<const Outline> outlines, Ring ring) {
    std::vector<Loop> rings;
    for (const Outline& outline : outlines) {
        rings.push_back(add_points(cage, outline));
        bridge(cage, from, rings.back(), ring);
        from = rings.back();
    }
    return rings;
}

Loop lined_up(const Cage& cage, Loop ring, const Outline& outline) {
    Loop best;
    float least = std::numeric_limits<float>::max();
    for (std::size_t turn = 0; turn < ring.size(); ++turn) {
        float cost = 0;
        for (std::size_t at = 0; at < outline.size(); ++at) {
            const Vec3 gap =
                outline[at] - cage.points[ring[level_with(at, outline.size(), ring.size()) % ring.size()]];
            cost += dot(gap, gap);
        }
        if (cost < least) {
            least = cost;
            best = ring;
        }
        std::rotate(ring.begin(), ring.begin() + 1, ring.end());
    }
    return best;
}

Loop extend_gradually(Cage& cage, const Loop& from, const Outline& to, int steps, Ring ring) {
    const Loop start = ring == Ring::whole ? lined_up(cage, from, to) : from;
    std::vector<Outline> outlines;
    for (int step = 1; step <= steps; ++step) {
        Outline& outline = outlines.emplace_back();
        for (std::size_t at = 0; at < to.size(); ++at) {
            const Vec3 origin = cage.points[start[level_with(at, to.size(), start.size()) % start.size()]];
            outline.push_back(lerp(origin, to[at], static_cast<float>(step) / static_cast<float>(steps)));
        }
    }
    return extend(cage, start, outlines, ring).back();
}

Loop cut_hole(Cage& cage, std::span<const Loop> rings, std::size_t first_column, std::size_t columns) {
    const auto at = [&](std::size_t row, std::size_t column) {
        return rings[row][(first_column + column) % rings[row].size()];
    };
    std::set<VertexId> patch;
    for (std::size_t row = 0; row < rings.size(); ++row) {
        for (std::size_t column = 0; column <= columns; ++column) {
            patch.insert(at(row, column));
        }
    }
    std::erase_if(cage.faces, [&](const Loop& face) {
        return std::all_of(face.begin(), face.end(), [&](VertexId vertex) { return patch.contains(vertex); });
    });
    Loop rim;
    for (const auto& place : border(rings.size() - 1, columns)) {
        rim.push_back(at(place[0], place[1]));
    }
    return rim;
}

void cap(Cage& cage, const Loop& ring, std::size_t columns, float freedom) {
    const std::size_t rows = ring.size() / 2 - columns;
    Grid grid(rows + 1, Loop(columns + 1));
    const auto places = border(rows, columns);
    for (std::size_t at = 0; at < ring.size(); ++at) {
        grid[places[at][0]][places[at][1]] = ring[at];
    }
    // A Coons patch.
    const auto point = [&](std::size_t row, std::size_t column) { return cage.points[grid[row][column]]; };
    for (std::size_t row = 1; row < rows; ++row) {
        for (std::size_t column = 1; column < columns; ++column) {
            const auto across = [&](std::size_t at) {
                return lerp(point(at, 0), point(at, columns), fraction(column, columns));
            };
            const Vec3 bow =
                lerp(point(0, column) - across(0), point(rows, column) - across(rows), fraction(row, rows));
            grid[row][column] = add_points(cage, {across(row) + bow}, freedom).front();
        }
    }
    for (std::size_t row = 0; row < rows; ++row) {
        bridge(cage, grid[row], grid[row + 1], Ring::half);
    }
}

Loop closed_along_seam(Cage& cage, Loop half, int edges) {
    const Vec3 from = cage.points[half.back()];
    const Vec3 to = cage.points[half.front()];
    for (int edge = 1; edge < edges; ++edge) {
        half.push_back(
            add_points(cage, {lerp(from, to, static_cast<float>(edge) / static_cast<float>(edges))}).front());
    }
    return half;
}

std::vector<bool> seam_of(const Cage& cage) {
    // Round an inner vertex, each neighbour comes once before it and once after, so their numbers cancel.
    std::vector<VertexId> unpaired(cage.points.size());
    for (const Loop& face : cage.faces) {
        for (std::size_t corner = 0; corner < face.size(); ++corner) {
            const VertexId next = face[(corner + 1) % face.size()];
            unpaired[face[corner]] ^= next;
            unpaired[next] ^= face[corner];
        }
    }
    return {unpaired.begin(), unpaired.end()};
}

} // namespace weightroom::modelling
