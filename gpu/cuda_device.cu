#include <cuda_runtime.h>

#include "gpu/device.h"

namespace weightroom::gpu {
namespace {

/// Compute capability × 10 of the oldest code that CMakeLists.txt builds.
constexpr int oldest_capability = 75;

template <typename Kind>
__global__ void __launch_bounds__(block_threads) run_kernel(const Kind kernel) {
    run_thread(kernel, blockIdx.x, threadIdx.x);
}

struct Launcher {
    template <typename Kind>
    void operator()(const Kind& kernel) const {
        run_kernel<<<blocks_for(kernel.threads), block_threads>>>(kernel);
    }
};

void check(cudaError_t status, const char* doing) {
    if (status != cudaSuccess) {
        throw DeviceError(std::string(doing) + " failed with " + cudaGetErrorName(status) + " (" +
                          cudaGetErrorString(status) + ")");
    }
}

std::string version_text(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

class CudaDevice final : public Device {
public:
    explicit CudaDevice(std::string name) : name_(std::move(name)) {}

    std::string name() const override { return name_; }

    void* allocate(std::size_t bytes) override {
        void* memory = nullptr;
        check(cudaMalloc(&memory, bytes), "allocating GPU memory");
        return memory;
    }

    // Whatever makes this fail makes the next checked call fail too.
    void release(void* memory) noexcept override { cudaFree(memory); }

    void upload(void* to, const void* from, std::size_t bytes) override {
        check(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice), "copying to the GPU");
    }

    void download(void* to, const void* from, std::size_t bytes) override {
        check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost), "reading the GPU's result");
    }

    void copy(void* to, const void* from, std::size_t bytes) override {
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice), "copying within the GPU");
    }

    void launch(const Kernel& kernel) override {
        std::visit(Launcher{}, kernel);
        check(cudaGetLastError(), "starting a kernel");
    }

    void wait() override { check(cudaDeviceSynchronize(), "running a kernel"); }

private:
    std::string name_;
};

void require_driver_and_gpu() {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    // The same error stands for a driver that is missing and for one that is old.
    if (status == cudaErrorInsufficientDriver || status == cudaErrorStubLibrary) {
        int driver = 0;
        if (status == cudaErrorStubLibrary || cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
            throw NoDevice("no NVIDIA driver is installed");
        }
        throw UnsupportedDevice("the NVIDIA driver supports CUDA " + version_text(driver) +
                                " and this build needs " + version_text(CUDART_VERSION) +
                                ", so the driver needs updating");
    }
    if (status == cudaErrorNoDevice || (status == cudaSuccess && count == 0)) {
        throw NoDevice("the NVIDIA driver finds no GPU");
    }
    check(status, "looking for a GPU");
}

} // namespace

std::unique_ptr<Device> open_cuda_device() {
    require_driver_and_gpu();
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0), "asking about the GPU");
    if (properties.major * 10 + properties.minor < oldest_capability) {
        throw UnsupportedDevice(std::string(properties.name) +
                                " is older than this build supports (compute capability 7.5 and up)");
    }
    return std::make_unique<CudaDevice>(properties.name);
}

} // namespace weightroom::gpu
