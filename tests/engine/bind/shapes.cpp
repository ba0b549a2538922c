#include "tests/engine/bind/shapes.h"

#include <algorithm>
#include <stdexcept>

#include "engine/body.h"
#include "tests/support/worse.h"

namespace weightroom::test {

Weights bound(const Rig& rig, const BindSettings& settings) {
    Task task;
    return bind_skin(make_body(rig.mesh, rig.skeleton, task), settings, task);
}

Weights bound(const Rig& rig, BindMethod method) {
    return bound(rig, BindSettings{method, {.resolution = 128}});
}

float greatest_difference(const Weights& a, const Weights& b) {
    float most = 0;
    for (std::size_t vertex = 0; vertex < std::min(a.size(), b.size()); ++vertex) {
        most = worse_of(most, difference(a[vertex], b[vertex]));
    }
    return most;
}

Rig moved(Rig rig, float scale, Vec3 shift) {
    for (Vec3& position : rig.mesh.positions) {
        position = position * scale + shift;
    }
    for (Joint& joint : rig.skeleton.joints) {
        joint.head = joint.head * scale + shift;
        for (Vec3& tip : joint.tips) {
            tip = tip * scale + shift;
        }
    }
    return rig;
}

float most_weight(const Weights& weights, JointId joint, const std::function<bool(VertexId)>& counts) {
    float most = -1;
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        most = counts(vertex) ? std::max(most, weight_of(weights[vertex], joint)) : most;
    }
    if (most < 0) {
        throw std::logic_error("No vertex counts.");
    }
    return most;
}

Mesh pipe(const std::vector<Ring>& rings, int steps) {
    std::vector<Ring> rows{rings.front()};
    for (std::size_t ring = 1; ring < rings.size(); ++ring) {
        for (int step = 1; step <= steps; ++step) {
            const float share = static_cast<float>(step) / static_cast<float>(steps);
            rows.push_back({lerp(rings[ring - 1].centre, rings[ring].centre, share),
                            std::lerp(rings[ring - 1].radius, rings[ring].radius, share)});
        }
    }
    Mesh mesh;
    const auto last = static_cast<VertexId>(rows.size() - 1);
    const auto at = [&](VertexId row, VertexId side) {
        return row * pipe_sides + (rows[row].radius > 0 ? side % pipe_sides : 0);
    };
    for (VertexId row = 0; row <= last; ++row) {
        const Vec3 along =
            normalized(rows[std::min(row + 1, last)].centre - rows[row > 0 ? row - 1 : 0].centre);
        for (VertexId side = 0; side < pipe_sides; ++side) {
            const float degrees = 360.0F * static_cast<float>(side) / pipe_sides;
            mesh.positions.push_back(rows[row].centre +
                                     rotate(turn_about(along, degrees), {0, 0, rows[row].radius}));
            if (row < last) {
                mesh.triangles.push_back({at(row, side), at(row, side + 1), at(row + 1, side + 1)});
                mesh.triangles.push_back({at(row, side), at(row + 1, side + 1), at(row + 1, side)});
            }
        }
    }
    mesh.normals = vertex_normals(mesh.positions, mesh.triangles);
    return mesh;
}

Mesh box(Vec3 low, Vec3 high) {
    Mesh mesh;
    for (int corner = 0; corner < 8; ++corner) {
        mesh.positions.push_back({(corner & 1) != 0 ? high.x : low.x, (corner & 2) != 0 ? high.y : low.y,
                                  (corner & 4) != 0 ? high.z : low.z});
    }
    mesh.triangles = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
                      {2, 6, 7}, {2, 7, 3}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
    mesh.normals = vertex_normals(mesh.positions, mesh.triangles);
    return mesh;
}

} // namespace weightroom::test
