#include "assets/characters/anatomy.h"
#include "assets/characters/landmarks.h"

namespace weightroom::modelling {
namespace {

constexpr Vec3 thumb_side{1, 0, 0};
constexpr Vec3 back_side{0, 0, 1};
constexpr Vec3 palm_side{0, 0, -1};
constexpr float web_from_knuckle = 0.0185F;

/// In the finger's frame: flat along the back, with joints that swell and a pad on each bone.
Shape finger_shape(const Finger& finger) {
    const float r = finger.radius;
    const float middle = finger.lengths[0];
    const float last = middle + finger.lengths[1];
    const float dome = r * 1.1F;
    const auto section = [&](float y, float width, float pad, float top) {
        return Section{y, -width * r, width * r, -pad * r, top * r, 0.2F};
    };
    return loft({section(0, 0.95F, 1.1F, 0.97F), section(middle * 0.62F, 1, 1.13F, 0.95F),
                 section(middle, 1.01F, 0.95F, 1.02F), section((middle + last) / 2, 0.9F, 0.96F, 0.8F),
                 section(last, 0.88F, 0.78F, 0.78F), section(finger.length() - dome, 0.85F, 0.84F, 0.6F)},
                2 * r, dome);
}

Affine thumb_frame() {
    return frame_at(thumb_points[1], thumb_points[3] - thumb_points[1], thumb_back);
}

Shape thumb_shape() {
    return placed(loft({{0, -0.0118F, 0.0118F, -0.012F, 0.0112F, 0.1F},
                        {0.017F, -0.011F, 0.011F, -0.0114F, 0.0098F, 0.2F},
                        {0.0326F, -0.0114F, 0.0114F, -0.0094F, 0.0096F, 0.2F},
                        {0.048F, -0.0106F, 0.0106F, -0.0098F, 0.0072F, 0.2F}},
                       0.014F, 0.0135F),
                  thumb_frame());
}

Shape palm_shape() {
    const Shape core = loft({{0.012F, -0.029F, 0.028F, -0.0165F, 0.016F, 0.25F, 0},
                             {0.035F, -0.0365F, 0.032F, -0.014F, 0.0155F, 0.3F, 0.08F},
                             {0.06F, -0.041F, 0.036F, -0.012F, 0.0148F, 0.4F, 0.08F},
                             {0.08F, -0.0405F, 0.0385F, -0.0135F, 0.0135F, 0.5F, 0.06F}},
                            0.035F, 0.03F);
    // The knuckles lie on a slant, falling toward the little finger.
    const Shape past_knuckles = beyond({0, 0.112F, 0}, {-0.35F, 1, 0.75F});
    const Shape hypothenar =
        spindle({-0.012F, -0.002F, -0.008F}, {-0.033F, 0.088F, -0.006F}, 0.015F, 0.0125F);
    const Shape pads = spindle({-0.041F, 0.087F, -0.007F}, {0.039F, 0.103F, -0.005F}, 0.016F, 0.008F);
    return Clay(placed(forearm_shape(), {.origin = {0, -forearm_length, 0}}))
        .add(core, 0.008F)
        .carve(past_knuckles, 0.012F)
        .add(hypothenar, 0.012F)
        .add(pads, 0.01F)
        .shape();
}

Digit finger_rings(const Finger& finger, const Affine& hand, int tip_rings) {
    const Affine frame = hand * finger.frame();
    const auto at = [&](float y) { return frame.origin + frame.y * y; };
    const float middle = finger.lengths[0];
    return slices(placed(finger_shape(finger), frame),
                  {{at(web_from_knuckle), frame.y + frame.z * 0.45F},
                   {at(middle), frame.y, 3},
                   {at(middle + finger.lengths[1]), frame.y, 3},
                   {at(finger.length() - 0.0025F), frame.y, tip_rings}},
                  6, frame.x);
}

void add_thumb(Cage& cage, const Loop& socket, const Affine& hand, int tip_rings) {
    const Affine frame = hand * thumb_frame();
    const auto at = [&](float y) { return frame.origin + frame.y * y; };
    const auto rings = slices(
        placed(thumb_shape(), hand),
        {{at(0.01F), frame.y}, {at(0.0326F), frame.y, 2}, {at(0.0575F), frame.y, tip_rings}}, 8, frame.x);
    const Loop root = extend_gradually(cage, socket, rings.front(), 3);
    cap(cage, extend(cage, root, std::span(rings).subspan(1)).back(), 2);
}

/// Across the palm side of a digit, in its frame.
Stroke crease(float y, float radius) {
    return {{-1.3F * radius, y, -radius / 2},
            {0, y, -radius},
            {1.3F * radius, y, -radius / 2},
            palm_side,
            0.0035F,
            -0.0007F};
}

/// In the digit's frame: grooves round the nail's bed, and its free edge.
std::vector<Stroke> nail(float tip, float radius) {
    const auto at = [&](float x, float from_tip) {
        return Vec3{x * radius, tip - from_tip * radius, 0.55F * radius};
    };
    constexpr float width = 0.0026F;
    constexpr float depth = -0.0006F;
    return {{at(-0.7F, 1.05F), at(0, 1.6F), at(0.7F, 1.05F), back_side, width, depth},
            {at(-0.4F, 1.7F), at(-0.62F, 0.9F), at(-0.6F, 0.1F), back_side, width, depth},
            {at(0.4F, 1.7F), at(0.62F, 0.9F), at(0.6F, 0.1F), back_side, width, depth},
            {at(-0.7F, 0.45F), at(0, 0.25F), at(0.7F, 0.45F), back_side, 0.7F * radius, 0.0012F}};
}

} // namespace

Shape hand_shape() {
    const Shape metacarpal = rod({0.015F, 0.016F, -0.005F}, thumb_points[1], 0.0135F, 0.0108F);
    const Shape thenar = spindle({0.003F, 0, -0.007F}, {0.043F, 0.062F, -0.02F}, 0.019F, 0.0135F);
    const Shape web = spindle({0.016F, 0.068F, 0.001F}, {0.054F, 0.052F, -0.02F}, 0.017F, 0.008F);
    const Shape thumb =
        Clay(metacarpal).add(thumb_shape(), 0.004F).add(thenar, 0.008F).add(web, 0.012F).shape();
    Clay four(placed(finger_shape(fingers[0]), fingers[0].frame()));
    for (const Finger& finger : std::span(fingers).subspan(1)) {
        four.add(placed(finger_shape(finger), finger.frame()), 0.002F);
    }
    return Clay(palm_shape()).add(thumb, 0.014F).add(four.shape(), 0.01F).shape();
}

void add_hand(Cage& cage, const Loop& wrist, const Affine& frame, int fingertip_rings) {
    const auto at = [&](float y) { return frame.origin + frame.y * y; };
    const auto outlines =
        slices(placed(palm_shape(), frame), {{at(0.002F), frame.y}, {at(0.08F), frame.y - frame.x * 0.1F, 6}},
               arm_edges, transform_direction(frame, thumb_side));
    const std::vector<Loop> palm = extend(cage, wrist, outlines);
    add_thumb(cage, cut_hole(cage, std::span(palm).subspan(1, 5), arm_edges - 1, 2), frame, fingertip_rings);
    std::vector<Digit> digits;
    digits.reserve(fingers.size());
    for (const Finger& finger : fingers) {
        digits.push_back(finger_rings(finger, frame, fingertip_rings));
    }
    add_digits(cage, palm.back(), digits, 3, 0);
}

std::vector<Stroke> hand_relief() {
    std::vector<Stroke> strokes{
        // The head of the ulna.
        {{-0.02F, -0.03F, 0.016F},
         {-0.019F, -0.014F, 0.016F},
         {-0.018F, 0, 0.016F},
         back_side,
         0.016F,
         0.0016F},
    };
    for (const Finger& finger : fingers) {
        // The knuckle, and the tendon that runs to it.
        const Vec3 top = finger.knuckle + back_side * 0.011F;
        const Vec3 along = finger.frame().y;
        const Vec3 wrist{top.x * 0.35F, 0.012F, 0.016F};
        strokes.push_back({top - along * 0.016F, top, top + along * 0.016F, back_side, 0.0115F, 0.0018F});
        strokes.push_back({wrist, lerp(wrist, top, 0.55F), top, back_side, 0.007F, 0.0007F});
    }
    return strokes;
}

std::vector<Stroke> close_up_relief() {
    std::vector<Stroke> strokes{
        // The three lines of the palm, and the crease of the wrist.
        {{0.038F, 0.073F, -0.01F},
         {0.006F, 0.048F, -0.014F},
         {0, 0.004F, -0.02F},
         palm_side,
         0.0045F,
         -0.0009F},
        {{0.038F, 0.077F, -0.01F},
         {0.005F, 0.066F, -0.012F},
         {-0.03F, 0.048F, -0.016F},
         palm_side,
         0.0045F,
         -0.0007F},
        {{0.02F, 0.095F, -0.013F},
         {-0.008F, 0.078F, -0.013F},
         {-0.044F, 0.068F, -0.012F},
         palm_side,
         0.0045F,
         -0.0009F},
        {{-0.028F, -0.003F, -0.016F},
         {0, -0.002F, -0.02F},
         {0.028F, -0.003F, -0.016F},
         palm_side,
         0.005F,
         -0.0007F},
    };
    const auto add = [&](const std::vector<Stroke>& digit, const Affine& frame) {
        const std::vector<Stroke> moved = placed(digit, frame);
        strokes.insert(strokes.end(), moved.begin(), moved.end());
    };
    for (const Finger& finger : fingers) {
        const float middle = finger.lengths[0];
        for (const float y : {web_from_knuckle + 0.005F, middle, middle + finger.lengths[1]}) {
            add({crease(y, finger.radius)}, finger.frame());
        }
        add(nail(finger.length(), finger.radius), finger.frame());
    }
    constexpr float thumb_radius = 0.012F;
    add({crease(distance(thumb_points[1], thumb_points[2]), thumb_radius)}, thumb_frame());
    add(nail(distance(thumb_points[1], thumb_points[3]), thumb_radius), thumb_frame());
    return strokes;
}

} // namespace weightroom::modelling
