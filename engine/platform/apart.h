#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace weightroom {

struct Allowance {
    std::chrono::seconds processor_time{};
    std::size_t bytes = 0; ///< Of memory, beyond what the program holds already.
};

/// Does the work in a copy of this process, so that a library that crashes, hangs or takes all the memory
/// cannot take the program with it. Gives nothing if that happened, or if the work threw. Only the calling
/// thread exists in the copy, so the work may use no thread pool. Throws std::system_error when no copy can
/// be made.
std::optional<std::vector<std::string>> run_apart(const std::function<std::vector<std::string>()>& work,
                                                  Allowance allowance);

} // namespace weightroom
