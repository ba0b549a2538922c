#include "engine/armature/reshape.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

std::array<float, 3> as_three(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

/// Each of the world's axes takes the setting of the one that was turned nearest to it.
std::array<bool, 3> turned_axes(const std::array<bool, 3>& axes, const Affine& square) {
    const std::array columns{square.x, square.y, square.z};
    std::array<bool, 3> turned{};
    for (std::size_t from = 0; from < 3; ++from) {
        for (std::size_t to = 0; to < 3; ++to) {
            turned[to] = as_three(columns[from])[to] == 0 ? turned[to] : axes[from];
        }
    }
    return turned;
}

Constraint refitted(Constraint rule, const Affine& matrix, Vec3 owner_head) {
    const float scale = length(matrix.x);
    const bool in_world = rule.space == ConstraintSpace::world;
    // A box that is limited along the world's axes can follow only quarter turns.
    const Affine square = squared_up(matrix, owner_head);
    rule.offset *= scale;
    if (rule.kind == ConstraintKind::limit_location) {
        const Vec3 a = in_world ? transform_point(square, rule.least) : rule.least * scale;
        const Vec3 b = in_world ? transform_point(square, rule.most) : rule.most * scale;
        rule.least = least_of(a, b);
        rule.most = most_of(a, b);
    }
    if (in_world &&
        (rule.kind == ConstraintKind::limit_location || rule.kind == ConstraintKind::copy_location)) {
        rule.axes = turned_axes(rule.axes, square);
    }
    return rule;
}

} // namespace

Armature transformed(Armature armature, const Affine& matrix) {
    if (matrix == Affine{}) {
        return armature;
    }
    Skeleton moved = transformed(armature.skeleton, matrix);
    for (JointId joint = 0; joint < moved.size(); ++joint) {
        armature.bones[joint].roll_degrees =
            roll_toward(moved[joint], normalized(transform_direction(matrix, bone_frame(armature, joint).x)));
    }
    for (Constraint& constraint : armature.constraints) {
        constraint = refitted(constraint, matrix, armature.skeleton[constraint.owner].head);
    }
    armature.skeleton = std::move(moved);
    return armature;
}

} // namespace weightroom
