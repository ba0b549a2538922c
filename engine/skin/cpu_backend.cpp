#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "engine/skin/backend.h"
#include "engine/skin/simd.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// Vertices in one thread's job: enough to outweigh handing it over. Fixed, so that no result depends on the
/// number of threads.
constexpr std::size_t job_vertices = 128 * simd_block;

class CpuSkinner final : public Skinner {
public:
    explicit CpuSkinner(PackedSkin packed) : packed_(std::move(packed)) {}

    void skin(std::span<const Affine> matrices, SkinMethod method, PosedMesh& out) override {
        fill_palette(matrices, packed_.joints, method, palette_);
        const std::size_t size = packed_.size();
        out.positions.resize(size);
        out.normals.resize(size);
        tbb::parallel_for(std::size_t{0}, size, job_vertices, [&](std::size_t first) {
            skin_simd(packed_, palette_, method, first, std::min(size, first + job_vertices), out);
        });
    }

private:
    PackedSkin packed_;
    std::vector<Quad> palette_;
};

class CpuBackend final : public Backend {
public:
    std::string name() const override {
        const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
        // Highway has a name of its own for AVX-512.
        const std::string_view simd = simd_name().starts_with("AVX3") ? "AVX-512" : simd_name();
        return fmt::format("CPU ({}, {})", simd, counted(threads, "thread", "threads"));
    }

    std::unique_ptr<Skinner> prepare(const Mesh& mesh, const Weights& weights, WeightUse use) override {
        return std::make_unique<CpuSkinner>(pack_skin(mesh, weights, use));
    }
};

} // namespace

std::unique_ptr<Backend> make_cpu_backend() {
    return std::make_unique<CpuBackend>();
}

} // namespace weightroom
