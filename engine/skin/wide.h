// Vectors and quaternions with one vertex to a lane. Highway reads this once for each instruction set.

#if defined(WEIGHTROOM_WIDE_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WEIGHTROOM_WIDE_H
#undef WEIGHTROOM_WIDE_H
#else
#define WEIGHTROOM_WIDE_H
#endif

#include <hwy/highway.h>

#include "engine/skin/layout.h"

HWY_BEFORE_NAMESPACE();
namespace weightroom::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WideTag = hn::CappedTag<float, block_vertices>;
using Wide = hn::Vec<WideTag>;
using WideMask = hn::Mask<WideTag>;

struct Wide3 {
    Wide x;
    Wide y;
    Wide z;
};

struct WideQuad {
    Wide3 axis;
    Wide w;
};

HWY_INLINE Wide spread(float value) {
    return hn::Set(WideTag(), value);
}

HWY_INLINE WideQuad spread(const Quad& quad) {
    return {{spread(quad.x), spread(quad.y), spread(quad.z)}, spread(quad.w)};
}

HWY_INLINE Wide load(const Lanes& from, std::size_t lane) {
    return hn::Load(WideTag(), from.of + lane);
}

HWY_INLINE Wide3 load(const LaneVectors& from, std::size_t lane) {
    return {load(from.x, lane), load(from.y, lane), load(from.z, lane)};
}

HWY_INLINE Wide3 chosen(WideMask where, const Wide3& yes, const Wide3& no) {
    return {hn::IfThenElse(where, yes.x, no.x), hn::IfThenElse(where, yes.y, no.y),
            hn::IfThenElse(where, yes.z, no.z)};
}

HWY_INLINE Wide3 sum_of(const Wide3& a, const Wide3& b) {
    return {hn::Add(a.x, b.x), hn::Add(a.y, b.y), hn::Add(a.z, b.z)};
}

HWY_INLINE Wide3 scaled(const Wide3& a, Wide s) {
    return {hn::Mul(a.x, s), hn::Mul(a.y, s), hn::Mul(a.z, s)};
}

HWY_INLINE WideQuad scaled(const WideQuad& a, Wide s) {
    return {scaled(a.axis, s), hn::Mul(a.w, s)};
}

/// b + a × s
HWY_INLINE Wide3 mul_add(const Wide3& a, Wide s, const Wide3& b) {
    return {hn::MulAdd(a.x, s, b.x), hn::MulAdd(a.y, s, b.y), hn::MulAdd(a.z, s, b.z)};
}

HWY_INLINE WideQuad mul_add(const WideQuad& a, Wide s, const WideQuad& b) {
    return {mul_add(a.axis, s, b.axis), hn::MulAdd(a.w, s, b.w)};
}

/// b − a × s
HWY_INLINE Wide3 mul_sub(const Wide3& a, Wide s, const Wide3& b) {
    return {hn::NegMulAdd(a.x, s, b.x), hn::NegMulAdd(a.y, s, b.y), hn::NegMulAdd(a.z, s, b.z)};
}

HWY_INLINE Wide dot(const Wide3& a, const Wide3& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, hn::Mul(a.z, b.z)));
}

HWY_INLINE Wide dot(const WideQuad& a, const WideQuad& b) {
    return hn::MulAdd(a.w, b.w, dot(a.axis, b.axis));
}

HWY_INLINE Wide3 cross(const Wide3& a, const Wide3& b) {
    return {hn::NegMulAdd(a.z, b.y, hn::Mul(a.y, b.z)), hn::NegMulAdd(a.x, b.z, hn::Mul(a.z, b.x)),
            hn::NegMulAdd(a.y, b.x, hn::Mul(a.x, b.y))};
}

/// c + cross(a, b)
HWY_INLINE Wide3 cross_add(const Wide3& a, const Wide3& b, const Wide3& c) {
    return {hn::NegMulAdd(a.z, b.y, hn::MulAdd(a.y, b.z, c.x)),
            hn::NegMulAdd(a.x, b.z, hn::MulAdd(a.z, b.x, c.y)),
            hn::NegMulAdd(a.y, b.x, hn::MulAdd(a.x, b.y, c.z))};
}

/// The vector part of the product of two quaternions.
HWY_INLINE Wide3 product_axis(const WideQuad& a, const WideQuad& b) {
    return mul_add(a.axis, b.w, mul_add(b.axis, a.w, cross(a.axis, b.axis)));
}

/// Stores lanes as Vec3s. Three shares no factor with the number of lanes, so each x lands in a different
/// lane of the three vectors stored: one shuffle puts them all there. Highway's own way takes far more.
class Interleaver {
public:
    HWY_INLINE Interleaver() {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            HWY_ALIGN std::int32_t sources[lanes] = {};
            HWY_ALIGN float axes[lanes] = {};
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                sources[(3 * lane + axis) % lanes] = static_cast<std::int32_t>(lane);
                axes[lane] = static_cast<float>((axis * lanes + lane) % 3);
            }
            shuffles_[axis] = hn::SetTableIndices(WideTag(), sources);
            takes_x_[axis] = hn::Eq(hn::Load(WideTag(), axes), spread(0));
            takes_y_[axis] = hn::Eq(hn::Load(WideTag(), axes), spread(1));
        }
    }

    HWY_INLINE void store(const Wide3& v, Vec3* to) const {
        const Wide x = hn::TableLookupLanes(v.x, shuffles_[0]);
        const Wide y = hn::TableLookupLanes(v.y, shuffles_[1]);
        const Wide z = hn::TableLookupLanes(v.z, shuffles_[2]);
        HWY_UNROLL(3)
        for (std::size_t part = 0; part < 3; ++part) {
            hn::StoreU(hn::IfThenElse(takes_x_[part], x, hn::IfThenElse(takes_y_[part], y, z)), WideTag(),
                       reinterpret_cast<float*>(to) + part * lanes);
        }
    }

private:
    static constexpr std::size_t lanes = hn::MaxLanes(WideTag());

    decltype(hn::SetTableIndices(WideTag(), static_cast<const std::int32_t*>(nullptr))) shuffles_[3];
    WideMask takes_x_[3];
    WideMask takes_y_[3];
};

} // namespace weightroom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
