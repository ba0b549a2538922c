#include "engine/skin/palette.h"

#include <algorithm>
#include <stdexcept>

#include "engine/skin/rotation.h"

namespace weightroom {
namespace {

void append_entry(JointPalette& palette, const Affine& m) {
    std::vector<Quad>& quads = palette.quads;
    if (palette.blending == Blending::linear) {
        quads.insert(quads.end(), {{m.x.x, m.y.x, m.z.x, m.origin.x},
                                   {m.x.y, m.y.y, m.z.y, m.origin.y},
                                   {m.x.z, m.y.z, m.z.z, m.origin.z}});
        return;
    }
    const Quat q = rotation_of(m);
    const auto append_turned = [&](Vec3 column) {
        const Quat product = Quat{column.x, column.y, column.z, 0} * q;
        quads.push_back({product.x, product.y, product.z, product.w});
    };
    quads.push_back({q.x, q.y, q.z, q.w});
    if (palette.blending == Blending::stretched_dual) {
        std::ranges::for_each(std::initializer_list<Vec3>{m.x, m.y, m.z}, append_turned);
    }
    append_turned(m.origin);
}

} // namespace

JointPalette make_palette(std::span<const Affine> matrices, std::uint32_t joints, SkinMethod method) {
    if (matrices.size() < joints) {
        throw std::invalid_argument("skinning needs a matrix for each joint that has weight");
    }
    matrices = matrices.first(joints);
    JointPalette palette{method == SkinMethod::linear              ? Blending::linear
                         : std::ranges::all_of(matrices, is_rigid) ? Blending::rigid_dual
                                                                   : Blending::stretched_dual};
    append_entry(palette, Affine{});
    for (const Affine& matrix : matrices) {
        append_entry(palette, matrix);
    }
    return palette;
}

} // namespace weightroom
