#include "engine/autorig/landmarks.h"

#include <algorithm>

#include "engine/bind/paths.h"

namespace weightroom::autorig {
namespace {

using Sites = std::map<Site, Vec3>;

/// The cubes that can be reached from near `start`, within `reach`, through those that `counts`.
template <typename Counts>
std::vector<Vec3> places_joined_to(const Solid& solid, Vec3 start, float reach, const Counts& counts) {
    std::optional<CubeId> seed;
    for (CubeId cube = 0; cube < solid.size(); ++cube) {
        if (counts(solid[cube]) &&
            distance(solid[cube], start) < (seed ? distance(solid[*seed], start) : reach)) {
            seed = cube;
        }
    }
    if (!seed) {
        return {};
    }
    std::vector<float> lengths(solid.size(), reach);
    std::vector<Vec3> places;
    spread_paths(lengths, {{0.0F, *seed}}, [&](CubeId cube, const auto& step) {
        if (counts(solid[cube])) {
            places.push_back(solid[cube]);
            solid.around(cube, step);
        }
    });
    return places;
}

/// The cubes beyond the wrist that are joined to it.
std::vector<Vec3> hand_places(const Solid& solid, Vec3 elbow, Vec3 wrist) {
    constexpr float longest_hand = 2; // Times the forearm.
    return places_joined_to(solid, wrist, longest_hand * distance(elbow, wrist),
                            [&](Vec3 place) { return dot(place - wrist, wrist - elbow) >= 0; });
}

float reach_along(std::span<const Vec3> places, const Ray& ray, float least) {
    for (const Vec3 place : places) {
        least = std::max(least, dot(place - ray.origin, ray.direction));
    }
    return least;
}

/// The spine keeps to the line from pelvis to neck, unless the trunk curves well away from that.
Vec3 on_spine(const Figure& figure, Vec3 pelvis, Vec3 neck, float share) {
    constexpr float depth_from_back = 0.22F;
    Vec3 place = lerp(pelvis, neck, share);
    const Lump slice = figure.solid.slice(place);
    place.z = std::clamp(place.z, std::lerp(slice.bounds.low.z, slice.bounds.high.z, depth_from_back),
                         std::lerp(slice.bounds.low.z, slice.bounds.high.z, 1 - depth_from_back));
    return place;
}

void add_trunk(Sites& sites, const Figure& figure, Vec3 pelvis, Vec3 neck) {
    // Of the way from the pelvis to the neck, as in the built-in human.
    constexpr std::array spine{std::pair(Site::waist, 0.185F), std::pair(Site::ribs, 0.39F),
                               std::pair(Site::chest, 0.61F), std::pair(Site::upper_chest, 0.78F)};
    for (const auto& [site, share] : spine) {
        sites[site] = on_spine(figure, pelvis, neck, share);
    }
    sites[Site::pelvis] = pelvis;
    sites[Site::neck] = neck;
    sites[Site::sacrum] = lerp(pelvis, neck, 0.04F);
    sites[Site::seat] = lerp(pelvis, neck, -0.12F);
    sites[Site::ground] = {pelvis.x, figure.floor, pelvis.z};
    sites[Site::above_ground] = lerp(sites[Site::ground], pelvis, 0.2F);
}

/// The skull turns behind the jaw, a quarter of the way up a life-size head. A big head turns nearer its
/// base.
void add_head(Sites& sites, const Figure& figure, Vec3 neck, Vec3 chin) {
    constexpr float pivot_of_head = 0.25F;
    constexpr float pivot_of_body = 0.04F;
    constexpr float pivot_toward_chin = 0.18F;
    const float least_rise = pivot_of_body * (neck.y - figure.floor);
    const float base = std::max(chin.y, neck.y);
    float top = base + 2 * least_rise;
    for (const Vec3 place : figure.solid.places()) {
        top = figure.on_middle(place) ? std::max(top, place.y) : top;
    }
    const Vec3 head{std::lerp(neck.x, chin.x, 0.5F),
                    base + std::min(pivot_of_head * (top - base), least_rise),
                    std::lerp(neck.z, chin.z, pivot_toward_chin)};
    const Vec3 stub{0, least_rise, 0};
    sites[Site::head] = head;
    sites[Site::mid_neck] = lerp(neck, head, 0.5F);
    sites[Site::crown] = {head.x, std::lerp(head.y, top, 0.9F), head.z};
    sites[Site::above_crown] = sites[Site::crown] + stub;
    sites[Site::face] = {head.x, head.y, std::max(chin.z, head.z + least_rise)};
    sites[Site::before_face] = sites[Site::face] + Vec3{0, 0, least_rise};
}

void add_arm(Landmarks& found, const Figure& figure, const Surface& surface, const std::array<Vec3, 3>& arm,
             bool fingers) {
    constexpr float shortest_hand = 0.25F; // Of the forearm.
    constexpr float collar_share = 0.15F;  // Of the way from the middle to the shoulder.
    const auto [shoulder, elbow, wrist] = arm;
    Sites& sites = found.sites;
    const Vec3 neck = sites[Site::neck];
    const std::vector<Vec3> hand = hand_places(figure.solid, elbow, wrist);
    const Lump lump = lump_of(hand);
    const Vec3 forearm = normalized(wrist - elbow);
    const bool shows_way = lump.count > 0 && dot(lump.centre - wrist, forearm) > 2 * figure.solid.step();
    const Ray along{wrist, shows_way ? normalized(lump.centre - wrist) : forearm};
    const float reach = reach_along(hand, along, shortest_hand * distance(elbow, wrist));
    sites[Site::collar] = {
        std::lerp(neck.x, shoulder.x, collar_share), std::lerp(shoulder.y, neck.y, 0.3F),
        std::lerp(shoulder.z, neck.z, 0.5F) + collar_share * std::abs(shoulder.x - neck.x)};
    sites[Site::shoulder] = shoulder;
    sites[Site::mid_upper_arm] = lerp(shoulder, elbow, 0.5F);
    sites[Site::elbow] = elbow;
    sites[Site::mid_forearm] = lerp(elbow, wrist, 0.5F);
    sites[Site::wrist] = wrist;
    sites[Site::knuckles] = wrist + along.direction * (0.5F * reach);
    sites[Site::hand_end] = wrist + along.direction * (0.85F * reach);
    if (fingers && lump.count > 0) {
        const float volume = static_cast<float>(lump.count) * std::pow(figure.solid.step(), 3.0F);
        found.digits = find_digits(surface, lump.bounds, volume, elbow, wrist);
    }
}

void add_leg(Sites& sites, const Figure& figure, const std::array<Vec3, 3>& leg) {
    constexpr float shortest_foot = 0.12F; // Of the shin.
    constexpr float longest_foot = 2.5F;
    constexpr float ball_share = 0.66F; // Of the way from under the ankle to the end of the toes.
    /// The sine of how far a foot is ever turned out. A stump with no toes shows no way at all.
    constexpr float most_turn = 0.6F;
    const auto [hip, knee, ankle] = leg;
    const float shin = distance(knee, ankle);
    const float side = ankle.x > figure.middle_x ? 1 : -1;
    const float top = ankle.y + figure.solid.step();
    const std::vector<Vec3> foot = places_joined_to(
        figure.solid, ankle, longest_foot * shin,
        [&](Vec3 place) { return place.y <= top && figure.out(place, side) > figure.solid.step() / 2; });
    const Lump lump = lump_of(foot);
    const float sole =
        foot.empty() ? std::min(figure.floor, ankle.y) : lump.bounds.low.y - figure.solid.step() / 2;
    const Vec3 lean = normalized({lump.centre.x - ankle.x, 0, lump.centre.z - ankle.z});
    const bool shows_way = !foot.empty() && lean.z > 0 && std::abs(lean.x) < most_turn;
    const Ray along{{ankle.x, std::lerp(sole, ankle.y, 0.25F), ankle.z}, shows_way ? lean : Vec3{0, 0, 1}};
    const float reach = reach_along(foot, along, shortest_foot * shin);
    sites[Site::hip] = hip;
    sites[Site::mid_thigh] = lerp(hip, knee, 0.5F);
    sites[Site::knee] = knee;
    sites[Site::mid_shin] = lerp(knee, ankle, 0.5F);
    sites[Site::ankle] = ankle;
    sites[Site::ball] = along.origin + along.direction * (ball_share * reach);
    sites[Site::instep] = lerp(ankle, sites[Site::ball], 0.4F);
    sites[Site::toe_end] = along.origin + along.direction * (0.97F * reach);
    sites[Site::beyond_toe] = along.origin + along.direction * (1.2F * reach);
}

/// The marker; or its twin's image; or else the middle of that half of the body, just under the pelvis.
Vec3 hip_of(const Figure& figure, const Markers& markers, Marker hip, Vec3 knee) {
    if (markers.contains(hip) || markers.contains(twin_of(hip))) {
        return markers.contains(hip) ? markers.at(hip) : figure.mirrored(markers.at(twin_of(hip)));
    }
    constexpr float drop_share = 0.05F;
    constexpr float thigh_top_share = 0.25F;
    const Vec3 pelvis = markers.at(Marker::pelvis);
    const Lump thigh = figure.solid.slice(lerp(pelvis, knee, thigh_top_share), side_of(hip));
    return {thigh.centre.x, std::lerp(pelvis.y, knee.y, drop_share), pelvis.z};
}

/// What was measured on a mirrored mesh differs from side to side only by the grid. Twin joints must not.
void even_out(const Figure& figure, const Landmarks& left, Landmarks& right) {
    const float tolerance = 2 * figure.solid.step();
    const auto alike = [&](Vec3 ours, Vec3 theirs) {
        return distance(figure.mirrored(ours), theirs) < tolerance;
    };
    for (const Site site :
         {Site::knuckles, Site::hand_end, Site::instep, Site::ball, Site::toe_end, Site::beyond_toe}) {
        if (alike(left.sites.at(site), right.sites[site])) {
            right.sites[site] = figure.mirrored(left.sites.at(site));
        }
    }
    for (std::size_t digit = 0; digit < left.digits.size(); ++digit) {
        const auto& ours = left.digits[digit];
        auto& theirs = right.digits[digit];
        if (ours && theirs && std::ranges::equal(*ours, *theirs, alike)) {
            std::ranges::transform(*ours, theirs->begin(),
                                   [&](Vec3 place) { return figure.mirrored(place); });
        }
    }
}

} // namespace

std::array<Landmarks, 2> find_landmarks(const Surface& surface, const Markers& markers, bool fingers,
                                        Task& task) {
    const Figure figure = figure_of(surface);
    Sites centre;
    add_trunk(centre, figure, markers.at(Marker::pelvis), markers.at(Marker::neck));
    add_head(centre, figure, markers.at(Marker::neck), markers.at(Marker::chin));
    std::array<Landmarks, 2> found{Landmarks{centre}, Landmarks{centre}};
    for (std::size_t side = 0; side < 2; ++side) {
        task.report(static_cast<float>(side + 1) / 3);
        const auto own = [&](Marker left) { return side == 0 ? left : twin_of(left); };
        const auto at = [&](Marker left) { return markers.at(own(left)); };
        add_arm(found[side], figure, surface,
                {at(Marker::left_shoulder), at(Marker::left_elbow), at(Marker::left_wrist)}, fingers);
        const Vec3 knee = at(Marker::left_knee);
        add_leg(found[side].sites, figure,
                {hip_of(figure, markers, own(Marker::left_hip), knee), knee, at(Marker::left_ankle)});
    }
    even_out(figure, found[0], found[1]);
    return found;
}

} // namespace weightroom::autorig
