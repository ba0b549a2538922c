#include <doctest/doctest.h>

#include "engine/skin/sample.h"
#include "gpu/check.h"
#include "gpu/choose.h"
#include "gpu/device_skinner.h"
#include "tests/gpu/host_device.h"

using namespace weightroom;
using test::HostDevice;

namespace {

constexpr SkinMethod dual = SkinMethod::dual_quaternion;

/// A back end on a HostDevice, which `set_up` sees before the back end does.
struct Bench {
    Bench() : Bench([](HostDevice&) {}) {}
    explicit Bench(const std::function<void(HostDevice&)>& set_up) {
        backend = choose_backend(BackendChoice::automatic, [this, set_up] {
            auto made = std::make_unique<HostDevice>();
            device = made.get();
            set_up(*made);
            return made;
        });
    }

    std::unique_ptr<Skinner> prepare() const {
        return backend->prepare(sample.mesh, sample.weights, WeightUse::normalized);
    }

    bool skins_rightly(Skinner& skinner) const {
        PosedMesh posed;
        skinner.skin(sample.matrices, dual, posed);
        return agrees(largest_error(posed, skin_reference(sample.mesh, sample.weights, sample.matrices, dual,
                                                          WeightUse::normalized)));
    }

    void check_on_cpu(const std::string& cause) const {
        CHECK(backend->name() == make_cpu_backend()->name());
        CHECK_MESSAGE(backend->notice().find(cause) != std::string::npos, backend->notice());
    }

    SkinSample sample = make_sample({.vertices = 640});
    HostDevice* device = nullptr;
    std::unique_ptr<Backend> backend;
};

template <typename Error>
std::unique_ptr<gpu::Device> refuse() {
    throw Error("some reason");
}

} // namespace

TEST_CASE("the kernels' code agrees with the reference over the whole launch grid") {
    HostDevice device;
    const gpu::CheckReport report = gpu::check_kernels(device);
    CHECK(report.cases == 168);
    for (const std::string& failure : report.failures) {
        FAIL_CHECK(failure);
    }
}

TEST_CASE("the check notices one wrong normal") {
    HostDevice device;
    device.tamper = [](SkinMethod, const gpu::KernelArguments& result) {
        result.posed_normals[result.vertices - 1].y += 0.001F;
    };
    // All but the eight cases that have no vertices.
    CHECK(gpu::check_kernels(device).failures.size() == 160);
}

TEST_CASE("in the kernels a 50/50 twist shrinks to cos(θ/2), or keeps its radius under dual quaternions") {
    HostDevice device;
    const Mesh mesh{.positions = {{0, 1, 0}}, .normals = {{0, 1, 0}}};
    const auto skinner = gpu::prepare_on(device, mesh, {{{0, 0.5F}, {1, 0.5F}}}, WeightUse::normalized);
    for (const float degrees : {20.0F, 90.0F, 160.0F, 180.0F}) {
        const std::vector<Affine> matrices{{}, compose({}, turn_about({1, 0, 0}, degrees))};
        PosedMesh posed;
        skinner->skin(matrices, SkinMethod::linear, posed);
        CHECK(length(posed.positions[0]) == doctest::Approx(std::cos(to_radians(degrees / 2))));
        skinner->skin(matrices, dual, posed);
        CHECK(length(posed.positions[0]) == doctest::Approx(1));
    }
}

TEST_CASE("a sound device is named, and does the work") {
    const Bench bench;
    const auto skinner = bench.prepare();
    const int calls = bench.device->calls;
    CHECK(bench.skins_rightly(*skinner));
    CHECK(bench.device->calls > calls);
    CHECK(bench.backend->name() == "CUDA (host)");
    CHECK(bench.backend->notice().empty());
}

TEST_CASE("whichever call to the device fails, at the start or later, the CPU carries on and says why") {
    const Bench sound;
    CHECK(sound.skins_rightly(*sound.prepare()));
    REQUIRE(sound.device->calls > 30);
    for (int call = 0; call < sound.device->calls; ++call) {
        INFO("call ", call);
        const Bench bench([&](HostDevice& device) { device.failing_call = call; });
        CHECK(bench.skins_rightly(*bench.prepare()));
        bench.check_on_cpu("fell off the bus");
    }
}

TEST_CASE("after one skinner fails, no other touches the device") {
    const Bench bench;
    const auto first = bench.prepare();
    const auto second = bench.prepare();
    bench.device->failing_call = bench.device->calls;
    CHECK(bench.skins_rightly(*first));
    const int calls = bench.device->calls;
    CHECK(bench.skins_rightly(*second));
    CHECK(bench.skins_rightly(*bench.prepare()));
    CHECK(bench.device->calls == calls);
}

TEST_CASE("one wrong normal from either kernel fails the test at the start") {
    for (const SkinMethod faulty : {SkinMethod::linear, dual}) {
        const Bench bench([&](HostDevice& device) {
            device.tamper = [faulty](SkinMethod method, const gpu::KernelArguments& result) {
                result.posed_normals[result.vertices - 1].x += method == faulty ? 0.01F : 0;
            };
        });
        bench.check_on_cpu("disagree about a test mesh");
        CHECK(bench.skins_rightly(*bench.prepare()));
    }
}

TEST_CASE("results that go wrong later are caught before they are used") {
    for (const float error : {0.01F, std::nanf("")}) {
        const Bench bench;
        const auto skinner = bench.prepare();
        bench.device->tamper = [&](SkinMethod, const gpu::KernelArguments& result) {
            for (std::uint32_t vertex = gpu::block_threads; vertex < result.vertices; ++vertex) {
                result.posed_positions[vertex].z += error;
            }
        };
        CHECK(bench.skins_rightly(*skinner));
        bench.check_on_cpu("disagree about vertex");
    }
}

TEST_CASE("a single wrong vertex is found as the poses go by") {
    const Bench bench;
    const auto skinner = bench.prepare();
    bench.device->tamper = [](SkinMethod, const gpu::KernelArguments& result) {
        result.posed_positions[37].x += 1;
    };
    PosedMesh posed;
    for (int pose = 0; pose < 20; ++pose) {
        skinner->skin(bench.sample.matrices, dual, posed);
    }
    bench.check_on_cpu("vertex 37");
}

TEST_CASE("having no GPU is only remarked on when CUDA was asked for") {
    CHECK(choose_backend(BackendChoice::automatic, refuse<gpu::NoDevice>)->notice().empty());
    CHECK(choose_backend(BackendChoice::cuda, refuse<gpu::NoDevice>)->notice() ==
          "Skinning runs on the CPU, not CUDA: some reason.");
    CHECK_FALSE(choose_backend(BackendChoice::automatic, refuse<gpu::UnsupportedDevice>)->notice().empty());
    CHECK(choose_backend(BackendChoice::cpu, refuse<gpu::DeviceError>)->notice().empty());
}

TEST_CASE("asking for CUDA on this machine gives CUDA or a reason, and right results either way") {
    Bench bench;
    bench.backend = choose_backend(BackendChoice::cuda);
    CHECK(bench.skins_rightly(*bench.prepare()));
    CHECK(bench.backend->name().starts_with("CUDA") == bench.backend->notice().empty());
}
