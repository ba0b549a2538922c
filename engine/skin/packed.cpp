#include "engine/skin/packed.h"

#include <algorithm>
#include <stdexcept>

#include "engine/skin/rotation.h"

namespace weightroom {
namespace {

std::uint32_t joints_named(const Weights& weights) {
    std::uint32_t count = 0;
    for (const Influences& row : weights) {
        for (const Influence influence : row) {
            count = std::max(count, influence.joint + 1U);
        }
    }
    return count;
}

void append_row(std::vector<PackedInfluence>& packed, const Influences& row, float sum) {
    const Influence& strongest = *std::ranges::max_element(row, {}, &Influence::weight);
    packed.push_back({strongest.joint, strongest.weight / sum});
    for (const Influence& influence : row) {
        if (&influence != &strongest) {
            packed.push_back({influence.joint, influence.weight / sum});
        }
    }
}

void append_linear(std::vector<Quad>& palette, const Affine& m) {
    palette.push_back({m.x.x, m.y.x, m.z.x, m.origin.x});
    palette.push_back({m.x.y, m.y.y, m.z.y, m.origin.y});
    palette.push_back({m.x.z, m.y.z, m.z.z, m.origin.z});
}

void append_dual(std::vector<Quad>& palette, const Affine& m) {
    const Quat q = rotation_of(m);
    palette.push_back({q.x, q.y, q.z, q.w});
    for (const Vec3 column : {m.x, m.y, m.z, m.origin}) {
        const Quat product = Quat{column.x, column.y, column.z, 0} * q;
        palette.push_back({product.x, product.y, product.z, product.w});
    }
}

} // namespace

PackedSkin pack_skin(const Mesh& mesh, const Weights& weights, WeightUse use) {
    if (weights.size() != mesh.positions.size() || mesh.normals.size() != mesh.positions.size()) {
        throw std::invalid_argument("skinning needs one normal and one row of weights for each vertex");
    }
    PackedSkin skin{.positions = mesh.positions, .normals = mesh.normals, .joints = joints_named(weights)};
    skin.gains.reserve(weights.size());
    skin.starts.reserve(weights.size() + 1);
    skin.starts.push_back(0);
    for (const Influences& row : weights) {
        const float sum = weight_sum(row);
        if (sum > 0) {
            append_row(skin.influences, row, sum);
        } else {
            skin.influences.push_back({skin.joints, 1});
        }
        skin.gains.push_back(use == WeightUse::raw ? sum : 1);
        skin.starts.push_back(static_cast<std::uint32_t>(skin.influences.size()));
    }
    return skin;
}

void fill_palette(std::span<const Affine> matrices, std::uint32_t joints, SkinMethod method,
                  std::vector<Quad>& palette) {
    if (matrices.size() < joints) {
        throw std::invalid_argument("skinning needs a matrix for each joint that has weight");
    }
    const auto append = method == SkinMethod::linear ? append_linear : append_dual;
    palette.clear();
    for (const Affine& matrix : matrices.first(joints)) {
        append(palette, matrix);
    }
    append(palette, Affine{});
}

} // namespace weightroom
