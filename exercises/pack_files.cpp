#include "exercises/pack_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "engine/error.h"
#include "engine/io/confined.h"
#include "engine/io/file.h"
#include "engine/io/uri.h"
#include "engine/lower_case.h"
#include "engine/text.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> names_in_folder(const fs::path& folder) {
    std::error_code unreadable;
    std::vector<std::string> names;
    for (fs::directory_iterator at(folder, unreadable); !unreadable && at != fs::directory_iterator();
         at.increment(unreadable)) {
        names.push_back(at->path().filename());
    }
    std::ranges::sort(names);
    return names;
}

std::vector<std::string> namesakes_of(const fs::path& file) {
    std::vector<std::string> names = names_in_folder(file.parent_path());
    const std::string wanted = lower_case(file.filename().native());
    std::erase_if(names, [&](const std::string& name) { return lower_case(name) != wanted; });
    return names;
}

bool is_there(const fs::path& file) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(file, ignored));
}

/// As it is on disk, if just one file has that name in any letter case.
fs::path as_on_disk(const fs::path& file) {
    const std::vector<std::string> names = is_there(file) ? std::vector<std::string>() : namesakes_of(file);
    return names.size() == 1 ? file.parent_path() / names.front() : file;
}

} // namespace

std::optional<fs::path> path_within(const fs::path& root, const fs::path& folder, std::string_view name) {
    std::string written(name);
    std::ranges::replace(written, '\\', '/');
    if (written.starts_with('/') || (written.size() > 2 && written.compare(1, 2, ":/") == 0)) {
        return std::nullopt;
    }
    std::error_code error;
    fs::path path = fs::weakly_canonical(fs::absolute(folder.empty() ? "." : folder, error), error);
    for (const fs::path& part : fs::path(written).lexically_normal()) {
        if (!part.empty() && part != ".") {
            path = fs::weakly_canonical(as_on_disk(path / part), error);
        }
        if (error || !lies_within(root, path)) {
            return std::nullopt;
        }
    }
    return path;
}

std::optional<fs::path> picture_within(const fs::path& folder, std::string_view source) {
    if (source.find("://") != std::string_view::npos) {
        return std::nullopt;
    }
    const auto as_written = path_within(folder, folder, source);
    return as_written && is_there(*as_written) ? as_written
                                               : path_within(folder, folder, percent_decoded(source));
}

std::string why_no_file(const fs::path& file) {
    const fs::path parent = file.parent_path();
    if (is_there(file)) {
        return fmt::format("\"{}\" is not an ordinary file. Name one.", file.filename().string());
    }
    if (!is_there(parent) && parent != parent.parent_path()) {
        return why_no_file(parent);
    }
    if (const std::vector<std::string> twins = namesakes_of(file); twins.size() > 1) {
        return fmt::format("\"{}\" could be {}, which differ only in letter case. Remove one.",
                           file.filename().string(), some_of(twins));
    }
    const std::vector<std::string> names = names_in_folder(parent);
    const std::string guess =
        did_you_mean(file.filename().native(), std::vector<std::string_view>(names.begin(), names.end()));
    return fmt::format(R"(there is no "{}" in the folder "{}".{})", file.filename().string(),
                       parent.filename().string(), guess.empty() ? " Add it, or mend the name." : guess);
}

bool has_manifest(const fs::path& folder) {
    return is_there(folder / "pack.toml") || !namesakes_of(folder / "pack.toml").empty();
}

bool is_clutter(const fs::path& path) {
    return std::any_of(path.begin(), path.end(), [](const fs::path& part) {
        const std::string name = lower_case(part.native());
        return name.starts_with('.') || name.ends_with('~') || name == "__macosx" || name == "thumbs.db" ||
               name == "desktop.ini";
    });
}

bool is_kept_beside_packs(const fs::path& file) {
    constexpr std::array extensions{".zip", ".weightroom", ".db", ".db-wal", ".db-shm", ".csv", ".html"};
    return std::ranges::count(extensions, lower_case_extension(file)) > 0;
}

PackFiles read_pack_files(const fs::path& folder) {
    PackFiles files;
    std::uint64_t bytes = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator at(folder, error); !error && at != fs::end(at);
         at.increment(error)) {
        const fs::path& file = at->path();
        if (is_clutter(file.filename())) {
            at.disable_recursion_pending();
        } else if (at->is_symlink()) {
            throw InputError(fmt::format(
                "{}: this is a link, which a pack may not hold. Put the file itself there.", file.string()));
        } else if (!at->is_directory() && !is_kept_beside_packs(file)) {
            bytes += at->is_regular_file() ? at->file_size() : 0;
            if (bytes > most_pack_bytes || files.size() == most_pack_files) {
                throw InputError(fmt::format(
                    "{}: a pack may hold {} MB in {} files at most. Move out what its lessons do not use.",
                    folder.string(), most_pack_bytes >> 20U, most_pack_files));
            }
            files[file.lexically_relative(folder)] = read_file(file);
        }
    }
    if (error) {
        throw InputError(
            fmt::format("{}: cannot be read: {}. Check its permissions.", folder.string(), error.message()));
    }
    return files;
}

void write_pack_files(const PackFiles& files, const fs::path& folder) {
    for (const auto& [name, bytes] : files) {
        const fs::path file = folder / name;
        std::error_code error;
        fs::create_directories(file.parent_path(), error);
        std::ofstream out(file, std::ios::binary);
        if (error || !out.write(bytes.data(), std::ssize(bytes)).flush()) {
            throw InputError(fmt::format(
                "{}: cannot be written: {}. Check the folder's permissions and the free space there.",
                file.string(), (error ? error : std::error_code(errno, std::generic_category())).message()));
        }
    }
}

} // namespace weightroom
