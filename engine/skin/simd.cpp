#include "engine/skin/simd.h"

#include <algorithm>
#include <array>

// Highway compiles the rest of this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/skin/simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weightroom::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A block goes through two passes. The first blends palette entries with one vertex to a vector, so any
// number of influences costs no gathers. The second transposes, and does the geometry with one vertex to a
// lane.
using QuadTag = hn::CappedTag<float, 4>;
using WideTag = hn::CappedTag<float, simd_block>;
using Wide = hn::Vec<WideTag>;

struct Wide3 {
    Wide x;
    Wide y;
    Wide z;
};

struct WideQuat {
    Wide3 axis;
    Wide w;
};

struct WideAffine {
    Wide3 x;
    Wide3 y;
    Wide3 z;
    Wide3 origin;
};

/// The blended palette entries of a block's vertices.
template <std::size_t Quads>
struct Blends {
    HWY_ALIGN float quads[Quads][simd_block * 4];
};

/// `simd_block` vertices.
struct Block {
    const Vec3* positions;
    const Vec3* normals;
    const float* gains;
    Vec3* posed_positions;
    Vec3* posed_normals;
};

HWY_INLINE Wide3 scaled(const Wide3& a, Wide s) {
    return {hn::Mul(a.x, s), hn::Mul(a.y, s), hn::Mul(a.z, s)};
}

HWY_INLINE Wide3 mul_add(const Wide3& a, Wide s, const Wide3& b) {
    return {hn::MulAdd(a.x, s, b.x), hn::MulAdd(a.y, s, b.y), hn::MulAdd(a.z, s, b.z)};
}

HWY_INLINE Wide dot(const Wide3& a, const Wide3& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, hn::Mul(a.z, b.z)));
}

HWY_INLINE Wide3 cross(const Wide3& a, const Wide3& b) {
    return {hn::NegMulAdd(a.z, b.y, hn::Mul(a.y, b.z)), hn::NegMulAdd(a.x, b.z, hn::Mul(a.z, b.x)),
            hn::NegMulAdd(a.y, b.x, hn::Mul(a.x, b.y))};
}

HWY_INLINE Wide3 load(const Vec3* from) {
    Wide3 v;
    hn::LoadInterleaved3(WideTag(), &from->x, v.x, v.y, v.z);
    return v;
}

HWY_INLINE void store(const Wide3& v, Vec3* to) {
    hn::StoreInterleaved3(v.x, v.y, v.z, WideTag(), &to->x);
}

template <std::size_t Quads>
HWY_INLINE void blend(const PackedSkin& skin, const Quad* palette, std::size_t vertex, std::size_t slot,
                      Blends<Quads>& blends) {
    const QuadTag tag;
    const PackedInfluence* first = skin.influences.data() + skin.starts[vertex];
    const PackedInfluence* last = skin.influences.data() + skin.starts[vertex + 1];
    const Quad* pivot = palette + first->entry * Quads;
    // Once, except where there are no vectors at all.
    for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(tag)) {
        hn::Vec<QuadTag> sums[Quads];
        HWY_UNROLL(5)
        for (std::size_t quad = 0; quad < Quads; ++quad) {
            sums[quad] = hn::Mul(hn::Set(tag, first->weight), hn::Load(tag, &pivot[quad].x + lane));
        }
        for (const PackedInfluence* influence = first + 1; influence != last; ++influence) {
            const Quad* entry = palette + influence->entry * Quads;
            auto weight = hn::Set(tag, influence->weight);
            if constexpr (Quads == dual_quads) {
                const float alike =
                    entry->x * pivot->x + entry->y * pivot->y + entry->z * pivot->z + entry->w * pivot->w;
                weight = hn::CopySignToAbs(weight, hn::Set(tag, alike - far_hemisphere));
            }
            HWY_UNROLL(5)
            for (std::size_t quad = 0; quad < Quads; ++quad) {
                sums[quad] = hn::MulAdd(weight, hn::Load(tag, &entry[quad].x + lane), sums[quad]);
            }
        }
        HWY_UNROLL(5)
        for (std::size_t quad = 0; quad < Quads; ++quad) {
            hn::Store(sums[quad], tag, blends.quads[quad] + slot * 4 + lane);
        }
    }
}

HWY_INLINE WideAffine matrices_at(const Blends<linear_quads>& blends, std::size_t slot) {
    WideAffine m;
    hn::LoadInterleaved4(WideTag(), blends.quads[0] + slot * 4, m.x.x, m.y.x, m.z.x, m.origin.x);
    hn::LoadInterleaved4(WideTag(), blends.quads[1] + slot * 4, m.x.y, m.y.y, m.z.y, m.origin.y);
    hn::LoadInterleaved4(WideTag(), blends.quads[2] + slot * 4, m.x.z, m.y.z, m.z.z, m.origin.z);
    return m;
}

HWY_INLINE WideQuat quats_at(const float* quads, std::size_t slot) {
    WideQuat q;
    hn::LoadInterleaved4(WideTag(), quads + slot * 4, q.axis.x, q.axis.y, q.axis.z, q.w);
    return q;
}

