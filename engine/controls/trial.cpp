#include <fmt/core.h>

#include <algorithm>

#include "engine/controls/dependencies.h"
#include "engine/controls/free_pose.h"
#include "engine/controls/handles.h"
#include "engine/controls/limb.h"
#include "engine/controls/two_bone.h"
#include "engine/error.h"
#include "engine/turns.h"

namespace weightroom::solving {
namespace {

/// A place for the handle, from the limb's root: swung from rest, at a share of the distance that it has
/// there.
struct TrialStop {
    float forward_degrees = 0; ///< The way that the knee or the elbow faces.
    float aside_degrees = 0;
    float span_share = 1;
};

/// A stride forward and back, a step to each side, a round of the foot, and then a stride in a crouch.
constexpr std::array<TrialStop, 13> trial_route{{{0, 0, 0.9F},
                                                 {30, 0, 0.9F},
                                                 {-30, 0, 0.9F},
                                                 {0, 0, 0.85F},
                                                 {0, 20, 0.85F},
                                                 {0, -20, 0.85F},
                                                 {20, 0, 0.8F},
                                                 {0, 15, 0.8F},
                                                 {-20, 0, 0.8F},
                                                 {0, -15, 0.8F},
                                                 {0, 0, 0.6F},
                                                 {30, 0, 0.6F},
                                                 {-20, 0, 0.6F}}};
/// Between two stops, so that no step swings the handle by more than 2°.
constexpr int trial_steps = 30;

/// The rig with its IK on and its handle somewhere.
class TrialRig {
public:
    TrialRig(Armature armature, std::size_t constraint)
        : armature_(std::move(armature)), constraint_(constraint), rest_(limb_at_rest(armature_, ik())) {
        armature_.constraints[constraint].influence = 1;
    }

    const Limb& rest() const { return rest_; }

    const Shifts& shifts() const { return shifts_; }

    /// Returns the swing that took the handle there.
    Quat move_handle(const TrialStop& stop) {
        const Vec3 swing = rest_.hinge * -stop.forward_degrees + rest_.front() * stop.aside_degrees;
        const Quat turn = turn_about(normalized(swing), length(swing));
        const Vec3 place = rest_.root() + rotate(turn, rest_.end() - rest_.root()) * stop.span_share;
        shifts_[*ik().target] = shift_toward(armature_, {}, {}, *ik().target, place);
        return turn;
    }

    /// The side of the line from root to end that the knee is on. Zero when the limb stays straight.
    Vec3 bend_direction() const {
        const Limb limb = limb_of(armature_, ik(), solved_matrices(armature_, {}, shifts_));
        return limb.links.size() > 1 ? side_of_line(limb.line(), limb.middle() - limb.root()) : limb.front();
    }

    float jump_at_rest() const {
        Armature off = armature_;
        off.constraints[constraint_].influence = 0;
        return farthest(solved_matrices(off, {}, {}), solved_matrices(armature_, {}, {}));
    }

    float jump_on_switching() const {
        const std::vector<Affine> before = solved_matrices(armature_, {}, shifts_);
        Armature switched = armature_;
        Pose pose;
        Shifts shifts = shifts_;
        float jump = 0;
        for (const bool on : {false, true}) {
            switch_ik(switched, pose, shifts, constraint_, on);
            jump = std::max(jump, farthest(before, solved_matrices(switched, pose, shifts)));
        }
        return jump;
    }

private:
    const Constraint& ik() const { return armature_.constraints[constraint_]; }

    /// Over all that the limb carries, in limb lengths. Places beside each bone count too, so that a spin
    /// shows.
    float farthest(std::span<const Affine> before, std::span<const Affine> after) const {
        constexpr float girth_share = 0.08F; // A thigh's radius, in leg lengths.
        const std::vector<bool> carried = carried_by(armature_.skeleton, rest_.links.front());
        float most = 0;
        for (JointId joint = 0; joint < armature_.skeleton.size(); ++joint) {
            if (!carried[joint]) {
                continue;
            }
            const Affine bone = bone_frame(armature_, joint);
            for (const Vec3 place : {bone.origin, mean_tip(armature_.skeleton[joint]),
                                     bone.origin + bone.x * (girth_share * rest_.length)}) {
                most = std::max(most, distance(transform_point(before[joint], place),
                                               transform_point(after[joint], place)));
            }
        }
        return most / rest_.length;
    }

    Armature armature_;
    std::size_t constraint_;
    Limb rest_;
    Shifts shifts_;
};

} // namespace
} // namespace weightroom::solving

namespace weightroom {

IkTrial try_ik(const Armature& armature, std::size_t constraint) {
    const Constraint& ik = solving::constraint_at(armature, constraint);
    if (ik.kind != ConstraintKind::ik || !ik.target) {
        throw InputError(fmt::format(
            R"(The {} on "{}" has no IK handle to try. Choose an IK constraint that has a target.)",
            title_of(ik.kind), armature.skeleton[ik.owner].name));
    }
    solving::TrialRig rig(armature, constraint);
    if (rig.rest().links.empty()) {
        return {};
    }
    IkTrial trial{.rest_share = rig.jump_at_rest()};
    Vec3 last;
    float plainest = 0;
    for (std::size_t stop = 1; stop < solving::trial_route.size(); ++stop) {
        const solving::TrialStop& from = solving::trial_route[stop - 1];
        const solving::TrialStop& to = solving::trial_route[stop];
        for (int step = 1; step <= solving::trial_steps; ++step) {
            const float part = static_cast<float>(step) / solving::trial_steps;
            const Quat swing = rig.move_handle({std::lerp(from.forward_degrees, to.forward_degrees, part),
                                                std::lerp(from.aside_degrees, to.aside_degrees, part),
                                                std::lerp(from.span_share, to.span_share, part)});
            // Seen from the limb, so that its own swing does not count.
            if (const Vec3 bend = rotate(reversed(swing), rig.bend_direction()); bend != Vec3{}) {
                const float wrong = degrees_between(bend, rig.rest().front());
                // Of places that are all as wrong, the one with the deepest bend shows it best.
                if (const float plain = wrong * (1 - std::lerp(from.span_share, to.span_share, part));
                    plain > plainest) {
                    plainest = plain;
                    trial.worst = rig.shifts();
                }
                trial.wrong_degrees = std::max(trial.wrong_degrees, wrong);
                trial.flip_degrees =
                    std::max(trial.flip_degrees, last == Vec3{} ? 0 : degrees_between(bend, last));
                last = bend;
            }
        }
        trial.jump_share = std::max(trial.jump_share, rig.jump_on_switching());
    }
    return trial;
}

} // namespace weightroom
