#include "engine/armature/armature.h"

#include "engine/turns.h"

namespace weightroom {

std::string_view name_of(ControlShape shape) {
    constexpr std::array<std::string_view, all_control_shapes.size()> names{"none", "circle", "box", "sphere",
                                                                            "arrow"};
    return names[static_cast<std::size_t>(shape)];
}

Armature bare_armature(Skeleton skeleton) {
    std::vector<Bone> bones(skeleton.size());
    return {std::move(skeleton), std::move(bones)};
}

Affine bone_frame(const Joint& joint, float roll_degrees) {
    // Blender's own axes, as they lie with Y up.
    constexpr Vec3 unturned_y{0, 0, -1};
    const Vec3 along = normalized(mean_tip(joint) - joint.head);
    const Vec3 y = length(along) > 0 ? along : unturned_y;
    const bool backward = std::hypot(y.x, y.y) < 1e-4F && y.z > 0;
    const Quat aim = backward ? turn_about({0, 1, 0}, 180) : turn_between(unturned_y, y);
    const Vec3 z = normalized(cross(rotate(turn_about(y, roll_degrees) * aim, {1, 0, 0}), y));
    return {cross(y, z), y, z, joint.head};
}

float roll_toward(const Joint& joint, Vec3 x_axis) {
    const Affine unrolled = bone_frame(joint, 0);
    return degrees_about(unrolled.y, unrolled.x, x_axis);
}

} // namespace weightroom
