#include "assets/characters/anatomy.h"
#include "assets/characters/landmarks.h"

namespace weightroom::modelling {
namespace {

constexpr Vec3 down{0, -1, 0};
constexpr Vec3 inward{-1, 0, 0};

/// In the foot's frame.
struct Toe {
    Vec3 root;
    Vec3 tip;
    float radius = 0;
    std::size_t edges = 4;

    Shape shape() const { return rod(root, tip, radius, radius); }
};

constexpr std::array toes{
    Toe{{-0.028F, 0.018F, 0.15F}, {-0.029F, 0.013F, 0.19F}, 0.0135F, 6},
    Toe{{-0.003F, 0.017F, 0.155F}, {-0.003F, 0.009F, 0.193F}, 0.0088F},
    Toe{{0.014F, 0.016F, 0.15F}, {0.0165F, 0.0085F, 0.185F}, 0.0083F},
    Toe{{0.029F, 0.014F, 0.142F}, {0.034F, 0.008F, 0.173F}, 0.008F},
    Toe{{0.042F, 0.012F, 0.13F}, {0.05F, 0.008F, 0.156F}, 0.0078F},
};

Shape foot() {
    // Lofted along the foot: a section's y is forward, and its z is down.
    const Shape body = loft({{-0.028F, -0.029F, 0.031F, -0.062F, 0.002F, 0.3F},
                             {0.02F, -0.03F, 0.035F, -0.088F, 0.001F, 0.25F},
                             {0.065F, -0.034F, 0.042F, -0.066F, 0.001F, 0.35F},
                             {0.11F, -0.043F, 0.05F, -0.042F, 0.001F, 0.6F},
                             {0.132F, -0.045F, 0.049F, -0.034F, 0.001F, 0.6F}},
                            0.032F, 0.03F);
    Clay clay(placed(body, frame_at({}, {0, 0, 1}, down)));
    clay.carve(ellipsoid({-0.04F, -0.004F, 0.05F}, {0.03F, 0.018F, 0.05F}), 0.02F); // Arch
    Clay five(toes[0].shape());
    for (const Toe& toe : std::span(toes).subspan(1)) {
        five.add(toe.shape(), 0.002F);
    }
    return placed(clay.add(five.shape(), 0.01F).shape(), foot_frame());
}

Digit toe_rings(const Toe& toe) {
    const Affine frame = foot_frame();
    const Vec3 along = transform_direction(frame, normalized(toe.tip - toe.root));
    return slices(placed(toe.shape(), frame),
                  {{transform_point(frame, lerp(toe.root, toe.tip, 0.3F)), along},
                   {transform_point(frame, toe.tip) + along * (toe.radius / 2), along, 2}},
                  toe.edges, -frame.x);
}

} // namespace

Shape leg_shape() {
    return Clay(loft({{0.07F, 0.105F, 0.16F, -0.074F, -0.002F},
                      {0.13F, 0.104F, 0.157F, -0.07F, -0.002F},
                      {0.21F, 0.094F, 0.162F, -0.073F, 0.005F},
                      {0.3F, 0.077F, 0.172F, -0.082F, 0.019F},
                      {0.37F, 0.07F, 0.174F, -0.08F, 0.03F},
                      {0.44F, 0.068F, 0.164F, -0.06F, 0.039F},
                      {0.5F, 0.06F, 0.163F, -0.05F, 0.049F, 0.2F},
                      {0.57F, 0.052F, 0.168F, -0.055F, 0.06F},
                      {0.67F, 0.032F, 0.178F, -0.07F, 0.08F},
                      {0.77F, 0.016F, 0.182F, -0.082F, 0.09F},
                      {0.85F, 0.01F, 0.179F, -0.082F, 0.087F},
                      {0.9F, 0.014F, 0.174F, -0.078F, 0.08F}},
                     0.03F, 0.13F))
        .add(spindle({0.083F, 0.515F, 0.016F}, {0.078F, 0.69F, 0.03F}, 0.032F, 0.036F),
             0.018F)                                                               // Vastus medialis
        .add(ellipsoid({0.113F, 0.505F, 0.04F}, {0.024F, 0.028F, 0.018F}), 0.018F) // Kneecap
        .add(spindle({0.1F, 0.26F, -0.052F}, {0.094F, 0.48F, -0.044F}, 0.034F, 0.044F), 0.018F)  // Inner calf
        .add(spindle({0.143F, 0.28F, -0.052F}, {0.138F, 0.48F, -0.04F}, 0.032F, 0.042F), 0.018F) // Outer calf
        .add(foot(), 0.025F)
        .add(ellipsoid({0.108F, 0.086F, -0.028F}, {0.011F, 0.016F, 0.014F}), 0.014F) // Ankle bones
        .add(ellipsoid({0.158F, 0.074F, -0.042F}, {0.011F, 0.016F, 0.013F}), 0.014F)
        .shape();
}

void add_leg(Cage& cage, const Loop& socket) {
    const Shape shape = leg_shape();
    const auto thigh = slices(
        shape,
        {{{0.096F, 0.835F, 0}, {0.35F, -1, 0}}, {{0.1F, 0.74F, 0}, down, 3}, {{0.108F, 0.6F, 0}, down, 4}},
        socket.size(), inward);
    Loop ring = extend_gradually(cage, socket, thigh.front(), 3);
    ring = extend(cage, ring, std::span(thigh).subspan(1)).back();
    const Affine foot = foot_frame();
    const auto in_foot = [&](float y, float z) { return transform_point(foot, {0, y, z}); };
    const auto shin = slices(shape,
                             {{{0.11F, 0.565F, 0}, down},
                              {{0.115F, 0.435F, -0.01F}, down, 5},
                              {{0.13F, 0.13F, -0.035F}, down, 8},
                              {in_foot(0.078F, 0), down + foot.z * 0.35F, 2},
                              {in_foot(0.05F, 0.005F), down + foot.z * 0.95F, 2},
                              {in_foot(0.035F, 0.045F), down * 0.35F + foot.z, 3},
                              {in_foot(0.02F, 0.115F), foot.z + foot.x * 0.15F, 3}},
                             18, inward);
    ring = extend(cage, ring, shin).back();
    std::vector<Digit> digits;
    digits.reserve(toes.size());
    for (const Toe& toe : toes) {
        digits.push_back(toe_rings(toe));
    }
    add_digits(cage, ring, digits, 2);
}

std::vector<Stroke> leg_relief() {
    return {};
}

} // namespace weightroom::modelling
