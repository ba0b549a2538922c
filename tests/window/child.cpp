#include "tests/window/child.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

namespace weightroom::test {
namespace {

std::vector<char*> c_strings(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_with(const std::map<std::string, std::string>& changes) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        if (!changes.contains(text.substr(0, text.find('=')))) {
            entries.push_back(text);
        }
    }
    for (const auto& change : changes) {
        entries.push_back(change.first + "=" + change.second);
    }
    return entries;
}

} // namespace

Child::Child(const std::vector<std::string>& command, const std::map<std::string, std::string>& environment,
             const std::filesystem::path& log) {
    std::vector<std::string> words = command;
    std::vector<std::string> entries = environment_with(environment);
    const std::vector<char*> argv = c_strings(words);
    const std::vector<char*> envp = c_strings(entries);
    id_ = fork();
    if (id_ < 0) {
        throw std::runtime_error("Cannot start " + command.front());
    }
    if (id_ == 0) {
        prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (!log.empty()) {
            const int file = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
            dup2(file, STDOUT_FILENO);
            dup2(file, STDERR_FILENO);
        }
        execvpe(argv[0], argv.data(), envp.data());
        _exit(127);
    }
}

Child::~Child() {
    if (!status()) {
        ::kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }
}

std::optional<int> Child::status() {
    int raw = 0;
    if (!status_ && waitpid(id_, &raw, WNOHANG) == id_) {
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    }
    return status_;
}

int Child::wait() {
    wait_until("a process to end", [this] { return status().has_value(); });
    return *status_;
}

void Child::kill() {
    if (!status()) {
        ::kill(id_, SIGKILL);
        wait();
    }
}

void Child::limit_files_to(std::optional<std::size_t> bytes) const {
    const rlimit limit{bytes.value_or(RLIM_INFINITY), RLIM_INFINITY};
    if (prlimit(id_, RLIMIT_FSIZE, &limit, nullptr) != 0) {
        throw std::runtime_error("The size of the program's files cannot be limited.");
    }
}

void wait_until(const std::string& what, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(4);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error("Gave up waiting for " + what);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

} // namespace weightroom::test
