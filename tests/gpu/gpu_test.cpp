#include <doctest/doctest.h>

#include "engine/diagnose/diagnose.h"
#include "engine/edit/smooth.h"
#include "engine/io/model.h"
#include "engine/skin/sample.h"
#include "gpu/check.h"
#include "gpu/choose.h"
#include "gpu/device_skin.h"
#include "gpu/timing.h"
#include "tests/gpu/host_device.h"
#include "tests/support/tube.h"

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

    /// Both of these are large enough to be sent to the device.
    bool sweeps_rightly() const {
        const Gauges gauges = gauges_of(sample, 6);
        const PoseTable poses = poses_of(sample, 200);
        return backend->sweep(gauges, poses) == cpu_backend().sweep(gauges, poses);
    }

    bool smooths_rightly() const {
        SmoothingPatch found = patch_of(make_sample({.vertices = 9000, .most_influences = 2, .joints = 3}));
        SmoothingPatch expected = found;
        backend->smooth(found, 10);
        cpu_backend().smooth(expected, 10);
        return found.rows == expected.rows;
    }

    /// Skinning before and after an edit, a sweep and a smoothing.
    bool does_all_rightly() {
        const auto skinner = prepare();
        const bool before = skins_rightly(*skinner);
        sample.weights[77] = {{3, 1}};
        skinner->reweigh(sample.weights, std::array{VertexId{77}});
        return before && skins_rightly(*skinner) && sweeps_rightly() && smooths_rightly();
    }

    void check_on_cpu(const std::string& cause) const {
        CHECK(backend->name() == make_cpu_backend()->name());
        CHECK_MESSAGE(backend->notice().find(cause) != std::string::npos, backend->notice());
    }

    SkinSample sample = make_sample({.vertices = 640});
    HostDevice* device = nullptr;
    std::unique_ptr<Backend> backend;
};

/// Spoils the results of skinning.
auto spoiling(const std::function<void(const gpu::SkinJob&)>& spoil) {
    return [spoil](const gpu::Kernel& kernel) {
        if (const gpu::SkinJob* job = test::skin_job_of(kernel)) {
            spoil(*job);
        }
    };
}

/// Spoils one number of what any kernel gives, by as little as will be noticed.
void spoil_slightly(const gpu::Kernel& kernel) {
    if (const gpu::SkinJob* job = test::skin_job_of(kernel)) {
        job->normals[job->threads - 1].y += 0.001F;
    } else if (const auto* read = std::get_if<gpu::ReadKernel>(&kernel)) {
        read->by_batch[0].total += 0.01F;
    } else if (const auto* merge = std::get_if<gpu::MergeKernel>(&kernel)) {
        merge->readings[0].most = std::nextafter(merge->readings[0].most, INFINITY);
    } else {
        std::get<gpu::SmoothKernel>(kernel).after.at(0, 0).weight *= 0.999F;
    }
}

template <typename Error>
std::unique_ptr<gpu::Device> refuse() {
    throw Error("some reason");
}

} // namespace

TEST_CASE("the kernels' code agrees with the reference over the whole launch grid") {
    HostDevice device;
    const gpu::CheckReport report = gpu::check_kernels(device);
    CHECK(report.cases == 504);
    for (const std::string& failure : report.failures) {
        FAIL_CHECK(failure);
    }
}

TEST_CASE("in the kernels a 50/50 twist shrinks to cos(θ/2), or keeps its radius under dual quaternions") {
    HostDevice device;
    const Mesh mesh{.positions = {{0, 1, 0}}, .normals = {{0, 1, 0}}};
    const PackedSkin packed(mesh, {{{0, 0.5F}, {1, 0.5F}}}, WeightUse::normalized);
    const auto skinner = std::make_unique<gpu::DeviceSkin>(device, packed);
    for (const float degrees : {20.0F, 90.0F, 160.0F, 180.0F}) {
        const std::vector<Affine> matrices{{}, compose({}, turn_about({1, 0, 0}, degrees))};
        PosedMesh posed;
        skinner->skin(matrices, SkinMethod::linear, posed);
        CHECK(length(posed.positions[0]) == doctest::Approx(std::cos(to_radians(degrees / 2))));
        skinner->skin(matrices, dual, posed);
        CHECK(length(posed.positions[0]) == doctest::Approx(1));
    }
}

