#include <array>

#include "assets/characters/anatomy.h"

namespace weightroom::modelling {
namespace {

Shape neck() {
    const Shape column = loft({{1.46F, -0.064F, 0.064F, -0.098F, 0.036F, 0, 0.15F},
                               {1.51F, -0.057F, 0.057F, -0.083F, 0.038F, 0, 0.14F},
                               {1.56F, -0.054F, 0.054F, -0.071F, 0.046F, 0, 0.18F},
                               {1.6F, -0.053F, 0.053F, -0.07F, 0.048F, 0, 0.18F},
                               {1.64F, -0.056F, 0.056F, -0.081F, 0.048F, 0, 0.1F}},
                              0.04F, 0.05F);
    const Shape sternomastoid = spindle({0.004F, 1.43F, 0.044F}, {0.052F, 1.66F, -0.04F}, 0.016F, 0.014F);
    return Clay(column).add(sternomastoid, 0.018F).shape();
}

/// From the brow to the chin, cut off along the line of the jaw.
Shape face() {
    const Shape block = loft({{1.56F, -0.042F, 0.042F, -0.008F, 0.094F, 0.15F, 0.38F},
                              {1.585F, -0.054F, 0.054F, -0.02F, 0.094F, 0.2F, 0.27F},
                              {1.615F, -0.062F, 0.062F, -0.03F, 0.094F, 0.2F, 0.17F},
                              {1.648F, -0.069F, 0.069F, -0.04F, 0.09F, 0.3F, 0.08F},
                              {1.685F, -0.068F, 0.068F, -0.045F, 0.094F, 0.3F, 0.07F},
                              {1.705F, -0.067F, 0.067F, -0.047F, 0.094F, 0.25F, 0.07F}},
                             0.05F, 0.062F);
    return Clay(block).carve(beyond({0, 1.547F, 0.08F}, {0, -1, -0.34F}), 0.02F).shape();
}

Shape nose() {
    const Shape bridge = rod({0, 1.671F, 0.0865F}, {0, 1.632F, 0.107F}, 0.006F, 0.009F);
    const Shape flank = rod({0.002F, 1.66F, 0.082F}, {0.003F, 1.632F, 0.095F}, 0.007F, 0.011F);
    const Shape wing = ellipsoid({0.0085F, 1.627F, 0.094F}, {0.009F, 0.008F, 0.011F});
    return Clay(bridge).add(flank, 0.008F).add(wing, 0.008F).shape();
}

Shape skull() {
    const Shape cranium = ellipsoid({0, 1.692F, -0.004F}, {0.075F, 0.087F, 0.097F});
    const Shape socket = spindle({0.008F, 1.666F, 0.095F}, {0.066F, 1.666F, 0.077F}, 0.013F, 0.011F);
    const Shape eye = ellipsoid({0.031F, 1.6645F, 0.068F}, {0.02F, 0.014F, 0.0145F});
    const Shape muzzle = ellipsoid({0, 1.6F, 0.074F}, {0.032F, 0.028F, 0.024F});
    const Shape chin = ellipsoid({0, 1.564F, 0.08F}, {0.021F, 0.014F, 0.015F});
    return Clay(cranium)
        .add(face(), 0.016F)
        .carve(socket, 0.018F)
        .add(eye, 0.005F)
        .add(muzzle, 0.012F)
        .add(chin, 0.01F)
        .add(nose(), 0.01F)
        .shape();
}

/// One ring of the ear: a copy of its rim, shrunk toward its bowl. Lengths are in millimetres.
struct EarRing {
    float scale = 1;
    float height = 0;       ///< Out from the plane of the ear, at its back.
    float front_height = 0; ///< Where it runs into the cheek.
    float front_reach = 0;  ///< How far forward its front is drawn.

