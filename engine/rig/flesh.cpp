#include "engine/rig/flesh.h"

#include <algorithm>

namespace weightroom {

Flesh::Flesh(const Mesh& mesh, const Skeleton& skeleton)
    : mesh_(mesh),
      boxes_(mesh.positions, mesh.triangles),
      dipoles_(boxes_.heaps()),
      bounds_(bounds_of(mesh.positions)) {
    constexpr float far_diagonals = 2; // Of a heap's box. From further away, the heap acts as one triangle.
    for (std::size_t heap = 0; heap < dipoles_.size(); ++heap) {
        const Bounds box = boxes_.box(heap);
        Vec3 moment;
        Vec3 area;
        float total = 0;
        for (const TriangleBoxes::Entry& triangle : boxes_.heap(heap)) {
            const Vec3 a = mesh.positions[triangle.corners[0]] - box.centre();
            const Vec3 b = mesh.positions[triangle.corners[1]] - box.centre();
            const Vec3 c = mesh.positions[triangle.corners[2]] - box.centre();
            const Vec3 own = cross(b - a, c - a) / 2;
            moment += (a + b + c) * (length(own) / 3);
            area += own;
            total += length(own);
        }
        dipoles_[heap] = {box.centre() + (total > 0 ? moment / total : Vec3{}), area,
                          far_diagonals * box.diagonal()};
    }
    // A game rig may be half controls, so a third of a sample is enough.
    constexpr std::size_t samples = 24;
    const std::size_t step = skeleton.size() / samples + 1;
    int inside = 0;
    int tried = 0;
    for (std::size_t joint = 0; joint < skeleton.size(); joint += step, ++tried) {
        inside += contains(skeleton.joints[joint].head) ? 1 : 0;
    }
    holds_skeleton_ = 3 * inside > tried;
}

// Each triangle's solid angle (Van Oosterom and Strackee 1983). A closed skin adds up to a whole sphere.
double Flesh::half_angle(std::size_t heap, Vec3 place) const {
    double sum = 0;
    for (const TriangleBoxes::Entry& triangle : boxes_.heap(heap)) {
        const Vec3 a = normalized(mesh_.positions[triangle.corners[0]] - place);
        const Vec3 b = normalized(mesh_.positions[triangle.corners[1]] - place);
        const Vec3 c = normalized(mesh_.positions[triangle.corners[2]] - place);
        const float volume = dot(a, cross(b, c));
        sum += volume == 0 ? 0 : std::atan2(volume, 1 + dot(a, b) + dot(b, c) + dot(c, a));
    }
    return sum;
}

// Far heaps are first taken as dipoles (Barill et al., "Fast winding numbers for soups and clouds", 2018).
bool Flesh::contains(Vec3 place) const {
    constexpr double doubt = 0.3; // Of the threshold. Nearer to it than this, every triangle is counted.
    double rough = 0;
    for (std::size_t heap = 0; heap < dipoles_.size(); ++heap) {
        const Vec3 to = dipoles_[heap].centre - place;
        const float away = length(to);
        rough += away > dipoles_[heap].far ? dot(dipoles_[heap].area, to / away) / away / away / 2
                                           : half_angle(heap, place);
    }
    if (std::abs(std::abs(rough) - pi) > doubt * pi) {
        return std::abs(rough) > pi;
    }
    double exact = 0;
    for (std::size_t heap = 0; heap < dipoles_.size(); ++heap) {
        exact += half_angle(heap, place);
    }
    return std::abs(exact) > pi;
}

float Flesh::distance_to_skin(Vec3 place) const {
    float nearest = distance(place, mesh_.positions.front());
    for (std::size_t heap = 0; heap < boxes_.heaps(); ++heap) {
        nearest = std::min(nearest, distance(place, mesh_.positions[boxes_.heap(heap).front().corners[0]]));
    }
    boxes_.search([&](const Bounds& box) { return box.distance_to(place) < nearest; },
                  [&](const TriangleBoxes::Entry& triangle) {
                      for (std::size_t corner = 0; corner < 3; ++corner) {
                          const Vec3 on_edge =
                              nearest_on_segment(place, mesh_.positions[triangle.corners[corner]],
                                                 mesh_.positions[triangle.corners[(corner + 1) % 3]]);
                          nearest = std::min(nearest, distance(place, on_edge));
                      }
                  });
    return nearest;
}

} // namespace weightroom
