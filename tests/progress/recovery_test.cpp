#include "progress/recovery.h"

#include <doctest/doctest.h>
#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "app/store_in_use.h"
#include "progress/copies.h"
#include "progress/learners.h"
#include "progress/remarks.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

using progress::StoreError;

void add_attempt_of(progress::Store& store, const std::string& learner) {
    store.begin_attempt({.learner = learner, .lesson = "finger"}, progress::Blob(20000, 7),
                        "state of " + learner);
}

/// One run of the window, in which somebody new does some work.
void visit(const std::filesystem::path& file, const std::string& learner) {
    StoreInUse in_use(file);
    add_attempt_of(in_use.store(), learner);
}

std::vector<std::string> learners_in(const std::filesystem::path& file) {
    return progress::Store(file).learners();
}

std::string spoilt(std::string bytes, std::size_t from, std::size_t count) {
    return bytes.replace(from, count, count, '\xFF');
}

/// While it lasts, files' permissions hold for this thread even if it is root's.
class OrdinaryRights {
public:
    OrdinaryRights() {
        syscall(SYS_capget, &header_, had_.data());
        auto fewer = had_;
        fewer[0].effective &= ~(1U << CAP_DAC_OVERRIDE);
        syscall(SYS_capset, &header_, fewer.data());
    }
    ~OrdinaryRights() { syscall(SYS_capset, &header_, had_.data()); }
    OrdinaryRights(const OrdinaryRights&) = delete;
    OrdinaryRights& operator=(const OrdinaryRights&) = delete;

private:
    __user_cap_header_struct header_{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> had_{};
};

} // namespace

TEST_CASE("a backup is made whenever there is new work, and the latest three are kept") {
    const TempDir folder;
    const std::filesystem::path file = folder / "p.db";
    for (const char* learner : {"A", "B", "C", "D"}) {
        visit(file, learner);
    }
    const std::vector<progress::Backup> backups = progress::backups_of(file);
    REQUIRE(backups.size() == 3);
    CHECK(learners_in(backups[0].file).size() == 4);
    CHECK(learners_in(backups[2].file).size() == 2);

    visit(file, "E");
    const std::filesystem::path latest = progress::backups_of(file).front().file;
    CHECK(StoreInUse(file).is_open());
    CHECK(progress::backups_of(file).front().file == latest);
}

TEST_CASE("a damaged store is found wherever the damage is, kept byte for byte, and replaced by its backup") {
    const TempDir sound;
    visit(sound / "p.db", "Ann");
    const std::string whole = read_text(sound / "p.db");
    for (const std::string& damaged :
         {spoilt(whole, 0, 100), spoilt(whole, 100, 3000), spoilt(whole, 4096, 8192),
          whole.substr(0, whole.size() / 2), whole.substr(0, 100), std::string()}) {
        const TempDir folder;
        std::filesystem::copy(sound.path(), folder.path(), std::filesystem::copy_options::recursive);
        write_text(folder / "p.db", damaged);
        StoreInUse in_use(folder / "p.db");
        REQUIRE_FALSE(in_use.is_open());
        CHECK_MESSAGE(in_use.trouble()->cause() == StoreError::Cause::damaged, in_use.trouble()->what());
        const std::filesystem::path aside = in_use.recover(progress::latest_sound_backup(folder / "p.db"));
        CHECK(read_text(aside) == damaged);
        CHECK(in_use.store().learners() == std::vector<std::string>{"Ann"});
    }
}

TEST_CASE("a damaged backup is passed over, and a second damaged store does not replace the first") {
    const TempDir folder;
    const std::filesystem::path file = folder / "p.db";
    visit(file, "Ann");
    visit(file, "Ben");
    write_text(progress::backups_of(file).front().file, std::string(4096, 'x'));
    write_text(file, "first");
    progress::set_aside(file, progress::latest_sound_backup(file));
    CHECK(learners_in(file) == std::vector<std::string>{"Ann"});

    write_text(file, "second");
    progress::set_aside(file, std::nullopt);
    CHECK(read_text(folder / "p-damaged-1.db") == "first");
    CHECK(read_text(folder / "p-damaged-2.db") == "second");
    CHECK(progress::backups_of(file).empty());
    CHECK(progress::backups_of(folder / "p-damaged-2.db").size() == 2);
}

TEST_CASE(
    "an emptied store is not taken for a new one, and a deleted one's backups outlast its successor's") {
    const TempDir folder;
    const std::filesystem::path file = folder / "p.db";
    visit(file, "Ann");
    write_text(file, "");
    CHECK_THROWS_AS(learners_in(file), StoreError);
    std::filesystem::remove(file);
    for (const char* learner : {"A", "B", "C", "D"}) {
        visit(file, learner);
    }
    CHECK(learners_in(folder / "p.db.earlier/1.db") == std::vector<std::string>{"Ann"});
}

