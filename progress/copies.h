#pragma once

// Whole stores as files. Everything throws StoreError, and a call that throws has left no file behind.

#include <functional>

#include "progress/store.h"

namespace weightroom::progress {

/// Over a file that is there. The copy can be written even if the original cannot. This one throws
/// std::system_error.
void copy_writable(const std::filesystem::path& from, const std::filesystem::path& to);

/// Has `write` fill an empty file, which then replaces `file`, unless that is a store which some program has
/// open.
void write_store_file(const std::filesystem::path& file,
                      const std::function<void(const std::filesystem::path& draft)>& write);

/// Everything as it is at one moment, under the same row numbers. Other programs may go on writing meanwhile.
void copy_store(Store& store, const std::filesystem::path& file);

/// For a store that SQLite cannot open where it is, and that this program does not have open.
void copy_closed_store(const std::filesystem::path& from, const std::filesystem::path& file);

} // namespace weightroom::progress
