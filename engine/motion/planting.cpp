// A foot is corrected by whatever holds it still while it is down. Between two contacts the one correction
// turns into the next in step with the distance that the foot covers, so it never jumps, and never creeps
// while the performer's foot is at rest.

#include "engine/motion/planting.h"

#include <algorithm>

namespace weightroom::motion {
namespace {

/// A resting foot that is tilted by less than this is meant to be flat.
constexpr float level_degrees = 20;
/// Of a leg's length. Over a shorter step than this, two contacts are kept as far apart as the performer's.
constexpr float shuffle_share = 0.2F;
/// The hips take about this long to give way.
constexpr float ease_seconds = 0.1F;
/// Of a leg's length: the most that the hips sink to let a foot reach.
constexpr float most_sink_share = 0.25F;

/// Fills in the frames outside `held`, which is not empty.
template <typename Value, typename Blend>
void bridge(std::vector<Value>& values, const std::vector<FrameSpan>& held, const std::vector<float>& travel,
            const Blend& blend) {
    for (std::size_t frame = 0; frame < values.size(); ++frame) {
        values[frame] = values[std::clamp(frame, held.front().first, held.back().last)];
    }
    for (std::size_t gap = 1; gap < held.size(); ++gap) {
        const std::size_t from = held[gap - 1].last;
        const std::size_t to = held[gap].first;
        for (std::size_t frame = from + 1; frame < to; ++frame) {
            values[frame] =
                blend(values[from], values[to], smoothstep(travel[from], travel[to], travel[frame]));
        }
    }
}

/// A bell-shaped mean over `radius` frames on either side.
template <typename Value>
std::vector<Value> eased(const std::vector<Value>& values, std::size_t radius) {
    std::vector<Value> means(values.size());
    for (std::size_t frame = 0; frame < values.size(); ++frame) {
        float total = 0;
        for (std::size_t at = frame - std::min(frame, radius); at <= frame + radius && at < values.size();
             ++at) {
            const float weight = smoothstep(static_cast<float>(radius + 1), 0,
                                            std::abs(static_cast<float>(at) - static_cast<float>(frame)));
            means[frame] += values[at] * weight;
            total += weight;
        }
        means[frame] = means[frame] / total;
    }
    return means;
}

/// Smooth, and nowhere below the values.
std::vector<float> envelope_of(const std::vector<float>& values, std::size_t radius) {
    std::vector<float> peaks(values.size());
    for (std::size_t frame = 0; frame < values.size(); ++frame) {
        for (std::size_t at = frame - std::min(frame, radius); at <= frame + radius && at < values.size();
             ++at) {
            peaks[frame] = std::max(peaks[frame], values[at]);
        }
    }
    return eased(peaks, radius);
}

/// Toes are the noisiest part of a capture: they flick through 40° in a frame.
void calm_toes(std::vector<Puppet>& frames, const LimbJoints& leg, std::size_t radius) {
    for (const JointId toe : leg.toes) {
        std::vector<Vec3> bends;
        for (const Puppet& puppet : frames) {
            const Quat bend = reversed(puppet.turn_of(*leg.end)) * puppet.turn_of(toe);
            bends.push_back(Vec3{bend.x, bend.y, bend.z} * std::copysign(1.0F, bend.w));
        }
        bends = eased(bends, radius);
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            const Vec3 bend = bends[frame];
            frames[frame].orient(toe,
                                 frames[frame].turn_of(*leg.end) *
                                     Quat{bend.x, bend.y, bend.z, std::sqrt(saturated(1 - dot(bend, bend)))});
        }
    }
}

/// Where one foot should be in every frame.
class FootPlan {
public:
    FootPlan(const std::vector<Puppet>& frames, const LimbJoints& leg, const FootContacts& contacts,
             float ground)
        : leg_(leg),
          contacts_(contacts),
          ground_(ground),
          down_(spans_of(contacts.down())),
          fixes_(frames.size()) {
        for (const Puppet& puppet : frames) {
            turns_.push_back(leg.end ? puppet.turn_of(*leg.end) : Quat{});
            ankles_.push_back(puppet.carried(leg.lower, leg.end_place));
            // A knee that straightens altogether snaps, so the leg gives only half of what it has left.
            reaches_.push_back((distance(puppet.head_of(leg.upper), ankles_.back()) + leg.length) / 2);
        }
        hold_turns();
        if (!down_.empty()) {
            std::for_each(down_.begin(), down_.end(), [this](FrameSpan span) { hold_place(span); });
            join_shuffles();
            bridge(fixes_, down_, contacts.travel,
                   [](Vec3 a, Vec3 b, float share) { return lerp(a, b, share); });
        }
    }

