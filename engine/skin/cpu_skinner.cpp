#include "engine/skin/cpu_skinner.h"

#include <optional>

#include "engine/parallel.h"
#include "engine/skin/simd.h"

namespace weightroom {
namespace {

/// The fewest blocks that are worth handing to a thread.
constexpr std::size_t job_blocks = 512;

struct PosedBlock {
    std::array<Vec3, block_vertices> positions;
    std::array<Vec3, block_vertices> normals;
};

PosedBlock skin_block(const SkinView& skin, Blending blending, std::size_t block) {
    PosedBlock posed;
    skin_simd(skin, blending, {block, 1, posed.positions.data(), posed.normals.data()});
    return posed;
}

} // namespace

void CpuSkinner::skin(std::span<const Affine> matrices, SkinMethod method, PosedMesh& out) {
    const JointPalette palette = make_palette(matrices, packed_.joints(), method);
    const SkinView view = packed_.view(palette);
    out.positions.resize(packed_.size());
    out.normals.resize(packed_.size());
    const std::size_t whole = packed_.size() / block_vertices;
    for_each_range(whole, job_blocks, [&](std::size_t first, std::size_t last) {
        skin_simd(view, palette.blending,
                  {first, last - first, &out.positions[first * block_vertices],
                   &out.normals[first * block_vertices]});
    });
    if (const std::size_t left = packed_.size() % block_vertices; left > 0) {
        const PosedBlock posed = skin_block(view, palette.blending, whole);
        std::copy_n(posed.positions.begin(), left, &out.positions[whole * block_vertices]);
        std::copy_n(posed.normals.begin(), left, &out.normals[whole * block_vertices]);
    }
}

void CpuSkinner::skin_only(std::span<const VertexId> vertices, std::span<const Affine> matrices,
                           SkinMethod method, std::span<Vec3> positions) {
    const JointPalette palette = make_palette(matrices, packed_.joints(), method);
    const SkinView view = packed_.view(palette);
    PosedBlock posed;
    std::optional<std::size_t> held;
    for (const VertexId vertex : vertices) {
        if (const std::size_t block = vertex / block_vertices; held != block) {
            held = block;
            posed = skin_block(view, palette.blending, block);
        }
        positions[vertex] = posed.positions[vertex % block_vertices];
    }
}

void CpuSkinner::reweigh(const Weights& weights, std::span<const VertexId> changed) {
    packed_.reweigh(weights, changed);
}

} // namespace weightroom