TEST_CASE("a sound device is named, and does all three kinds of work") {
    Bench bench;
    const HostDevice& device = *bench.device;
    const auto launches = [&] {
        return std::array{device.launches_of<gpu::SkinKernel<Blending::rigid_dual>>(),
                          device.launches_of<gpu::MergeKernel>(), device.launches_of<gpu::SmoothKernel>()};
    };
    const auto before = launches();
    CHECK(bench.does_all_rightly());
    CHECK(launches() == std::array{before[0] + 2, before[1] + 1, before[2] + 10});
    CHECK(bench.backend->name() == "CUDA (host)");
    CHECK(bench.backend->notice().empty());
}

TEST_CASE("a diagnosis and a smoothing use the device, and give what the CPU gives") {
    const Bench bench;
    const Rig rig = test::make_tube(300, 64);
    Task task;
    const Body body = make_body(rig.mesh, rig.skeleton, task);
    Weights found(rig.weights.size(), {{0, 0.2F}, {1, 0.3F}, {2, 0.3F}});
    found[5000] = {{1, 1}};
    Weights expected = found;
    const int passes = bench.device->launches_of<gpu::SmoothKernel>();
    smooth_weights(found, body.surface, 4, {}, *bench.backend);
    smooth_weights(expected, body.surface, 4);
    CHECK(bench.device->launches_of<gpu::SmoothKernel>() == passes + 4);
    CHECK(found == expected);

    // Every vertex is short of 1, so the whole tube is swept at every moment of the clip.
    Model model = model_of({rig.mesh, rig.skeleton, found});
    model.clips.push_back({.channels = {{.node = model.joint_nodes[1].node,
                                         .property = Property::translation,
                                         .width = 3,
                                         .times = {0, 5},
                                         .values = {0, 0, 0, 0, 9, 0}}}});
    const int sweeps = bench.device->launches_of<gpu::MergeKernel>();
    const std::vector<Finding> on_device = diagnose(body, found, {4, &model, bench.backend.get()}, task);
    const std::vector<Finding> on_cpu = diagnose(body, found, {4, &model}, task);
    CHECK(bench.device->launches_of<gpu::MergeKernel>() > sweeps);
    CHECK(std::ranges::equal(on_device, on_cpu, [](const Finding& a, const Finding& b) {
        return a.rank == b.rank && a.moment == b.moment && a.worst == b.worst && a.why == b.why;
    }));
    CHECK(bench.backend->notice().empty());
}

TEST_CASE("a pose uploads its palette, and an edit the blocks that it touched") {
    Bench bench;
    bench.sample = make_sample({.vertices = 20000, .in_runs = true});
    const auto skinner = bench.prepare();
    bench.device->uploaded_bytes = 0;
    CHECK(bench.skins_rightly(*skinner));
    CHECK(std::exchange(bench.device->uploaded_bytes, 0) == sizeof(Quad) * 2 * 17);

    const std::array<VertexId, 3> changed{5, 6, 19000};
    for (const VertexId vertex : changed) {
        bench.sample.weights[vertex] = {{9, 1}};
    }
    skinner->reweigh(bench.sample.weights, changed);
    // Two blocks, each of the four joints that were there, the new one and the still one.
    CHECK(bench.device->uploaded_bytes <= 2 * (6 * (sizeof(Lanes) + 4) + sizeof(BlockWeights)));
    CHECK(bench.skins_rightly(*skinner));
    CHECK(bench.backend->notice().empty());
}