    Vec3 fix(std::size_t frame) const { return fixes_[frame]; }

    /// For each frame, how far the hips must sink for the planted foot to be in reach.
    void need_sinking(const std::vector<Puppet>& frames, std::vector<float>& sinks) const {
        for (const FrameSpan span : down_) {
            for (std::size_t frame = span.first; frame <= span.last; ++frame) {
                const Vec3 way = frames[frame].head_of(leg_.upper) - ankles_[frame] - fixes_[frame];
                const float room = reaches_[frame] * reaches_[frame] - way.x * way.x - way.z * way.z;
                const float sink = way.y - std::sqrt(std::max(room, 0.0F));
                sinks[frame] = std::max(sinks[frame], std::min(sink, most_sink_share * leg_.length));
            }
        }
    }

    void apply(std::vector<Puppet>& frames, std::size_t ease_frames) const {
        const std::vector<float> freedom = freedom_of(ease_frames);
        calm_toes(frames, leg_, ease_frames);
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            Puppet& puppet = frames[frame];
            Vec3 target = ankles_[frame] + fixes_[frame];
            target.y += freedom[frame] * std::max(0.0F, depth(target, turns_[frame]));
            const Vec3 way = target - puppet.head_of(leg_.upper);
            target -= normalized(way) * (freedom[frame] * std::max(0.0F, length(way) - reaches_[frame]));
            reach_for(puppet, leg_, target);
            if (leg_.end) {
                puppet.orient(*leg_.end, turns_[frame]);
            }
            if (!leg_.toes.empty()) {
                bend_toes(puppet);
            }
        }
    }

private:
    void hold_turns() {
        const std::vector<FrameSpan> flat = spans_of(contacts_.flat());
        if (flat.empty()) {
            return;
        }
        std::vector<Quat> fixes(turns_.size());
        for (const FrameSpan span : flat) {
            Quat held = turns_[(span.first + span.last) / 2];
            if (const Vec3 up = rotate(held, upward); degrees_between(up, upward) < level_degrees) {
                held = turn_between(up, upward) * held;
            }
            for (std::size_t frame = span.first; frame <= span.last; ++frame) {
                fixes[frame] = reversed(turns_[frame]) * held;
            }
        }
        bridge(fixes, flat, contacts_.travel, slerp);
        for (std::size_t frame = 0; frame < turns_.size(); ++frame) {
            turns_[frame] = turns_[frame] * fixes[frame];
        }
    }

    /// Rolls the foot over whichever of its ankle and its ball is still, as near to its own path as it can
    /// be.
    void hold_place(FrameSpan span) {
        Vec3 ankle = ankles_[span.first];
        Vec3 sum;
        float clearance = INFINITY;
        for (std::size_t frame = span.first; frame < span.last; ++frame) {
            const Vec3 pivot = contacts_.ankle[frame] ? leg_.end_place : leg_.ball;
            const Vec3 place = ankle + rotate(turns_[frame], pivot - leg_.end_place);
            const float ball = (ankle + rotate(turns_[frame], leg_.ball - leg_.end_place)).y - leg_.ball.y;
            clearance = std::min({clearance, place.y - pivot.y, contacts_.ball[frame] ? ball : INFINITY});
            ankle = place - rotate(turns_[frame + 1], pivot - leg_.end_place);
            fixes_[frame + 1] = ankle - ankles_[frame + 1];
            sum += fixes_[frame + 1];
        }
        Vec3 shift = -sum / static_cast<float>(span.last - span.first + 1);
        shift.y = contacts_.height[(span.first + span.last) / 2] < floor_share ? -clearance : shift.y;
        shift_span(span, shift);
    }

    void shift_span(FrameSpan span, Vec3 by) {
        for (std::size_t frame = span.first; frame <= span.last; ++frame) {
            fixes_[frame] += by;
        }
    }

