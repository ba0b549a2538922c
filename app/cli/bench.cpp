#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/bench/refine.h"
#include "app/cli/bench_report.h"
#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/viewport/headless.h"
#include "engine/bind/bind.h"
#include "engine/body.h"
#include "engine/platform/process.h"

namespace weightroom::cli {
namespace {

struct BenchRequest {
    std::string model = "builtin:human";
    std::vector<bench::Part> parts;

    bool wants(bench::Part part) const {
        return parts.empty() ? part != bench::Part::million : std::ranges::count(parts, part) > 0;
    }
};

bench::Specimen specimen_of(const std::string& source, Task& task) {
    constexpr float bent_share = 0.3F;
    bench::Specimen specimen{.name = source, .rig = bench::welded_rig(upright_rig(open_input(source)))};
    if (std::filesystem::is_regular_file(source)) {
        specimen.file = source;
    }
    Rig& rig = specimen.rig;
    naming_input(source, [&] {
        const Body body = make_body(rig.mesh, rig.skeleton, task);
        if (std::ranges::all_of(rig.weights, &Influences::empty)) {
            rig.weights = bind_within(body, rig.weights, {}, {}, task);
        }
    });
    for (JointId joint = 0; joint < rig.skeleton.size(); ++joint) {
        specimen.pose.set(joint, Axis::bend, bent_share * rig.skeleton[joint].motion(Axis::bend).max_degrees);
    }
    return specimen;
}

void bench_viewport(const BenchRequest& request, const bench::Specimen& specimen, BenchReport& report,
                    Task& task) {
    std::optional<HeadlessContext> context;
    try {
        context.emplace();
    } catch (const InputError& error) {
        report.skip("The viewport", error.what());
        return;
    }
    report.name("renderer", context->description());
    if (request.wants(bench::Part::brush)) {
        report.add(bench::time_dabs(specimen, task));
    }
    if (request.wants(bench::Part::frames)) {
        report.add(bench::time_frames(specimen, task));
        report.add_window(bench::time_window(specimen, task));
    }
}

void bench_cuda(BenchReport& report) {
    try {
        const auto device = gpu::open_cuda_device();
        report.name("gpu", device->name());
        report.add(gpu::time_kernels(*device));
    } catch (const gpu::DeviceError& error) {
        report.skip("CUDA", std::string(error.what()) + ".");
    }
}

void measure_all(const BenchRequest& request, BenchReport& report, Task& task) {
    const bench::Specimen specimen = specimen_of(request.model, task);
    report.name("model", specimen.name);
    report.name("cpu", cpu_backend().name());
    if (request.wants(bench::Part::skinning)) {
        report.add("skinning", bench::time_skinning(specimen));
        report.add("scattered_skinning", bench::time_scattered_skinning());
        task.report(0);
    }
    if (request.wants(bench::Part::threads)) {
        report.add(bench::time_threads(specimen, task));
    }
    if (request.wants(bench::Part::brush) || request.wants(bench::Part::frames)) {
        bench_viewport(request, specimen, report, task);
    }
    if (request.wants(bench::Part::commands)) {
        report.add(bench::time_commands(specimen, task));
    }
    if (request.wants(bench::Part::growth)) {
        report.add(bench::time_growth(specimen, 0, task));
    }
    if (request.wants(bench::Part::million)) {
        report.add(bench::time_growth(specimen, 100'000, task));
    }
    if (request.wants(bench::Part::cuda)) {
        bench_cuda(report);
    }
}

Status run_bench(const BenchRequest& request, const GlobalFlags& globals) {
    BenchReport report(!globals.json);
    Task task;
    const CancelOnInterrupt tidy_up(task);
    try {
        measure_all(request, report, task);
    } catch (const Cancelled&) {
        throw InputError("The benchmark was interrupted.");
    }
    if (globals.json) {
        print_json(report.json());
    }
    return Status::done;
}

} // namespace

Command bench_command() {
    const auto request = std::make_shared<BenchRequest>();
    return {"bench",
            "Measure the engine's speed, each figure beside a baseline from the same run",
            {{"--model", "FILE", "The character to measure on (default builtin:human)",
              store_text(request->model)},
             {"--only", "PART", "One of " + names_of(bench::all_parts) + ". By default, all but million",
              [request](const std::string& text) {
                  request->parts.push_back(parse_choice(text, bench::all_parts));
              },
              Presence::repeated}},
            running(request, run_bench)};
}

} // namespace weightroom::cli
