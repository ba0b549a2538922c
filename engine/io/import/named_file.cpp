#include "engine/io/import/named_file.h"

#include <algorithm>
#include <vector>

#include "engine/lower_case.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// In order of name, so that a search gives the same answer every time.
std::vector<fs::path> entries_of(const fs::path& folder) {
    std::error_code unreadable;
    std::vector<fs::path> entries;
    for (fs::directory_iterator at(folder, unreadable); !unreadable && at != fs::directory_iterator();
         at.increment(unreadable)) {
        entries.push_back(at->path());
    }
    std::sort(entries.begin(), entries.end());
    return entries;
}

std::optional<fs::path> file_in_any_case(const fs::path& folder, const fs::path& name) {
    for (const fs::path& file : entries_of(folder)) {
        if (lower_case(file.filename().string()) == lower_case(name.string())) {
            return file;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<fs::path> find_named(const ModelFolder& bounds, const fs::path& name) {
    const fs::path folder = bounds.path.empty() ? "." : bounds.path;
    std::error_code ignored;
    for (auto first = name.begin(); first != name.end(); ++first) {
        fs::path file = folder;
        std::for_each(first, name.end(), [&](const fs::path& part) { file /= part; });
        if (bounds.allows(file) && fs::is_regular_file(file, ignored)) {
            return file;
        }
    }
    std::optional<fs::path> found = file_in_any_case(folder, name.filename());
    for (const fs::path& inner : entries_of(folder)) {
        if (!found && fs::is_directory(inner, ignored)) {
            found = file_in_any_case(inner, name.filename());
        }
    }
    return found && bounds.allows(*found) ? found : std::nullopt;
}

fs::path with_forward_slashes(std::string_view name) {
    std::string path(name);
    std::replace(path.begin(), path.end(), '\\', '/');
    return path;
}

} // namespace weightroom
