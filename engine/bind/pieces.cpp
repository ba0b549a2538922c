#include "engine/bind/pieces.h"

#include <algorithm>
#include <numeric>

namespace weightroom {
namespace {

/// A part is blind when less than this share of its area sees a bone.
constexpr float glimpsing_share = 0.25F;
/// Of the model's size. A part no larger than this is too small to be seen bending: an eye, a buckle.
constexpr float speck_share = 0.08F;
/// Of the model's size: rims nearer than this were modelled to meet.
constexpr float stitch_share = 3e-4F;
/// Far above any edge's conductance on a fair mesh, so that both ends of a stitch get the same weights.
constexpr double stitch_conductance = 1e4;
/// A closed piece, or an open one, is solid when a single joint has this much of it anyway.
constexpr float closed_majority = 0.75F;
constexpr float open_majority = 0.88F;
/// Cloth lies within this many limb thicknesses of its bones. A sword or a shield stands farther out.
constexpr float hugging_thicknesses = 2.5F;
/// A closed part that hugs the body is a padded garment when it has this share of the model's area.
constexpr float garment_share = 0.1F;

using Part = std::vector<PointId>;

std::vector<Part> parts_of(const Surface& surface) {
    std::vector<Part> parts(part_count(surface));
    for (PointId point = 0; point < surface.size(); ++point) {
        parts[surface.part[point]].push_back(point);
    }
    return parts;
}

template <class Measure>
float sum_over(const Part& part, const Measure& measure) {
    double sum = 0;
    for (const PointId point : part) {
        sum += measure(point);
    }
    return static_cast<float>(sum);
}

bool is_speck(const Surface& surface, const Part& part) {
    std::vector<Vec3> places;
    places.reserve(part.size());
    for (const PointId point : part) {
        places.push_back(surface.points[point]);
    }
    return bounds_of(places).diagonal() <= speck_share * surface.extent;
}

template <class Say>
Influences mean_row(const Weights& weights, const Part& part, const Say& say) {
    Influences mean;
    for (const PointId point : part) {
        add_scaled(mean, weights[point], static_cast<float>(say(point)));
    }
    normalize(mean);
    return mean;
}

Influences mean_row(const Weights& weights, const Part& part, const Surface& surface) {
    return mean_row(weights, part,
                    [&](PointId point) { return anchor_strength(surface, point, surface.extent); });
}

/// The lowest joint that, with those below it, has most of the row. So a hilt that all the fingers touch goes
/// to the hand, and a buckle between the thighs to the pelvis.
JointId carrier_of(const Influences& row, const Skeleton& skeleton) {
    constexpr float clear_majority = 0.55F;
    const JointId strongest = dominant_joint(row).value_or(0);
    for (std::optional joint = strongest; joint; joint = skeleton[*joint].parent) {
        if (skeleton[*joint].deforms && carried_share(row, carried_by(skeleton, *joint)) >= clear_majority) {
            return *joint;
        }
    }
    return strongest;
}

void give(Weights& weights, const Part& part, JointId joint) {
    for (const PointId point : part) {
        weights[point] = {{joint, 1}};
    }
}

/// Whether a part keeps close to the bones, and either goes round them or is large.
bool is_worn(const Part& part, const BindInput& input, std::span<const float> thickness, float whole_area) {
    const Surface& surface = input.surface;
    float area = 0;
    float hugging = 0;
    Vec3 side;
    for (const PointId point : part) {
        const Home& home = input.territory.homes[point].front();
        const Vec3 place = surface.points[point];
        area += surface.areas[point];
        hugging += home.distance < hugging_thicknesses * thickness[home.joint] ? surface.areas[point] : 0;
        side +=
            normalized(place - nearest_on_bones(input.skeleton[home.joint], place)) * surface.areas[point];
    }
    const bool goes_round = length(side) < area / 3;
    return hugging > area / 2 && (goes_round || area > garment_share * whole_area);
}

} // namespace

std::vector<bool> blind_parts(const Surface& surface, const std::function<bool(PointId)>& sees_a_bone) {
    std::vector<bool> blind;
    for (const Part& part : parts_of(surface)) {
        blind.push_back(sum_over(part, [&](PointId p) { return sees_a_bone(p) ? surface.areas[p] : 0; }) <=
                        glimpsing_share * sum_over(part, [&](PointId p) { return surface.areas[p]; }));
    }
    return blind;
}

std::vector<bool> blind_parts(const Surface& surface, const Territory& territory) {
    return blind_parts(surface, [&](PointId point) { return territory.homes[point].front().in_sight; });
}

void stiffen_specks(Weights& weights, const BindInput& input) {
    const Surface& surface = input.surface;
    const std::vector<bool> blind = blind_parts(surface, input.territory);
    const std::vector<Part> parts = parts_of(surface);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (blind[index] && is_speck(surface, parts[index])) {
            give(weights, parts[index], carrier_of(mean_row(weights, parts[index], surface), input.skeleton));
        }
    }
}

