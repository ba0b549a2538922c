#include "exercises/pack_zip.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/io/text_file.h"
#include "engine/lower_case.h"
#include "engine/platform/disk.h"
#include "engine/text.h"
#include "exercises/pack_archive.h"
#include "exercises/pack_check.h"
#include "exercises/pack_files.h"
#include "exercises/pack_reading.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// A pack may be wrapped in a folder, and that in another by a download.
constexpr int most_enclosing_folders = 3;

/// Those that are least deep in `folder`.
std::vector<fs::path> packs_under(const fs::path& folder, int depth) {
    std::vector<fs::path> level{folder};
    for (; depth > 0 && std::ranges::none_of(level, has_manifest); --depth) {
        std::vector<fs::path> inner;
        for (const fs::path& outer : level) {
            std::error_code ignored;
            for (const fs::directory_entry& entry : fs::directory_iterator(outer, ignored)) {
                if (entry.is_directory(ignored) && !is_clutter(entry.path().filename())) {
                    inner.push_back(entry.path());
                }
            }
        }
        level = std::move(inner);
    }
    std::erase_if(level, [](const fs::path& one) { return !has_manifest(one); });
    std::ranges::sort(level);
    return level;
}

fs::path only_pack_under(const fs::path& folder, int depth, const fs::path& source) {
    const std::vector<fs::path> found = packs_under(folder, depth);
    if (found.size() == 1) {
        return found.front();
    }
    std::vector<std::string> names;
    std::ranges::transform(found, std::back_inserter(names),
                           [&](const fs::path& one) { return one.lexically_relative(folder).string(); });
    throw InputError(found.empty()
                         ? fmt::format("{}: there is no pack.toml in it, so it is no lesson pack. Name "
                                       "the folder or the zip that holds one.",
                                       source.string())
                         : fmt::format("{}: there are {} packs in it, and it could mean {}. Name or zip "
                                       "one at a time.",
                                       source.string(), found.size(), some_of(names)));
}

fs::path unpacked_pack(const fs::path& zip) {
    struct Unpacked {
        std::size_t digest = 0;
        std::unique_ptr<ScratchFolder> scratch;
        fs::path folder;
    };
    static std::mutex mutex;
    static std::vector<Unpacked> kept;
    const PackFiles files = unzipped_pack(zip);
    const std::size_t digest = std::hash<std::string>()(read_file(zip));
    const std::scoped_lock lock(mutex);
    if (const auto known = std::ranges::find(kept, digest, &Unpacked::digest); known != kept.end()) {
        return known->folder;
    }
    auto scratch = std::make_unique<ScratchFolder>();
    write_pack_files(files, scratch->path());
    fs::path folder = fs::canonical(only_pack_under(scratch->path(), most_enclosing_folders, zip));
    kept.push_back({digest, std::move(scratch), folder});
    return folder;
}

/// Drafts and old recordings would give as much away, so a file of Actions stays only if a student needs it.
void keep_for_students(PackFiles& files, const fs::path& folder) {
    ReadingLog log;
    const Pack pack = read_pack(folder, log);
    std::set<fs::path> needed;
    std::set<fs::path> secret;
    const fs::path root = fs::canonical(folder);
    for (const auto& lesson : pack.lessons) {
        for (const Variant& variant : lesson->variants) {
            needed.insert(variant.preparation.lexically_relative(root));
            needed.insert(variant.spoiling.lexically_relative(root));
            (variant.example ? needed : secret).insert(variant.solution.lexically_relative(root));
        }
    }
    std::erase_if(files, [&](const auto& file) {
        return !needed.contains(file.first) &&
               (secret.contains(file.first) || lower_case(file.first).find(".jsonl") != std::string::npos);
    });
    if (!log.for_students) {
        std::string& manifest = files.at(path_within(root, root, "pack.toml").value_or("").filename());
        manifest = "for_students = true\n" + decode_text(manifest, "pack.toml");
    }
}

} // namespace

fs::path pack_folder(const fs::path& source) {
    std::error_code ignored;
    if (fs::is_directory(source, ignored)) {
        return only_pack_under(source, 1, source);
    }
    if (!fs::is_regular_file(source, ignored)) {
        throw InputError(fmt::format("{}: there is no such folder or zip. Check its name.", source.string()));
    }
    return lower_case(source.filename().native()) == "pack.toml" ? fs::absolute(source).parent_path()
                                                                 : unpacked_pack(source);
}

Pack open_pack(const fs::path& source) {
    const fs::path folder = pack_folder(source);
    ReadingLog log;
    Pack pack = read_pack(folder, log);
    if (!log.problems.empty() && lower_case_extension(source) == ".zip") {
        log.problems.front().file = source / log.problems.front().file.lexically_relative(folder);
    }
    log.throw_first();
    return pack;
}

bool looks_like_pack(const fs::path& source) {
    std::error_code ignored;
    return fs::is_directory(source, ignored) ? !packs_under(source, 1).empty()
                                             : lower_case_extension(source) == ".zip" ||
                                                   lower_case(source.filename().native()) == "pack.toml";
}

void zip_pack(const fs::path& folder, const fs::path& out, bool for_students) {
    if (lower_case_extension(out) != ".zip") {
        throw InputError(fmt::format("{}: a pack is written as a zip. End the name in .zip.", out.string()));
    }
    refuse_unless_whole(folder);
    const fs::path root = pack_folder(folder);
    PackFiles files = read_pack_files(root);
    if (for_students) {
        keep_for_students(files, root);
    }
    replace_file(out, zipped_pack(files));
}

} // namespace weightroom
