#include "exercises/pack_zip.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <mutex>

#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/io/text_file.h"
#include "engine/lower_case.h"
#include "engine/platform/disk.h"
#include "engine/text.h"
#include "exercises/pack_check.h"
#include "exercises/pack_files.h"
#include "exercises/pack_reading.h"

namespace weightroom {
namespace {

/// The kind of an entry, which a zip keeps in the upper half of its attributes.
namespace zip_kind {
constexpr zip_uint32_t mask = 0170000;
constexpr zip_uint32_t file = 0100000;
constexpr zip_uint32_t folder = 0040000;
constexpr zip_uint32_t link = 0120000;
} // namespace zip_kind

namespace fs = std::filesystem;

using PackArchive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

/// Text and meshes shrink to about a tenth. Only filler shrinks by more than this, and a little is harmless.
constexpr std::uint64_t most_zip_ratio = 100;
constexpr std::uint64_t harmless_unpacked_bytes = std::uint64_t{32} << 20U;
/// A pack may be wrapped in a folder, and that in another by a download.
constexpr int most_enclosing_folders = 3;

constexpr std::string_view ask_for_another = "Ask its author for one made by `weightroom pack zip`.";

/// Reads a zip into memory, and refuses all of it for any entry that could do harm.
class PackUnzipper {
public:
    explicit PackUnzipper(const fs::path& zip) : zip_(zip) {
        int code = 0;
        archive_.reset(zip_open(zip.c_str(), ZIP_RDONLY, &code));
        if (!archive_) {
            throw refusal(code == ZIP_ER_OPEN
                              ? "cannot be read. Check its permissions."
                              : "this is not a zip, or it is cut off or damaged. Name a pack's "
                                "folder or zip, or download it again.");
        }
    }

    PackFiles files() {
        PackFiles files;
        for (const Entry& entry : entries()) {
            if (!files.emplace(entry.name, bytes_of(entry)).second) {
                throw hostile(entry.name, "is in it twice");
            }
        }
        for (const auto& file : files) {
            const auto under = files.lower_bound(file.first + "/");
            if (under != files.end() && under->first.starts_with(file.first + "/")) {
                throw hostile(file.first, "is both a file and a folder");
            }
        }
        return files;
    }

private:
    struct Entry {
        zip_uint64_t index = 0;
        std::string name;
        std::uint64_t size = 0;
    };

    InputError refusal(std::string_view cause) const {
        return InputError(fmt::format("{}: {}", zip_.string(), cause));
    }
    InputError hostile(std::string_view name, std::string_view cause) const {
        return refusal(fmt::format("\"{}\" {}, so nothing was unpacked. {}", name, cause, ask_for_another));
    }

    /// The files that are worth unpacking.
    std::vector<Entry> entries() const {
        const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive_.get(), 0));
        const std::uint64_t most_bytes =
            std::clamp(most_zip_ratio * fs::file_size(zip_), harmless_unpacked_bytes, most_pack_bytes);
        std::vector<Entry> entries;
        std::uint64_t bytes = 0;
        for (zip_uint64_t index = 0; index < count; ++index) {
            Entry entry = entry_at(index);
            if (entry.size > most_bytes - bytes || entries.size() == most_pack_files) {
                throw refusal(
                    fmt::format("it would unpack to more than {} MB or {} files, which is too large, so "
                                "nothing was unpacked. {}",
                                most_bytes >> 20U, most_pack_files, ask_for_another));
            }
            bytes += entry.size;
            if (!entry.name.empty() && !entry.name.ends_with('/') && !is_clutter(entry.name)) {
                entries.push_back(std::move(entry));
            }
        }
        return entries;
    }

    Entry entry_at(zip_uint64_t index) const {
        zip_stat_t stat{};
        zip_uint32_t attributes = 0;
        if (zip_stat_index(archive_.get(), index, 0, &stat) != 0 ||
            zip_file_get_external_attributes(archive_.get(), index, 0, nullptr, &attributes) != 0) {
            throw refusal("its list of files is damaged. Download it again.");
        }
        std::string name = stat.name;
        std::ranges::replace(name, '\\', '/');
        const fs::path path(name);
        if (path.is_absolute() || name.find(':') == 1 || std::count(path.begin(), path.end(), "..") > 0) {
            throw hostile(stat.name, "leads outside the pack");
        }
        const zip_uint32_t type = (attributes >> 16U) & zip_kind::mask;
        if (type != 0 && type != zip_kind::file && type != zip_kind::folder) {
            throw hostile(name, type == zip_kind::link ? "is a link" : "is a device or a pipe");
        }
        if (stat.encryption_method != ZIP_EM_NONE) {
            throw hostile(name, "needs a password");
        }
        return {index, type == zip_kind::folder ? "" : path.lexically_normal().string(), stat.size};
    }

    std::string bytes_of(const Entry& entry) const {
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
            zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose);
        if (!file) {
            throw hostile(entry.name, "is damaged, or is compressed in a way that cannot be read");
        }
        std::string bytes;
        std::array<char, 65536> chunk{};
        zip_int64_t got = 0;
        while ((got = zip_fread(file.get(), chunk.data(), chunk.size())) > 0) {
            bytes.append(chunk.data(), static_cast<std::size_t>(got));
            if (bytes.size() > entry.size) {
                throw hostile(entry.name, "is larger than the zip says");
            }
        }
        if (got < 0 || bytes.size() != entry.size) {
            throw hostile(entry.name, "is damaged");
        }
        return bytes;
    }

    fs::path zip_;
    PackArchive archive_{nullptr, zip_discard};
};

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
    const PackFiles files = PackUnzipper(zip).files();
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

std::string zipped_pack(const PackFiles& files) {
    constexpr zip_uint16_t first_of_1980 = 0x21; // The earliest date that a zip can hold.
    constexpr zip_uint32_t plain_file = zip_uint32_t{zip_kind::file | 0644} << 16U;
    const ScratchFolder scratch;
    const fs::path file = scratch / "pack.zip";
    PackArchive archive(zip_open(file.c_str(), ZIP_CREATE, nullptr), zip_discard);
    const auto expect = [&](bool holds) {
        if (!holds) {
            throw InputError(fmt::format("{}: the zip could not be made there: {}. Check the free space.",
                                         file.string(), archive ? zip_strerror(archive.get()) : "no file"));
        }
    };
    expect(archive != nullptr);
    for (const auto& [name, bytes] : files) {
        zip_source_t* source = zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0);
        const zip_int64_t added = zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_GUESS);
        if (added < 0) {
            zip_source_free(source);
        }
        const auto index = static_cast<zip_uint64_t>(added);
        expect(added >= 0 && zip_file_set_dostime(archive.get(), index, 0, first_of_1980, 0) == 0 &&
               zip_file_set_external_attributes(archive.get(), index, 0, ZIP_OPSYS_UNIX, plain_file) == 0);
    }
    expect(zip_close(archive.get()) == 0);
    std::ignore = archive.release(); // Closing has freed it.
    return read_file(file);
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
