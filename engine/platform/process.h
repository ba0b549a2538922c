#pragma once

// Running other programs, and being interrupted.

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/task.h"

namespace weightroom {

struct Launch {
    std::vector<std::string> command; ///< No shell sees it. The program is looked for on the PATH.
    std::filesystem::path folder;     ///< Where it runs.
    std::filesystem::path log;        ///< Gets all that it prints.
    std::chrono::milliseconds time_limit{};
    std::function<bool()> until; ///< If given, the program is ended once this holds.
};

struct Ending {
    enum class Cause : std::uint8_t { exit, signal, time_limit, dismissed };
    Cause cause = Cause::exit;
    int number = 0;             ///< The exit status, or the signal.
    std::size_t peak_bytes = 0; ///< The most memory that it had held at the last look, where the system says.
};

/// Runs a program, and leaves nothing that it started running, whether it ends, is late or is cancelled.
/// Throws std::system_error when it cannot be started.
Ending run_program(const Launch& launch, Task& task);

/// While this lives, Ctrl+C and a request to terminate cancel the task, so that the work can tidy up.
class CancelOnInterrupt {
public:
    explicit CancelOnInterrupt(Task& task);
    ~CancelOnInterrupt();
    CancelOnInterrupt(const CancelOnInterrupt&) = delete;
    CancelOnInterrupt& operator=(const CancelOnInterrupt&) = delete;
};

} // namespace weightroom
