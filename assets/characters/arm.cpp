#include "assets/characters/anatomy.h"
#include "assets/characters/landmarks.h"

namespace weightroom::modelling {
namespace {

Shape upper_arm() {
    return Clay(loft({{0.02F, -0.046F, 0.044F, -0.04F, 0.04F},
                      {0.12F, -0.05F, 0.044F, -0.042F, 0.041F},
                      {0.2F, -0.045F, 0.043F, -0.04F, 0.039F},
                      {0.27F, -0.036F, 0.033F, -0.038F, 0.035F},
                      {0.295F, -0.034F, 0.031F, -0.038F, 0.035F}},
                     0.05F, 0.03F))
        .add(spindle({0.014F, 0.06F, -0.004F}, {0.02F, 0.29F, -0.004F}, 0.036F, 0.032F), 0.012F) // Biceps
        .add(spindle({-0.026F, 0.02F, -0.004F}, {-0.018F, 0.26F, 0}, 0.035F, 0.038F), 0.012F)    // Triceps
        .add(spindle({0, -0.05F, 0.004F}, {0.004F, 0.155F, 0.024F}, 0.046F, 0.042F), 0.014F)     // Deltoid
        .add(spindle({0.026F, -0.056F, -0.016F}, {0.018F, 0.125F, 0.022F}, 0.035F, 0.036F),
             0.014F) // Its front
        .add(spindle({-0.034F, -0.056F, -0.02F}, {-0.016F, 0.12F, 0.022F}, 0.034F, 0.036F),
             0.014F) // Its back
        .shape();
}

} // namespace

Shape forearm_shape() {
    return Clay(loft({{0, -0.032F, 0.032F, -0.038F, 0.035F, 0},
                      {0.06F, -0.04F, 0.042F, -0.042F, 0.038F, 0},
                      {0.12F, -0.037F, 0.038F, -0.034F, 0.032F, 0},
                      {0.18F, -0.031F, 0.031F, -0.025F, 0.024F, 0.2F},
                      {0.235F, -0.0285F, 0.0285F, -0.02F, 0.0195F, 0.4F},
                      {0.258F, -0.029F, 0.029F, -0.0195F, 0.0185F, 0.4F}},
                     0.03F, 0.02F))
        .add(spindle({0.004F, -0.07F, 0.018F}, {0.022F, 0.15F, 0.008F}, 0.026F, 0.025F),
             0.015F)                                                                // Brachioradialis
        .add(ellipsoid({-0.025F, 0, 0}, {0.016F, 0.024F, 0.017F}), 0.018F)          // Point of the elbow
        .add(ellipsoid({-0.018F, 0.245F, 0.011F}, {0.009F, 0.012F, 0.009F}), 0.01F) // Head of the ulna
        .shape();
}

Shape arm_shape() {
    return Clay(placed(upper_arm(), upper_arm_frame()))
        .add(placed(hand_shape(), hand_frame()), 0.012F)
        .shape();
}

void add_arm(Cage& cage, const Loop& socket) {
    const Affine upper = upper_arm_frame();
    const Affine fore = forearm_frame();
    const auto at = [](const Affine& frame, float y) { return frame.origin + frame.y * y; };
    const auto rings = slices(arm_shape(),
                              {{at(upper, 0.085F), upper.y + upper.z * 0.55F},
                               {at(upper, 0.16F), upper.y, 3},
                               {at(upper, 0.25F), upper.y, 3},
                               {at(fore, 0.045F), fore.y, 4},
                               {at(fore, 0.21F), fore.y, 6},
                               {at(fore, forearm_length - 0.012F), fore.y, 2}},
                              arm_edges, upper.x);
    const Loop root = extend_gradually(cage, socket, rings.front(), 3);
    add_hand(cage, extend(cage, root, std::span(rings).subspan(1)).back(), hand_frame());
}

std::vector<Stroke> arm_relief() {
    return placed(hand_relief(), hand_frame());
}

} // namespace weightroom::modelling
