#pragma once

// The files of a pack, which may have been written on a system that ignores letter case and uses backslashes.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace weightroom {

/// The file that `name` means, from `folder`. It need not exist. Nothing when it is absolute, or leads out of
/// `root` by ".." or by a link.
std::optional<std::filesystem::path> path_within(const std::filesystem::path& root,
                                                 const std::filesystem::path& folder, std::string_view name);

/// The same for a picture in Markdown, where a space may be written as %20. Nothing for a web address.
std::optional<std::filesystem::path> picture_within(const std::filesystem::path& folder,
                                                    std::string_view source);

/// Why a path from `path_within` is not a file, and what was probably meant.
std::string why_no_file(const std::filesystem::path& file);

/// Whether the folder has a pack.toml.
bool has_manifest(const std::filesystem::path& folder);

/// Whether any part of a relative path is hidden, or is what a file manager or an editor leaves behind.
bool is_clutter(const std::filesystem::path& path);

/// Whether it is a zip, a hand-in, a store, a gradebook or a report, which an instructor may keep beside the
/// lessons.
bool is_kept_beside_packs(const std::filesystem::path& file);

/// The bytes of each file, by its path from the pack's folder.
using PackFiles = std::map<std::string, std::string>;

/// A pack is held in memory while it is zipped or unpacked. A detailed character is a tenth of this size.
inline constexpr std::uint64_t most_pack_bytes = std::uint64_t{512} << 20U;
inline constexpr std::size_t most_pack_files = 10'000;

/// All but clutter and what is kept beside packs. Throws InputError for a link, and past the limits.
PackFiles read_pack_files(const std::filesystem::path& folder);

/// Throws InputError, and leaves what it has written so far.
void write_pack_files(const PackFiles& files, const std::filesystem::path& folder);

} // namespace weightroom
