#include <algorithm>

#include "assets/characters/anatomy.h"
#include "assets/characters/landmarks.h"
#include "assets/characters/plate.h"
#include "assets/characters/props.h"
#include "assets/characters/skins.h"

namespace weightroom::modelling {
namespace {

constexpr float thickness = 0.004F;

/// With a raised border.
Mesh trimmed(const Cage& sheet) {
    return mesh_of(
        thickened(sheet, {thickness, {{0.0015F, 0.003F}, {0.0085F, 0.003F}, {0.0105F, 0.001F - thickness}}}));
}

Mesh bevelled(const Cage& sheet) {
    return mesh_of(thickened(sheet, {thickness, {{0.002F, -0.0012F}, {0.002F, 0.001F - thickness}}}));
}

/// A bowl with cheek guards, open at the face, where its brow dips toward the nose.
Mesh helmet() {
    struct Row {
        Hoop hoop;
        float opening = 0; ///< Degrees from the front to the edge of the face.
    };
    constexpr std::array<Row, 10> rows{{{{1.578F, 0.092F, -0.122F, 0.112F, -0.1F, -0.018F}, 30},
                                        {{1.6F, 0.094F, -0.114F, 0.114F, -0.1F, -0.012F}, 27},
                                        {{1.628F, 0.1F, -0.113F, 0.115F, -0.1F, -0.004F}, 32},
                                        {{1.662F, 0.103F, -0.117F, 0.115F, -0.1F, -0.005F}, 50},
                                        {{1.7F, 0.099F, -0.119F, 0.113F, -0.07F}, 47},
                                        {{1.733F, 0.089F, -0.111F, 0.104F, -0.03F}, 46},
                                        {{1.761F, 0.072F, -0.093F, 0.085F}, 45},
                                        {{1.783F, 0.05F, -0.066F, 0.058F}, 45},
                                        {{1.796F, 0.025F, -0.035F, 0.027F}, 45},
                                        {{1.801F, 0, -0.004F, -0.004F}, 45}}};
    constexpr std::size_t brow_row = 4;
    constexpr int face_edges = 4;
    constexpr int other_edges = 12;
    Net net;
    for (const Row& row : rows) {
        Outline& points = net.emplace_back();
        for (int at = -face_edges; at <= other_edges; ++at) {
            const float degrees_each = at < 0 ? row.opening / face_edges : (180 - row.opening) / other_edges;
            points.push_back(row.hoop.at(row.opening + degrees_each * static_cast<float>(at)));
        }
    }
    net[brow_row][0] += {0, -0.018F, 0.003F};
    net[brow_row][1] += {0, -0.004F, 0.001F};
    Cage sheet = sheet_of(net);
    const std::size_t columns = net.front().size();
    std::erase_if(sheet.faces, [&](const Loop& face) {
        return face[0] / columns < brow_row && face[0] % columns < face_edges;
    });
    return trimmed(sheet);
}

/// A fin over the helmet, from its nape to its brow.
Mesh crest() {
    // Its foot on the helmet and its top, seen from the side.
    const Net edges = refined({{{0, 1.69F, -0.1215F}, {0, 1.655F, -0.15F}},
                               {{0, 1.735F, -0.114F}, {0, 1.745F, -0.162F}},
                               {{0, 1.786F, -0.069F}, {0, 1.832F, -0.108F}},
                               {{0, 1.803F, -0.004F}, {0, 1.868F, -0.015F}},
                               {{0, 1.785F, 0.059F}, {0, 1.853F, 0.066F}},
                               {{0, 1.762F, 0.087F}, {0, 1.815F, 0.115F}}},
                              3, 1);
    Net net;
    for (const Outline& edge : edges) {
        const auto at = [&](float up, float x) { return lerp(edge[0], edge[1], up) + Vec3{x, 0, 0}; };
        net.push_back({at(0, 0), at(0, 0.011F), at(0.22F, 0.009F), at(0.25F, 0.006F), at(0.9F, 0.013F),
                       at(0.98F, 0.009F), at(1, 0)});
    }
    const auto end_of = [&](const Outline& edge) {
        return Outline(net[0].size(), lerp(edge[0], edge[1], 0.235F));
    };
    net.insert(net.begin(), end_of(edges.front()));
    net.push_back(end_of(edges.back()));
    return mesh_of(sheet_of(net));
}

/// The net, laid on the smooth form that the plates of the trunk share.
Net on_trunk(const Net& net, float gap = 0) {
    const Shape form = loft({{1.1F, -0.157F, 0.157F, -0.096F, 0.118F, 0.4F},
                             {1.15F, -0.157F, 0.157F, -0.099F, 0.119F, 0.45F},
                             {1.21F, -0.171F, 0.171F, -0.115F, 0.128F, 0.5F},
                             {1.28F, -0.184F, 0.184F, -0.135F, 0.137F, 0.5F},
                             {1.35F, -0.19F, 0.19F, -0.144F, 0.137F, 0.45F},
                             {1.42F, -0.19F, 0.19F, -0.138F, 0.106F, 0.4F}},
                            0.1F, 0.115F);
    return draped(net, form, {0, 1.05F, -0.01F}, {0, 1.38F, -0.01F}, gap);
}

/// Roughly the left half of the breastplate, from the waist to the collarbone.
Net cuirass_pattern(std::size_t column_steps) {
    return refined(
        {{{0, 1.088F, 0.12F}, {0.065F, 1.1F, 0.115F}, {0.125F, 1.11F, 0.08F}, {0.155F, 1.112F, 0.006F}},
         {{0, 1.19F, 0.13F}, {0.07F, 1.195F, 0.12F}, {0.135F, 1.195F, 0.085F}, {0.165F, 1.19F, 0.006F}},
         {{0, 1.26F, 0.14F}, {0.07F, 1.26F, 0.13F}, {0.135F, 1.255F, 0.1F}, {0.175F, 1.243F, 0.018F}},
         {{0, 1.32F, 0.14F}, {0.06F, 1.325F, 0.135F}, {0.11F, 1.318F, 0.12F}, {0.152F, 1.3F, 0.085F}},
         {{0, 1.37F, 0.13F}, {0.045F, 1.378F, 0.125F}, {0.088F, 1.385F, 0.115F}, {0.125F, 1.38F, 0.1F}},
         {{0, 1.412F, 0.11F}, {0.04F, 1.421F, 0.1F}, {0.078F, 1.447F, 0.08F}, {0.115F, 1.45F, 0.07F}}},
        2, column_steps);
}

Mesh breastplate() {
    return trimmed(sheet_of(keeled(on_trunk(cuirass_pattern(3)), front * 0.014F, 0.09F)));
}

Mesh backplate() {
    Net net = cuirass_pattern(2);
    for (Outline& row : net) {
        std::reverse(row.begin(), row.end());
        for (Vec3& point : row) {
            point = {point.x, point.y + 0.02F * smoothstep(1.3F, 1.42F, point.y), -0.02F - point.z};
        }
    }
    return trimmed(sheet_of(on_trunk(net)));
}

/// From the breastplate over the shoulder to the backplate.
Mesh shoulder_strap() {
    const auto row = [](Vec3 middle, float gap) {
        constexpr Vec3 across{0.014F, 0, 0};
        return on_trunk({{middle - across, middle + across}}, gap).front();
    };
    const Net net{row({0.088F, 1.41F, 0.1F}, 0.006F),    row({0.094F, 1.457F, 0.07F}, 0.012F),
                  row({0.098F, 1.5F, 0.02F}, -0.002F),   row({0.1F, 1.52F, -0.025F}, -0.004F),
                  row({0.099F, 1.51F, -0.068F}, 0.002F), row({0.096F, 1.48F, -0.103F}, 0.013F),
                  row({0.09F, 1.435F, -0.125F}, 0.007F)};
    return bevelled(sheet_of(refined(net, 2, 1)));
}

Affine shoulder_frame() {
    return upper_arm_frame() * Affine{.origin = {-0.005F, 0, 0}};
}

Mesh pauldron() {
    const Shape form = loft(
        {{0, -0.085F, 0.085F, -0.085F, 0.085F}, {0.08F, -0.083F, 0.083F, -0.085F, 0.087F}}, 0.092F, 0.5F);
    const Net pattern{{{0, -0.09F, 0.034F}, {0.028F, -0.083F, 0.03F}, {0.054F, -0.064F, 0.018F}},
                      {{0, -0.06F, 0.07F}, {0.048F, -0.052F, 0.052F}, {0.078F, -0.032F, 0.002F}},
                      {{0, 0.005F, 0.09F}, {0.06F, 0.005F, 0.06F}, {0.082F, 0.008F, -0.004F}},
                      {{0, 0.075F, 0.086F}, {0.056F, 0.062F, 0.062F}, {0.078F, 0.042F, 0.008F}}};
    const Net net = draped(refined(pattern, 3, 3), form, {}, {0, 0.2F, 0});
    return placed(trimmed(sheet_of(keeled(net, {0, -0.003F, 0.006F}, 0.05F))), shoulder_frame());
}

/// One of the hoops that overlap below a pauldron, starting at `y` down the arm.
Mesh lame(float y, float radius) {
    const Net net = net_of({{y - 0.025F, radius, -radius, radius, 0, 0.025F, 88},
                            {y + 0.02F, radius + 0.003F, -radius, radius + 0.005F, 0, 0.027F, 84}},
                           6);
    return placed(bevelled(sheet_of(keeled(net, front * 0.005F, 0.05F))), shoulder_frame());
}

Mesh bracer() {
    const Net net = net_of({{0.08F, 0.056F, -0.055F, 0.05F, 0, -0.018F},
                            {0.125F, 0.051F, -0.049F, 0.045F, 0, -0.008F},
                            {0.175F, 0.045F, -0.041F, 0.038F, 0.15F},
                            {0.215F, 0.042F, -0.034F, 0.034F, 0.3F}},
                           8);
    return placed(trimmed(sheet_of(keeled(net, front * 0.004F, 0.04F))), forearm_frame());
}

/// On the ground, leaning as the leg does.
Affine shin_frame() {
    return frame_at({0.137F, 0, 0}, {-0.047F, 1, 0}, front);
}

Mesh knee_cop() {
    const Net net = net_of({{0.468F, 0.064F, -0.06F, 0.064F, 0, 0, 28},
                            {0.487F, 0.066F, -0.06F, 0.076F, 0, -0.003F, 62},
                            {0.508F, 0.068F, -0.06F, 0.083F, 0, 0, 78},
                            {0.53F, 0.07F, -0.06F, 0.08F, 0, 0.005F, 60},
                            {0.553F, 0.072F, -0.06F, 0.075F, 0, 0.005F, 24}},
                           4);
    return placed(trimmed(sheet_of(keeled(net, front * 0.006F, 0.05F))), shin_frame());
}

Mesh greave() {
    const Net net = net_of({{0.135F, 0.043F, -0.087F, 0.018F},
                            {0.17F, 0.042F, -0.086F, 0.013F},
                            {0.22F, 0.05F, -0.09F, 0.018F},
                            {0.275F, 0.061F, -0.097F, 0.026F, 0, 0.006F},
                            {0.33F, 0.069F, -0.106F, 0.036F, 0, 0.016F},
                            {0.375F, 0.07F, -0.108F, 0.046F, 0, 0.026F},
                            {0.408F, 0.068F, -0.105F, 0.055F, 0, 0.032F}},
                           8);
    return placed(trimmed(sheet_of(keeled(net, front * 0.005F, 0.04F))), shin_frame());
}

Mesh belt() {
    return bevelled(sheet_of(net_of(
        {{1.022F, 0.162F, -0.102F, 0.11F, 0.25F, -0.008F}, {1.064F, 0.156F, -0.093F, 0.112F, 0.3F, -0.008F}},
        16)));
}

Mesh buckle() {
    const Net net =
        net_of({{0, 0.027F, -0.022F, 0.022F, 0.7F}, {0.003F, 0.014F, -0.011F, 0.011F, 0.3F}, {0.006F}}, 6);
    return placed(trimmed(sheet_of(net)), frame_at({0, 1.035F, 0.1205F}, front, {0, 1, 0}));
}

/// Hangs from the front of the belt.
Mesh apron() {
    const Net pattern{{{0, 0.835F, 0.1F}, {0.012F, 0.848F, 0.1F}, {0.024F, 0.865F, 0.099F}},
                      {{0, 0.915F, 0.109F}, {0.024F, 0.92F, 0.107F}, {0.046F, 0.925F, 0.103F}},
                      {{0, 0.988F, 0.112F}, {0.03F, 0.991F, 0.109F}, {0.058F, 0.998F, 0.103F}}};
    return trimmed(sheet_of(keeled(refined(pattern, 2, 1), front * 0.005F, 0.05F)));
}

/// Hangs from the back of the belt.
Mesh culet() {
    const Net net = net_of({{0.895F, 0.2F, -0.13F, 0.14F, 0.7F, -0.04F, 44},
                            {0.93F, 0.19F, -0.13F, 0.141F, 0.6F, -0.02F, 52},
                            {0.975F, 0.178F, -0.12F, 0.13F, 0.45F, -0.01F, 57},
                            {1.01F, 0.168F, -0.11F, 0.11F, 0.3F, 0.005F, 60}},
                           6);
    return placed(trimmed(sheet_of(keeled(net, front * 0.005F, 0.07F))), frame_at({}, {0, 1, 0}, -front));
}

void add(Mesh& mesh, const Mesh& piece) {
    const auto first = static_cast<VertexId>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), piece.positions.begin(), piece.positions.end());
    mesh.normals.insert(mesh.normals.end(), piece.normals.begin(), piece.normals.end());
    for (const Triangle& triangle : piece.triangles) {
        mesh.triangles.push_back({first + triangle[0], first + triangle[1], first + triangle[2]});
    }
}

} // namespace

Mesh armoured_skin(const Cage& human) {
    Mesh mesh = mesh_of(human);
    for (const Mesh& piece :
         {helmet(), crest(), breastplate(), backplate(), belt(), buckle(), apron(), culet()}) {
        add(mesh, piece);
    }
    for (Mesh piece : {shoulder_strap(), pauldron(), lame(0.07F, 0.074F), lame(0.107F, 0.066F), bracer(),
                       knee_cop(), greave()}) {
        add_mirror_image(piece, std::vector<bool>(piece.positions.size()));
        add(mesh, piece);
    }
    for (const Mesh& prop : {sword(), pouch(), shield()}) {
        add(mesh, prop);
    }
    return mesh;
}

} // namespace weightroom::modelling
