#pragma once

// Memory, temporary folders and other programs. These calls are particular to POSIX systems.

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/task.h"

namespace weightroom {

/// Has the allocator keep some freed memory for use again, and take more in large steps. Fetching it from the
/// system page by page is otherwise a tenth of a bind.
void keep_freed_memory();

/// A fresh folder of the user's own, which is removed with this object.
class ScratchFolder {
public:
    /// By default among the system's temporary files. Throws std::system_error.
    explicit ScratchFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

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
