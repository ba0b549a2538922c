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
    Toe{{-0.028F, 0.019F, 0.15F}, {-0.0275F, 0.0145F, 0.184F}, 0.014F, 6},
    Toe{{-0.003F, 0.018F, 0.152F}, {-0.003F, 0.01F, 0.186F}, 0.0093F},
    Toe{{0.015F, 0.017F, 0.149F}, {0.016F, 0.0095F, 0.18F}, 0.0088F},
    Toe{{0.0325F, 0.015F, 0.146F}, {0.0358F, 0.009F, 0.172F}, 0.0084F},
    Toe{{0.049F, 0.013F, 0.142F}, {0.0535F, 0.009F, 0.161F}, 0.008F},
};

Shape foot() {
    // Lofted along the foot: a section's y is forward, and its z is down.
    const Shape body = loft({{-0.028F, -0.028F, 0.03F, -0.066F, 0.002F, 0.3F, -0.2F},
                             {0.02F, -0.03F, 0.034F, -0.088F, 0.002F, 0.25F, -0.25F},
                             {0.065F, -0.034F, 0.041F, -0.069F, 0.002F, 0.3F, -0.25F},
                             {0.11F, -0.043F, 0.052F, -0.043F, 0.002F, 0.5F, -0.15F},
                             {0.135F, -0.045F, 0.054F, -0.035F, 0.002F, 0.6F, -0.1F}},
                            0.032F, 0.025F);
    Clay clay(placed(body, frame_at({}, {0, 0, 1}, down)));
    clay.carve(ellipsoid({-0.042F, -0.008F, 0.05F}, {0.032F, 0.02F, 0.055F}), 0.028F); // Arch
    clay.carve(beyond({0, 0.02F, 0.158F}, {0.45F, 0.3F, 1}), 0.015F); // The toes start on a slant.
    Clay five(toes[0].shape());
    for (const Toe& toe : std::span(toes).subspan(1)) {
        five.add(toe.shape(), 0.002F);
    }
    return placed(clay.add(five.shape(), 0.01F).shape(), foot_frame());
}

/// Oversize, as toes are too few faces round to be fitted, and subdivision shrinks them.
Digit toe_rings(const Toe& toe) {
    const float swell = 1 + 8 / static_cast<float>(toe.edges * toe.edges);
    const Shape oversize = rod(toe.root, toe.tip, 0.75F * toe.radius, swell * toe.radius);
    const Affine frame = foot_frame();
    const Vec3 root = transform_point(frame, toe.root);
    const Vec3 tip = transform_point(frame, toe.tip);
    const Vec3 along = normalized(tip - root);
    return slices(placed(oversize, frame),
                  {{lerp(root, tip, 0.17F), along},
                   {lerp(root, tip, 0.85F), along},
                   {tip + along * (0.85F * toe.radius), along}},
                  toe.edges, -frame.x);
}

} // namespace

Shape leg_shape() {
    const Shape core = loft({{0.07F, 0.104F, 0.162F, -0.076F, 0.002F, 0, -0.1F},
                             {0.13F, 0.103F, 0.159F, -0.072F, -0.001F, 0, -0.1F},
                             {0.21F, 0.093F, 0.164F, -0.075F, 0.006F, 0, 0},
                             {0.3F, 0.074F, 0.176F, -0.088F, 0.02F, 0, 0.12F},
                             {0.37F, 0.066F, 0.179F, -0.089F, 0.03F, 0.1F, 0.15F},
                             {0.44F, 0.067F, 0.168F, -0.07F, 0.04F, 0.1F, 0.1F},
                             {0.5F, 0.06F, 0.165F, -0.055F, 0.053F, 0.2F, 0.05F},
                             {0.57F, 0.052F, 0.172F, -0.058F, 0.064F, 0.1F, 0},
                             {0.67F, 0.033F, 0.184F, -0.073F, 0.084F, 0, 0},
                             {0.77F, 0.017F, 0.186F, -0.084F, 0.092F, 0, 0},
                             {0.86F, 0.012F, 0.179F, -0.08F, 0.084F, 0, 0}},
                            0.03F, 0.19F);
    const Shape vastus_medialis = spindle({0.085F, 0.515F, 0.016F}, {0.076F, 0.7F, 0.028F}, 0.032F, 0.038F);
    const Shape inner_calf = spindle({0.104F, 0.25F, -0.05F}, {0.096F, 0.48F, -0.038F}, 0.035F, 0.042F);
    return Clay(core).add(vastus_medialis, 0.02F).add(inner_calf, 0.02F).add(foot(), 0.03F).shape();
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
                              {in_foot(0.02F, 0.108F), foot.z + foot.x * 0.15F, 2}},
                             18, inward);
    ring = extend(cage, ring, shin).back();
    std::vector<Digit> digits;
    digits.reserve(toes.size());
    for (const Toe& toe : toes) {
        digits.push_back(toe_rings(toe));
    }
    add_digits(cage, ring, digits, 2, 1);
}

