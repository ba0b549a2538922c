#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/course.h"
#include "app/paths.h"
#include "app/viewport/headless.h"
#include "app/viewport/renderer.h"
#include "engine/platform/disk.h"
#include "engine/skin/sample.h"
#include "gpu/check.h"
#include "progress/recovery.h"

namespace weightroom::cli {
namespace {

namespace fs = std::filesystem;

// Each check returns what it found, or throws what is wrong.

std::string check_gl() {
    const HeadlessContext context;
    Renderer renderer;
    const Mesh mesh{{{-1, 0, 0}, {1, 0, 0}, {0, 2, 0}}, std::vector<Vec3>(3, {0, 0, 1}), {{0, 1, 2}}};
    Figure figure = figure_of(mesh, weld(mesh), {}, mesh.positions, {});
    const Colouring plain;
    const auto draw = [&] {
        return renderer
            .picture({.figure = figure, .colouring = plain, .camera = {{0, 1, 0}, 0, 0, 5}}, {32, 32})
            .rgb;
    };
    const auto with_triangle = draw();
    figure.triangles.clear();
    if (with_triangle == draw()) {
        throw InputError(
            fmt::format("OpenGL {} draws nothing. Update the graphics driver, or set "
                        "LIBGL_ALWAYS_SOFTWARE=1.",
                        context.description()));
    }
    return fmt::format("OpenGL {} drew a test picture.", context.description());
}

std::string check_cpu() {
    const auto cpu = make_cpu_backend();
    const SkinSample sample = make_sample({.vertices = 5001, .most_influences = 8, .stretched = true});
    for (const SkinMethod method : {SkinMethod::linear, SkinMethod::dual_quaternion}) {
        PosedMesh posed;
        cpu->prepare(sample.mesh, sample.weights, WeightUse::raw)->skin(sample.matrices, method, posed);
        if (!agrees(largest_error(posed, skin_reference(sample.mesh, sample.weights, sample.matrices, method,
                                                        WeightUse::raw)))) {
            throw InputError(cpu->name() +
                             " disagrees with the reference. Delete the build folder and build again.");
        }
    }
    return cpu->name() + " agrees with the reference.";
}

std::string check_cuda() {
    const auto device = gpu::open_cuda_device();
    const gpu::CheckReport report = gpu::check_kernels(*device);
    if (!report.failures.empty()) {
        throw gpu::DeviceError(fmt::format("{} failed {} of {} cases, the first being {}", device->name(),
                                           report.failures.size(), report.cases, report.failures.front()));
    }
    return fmt::format("{} agrees with the reference in {} cases.", device->name(), report.cases);
}

/// Tries a store in the nearest folder that exists, and leaves nothing behind.
std::string check_room_for(const fs::path& file) {
    fs::path folder = fs::absolute(file).parent_path();
    while (!fs::exists(folder)) {
        folder = folder.parent_path();
    }
    std::optional<ScratchFolder> scratch;
    try {
        scratch.emplace(folder);
    } catch (const std::system_error& error) {
        throw InputError(
            fmt::format("{} cannot be made: {}. Name a file in a folder that you can write to, with --db.",
                        file.string(), error.code().message()));
    }
    progress::Store(scratch->path() / file.filename()).check_health();
    return fmt::format("{} is not there yet, and can be made.", file.string());
}

std::string check_store(const fs::path& file) {
    if (!fs::exists(file)) {
        return check_room_for(file);
    }
    progress::require_sound(file);
    progress::Store store(file);
    store.check_health();
    return fmt::format("{} is sound and writable, with {}.", file.string(),
                       counted(store.attempts().size(), "attempt", "attempts"));
}

std::string check_packs(const std::optional<fs::path>& folder) {
    Task task;
    std::string found;
    for (const Pack& pack : packs_in(folder)) {
        std::size_t solutions = 0;
        for (const auto& lesson : pack.lessons) {
            for (Seed seed = 0; !lesson->needs_model() && seed < lesson->variants.size(); ++seed) {
                const Attempt fresh = fresh_opening(lesson, seed, std::nullopt, task).attempt;
                if (!lesson->variant(seed).solution.empty()) {
                    solution_of(fresh, task);
                    ++solutions;
                }
            }
        }
        found += fmt::format("{}{} {}: {} open, and {} read.", found.empty() ? "" : " ", pack.id,
                             pack.version, counted(pack.lessons.size(), "lesson", "lessons"),
                             counted(solutions, "solution", "solutions"));
    }
    return found;
}

enum class Health : std::uint8_t { ok, absent, failed };

std::string_view word_for(Health health) {
    constexpr std::array names{"ok", "absent", "failed"};
    return names[static_cast<std::size_t>(health)];
}

struct Checkup {
    std::string_view name;
    Health health = Health::ok;
    std::string detail;
};

Checkup examine(std::string_view name, const std::function<std::string()>& check) {
    const auto on_cpu = [](const gpu::DeviceError& error) {
        return fmt::format("Skinning runs on the CPU: {}.", error.what());
    };
    try {
        return {name, Health::ok, check()};
    } catch (const gpu::NoDevice& error) {
        return {name, Health::absent, on_cpu(error)};
    } catch (const gpu::UnsupportedDevice& error) {
        return {name, Health::absent, on_cpu(error)};
    } catch (const std::exception& error) {
        return {name, Health::failed, error.what()};
    }
}

Status run_doctor(const std::optional<fs::path>& pack, const GlobalFlags& globals) {
    bool healthy = true;
    Json checks = Json::array();
    for (const Checkup& checkup :
         {examine("GL", check_gl), examine("CPU", check_cpu), examine("CUDA", check_cuda),
          examine("store", [&] { return check_store(store_or_default(globals.db)); }),
          examine("packs", [&] { return check_packs(pack); })}) {
        healthy = healthy && checkup.health != Health::failed;
        checks.push_back(
            {{"name", checkup.name}, {"status", word_for(checkup.health)}, {"detail", checkup.detail}});
        if (!globals.json) {
            print_line(fmt::format("{:<7}{:<8}{}", checkup.name, word_for(checkup.health), checkup.detail));
        }
    }
    if (globals.json) {
        print_json({{"ok", healthy}, {"checks", checks}});
    }
    return healthy ? Status::done : Status::check_failed;
}

} // namespace

Command doctor_command() {
    const auto pack = std::make_shared<std::optional<fs::path>>();
    return {"doctor",
            "Check OpenGL, the back ends, the progress store and the packs",
            {pack_flag(*pack)},
            running(pack, run_doctor)};
}

} // namespace weightroom::cli
