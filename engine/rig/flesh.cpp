#include "engine/rig/flesh.h"

#include <algorithm>

namespace weightroom {

Flesh::Flesh(const Mesh& mesh, const Skeleton& skeleton) : mesh_(mesh), bounds_(bounds_of(mesh.positions)) {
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

bool Flesh::contains(Vec3 place) const {
    // Each triangle's solid angle (Van Oosterom and Strackee 1983). A closed skin adds up to a whole sphere.
    double half_angles = 0;
    for (const Triangle& triangle : mesh_.triangles) {
        const Vec3 a = normalized(mesh_.positions[triangle[0]] - place);
        const Vec3 b = normalized(mesh_.positions[triangle[1]] - place);
        const Vec3 c = normalized(mesh_.positions[triangle[2]] - place);
        const float volume = dot(a, cross(b, c));
        half_angles += volume == 0 ? 0 : std::atan2(volume, 1 + dot(a, b) + dot(b, c) + dot(c, a));
    }
    return std::abs(half_angles) > pi;
}

float Flesh::distance_to_skin(Vec3 place) const {
    float nearest = distance(place, mesh_.positions.front());
    for (const Triangle& triangle : mesh_.triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3 on_edge = nearest_on_segment(place, mesh_.positions[triangle[corner]],
                                                    mesh_.positions[triangle[(corner + 1) % 3]]);
            nearest = std::min(nearest, distance(place, on_edge));
        }
    }
    return nearest;
}

std::vector<std::vector<JointId>> children_of(const Skeleton& skeleton) {
    std::vector<std::vector<JointId>> children(skeleton.size());
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (const auto parent = skeleton[joint].parent) {
            children[*parent].push_back(joint);
        }
    }
    return children;
}

} // namespace weightroom
