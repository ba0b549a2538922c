#pragma once

// One thread for each vertex. Half a warp reads each row of a block in one go, and in a shared block all of
// it takes the same palette entry.

#include "engine/skin/layout.h"

namespace weightroom::gpu {

struct PosedVertex {
    Vec3 position;
    Vec3 normal;
};

WR_HOST_DEVICE inline float dot(Quad a, Quad b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

WR_HOST_DEVICE inline Vec3 product_axis(Quad a, Quat b) {
    const Quat product = Quat{a.x, a.y, a.z, a.w} * b;
    return {product.x, product.y, product.z};
}

WR_HOST_DEVICE inline Quat inverse_of(Quad q) {
    const float shrink = 1 / dot(q, q);
    return {-q.x * shrink, -q.y * shrink, -q.z * shrink, q.w * shrink};
}

/// Normals go by the cofactors, which are the inverse transpose but for the determinant.
WR_HOST_DEVICE inline PosedVertex transformed(const Affine& m, PosedVertex rest) {
    const Vec3 n = rest.normal;
    const Vec3 xy = cross(m.x, m.y);
    const Vec3 turned = cross(m.y * n.x - m.x * n.y, m.z) + xy * n.z;
    const float squared = dot(turned, turned);
    return {transform_point(m, rest.position),
            squared < vanished_normal ? n : turned * ((dot(xy, m.z) < 0 ? -1.0F : 1.0F) / sqrtf(squared))};
}

template <Blending Kind>
WR_HOST_DEVICE PosedVertex posed_by(const Quad (&blend)[entry_quads<Kind>], PosedVertex rest) {
    if constexpr (Kind == Blending::linear) {
        return transformed({{blend[0].x, blend[1].x, blend[2].x},
                            {blend[0].y, blend[1].y, blend[2].y},
                            {blend[0].z, blend[1].z, blend[2].z},
                            {blend[0].w, blend[1].w, blend[2].w}},
                           rest);
    } else if constexpr (Kind == Blending::rigid_dual) {
        const Quad q = blend[0];
        const Quat inverse = inverse_of(q);
        const Vec3 lever = Vec3{inverse.x, inverse.y, inverse.z} * -2;
        const auto turned = [&](Vec3 v) { return v + cross(lever, cross({q.x, q.y, q.z}, v) + v * q.w); };
        return {turned(rest.position) + product_axis(blend[1], inverse), turned(rest.normal)};
    } else {
        const Quat inverse = inverse_of(blend[0]);
        return transformed({product_axis(blend[1], inverse), product_axis(blend[2], inverse),
                            product_axis(blend[3], inverse), product_axis(blend[4], inverse)},
                           rest);
    }
}

struct BlendTerm {
    std::uint32_t entry = 0;
    float weight = 0;
};

WR_HOST_DEVICE inline BlendTerm term_of(const SkinView& skin, BlockWeights block, std::uint32_t term,
                                        std::uint32_t lane) {
    if (block.form == BlockWeights::Form::shared) {
        return {skin.entries[block.first_row + term], skin.rows[block.first_row + term].of[lane]};
    }
    const Lanes* rows = skin.rows + block.first_row + std::size_t{2} * term;
    return {rows[1].entry(lane), rows[0].of[lane]};
}

template <Blending Kind>
WR_HOST_DEVICE PosedVertex skin_vertex(const SkinView& skin, std::uint32_t vertex) {
    constexpr std::size_t quads = entry_quads<Kind>;
    const std::uint32_t index = vertex / block_vertices;
    const std::uint32_t lane = vertex % block_vertices;
    // Asked for first, so that it arrives while the weights are being followed.
    PosedVertex rest{skin.rest[index].positions.at(lane), skin.rest[index].normals.at(lane)};
    const BlockWeights block = skin.blocks[index];

    Quad pivot;
    if constexpr (Kind != Blending::linear) {
        BlendTerm strongest;
        for (std::uint32_t at = 0; at < block.terms; ++at) {
            const BlendTerm term = term_of(skin, block, at, lane);
            strongest = term.weight > strongest.weight ? term : strongest;
        }
        pivot = skin.palette[strongest.entry * quads];
    }
    Quad sums[quads];
    for (std::uint32_t at = 0; at < block.terms; ++at) {
        const BlendTerm term = term_of(skin, block, at, lane);
        const Quad* entry = skin.palette + term.entry * quads;
        const bool far = Kind != Blending::linear && dot(entry[0], pivot) < far_hemisphere;
        const float weight = far ? -term.weight : term.weight;
        for (std::size_t quad = 0; quad < quads; ++quad) {
            const Quad part = entry[quad];
            const Quad sum = sums[quad];
            sums[quad] = {fmaf(weight, part.x, sum.x), fmaf(weight, part.y, sum.y),
                          fmaf(weight, part.z, sum.z), fmaf(weight, part.w, sum.w)};
        }
    }
    for (std::uint32_t at = 0; at < skin.morph_count; ++at) {
        const BlockMorph morph = skin.morphs[at];
        if (const std::uint32_t within = index - morph.first_block; within < morph.blocks) {
            rest.position += skin.offsets[morph.first_offset + within].at(lane) * morph.amount;
        }
    }
    const PosedVertex posed = posed_by<Kind>(sums, rest);
    return {skin.gains == nullptr ? posed.position : posed.position * skin.gains[index].of[lane],
            posed.normal};
}

struct SkinJob {
    std::uint32_t threads = 0;
    SkinView skin;
    Vec3* positions = nullptr;
    Vec3* normals = nullptr;
};

template <Blending Kind>
struct SkinKernel : SkinJob {
    WR_HOST_DEVICE void operator()(std::uint32_t vertex) const {
        const PosedVertex posed = skin_vertex<Kind>(skin, vertex);
        positions[vertex] = posed.position;
        normals[vertex] = posed.normal;
    }
};

} // namespace weightroom::gpu
