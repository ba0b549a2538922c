#include "app/store_in_use.h"

#include <fmt/core.h>

#include "app/in_words.h"
#include "engine/error.h"
#include "engine/platform/host.h"
#include "progress/copies.h"

namespace weightroom {

namespace fs = std::filesystem;
using progress::StoreError;

StoreInUse::StoreInUse(fs::path file) : home_(std::move(file)) {
    open_home();
}

StoreInUse::~StoreInUse() {
    try {
        if (store_ && !memory_) {
            // Closing would change the file's date, and the backup would then seem out of date.
            store_->database().script("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
            progress::back_up(*store_);
        }
    } catch (const StoreError&) {
        // The log keeps the work, and the next start makes the backup.
    }
}

void StoreInUse::open_home() {
    try {
        take_up(home_);
    } catch (const StoreError& error) {
        trouble_ = error;
    }
    if (trouble_ && trouble_->cause() == StoreError::Cause::unwritable) {
        try {
            stand_in(true);
        } catch (const StoreError& error) {
            store_.reset();
            memory_.reset();
            trouble_ = error.cause() == StoreError::Cause::damaged
                           ? progress::damaged_store(home_, "a copy of it cannot be read")
                           : *trouble_;
        }
    }
}

void StoreInUse::take_up(const fs::path& file) {
    progress::require_sound(file);
    progress::Store opened(file);
    try {
        opened.require_writable();
    } catch (const StoreError& error) {
        // Another program's turn will end, and each later write waits for that.
        if (error.cause() != StoreError::Cause::locked) {
            throw;
        }
    }
    progress::back_up(opened);
    store_ = std::move(opened);
    home_ = file;
    trouble_.reset();
    memory_.reset();
}

void StoreInUse::stand_in(bool with_copy) {
    try {
        memory_.emplace(memory_folder());
    } catch (const std::system_error& error) {
        throw StoreError("There is nowhere to hold your work, even for now: " + error.code().message() + ".");
    }
    const fs::path file = *memory_ / "progress.db";
    if (std::error_code missing; with_copy && fs::exists(home_, missing)) {
        progress::copy_closed_store(home_, file);
        progress::require_sound(file);
    }
    store_.emplace(file);
    stamp_at_first_ = work_stamp();
}

/// Changes with each piece of work. A remark that replaces another takes a higher number.
std::string StoreInUse::work_stamp() {
    progress::Rows rows = store_->database().query(
        "SELECT printf('%d %s', (SELECT count(*) FROM actions) + (SELECT count(*) FROM drill_answers) + "
        "(SELECT count(*) + count(grade) FROM card_reviews) + (SELECT coalesce(max(id), 0) FROM remarks), "
        "(SELECT group_concat(value) FROM settings WHERE instr(key, ?1) = 1 AND value != ''))",
        progress::draft_key_start);
    return rows.next() ? rows.text(0) : "";
}

bool StoreInUse::holds_unsaved_work() {
    return stands_in() && work_stamp() != stamp_at_first_;
}

fs::path StoreInUse::recover(const std::optional<progress::Backup>& backup) {
    fs::path aside = progress::set_aside(home_, backup);
    open_home();
    return aside;
}

void StoreInUse::do_without() {
    stand_in(false);
}

void StoreInUse::move_to(const fs::path& file) {
    if (std::error_code unreadable; fs::exists(file, unreadable)) {
        throw StoreError(file.string() + " is there already, and was left as it is. Choose a new name.");
    }
    progress::copy_store(*store_, file);
    take_up(file);
}

void StoreInUse::change_to(const fs::path& file) {
    if (std::error_code unreadable; !fs::exists(file, unreadable)) {
        throw StoreError(file.string() + " is not there. Check its name and its folder.");
    }
    take_up(file);
}

void require_sound_store(const fs::path& file) {
    try {
        progress::require_sound(file);
    } catch (const StoreError& error) {
        const auto backup =
            error.cause() == StoreError::Cause::damaged ? progress::latest_sound_backup(file) : std::nullopt;
        throw InputError(
            backup ? fmt::format("{} That has the work up to {}.", error.what(), date_in_words(backup->until))
                   : error.what());
    }
}

} // namespace weightroom
