// Bringing handles to their chains, and chains to their handles.

#include <fmt/core.h>

#include <algorithm>

#include "engine/controls/dependencies.h"
#include "engine/controls/frames.h"
#include "engine/controls/free_pose.h"
#include "engine/controls/handles.h"
#include "engine/controls/ik.h"
#include "engine/controls/two_bone.h"
#include "engine/error.h"

namespace weightroom::solving {
namespace {

/// Where a handle belongs.
struct Berth {
    JointId handle = 0;
    Vec3 head;
    std::optional<Quat> axes; ///< Where it matters how the handle is turned.
};

Quat axes_of(const Armature& armature, JointId joint, const Affine& matrix) {
    return turn_in(unsheared(matrix * bone_frame(armature, joint)));
}

Vec3 pole_place(const Armature& armature, const Constraint& ik, const Limb& limb,
                std::span<const Affine> matrices) {
    constexpr float in_plane_degrees = 1e-3F; // A pole that is no further round than this stays where it is.
    // Of the limb's length, so that the pole's side is beyond doubt.
    constexpr float least_away_share = 0.25F;
    const Vec3 line = limb.line();
    const Vec3 side = rotate(turn_about(line, -ik.pole_degrees), limb.front());
    const Vec3 pole = posed_head(armature.skeleton, matrices, *ik.pole);
    if (const Vec3 now = side_of_line(line, pole - limb.root());
        now != Vec3{} && degrees_between(now, side) < in_plane_degrees) {
        return pole;
    }
    const float away = distance(armature.skeleton[*ik.pole].head, limb_at_rest(armature, ik).middle());
    return limb.beyond_middle(side, std::max(away, least_away_share * limb.length));
}

/// With its handles there, the constraint leaves its chain as these matrices have it.
std::vector<Berth> berths_for(const Armature& armature, const Constraint& constraint,
                              std::span<const Affine> matrices) {
    std::vector<Berth> berths;
    if (!turns_chain(constraint)) {
        return berths;
    }
    if (constraint.kind == ConstraintKind::spline_ik) {
        for (const Vec3 station : spline_stations(armature.skeleton, constraint, matrices)) {
            berths.push_back({constraint.curve[berths.size()], station, {}});
        }
        return berths;
    }
    const Limb limb = limb_of(armature, constraint, matrices);
    berths.push_back({*constraint.target, limb.end(), {}});
    if (const auto end = turned_end_of(armature, constraint)) {
        berths.back().axes = axes_of(armature, *end, matrices[*end]);
    }
    if (constraint.pole && !limb.links.empty()) {
        berths.push_back({*constraint.pole, pole_place(armature, constraint, limb, matrices), {}});
    }
    return berths;
}

Affine berthed(const Armature& armature, const Berth& berth, Affine matrix) {
    if (berth.axes) {
        matrix = compose({}, *berth.axes * reversed(axes_of(armature, berth.handle, matrix))) * matrix;
    }
    matrix.origin += berth.head - transform_point(matrix, armature.skeleton[berth.handle].head);
    return matrix;
}

/// What the handle must be before its "child of" constraints carry it to `matrix`.
Affine before_carrying(const Armature& armature, JointId handle, std::span<const Affine> frame,
                       Affine matrix) {
    for (std::size_t at = armature.constraints.size(); at-- > 0;) {
        const Constraint& rule = armature.constraints[at];
        if (rule.owner == handle && rule.kind == ConstraintKind::child_of && rule.target &&
            rule.influence >= 1) {
            matrix = inverse(frame[*rule.target]) * matrix;
        }
    }
    return matrix;
}

void shift_to_berth(const Armature& armature, const Pose& pose, Shifts& shifts, const Berth& berth) {
    Shift shift = shifts.contains(berth.handle) ? shifts.at(berth.handle) : Shift{};
    if (berth.axes) {
        const Affine now = solved_matrices(armature, pose, shifts)[berth.handle];
        shift.turn =
            euler_of(euler_turn(shift.turn) * reversed(axes_of(armature, berth.handle, now)) * *berth.axes);
        set_shift(shifts, berth.handle, shift);
    }
    set_shift(shifts, berth.handle, shift_toward(armature, pose, shifts, berth.handle, berth.head));
}

} // namespace
} // namespace weightroom::solving

namespace weightroom {

std::vector<Affine> with_handles_following(const Armature& armature, std::span<const Affine> frame) {
    std::vector<Affine> matrices(frame.begin(), frame.end());
    std::vector<bool> berthed(frame.size());
    for (const Constraint& constraint : armature.constraints) {
        for (const solving::Berth& berth : solving::berths_for(armature, constraint, frame)) {
            matrices[berth.handle] = solving::before_carrying(
                armature, berth.handle, frame, solving::berthed(armature, berth, frame[berth.handle]));
            berthed[berth.handle] = true;
        }
    }
    std::vector<bool> moved = berthed;
    for (const JointId joint : parents_first(armature.skeleton)) {
        if (const auto parent = armature.skeleton[joint].parent;
            parent && moved[*parent] && !berthed[joint]) {
            matrices[joint] = matrices[*parent] * inverse(frame[*parent]) * frame[joint];
            moved[joint] = true;
        }
    }
    return matrices;
}

void switch_ik(Armature& armature, Pose& pose, Shifts& shifts, std::size_t constraint, bool on) {
    const Constraint& ik = solving::constraint_at(armature, constraint);
    if (!fields_of(ik.kind).chain) {
        throw InputError(
            fmt::format(R"(The {} on "{}" is not IK, so it has no IK/FK switch. Set its influence instead.)",
                        title_of(ik.kind), armature.skeleton[ik.owner].name));
    }
    const float wanted = on ? 1 : 0;
    if (ik.influence == wanted) {
        return;
    }
    const std::vector<Affine> solved = solved_matrices(armature, pose, shifts);
    if (ik.influence > 0 && solving::turns_chain(ik)) {
        std::vector<JointId> joints = solving::chain_of(armature.skeleton, ik);
        if (const auto end = solving::turned_end_of(armature, ik)) {
            joints.push_back(*end);
        }
        for (const JointId joint : joints) {
            solving::pose_joint_as(armature, pose, shifts, joint,
                                   solving::parent_matrix(armature.skeleton, solved, joint), solved[joint]);
        }
    }
    if (on) {
        // One handle may carry another, so the upper goes first.
        const std::vector<solving::Berth> berths = solving::berths_for(armature, ik, solved);
        for (const JointId joint : solving::solve_order(armature)) {
            for (const solving::Berth& berth : berths) {
                if (berth.handle == joint) {
                    solving::shift_to_berth(armature, pose, shifts, berth);
                }
            }
        }
    }
    armature.constraints[constraint].influence = wanted;
}

} // namespace weightroom
