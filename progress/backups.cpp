#include "progress/backups.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "progress/copies.h"

namespace weightroom::progress {
namespace {

namespace fs = std::filesystem;

/// In bytes. A backup must not take the room that the work itself is about to need.
constexpr std::uintmax_t room_left_free = std::uintmax_t{64} << 20U;

/// 7.db is later than 6.db. Dates would not do, as a clock can be put back.
using NumberedFiles = std::map<std::uint64_t, fs::path, std::greater<>>;

NumberedFiles numbered_files(const fs::path& folder) {
    NumberedFiles files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        std::uint64_t number = 0;
        std::from_chars(name.data(), name.data() + name.size(), number);
        if (name == fmt::format("{}.db", number)) {
            files[number] = entry->path();
        }
    }
    return files;
}

fs::file_time_type last_change(const fs::path& store) {
    std::error_code no_log;
    const bool logged = fs::file_size(log_of(store), no_log) > 0 && !no_log;
    return std::max(fs::last_write_time(store), fs::last_write_time(logged ? log_of(store) : store));
}

/// A backup's own date is that of the last change that it holds.
bool add_backup(Store& store, std::chrono::seconds slack) {
    const fs::path file = file_of(store);
    const fs::path folder = backups_folder(file);
    const fs::file_time_type changed = last_change(file);
    NumberedFiles files = numbered_files(folder);
    if (!files.empty() && std::chrono::abs(changed - fs::last_write_time(files.begin()->second)) <= slack) {
        return false;
    }
    const auto bytes =
        store.database().integer("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
    if (store.learners().empty() ||
        fs::space(file).available < static_cast<std::uintmax_t>(bytes.value_or(0)) + room_left_free) {
        return false;
    }
    fs::create_directory(folder);
    const fs::path backup = folder / fmt::format("{}.db", files.empty() ? 1 : files.begin()->first + 1);
    copy_store(store, backup);
    fs::permissions(backup, fs::status(file).permissions());
    fs::last_write_time(backup, changed);
    for (; files.size() >= backups_kept; files.erase(std::prev(files.end()))) {
        fs::remove(files.rbegin()->second);
    }
    return true;
}

} // namespace

fs::path backups_folder(const fs::path& store) {
    return beside_store(store, ".backups");
}

std::vector<Backup> backups_of(const fs::path& store) {
    std::vector<Backup> backups;
    for (const auto& numbered : numbered_files(backups_folder(store))) {
        std::error_code gone;
        const fs::file_time_type until = fs::last_write_time(numbered.second, gone);
        if (!gone) {
            backups.push_back({numbered.second,
                               std::chrono::floor<Time::duration>(std::chrono::file_clock::to_sys(until))});
        }
    }
    return backups;
}

void guard_backups(const fs::path& store) {
    if (std::error_code error; !fs::exists(store, error) && !error && !backups_of(store).empty()) {
        const fs::path earlier = beside_store(store, ".earlier");
        fs::remove_all(earlier, error);
        fs::rename(backups_folder(store), earlier, error);
    }
    if (std::error_code missing; fs::file_size(store, missing) == 0 && !backups_of(store).empty()) {
        throw damaged_store(store, "it is empty");
    }
}

bool back_up(Store& store, std::chrono::seconds slack) {
    try {
        return add_backup(store, slack);
    } catch (const StoreError&) {
        return false;
    } catch (const fs::filesystem_error&) {
        return false;
    }
}

void renew_backups(Store& store) {
    // With any draft that a kill has left there.
    if (std::error_code error; fs::remove_all(backups_folder(file_of(store)), error) > 0) {
        back_up(store);
    }
}

} // namespace weightroom::progress
