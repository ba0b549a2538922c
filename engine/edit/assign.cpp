#include "engine/edit/assign.h"

#include <algorithm>

namespace weightroom {

Hindrances apply_gradient(Weights& weights, const Surface& surface, const WeightGradient& ramp,
                          const Selection& where, const EditRules& rules) {
    const Vec3 line = ramp.to - ramp.from;
    Hindrances hindrances;
    for (PointId point = 0; point < surface.size(); ++point) {
        if (where.strength(point) == 0) {
            continue;
        }
        const Vec3 offset = surface.points[point] - ramp.from;
        const float along = (ramp.radial ? length(offset) : dot(offset, normalized(line))) / length(line);
        Influences row = point_weights(surface, weights, point);
        const float weight = weight_of(row, ramp.joint);
        const float wanted =
            std::lerp(weight, std::lerp(ramp.from_weight, ramp.to_weight, std::clamp(along, 0.0F, 1.0F)),
                      where.strength(point));
        if (wanted != weight) {
            hindrances.note(set_joint_weights(row, std::array{Influence{ramp.joint, wanted}}, rules), point);
            set_point_weights(surface, weights, point, row);
        }
    }
    return hindrances;
}

void move_weight(Weights& weights, JointId from, JointId to) {
    for (Influences& row : weights) {
        const float moved = weight_of(row, from);
        set_weight(row, from, 0);
        set_weight(row, to, weight_of(row, to) + moved);
    }
}

} // namespace weightroom
