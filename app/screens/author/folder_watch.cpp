#include "app/screens/author/folder_watch.h"

#include <fmt/core.h>

#include <condition_variable>

#include "app/window/display.h"
#include "exercises/pack_files.h"

namespace weightroom {

std::size_t fingerprint_of_pack(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::size_t sum = 0;
    std::size_t seen = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator at(folder, error);
         !error && at != fs::end(at) && ++seen <= most_pack_files; at.increment(error)) {
        std::error_code ignored;
        if (is_clutter(at->path().filename())) {
            at.disable_recursion_pending();
        } else if (at->is_regular_file(ignored) && at->path().extension() != ".zip") {
            sum += std::hash<std::string>()(
                fmt::format("{} {} {}", at->path().native(), at->file_size(ignored),
                            at->last_write_time(ignored).time_since_epoch().count()));
        }
    }
    return sum;
}

FolderWatch::FolderWatch(const std::filesystem::path& folder)
    : fingerprint_(fingerprint_of_pack(folder)), thread_([this, folder](const std::stop_token& stop) {
          constexpr std::chrono::milliseconds between_looks{400};
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any rest;
          while (!rest.wait_for(lock, stop, between_looks, [&] { return stop.stop_requested(); })) {
              if (const std::size_t now = fingerprint_of_pack(folder); fingerprint_.exchange(now) != now) {
                  Display::wake();
              }
          }
      }) {}

} // namespace weightroom
