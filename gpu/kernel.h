#pragma once

// What one CUDA thread does. It also compiles as plain C++, so tests run the same code with no GPU.

#include "engine/skin/packed.h"

namespace weightroom::gpu {

/// A PackedSkin, a palette and room for the result, all in the memory of whatever runs the kernel.
struct KernelArguments {
    std::uint32_t vertices = 0;
    const Vec3* positions = nullptr;
    const Vec3* normals = nullptr;
    const float* gains = nullptr;
    const std::uint32_t* starts = nullptr;
    const PackedInfluence* influences = nullptr;
    const Quad* palette = nullptr;
    Vec3* posed_positions = nullptr;
    Vec3* posed_normals = nullptr;
};

inline constexpr std::uint32_t block_threads = 256;

/// One thread for each vertex, rounded up to whole blocks.
inline std::uint32_t blocks_for(std::uint32_t vertices) {
    return vertices / block_threads + (vertices % block_threads == 0 ? 0 : 1);
}

struct PosedVertex {
    Vec3 position;
    Vec3 normal;
};

WR_HOST_DEVICE inline float dot(Quad a, Quad b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

WR_HOST_DEVICE inline Affine matrix_of(const Quad (&rows)[linear_quads]) {
    return {{rows[0].x, rows[1].x, rows[2].x},
            {rows[0].y, rows[1].y, rows[2].y},
            {rows[0].z, rows[1].z, rows[2].z},
            {rows[0].w, rows[1].w, rows[2].w}};
}

WR_HOST_DEVICE inline Vec3 product_axis(Quad a, Quat b) {
    const Quat product = Quat{a.x, a.y, a.z, a.w} * b;
    return {product.x, product.y, product.z};
}

WR_HOST_DEVICE inline Affine matrix_of(const Quad (&blend)[dual_quads]) {
    const Quad q = blend[0];
    const float shrink = 1 / dot(q, q);
    const Quat inverse{-q.x * shrink, -q.y * shrink, -q.z * shrink, q.w * shrink};
    return {product_axis(blend[1], inverse), product_axis(blend[2], inverse), product_axis(blend[3], inverse),
            product_axis(blend[4], inverse)};
}

/// `Quads` is `linear_quads` or `dual_quads`.
template <std::size_t Quads>
WR_HOST_DEVICE Affine blended_matrix(const KernelArguments& in, std::uint32_t vertex) {
    const std::uint32_t first = in.starts[vertex];
    const std::uint32_t last = in.starts[vertex + 1];
    const Quad pivot = in.palette[in.influences[first].entry * Quads];
    Quad sums[Quads];
    for (std::uint32_t index = first; index < last; ++index) {
        const PackedInfluence influence = in.influences[index];
        const Quad* entry = in.palette + influence.entry * Quads;
        const bool far = Quads == dual_quads && dot(entry[0], pivot) < far_hemisphere;
        const float weight = far ? -influence.weight : influence.weight;
        for (std::size_t quad = 0; quad < Quads; ++quad) {
            const Quad term = entry[quad];
            const Quad sum = sums[quad];
            sums[quad] = {sum.x + weight * term.x, sum.y + weight * term.y, sum.z + weight * term.z,
                          sum.w + weight * term.w};
        }
    }
    return matrix_of(sums);
}

template <std::size_t Quads>
WR_HOST_DEVICE PosedVertex skin_vertex(const KernelArguments& in, std::uint32_t vertex) {
    const Affine m = blended_matrix<Quads>(in, vertex);
    const Vec3 position = transform_point(m, in.positions[vertex]) * in.gains[vertex];
    const Vec3 normal = in.normals[vertex];
    // The cofactors are the inverse transpose, but for the determinant.
    const Vec3 yz = cross(m.y, m.z);
    const Vec3 turned = yz * normal.x + cross(m.z, m.x) * normal.y + cross(m.x, m.y) * normal.z;
    const float squared = dot(turned, turned);
    if (squared < vanished_normal) {
        return {position, normal};
    }
    return {position, turned * ((dot(m.x, yz) < 0 ? -1.0F : 1.0F) / sqrtf(squared))};
}

template <std::size_t Quads>
WR_HOST_DEVICE void run_thread(const KernelArguments& arguments, std::uint32_t block, std::uint32_t thread) {
    const std::uint32_t vertex = block * block_threads + thread;
    if (vertex < arguments.vertices) {
        const PosedVertex posed = skin_vertex<Quads>(arguments, vertex);
        arguments.posed_positions[vertex] = posed.position;
        arguments.posed_normals[vertex] = posed.normal;
    }
}

} // namespace weightroom::gpu
