// With only 16 registers, as under AVX2, g++ spills fewer when it orders the instructions before it chooses
// them.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#include "engine/skin/simd.h"

// Highway compiles the rest of this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/skin/simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "engine/skin/wide.h"

HWY_BEFORE_NAMESPACE();
namespace weightroom::HWY_NAMESPACE {
namespace {

/// The blended palette entry of each lane's vertex.
template <Blending Kind>
struct WideEntry {
    WideQuad quads[entry_quads<Kind>];
};

struct WideVertex {
    Wide3 position;
    Wide3 normal;
};

/// The rotation of each lane's strongest influence: the first of them in a tie.
template <Blending Kind>
HWY_INLINE WideQuad pivots_of(const SkinView& skin, const BlockWeights& block, std::size_t lane) {
    Wide most = load(skin.rows[block.first_row], lane);
    WideQuad pivots = spread(skin.palette[skin.entries[block.first_row] * entry_quads<Kind>]);
    for (std::uint32_t row = block.first_row + 1; row < block.first_row + block.terms; ++row) {
        const Wide weight = load(skin.rows[row], lane);
        const WideQuad turn = spread(skin.palette[skin.entries[row] * entry_quads<Kind>]);
        const auto stronger = hn::Gt(weight, most);
        pivots = {chosen(stronger, turn.axis, pivots.axis), hn::IfThenElse(stronger, turn.w, pivots.w)};
        most = hn::Max(weight, most);
    }
    return pivots;
}

/// One vertex to a lane. Every lane takes the same entries, so nothing is gathered or shuffled.
template <Blending Kind>
HWY_INLINE WideEntry<Kind> blend_shared(const SkinView& skin, const BlockWeights& block, std::size_t lane) {
    const auto weight_in = [&, pivots = pivots_of<Kind>(skin, block, lane)](std::uint32_t row) HWY_ATTR {
        const Wide weight = load(skin.rows[row], lane);
        if constexpr (Kind == Blending::linear) {
            return weight;
        } else {
            const WideQuad turn = spread(skin.palette[skin.entries[row] * entry_quads<Kind>]);
            return hn::CopySignToAbs(weight, hn::Sub(dot(turn, pivots), spread(far_hemisphere)));
        }
    };
    WideEntry<Kind> sum;
    const Quad* entry = skin.palette + skin.entries[block.first_row] * entry_quads<Kind>;
    Wide weight = weight_in(block.first_row);
    HWY_UNROLL(5)
    for (std::size_t quad = 0; quad < entry_quads<Kind>; ++quad) {
        sum.quads[quad] = scaled(spread(entry[quad]), weight);
    }
    for (std::uint32_t row = block.first_row + 1; row < block.first_row + block.terms; ++row) {
        entry = skin.palette + skin.entries[row] * entry_quads<Kind>;
        weight = weight_in(row);
        HWY_UNROLL(5)
        for (std::size_t quad = 0; quad < entry_quads<Kind>; ++quad) {
            sum.quads[quad] = mul_add(spread(entry[quad]), weight, sum.quads[quad]);
        }
    }
    return sum;
}

/// The blends of a listed block's vertices, four floats after four.
template <Blending Kind>
struct ListedBlends {
    HWY_ALIGN float quads[entry_quads<Kind>][block_vertices * 4];
};

/// One vertex to a vector.
template <Blending Kind>
HWY_INLINE void blend_listed_vertex(const Lanes* rows, std::size_t terms, const Quad* palette,
                                    std::size_t vertex, ListedBlends<Kind>& blends) {
    const hn::CappedTag<float, 4> tag;
    const auto entry_of = [&](std::size_t term) {
        return palette + rows[2 * term + 1].entry(vertex) * entry_quads<Kind>;
    };
    std::size_t strongest = 0;
    for (std::size_t term = 1; Kind != Blending::linear && term < terms; ++term) {
        strongest = rows[2 * term].of[vertex] > rows[2 * strongest].of[vertex] ? term : strongest;
    }
    const Quad pivot = *entry_of(strongest);
    // Once, except where there are no vectors at all.
    for (std::size_t part = 0; part < 4; part += hn::Lanes(tag)) {
        decltype(hn::Zero(tag)) sums[entry_quads<Kind>];
        HWY_UNROLL(5)
        for (auto& sum : sums) {
            sum = hn::Zero(tag);
        }
        for (std::size_t term = 0; term < terms; ++term) {
            const Quad* entry = entry_of(term);
            auto weight = hn::Set(tag, rows[2 * term].of[vertex]);
            if constexpr (Kind != Blending::linear) {
                const float alike =
                    entry->x * pivot.x + entry->y * pivot.y + entry->z * pivot.z + entry->w * pivot.w;
                weight = hn::CopySignToAbs(weight, hn::Set(tag, alike - far_hemisphere));
            }
            HWY_UNROLL(5)
            for (std::size_t quad = 0; quad < entry_quads<Kind>; ++quad) {
                sums[quad] = hn::MulAdd(weight, hn::Load(tag, &entry[quad].x + part), sums[quad]);
            }
        }
        HWY_UNROLL(5)
        for (std::size_t quad = 0; quad < entry_quads<Kind>; ++quad) {
            hn::Store(sums[quad], tag, blends.quads[quad] + vertex * 4 + part);
        }
    }
}

/// Kept out of line, which leaves the registers to the usual case.
template <Blending Kind>
HWY_NOINLINE void blend_listed(const SkinView& skin, const BlockWeights& block, ListedBlends<Kind>& blends) {
    for (std::size_t vertex = 0; vertex < block_vertices; ++vertex) {
        blend_listed_vertex(skin.rows + block.first_row, block.terms, skin.palette, vertex, blends);
    }
}

template <Blending Kind>
HWY_INLINE WideEntry<Kind> transposed(const ListedBlends<Kind>& blends, std::size_t lane) {
    WideEntry<Kind> entry;
    HWY_UNROLL(5)
    for (std::size_t quad = 0; quad < entry_quads<Kind>; ++quad) {
        WideQuad& to = entry.quads[quad];
        hn::LoadInterleaved4(WideTag(), blends.quads[quad] + lane * 4, to.axis.x, to.axis.y, to.axis.z, to.w);
    }
    return entry;
}

/// By the matrix of these columns. Normals go by its cofactors, which are the inverse transpose but for the
/// determinant.
HWY_INLINE WideVertex transformed(const Wide3& x, const Wide3& y, const Wide3& z, const Wide3& origin,
                                  const WideVertex& rest) {
    const Wide3& p = rest.position;
    const Wide3& n = rest.normal;
    const Wide3 xy = cross(x, y);
    const Wide3 turned = cross_add(mul_sub(x, n.y, scaled(y, n.x)), z, scaled(xy, n.z));
    const Wide squared = dot(turned, turned);
    const Wide sign = hn::IfThenElse(hn::Lt(dot(xy, z), spread(0)), spread(-1), spread(1));
    return {mul_add(x, p.x, mul_add(y, p.y, mul_add(z, p.z, origin))),
            chosen(hn::Lt(squared, spread(vanished_normal)), n,
                   scaled(turned, hn::Div(sign, hn::Sqrt(squared))))};
}

HWY_INLINE WideVertex posed(const WideEntry<Blending::linear>& blend, const WideVertex& rest) {
    const auto& [a, b, c] = blend.quads;
    return transformed({a.axis.x, b.axis.x, c.axis.x}, {a.axis.y, b.axis.y, c.axis.y},
                       {a.axis.z, b.axis.z, c.axis.z}, {a.w, b.w, c.w}, rest);
}

HWY_INLINE WideQuad inverse_of(const WideQuad& q) {
    const Wide shrink = hn::Div(spread(1), dot(q, q));
    return {scaled(q.axis, hn::Neg(shrink)), hn::Mul(q.w, shrink)};
}

HWY_INLINE WideVertex posed(const WideEntry<Blending::rigid_dual>& blend, const WideVertex& rest) {
    const WideQuad& q = blend.quads[0];
    const WideQuad inverse = inverse_of(q);
    const Wide3 lever = scaled(inverse.axis, spread(-2));
    const auto turned = [&](const Wide3& v, const Wide3& start) HWY_ATTR {
        return cross_add(lever, cross_add(q.axis, v, scaled(v, q.w)), start);
    };
    return {turned(rest.position, sum_of(rest.position, product_axis(blend.quads[1], inverse))),
            turned(rest.normal, rest.normal)};
}

HWY_INLINE WideVertex posed(const WideEntry<Blending::stretched_dual>& blend, const WideVertex& rest) {
    const WideQuad inverse = inverse_of(blend.quads[0]);
    return transformed(product_axis(blend.quads[1], inverse), product_axis(blend.quads[2], inverse),
                       product_axis(blend.quads[3], inverse), product_axis(blend.quads[4], inverse), rest);
}

HWY_INLINE WideVertex morphed(const SkinView& skin, std::size_t block, std::size_t lane) {
    WideVertex vertex{load(skin.rest[block].positions, lane), load(skin.rest[block].normals, lane)};
    for (const BlockMorph& morph : std::span(skin.morphs, skin.morph_count)) {
        if (const std::size_t within = block - morph.first_block; within < morph.blocks) {
            vertex.position = mul_add(load(skin.offsets[morph.first_offset + within], lane),
                                      spread(morph.amount), vertex.position);
        }
    }
    return vertex;
}

/// The arguments are copies, which the compiler knows that no store can change.
template <Blending Kind>
HWY_FLATTEN void skin_blocks(const SkinView skin, const BlockRun run) {
    const Interleaver interleaver;
    ListedBlends<Kind> listed;
    for (std::size_t done = 0; done < run.count; ++done) {
        const std::size_t index = run.first + done;
        const BlockWeights block = skin.blocks[index];
        const bool shared = block.form == BlockWeights::Form::shared;
        if (HWY_UNLIKELY(!shared)) {
            blend_listed(skin, block, listed);
        }
        HWY_UNROLL(2)
        for (std::size_t lane = 0; lane < block_vertices; lane += hn::Lanes(WideTag())) {
            const WideEntry<Kind> blend =
                HWY_LIKELY(shared) ? blend_shared<Kind>(skin, block, lane) : transposed(listed, lane);
            WideVertex vertex = posed(blend, morphed(skin, index, lane));
            if (skin.gains != nullptr) {
                vertex.position = scaled(vertex.position, load(skin.gains[index], lane));
            }
            interleaver.store(vertex.position, run.positions + done * block_vertices + lane);
            interleaver.store(vertex.normal, run.normals + done * block_vertices + lane);
        }
    }
}

void skin_run(const SkinView& skin, Blending blending, const BlockRun& run) {
    switch (blending) {
        case Blending::linear:
            skin_blocks<Blending::linear>(skin, run);
            break;
        case Blending::rigid_dual:
            skin_blocks<Blending::rigid_dual>(skin, run);
            break;
        case Blending::stretched_dual:
            skin_blocks<Blending::stretched_dual>(skin, run);
            break;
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

HWY_EXPORT(skin_run);
HWY_EXPORT(target_name);

void skin_simd(const SkinView& skin, Blending blending, const BlockRun& run) {
    HWY_DYNAMIC_DISPATCH(skin_run)(skin, blending, run);
}

std::string_view simd_name() {
    return HWY_DYNAMIC_DISPATCH(target_name)();
}

} // namespace weightroom
#endif