TEST_CASE("a newer store that a crash left with its log is refused, and neither file is touched") {
    const TempDir folder;
    {
        progress::Store newer(folder / "open.db");
        add_attempt_of(newer, "Ann");
        newer.database().script("PRAGMA user_version = 999");
        std::filesystem::copy(folder / "open.db", folder / "p.db");
        std::filesystem::copy(folder / "open.db-wal", folder / "p.db-wal");
    }
    const std::string before = read_text(folder / "p.db") + read_text(folder / "p.db-wal");
    std::filesystem::create_symlink(folder / "p.db", folder / "link.db");
    CHECK_THROWS_AS(learners_in(folder / "link.db"), StoreError);
    {
        StoreInUse in_use(folder / "p.db");
        REQUIRE_FALSE(in_use.is_open());
        CHECK(in_use.trouble()->cause() == StoreError::Cause::newer);
        in_use.do_without();
        add_attempt_of(in_use.store(), "Ben");
        in_use.move_to(folder / "elsewhere.db");
        CHECK_FALSE(in_use.stands_in());
    }
    CHECK(read_text(folder / "p.db") + read_text(folder / "p.db-wal") == before);
    CHECK(learners_in(folder / "elsewhere.db") == std::vector<std::string>{"Ben"});
}

TEST_CASE("a store that another program is writing opens, and takes work once that is done") {
    const TempDir folder;
    visit(folder / "p.db", "Ann");
    progress::Database other(folder / "p.db");
    other.script("BEGIN IMMEDIATE");
    StoreInUse in_use(folder / "p.db");
    REQUIRE(in_use.is_open());
    CHECK_FALSE(in_use.stands_in());
    CHECK_THROWS_AS(in_use.store().check_health(), StoreError);
    other.script("ROLLBACK");
    add_attempt_of(in_use.store(), "Ben");
    CHECK(learners_in(folder / "p.db").size() == 2);
}

TEST_CASE("a backup that is read-only comes back as a store that can be written") {
    namespace fs = std::filesystem;
    const TempDir folder;
    visit(folder / "p.db", "Ann");
    const progress::Backup backup = progress::backups_of(folder / "p.db").front();
    fs::permissions(backup.file, fs::perms::owner_read);
    write_text(folder / "p.db", "");
    progress::set_aside(folder / "p.db", backup);
    CHECK((fs::status(folder / "p.db").permissions() & fs::perms::owner_write) != fs::perms::none);
    CHECK(learners_in(folder / "p.db") == std::vector<std::string>{"Ann"});
}

TEST_CASE("a stand-in counts a reworded comment and a half-typed answer as work, and a preference not") {
    const TempDir folder;
    const auto comment = [](progress::Store& store, const char* words) {
        progress::put_remark(store, "Ann", {{"Ben"}, {"skinning", "finger"}, {.comment = words}});
    };
    {
        progress::Store store(folder / "p.db");
        comment(store, "Good");
    }
    std::filesystem::permissions(folder / "p.db", std::filesystem::perms::owner_read);
    const OrdinaryRights rights;
    StoreInUse in_use(folder / "p.db");
    REQUIRE(in_use.stands_in());
    in_use.store().set_settings("Ann", {{"theme", "light"}});
    CHECK_FALSE(in_use.holds_unsaved_work());
    SUBCASE("comment") {
        comment(in_use.store(), "Poor");
    }
    SUBCASE("answer") {
        in_use.store().set_settings("Ann", {{"draft/skinning/finger/why", "Because"}});
    }
    CHECK(in_use.holds_unsaved_work());
}

TEST_CASE("a copy of a closed store has the work that was still in its log") {
    const TempDir folder;
    progress::Store open(folder / "open.db");
    add_attempt_of(open, "Ann");
    progress::copy_closed_store(folder / "open.db", folder / "copy.db");
    CHECK(learners_in(folder / "copy.db") == std::vector<std::string>{"Ann"});
}

TEST_CASE("saving elsewhere writes over no file, and a failure leaves the store in use") {
    const TempDir folder;
    StoreInUse in_use(folder / "p.db");
    write_text(folder / "taken.db", "mine");
    CHECK_THROWS_AS(in_use.move_to(folder / "taken.db"), StoreError);
    CHECK_THROWS_AS(in_use.move_to(folder / "no folder/p.db"), StoreError);
    CHECK_THROWS_AS(in_use.change_to(folder / "taken.db"), StoreError);
    CHECK(read_text(folder / "taken.db") == "mine");
    add_attempt_of(in_use.store(), "Ann");
    CHECK(learners_in(folder / "p.db") == std::vector<std::string>{"Ann"});
}

TEST_CASE("a deleted learner's work is in no backup") {
    const TempDir folder;
    const std::filesystem::path file = folder / "p.db";
    visit(file, "Wilhelmina");
    visit(file, "Ben");
    progress::Store store(file);
    progress::delete_learner(store, "Wilhelmina");
    const std::vector<progress::Backup> backups = progress::backups_of(file);
    REQUIRE(backups.size() == 1);
    CHECK(read_text(backups[0].file).find("Wilhelmina") == std::string::npos);
    CHECK(learners_in(backups[0].file) == std::vector<std::string>{"Ben"});
}

} // namespace weightroom::test
