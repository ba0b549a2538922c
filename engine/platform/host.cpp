#include "engine/platform/host.h"

#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "engine/platform/disk.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

fs::path xdg_home(const char* name, const char* usual) {
    // The XDG specification says to ignore a relative path.
    if (fs::path named = from_environment(name); named.is_absolute()) {
        return named;
    }
    return user_home().empty() ? fs::path() : user_home() / usual;
}

} // namespace

fs::path program_file() {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored);
}

fs::path user_data_home() {
    return xdg_home("XDG_DATA_HOME", ".local/share");
}

fs::path user_settings_home() {
    return xdg_home("XDG_CONFIG_HOME", ".config");
}

fs::path user_home() {
    return from_environment("HOME");
}

std::vector<fs::path> font_folders() {
    std::vector<fs::path> folders{"/usr/share/fonts", "/usr/local/share/fonts"};
    if (!user_data_home().empty()) {
        folders.push_back(user_data_home() / "fonts");
    }
    return folders;
}

fs::path memory_folder() {
    constexpr const char* shared_memory = "/dev/shm";
    return can_write_in(shared_memory) ? shared_memory : fs::temp_directory_path();
}

bool has_display() {
    return !from_environment("DISPLAY").empty();
}

bool has_terminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

void keep_no_driver_caches() {
    ::setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
    ::setenv("__GL_SHADER_DISK_CACHE", "0", 0);
    ::setenv("CUDA_CACHE_DISABLE", "1", 0);
}

void keep_freed_memory() {
#ifdef __GLIBC__
    constexpr int mebibyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
    mallopt(M_TRIM_THRESHOLD, 128 * mebibyte);
    mallopt(M_TOP_PAD, 16 * mebibyte);
#endif
}

void survive_file_size_limit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

std::tm local_time(std::time_t seconds) {
    std::tm parts{};
    ::localtime_r(&seconds, &parts);
    return parts;
}

std::tm universal_time(std::time_t seconds) {
    std::tm parts{};
    ::gmtime_r(&seconds, &parts);
    return parts;
}

} // namespace weightroom
