#include "assets/characters/plate.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "assets/characters/slice.h"

namespace weightroom::modelling {
namespace {

using Edge = std::pair<VertexId, VertexId>;

constexpr float same_place = 1e-6F; ///< Metres: what is left of the sine of half a turn.

/// A Catmull-Rom spline through the points.
Outline spline(const Outline& points, std::size_t steps) {
    const auto slope = [&](std::size_t at) {
        const std::size_t before = at == 0 ? 0 : at - 1;
        const std::size_t after = std::min(at + 1, points.size() - 1);
        return (points[after] - points[before]) / static_cast<float>(after - before);
    };
    Outline curve;
    for (std::size_t at = 0; at + 1 < points.size(); ++at) {
        for (std::size_t step = 0; step < steps; ++step) {
            const float t = static_cast<float>(step) / static_cast<float>(steps);
            curve.push_back(lerp(points[at], points[at + 1], smoothstep(0, 1, t)) +
                            (slope(at) * (1 - t) - slope(at + 1) * t) * (t * (1 - t)));
        }
    }
    curve.push_back(points.back());
    return curve;
}

/// Refines each row, and makes it a column.
Net refined_and_turned(const Net& net, std::size_t steps) {
    Net turned((net.front().size() - 1) * steps + 1);
    for (const Outline& row : net) {
        const Outline curve = spline(row, steps);
        for (std::size_t at = 0; at < curve.size(); ++at) {
            turned[at].push_back(curve[at]);
        }
    }
    return turned;
}

/// The unit direction, kept in the mirror plane for a point that is on it.
Vec3 direction_at(Vec3 point, Vec3 direction) {
    return normalized({point.x == 0 ? 0 : direction.x, direction.y, direction.z});
}

/// For each point that a face uses.
std::map<VertexId, Vec3> normals_of(const Cage& sheet) {
    std::map<VertexId, Vec3> normals;
    for (const Loop& face : sheet.faces) {
        const Outline corners = outline_of(sheet, face);
        for (const VertexId vertex : face) {
            normals[vertex] += normalized(cross(corners[2] - corners[0], corners.back() - corners[1]));
        }
    }
    for (auto& [vertex, normal] : normals) {
        normal = direction_at(sheet.points[vertex], normal);
    }
    return normals;
}

/// The open edges, each with its face on its left, but for those along x = 0.
std::set<Edge> rim_of(const Cage& sheet) {
    std::set<Edge> rim;
    for (const Loop& face : sheet.faces) {
        for (std::size_t corner = 0; corner < face.size(); ++corner) {
            const VertexId from = face[corner];
            const VertexId to = face[(corner + 1) % face.size()];
            if (rim.erase({to, from}) == 0 && (sheet.points[from].x != 0 || sheet.points[to].x != 0)) {
                rim.insert({from, to});
            }
        }
    }
    return rim;
}

} // namespace

Vec3 Hoop::at(float degrees) const {
    const float x = std::sin(to_radians(degrees));
    const float z = std::cos(to_radians(degrees));
    const float power = 2 + 2 * boxiness;
    const float reach = std::pow(std::pow(std::abs(x), power) + std::pow(std::abs(z), power), -1 / power);
    return {half_width * reach * x, y + slope * z, std::lerp(z_low, z_high, (1 + reach * z) / 2)};
}

Net net_of(const std::vector<Hoop>& hoops, std::size_t edges) {
    Net net;
    for (const Hoop& hoop : hoops) {
        Outline& row = net.emplace_back();
        for (std::size_t at = 0; at <= edges; ++at) {
            row.push_back(hoop.at(hoop.span * static_cast<float>(at) / static_cast<float>(edges)));
        }
    }
    return net;
}

Net refined(const Net& net, std::size_t row_steps, std::size_t column_steps) {
    return refined_and_turned(refined_and_turned(net, column_steps), row_steps);
}

Net draped(Net net, const Shape& form, Vec3 axis_start, Vec3 axis_end, float gap) {
    for (Outline& row : net) {
        for (Vec3& point : row) {
            const Vec3 inside = nearest_on_segment(point, axis_start, axis_end);
            const Vec3 outward = normalized(point - inside);
            point = exit_point(form, inside, outward) + outward * gap;
        }
    }
    return net;
}

Net keeled(Net net, Vec3 rise, float width) {
    constexpr float crease = 0.15F; // Of the first gap. A column this near keeps the shading sharp.
    for (Outline& row : net) {
        for (Vec3& point : row) {
            const float share = std::max(1 - point.x / width, 0.0F);
            point += rise * (share * share);
        }
        row.insert(row.begin() + 1, lerp(row[0], row[1], crease));
    }
    return net;
}

Cage sheet_of(const Net& net) {
    Cage sheet;
    Loop below;
    for (const Outline& row : net) {
        const bool pole = std::all_of(row.begin(), row.end(),
                                      [&](Vec3 point) { return distance(point, row[0]) < same_place; });
        const Loop loop = pole ? Loop(row.size(), add_points(sheet, {row[0]})[0]) : add_points(sheet, row);
        if (!below.empty()) {
            bridge(sheet, below, loop, Ring::half);
        }
        below = loop;
    }
    for (Loop& face : sheet.faces) {
        face.erase(std::unique(face.begin(), face.end()), face.end());
    }
    for (Vec3& point : sheet.points) {
        point.x = std::abs(point.x) < same_place ? 0 : point.x;
    }
    return sheet;
}

Cage thickened(const Cage& sheet, const Edging& edging) {
    const std::map<VertexId, Vec3> normals = normals_of(sheet);
    const std::set<Edge> rim = rim_of(sheet);
    std::map<VertexId, Vec3> outward;
    for (const auto& [from, to] : rim) {
        for (const VertexId end : {from, to}) {
            outward[end] += normalized(cross(sheet.points[to] - sheet.points[from], normals.at(end)));
        }
    }

    // Each point becomes a run from the face to the back: straight through, or on the rim, round the edging.
    Cage plate;
    std::map<VertexId, Loop> runs;
    for (const auto& [vertex, normal] : normals) {
        const Vec3 point = sheet.points[vertex];
        Outline run{point};
        if (outward.contains(vertex)) {
            for (const Edging::Step step : edging.steps) {
                run.push_back(point + direction_at(point, outward[vertex]) * step.out + normal * step.up);
            }
        }
        run.push_back(point - normal * edging.thickness);
        for (Vec3& each : run) {
            // Or beside a keel it would pass through its mirror image.
            each.x = std::max(each.x, point.x / 2);
        }
        runs[vertex] = add_points(plate, run);
    }
    for (const Loop& face : sheet.faces) {
        Loop outer;
        Loop inner;
        for (const VertexId vertex : face) {
            outer.push_back(runs[vertex].front());
            inner.push_back(runs[vertex].back());
        }
        // From the same first corner, so that both are split along one diagonal.
        std::reverse(inner.begin() + 1, inner.end());
        plate.faces.insert(plate.faces.end(), {outer, inner});
    }
    for (const auto& [from, to] : rim) {
        bridge(plate, runs[from], runs[to], Ring::half);
    }
    return plate;
}

Mesh placed(Mesh mesh, const Affine& frame) {
    for (VertexId vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        mesh.positions[vertex] = transform_point(frame, mesh.positions[vertex]);
        mesh.normals[vertex] = transform_direction(frame, mesh.normals[vertex]);
    }
    return mesh;
}

} // namespace weightroom::modelling