HWY_INLINE Wide3 product_axis(const WideQuat& a, const WideQuat& b) {
    return mul_add(a.axis, b.w, mul_add(b.axis, a.w, cross(a.axis, b.axis)));
}

HWY_INLINE WideAffine matrices_at(const Blends<dual_quads>& blends, std::size_t slot) {
    const WideQuat q = quats_at(blends.quads[0], slot);
    const Wide shrink = hn::Div(hn::Set(WideTag(), 1), hn::MulAdd(q.w, q.w, dot(q.axis, q.axis)));
    const WideQuat inverse{scaled(q.axis, hn::Neg(shrink)), hn::Mul(q.w, shrink)};
    return {product_axis(quats_at(blends.quads[1], slot), inverse),
            product_axis(quats_at(blends.quads[2], slot), inverse),
            product_axis(quats_at(blends.quads[3], slot), inverse),
            product_axis(quats_at(blends.quads[4], slot), inverse)};
}

/// By the cofactors, which are the inverse transpose but for the determinant.
HWY_INLINE Wide3 transform_normals(const WideAffine& m, const Wide3& n) {
    const WideTag tag;
    const Wide3 yz = cross(m.y, m.z);
    const Wide3 turned = mul_add(yz, n.x, mul_add(cross(m.z, m.x), n.y, scaled(cross(m.x, m.y), n.z)));
    const Wide squared = dot(turned, turned);
    const Wide sign = hn::IfThenElse(hn::Lt(dot(m.x, yz), hn::Zero(tag)), hn::Set(tag, -1), hn::Set(tag, 1));
    const Wide3 unit = scaled(turned, hn::Div(sign, hn::Sqrt(squared)));
    const auto vanished = hn::Lt(squared, hn::Set(tag, vanished_normal));
    return {hn::IfThenElse(vanished, n.x, unit.x), hn::IfThenElse(vanished, n.y, unit.y),
            hn::IfThenElse(vanished, n.z, unit.z)};
}

/// Never inlined, so that a whole block and a padded one are rounded by the very same instructions.
template <std::size_t Quads>
HWY_NOINLINE void transform_block(const Blends<Quads>& blends, const Block& block) {
    for (std::size_t slot = 0; slot < simd_block; slot += hn::Lanes(WideTag())) {
        const WideAffine m = matrices_at(blends, slot);
        const Wide3 p = load(block.positions + slot);
        const Wide3 posed = mul_add(m.x, p.x, mul_add(m.y, p.y, mul_add(m.z, p.z, m.origin)));
        store(scaled(posed, hn::LoadU(WideTag(), block.gains + slot)), block.posed_positions + slot);
        store(transform_normals(m, load(block.normals + slot)), block.posed_normals + slot);
    }
}

/// For a block of which only `count` vertices exist.
template <std::size_t Quads>
void transform_padded(const Blends<Quads>& blends, const Block& block, std::size_t count) {
    std::array<Vec3, simd_block> positions{};
    std::array<Vec3, simd_block> normals{};
    std::array<float, simd_block> gains{};
    std::copy_n(block.positions, count, positions.begin());
    std::copy_n(block.normals, count, normals.begin());
    std::copy_n(block.gains, count, gains.begin());
    std::array<Vec3, simd_block> posed_positions;
    std::array<Vec3, simd_block> posed_normals;
    transform_block(blends, {positions.data(), normals.data(), gains.data(), posed_positions.data(),
                             posed_normals.data()});
    std::copy_n(posed_positions.begin(), count, block.posed_positions);
    std::copy_n(posed_normals.begin(), count, block.posed_normals);
}

template <std::size_t Quads>
void skin_blocks(const PackedSkin& skin, const Quad* palette, std::size_t first, std::size_t last,
                 PosedMesh& out) {
    Blends<Quads> blends{};
    for (std::size_t start = first; start < last; start += simd_block) {
        const std::size_t count = std::min(simd_block, last - start);
        for (std::size_t slot = 0; slot < count; ++slot) {
            blend(skin, palette, start + slot, slot, blends);
        }
        const Block block{&skin.positions[start], &skin.normals[start], &skin.gains[start],
                          &out.positions[start], &out.normals[start]};
        if (count == simd_block) {
            transform_block(blends, block);
        } else {
            transform_padded(blends, block, count);
        }
    }
}

void skin_range(const PackedSkin& skin, const Quad* palette, SkinMethod method, std::size_t first,
                std::size_t last, PosedMesh& out) {
    if (method == SkinMethod::linear) {
        skin_blocks<linear_quads>(skin, palette, first, last, out);
    } else {
        skin_blocks<dual_quads>(skin, palette, first, last, out);
    }
}

const char* target_name() {
    return hwy::TargetName(HWY_TARGET);
}

} // namespace
} // namespace weightroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weightroom {

HWY_EXPORT(skin_range);
HWY_EXPORT(target_name);

void skin_simd(const PackedSkin& skin, std::span<const Quad> palette, SkinMethod method, std::size_t first,
               std::size_t last, PosedMesh& out) {
    HWY_DYNAMIC_DISPATCH(skin_range)(skin, palette.data(), method, first, last, out);
}

std::string_view simd_name() {
    return HWY_DYNAMIC_DISPATCH(target_name)();
}

} // namespace weightroom
#endif
