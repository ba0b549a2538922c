// Solves the rig that constraints_in_blender.py writes to its input, and prints each bone's axes at rest and
// in the pose.

#include <fmt/core.h>

#include <iostream>

#include "engine/controls/solve.h"
#include "engine/text.h"

namespace weightroom {
namespace {

template <typename Value>
Value next() {
    Value value{};
    std::cin >> value;
    return value;
}

Vec3 next_vector() {
    return {next<float>(), next<float>(), next<float>()};
}

std::optional<JointId> next_joint() {
    const int joint = next<int>();
    return joint < 0 ? std::nullopt : std::optional(static_cast<JointId>(joint));
}

template <typename Values>
auto next_of(const Values& values) {
    return value_named(values, next<std::string>()).value();
}

void print_frame(const Affine& frame) {
    for (const Vec3 column : {frame.x, frame.y, frame.z, frame.origin}) {
        fmt::print("{} {} {} ", column.x, column.y, column.z);
    }
    fmt::print("\n");
}

void solve_rig() {
    std::cin.exceptions(std::ios::failbit);
    Armature armature;
    Shifts shifts;
    for (JointId joint = 0, count = next<JointId>(); joint < count; ++joint) {
        armature.skeleton.joints.push_back(
            {.parent = next_joint(), .head = next_vector(), .tips = {next_vector()}});
        armature.bones.push_back({.roll_degrees = next<float>()});
        shifts[joint] = {next_vector(), next_vector(), next_vector()};
    }
    for (int left = next<int>(); left > 0; --left) {
        armature.constraints.push_back({.kind = next_of(all_constraint_kinds),
                                        .owner = next<JointId>(),
                                        .target = next_joint(),
                                        .influence = next<float>(),
                                        .space = next_of(all_constraint_spaces),
                                        .axes = {next<bool>(), next<bool>(), next<bool>()},
                                        .least = next_vector(),
                                        .most = next_vector(),
                                        .track = next_of(all_bone_axes),
                                        .up = next_of(all_bone_axes),
                                        .offset = next<float>()});
    }
    check_constraints(armature);
    const std::vector<Affine> matrices = constrained_matrices(armature, free_matrices(armature, {}, shifts));
    for (JointId joint = 0; joint < armature.skeleton.size(); ++joint) {
        print_frame(bone_frame(armature, joint));
        print_frame(matrices[joint] * bone_frame(armature, joint));
    }
}

} // namespace
} // namespace weightroom

int main() {
    weightroom::solve_rig();
}
