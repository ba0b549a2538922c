#include "assets/characters/anatomy.h"
#include "assets/characters/landmarks.h"

namespace weightroom::modelling {
namespace {

Shape deltoid() {
    const Shape middle = spindle({0, -0.052F, 0.01F}, {0.003F, 0.146F, 0.018F}, 0.044F, 0.044F);
    const Shape front = spindle({0.024F, -0.055F, -0.01F}, {0.017F, 0.125F, 0.022F}, 0.035F, 0.038F);
    const Shape rear = spindle({-0.036F, -0.058F, -0.016F}, {-0.014F, 0.12F, 0.022F}, 0.034F, 0.038F);
    return Clay(middle).add(front, 0.014F).add(rear, 0.014F).shape();
}

Shape upper_arm() {
    const Shape core = loft({{0.03F, -0.044F, 0.04F, -0.04F, 0.038F},
                             {0.12F, -0.048F, 0.042F, -0.042F, 0.04F},
                             {0.2F, -0.045F, 0.041F, -0.041F, 0.039F},
                             {0.27F, -0.036F, 0.034F, -0.037F, 0.035F}},
                            0.05F, 0.06F);
    const Shape biceps = spindle({0.014F, 0.06F, -0.005F}, {0.021F, 0.29F, -0.004F}, 0.037F, 0.033F);
    const Shape triceps = spindle({-0.028F, 0.02F, -0.004F}, {-0.018F, 0.265F, 0}, 0.035F, 0.04F);
    return Clay(core).add(biceps, 0.012F).add(triceps, 0.014F).add(deltoid(), 0.012F).shape();
}

} // namespace

Shape forearm_shape() {
    const Shape core = loft({{0.02F, -0.035F, 0.036F, -0.039F, 0.035F, 0},
                             {0.07F, -0.042F, 0.043F, -0.043F, 0.038F, 0},
                             {0.125F, -0.039F, 0.039F, -0.035F, 0.033F, 0.05F},
                             {0.185F, -0.0325F, 0.0325F, -0.026F, 0.025F, 0.15F},
                             {0.235F, -0.029F, 0.029F, -0.0205F, 0.02F, 0.3F},
                             {0.255F, -0.0285F, 0.0285F, -0.0195F, 0.0185F, 0.3F}},
                            0.05F, 0.035F);
    const Shape brachioradialis = spindle({0.002F, -0.07F, 0.017F}, {0.022F, 0.15F, 0.008F}, 0.027F, 0.026F);
    const Shape elbow = ellipsoid({-0.021F, 0, 0}, {0.017F, 0.026F, 0.017F});
    return Clay(core).add(brachioradialis, 0.02F).add(elbow, 0.02F).shape();
}

Shape arm_shape() {
    return Clay(placed(upper_arm(), upper_arm_frame()))
        .add(placed(hand_shape(), hand_frame()), 0.02F)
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
    add_hand(cage, extend(cage, root, std::span(rings).subspan(1)).back(), hand_frame(), 2);
}

std::vector<Stroke> arm_relief() {
    return placed(hand_relief(), hand_frame());
}

} // namespace weightroom::modelling
