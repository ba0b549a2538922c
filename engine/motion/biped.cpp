// A walk on two legs. The angles are those of an easy human walk, rounded, and shrink with the stride.

#include <algorithm>

#include "engine/motion/gestures.h"
#include "engine/motion/stepping.h"

namespace weightroom::motion {
namespace {

/// In legs' lengths: the stride for which the angles hold.
constexpr float easy_stride = 1.35F;
/// Shares of the time that a foot is down: when it comes flat, and when its heel leaves.
constexpr float flat_share = 0.18F;
constexpr float heel_off_share = 0.5F;
/// Of a leg's length: the straightest that it gets, and the most that the hips dip.
constexpr float straightest_share = 0.995F;
constexpr float most_dip_share = 0.09F;

class BipedWalker {
public:
    BipedWalker(const Physique& body, const Gait& gait, const Filming& filming)
        : body_(body),
          stepper_(gait, {true, false}, body.leg_length(), filming),
          vigour_(std::min(gait.stride / easy_stride, 1.1F)),
          rolls_(gait.plant_feet && body.legs[0]->end && body.legs[1]->end) {}

    Take take() const {
        std::vector<Stepper::Moment> cycle(stepper_.cycle_frames(), {Puppet(body_.skeleton)});
        float dip = 0;
        for (std::size_t frame = 0; frame < cycle.size(); ++frame) {
            pose_body(cycle[frame].puppet, frame);
            dip = std::max(dip, dip_needed(cycle[frame].puppet, frame) / dip_share(frame));
        }
        dip = std::min(dip, most_dip_share * body_.leg_length());
        for (std::size_t frame = 0; frame < cycle.size(); ++frame) {
            cycle[frame].puppet.move(*body_.pelvis, upward * (-dip * dip_share(frame)));
            for (std::size_t side = 0; side < 2; ++side) {
                cycle[frame].standing.push_back(
                    pose_leg(cycle[frame].puppet, side, stepper_.tread(side, frame)));
            }
        }
        return stepper_.filmed(cycle);
    }

private:
    /// From -1 to 1, and highest at that phase of the leg.
    float wave(std::size_t side, std::size_t frame, float peak) const {
        return std::cos(2 * pi * (stepper_.tread(side, frame).phase - peak));
    }

    /// The hips are highest just before they pass over a foot.
    float dip_share(std::size_t frame) const {
        constexpr float least = 0.15F;
        const float over = wave(0, frame, 0.4F * stepper_.gait().duty);
        return 1 - (1 - least) * over * over;
    }

    float dip_needed(const Puppet& puppet, std::size_t frame) const {
        float most = 0;
        for (std::size_t side = 0; side < 2; ++side) {
            const LimbJoints& leg = *body_.legs[side];
            const Vec3 way = puppet.head_of(leg.upper) - ankle_place(side, stepper_.tread(side, frame));
            const float reach = straightest_share * leg.length;
            most = std::max(most,
                            way.y - std::sqrt(std::max(0.0F, reach * reach - way.x * way.x - way.z * way.z)));
        }
        return most;
    }

    void pose_body(Puppet& puppet, std::size_t frame) const {
        const auto leftness = [&](float peak) { return (wave(0, frame, peak) - wave(1, frame, peak)) / 2; };
        const float lead = leftness(0) * vigour_;
        const Quat lean = turn_about(leftward, 3 * vigour_);
        pose_trunk(puppet, body_,
                   turn_about(upward, -5 * lead) * turn_about(onward, 2.5F * leftness(0.15F)) * lean,
                   turn_about(upward, 5 * lead) * lean, {});
        puppet.move(*body_.pelvis,
                    leftward * (0.022F * body_.leg_length() * leftness(stepper_.gait().duty / 2)));
        for (std::size_t side = 0; side < 2; ++side) {
            ArmPose arm = hanging_arm(body_);
            arm.forward = vigour_ * (20 * wave(1 - side, frame, 0) - 4);
            // The forearm trails the upper arm.
            arm.elbow += vigour_ * 12 * (1 + wave(1 - side, frame, 0.06F));
            pose_arm(puppet, body_, side, arm);
        }
    }

    /// Positive with the heel up.
    float pitch_of(const LimbJoints& leg, const Tread& tread) const {
        constexpr float usual_foot_share = 0.2F; // Of the leg, from ankle to ball. A bigger foot rolls less.
        if (!rolls_) {
            return 0;
        }
        const float amount =
            vigour_ * std::min(1.0F, usual_foot_share * leg.length / distance(leg.ball, leg.end_place));
        constexpr float landing = -14;
        constexpr float leaving = 48;
        if (tread.down) {
            const float lifted = saturated((tread.share - heel_off_share) / (1 - heel_off_share));
            return amount * (landing * smoothstep(flat_share, 0, tread.share) + leaving * lifted * lifted);
        }
        // It goes on turning for a moment after it has left.
        const float push =
            60 * std::sin(pi * saturated(tread.share / 0.4F)) * (1 - saturated(tread.share / 0.4F)) / pi;
        return amount * (std::lerp(leaving, landing, smoothstep(0, 1, tread.share)) + push);
    }

    /// Nearly under the hip, however wide the rest pose stands.
    Vec3 home_of(std::size_t side) const {
        // Of the stance: a raised heel reaches further than a landing one.
        constexpr float behind_share = 0.13F;
        const LimbJoints& leg = *body_.legs[side];
        const Vec3 hip = body_.skeleton[leg.upper].head;
        return {
            hip.x, leg.end_place.y,
            std::lerp(hip.z, leg.end_place.z, 0.5F) - (rolls_ ? behind_share * stepper_.stance_length() : 0)};
    }

    Vec3 ankle_place(std::size_t side, const Tread& tread) const {
        const LimbJoints& leg = *body_.legs[side];
        const Vec3 from_ball = leg.end_place - leg.ball;
        // The roll goes on lifting the ankle in the air, and a raised toe does not lower it.
        const float pitch = std::max(pitch_of(leg, tread), 0.0F);
        return home_of(side) + tread.offset + rotate(turn_about(leftward, pitch), from_ball) - from_ball;
    }

    std::optional<Footfall> pose_leg(Puppet& puppet, std::size_t side, const Tread& tread) const {
        const LimbJoints& leg = *body_.legs[side];
        puppet.orient(leg.upper, {});
        reach_for(puppet, leg,
                  stepper_.gait().plant_feet ? ankle_place(side, tread)
                                             : swung(puppet.head_of(leg.upper), home_of(side), tread));
        const float pitch = pitch_of(leg, tread);
        if (rolls_) {
            puppet.orient(*leg.end, turn_about(leftward, pitch));
        }
        for (const JointId toe : leg.toes) {
            if (pitch > 0) {
                puppet.orient(
                    toe, turn_about(leftward, tread.down ? 0 : pitch * smoothstep(0, 0.7F, tread.share)));
            }
        }
        if (!tread.down) {
            return std::nullopt;
        }
        return pitch > 0 ? leg.on_ball() : leg.on_ankle();
    }

    const Physique& body_;
    Stepper stepper_;
    float vigour_;
    bool rolls_;
};

} // namespace

Take biped_walk(const Physique& body, const Gait& gait, const Filming& filming) {
    return BipedWalker(body, gait, filming).take();
}

} // namespace weightroom::motion
