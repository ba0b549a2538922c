#include "engine/motion/contacts.h"

#include <algorithm>

#include "engine/turns.h"

namespace weightroom::motion {
namespace {

/// In legs' lengths a second. A planted foot's markers wander at less, and a walk on the spot slides at more.
constexpr float still_speed = 0.35F;
/// Speed is taken over this long, which evens out a capture's jitter.
constexpr float speed_seconds = 0.03F;
/// A foot that stops for less is only turning round, and one that stirs for less has not left.
constexpr float least_seconds = 0.06F;
/// A foot above the floor bears weight if it is the lower one, and is still for this long.
constexpr float stair_seconds = 0.25F;
/// Of a leg's length. A foot that creeps further is being slid on purpose.
constexpr float creep_share = 0.25F;
/// Of a leg's length. An ankle that is this much further above its floor than the ball is has left the
/// ground.
constexpr float heel_share = 0.06F;

/// One place on a foot, in legs' lengths.
struct FootTrack {
    std::vector<Vec3> places;
    float floor = 0;

    float height(std::size_t frame) const { return places[frame].y - floor; }
};

FootTrack track_of(const Take& take, JointId joint, Vec3 place, float leg) {
    FootTrack track{.floor = place.y / leg};
    for (const std::vector<Affine>& frame : take.frames) {
        track.places.push_back(transform_point(frame[joint], place) / leg);
    }
    return track;
}

/// An actor's two legs are seldom measured alike, so each foot has a floor of its own, near the rest pose's.
void settle(FootTrack& ankle, FootTrack& ball) {
    std::vector<float> heights(ankle.places.size());
    for (std::size_t frame = 0; frame < heights.size(); ++frame) {
        heights[frame] = std::min(ankle.height(frame), ball.height(frame));
    }
    if (const float low = usual_low(heights); std::abs(low) < floor_share) {
        ankle.floor += low;
        ball.floor += low;
    }
}

void mark(Steps& steps, FrameSpan span, bool value) {
    for (std::size_t step = span.first; step < span.last; ++step) {
        steps[step] = value;
    }
}

/// `other` is the height of the other foot in each frame.
Steps still_steps(const FootTrack& track, const std::vector<float>& other, float rate) {
    const std::size_t count = track.places.size() - 1;
    const auto seconds = [&](FrameSpan span) { return static_cast<float>(span.last - span.first) / rate; };
    const auto margin = static_cast<std::size_t>(std::lround(speed_seconds * rate / 2));
    Steps moving(count);
    for (std::size_t step = 0; step < count; ++step) {
        const FrameSpan around{step - std::min(step, margin), std::min(step + 1 + margin, count)};
        moving[step] =
            distance(track.places[around.first], track.places[around.last]) > still_speed * seconds(around);
    }
    for (const FrameSpan span : spans_of(moving)) {
        mark(moving, span, seconds(span) >= least_seconds);
    }
    Steps still = moving;
    still.flip();
    for (const FrameSpan span : spans_of(still)) {
        const std::size_t middle = (span.first + span.last) / 2;
        const bool low = track.height(middle) < floor_share;
        const bool bears = low || track.height(middle) < other[middle] + floor_share;
        mark(still, span,
             bears && seconds(span) >= (low ? least_seconds : stair_seconds) &&
                 distance(track.places[span.first], track.places[span.last]) < creep_share);
    }
    return still;
}

/// A capture's rest pose seldom has its soles level, but they are level whenever the actor stands on them.
Vec3 sole_direction(const FootContacts& contacts, const Take& take, JointId foot) {
    constexpr float most_degrees = 30; // Beyond this the actor is kneeling or lying.
    Vec3 sum;
    const Steps flat = contacts.flat();
    for (std::size_t step = 0; step < flat.size(); ++step) {
        const Vec3 up = rotate(reversed(turn_in(take.frames[step][foot])), upward);
        sum += flat[step] && degrees_between(up, upward) < most_degrees ? up : Vec3{};
    }
    return unit_normal(sum);
}

} // namespace

std::vector<FrameSpan> spans_of(const Steps& steps) {
    std::vector<FrameSpan> spans;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        if (steps[step] && (step == 0 || !steps[step - 1])) {
            spans.push_back({step, step});
        }
        if (steps[step]) {
            spans.back().last = step + 1;
        }
    }
    return spans;
}

float usual_low(std::vector<float> values) {
    const auto tenth = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 10);
    std::nth_element(values.begin(), tenth, values.end());
    return *tenth;
}

Steps FootContacts::flat() const {
    Steps both(ankle.size());
    std::transform(ankle.begin(), ankle.end(), ball.begin(), both.begin(), std::logical_and());
    return both;
}

Steps FootContacts::down() const {
    Steps either(ankle.size());
    std::transform(ankle.begin(), ankle.end(), ball.begin(), either.begin(), std::logical_or());
    return either;
}

Sided<FootContacts> find_contacts(const Physique& body, const Take& take) {
    Sided<FootContacts> contacts;
    Sided<FootTrack> ankles;
    Sided<FootTrack> balls;
    for (std::size_t side = 0; side < 2; ++side) {
        const LimbJoints& leg = *body.legs[side];
        FootContacts& foot = contacts[side];
        ankles[side] = track_of(take, leg.last(), leg.end_place, body.leg_length());
        balls[side] = track_of(take, leg.last(), leg.ball, body.leg_length());
        settle(ankles[side], balls[side]);
        foot.ankle_floor = ankles[side].floor * body.leg_length();
        const std::vector<Vec3>& path = ankles[side].places;
        for (std::size_t frame = 0; frame < path.size(); ++frame) {
            foot.height.push_back(std::min(ankles[side].height(frame), balls[side].height(frame)));
            foot.travel.push_back(frame == 0 ? 0
                                             : foot.travel.back() + distance(path[frame - 1], path[frame]));
        }
    }
    for (std::size_t side = 0; side < 2; ++side) {
        FootContacts& foot = contacts[side];
        foot.ankle = still_steps(ankles[side], contacts[1 - side].height, take.frames_per_second);
        foot.ball = still_steps(balls[side], contacts[1 - side].height, take.frames_per_second);
        for (std::size_t step = 0; step < foot.ankle.size(); ++step) {
            foot.ankle[step] =
                foot.ankle[step] && ankles[side].height(step) < balls[side].height(step) + heel_share;
        }
        foot.sole_up = sole_direction(foot, take, body.legs[side]->last());
    }
    return contacts;
}

std::vector<Footfall> footfalls_of(const FootContacts& contacts, const LimbJoints& leg) {
    std::vector<Footfall> falls;
    const auto add = [&](Footfall fall, FrameSpan span) {
        if (span.first <= span.last) {
            fall.first = static_cast<std::uint32_t>(span.first);
            fall.last = static_cast<std::uint32_t>(span.last);
            falls.push_back(fall);
        }
    };
    for (const FrameSpan span : spans_of(contacts.ankle)) {
        add(leg.on_ankle(), span);
    }
    const Steps& ankle = contacts.ankle;
    Steps ball_alone(ankle.size());
    std::transform(contacts.ball.begin(), contacts.ball.end(), ankle.begin(), ball_alone.begin(),
                   std::greater());
    for (FrameSpan span : spans_of(ball_alone)) {
        span.first += span.first > 0 && ankle[span.first - 1] ? 1U : 0U;
        span.last -= span.last < ankle.size() && ankle[span.last] ? 1U : 0U;
        add(leg.on_ball(), span);
    }
    return falls;
}

} // namespace weightroom::motion
