#include <fmt/core.h>

#include "engine/parallel.h"
#include "engine/skin/cpu_skinner.h"
#include "engine/skin/gauges.h"
#include "engine/skin/simd.h"
#include "engine/skin/smoothing.h"
#include "engine/text.h"

namespace weightroom {
namespace {

class CpuBackend final : public Backend {
public:
    std::string name() const override {
        // Highway has a name of its own for AVX-512.
        const std::string_view simd = simd_name().starts_with("AVX3") ? "AVX-512" : simd_name();
        return fmt::format("CPU ({}, {})", simd, counted(thread_count(), "thread", "threads"));
    }

    std::unique_ptr<Skinner> prepare_morphing(const Mesh& mesh, const Weights& weights, WeightUse use,
                                              std::span<const Morph> morphs) override {
        return std::make_unique<CpuSkinner>(PackedSkin(mesh, weights, use, morphs));
    }

    std::vector<GaugeReading> sweep(const Gauges& gauges, const PoseTable& poses) override {
        return sweep_on_host(gauges, poses, for_each_range);
    }

    void smooth(SmoothingPatch& patch, int passes) override { smooth_on_host(patch, passes, for_each_range); }
};

} // namespace

Backend& cpu_backend() {
    static CpuBackend backend;
    return backend;
}

std::unique_ptr<Backend> make_cpu_backend() {
    return std::make_unique<CpuBackend>();
}

} // namespace weightroom
