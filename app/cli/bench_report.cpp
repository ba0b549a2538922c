#include "app/cli/bench_report.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace weightroom::cli {
namespace {

constexpr double mebibyte = 1 << 20;

Json number_or_null(std::optional<double> value, double scale = 1) {
    return value ? Json(*value * scale) : Json();
}

std::string times_as_fast(std::optional<double> baseline, double seconds) {
    return baseline ? fmt::format("{:.2f}×", *baseline / seconds) : "-";
}

} // namespace

BenchReport::BenchReport(bool prints) : prints_(prints), json_(std::make_unique<Json>(Json::object())) {}

BenchReport::~BenchReport() = default;

void BenchReport::say(const std::string& line) const {
    if (prints_) {
        print_line(line);
        std::fflush(stdout);
    }
}

void BenchReport::name(const std::string& key, const std::string& text) {
    (*json_)[key] = text;
    if (json_->size() > 2) { // The model and the processor head the report.
        say("");
    }
    say(fmt::format("{}: {}", key, text));
}

void BenchReport::skip(const std::string& what, const std::string& why) {
    (*json_)["skipped"].push_back({{"what", what}, {"why", why}});
    say("");
    say(fmt::format("{} was not measured: {}", what, why));
}

void BenchReport::add(const std::string& key, std::span<const bench::SkinningTime> times) {
    constexpr std::string_view row = "  {:<10}{:>10}{:>8}{:>13}{:>11}{:>11}{:>13}";
    say("");
    say(key == "skinning"
            ? "Skinning on one thread, and its speed against a plain Eigen loop, memcpy and our own lbs"
            : "The same in the worst case, where no two vertices have the same joints");
    say(fmt::format(row, "weights", "vertices", "method", "ns a vertex", "Eigen", "memcpy", "lbs"));
    for (const bench::SkinningTime& time : times) {
        const double to_ns = 1e9 / static_cast<double>(time.vertices);
        const char* method = time.method == SkinMethod::linear ? "lbs" : "dqs";
        (*json_)[key].push_back({{"vertices", time.vertices},
                                 {"method", method},
                                 {"backend", "cpu"},
                                 {"threads", time.threads},
                                 {"weights", time.weights},
                                 {"ns_per_vertex", time.seconds * to_ns},
                                 {"baseline_ns_per_vertex", number_or_null(time.baseline_seconds, to_ns)},
                                 {"memcpy_ns_per_vertex", time.memcpy_seconds * to_ns}});
        say(fmt::format(row, time.weights, time.vertices, method, fmt::format("{:.2f}", time.seconds * to_ns),
                        times_as_fast(time.baseline_seconds, time.seconds),
                        times_as_fast(time.memcpy_seconds, time.seconds),
                        times_as_fast(time.linear_seconds, time.seconds)));
    }
}

void BenchReport::add(std::span<const bench::ThreadTime> times) {
    say("");
    say("Threads");
    say(fmt::format("  {:<10}{:>10}{:>9}{:>11}{:>13}", "work", "vertices", "threads", "ms", "against one"));
    for (const auto& [work, vertices, threads, seconds, alone] : times) {
        (*json_)["threads"].push_back({{"work", work},
                                       {"vertices", vertices},
                                       {"threads", threads},
                                       {"seconds", seconds},
                                       {"one_thread_seconds", alone}});
        say(fmt::format("  {:<10}{:>10}{:>9}{:>11.2f}{:>13}", work, vertices, threads, 1000 * seconds,
                        times_as_fast(alone, seconds)));
    }
}

void BenchReport::add(std::span<const bench::DabTime> times) {
    say("");
    say("A brush dab, with its undo record, autosave and upload");
    say(fmt::format("  {:>10}{:>9}{:>9}{:>24}", "vertices", "touched", "ms", "times the first's time"));
    for (const auto& [vertices, touched, seconds] : times) {
        (*json_)["brush"].push_back({{"vertices", vertices},
                                     {"touched", touched},
                                     {"seconds", seconds},
                                     {"baseline_seconds", times.front().seconds}});
        say(fmt::format("  {:>10}{:>9}{:>9.2f}{:>24.2f}", vertices, touched, 1000 * seconds,
                        seconds / times.front().seconds));
    }
}