    /// Least squares, by the Thomas algorithm: each contact stays near its place, and its correction near its
    /// neighbours', the more so the less the foot travels between them.
    void join_shuffles() {
        constexpr float least_travel = 0.005F; // Keeps the weights finite.
        std::vector<float> ties(down_.size());
        std::vector<float> diagonal(down_.size(), 1);
        std::vector<Vec3> pulls(down_.size());
        for (std::size_t at = 0; at + 1 < down_.size(); ++at) {
            const std::size_t from = down_[at].last;
            const std::size_t to = down_[at + 1].first;
            const float nearness =
                shuffle_share / std::max(contacts_.travel[to] - contacts_.travel[from], least_travel);
            const Vec3 jump = on_the_level(fixes_[to] - fixes_[from]);
            ties[at] = nearness * nearness;
            diagonal[at] += ties[at];
            pulls[at] += jump * ties[at];
            diagonal[at + 1] += ties[at] - ties[at] * ties[at] / diagonal[at];
            pulls[at + 1] = pulls[at] * (ties[at] / diagonal[at]) - jump * ties[at];
        }
        Vec3 shift;
        for (std::size_t at = down_.size(); at-- > 0;) {
            shift = (pulls[at] + shift * ties[at]) / diagonal[at];
            shift_span(down_[at], shift);
        }
    }

    /// 0 while the foot is down, and 1 from so many frames away.
    std::vector<float> freedom_of(std::size_t ease_frames) const {
        std::vector<float> freedom(turns_.size(), 1);
        for (const FrameSpan span : down_) {
            for (std::size_t frame = span.first - std::min(span.first, ease_frames);
                 frame <= span.last + ease_frames && frame < freedom.size(); ++frame) {
                const std::size_t away = std::max(frame, span.first) - std::min(frame, span.last);
                freedom[frame] = std::min(
                    freedom[frame], smoothstep(0, static_cast<float>(ease_frames), static_cast<float>(away)));
            }
        }
        return freedom;
    }

    /// How far the sole is under the ground. Toes can bend out of the way.
    float depth(Vec3 ankle, Quat turn) const {
        const auto height = [&](Vec3 place) { return (ankle + rotate(turn, place - leg_.end_place)).y; };
        return std::max(ground_ - height(leg_.heel),
                        leg_.toes.empty() ? ground_ - height(leg_.toe_end) : leg_.ball.y - height(leg_.ball));
    }

    /// Up, as far as keeps their ends out of the ground.
    void bend_toes(Puppet& puppet) const {
        constexpr float most_degrees = 70;
        const JointId first = leg_.toes.front();
        const Vec3 ball = puppet.head_of(first);
        const Vec3 toe = puppet.carried(first, leg_.toe_end) - ball;
        const Vec3 hinge = normalized(rotate(puppet.turn_of(first), cross(leg_.toe_end - leg_.ball, upward)));
        const float drop = std::max(ball.y, leg_.ball.y) - ground_;
        if (-toe.y > drop) {
            // As the toe turns, its end's height is a sine wave.
            const float rising = cross(hinge, toe).y;
            const float radians = std::atan2(-toe.y, rising) - std::asin(drop / std::hypot(toe.y, rising));
            // Toes that have passed straight down are lying on their backs.
            const float degrees =
                to_degrees(radians) * smoothstep(2 * most_degrees, most_degrees, to_degrees(radians));
            for (const JointId joint : leg_.toes) {
                puppet.turn(joint, turn_about(hinge, degrees));
            }
        }
    }

    const LimbJoints& leg_;
    const FootContacts& contacts_;
    float ground_;
    std::vector<FrameSpan> down_;
    std::vector<Quat> turns_;
    std::vector<Vec3> ankles_; ///< Before any correction.
    std::vector<Vec3> fixes_;
    std::vector<float> reaches_;
};

} // namespace

void plant_feet(std::vector<Puppet>& frames, const Physique& body, const Sided<FootContacts>& contacts,
                float frames_per_second, bool move_hips) {
    const auto radius =
        static_cast<std::size_t>(std::max(1.0F, std::round(ease_seconds * frames_per_second)));
    const Sided<FootPlan> feet{FootPlan(frames, *body.legs[0], contacts[0], body.ground),
                               FootPlan(frames, *body.legs[1], contacts[1], body.ground)};
    if (move_hips) {
        std::vector<Vec3> shifts(frames.size());
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            shifts[frame] = lerp(feet[0].fix(frame), feet[1].fix(frame), 0.5F);
        }
        shifts = eased(shifts, radius);
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            frames[frame].move(*body.pelvis, shifts[frame]);
        }
        std::vector<float> sinks(frames.size());
        feet[0].need_sinking(frames, sinks);
        feet[1].need_sinking(frames, sinks);
        sinks = envelope_of(sinks, radius);
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            frames[frame].move(*body.pelvis, upward * -sinks[frame]);
        }
    }
    for (const FootPlan& foot : feet) {
        foot.apply(frames, (radius + 1) / 2);
    }
}

} // namespace weightroom::motion
