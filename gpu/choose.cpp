#include "gpu/choose.h"

#include <mutex>

#include "engine/skin/sample.h"
#include "gpu/device_skinner.h"

namespace weightroom {
namespace {

/// A little over one block, with everything that the kernels branch on.
constexpr SampleShape trial_shape{
    .vertices = gpu::block_threads + 45, .most_influences = 6, .stretched = true};

void compare_with_cpu(gpu::Device& device, Backend& cpu) {
    const SkinSample sample = make_sample(trial_shape);
    const auto on_device = gpu::prepare_on(device, sample.mesh, sample.weights, WeightUse::raw);
    const auto on_cpu = cpu.prepare(sample.mesh, sample.weights, WeightUse::raw);
    for (const SkinMethod method : {SkinMethod::linear, SkinMethod::dual_quaternion}) {
        PosedMesh found;
        PosedMesh expected;
        on_device->skin(sample.matrices, method, found);
        on_cpu->skin(sample.matrices, method, expected);
        if (!agrees(largest_error(found, expected))) {
            throw gpu::DeviceError("the GPU and the CPU disagree about a test mesh");
        }
    }
}

/// CUDA until its first failure, and the CPU from then on.
class CudaBackend final : public Backend {
public:
    explicit CudaBackend(const std::function<std::unique_ptr<gpu::Device>()>& open_device) {
        try {
            device_ = open_device();
            compare_with_cpu(*device_, *cpu_);
        } catch (const gpu::NoDevice& error) {
            absent_ = true;
            give_up(error);
        } catch (const gpu::DeviceError& error) {
            give_up(error);
        }
    }

    std::string name() const override { return failed() ? cpu_->name() : "CUDA (" + device_->name() + ")"; }

    std::string notice() const override {
        const std::scoped_lock lock(mutex_);
        return notice_;
    }

    std::unique_ptr<Skinner> prepare(const Mesh& mesh, const Weights& weights, WeightUse use) override;

    bool absent() const { return absent_; }
    bool failed() const { return !notice().empty(); }

    /// The first cause is kept: after one error, CUDA's later ones only echo it.
    void give_up(const gpu::DeviceError& error) {
        const std::scoped_lock lock(mutex_);
        if (notice_.empty()) {
            notice_ = std::string("Skinning runs on the CPU, not CUDA: ") + error.what() + ".";
        }
    }

private:
    std::unique_ptr<Backend> cpu_ = make_cpu_backend();
    std::unique_ptr<gpu::Device> device_;
    bool absent_ = false;
    mutable std::mutex mutex_; ///< Skinners may run on other threads than the one that shows the notice.
    std::string notice_;
};

class GuardedSkinner final : public Skinner {
public:
    GuardedSkinner(CudaBackend& backend, std::unique_ptr<Skinner> on_device, std::unique_ptr<Skinner> on_cpu)
        : backend_(backend), on_device_(std::move(on_device)), on_cpu_(std::move(on_cpu)) {}

    void skin(std::span<const Affine> matrices, SkinMethod method, PosedMesh& out) override {
        if (!backend_.failed()) {
            try {
                on_device_->skin(matrices, method, out);
                return;
            } catch (const gpu::DeviceError& error) {
                backend_.give_up(error);
            }
        }
        on_device_.reset();
        on_cpu_->skin(matrices, method, out);
    }

private:
    CudaBackend& backend_;
    std::unique_ptr<Skinner> on_device_;
    std::unique_ptr<Skinner> on_cpu_;
};

std::unique_ptr<Skinner> CudaBackend::prepare(const Mesh& mesh, const Weights& weights, WeightUse use) {
    std::unique_ptr<Skinner> on_cpu = cpu_->prepare(mesh, weights, use);
    if (failed()) {
        return on_cpu;
    }
    std::unique_ptr<Skinner> on_device;
    try {
        on_device = gpu::prepare_on(*device_, mesh, weights, use);
    } catch (const gpu::DeviceError& error) {
        give_up(error);
        return on_cpu;
    }
    return std::make_unique<GuardedSkinner>(*this, std::move(on_device), std::move(on_cpu));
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
