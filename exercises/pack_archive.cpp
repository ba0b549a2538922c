#include "exercises/pack_archive.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <memory>
#include <tuple>
#include <vector>

#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/platform/disk.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// The kind of an entry, which a zip keeps in the upper half of its attributes.
namespace zip_kind {
constexpr zip_uint32_t mask = 0170000;
constexpr zip_uint32_t file = 0100000;
constexpr zip_uint32_t folder = 0040000;
constexpr zip_uint32_t link = 0120000;
} // namespace zip_kind

using PackArchive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

/// Text and meshes shrink to about a tenth. Only filler shrinks by more than this, and a little is harmless.
constexpr std::uint64_t most_zip_ratio = 100;
constexpr std::uint64_t harmless_unpacked_bytes = std::uint64_t{32} << 20U;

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

} // namespace

PackFiles unzipped_pack(const fs::path& zip) {
    return PackUnzipper(zip).files();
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

} // namespace weightroom
