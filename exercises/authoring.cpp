#include "exercises/authoring.h"

#include <algorithm>
#include <cmath>

#include "exercises/sights.h"

namespace weightroom {
namespace {

/// Of the bone under the point and those that begin on it, the one whose head is nearest.
JointId joint_beside(const Body& body, PointId point) {
    const JointId home = body.territory.home(point);
    const auto gap = [&](JointId joint) {
        return distance(body.skeleton[joint].head, body.surface.points[point]);
    };
    JointId nearest = home;
    for (JointId joint = 0; joint < body.skeleton.size(); ++joint) {
        if (body.skeleton[joint].parent == home && body.skeleton[joint].deforms &&
            gap(joint) < gap(nearest)) {
            nearest = joint;
        }
    }
    return nearest;
}

template <typename Value>
void add_once(std::vector<Value>& values, Value value) {
    if (std::ranges::count(values, value) == 0) {
        values.push_back(value);
    }
}

} // namespace

float usual_degrees(const Motion& motion) {
    constexpr float right_angle = 90;
    const float farthest =
        motion.max_degrees >= -motion.min_degrees ? motion.max_degrees : motion.min_degrees;
    return std::abs(farthest) >= 1 ? std::trunc(std::clamp(farthest, -right_angle, right_angle))
                                   : right_angle;
}

Movement bending_of(const Skeleton& skeleton, JointId joint) {
    const auto* const moving =
        std::ranges::find_if(all_axes, [&](Axis tried) { return skeleton[joint].motion(tried).moves(); });
    const Axis axis = moving == all_axes.end() ? Axis::bend : *moving;
    return {joint_key(skeleton, joint), axis, usual_degrees(skeleton[joint].motion(axis))};
}

Movement first_movement_of(const Skeleton& skeleton) {
    const auto merit = [&](const Joint& joint) {
        const Motion& bend = joint.motion(Axis::bend);
        return std::tuple(joint.deforms && joint.parent && bend.moves(), bend.label == "Raise arm",
                          joint.head.x > 0, distance(joint.head, mean_tip(joint)));
    };
    const auto best = std::ranges::max_element(skeleton.joints, {}, merit);
    return bending_of(skeleton, static_cast<JointId>(best - skeleton.joints.begin()));
}

float legible(float length, const Body& body) {
    const double step = std::pow(10.0, std::floor(std::log10(static_cast<double>(body.surface.extent))) - 4);
    return static_cast<float>(std::round(static_cast<double>(length) / step) * step) + 0.0F; // Never "-0".
}

Vec3 legible(Vec3 place, const Body& body) {
    return {legible(place.x, body), legible(place.y, body), legible(place.z, body)};
}

Camera legible(Camera camera, const Body& body) {
    return {legible(camera.target, body), std::round(camera.yaw_degrees), std::trunc(camera.pitch_degrees),
            legible(camera.distance, body)};
}

FaultRecipe fault_at(const Body& body, PointId point, FaultKind kind, JointId moved) {
    constexpr float patch_share = 0.05F; // Of the model's size: a palm's width.
    constexpr float plain_wrong_sum = 0.8F;
    constexpr float wide_blend_radii = 4;
    constexpr float other_radii = 2;
    const Skeleton& skeleton = body.skeleton;
    const Vec3 at = body.surface.points[point];
    const JointId home = body.territory.home(point);
    const JointId beside = joint_beside(body, point);
    const float limb = body.territory.radii[beside];
    FaultRecipe fault{.kind = kind, .at = legible(at, body), .radius = patch_share * body.surface.extent};
    if (kind == FaultKind::bleed) {
        const bool carried = carried_by(skeleton, moved)[home];
        fault.joint = joint_key(skeleton, carried ? skeleton[moved].parent.value_or(moved) : moved);
    } else if (kind == FaultKind::too_many_influences) {
        fault.weight = usual_stray_weight;
        fault.count = usual_mushy_count;
    } else if (kind == FaultKind::not_normalized) {
        fault.weight = plain_wrong_sum;
    } else if (kind != FaultKind::unweighted) {
        fault.joint = joint_key(skeleton, beside);
        fault.radius = kind == FaultKind::pinch
                           ? 0
                           : limb * (kind == FaultKind::volume_loss ? wide_blend_radii : other_radii);
    }
    fault.radius = legible(fault.radius, body);
    return fault;
}

void suit_lesson_to(Lesson& lesson, FaultKind kind) {
    /// By FaultKind.
    constexpr std::array cures{Tool::smooth, Tool::select,    Tool::paint,  Tool::fill,
                               Tool::limit,  Tool::normalize, Tool::mirror, Tool::weld};
    add_once(lesson.choices, kind);
    add_once(lesson.tools, cures.at(static_cast<std::size_t>(kind)));
    if (const auto view = own_view(kind)) {
        std::erase(lesson.locked_views, *view);
    }
}

} // namespace weightroom
