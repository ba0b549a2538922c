// An arm is followed from its fingertips. The cubes at one distance from there, through the body, make a
// ring, and the rings' centres run up the middle of the arm until they spill into the trunk.

#include <algorithm>

#include "engine/autorig/figure.h"
#include "engine/bind/paths.h"

namespace weightroom::autorig {
namespace {

/// In steps: any thinner, and a ring on a slant has holes.
constexpr float ring_steps = 1.5F;

// Shares of the figure's height.
constexpr float shortest_arm_share = 0.18F;
constexpr float longest_arm_share = 0.9F;

/// An arm stands clear of the body for at least so many times its radius.
constexpr float least_slenderness = 2.3F;

struct Ring {
    Vec3 centre;
    float radius = 0;
};

struct Rings {
    std::vector<Ring> rings; ///< From the tip, until one meets the middle plane.
    float spacing = 0;
    Vec3 arrival; ///< Where that one does.

    float length() const { return static_cast<float>(rings.size()) * spacing; }
    /// At that distance from the tip.
    Ring at(float along) const {
        const float place = std::clamp(along / spacing - 0.5F, 0.0F, static_cast<float>(rings.size() - 1));
        const auto first = static_cast<std::size_t>(place);
        const Ring& next = rings[std::min(first + 1, rings.size() - 1)];
        const float share = place - static_cast<float>(first);
        return {lerp(rings[first].centre, next.centre, share),
                std::lerp(rings[first].radius, next.radius, share)};
    }
    Ring mean(float from, float to) const {
        constexpr int samples = 7;
        const Vec3 first = at(from).centre;
        Ring sum{first};
        for (int sample = 0; sample < samples; ++sample) {
            const Ring ring = at(std::lerp(from, to, static_cast<float>(sample) / (samples - 1)));
            sum.centre += (ring.centre - first) / samples;
            sum.radius += ring.radius / samples;
        }
        return sum;
    }
};

/// The radius is that of a disc with the same median spread, which a thumb beside the wrist does not swell.
Ring ring_of(std::span<const Vec3> places) {
    const Vec3 centre = lump_of(places).centre;
    std::vector<float> spreads(places.size());
    std::ranges::transform(places, spreads.begin(), [&](Vec3 place) { return distance(place, centre); });
    const auto median = spreads.begin() + std::ssize(spreads) / 2;
    std::ranges::nth_element(spreads, median);
    return {centre, std::sqrt(2.0F) * *median};
}

Rings rings_from(const Figure& figure, CubeId tip) {
    const Solid& solid = figure.solid;
    std::vector<float> lengths(solid.size(), INFINITY);
    std::optional<CubeId> arrival;
    const auto reached = spread_paths(lengths, {{0.0F, tip}}, [&](CubeId cube, const auto& step) {
        arrival = !arrival && figure.on_middle(solid[cube]) ? cube : arrival;
        if (!arrival) {
            solid.around(cube, step);
        }
    });
    Rings found{.spacing = ring_steps * solid.step(), .arrival = solid[arrival.value_or(reached.back())]};
    std::vector<Vec3> ring;
    for (const CubeId cube : reached) {
        if (!ring.empty() && (lengths[cube] >= found.length() + found.spacing || cube == arrival)) {
            found.rings.push_back(ring_of(ring));
            ring.clear();
        }
        if (cube == arrival) {
            break;
        }
        ring.push_back(solid[cube]);
    }
    return found;
}

/// How far the layer at that height runs unbroken from the middle, as seen from the front.
float reach_at(const Figure& figure, float y, float side) {
    const float step = figure.solid.step();
    std::vector<bool> filled;
    for (const CubeId cube : figure.solid.layer(y)) {
        if (const long column = std::lround(figure.out(figure.solid[cube], side) / step); column >= 0) {
            filled.resize(std::max(filled.size(), static_cast<std::size_t>(column) + 1));
            filled[static_cast<std::size_t>(column)] = true;
        }
    }
    return (static_cast<float>(std::find(filled.begin(), filled.end(), false) - filled.begin()) - 0.5F) *
           step;
}

/// Half the trunk's width just under the armpit, where its outline steps out to take in the arm.
float chest_reach(const Figure& figure, float belly_y, float arm_y, float side) {
    constexpr float armpit_slope = 0.6F;
    constexpr int layers_compared = 4;
    const float step = figure.solid.step();
    // A belt makes a step too, so the search starts above it.
    const float start = std::lerp(belly_y, arm_y, 0.55F);
    float reach = reach_at(figure, start, side);
    for (int layer = 0; start + static_cast<float>(layer) * step < arm_y; ++layer) {
        const float y = start + static_cast<float>(layer) * step;
        reach = reach_at(figure, y, side);
        if (reach_at(figure, y + layers_compared * step, side) - reach >
            armpit_slope * layers_compared * step) {
            break;
        }
    }
    return std::max(reach, step);
}

/// Whether there is still body well above a place on the arm. Over a sloping arm that may lie beyond a gap,
/// as a shoulder plate does.
bool is_buried(const Solid& solid, const Ray& arm, float radius) {
    constexpr float least_radii = 2;
    constexpr float gap_radii = 2;
    const int layers = static_cast<int>(gap_radii * radius * std::max(0.0F, arm.direction.y) / solid.step());
    return std::ranges::any_of(std::views::iota(0, layers + 1), [&](int layer) {
        const float rise = least_radii * radius + static_cast<float>(layer) * solid.step();
        return solid.at(arm.origin + Vec3{0, rise, 0}).has_value();
    });
}

/// Up the line of the upper arm, until that is over the side of the chest, or as near to the top of the
/// shoulder as the arm is thick. The first stops a raised arm, and the second a hanging one. The joint lies
/// further in where the chest is a cuirass or a barrel: where it rises high above the arm, or is wide beside
/// the `clear` length of that.
Vec3 shoulder_along(const Figure& figure, const Ray& arm, float radius, float clear, float chest,
                    float side) {
    // Times the chest's reach.
    constexpr float innermost = 0.72F;
    const float outermost = std::lerp(1.1F, innermost, smoothstep(0.3F, 0.7F, chest / clear));
    constexpr float longest_climb_share = 0.25F;
    const Solid& solid = figure.solid;
    const float stride = solid.step() / 4;
    const int strides = static_cast<int>(longest_climb_share * figure.height / stride);
    Vec3 place = arm.origin;
    for (int taken = 0; taken < strides; ++taken) {
        const bool buried = is_buried(solid, {place, arm.direction}, radius);
        if (figure.out(place, side) <= (buried ? innermost : outermost) * chest ||
            !(buried || solid.at(place + arm.direction * radius))) {
            break;
        }
        place += arm.direction * stride;
    }
    return place;
}

/// As a distance from the tip: where the arm is narrowest beside the hand beyond it, near to the `usual`
/// share of its length.
float wrist_along(const Rings& rings, float arm_length, float usual) {
    constexpr float least = 0.18F;
    constexpr float most = 0.45F;
    /// This far from the usual share, the arm must be narrower by a factor of e.
    constexpr float leeway = 0.2F;
    /// The forearm is narrowest a little before the joint, which is where the hand has begun to widen by
    /// this.
    constexpr float widening = 1.12F;
    constexpr int tries = 90;
    const float stride = most * arm_length / tries;
    const auto radius_at = [&](float along) {
        return rings.mean(along - rings.spacing / 2, along + rings.spacing / 2).radius + rings.spacing / 4;
    };
    float best = usual * arm_length;
    float lowest = INFINITY;
    float hand = 0;
    for (int tried = 0; tried <= tries; ++tried) {
        const float along = static_cast<float>(tried) * stride;
        hand = std::max(hand, radius_at(along));
        const float cost =
            std::log(radius_at(along) / hand) + std::pow((along / arm_length - usual) / leeway, 2.0F);
        if (along >= least * arm_length && cost < lowest) {
            best = along;
            lowest = cost;
        }
    }
    const float narrowest = radius_at(best);
    float joint = best;
    while (best - joint < narrowest && radius_at(joint - stride) < widening * narrowest) {
        joint -= stride;
    }
    return best - joint < narrowest ? joint : best;
}

/// On the arm's middle, where the upper arm is a little longer than the forearm.
Vec3 elbow_between(const Rings& rings, float wrist_at, float clear, Vec3 shoulder) {
    constexpr float upper_arm_ratio = 1.07F;
    const Vec3 wrist = rings.at(wrist_at).centre;
    const Vec3 last = rings.at(clear).centre;
    constexpr int tries = 200;
    const float whole = clear - wrist_at + distance(last, shoulder);
    Vec3 place = wrist;
    for (int tried = 0; tried < tries; ++tried) {
        if (distance(place, shoulder) <= upper_arm_ratio * distance(place, wrist)) {
            break;
        }
        const float along = wrist_at + whole * static_cast<float>(tried) / tries;
        place = along <= clear ? rings.mean(along - rings.spacing, along + rings.spacing).centre
                               : last + normalized(shoulder - last) * (along - clear);
    }
    return place;
}

} // namespace

std::array<std::optional<CubeId>, 2> arm_tips(const Figure& figure, const Lump& belly) {
    // A scabbard may be as long as an arm, but is not as far out. A cloak or a wing is behind, and an ear on
    // top.
    constexpr float outward_weight = 1.5F;
    constexpr float astray_weight = 4;
    const float high = figure.floor + 0.85F * figure.height;
    const Solid& solid = figure.solid;
    std::vector<Reached> middle;
    std::vector<float> root_y(solid.size());
    for (CubeId cube = 0; cube < solid.size(); ++cube) {
        if (figure.on_middle(solid[cube])) {
            middle.emplace_back(0.0F, cube);
            root_y[cube] = solid[cube].y;
        }
    }
    std::vector<float> lengths(solid.size(), INFINITY);
    const auto reached = spread_paths(lengths, middle, [&](CubeId cube, const auto& step) {
        solid.around(cube, [&](CubeId other, float apart) {
            root_y[other] = lengths[cube] + apart < lengths[other] ? root_y[cube] : root_y[other];
            step(other, apart);
        });
    });
    std::array<std::optional<CubeId>, 2> tips;
    std::array<float, 2> scores{};
    for (const CubeId cube : reached) {
        const Vec3 place = solid[cube];
        const std::size_t side = place.x > figure.middle_x ? 0 : 1;
        const float score = lengths[cube] + outward_weight * std::abs(place.x - figure.middle_x) -
                            astray_weight * std::max({0.0F, belly.bounds.low.z - place.z, place.y - high});
        if (root_y[cube] > belly.centre.y && score > scores[side]) {
            scores[side] = score;
            tips[side] = cube;
        }
    }
    // The place that scores best may be a knuckle or a thumb, short of the end.
    for (std::optional<CubeId>& tip : tips) {
        for (std::optional<CubeId> from; tip != from;) {
            from = tip;
            solid.around(*from,
                         [&](CubeId other, float) { tip = lengths[other] > lengths[*tip] ? other : tip; });
        }
    }
    return tips;
}

std::optional<LimbLine> trace_arm(const Figure& figure, const Lump& belly, CubeId tip, float side) {
    // Shares of the arm that is clear of the trunk. The upper arm's line is taken through these two
    // stretches.
    constexpr std::array upper_arm{0.68F, 0.82F, 0.96F};
    const Rings rings = rings_from(figure, tip);
    const float chest = chest_reach(figure, belly.centre.y, rings.arrival.y, side);
    const float clear = rings.length() - chest - rings.spacing;
    if (rings.rings.empty() || clear < least_slenderness * rings.mean(0, clear).radius) {
        return std::nullopt;
    }
    const Ring lower = rings.mean(upper_arm[0] * clear, upper_arm[1] * clear);
    const Ring upper = rings.mean(upper_arm[1] * clear, upper_arm[2] * clear);
    const Vec3 shoulder = shoulder_along(figure, {upper.centre, normalized(upper.centre - lower.centre)},
                                         upper.radius, clear, chest, side);
    const float measured = (upper_arm[1] + upper_arm[2]) / 2 * clear;
    const float arm_length = measured + distance(upper.centre, shoulder);
    if (arm_length < shortest_arm_share * figure.height || arm_length > longest_arm_share * figure.height) {
        return std::nullopt;
    }
    // Of the arm's length. A cartoon's hand is larger than life, as its head is.
    const float usual_hand = std::lerp(0.33F, 0.25F, figure.lifelikeness(shoulder.y));
    const float wrist_at = wrist_along(rings, arm_length, usual_hand);
    return LimbLine{shoulder, elbow_between(rings, wrist_at, measured, shoulder), rings.at(wrist_at).centre,
                    rings.at(wrist_at / 2).centre};
}

} // namespace weightroom::autorig
