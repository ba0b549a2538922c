#include "tests/support/tube.h"

#include <algorithm>

namespace weightroom::test {
namespace {

Joint arm_joint(const std::string& name, JointId parent, float head, float tip) {
    const float side = head < 0 ? -1.0F : 1.0F;
    return {.name = name,
            .parent = parent,
            .head = {head, 0, 0},
            .tips = {{tip, 0, 0}},
            .motions = {Motion{"Bend", {0, 0, side}, -30, 90}, Motion{"Swing", {0, side, 0}, -30, 30},
                        Motion{"Twist", {1, 0, 0}, -90, 90}}};
}

} // namespace

Rig make_tube(int rings, int sides) {
    Rig tube;
    Mesh& mesh = tube.mesh;
    const auto at = [&](int ring, int side) { return static_cast<VertexId>(ring * sides + side % sides); };
    for (int ring = 0; ring < rings; ++ring) {
        for (int side = 0; side < sides; ++side) {
            const float angle = 2 * pi * static_cast<float>(side) / static_cast<float>(sides);
            const float x = static_cast<float>(2 * ring - (rings - 1)) / static_cast<float>(rings - 1);
            mesh.positions.push_back({x, tube_radius * std::cos(angle), tube_radius * std::sin(angle)});
            if (ring + 1 == rings) {
                continue;
            }
            const VertexId a = at(ring, side);
            const VertexId b = at(ring, side + 1);
            const VertexId c = at(ring + 1, side + 1);
            const VertexId d = at(ring + 1, side);
            mesh.triangles.push_back(x < 0 ? Triangle{a, b, c} : Triangle{a, b, d});
            mesh.triangles.push_back(x < 0 ? Triangle{a, c, d} : Triangle{b, c, d});
        }
    }
    const VertexId cap = at(rings, 0);
    mesh.positions.insert(mesh.positions.end(), {{-1.02F, 0, 0}, {1.02F, 0, 0}});
    for (int side = 0; side < sides; ++side) {
        mesh.triangles.push_back({cap, at(0, side + 1), at(0, side)});
        mesh.triangles.push_back({cap + 1, at(rings - 1, side), at(rings - 1, side + 1)});
    }
    mesh.normals = vertex_normals(mesh.positions, mesh.triangles);
    tube.skeleton.joints = {{.name = "root", .tips = {{0.2F, 0, 0}, {-0.2F, 0, 0}}},
                            arm_joint("upper.L", 0, 0.2F, 0.6F),
                            arm_joint("lower.L", 1, 0.6F, 0.98F),
                            arm_joint("upper.R", 0, -0.2F, -0.6F),
                            arm_joint("lower.R", 3, -0.6F, -0.98F)};
    tube.weights.resize(mesh.positions.size());
    return tube;
}

Weights tube_weights(const Rig& tube, float blend) {
    Weights weights(tube.mesh.positions.size());
    for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
        const float x = tube.mesh.positions[vertex].x;
        const auto past = [&](float joint) {
            return std::clamp((std::abs(x) - joint) / blend + 0.5F, 0.0F, 1.0F);
        };
        set_weight(weights[vertex], 0, 1 - past(0.2F));
        set_weight(weights[vertex], x < 0 ? 3 : 1, past(0.2F) - past(0.6F));
        set_weight(weights[vertex], x < 0 ? 4 : 2, past(0.6F));
    }
    return weights;
}

Rig make_weighted_tube(int rings, int sides) {
    Rig tube = make_tube(rings, sides);
    tube.weights = tube_weights(tube);
    return tube;
}

Rig as_soup(const Rig& rig) {
    Rig soup{.skeleton = rig.skeleton};
    for (const Triangle& triangle : rig.mesh.triangles) {
        const auto first = static_cast<VertexId>(soup.mesh.positions.size());
        soup.mesh.triangles.push_back({first, first + 1, first + 2});
        for (const VertexId corner : triangle) {
            soup.mesh.positions.push_back(rig.mesh.positions[corner]);
            soup.mesh.normals.push_back(rig.mesh.normals[corner]);
            soup.weights.push_back(rig.weights[corner]);
        }
    }
    return soup;
}

void append(Mesh& mesh, const Mesh& other) {
    const auto first = static_cast<VertexId>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), other.positions.begin(), other.positions.end());
    mesh.normals.insert(mesh.normals.end(), other.normals.begin(), other.normals.end());
    for (const Triangle& t : other.triangles) {
        mesh.triangles.push_back({first + t[0], first + t[1], first + t[2]});
    }
}

} // namespace weightroom::test
