// A claim's cost is the distance to the slice's bone, made dearer beyond the slice's cuts and cheaper for a
// thick limb. By plain distance, a thigh is nearer to the belly than the spine is, and a collarbone to the
// chest.

#include "engine/bind/blocking.h"

#include "engine/bind/pieces.h"

namespace weightroom {
namespace {

/// A step past a cut costs as much as this many steps away from the bone.
constexpr float overshoot_cost = 4;
/// A cost is divided by the limb's thickness to this power. At 1, the trunk would swallow the tops of the
/// limbs.
constexpr float thickness_power = 0.7F;
/// What a cost is multiplied by for a strut, for a joint of the face, and on a closed part that was modelled
/// around other bones, as a doll's trunk is beside its arm.
constexpr float strut_handicap = 1.3F;
constexpr float facial_handicap = 3;
constexpr float foreign_handicap = 4;
/// A claim's share is (least cost ÷ its cost) to this power, less the next.
constexpr float sharing_power = 8;
constexpr float faintest_share = 0.01F;
/// A claim that costs this many times the least is not heard, even when no other is in sight.
constexpr float dearest_ratio = 3;
/// When the best claim is out of sight, as behind the inside of a mouth, the next is held more loosely: by
/// the ratio of their costs to this power.
constexpr float doubt_power = 4;
/// A border softens over this share of the limb's depth on each side.
constexpr float softening_share = 0.65F;

/// A skull is hard, so the blend under it lies in the neck and not across the face.
constexpr float skull_softness = 0.25F;

struct Claim {
    float cost = 0;
    const Slice* slice = nullptr;
};

/// The claims that are worth hearing at a place, cheapest first.
std::vector<Claim> claims_on(Vec3 place, std::span<const Slice> slices, std::span<const float> handicaps,
                             std::optional<std::uint32_t> closed_part) {
    std::vector<Claim> claims(slices.size());
    for (std::size_t index = 0; index < slices.size(); ++index) {
        const Slice& slice = slices[index];
        const Vec3 away = place - nearest_on_segment(place, slice.from, slice.to);
        const float past = overshoot_cost * std::max({0.0F, -slice.first_cut.beyond(place - slice.from),
                                                      slice.last_cut.beyond(place - slice.to)});
        const bool foreign = closed_part && !slice.wrappers.empty() &&
                             !std::ranges::binary_search(slice.wrappers, *closed_part);
        claims[index] = {
            handicaps[index] * (foreign ? foreign_handicap : 1) * std::sqrt(dot(away, away) + past * past),
            &slice};
    }
    const float dearest = dearest_ratio * std::ranges::min(claims, {}, &Claim::cost).cost;
    std::erase_if(claims, [&](const Claim& claim) { return claim.cost > dearest; });
    std::ranges::stable_sort(claims, {}, &Claim::cost);
    return claims;
}

struct Award {
    Influences row;
    float depth = 0;     ///< Between the point's distance from its bones, and their limbs' thickness.
    float certainty = 1; ///< 0 to 1.
};

/// Shares a place among the claims whose nearest bit of bone `allowed` passes.
template <class Allowed>
Award award(std::span<const Claim> claims, Vec3 place, const Allowed& allowed) {
    Award result;
    float least = 0;
    for (const auto& [cost, slice] : claims) {
        const bool first = result.row.empty();
        const float share =
            (first || cost == least ? 1 : std::pow(least / cost, sharing_power)) - faintest_share;
        if (share <= 0) {
            break;
        }
        const Vec3 foot = nearest_on_segment(place, slice->from, slice->to);
        if (weight_of(result.row, slice->joint) == 0 && allowed(foot)) {
            least = first ? cost : least;
            set_weight(result.row, slice->joint, share);
            result.depth += share * std::sqrt(distance(place, foot) * slice->thickness) *
                            (slice->first_cut.dip > 0 ? skull_softness : 1);
        }
    }
    if (!result.row.empty()) {
        result.depth /= weight_sum(result.row);
        result.certainty = least > 0 ? std::pow(claims.front().cost / least, doubt_power) : 1;
        normalize(result.row);
    }
    return result;
}

} // namespace

Anchors block_in(const Surface& surface, std::span<const Slice> slices, const Sightlines& lines,
                 const TaskPart& stage) {
    std::vector<float> handicaps;
    for (const Slice& slice : slices) {
        const float thickness =
            slice.thickness > 0 && surface.extent > 0 ? slice.thickness / surface.extent : 1;
        handicaps.push_back((slice.strut ? strut_handicap : 1) * (slice.facial ? facial_handicap : 1) /
                            std::pow(thickness, thickness_power));
    }
    const std::vector<bool>& closed = lines.facing().closed;
    const auto residents = residents_of(surface, slices);
    Anchors anchors{Weights(surface.size()), std::vector<double>(surface.size())};
    std::vector<std::uint8_t> sees(surface.size());
    for_each_index(surface.size(), stage, [&](PointId point) {
        const Vec3 place = surface.points[point];
        const std::uint32_t part = surface.part[point];
        const std::vector<Claim> claims =
            claims_on(place, slices, handicaps,
                      closed[part] && !residents[part].empty() ? std::optional(part) : std::nullopt);
        Award won = award(claims, place, [&](Vec3 foot) { return lines.clear(point, foot); });
        sees[point] = won.row.empty() ? 0 : 1;
        if (won.row.empty()) {
            won = award(claims, place, [](Vec3) { return true; });
        }
        anchors.targets[point] = std::move(won.row);
        anchors.strength[point] =
            won.certainty * anchor_strength(surface, point, softening_share * won.depth);
    });
    const std::vector<bool> blind = blind_parts(surface, [&](PointId point) { return sees[point] != 0; });
    for (PointId point = 0; point < surface.size(); ++point) {
        anchors.strength[point] *= sees[point] != 0 || blind[surface.part[point]] ? 1 : 0;
    }
    return anchors;
}

} // namespace weightroom