void BenchReport::add(std::span<const bench::FrameTime> times) {
    say("");
    say("The viewport at 1280×720, in ms");
    say(fmt::format("  {:>10}{:>26}{:>12}{:>10}", "vertices", "opening to first picture", "new pose",
                    "drawing"));
    for (const auto& [vertices, first, pose, draw] : times) {
        (*json_)["frames"].push_back({{"vertices", vertices},
                                      {"first_seconds", first},
                                      {"pose_seconds", pose},
                                      {"draw_seconds", draw}});
        say(fmt::format("  {:>10}{:>26.0f}{:>12.2f}{:>10.1f}", vertices, 1000 * first, 1000 * pose,
                        1000 * draw));
    }
}

void BenchReport::add_window(std::optional<double> seconds) {
    (*json_)["first_frame_seconds"] = number_or_null(seconds);
    if (seconds) {
        say(fmt::format("  From starting the program to the model in its window: {:.0f} ms",
                        1000 * *seconds));
    } else {
        skip("The window's first frame", "no window could be opened.");
    }
}

void BenchReport::add(std::span<const bench::CommandTime> times) {
    say("");
    say("Whole commands, against Blender's solve alone");
    say(fmt::format("  {:<12}{:>10}{:>9}{:>12}{:>9}", "command", "vertices", "s", "Blender's s", "speed"));
    for (const auto& [command, vertices, seconds, blender] : times) {
        (*json_)["commands"].push_back({{"command", command},
                                        {"vertices", vertices},
                                        {"seconds", seconds},
                                        {"blender_seconds", number_or_null(blender)}});
        say(fmt::format("  {:<12}{:>10}{:>9.3f}{:>12}{:>9}", command, vertices, seconds,
                        blender ? fmt::format("{:.3f}", *blender) : "-", times_as_fast(blender, seconds)));
    }
    if (!times.front().blender_seconds) {
        skip("Blender's solve", "`bind --method external --solver blender` does not work here.");
    }
}

void BenchReport::add(std::span<const bench::Growth> growths) {
    const auto json_of = [](const bench::Cost& cost) {
        return Json{{"vertices", cost.vertices}, {"seconds", cost.seconds}, {"peak_bytes", cost.peak_bytes}};
    };
    say("");
    say(fmt::format("From {} vertices to {}", growths.front().small.vertices,
                    growths.front().large.vertices));
    say(fmt::format("  {:<16}{:>8}{:>8}{:>8}{:>9}{:>8}{:>8}", "command", "s", "s", "times", "MiB", "MiB",
                    "times"));
    for (const auto& [command, small, large] : growths) {
        const double small_size = static_cast<double>(small.peak_bytes) / mebibyte;
        const double large_size = static_cast<double>(large.peak_bytes) / mebibyte;
        (*json_)["growth"].push_back(
            {{"command", command}, {"small", json_of(small)}, {"large", json_of(large)}});
        say(fmt::format("  {:<16}{:>8.2f}{:>8.2f}{:>8.1f}{:>9.0f}{:>8.0f}{:>8.1f}", command, small.seconds,
                        large.seconds, large.seconds / small.seconds, small_size, large_size,
                        large_size / small_size));
    }
}

void BenchReport::add(std::span<const gpu::Timing> timings) {
    for (const gpu::Timing& timing : timings) {
        (*json_)["cuda"].push_back({{"work", timing.work},
                                    {"vertices", timing.vertices},
                                    {"seconds", timing.seconds},
                                    {"baseline", timing.baseline},
                                    {"baseline_seconds", timing.baseline_seconds}});
        say(fmt::format("  {}, {} vertices: {:.2f} times the speed of {}", timing.work, timing.vertices,
                        timing.speed(), timing.baseline));
    }
}

} // namespace weightroom::cli
