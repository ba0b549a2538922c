#include "engine/platform/apart.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>

#include "engine/platform/process_status.h"

namespace weightroom {
namespace {

/// A copy that waits uses no processor time, so the clock ends it: late enough to spare one on a busy
/// machine.
constexpr unsigned clock_to_processor_time = 20;

/// Every text follows its length.
bool put_text(std::FILE* file, std::string_view text) {
    const std::size_t size = text.size();
    return std::fwrite(&size, sizeof size, 1, file) == 1 && std::fwrite(text.data(), 1, size, file) == size;
}

std::optional<std::string> take_text(std::FILE* file) {
    std::size_t size = 0;
    if (std::fread(&size, sizeof size, 1, file) != 1) {
        return std::nullopt;
    }
    std::string text(size, '\0');
    return std::fread(text.data(), 1, size, file) == size ? std::optional(std::move(text)) : std::nullopt;
}

/// A crash ends the copy at once, with no handler, message or core file, and so does its parent's end.
void confine(Allowance allowance) {
    const auto seconds = static_cast<unsigned>(allowance.processor_time.count());
    const rlimit time{seconds, seconds};
    ::setrlimit(RLIMIT_CPU, &time);
    if (const std::size_t held = status_bytes("self", "VmData:"); held > 0) {
        const rlimit memory{held + allowance.bytes, held + allowance.bytes};
        ::setrlimit(RLIMIT_DATA, &memory); // It fails where the user's own limit is lower.
    }
    for (const int fault : {SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL, SIGALRM}) {
        std::signal(fault, SIG_DFL);
    }
    ::prctl(PR_SET_DUMPABLE, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::close(STDERR_FILENO);
    ::alarm(seconds * clock_to_processor_time);
}

bool work_into(std::FILE* file, const std::function<std::vector<std::string>()>& work) {
    try {
        bool whole = true;
        for (const std::string& text : work()) {
            whole = whole && put_text(file, text);
        }
        return whole && std::fflush(file) == 0;
    } catch (...) {
        return false;
    }
}

} // namespace

std::optional<std::vector<std::string>> run_apart(const std::function<std::vector<std::string>()>& work,
                                                  Allowance allowance) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
        ::fdopen(::memfd_create("apart", MFD_CLOEXEC), "w+"), std::fclose);
    const pid_t copy = file ? ::fork() : -1;
    if (copy < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    if (copy == 0) {
        confine(allowance);
        ::_exit(work_into(file.get(), work) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    while (::waitpid(copy, &status, 0) < 0 && errno == EINTR) {
    }
    if (!WIFEXITED(status) || WEXITSTATUS(status) != EXIT_SUCCESS ||
        std::fseek(file.get(), 0, SEEK_SET) != 0) {
        return std::nullopt;
    }
    std::vector<std::string> texts;
    while (auto text = take_text(file.get())) {
        texts.push_back(std::move(*text));
    }
    return texts;
}

} // namespace weightroom
