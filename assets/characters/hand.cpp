#include "assets/characters/anatomy.h"
#include "assets/characters/landmarks.h"

namespace weightroom::modelling {
namespace {

constexpr Vec3 thumb_side{1, 0, 0};

/// In the finger's frame: flat along the back, with joints that swell and a pad on each bone.
Shape finger_shape(const Finger& finger) {
    const float r = finger.radius;
    const float middle = finger.lengths[0];
    const float last = middle + finger.lengths[1];
    const float dome = r * 0.95F;
    const auto section = [&](float y, float width, float pad, float back) {
        return Section{y, -width * r, width * r, -pad * r, back * r, 0.2F};
    };
    return loft(
        {section(0, 1.04F, 1.15F, 1.1F), section(middle * 0.62F, 0.99F, 1.13F, 0.93F),
         section(middle, 1.01F, 0.93F, 0.98F), section((middle + last) / 2, 0.9F, 0.96F, 0.8F),
         section(last, 0.88F, 0.78F, 0.78F), section(finger.length() - dome * 1.4F, 0.85F, 0.86F, 0.62F),
         section(finger.length() - dome, 0.81F, 0.78F, 0.58F)},
        r, dome);
}

Affine thumb_frame() {
    return frame_at(thumb_points[1], thumb_points[3] - thumb_points[1], thumb_back);
}

Shape thumb_shape() {
    return placed(loft({{0, -0.0125F, 0.0125F, -0.0125F, 0.012F, 0.1F},
                        {0.017F, -0.0105F, 0.0105F, -0.0112F, 0.0094F, 0.2F},
                        {0.0326F, -0.0114F, 0.0114F, -0.0094F, 0.0096F, 0.2F},
                        {0.045F, -0.0106F, 0.0106F, -0.01F, 0.007F, 0.2F},
                        {0.05F, -0.01F, 0.01F, -0.0088F, 0.0066F, 0.2F}},
                       0.014F, 0.0115F),
                  thumb_frame());
}

Shape palm_shape() {
    Clay palm(loft({{0, -0.027F, 0.027F, -0.017F, 0.017F, 0.3F},
                    {0.025F, -0.033F, 0.03F, -0.015F, 0.0155F, 0.4F},
                    {0.055F, -0.039F, 0.035F, -0.0105F, 0.0145F, 0.5F},
                    {0.08F, -0.04F, 0.037F, -0.012F, 0.0125F, 0.6F}},
                   0.015F, 0.02F));
    palm.add(spindle({-0.014F, 0, -0.009F}, {-0.034F, 0.088F, -0.006F}, 0.015F, 0.0135F), 0.01F) // Hypothenar
        .add(spindle({-0.04F, 0.08F, -0.008F}, {0.038F, 0.098F, -0.006F}, 0.016F, 0.009F), 0.008F); // Pads
    for (const Finger& finger : fingers) {
        const Vec3 top = finger.knuckle + Vec3{0, -0.001F, 0.0045F};
        palm.add(ellipsoid(top, Vec3{0.82F, 1.1F, 0.85F} * finger.radius), 0.007F);
    }
    return Clay(placed(forearm_shape(), {.origin = {0, -forearm_length, 0}}))
        .add(palm.shape(), 0.008F)
        .shape();
}

Digit finger_rings(const Finger& finger, const Affine& hand) {
    const Affine frame = hand * finger.frame();
    const auto at = [&](float y) { return frame.origin + frame.y * y; };
    const float middle = finger.lengths[0];
    return slices(placed(finger_shape(finger), frame),
                  {{at(middle * 0.36F), frame.y + frame.z * 0.45F},
                   {at(middle), frame.y, 3},
                   {at(middle + finger.lengths[1]), frame.y, 3},
                   {at(finger.length() - 0.004F), frame.y, 2}},
                  6, frame.x);
}

void add_thumb(Cage& cage, const Loop& socket, const Affine& hand) {
    const Affine frame = hand * thumb_frame();
    const auto at = [&](float y) { return frame.origin + frame.y * y; };
    const auto rings =
        slices(placed(thumb_shape(), hand), {{at(0.01F), frame.y}, {at(0.056F), frame.y, 4}}, 8, frame.x);
    const Loop root = extend_gradually(cage, socket, rings.front(), 3);
    cap(cage, extend(cage, root, std::span(rings).subspan(1)).back(), 2);
}

} // namespace

Shape hand_shape() {
    Clay hand(palm_shape());
    hand.add(rod(thumb_points[0], thumb_points[1], 0.014F, 0.0115F), 0.012F)
        .add(spindle({0.002F, 0.002F, -0.01F}, {0.044F, 0.062F, -0.021F}, 0.019F, 0.014F), 0.008F)  // Thenar
        .add(spindle({0.018F, 0.074F, -0.001F}, {0.054F, 0.052F, -0.019F}, 0.014F, 0.008F), 0.012F) // Web
        .add(thumb_shape(), 0.006F);
    Clay four(placed(finger_shape(fingers[0]), fingers[0].frame()));
    for (const Finger& finger : std::span(fingers).subspan(1)) {
        four.add(placed(finger_shape(finger), finger.frame()), 0.003F);
    }
    return hand.add(four.shape(), 0.007F).shape();
}

void add_hand(Cage& cage, const Loop& wrist, const Affine& frame) {
    const auto at = [&](float y) { return frame.origin + frame.y * y; };
    const auto outlines =
        slices(placed(palm_shape(), frame), {{at(0.002F), frame.y}, {at(0.08F), frame.y - frame.x * 0.1F, 6}},
               arm_edges, transform_direction(frame, thumb_side));
    const std::vector<Loop> palm = extend(cage, wrist, outlines);
    add_thumb(cage, cut_hole(cage, std::span(palm).subspan(1, 5), arm_edges - 1, 2), frame);
    std::vector<Digit> digits;
    digits.reserve(fingers.size());
    for (const Finger& finger : fingers) {
        digits.push_back(finger_rings(finger, frame));
    }
    add_digits(cage, palm.back(), digits, 3);
}

std::vector<Stroke> hand_relief() {
    return {};
}

} // namespace weightroom::modelling
