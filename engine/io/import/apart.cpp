#include "engine/io/import/apart.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>

namespace weightroom {
namespace {

/// Several times what the largest model that the limits allow takes.
constexpr unsigned most_seconds = 300;

/// The child's exit status says what it left in the file: a refusal's text; or the GLB and then each warning.
/// Every text follows its length.
enum Ending : std::uint8_t { imported, refused, failed };

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

bool put(std::FILE* file, std::string_view text) {
    const std::size_t size = text.size();
    return std::fwrite(&size, sizeof size, 1, file) == 1 && std::fwrite(text.data(), 1, size, file) == size &&
           std::fflush(file) == 0;
}

std::optional<std::string> take(std::FILE* file) {
    std::size_t size = 0;
    if (std::fread(&size, sizeof size, 1, file) != 1) {
        return std::nullopt;
    }
    std::string text(size, '\0');
    return std::fread(text.data(), 1, size, file) == size ? std::optional(std::move(text)) : std::nullopt;
}

/// A crash ends the child at once, with no handler, message or core file, and so does its parent's end.
void die_quietly() {
    for (const int fault : {SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL, SIGALRM}) {
        std::signal(fault, SIG_DFL);
    }
    ::prctl(PR_SET_DUMPABLE, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::close(STDERR_FILENO);
    ::alarm(most_seconds);
}

Ending run_child(const std::function<Imported()>& import, std::FILE* file) {
    die_quietly();
    try {
        const Imported result = import();
        bool whole = put(file, result.glb);
        for (const std::string& warning : result.warnings) {
            whole = whole && put(file, warning);
        }
        return whole ? imported : failed;
    } catch (const Unreadable& refusal) {
        return put(file, refusal.what()) ? refused : failed;
    } catch (...) {
        return failed;
    }
}

} // namespace

std::optional<Imported> import_apart(const std::function<Imported()>& import) {
    const File file(::fdopen(::memfd_create("import", MFD_CLOEXEC), "w+"), std::fclose);
    const pid_t child = file ? ::fork() : -1;
    if (child < 0) {
        throw Unreadable("reading it needs a second process, which could not be started (" +
                         std::generic_category().message(errno) + "). Close other programs and try again.");
    }
    if (child == 0) {
        ::_exit(run_child(import, file.get()));
    }
    int status = -1;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    const bool ended_well = WIFEXITED(status) && WEXITSTATUS(status) != failed;
    std::optional<std::string> first =
        ended_well && std::fseek(file.get(), 0, SEEK_SET) == 0 ? take(file.get()) : std::nullopt;
    if (!first) {
        return std::nullopt;
    }
    if (WEXITSTATUS(status) == refused) {
        throw Unreadable(*first);
    }
    Imported result{std::move(*first)};
    while (auto warning = take(file.get())) {
        result.warnings.push_back(std::move(*warning));
    }
    return result;
}

} // namespace weightroom
