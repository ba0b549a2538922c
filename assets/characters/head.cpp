#include "assets/characters/anatomy.h"

namespace weightroom::modelling {
namespace {

constexpr Vec3 front{0, 0, 1};

Shape neck() {
    return Clay(loft({{1.45F, -0.064F, 0.064F, -0.09F, 0.034F},
                      {1.51F, -0.057F, 0.057F, -0.077F, 0.037F},
                      {1.56F, -0.055F, 0.055F, -0.066F, 0.046F},
                      {1.62F, -0.058F, 0.058F, -0.068F, 0.05F}},
                     0.03F, 0.03F))
        .add(rod({0.014F, 1.455F, 0.036F}, {0.044F, 1.61F, -0.018F}, 0.008F, 0.016F), 0.02F) // Sternomastoid
        .shape();
}

Shape skull() {
    return Clay(ellipsoid({0, 1.694F, -0.002F}, {0.075F, 0.085F, 0.098F}))
        .add(loft({{1.572F, -0.03F, 0.03F, 0.035F, 0.097F, 0},
                   {1.595F, -0.053F, 0.053F, -0.012F, 0.098F, 0},
                   {1.625F, -0.063F, 0.063F, -0.03F, 0.097F, 0.1F},
                   {1.655F, -0.069F, 0.069F, -0.04F, 0.093F, 0.3F},
                   {1.69F, -0.068F, 0.068F, -0.04F, 0.097F, 0.35F}},
                  0.022F, 0.07F),
             0.015F)
        .carve(ellipsoid({0.033F, 1.665F, 0.1F}, {0.022F, 0.012F, 0.014F}), 0.02F)
        .add(rod({0, 1.672F, 0.091F}, {0, 1.632F, 0.111F}, 0.005F, 0.009F), 0.015F)
        .shape();
}

} // namespace

Shape head_shape() {
    return Clay(neck()).add(skull(), 0.018F).shape();
}

void add_head(Cage& cage, const Loop& neck_ring) {
    const Shape shape = head_shape();
    const auto throat =
        slices(neck(),
               {{.centre = {0, 1.515F, -0.02F}, .along = {0, 1, 0.35F}},
                {.centre = {0, 1.556F, -0.01F}, .along = {0, 1, 0.42F}, .steps = 2, .crowding = 0.2F}},
               trunk_edges, front, Ring::half);
    Loop ring = extend_gradually(cage, neck_ring, throat.front(), 4, Ring::half);
    ring = extend(cage, ring, std::span(throat).subspan(1), Ring::half).back();
    const auto face =
        slices(shape,
               {{.centre = {0, 1.585F, 0.02F}, .along = {0, 1, 0.36F}, .crowding = 0.45F},
                {.centre = {0, 1.63F, 0.01F}, .along = {0, 1, 0.12F}, .steps = 7, .crowding = 0.62F},
                {.centre = {0, 1.69F, 0}, .steps = 8, .crowding = 0.62F},
                {.centre = {0, 1.755F, 0}, .steps = 4, .crowding = 0.2F}},
               trunk_edges, front, Ring::half);
    ring = extend_gradually(cage, ring, face.front(), 3, Ring::half);
    const std::vector<Loop> rings = extend(cage, ring, std::span(face).subspan(1), Ring::half);
    constexpr std::size_t crown_columns = 5;
    cap(cage, closed_along_seam(cage, rings.back(), trunk_edges - 2 * crown_columns), crown_columns);
}

std::vector<Stroke> head_relief() {
    return {};
}

} // namespace weightroom::modelling
