#include <algorithm>

#include "assets/characters/anatomy.h"

namespace weightroom::modelling {
namespace {

constexpr Vec3 behind{0, 0, -1};

Shape core() {
    return loft({{0.9F, -0.115F, 0.115F, -0.085F, 0.074F, 0, 0.15F},
                 {0.96F, -0.147F, 0.147F, -0.098F, 0.086F, 0.1F, 0.05F},
                 {1.01F, -0.151F, 0.151F, -0.092F, 0.096F, 0.2F, 0},
                 {1.06F, -0.145F, 0.145F, -0.081F, 0.101F, 0.25F, 0},
                 {1.125F, -0.135F, 0.135F, -0.077F, 0.104F, 0.3F, 0},
                 {1.19F, -0.142F, 0.142F, -0.089F, 0.11F, 0.35F, 0.02F},
                 {1.26F, -0.152F, 0.152F, -0.105F, 0.114F, 0.4F, 0.06F},
                 {1.33F, -0.155F, 0.155F, -0.115F, 0.108F, 0.4F, 0.1F},
                 {1.39F, -0.155F, 0.155F, -0.117F, 0.089F, 0.35F, 0.1F},
                 {1.43F, -0.152F, 0.152F, -0.111F, 0.068F, 0.3F, 0.1F}},
                0.062F, 0.066F);
}

/// A slab that lies on the ribs, and the fold that runs from it to the arm in front of the armpit.
Shape pectoral() {
    const Shape slab = loft({{1.312F, -0.082F, 0.08F, -0.034F, 0.032F, 0.35F},
                             {1.35F, -0.088F, 0.088F, -0.04F, 0.027F, 0.35F},
                             {1.4F, -0.088F, 0.096F, -0.054F, 0.006F, 0.3F}},
                            0.047F, 0.06F);
    return Clay(placed(slab, compose({0.072F, 0, 0.08F}, turn_about({0, 1, 0}, 21))))
        .add(rod({0.105F, 1.33F, 0.05F}, {0.195F, 1.388F, 0.01F}, 0.034F, 0.026F), 0.035F)
        .add(rod({0.09F, 1.395F, 0.042F}, {0.17F, 1.412F, 0.014F}, 0.027F, 0.026F), 0.03F)
        .shape();
}

} // namespace

Shape trunk_shape() {
    const Shape latissimus = spindle({0.07F, 1.1F, -0.022F}, {0.158F, 1.43F, -0.055F}, 0.048F, 0.04F);
    const Shape teres = rod({0.115F, 1.335F, -0.062F}, {0.2F, 1.385F, -0.038F}, 0.034F, 0.028F);
    const Shape blade =
        spindle({0.08F, 1.27F, -0.086F}, {0.12F, 1.47F, -0.06F}, 0.058F, 0.034F, {-0.3F, 0, 1});
    const Shape trapezius = rod({0.01F, 1.505F, -0.043F}, {0.16F, 1.446F, -0.022F}, 0.031F, 0.025F);
    const Shape buttock = ellipsoid({0.066F, 0.922F, -0.046F}, {0.08F, 0.098F, 0.076F});
    return Clay(core())
        .add(pectoral(), 0.017F)
        .add(latissimus, 0.045F)
        .add(teres, 0.04F)
        .add(blade, 0.028F)
        .add(trapezius, 0.05F)
        .add(buttock, 0.04F)
        .shape();
}

Sockets add_trunk(Cage& cage) {
    constexpr int rings_to_armpit = 14;
    constexpr int rings_in_socket = 5;
    constexpr std::size_t socket_columns = arm_edges / 2 - rings_in_socket;
    constexpr int crotch_edges = 4;
    std::vector<Outline> outlines =
        slices(trunk_shape(),
               {{.centre = {0, 0.95F, 0}},
                {.centre = {0, 1.302F, 0}, .steps = rings_to_armpit},
                {.centre = {0, 1.435F, -0.01F}, .along = {0, 1, 0.15F}, .steps = rings_in_socket}},
               trunk_edges, front, Ring::half);
    // The lowest rings dip toward the crotch, so that the loops of the hip follow the fold of the groin.
    for (Outline& outline : outlines) {
        for (Vec3& point : outline) {
            point.y -= 0.07F * smoothstep(1.15F, 0.92F, point.y) * smoothstep(0.16F, -0.02F, point.x);
        }
    }
    Loop hips = add_points(cage, outlines.front());
    const std::vector<Loop> rings = extend(cage, hips, std::span(outlines).subspan(1), Ring::half);

    Sockets sockets{.neck = rings.back()};
    sockets.arm = cut_hole(cage, std::span(rings).last(rings_in_socket + 1),
                           (trunk_edges - socket_columns) / 2 + 1, socket_columns);
    std::reverse(hips.begin(), hips.end());
    sockets.leg = closed_along_seam(cage, hips, crotch_edges);
    for (const VertexId vertex : std::span(sockets.leg).last(crotch_edges - 1)) {
        cage.points[vertex].y = 0.84F;
    }
    return sockets;
}

std::vector<Stroke> trunk_relief() {
    constexpr Vec3 above_front{0, 0.7F, 1};
    constexpr Vec3 flank{1, 0, 0.7F};
    return {
        // The collarbone, the hollows under and behind it, and the notch between the two.
        {{-0.005F, 1.449F, 0.06F}, {0.08F, 1.461F, 0.044F}, {0.2F, 1.476F, 0}, above_front, 0.02F, 0.006F},
        {{0.05F, 1.438F, 0.07F},
         {0.115F, 1.44F, 0.05F},
         {0.17F, 1.445F, 0.035F},
         above_front,
         0.022F,
         -0.0025F},
        {{0.04F, 1.48F, 0.02F},
         {0.085F, 1.482F, 0.012F},
         {0.15F, 1.48F, -0.005F},
         above_front,
         0.022F,
         -0.005F},
        {{0, 1.435F, 0.06F}, {0, 1.464F, 0.048F}, {0, 1.495F, 0.04F}, front, 0.02F, -0.003F},
        // The groove between the pectoral and the deltoid.
        {{0.11F, 1.455F, 0.04F}, {0.155F, 1.405F, 0.05F}, {0.215F, 1.355F, 0.035F}, front, 0.024F, -0.003F},
        // The breastbone, and the line down the belly to the navel.
        {{0, 1.22F, 0.11F}, {0, 1.32F, 0.11F}, {0, 1.44F, 0.07F}, front, 0.028F, -0.003F},
        {{0, 1.02F, 0.1F}, {0, 1.17F, 0.11F}, {0, 1.3F, 0.11F}, front, 0.02F, -0.003F},
        {{0, 1.055F, 0.1F}, {0, 1.068F, 0.1F}, {0, 1.08F, 0.1F}, front, 0.017F, -0.006F},
        // The rectus: its belly, its outer edge and two faint crossings.
        {{0.015F, 0.9F, 0.08F}, {0.035F, 1.1F, 0.1F}, {0.042F, 1.29F, 0.11F}, front, 0.045F, 0.004F},
        {{0.055F, 0.95F, 0.08F}, {0.08F, 1.1F, 0.09F}, {0.082F, 1.24F, 0.1F}, front, 0.028F, -0.005F},
        {{-0.04F, 1.13F, 0.1F}, {0.025F, 1.128F, 0.1F}, {0.09F, 1.122F, 0.09F}, front, 0.022F, -0.0016F},
        {{-0.04F, 1.2F, 0.11F}, {0.025F, 1.195F, 0.11F}, {0.09F, 1.18F, 0.1F}, front, 0.022F, -0.0016F},
        // The arch of the ribs, the pad over the hip bone, and the furrow under it.
        {{0.04F, 1.26F, 0.11F}, {0.095F, 1.2F, 0.09F}, {0.13F, 1.13F, 0.03F}, flank, 0.035F, 0.003F},
        {{0.09F, 1.02F, 0.07F}, {0.138F, 1.06F, 0.03F}, {0.125F, 1.08F, -0.05F}, flank, 0.045F, 0.002F},
        {{0.04F, 0.9F, 0.07F}, {0.105F, 0.98F, 0.07F}, {0.15F, 1.03F, 0}, flank, 0.03F, -0.0025F},
        // The furrow of the spine, the long muscle beside it, and the edge and ridge of the shoulder blade.
        {{0, 0.97F, -0.09F}, {0, 1.22F, -0.09F}, {0, 1.5F, -0.1F}, behind, 0.026F, -0.006F},
        {{0.025F, 0.97F, -0.09F}, {0.035F, 1.13F, -0.08F}, {0.035F, 1.32F, -0.11F}, behind, 0.04F, 0.005F},
        {{0.1F, 1.265F, -0.11F}, {0.068F, 1.35F, -0.12F}, {0.07F, 1.45F, -0.1F}, behind, 0.03F, 0.002F},
        {{0.06F, 1.4F, -0.11F}, {0.135F, 1.42F, -0.09F}, {0.21F, 1.44F, -0.05F}, behind, 0.036F, 0.002F},
    };
}

} // namespace weightroom::modelling