std::vector<Stroke> leg_relief() {
    constexpr Vec3 back{0, 0, -1};
    return {
        // The kneecap, its tendon, and the hollows beside them.
        {{0.113F, 0.475F, 0.05F}, {0.113F, 0.508F, 0.055F}, {0.113F, 0.545F, 0.06F}, front, 0.034F, 0.006F},
        {{0.116F, 0.39F, 0.035F}, {0.115F, 0.445F, 0.04F}, {0.114F, 0.49F, 0.05F}, front, 0.02F, 0.004F},
        {{0.098F, 0.44F, 0.035F}, {0.086F, 0.48F, 0.04F}, {0.085F, 0.52F, 0.045F}, front, 0.02F, -0.003F},
        {{0.132F, 0.45F, 0.035F}, {0.143F, 0.5F, 0.04F}, {0.138F, 0.57F, 0.05F}, front, 0.02F, -0.003F},
        // The line of the sartorius, the rectus femoris, and the band down the outside of the thigh.
        {{0.115F, 0.93F, 0.08F},
         {0.062F, 0.75F, 0.07F},
         {0.052F, 0.56F, 0.01F},
         {-0.6F, 0, 1},
         0.028F,
         -0.004F},
        {{0.125F, 0.92F, 0.08F}, {0.118F, 0.74F, 0.09F}, {0.114F, 0.56F, 0.06F}, front, 0.04F, 0.004F},
        {{0.18F, 0.82F, -0.02F}, {0.18F, 0.65F, -0.02F}, {0.165F, 0.49F, -0.005F}, -inward, 0.026F, -0.003F},
        // The hollow of the knee, and the edge of the shin.
        {{0.113F, 0.43F, -0.07F}, {0.112F, 0.51F, -0.055F}, {0.11F, 0.62F, -0.06F}, back, 0.026F, -0.005F},
        {{0.08F, 0.44F, 0.02F},
         {0.09F, 0.3F, -0.005F},
         {0.106F, 0.14F, -0.035F},
         {-1, 0, 0.6F},
         0.02F,
         -0.003F},
        // The ankle bones, and the hollows between them and the heel's tendon.
        {{0.104F, 0.062F, -0.028F},
         {0.104F, 0.086F, -0.028F},
         {0.104F, 0.125F, -0.03F},
         inward,
         0.022F,
         0.005F},
        {{0.162F, 0.05F, -0.04F}, {0.162F, 0.074F, -0.04F}, {0.16F, 0.115F, -0.04F}, -inward, 0.022F, 0.005F},
        {{0.11F, 0.04F, -0.058F}, {0.11F, 0.09F, -0.06F}, {0.11F, 0.18F, -0.06F}, inward, 0.016F, -0.004F},
        {{0.155F, 0.04F, -0.066F},
         {0.155F, 0.09F, -0.064F},
         {0.155F, 0.18F, -0.062F},
         -inward,
         0.016F,
         -0.004F},
    };
}

} // namespace weightroom::modelling