std::vector<Link> stitch_rims(const Surface& surface, const Facing& facing) {
    const float tolerance = stitch_share * surface.extent;
    const Vec3 slant = normalized({0.5377F, 0.7193F, 0.4399F}); // No modeller aligns a rim with this.
    std::vector<std::pair<float, PointId>> rim;
    for (PointId point = 0; point < surface.size(); ++point) {
        if (facing.rim[point] > 0) {
            rim.emplace_back(dot(surface.points[point] - surface.points.front(), slant), point);
        }
    }
    std::sort(rim.begin(), rim.end());
    std::vector<Link> stitches;
    for (std::size_t i = 0; i < rim.size(); ++i) {
        for (std::size_t j = i; j-- > 0 && rim[i].first - rim[j].first <= tolerance;) {
            const PointId a = rim[i].second;
            const PointId b = rim[j].second;
            // On a very fine mesh, the next point along the rim is within the tolerance too.
            const float near = std::min({tolerance, facing.rim[a] / 4, facing.rim[b] / 4});
            if (surface.part[a] != surface.part[b] &&
                distance(surface.points[a], surface.points[b]) <= near) {
                stitches.push_back({a, b, stitch_conductance});
            }
        }
    }
    return stitches;
}

std::vector<std::vector<JointId>> residents_of(const Surface& surface, std::span<const Slice> slices) {
    std::vector<std::vector<JointId>> residents(part_count(surface));
    for (const Slice& slice : slices) {
        for (const std::uint32_t part : slice.hosts) {
            if (!slice.strut && (residents[part].empty() || residents[part].back() != slice.joint)) {
                residents[part].push_back(slice.joint);
            }
        }
    }
    return residents;
}

void stiffen_solids(Weights& weights, const BindInput& input, const PieceClues& clues) {
    const Surface& surface = input.surface;
    const std::vector<Part> parts = parts_of(surface);
    const auto residents = residents_of(surface, clues.slices);
    std::vector<bool> stitched(parts.size());
    for (const Link& stitch : clues.stitches) {
        stitched[surface.part[stitch.a]] = stitched[surface.part[stitch.b]] = true;
    }
    const std::vector<float> thickness = joint_thicknesses(clues.slices, input.skeleton.size());
    const auto whole_area =
        static_cast<float>(std::accumulate(surface.areas.begin(), surface.areas.end(), 0.0));
    for (std::size_t index = 0; index < parts.size() && parts.size() > 1; ++index) {
        const Part& part = parts[index];
        if (stitched[index] || residents[index].size() > 1) {
            continue;
        }
        const bool closed = clues.facing.closed[index];
        if (residents[index].empty() &&
            (is_speck(surface, part) || (closed && !is_worn(part, input, thickness, whole_area)))) {
            const Influences touch =
                mean_row(weights, part, [&](PointId point) { return clues.contact[point]; });
            give(weights, part, carrier_of(touch, input.skeleton));
            continue;
        }
        const Influences mean = mean_row(weights, part, surface);
        const JointId strongest = dominant_joint(mean).value_or(0);
        if (weight_of(mean, strongest) >= (closed ? closed_majority : open_majority)) {
            give(weights, part, strongest);
        }
    }
}

} // namespace weightroom
