#include <algorithm>
#include <map>

#include "app/viewport/colours.h"
#include "engine/body.h"

namespace weightroom {
namespace {

/// Okabe and Ito's set for colour-blind eyes. The first few, which most bones get, differ in lightness too.
constexpr std::array<std::uint32_t, region_colours> joint_palette{0x0072B2, 0xE69F00, 0x56B4E9, 0xD55E00,
                                                                  0xD9CE3C, 0x009E73, 0xB06A92};

using Owners = std::vector<std::optional<JointId>>;
/// For each joint: how many edges join its skin to each other joint's.
using Borders = std::vector<std::map<JointId, std::size_t>>;

Borders borders_of(const Body& body, const Owners& owners) {
    Borders borders(body.skeleton.size());
    for (const Triangle& triangle : body.mesh.triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto here = owners[triangle[corner]];
            const auto there = owners[triangle[(corner + 1) % 3]];
            if (here && there && *here != *there) {
                ++borders[*here][*there];
                ++borders[*there][*here];
            }
        }
    }
    return borders;
}

/// From the skeleton alone: the children of a joint take the colours that follow its own.
std::vector<std::size_t> usual_colours(const Skeleton& skeleton) {
    std::vector<std::size_t> colours(skeleton.size());
    std::vector<std::size_t> children(skeleton.size());
    std::size_t roots = 0;
    for (const JointId joint : parents_first(skeleton)) {
        const auto parent = skeleton[joint].parent;
        const std::size_t next =
            parent ? colours[*parent] + 1 + children[*parent]++ % (region_colours - 1) : roots++;
        colours[joint] = next % region_colours;
    }
    return colours;
}

/// A joint that meets one of its own colour changes to the colour that it has least border with.
std::vector<std::size_t> colours_of(const Skeleton& skeleton, const Borders& borders) {
    std::vector<std::size_t> colours = usual_colours(skeleton);
    for (JointId joint = skeleton.size(); joint-- > 0;) {
        std::array<std::size_t, region_colours> met{};
        for (const auto& [other, edges] : borders[joint]) {
            met[colours[other]] += edges;
        }
        if (met[colours[joint]] > 0) {
            colours[joint] = static_cast<std::size_t>(std::ranges::min_element(met) - met.begin());
        }
    }
    return colours;
}

/// How far the owner is ahead of the next joint, as a share of the row.
float lead_of(const Influences& row, JointId owner) {
    float next = 0;
    for (const Influence& influence : row) {
        next = influence.joint == owner ? next : std::max(next, influence.weight);
    }
    return (weight_of(row, owner) - next) / weight_sum(row);
}

} // namespace

Colouring dominant_colouring(const Body& body, const Weights& weights, std::optional<JointId> chosen) {
    Colouring colouring{.legend = {.title = "Dominant bone",
                                   .ramp = {.stops = {}, .stepped = true},
                                   .labels = {"Neighbours differ in colour"},
                                   .plain = hex_colour(0xFFFFFF),
                                   .plain_label = chosen ? body.skeleton[*chosen].name : "",
                                   .shows_unweighted = true,
                                   .regions = true}};
    for (const std::uint32_t rgb : joint_palette) {
        colouring.legend.ramp.stops.push_back(hex_colour(rgb));
    }
    Owners owners(weights.size());
    std::ranges::transform(weights, owners.begin(), dominant_joint);
    colouring.regions = colours_of(body.skeleton, borders_of(body, owners));
    for (const Influences& row : weights) {
        colouring.tints.push_back(dominant_tint(colouring, row, chosen));
    }
    return colouring;
}

Tint dominant_tint(const Colouring& map, const Influences& row, std::optional<JointId> chosen) {
    const auto owner = dominant_joint(row);
    return owner ? Tint{(static_cast<float>(map.regions[*owner]) + 0.5F) / region_colours,
                        owner == chosen ? 0.0F : 1.0F, 0, lead_of(row, *owner)}
                 : Tint{.unweighted = 1};
}

bool colours_meet(const Colouring& map, const Surface& surface, const Weights& weights,
                  std::span<const PointId> points) {
    const auto owner_of = [&](PointId point) {
        return dominant_joint(weights[surface.copies[point].front()]);
    };
    return std::ranges::any_of(points, [&](PointId point) {
        return std::ranges::any_of(surface.neighbours[point], [&, here = owner_of(point)](PointId next) {
            const auto there = owner_of(next);
            return here && there && *here != *there && map.regions[*here] == map.regions[*there];
        });
    });
}

} // namespace weightroom
