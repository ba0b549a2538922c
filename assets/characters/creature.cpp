// A stag beetle the size of a dog. Its cage is modelled ring by ring, from the tail to the head.

#include <algorithm>

#include "assets/characters/landmarks.h"
#include "assets/characters/sculpt.h"
#include "assets/characters/skins.h"

namespace weightroom::modelling {
namespace {

constexpr std::size_t shell_edges = 12; ///< From the seam under the belly to the seam along the back.

/// The body's cross-section: two half ellipses that meet where it is widest.
struct ShellRing {
    float z = 0;
    float width = 0; ///< From the centre line.
    float belly = 0; ///< These three are heights.
    float flank = 0;
    float back = 0;

    Outline outline() const {
        Outline points;
        for (std::size_t at = 0; at <= shell_edges; ++at) {
            const float angle = pi * static_cast<float>(at) / shell_edges;
            const float rise = -std::cos(angle);
            points.push_back(
                {width * std::sin(angle), flank + rise * (rise < 0 ? flank - belly : back - flank), z});
        }
        return points;
    }
};

constexpr std::array<ShellRing, 29> shell_rings{{
    // The wing cases.
    {-0.535F, 0.035F, 0.195F, 0.215F, 0.245F},
    {-0.515F, 0.09F, 0.175F, 0.215F, 0.295F},
    {-0.47F, 0.145F, 0.155F, 0.22F, 0.35F},
    {-0.41F, 0.187F, 0.14F, 0.225F, 0.395F},
    {-0.34F, 0.213F, 0.13F, 0.23F, 0.425F},
    {-0.275F, 0.225F, 0.125F, 0.235F, 0.44F},
    {-0.22F, 0.228F, 0.125F, 0.24F, 0.445F},
    {-0.18F, 0.227F, 0.125F, 0.24F, 0.445F},
    {-0.14F, 0.224F, 0.125F, 0.24F, 0.442F},
    {-0.095F, 0.218F, 0.128F, 0.24F, 0.435F},
    {-0.055F, 0.211F, 0.13F, 0.24F, 0.426F},
    {-0.015F, 0.202F, 0.134F, 0.24F, 0.414F},
    {0.025F, 0.19F, 0.14F, 0.24F, 0.398F},
    {0.06F, 0.165F, 0.148F, 0.24F, 0.375F},
    // The groove, and the shield before it.
    {0.072F, 0.118F, 0.168F, 0.24F, 0.332F},
    {0.084F, 0.118F, 0.168F, 0.24F, 0.332F},
    {0.094F, 0.163F, 0.152F, 0.243F, 0.378F},
    {0.135F, 0.172F, 0.148F, 0.245F, 0.39F},
    {0.175F, 0.167F, 0.15F, 0.245F, 0.385F},
    {0.215F, 0.15F, 0.157F, 0.245F, 0.367F},
    {0.255F, 0.122F, 0.17F, 0.245F, 0.34F},
    // The neck and the head.
    {0.264F, 0.074F, 0.192F, 0.245F, 0.3F},
    {0.278F, 0.074F, 0.192F, 0.245F, 0.3F},
    {0.292F, 0.1F, 0.18F, 0.245F, 0.318F},
    {0.325F, 0.11F, 0.176F, 0.245F, 0.323F},
    {0.358F, 0.108F, 0.178F, 0.243F, 0.317F},
    {0.392F, 0.098F, 0.184F, 0.24F, 0.304F},
    {0.428F, 0.07F, 0.197F, 0.236F, 0.278F},
    {0.442F, 0.03F, 0.218F, 0.234F, 0.25F},
}};

/// A place on the way along a limb.
struct LimbStop {
    Vec3 centre;
    float radius = 0;
};

/// Grows a limb from the rim of a hole through the stops, and closes its end. `side` is never along it.
void grow_limb(Cage& cage, const Loop& rim, const std::vector<LimbStop>& stops, Vec3 side) {
    // Subdivision shrinks a ring by the more, the fewer edges it has.
    const float step = 2 * pi / static_cast<float>(rim.size());
    const float swell = 3 / (2 + std::cos(step));
    std::vector<Outline> outlines;
    for (std::size_t at = 0; at < stops.size(); ++at) {
        const Vec3 here = stops[at].centre;
        const Vec3 along = normalized(here - stops[at == 0 ? 0 : at - 1].centre) +
                           normalized(stops[std::min(at + 1, stops.size() - 1)].centre - here);
        const Affine frame = frame_at(here, along, side);
        Outline& outline = outlines.emplace_back();
        for (std::size_t corner = 0; corner < rim.size(); ++corner) {
            const float angle = step * static_cast<float>(corner);
            outline.push_back(here + (frame.z * std::cos(angle) + frame.x * std::sin(angle)) *
                                         (stops[at].radius * swell));
        }
    }
    cap(cage, extend(cage, lined_up(cage, rim, outlines.front()), outlines).back(), 1);
}

void add_beetle_leg(Cage& cage, const Loop& rim, const CreatureLeg& leg) {
    const std::array<Vec3, 5> joints = leg.places();
    // `along` counts bones from the root.
    const auto stop = [&](float along, float radius) {
        const std::size_t bone = std::min(static_cast<std::size_t>(along), joints.size() - 2);
        return LimbStop{lerp(joints[bone], joints[bone + 1], along - static_cast<float>(bone)), radius};
    };
    grow_limb(
        cage, rim,
        {stop(0.75F, 0.027F), stop(1, 0.022F), stop(1.13F, 0.025F), stop(1.3F, 0.036F), stop(1.52F, 0.039F),
         stop(1.74F, 0.029F), stop(1.86F, 0.021F), stop(2, 0.027F), stop(2.11F, 0.019F), stop(2.22F, 0.02F),
         stop(2.45F, 0.025F), stop(2.72F, 0.024F), stop(2.91F, 0.015F), stop(3, 0.019F), stop(3.3F, 0.016F),
         stop(3.6F, 0.026F), stop(4, 0.021F), stop(4.35F, 0.006F)},
        cross(leg.outward(), {0, 1, 0}));
}

void add_antenna(Cage& cage, const Loop& rim) {
    const auto [root, elbow, tip] = antenna_places;
    grow_limb(cage, rim,
              {{lerp(root, elbow, 0.2F), 0.009F},
               {lerp(root, elbow, 0.45F), 0.007F},
               {lerp(root, elbow, 0.85F), 0.007F},
               {elbow, 0.009F},
               {lerp(elbow, tip, 0.15F), 0.006F},
               {lerp(elbow, tip, 0.62F), 0.006F},
               {lerp(elbow, tip, 0.76F), 0.016F},
               {lerp(elbow, tip, 0.92F), 0.018F},
               {tip, 0.007F}},
              {1, 0, -0.8F});
}

void add_mandible(Cage& cage, const Loop& rim) {
    grow_limb(cage, rim,
              {{{0.095F, 0.234F, 0.44F}, 0.02F},
               {{0.122F, 0.232F, 0.485F}, 0.023F},
               {{0.122F, 0.235F, 0.545F}, 0.02F},
               {{0.09F, 0.242F, 0.6F}, 0.014F},
               {{0.05F, 0.25F, 0.63F}, 0.007F},
               {{0.03F, 0.254F, 0.638F}, 0.004F}},
              {0, 1, 0});
}

void close_shell(Cage& cage, const Loop& half) {
    constexpr std::size_t columns = 3;
    cap(cage, closed_along_seam(cage, half, shell_edges - 2 * columns), columns);
}

/// The rings on either side of the one nearest to `z`, and that one.
std::span<const Loop> rings_about(const std::vector<Loop>& rings, float z) {
    const auto* const nearest = std::ranges::min_element(
        shell_rings, {}, [&](const ShellRing& ring) { return std::abs(ring.z - z); });
    return std::span(rings).subspan(static_cast<std::size_t>(nearest - shell_rings.begin()) - 1, 3);
}

std::vector<Stroke> shell_relief() {
    constexpr Vec3 above{0, 1, 0};
    return {// Where the wing cases meet, and a rib on each.
            {{0, 0.36F, 0.25F}, {0, 0.445F, -0.22F}, {0, 0.2F, -0.68F}, above, 0.022F, -0.016F},
            {{0.08F, 0.37F, 0.1F}, {0.11F, 0.42F, -0.22F}, {0.04F, 0.27F, -0.55F}, above, 0.05F, 0.007F},
            // The eye.
            {{0.1F, 0.268F, 0.315F},
             {0.1F, 0.268F, 0.345F},
             {0.095F, 0.266F, 0.375F},
             {1, 0.4F, 0},
             0.034F,
             0.024F}};
}

} // namespace

Mesh creature_skin() {
    constexpr std::size_t leg_column = 4;
    constexpr std::size_t mandible_column = 5;
    constexpr std::size_t antenna_column = 10;
    Cage cage;
    std::vector<Loop> rings;
    for (const ShellRing& ring : shell_rings) {
        rings.push_back(add_points(cage, ring.outline()));
        if (rings.size() > 1) {
            bridge(cage, rings[rings.size() - 2], rings.back(), Ring::half);
        }
    }
    for (const CreatureLeg& leg : creature_legs) {
        const float z = leg.root.z + leg.outward().z * 0.04F; // Where it comes out through the shell.
        add_beetle_leg(cage, cut_hole(cage, rings_about(rings, z), leg_column, 1), leg);
    }
    add_antenna(cage, cut_hole(cage, rings_about(rings, 0.392F).first(2), antenna_column, 1));
    add_mandible(cage, cut_hole(cage, rings_about(rings, 0.392F).last(2), mandible_column, 2));
    close_shell(cage, rings.back());
    close_shell(cage, Loop(rings.front().rbegin(), rings.front().rend()));
    cage = subdivided(cage);
    emboss(cage, shell_relief());
    stand_on_ground(cage);
    return mesh_of(cage);
}

} // namespace weightroom::modelling
