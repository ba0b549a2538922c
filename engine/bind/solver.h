#pragma once

// An external solver is another program that binds: it is given a GLB and writes one. Its command comes from
// the user's own settings, and never from a pack, a model or an Action.

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace weightroom {

struct ExternalSolver {
    std::string name;
    /// The program and its arguments, which no shell sees. {in} and {out} stand for the two files.
    std::vector<std::string> command;
    std::filesystem::path folder; ///< Where it runs. By default a temporary one.
    std::chrono::seconds time_limit{600};
    bool operator==(const ExternalSolver&) const = default;
};

} // namespace weightroom
