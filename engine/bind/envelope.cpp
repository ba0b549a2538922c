#include "engine/bind/methods.h"

namespace weightroom {
namespace {

/// A bone's pull is full out to the first of these and gone at the second, in radii of its limb. Skin that
/// stands out farther than that is in no capsule, and other skin that lies nearer is in the wrong one.
constexpr float inner_radii = 0.9F;
constexpr float outer_radii = 1.6F;

} // namespace

Weights bind_envelope(const BindInput& input, Task& task) {
    Weights weights(input.surface.size());
    for (JointId joint = 0; joint < input.skeleton.size(); ++joint) {
        task.report(0.4F + 0.6F * static_cast<float>(joint) / static_cast<float>(input.skeleton.size()));
        if (!input.skeleton[joint].deforms) {
            continue;
        }
        for (PointId point = 0; point < input.surface.size(); ++point) {
            const Vec3 place = input.surface.points[point];
            const float radii = distance(place, nearest_on_bones(input.skeleton[joint], place)) /
                                input.territory.radii[joint];
            set_weight(weights[point], joint, smoothstep(outer_radii, inner_radii, radii));
        }
    }
    for (Influences& row : weights) {
        normalize(row);
    }
    return weights;
}

} // namespace weightroom
