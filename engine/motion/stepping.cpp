#include "engine/motion/stepping.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"

namespace weightroom::motion {
namespace {

void check_within(std::string_view what, float value, float least, float most) {
    if (std::isnan(value) || value < least || value > most) {
        throw InputError(
            fmt::format("A walk's {} must be from {} to {}, and {} is not.", what, least, most, value));
    }
}

} // namespace

Stepper::Stepper(const Gait& gait, const std::vector<bool>& lefts, float leg_length, const Filming& filming)
    : gait_(gait), leg_length_(leg_length), filming_(filming) {
    check_gait(gait);
    const std::size_t legs = lefts.size();
    // Every leg lands on a frame.
    const float beats = std::ceil(gait.seconds * filming.frames_per_second / static_cast<float>(2 * legs));
    cycle_frames_ = 2 * legs * static_cast<std::size_t>(beats);
    const auto left_count = static_cast<std::size_t>(std::count(lefts.begin(), lefts.end(), true));
    Sided<std::size_t> seen{};
    for (const bool left : lefts) {
        const std::size_t side = left ? 0 : 1;
        const std::size_t rank = seen[side]++;
        const std::size_t turn = (left ? left_count : legs) - 1 - rank;
        landings_.push_back(gait.pattern == GaitPattern::wave          ? turn * cycle_frames_ / legs
                            : gait.pattern == GaitPattern::alternating ? (rank + side) % 2 * cycle_frames_ / 2
                                                                       : 0);
    }
    if (gait.pattern == GaitPattern::wave) {
        gait_.duty = std::max(gait.duty, 1 - 1 / static_cast<float>(legs));
    }
}

Tread Stepper::tread(std::size_t leg, std::size_t frame) const {
    constexpr float rounding = 1e-5F;
    const float duty = gait_.duty;
    const float half = stance_length() / 2;
    Tread now{.phase = static_cast<float>((frame + cycle_frames_ - landings_[leg]) % cycle_frames_) /
                       static_cast<float>(cycle_frames_)};
    now.down = now.phase <= duty + rounding;
    now.share = now.down ? now.phase / duty : (now.phase - duty) / (1 - duty);
    if (!now.down) {
        const float arch = std::sin(pi * now.share);
        now.offset.y = gait_.lift * leg_length_ * arch * std::sqrt(std::abs(arch));
    }
    if (!gait_.plant_feet) {
        // Two keys, eased in and out.
        now.offset.z = std::cos(pi * now.share) * (now.down ? half : -half);
    } else {
        // In the world the foot leaves and lands at no speed, while the body goes evenly on.
        const float stepped = now.down ? 0 : smoothstep(0, 1, now.share);
        now.offset.z = half + gait_.stride * leg_length_ * (stepped - now.phase);
    }
    return now;
}

Take Stepper::filmed(const std::vector<Moment>& cycle) const {
    Take take{.name = "Walk", .frames_per_second = static_cast<float>(cycle_frames_) / gait_.seconds};
    const float pace = filming_.travels ? gait_.stride * leg_length_ / static_cast<float>(cycle_frames_) : 0;
    std::vector<std::optional<std::size_t>> latest(landings_.size());
    for (std::uint32_t frame = 0; frame <= filming_.cycles * cycle_frames_; ++frame) {
        const Moment& moment = cycle[frame % cycle_frames_];
        for (Affine& matrix : take.frames.emplace_back(moment.puppet.matrices())) {
            matrix.origin.z += pace * static_cast<float>(frame);
        }
        for (std::size_t leg = 0; filming_.travels && leg < latest.size(); ++leg) {
            const std::optional<Footfall>& on = moment.standing[leg];
            if (!on) {
                continue;
            }
            Footfall* const open = latest[leg] ? &take.footfalls[*latest[leg]] : nullptr;
            if (open != nullptr && open->joint == on->joint && open->at_tip == on->at_tip &&
                frame % cycle_frames_ != landings_[leg]) {
                open->last = frame;
            } else {
                latest[leg] = take.footfalls.size();
                take.footfalls.push_back({on->joint, frame, frame, on->at_tip});
            }
        }
    }
    return take;
}

} // namespace weightroom::motion

namespace weightroom {

std::string_view name_of(GaitPattern pattern) {
    constexpr std::array<std::string_view, 3> names{"alternating", "wave", "together"};
    return names[static_cast<std::size_t>(pattern)];
}

void check_gait(const Gait& gait) {
    motion::check_within("stride", gait.stride, 0, 2);
    motion::check_within("lift", gait.lift, 0, 1);
    motion::check_within("duty", gait.duty, 0.1F, 0.95F);
    motion::check_within("cycle, in seconds,", gait.seconds, 0.2F, 10);
}

std::size_t fewest_feet_down(const Take& take) {
    std::vector<std::size_t> down(take.frames.size());
    for (const Footfall& fall : take.footfalls) {
        for (std::size_t frame = fall.first; frame <= fall.last; ++frame) {
            ++down[frame];
        }
    }
    return *std::min_element(down.begin(), down.end());
}

} // namespace weightroom
