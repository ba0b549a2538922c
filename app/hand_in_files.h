#pragma once

// Hand-ins on disk: loose, in folders, or in the zips that a school's system makes of a class's uploads.

#include <filesystem>
#include <span>

#include "engine/task.h"
#include "progress/hand_in.h"

namespace weightroom {

/// Where a hand-in is. One in a zip is read from there, and never unpacked to disk.
struct HandInPlace {
    std::filesystem::path file;
    std::vector<std::string> members; ///< Its name in that zip; or a zip's, and then its name in that one.

    /// "class.zip: Ada/work.weightroom"
    std::string title() const;
    bool operator==(const HandInPlace&) const = default;
};

struct UnreadHandIn {
    std::string file;  ///< As `HandInPlace::title` gives it.
    std::string cause; ///< Whole sentences, which name the file and say what to do.
};

struct FoundHandIns {
    std::vector<HandInPlace> places;
    std::vector<UnreadHandIn> unread;
    std::vector<std::string> passed_over; ///< Other files in the folders and zips.
};

/// Each path is a hand-in, a zip or a folder of either. Throws InputError for one that is not there.
FoundHandIns find_hand_ins(std::span<const std::filesystem::path> paths);

/// Throws InputError, which names the file, the cause and what to do.
progress::HandIn read_hand_in(const HandInPlace& place);

/// Replaces the file, and returns its size in bytes. Throws InputError or Cancelled.
std::size_t export_hand_in(progress::Store& store, std::string_view learner,
                           const std::filesystem::path& file, Task& task);

/// "840 kB", "12.5 MB".
std::string size_text(std::size_t bytes);

/// "3 attempts were added. 12 drill answers were added."
std::string import_text(const progress::ImportTally& tally);

} // namespace weightroom
