#include "gpu/choose.h"

#include <mutex>

#include "engine/skin/cpu_skinner.h"
#include "gpu/check.h"
#include "gpu/device_skin.h"
#include "gpu/device_smooth.h"
#include "gpu/device_sweep.h"

namespace weightroom {
namespace {

/// Less work than this takes a CPU a millisecond or so, which is about what the allocations and the transfers
/// cost. The first counts terms times poses, and the second points times passes.
constexpr std::size_t least_swept = 2'000'000;
constexpr std::size_t least_smoothed = 50'000;

/// CUDA until its first failure, and the CPU from then on.
class CudaBackend final : public Backend {
public:
    explicit CudaBackend(const std::function<std::unique_ptr<gpu::Device>()>& open_device) {
        try {
            device_ = open_device();
            if (const gpu::CheckReport report = gpu::check_briefly(*device_); !report.failures.empty()) {
                throw gpu::DeviceError("on a test mesh, " + report.failures.front());
            }
        } catch (const gpu::NoDevice& error) {
            absent_ = true;
            give_up(error);
        } catch (const gpu::DeviceError& error) {
            give_up(error);
        }
    }

    std::string name() const override {
        return failed() ? cpu_backend().name() : "CUDA (" + device_->name() + ")";
    }

    std::string notice() const override {
        const std::scoped_lock lock(notice_mutex_);
        return notice_;
    }

    std::unique_ptr<Skinner> prepare_morphing(const Mesh& mesh, const Weights& weights, WeightUse use,
                                              std::span<const Morph> morphs) override;

    std::vector<GaugeReading> sweep(const Gauges& gauges, const PoseTable& poses) override {
        std::vector<GaugeReading> readings;
        const bool done =
            gauges.terms().size() * poses.size() >= least_swept &&
            attempt([&](gpu::Device& device) { readings = gpu::sweep_on(device, gauges, poses); });
        return done ? readings : cpu_backend().sweep(gauges, poses);
    }

    void smooth(SmoothingPatch& patch, int passes) override {
        bool done = false;
        if (patch.strengths.size() * static_cast<std::size_t>(passes) >= least_smoothed) {
            attempt([&](gpu::Device& device) { done = gpu::smooth_on(device, patch, passes); });
        }
        if (!done) {
            cpu_backend().smooth(patch, passes);
        }
    }

    bool absent() const { return absent_; }

    /// Whether the work was done. It has the device to itself.
    bool attempt(const std::function<void(gpu::Device&)>& work) {
        const std::scoped_lock lock(device_mutex_);
        if (failed()) {
            return false;
        }
        try {
            work(*device_);
            return true;
        } catch (const gpu::DeviceError& error) {
            give_up(error);
            return false;
        }
    }

private:
    bool failed() const { return !notice().empty(); }

    /// The first cause is kept: after one error, CUDA's later ones only echo it.
    void give_up(const gpu::DeviceError& error) {
        const std::scoped_lock lock(notice_mutex_);
        if (notice_.empty()) {
            notice_ = std::string("Skinning runs on the CPU, not CUDA: ") + error.what() + ".";
        }
    }

    std::mutex device_mutex_;
    std::unique_ptr<gpu::Device> device_;
    bool absent_ = false;
    mutable std::mutex notice_mutex_; ///< So that showing the notice never waits for the device.
    std::string notice_;
};

/// The few vertices of an edit are still skinned on the CPU, in less time than a round trip would take.
class GuardedSkinner final : public CpuSkinner {
public:
    GuardedSkinner(CudaBackend& backend, PackedSkin skin) : CpuSkinner(std::move(skin)), backend_(backend) {
        backend_.attempt(
            [&](gpu::Device& device) { resident_ = std::make_unique<gpu::DeviceSkin>(device, packed()); });
    }

    void skin(std::span<const Affine> matrices, SkinMethod method, PosedMesh& out) override {
        if (!backend_.attempt([&](gpu::Device&) { resident_->skin(matrices, method, out); })) {
            resident_.reset();
            CpuSkinner::skin(matrices, method, out);
        }
    }

    void reweigh(const Weights& weights, std::span<const VertexId> changed) override {
        const Repacked repacked = packed().reweigh(weights, changed);
        backend_.attempt([&](gpu::Device&) { resident_->follow(repacked); });
    }

private:
    CudaBackend& backend_;
    std::unique_ptr<gpu::DeviceSkin> resident_; ///< Null only once the back end has given up.
};

std::unique_ptr<Skinner> CudaBackend::prepare_morphing(const Mesh& mesh, const Weights& weights,
                                                       WeightUse use, std::span<const Morph> morphs) {
    return std::make_unique<GuardedSkinner>(*this, PackedSkin(mesh, weights, use, morphs));
}

} // namespace

std::string_view name_of(BackendChoice choice) {
    constexpr std::array names{"auto", "cpu", "cuda"};
    return names[static_cast<std::size_t>(choice)];
}

std::unique_ptr<Backend> choose_backend(BackendChoice choice) {
    return choose_backend(choice, gpu::open_cuda_device);
}

std::unique_ptr<Backend> choose_backend(BackendChoice choice,
                                        const std::function<std::unique_ptr<gpu::Device>()>& open_device) {
    if (choice == BackendChoice::cpu) {
        return make_cpu_backend();
    }
    auto cuda = std::make_unique<CudaBackend>(open_device);
    if (cuda->absent() && choice == BackendChoice::automatic) {
        return make_cpu_backend();
    }
    return cuda;
}

} // namespace weightroom