    Outline outline() const {
        // The rim seen from the side, from the lobe up the back: x is backward and y is up.
        constexpr std::array<float, 14> rim_x{-9, 0, 7, 13, 18, 21, 19, 11, -1, -9, -12, -12, -11, -12};
        constexpr std::array<float, 14> rim_y{-27, -30, -22, -12, -1, 11, 22, 30, 29, 22, 12, 2, -8, -18};
        constexpr Vec3 bowl{-2, -2, 0};
        const Affine frame = frame_at({0.076F, 1.651F, -0.009F}, {0.17F, 1, -0.1F}, {1, 0, 0.28F});
        Outline points;
        for (std::size_t at = 0; at < rim_x.size(); ++at) {
            const float frontness = smoothstep(8, -12, rim_x[at]);
            const Vec3 lift{-front_reach * frontness, 0, std::lerp(height, front_height, frontness)};
            points.push_back(
                transform_point(frame, (lerp(bowl, {rim_x[at], rim_y[at], 0}, scale) + lift) / 1000));
        }
        return points;
    }
};

/// Modelled ring by ring, as it is too thin for the cage to find in clay.
void add_ear(Cage& cage, const Loop& socket) {
    // Out behind the rim, over it, into the groove inside it, over the inner ridge, and down into the bowl.
    constexpr std::array<EarRing, 6> rings{{{0.78F, -5.5F, 0.5F, 6},
                                            {1.06F, -2.5F, 2, 1},
                                            {1, 5, 4},
                                            {0.78F, 1, 3},
                                            {0.58F, 4, 2},
                                            {0.36F, -3, -3}}};
    constexpr float root_freedom = 0.6F; // Enough to keep its outline while the head's rings make room.
    const Shape head = head_shape();
    const Outline root = EarRing{0.74F, -12, -3, 10}.outline();
    Loop ring = lined_up(cage, socket, root);
    for (std::size_t at = 0; at < ring.size(); ++at) {
        cage.points[ring[at]] = root[at] - Vec3{head.depth(root[at]), 0, 0};
        cage.freedom[ring[at]] = root_freedom;
    }
    for (const EarRing& each : rings) {
        const Loop next = add_points(cage, each.outline(), 1);
        bridge(cage, ring, next);
        ring = next;
    }
    cap(cage, ring, 1, 1);
}

} // namespace

Shape head_shape() {
    return Clay(neck()).add(skull(), 0.016F).shape();
}

void add_head(Cage& cage, const Loop& neck_ring) {
    const auto throat = slices(neck(),
                               {{.centre = {0, 1.532F, -0.02F}, .along = {0, 1, 0.4F}},
                                {.centre = {0, 1.549F, -0.01F}, .along = {0, 1, 0.42F}, .crowding = 0.2F}},
                               trunk_edges, front, Ring::half);
    Loop ring = extend_gradually(cage, neck_ring, throat.front(), 4, Ring::half);
    ring = extend(cage, ring, std::span(throat).subspan(1), Ring::half).back();
    const auto outlines =
        slices(head_shape(),
               {{.centre = {0, 1.58F, 0.02F}, .along = {0, 1, 0.33F}, .crowding = 0.45F},
                {.centre = {0, 1.628F, 0.01F}, .along = {0, 1, 0.1F}, .steps = 8, .crowding = 0.66F},
                {.centre = {0, 1.686F, 0}, .steps = 8, .crowding = 0.66F},
                {.centre = {0, 1.755F, 0}, .steps = 4, .crowding = 0.2F}},
               trunk_edges, front, Ring::half);
    ring = extend_gradually(cage, ring, outlines.front(), 2, Ring::half);
    const std::vector<Loop> rings = extend(cage, ring, std::span(outlines).subspan(1), Ring::half);
    add_ear(cage, cut_hole(cage, std::span(rings).subspan(8, 7), 12, 1));
    constexpr std::size_t crown_columns = 5;
    cap(cage, closed_along_seam(cage, rings.back(), trunk_edges - 2 * crown_columns), crown_columns);
}

std::vector<Stroke> head_relief() {
    return {
        // The brow, and the eye: its upper lid, and the line where that meets the lower.
        {{0, 1.68F, 0.095F}, {0.034F, 1.687F, 0.089F}, {0.066F, 1.678F, 0.06F}, front, 0.013F, 0.0018F},
        {{0.012F, 1.664F, 0.08F}, {0.032F, 1.665F, 0.083F}, {0.054F, 1.664F, 0.072F}, front, 0.007F, 0.001F},
        {{0.009F, 1.665F, 0.08F},
         {0.032F, 1.6585F, 0.083F},
         {0.056F, 1.665F, 0.07F},
         front,
         0.0045F,
         -0.0014F},
        // The lips, the line between them, and the hollow under them.
        {{-0.029F, 1.598F, 0.09F}, {0, 1.6025F, 0.1F}, {0.029F, 1.598F, 0.09F}, front, 0.009F, 0.0026F},
        {{-0.026F, 1.595F, 0.09F}, {0, 1.5895F, 0.1F}, {0.026F, 1.595F, 0.09F}, front, 0.008F, 0.003F},
        {{-0.04F, 1.6005F, 0.085F}, {0, 1.5958F, 0.1F}, {0.04F, 1.6005F, 0.085F}, front, 0.005F, -0.002F},
        {{0.023F, 1.595F, 0.09F}, {0.025F, 1.598F, 0.09F}, {0.026F, 1.602F, 0.09F}, front, 0.007F, -0.0012F},
        {{-0.022F, 1.576F, 0.09F}, {0, 1.579F, 0.095F}, {0.022F, 1.576F, 0.09F}, front, 0.008F, -0.0012F},
        // The cheekbone, and the hollow behind the jaw.
        {{0.02F, 1.632F, 0.085F},
         {0.052F, 1.638F, 0.064F},
         {0.07F, 1.652F, 0.015F},
         {1, 0, 1},
         0.026F,
         0.002F},
        {{0.062F, 1.63F, -0.014F},
         {0.054F, 1.578F, -0.004F},
         {0.03F, 1.54F, 0.035F},
         {1, -0.2F, 0},
         0.02F,
         -0.002F},
    };
}

} // namespace weightroom::modelling
