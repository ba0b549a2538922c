#include "engine/platform/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <optional>

#include "engine/platform/process_status.h"

namespace weightroom {
namespace {

/// A program at the head of a process group of its own. The whole group ends with this object.
class ProcessGroup {
public:
    explicit ProcessGroup(const Launch& launch) {
        std::vector<std::string> words = launch.command;
        std::vector<char*> arguments;
        arguments.reserve(words.size() + 1);
        for (std::string& word : words) {
            arguments.push_back(word.data());
        }
        arguments.push_back(nullptr);

        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, launch.log.c_str(),
                                         O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
        posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
        posix_spawn_file_actions_addchdir_np(&files, launch.folder.c_str());
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        const int error =
            posix_spawnp(&leader_, arguments.front(), &files, &attributes, arguments.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&files);
        if (error != 0) {
            throw std::system_error(error, std::generic_category());
        }
    }
    ~ProcessGroup() {
        kill(-leader_, SIGKILL);
        while (waitpid(leader_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;

    /// The leader is not reaped here, so its number cannot pass to another process before the group is ended.
    std::optional<Ending> ending() const {
        siginfo_t info{};
        if (waitid(P_PID, static_cast<id_t>(leader_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 &&
            errno != EINTR) {
            throw std::system_error(errno, std::generic_category());
        }
        if (info.si_pid == 0) {
            return std::nullopt;
        }
        return Ending{info.si_code == CLD_EXITED ? Ending::Cause::exit : Ending::Cause::signal,
                      info.si_status};
    }

    /// For so long, or until the leader ends. Where the system cannot tell of that, it only sleeps.
    void wait(std::chrono::milliseconds pause) const {
        pollfd leader{static_cast<int>(syscall(SYS_pidfd_open, leader_, 0)), POLLIN, 0};
        poll(&leader, 1, static_cast<int>(pause.count()));
        if (leader.fd >= 0) {
            close(leader.fd);
        }
    }

    /// What `waitid` reports would not do: it starts from the peak of this program, which made the other.
    std::size_t peak_bytes() const { return status_bytes(std::to_string(leader_), "VmHWM:"); }

private:
    pid_t leader_ = 0;
};

constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};
std::atomic<Task*> interruptible{nullptr};

void cancel_interruptible(int /*signal*/) {
    if (Task* task = interruptible) {
        task->cancel();
    }
}

/// A signal that the user chose to ignore, as `nohup` does, stays ignored.
void handle_interrupts(void (*handler)(int)) {
    for (const int signal : interrupts) {
        if (std::signal(signal, handler) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

} // namespace

Ending run_program(const Launch& launch, Task& task) {
    // How far another program has got cannot be known, so the share only shows that time is passing.
    constexpr std::chrono::duration<float> half_way{10};
    constexpr std::chrono::milliseconds pause{10};
    const ProcessGroup group(launch);
    const auto start = std::chrono::steady_clock::now();
    std::size_t peak = 0;
    for (;;) {
        if (const std::optional<Ending> ending = group.ending()) {
            return {ending->cause, ending->number, peak};
        }
        if (launch.until && launch.until()) {
            return {Ending::Cause::dismissed, 0, peak};
        }
        peak = std::max(peak, group.peak_bytes());
        const auto spent = std::chrono::steady_clock::now() - start;
        if (spent > launch.time_limit) {
            return {Ending::Cause::time_limit};
        }
        task.report(spent / (spent + half_way));
        group.wait(pause);
    }
}

CancelOnInterrupt::CancelOnInterrupt(Task& task) {
    interruptible = &task;
    handle_interrupts(cancel_interruptible);
}

CancelOnInterrupt::~CancelOnInterrupt() {
    handle_interrupts(SIG_DFL);
    interruptible = nullptr;
}

} // namespace weightroom
