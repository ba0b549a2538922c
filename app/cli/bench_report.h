#pragma once

#include <memory>

#include "app/bench/measures.h"
#include "app/cli/output.h"
#include "gpu/timing.h"

namespace weightroom::cli {

/// Gathers measurements as JSON, and may print each as a table as it comes.
class BenchReport {
public:
    explicit BenchReport(bool prints);
    ~BenchReport();

    /// Of the model or the machine.
    void name(const std::string& key, const std::string& text);
    void skip(const std::string& what, const std::string& why);

    void add(const std::string& key, std::span<const bench::SkinningTime> times);
    void add(std::span<const bench::ThreadTime> times);
    void add(std::span<const bench::DabTime> times);
    void add(std::span<const bench::FrameTime> times);
    void add_window(std::optional<double> seconds);
    void add(std::span<const bench::CommandTime> times);
    void add(std::span<const bench::Growth> growths);
    void add(std::span<const gpu::Timing> timings);

    const Json& json() const { return *json_; }

private:
    void say(const std::string& line) const;

    bool prints_;
    std::unique_ptr<Json> json_;
};

} // namespace weightroom::cli
