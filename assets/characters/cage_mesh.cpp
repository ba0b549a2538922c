#include <algorithm>

#include "assets/characters/cage.h"

namespace weightroom::modelling {
namespace {

Vec3 mirrored(Vec3 point) {
    return {-point.x, point.y, point.z};
}

} // namespace

void add_mirror_image(Mesh& mesh, const std::vector<bool>& seam) {
    std::vector<VertexId> twin(seam.size());
    for (VertexId vertex = 0; vertex < seam.size(); ++vertex) {
        if (seam[vertex]) {
            twin[vertex] = vertex;
            mesh.normals[vertex] = normalized({0, mesh.normals[vertex].y, mesh.normals[vertex].z});
        } else {
            twin[vertex] = static_cast<VertexId>(mesh.positions.size());
            mesh.positions.push_back(mirrored(mesh.positions[vertex]));
            mesh.normals.push_back(mirrored(mesh.normals[vertex]));
        }
    }
    for (const Triangle& left : std::vector(mesh.triangles)) {
        mesh.triangles.push_back({twin[left[0]], twin[left[2]], twin[left[1]]});
    }
}

Mesh mesh_of(const Cage& cage) {
    // One diagonal must be clearly the shorter to be chosen, or square quads would split at random.
    constexpr float clearly_shorter = 0.9F;
    Mesh mesh{.positions = cage.points};
    for (const Loop& quad : cage.faces) {
        if (quad.size() == 3) {
            mesh.triangles.push_back({quad[0], quad[1], quad[2]});
            continue;
        }
        const auto diagonal = [&](std::size_t corner) {
            return distance(cage.points[quad[corner]], cage.points[quad[corner + 2]]);
        };
        const std::size_t first = diagonal(1) < clearly_shorter * diagonal(0) ? 1 : 0;
        mesh.triangles.push_back({quad[first], quad[first + 1], quad[first + 2]});
        mesh.triangles.push_back({quad[first], quad[first + 2], quad[(first + 3) % 4]});
    }
    mesh.normals = vertex_normals(mesh.positions, mesh.triangles);
    const std::vector<bool> seam = seam_of(cage);
    if (std::find(seam.begin(), seam.end(), true) != seam.end()) {
        add_mirror_image(mesh, seam);
    }
    return mesh;
}

} // namespace weightroom::modelling
