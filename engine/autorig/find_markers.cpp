#include <fmt/core.h>

#include <algorithm>

#include "engine/autorig/figure.h"
#include "engine/autorig/markers.h"
#include "engine/error.h"

namespace weightroom {
namespace autorig {
namespace {

// Times its height.
constexpr float deepest_ratio = 1.1F; ///< Room for a tail, or for arms held forward.
constexpr float widest_ratio = 2;     ///< An ape's arms span less.

/// Times its width. Even with its arms straight out in front, a person is not so deep.
constexpr float edge_on_ratio = 2.2F;

/// Of the body's volume: with less than this mirrored, it has no left and right.
constexpr float least_mirrored_share = 0.6F;

// Shares of the figure's height.
constexpr float belly_share = 0.08F;       ///< Above the crotch by this, the legs have become one trunk.
constexpr float robed_belly_share = 0.35F; ///< Where no crotch shows: under any arms, and over any feet.
constexpr float lowest_robed_share = 0.6F; ///< The shoulders of a figure that is known without its legs.
constexpr float uneven_shoulder_share = 0.1F;

/// A head is known without legs only if it is so much wider than its neck.
constexpr float least_narrowing = 1.1F;
/// One arm may be so many times as long as the other.
constexpr float uneven_arm_ratio = 1.35F;

InputError not_humanoid(std::string_view seen) {
    return InputError(
        fmt::format("The mesh does not look like a humanoid: {}. Auto-rig needs a head, two arms "
                    "clear of the body and two legs, standing with +Y up and facing +Z. If it is "
                    "one, turn it or place the markers yourself.",
                    seen));
}

void check_outline(const Bounds& bounds) {
    const Vec3 span = bounds.high - bounds.low;
    if (!(span.y > 0)) {
        throw not_humanoid("it has no height");
    }
    if (span.z > deepest_ratio * span.y && span.z >= span.x) {
        throw not_humanoid(
            fmt::format("it is {:.1f} times as long from front to back as it is tall", span.z / span.y));
    }
    if (span.x > widest_ratio * span.y || span.z > deepest_ratio * span.y) {
        throw not_humanoid(fmt::format("it is {:.1f} times as wide as it is tall, and {:.1f} times as long",
                                       span.x / span.y, span.z / span.y));
    }
    if (span.z > edge_on_ratio * span.x) {
        throw not_humanoid(fmt::format("it is {:.1f} times as deep as it is wide", span.z / span.x));
    }
}

void check_two_sided(const Figure& figure) {
    const std::vector<Vec3>& places = figure.solid.places();
    if (places.empty()) {
        throw not_humanoid("it is flat or thin, and encloses no body");
    }
    const auto mirrored = std::ranges::count_if(
        places, [&](Vec3 place) { return figure.solid.at(figure.mirrored(place)).has_value(); });
    const float share = static_cast<float>(mirrored) / static_cast<float>(places.size());
    if (share < least_mirrored_share) {
        throw not_humanoid(fmt::format("only {:.0f} % of its left side mirrors its right", 100 * share));
    }
}

/// Whether the place is in the solid, or within a step of it.
bool touches(const Solid& solid, Vec3 place) {
    return std::ranges::any_of(
        std::array{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}, Vec3{}}, [&](Vec3 way) {
            return solid.at(place + way * solid.step()) || solid.at(place - way * solid.step());
        });
}

/// Whether the limb's mirror image lies in the body too.
bool has_image(const Figure& figure, const LimbLine& limb) {
    return std::ranges::all_of(limb,
                               [&](Vec3 place) { return touches(figure.solid, figure.mirrored(place)); });
}

/// Makes two limbs mirror images where the body allows. If only one has its image in the body, then the other
/// was misled by something that it holds or wears. If neither has, they are posed differently.
void reconcile(const Figure& figure, std::optional<LimbLine>& left, std::optional<LimbLine>& right) {
    const bool left_holds = left && has_image(figure, *left);
    const bool right_holds = right && has_image(figure, *right);
    if (!left_holds && !right_holds) {
        return;
    }
    LimbLine agreed = left.value_or(LimbLine{});
    LimbLine image = right.value_or(LimbLine{});
    const float right_share = !left_holds ? 1 : right_holds ? 0.5F : 0;
    for (std::size_t joint = 0; joint < agreed.size(); ++joint) {
        const Vec3 theirs = figure.mirrored(image[joint]);
        agreed[joint] = left_holds ? lerp(agreed[joint], theirs, right_share) : theirs;
        image[joint] = figure.mirrored(agreed[joint]);
    }
    left = agreed;
    right = image;
}

std::array<LimbLine, 2> find_arms(const Figure& figure, const Lump& belly, bool has_legs) {
    const auto tips = arm_tips(figure, belly);
    std::array<std::optional<LimbLine>, 2> arms;
    for (std::size_t side = 0; side < 2; ++side) {
        arms[side] = tips[side] ? trace_arm(figure, belly, *tips[side], both_sides[side]) : std::nullopt;
    }
    reconcile(figure, arms[0], arms[1]);
    if (!arms[0] || !arms[1]) {
        const std::string_view arms_seen = arms[0] || arms[1] ? "only one arm" : "no arms";
        throw not_humanoid(has_legs
                               ? fmt::format("it has two legs, but {} clear of its body", arms_seen)
                               : fmt::format("it has no pair of legs, and {} clear of its body", arms_seen));
    }
    const auto reach = [](const LimbLine& arm) {
        return distance(arm[0], arm[1]) + distance(arm[1], arm[2]);
    };
    const auto [shorter, longer] = std::minmax({reach(*arms[0]), reach(*arms[1])});
    if (longer > uneven_arm_ratio * shorter ||
        std::abs(arms[0]->front().y - arms[1]->front().y) > uneven_shoulder_share * figure.height) {
        throw not_humanoid("what stands out on its left is unlike what stands out on its right");
    }
    return {*arms[0], *arms[1]};
}

/// A little above the crotch. But a skirt or a tunic hides that, so a figure with a life-size head is also
/// taken to have legs of about life's length.
float hip_height(const Figure& figure, std::optional<float> crotch, float shoulder_y) {
    constexpr float above_crotch_share = 0.15F; // Of the way to the shoulders.
    // Of the shoulders' height.
    constexpr float lowest_in_cartoons = 0.35F;
    constexpr float lowest_in_life = 0.62F;
    const float shoulders = shoulder_y - figure.floor;
    const float least = std::lerp(lowest_in_cartoons, lowest_in_life, figure.lifelikeness(shoulder_y));
    return std::max(figure.floor + least * shoulders,
                    std::lerp(crotch.value_or(figure.floor), shoulder_y, above_crotch_share));
}

void put_limbs(Markers& markers, const std::array<Marker, 3>& left_markers, const LimbLine& left,
               const LimbLine& right) {
    for (std::size_t joint = 0; joint < left_markers.size(); ++joint) {
        markers[left_markers[joint]] = left[joint];
        markers[twin_of(left_markers[joint])] = right[joint];
    }
}

/// A beast on its tail, or a spider seen from above, has ends where a person has. But the lines between them
/// run through the air.
void check_fleshed(const Figure& figure, const Markers& markers) {
    using enum Marker;
    /// A straight bone may cut the corner of a thin, bent limb.
    constexpr float least_share = 0.5F;
    const auto inside = [&](Marker from, Marker to) {
        constexpr int samples = 16;
        const auto count = std::ranges::count_if(std::views::iota(0, samples), [&](int sample) {
            return touches(figure.solid, lerp(markers.at(from), markers.at(to),
                                              static_cast<float>(sample) / (samples - 1)));
        });
        return static_cast<float>(count) / samples;
    };
    if (inside(pelvis, neck) < least_share) {
        throw not_humanoid("no upright trunk joins its legs to its head");
    }
    if (std::min({inside(left_hip, left_knee), inside(right_hip, right_knee), inside(left_knee, left_ankle),
                  inside(right_knee, right_ankle)}) < least_share) {
        throw not_humanoid("what it stands on does not run up to hips as legs do");
    }
}

Markers markers_of(const Figure& figure, Task& task) {
    /// Of the way from the hips to the neck.
    constexpr float pelvis_share = 0.04F;
    const std::array slices{leg_slices(figure, 1), leg_slices(figure, -1)};
    const std::optional<float> crotch = crotch_height(figure, slices);
    const float belly_y =
        crotch ? *crotch + belly_share * figure.height : figure.floor + robed_belly_share * figure.height;
    const Lump belly = figure.solid.slice({figure.middle_x, belly_y, slices[0].back().centre.z});
    task.report(0.5F);
    const auto [left_arm, right_arm] = find_arms(figure, belly, crotch.has_value());
    task.report(0.9F);
    Vec3 shoulders = lerp(left_arm.front(), right_arm.front(), 0.5F);
    shoulders.x = figure.middle_x;
    const std::optional<HeadMarks> head = trace_head(figure, shoulders);
    if (!head) {
        throw not_humanoid("it has a limb on each side, but no head above them");
    }
    if (!crotch && (head->narrowing < least_narrowing ||
                    shoulders.y < figure.floor + lowest_robed_share * figure.height)) {
        throw not_humanoid("it has a limb on each side, but stands on no pair of legs");
    }
    const float hip_y = hip_height(figure, crotch, shoulders.y);
    std::optional left_leg = trace_leg(figure, slices[0], crotch, hip_y);
    std::optional right_leg = trace_leg(figure, slices[1], crotch, hip_y);
    reconcile(figure, left_leg, right_leg);
    const Vec3 pelvis{figure.middle_x, std::lerp(hip_y, head->neck.y, pelvis_share),
                      (left_leg->front().z + right_leg->front().z) / 2};
    Markers markers{{Marker::pelvis, pelvis}, {Marker::neck, head->neck}, {Marker::chin, head->chin}};
    put_limbs(markers, {Marker::left_shoulder, Marker::left_elbow, Marker::left_wrist}, left_arm, right_arm);
    put_limbs(markers, {Marker::left_hip, Marker::left_knee, Marker::left_ankle}, *left_leg, *right_leg);
    return markers;
}

} // namespace
} // namespace autorig

Markers find_markers(const Surface& surface, Task& task) {
    task.report(0);
    if (surface.triangles.empty()) {
        throw autorig::not_humanoid("it has no triangles");
    }
    const autorig::Figure figure = autorig::figure_of(surface);
    autorig::check_outline(figure.bounds);
    autorig::check_two_sided(figure);
    const Markers markers = autorig::markers_of(figure, task);
    autorig::check_fleshed(figure, markers);
    if (const auto doubts = check_markers(surface, markers); !doubts.empty() && doubts.front().blocks) {
        throw autorig::not_humanoid("its limbs are not where a person's are");
    }
    task.report(1);
    return markers;
}

} // namespace weightroom