TEST_CASE("the device follows so many edits that its rows are laid out anew") {
    Bench bench;
    const auto skinner = bench.prepare();
    for (VertexId edit = 0; edit < 600; ++edit) {
        const VertexId vertex = edit * 37 % 640;
        set_weight(bench.sample.weights[vertex], static_cast<JointId>(edit % 16), 0.5F);
        skinner->reweigh(bench.sample.weights, std::array{vertex});
        CHECK((edit % 20 != 0 || bench.skins_rightly(*skinner)));
    }
    CHECK(bench.backend->notice().empty());
}

TEST_CASE("whichever call to the device fails after the start, the CPU carries on and says why") {
    Bench sound;
    const int at_start = sound.device->calls;
    CHECK(sound.does_all_rightly());
    REQUIRE(sound.device->calls > at_start + 50);
    for (int call = at_start; call < sound.device->calls; ++call) {
        INFO("call ", call);
        Bench bench([&](HostDevice& device) { device.failing_call = call; });
        CHECK(bench.does_all_rightly());
        bench.check_on_cpu("fell off the bus");
    }
}

TEST_CASE("a call that fails during the test at the start leaves all to the CPU") {
    const int at_start = Bench().device->calls;
    for (int call = 0; call < at_start; call += 7) {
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

TEST_CASE("one wrong number from any kernel fails the test at the start") {
    for (std::size_t faulty = 0; faulty < std::variant_size_v<gpu::Kernel>; ++faulty) {
        INFO("kernel ", faulty);
        const Bench bench([&](HostDevice& device) {
            device.tamper = [faulty](const gpu::Kernel& kernel) {
                if (kernel.index() == faulty) {
                    spoil_slightly(kernel);
                }
            };
        });
        bench.check_on_cpu("on a test mesh, the GPU and the CPU disagree");
        CHECK(bench.skins_rightly(*bench.prepare()));
    }
}

TEST_CASE("a sweep or a smoothing that later comes back as nonsense is done again on the CPU") {
    const Bench sweeping;
    sweeping.device->tamper = [](const gpu::Kernel& kernel) {
        if (const auto* read = std::get_if<gpu::ReadKernel>(&kernel)) {
            std::fill_n(read->by_batch, read->threads, GaugeReading{});
        }
    };
    CHECK(sweeping.sweeps_rightly());
    sweeping.check_on_cpu("disagree about a pose");

    const Bench smoothing;
    smoothing.device->tamper = [](const gpu::Kernel& kernel) {
        std::get<gpu::SmoothKernel>(kernel).after.at(9, 0).joint = 500;
    };
    CHECK(smoothing.smooths_rightly());
    smoothing.check_on_cpu("impossible");
}

TEST_CASE("the timings launch each kind of kernel, and each has its baseline") {
    HostDevice device;
    const std::vector<gpu::Timing> timings =
        gpu::time_kernels(device, {.skinned = 100, .swept = 70, .poses = 5});
    REQUIRE(timings.size() == 4);
    CHECK(device.launches_of<gpu::SkinKernel<Blending::linear>>() > 0);
    CHECK(device.launches_of<gpu::SkinKernel<Blending::rigid_dual>>() > 0);
    CHECK(device.launches_of<gpu::ReadKernel>() > 0);
    CHECK(device.launches_of<gpu::SmoothKernel>() > 0);
    CHECK(timings[0].baseline.starts_with("a copy"));
    CHECK(timings[2].baseline.starts_with("the CPU"));
}

TEST_CASE("results that go wrong later are caught before they are used") {
    for (const float error : {0.01F, std::nanf("")}) {
        const Bench bench;
        const auto skinner = bench.prepare();
        bench.device->tamper = spoiling([&](const gpu::SkinJob& job) {
            for (std::uint32_t vertex = gpu::block_threads; vertex < job.threads; ++vertex) {
                job.positions[vertex].z += error;
            }
        });
        CHECK(bench.skins_rightly(*skinner));
        bench.check_on_cpu("disagree about vertex");
    }
}

TEST_CASE("a single wrong vertex is found as the poses go by") {
    const Bench bench;
    const auto skinner = bench.prepare();
    bench.device->tamper = spoiling([](const gpu::SkinJob& job) { job.positions[37].x += 1; });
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
