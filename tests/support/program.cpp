#include "tests/support/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>

#include "tests/support/files.h"

namespace weightroom::test {
namespace {

std::vector<std::string> environment_lines(std::map<std::string, std::string> variables,
                                           const TempDir& home) {
    variables.emplace("XDG_DATA_HOME", home / "data");
    for (char** line = environ; *line != nullptr; ++line) {
        const std::string text = *line;
        const std::string name = text.substr(0, text.find('='));
        if (name != "DISPLAY" && name != "WAYLAND_DISPLAY" && name.size() < text.size()) {
            variables.emplace(name, text.substr(name.size() + 1));
        }
    }
    std::vector<std::string> lines;
    lines.reserve(variables.size());
    for (const auto& variable : variables) {
        lines.push_back(variable.first + '=' + variable.second);
    }
    return lines;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t at = 0; at < texts.size(); ++at) {
        pointers[at] = texts[at].data();
    }
    return pointers;
}

} // namespace

Outcome run_weightroom(const std::vector<std::string>& arguments,
                       const std::map<std::string, std::string>& environment,
                       const std::vector<std::string>& wrapper) {
    const TempDir home;
    std::vector<std::string> words = wrapper;
    words.emplace_back(WEIGHTROOM_BUILD_DIR "/weightroom");
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<std::string> variables = environment_lines(environment, home);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, home.path().c_str());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "stdout", O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "stderr", O_WRONLY | O_CREAT, 0600);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words.front().c_str(), &actions, nullptr,
                                   pointers_to(words).data(), pointers_to(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    if (error != 0 || waitpid(child, &status, 0) != child) {
        throw std::runtime_error("cannot run " + words.front());
    }
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_text(home / "stdout"),
            read_text(home / "stderr")};
}

} // namespace weightroom::test
