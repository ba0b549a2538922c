#include "app/viewport/font_files.h"

#include <fmt/core.h>

#include <filesystem>

#include "engine/error.h"
#include "engine/platform/host.h"

namespace weightroom {

std::optional<std::string> font_file(std::string_view name) {
    namespace fs = std::filesystem;
    for (const fs::path& folder : font_folders()) {
        std::error_code error;
        for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                                    error);
             !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
            std::error_code broken_link;
            if (entry->path().filename() == name && entry->is_regular_file(broken_link)) {
                return entry->path().string();
            }
        }
    }
    return std::nullopt;
}

std::string required_font_file(std::string_view name, std::string_view package) {
    if (auto file = font_file(name)) {
        return std::move(*file);
    }
    throw InputError(fmt::format("The font {} is not installed. Install the package {}.", name, package));
}

} // namespace weightroom
