#pragma once

#include "engine/platform/disk.h"
#include "progress/recovery.h"

namespace weightroom {

/// The progress store that a window works in. One that cannot be written has a copy in memory stand in for
/// it, so that work can go on, and be saved elsewhere. Everything but the constructor throws StoreError.
class StoreInUse {
public:
    /// If the file is damaged or must be left alone, nothing is open, and `trouble` says why.
    explicit StoreInUse(std::filesystem::path file);
    /// Makes a backup, so it should outlive every other connection to the store.
    ~StoreInUse();
    StoreInUse(const StoreInUse&) = delete;
    StoreInUse& operator=(const StoreInUse&) = delete;

    bool is_open() const { return store_.has_value(); }
    progress::Store& store() { return *store_; }
    /// Where the work belongs, which is not where a stand-in is.
    const std::filesystem::path& home() const { return home_; }
    /// Why the work is not being saved there.
    const std::optional<progress::StoreError>& trouble() const { return trouble_; }
    bool stands_in() const { return memory_.has_value(); }
    /// Whether a stand-in has been given work, which ends with it.
    bool holds_unsaved_work();

    /// For a damaged store: see `progress::set_aside`.
    std::filesystem::path recover(const std::optional<progress::Backup>& backup);
    /// Opens an empty stand-in, for a store that cannot even be read.
    void do_without();

    /// Copies the store to a new file, and goes on there. References to `store` stay good.
    void move_to(const std::filesystem::path& file);
    /// Goes on in another store that there is already. References to `store` stay good.
    void change_to(const std::filesystem::path& file);

private:
    void open_home();
    void take_up(const std::filesystem::path& file);
    void stand_in(bool with_copy);
    std::string work_stamp();

    std::filesystem::path home_;
    std::optional<progress::StoreError> trouble_;
    std::optional<ScratchFolder> memory_;
    std::optional<progress::Store> store_;
    std::string stamp_at_first_;
};

/// For a command that adds to a store: refuses a damaged one untouched, and says what backup there is. Throws
/// InputError.
void require_sound_store(const std::filesystem::path& file);

/// Commands come in quick succession, and a backup after each would push all the older ones out.
inline constexpr std::chrono::minutes command_backup_slack{30};

} // namespace weightroom
