#include "engine/controls/solve.h"

#include <algorithm>

#include "engine/controls/dependencies.h"
#include "engine/controls/free_pose.h"
#include "engine/controls/ik.h"
#include "engine/controls/rules.h"
#include "engine/turns.h"

namespace weightroom::solving {
namespace {

class ConstraintSolver {
public:
    ConstraintSolver(const Armature& armature, std::span<const Affine> free)
        : armature_(armature), free_(free), matrices_(free.begin(), free.end()), changes_(free.size()) {}

    std::vector<Affine> solve() && {
        for (const JointId joint : solve_order(armature_)) {
            if (const auto parent = armature_.skeleton[joint].parent; parent && changes_[*parent]) {
                changes_[joint] = changes_[*parent];
                matrices_[joint] = *changes_[joint] * free_[joint];
            }
            placed_.push_back(joint);
            for (const Constraint& constraint : armature_.constraints) {
                if (constraint.owner == joint) {
                    apply(constraint);
                }
            }
        }
        return std::move(matrices_);
    }

private:
    Vec3 head_of(JointId joint) const { return posed_head(armature_.skeleton, matrices_, joint); }

    float influence_of(const Constraint& constraint) const {
        for (const Constraint& ik : armature_.constraints) {
            if (turns_end_of(armature_.skeleton, constraint, ik)) {
                return saturated(constraint.influence) * saturated(ik.influence);
            }
        }
        return saturated(constraint.influence);
    }

    void apply(const Constraint& constraint) {
        const float influence = influence_of(constraint);
        if (influence == 0) {
            return;
        }
        if (!fields_of(constraint.kind).chain) {
            const JointId owner = constraint.owner;
            matrices_[owner] = after_rule(armature_, constraint, influence, matrices_);
            changes_[owner] = matrices_[owner] * inverse(free_[owner]);
        } else if (turns_chain(constraint) && constraint.kind == ConstraintKind::ik) {
            const Limb limb = limb_of(armature_, constraint, matrices_);
            IkGoal goal{head_of(*constraint.target), {}, constraint.pole_degrees};
            if (constraint.pole) {
                goal.pole = head_of(*constraint.pole);
            }
            turn_chain(limb.links, ik_turns(armature_, limb, goal, matrices_), {}, influence);
        } else if (turns_chain(constraint)) {
            const std::vector<JointId> chain = chain_of(armature_.skeleton, constraint);
            turn_chain(chain, spline_turns(armature_.skeleton, constraint, matrices_),
                       head_of(constraint.curve.front()) - head_of(chain.front()), influence);
        }
    }

    /// Each bone takes its share of its own turn, so the chain keeps its lengths at any influence.
    void turn_chain(std::span<const JointId> chain, const ChainTurns& turns, Vec3 move, float influence) {
        std::vector<std::optional<Affine>> steps(matrices_.size());
        Affine step = compose(move * influence, {});
        for (std::size_t at = 0; at < chain.size(); ++at) {
            step = step * turn_at(head_of(chain[at]), slerp({}, turns[at], influence));
            steps[chain[at]] = step;
        }
        // The joints between the links go with them, and so does an earlier chain that shares one.
        for (const JointId joint : placed_) {
            if (const auto parent = armature_.skeleton[joint].parent; parent && !steps[joint]) {
                steps[joint] = steps[*parent];
            }
            if (steps[joint]) {
                matrices_[joint] = *steps[joint] * matrices_[joint];
                changes_[joint] = *steps[joint] * changes_[joint].value_or(Affine{});
            }
        }
    }

    const Armature& armature_;
    std::span<const Affine> free_;
    std::vector<Affine> matrices_;
    std::vector<std::optional<Affine>> changes_; ///< From the free matrix. Nothing while it stands.
    std::vector<JointId> placed_;
};

} // namespace
} // namespace weightroom::solving

namespace weightroom {

std::vector<Affine> constrained_matrices(const Armature& armature, std::span<const Affine> free) {
    if (armature.constraints.empty()) {
        return {free.begin(), free.end()};
    }
    return solving::ConstraintSolver(armature, free).solve();
}

Shift shift_toward(const Armature& armature, const Pose& pose, const Shifts& shifts, JointId joint,
                   Vec3 place) {
    const Skeleton& skeleton = armature.skeleton;
    Shifts tried = shifts;
    Shift& shift = tried[joint];
    const auto solved = [&] { return solved_matrices(armature, pose, tried); };
    const Affine parent = solving::parent_matrix(skeleton, solved(), joint);
    shift.move = transform_point(inverse(parent), place) - skeleton[joint].head;
    if (std::none_of(armature.constraints.begin(), armature.constraints.end(),
                     [&](const Constraint& constraint) { return constraint.owner == joint; })) {
        return shift;
    }
    // Its own constraints may carry it elsewhere. They are linear in its place, or else hold it at a limit,
    // so one step of Newton's method undoes all that can be undone.
    const Vec3 plain = shift.move;
    const auto head_with = [&](Vec3 move) {
        shift.move = move;
        return solving::posed_head(skeleton, solved(), joint);
    };
    const Vec3 head = head_with(plain);
    const float miss = distance(head, place);
    const Affine slope{head_with(plain + Vec3{miss, 0, 0}) - head,
                       head_with(plain + Vec3{0, miss, 0}) - head,
                       head_with(plain + Vec3{0, 0, miss}) - head,
                       {}};
    const Vec3 mended = plain + transform_direction(inverse(slope), place - head) * miss;
    constexpr float solved_share = 0.01F; // Of the miss. If more is left, a limit holds it.
    shift.move = distance(head_with(mended), place) < solved_share * miss ? mended : plain;
    return shift;
}

} // namespace weightroom
