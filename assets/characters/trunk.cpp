#include <algorithm>

#include "assets/characters/anatomy.h"

namespace weightroom::modelling {
namespace {

constexpr Vec3 front{0, 0, 1};
constexpr Vec3 back{0, 0, -1};

Shape core() {
    return loft({{0.9F, -0.125F, 0.125F, -0.085F, 0.072F, 0},
                 {0.95F, -0.15F, 0.15F, -0.095F, 0.084F, 0.1F},
                 {1.01F, -0.151F, 0.151F, -0.088F, 0.096F, 0.2F},
                 {1.06F, -0.143F, 0.143F, -0.077F, 0.101F, 0.25F},
                 {1.12F, -0.133F, 0.133F, -0.074F, 0.103F, 0.3F},
                 {1.19F, -0.139F, 0.139F, -0.087F, 0.11F, 0.35F},
                 {1.26F, -0.149F, 0.149F, -0.104F, 0.114F, 0.4F},
                 {1.33F, -0.153F, 0.153F, -0.114F, 0.107F, 0.4F},
                 {1.38F, -0.152F, 0.152F, -0.115F, 0.092F, 0.35F},
                 {1.4F, -0.151F, 0.151F, -0.114F, 0.087F, 0.3F}},
                0.062F, 0.095F);
}

} // namespace

Shape trunk_shape() {
    return Clay(core())
        .add(spindle({-0.01F, 1.325F, 0.092F}, {0.185F, 1.365F, 0.036F}, 0.07F, 0.04F, {0, 0.25F, 1}),
             0.02F)                                                                             // Pectoral
        .add(spindle({0.075F, 1.11F, -0.03F}, {0.165F, 1.42F, -0.052F}, 0.055F, 0.044F), 0.03F) // Latissimus
        .add(spindle({0.075F, 1.27F, -0.085F}, {0.125F, 1.46F, -0.065F}, 0.06F, 0.036F, {-0.3F, 0, 1}),
             0.025F)                                                                         // Shoulder blade
        .add(rod({0.02F, 1.497F, -0.05F}, {0.165F, 1.442F, -0.026F}, 0.036F, 0.026F), 0.04F) // Trapezius
        .add(spindle({0.028F, 0.96F, -0.062F}, {0.034F, 1.3F, -0.074F}, 0.03F, 0.024F),
             0.025F)                                                                 // Erector spinae
        .add(ellipsoid({0.068F, 0.922F, -0.058F}, {0.078F, 0.095F, 0.072F}), 0.035F) // Buttock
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
    return {
        {{{{0.008F, 1.452F, 0.052F}, {0.09F, 1.458F, 0.04F}, {0.19F, 1.47F, 0}}},
         {0, 0.5F, 1},
         0.02F,
         0.005F},                                                                             // Clavicle
        {{{{0, 0.96F, -0.09F}, {0, 1.2F, -0.09F}, {0, 1.5F, -0.1F}}}, back, 0.025F, -0.004F}, // Spine
    };
}

} // namespace weightroom::modelling
