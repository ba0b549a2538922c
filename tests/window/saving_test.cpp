// Nothing is lost: kills, full disks, read-only and damaged stores, and two windows on one store.

#include <doctest/doctest.h>

#include <random>
#include <thread>

#include "progress/recovery.h"
#include "tests/window/drop.h"
#include "tests/window/learner.h"

namespace weightroom::test {
namespace {

std::int64_t actions_stored(const std::filesystem::path& file) {
    return progress::Store(file).database().integer("SELECT count(*) FROM actions").value();
}

void save_elsewhere_as(Driver& window, const std::filesystem::path& file) {
    window.key("ctrl+a");
    window.type(file.string());
    window.key("Return");
    CHECK(window.shows("Your work is saved"));
    window.click("message.close");
    CHECK_FALSE(window.shows("Not saved"));
}

/// Leaves a bound tube in the Sandbox, and a backup of it.
void bind_a_tube_and_quit(Driver& window) {
    window.start({"builtin:tube"});
    window.key("ctrl+Return");
    REQUIRE(window.quit() == 0);
}

} // namespace

TEST_CASE("on a full disk the work stays in memory, and goes on in a store elsewhere") {
    Driver window;
    window.start({"--lesson", "shoulder"});
    window.click("primary");
    const std::int64_t before = actions_stored(window.store());
    window.program().limit_files_to(64 * 1024);
    window.click("sweep");
    CHECK(window.shows("Not saved"));
    window.picture("saving-1-full");
    window.key("ctrl+q");
    window.picture("saving-2-quit");
    window.click("unsaved.elsewhere");
    window.program().limit_files_to(std::nullopt);
    const std::filesystem::path elsewhere = window.folder() / "stick.db";
    save_elsewhere_as(window, elsewhere);
    window.click("screenshot");
    const std::string step = window.step();
    window.crash();
    CHECK(actions_stored(window.store()) == before);
    CHECK(actions_stored(elsewhere) == before + 2);

    window.start();
    CHECK(window.step() != step);
    drop_file(window.display(), elsewhere);
    window.wait_for("the other store's work",
                    [&] { return !window.lesson().is_null() && window.step() == step; });
}

TEST_CASE("a read-only store opens with its work, says that nothing is saved, and is left as it was") {
    Driver window;
    bind_a_tube_and_quit(window);
    std::filesystem::permissions(window.store(), std::filesystem::perms::owner_read);
    const std::string before = read_text(window.store());
    window.launch({"--learner", "Learner"});
    CHECK(window.shows("read-only"));
    window.picture("saving-3-read-only");
    window.click("message.close");
    CHECK(window.shows("Not saved"));
    window.click("undo");
    window.key("ctrl+q");
    window.click("unsaved.stay");
    window.click("status.elsewhere");
    save_elsewhere_as(window, window.folder() / "stick.db");
    CHECK(window.quit() == 0);
    CHECK(read_text(window.store()) == before);
    CHECK(actions_stored(window.folder() / "stick.db") == 2);

    std::filesystem::permissions(window.store(), std::filesystem::perms::owner_write,
                                 std::filesystem::perm_options::add);
    window.launch();
    CHECK_FALSE(window.shows("Not saved"));
}

TEST_CASE("a damaged store is set aside, and the work comes back from its backup") {
    Driver window;
    bind_a_tube_and_quit(window);
    const std::string damaged = read_text(window.store()).replace(0, 6000, 6000, '\0');
    write_text(window.store(), damaged);
    window.launch();
    window.picture("saving-4-damaged");
    CHECK(window.quit() == 0);
    CHECK(read_text(window.store()) == damaged);

    window.launch();
    window.click("rescue.restore");
    window.click("rescue.done");
    window.wait_to_show("Built-in tube");
    CHECK(window.sandbox().at("edits") == 1);
    CHECK(read_text(window.folder() / "progress-damaged-1.db") == damaged);
}

TEST_CASE("two windows on one store each keep their work") {
    Driver first;
    first.start({"--lesson", "shoulder"});
    first.click("primary");
    Driver second(first.store());
    second.start({"--lesson", "shoulder"});
    first.click("sweep");
    second.click("hint");
    first.click("screenshot");
    CHECK_FALSE((first.shows("Not saved") || second.shows("Not saved")));
    CHECK(first.quit() == 0);
    CHECK(second.quit() == 0);
    progress::Store store(first.store());
    store.check_health();
    std::multiset<std::int64_t> lengths;
    for (const progress::AttemptSummary& attempt : store.attempts()) {
        lengths.insert(attempt.position.actions);
    }
    CHECK(lengths == std::multiset<std::int64_t>{2, 3});
}

TEST_CASE("a lesson that is killed at any moment keeps every Action that it acknowledged") {
    const TempDir folder;
    const std::string program = WEIGHTROOM_BUILD_DIR "/weightroom";
    const std::string pack = WEIGHTROOM_SOURCE_DIR "/tests/exercises/format_2_pack";
    std::string script = R"({"do": "bind"}
{"do": "sweep"}
{"do": "screenshot"}
{"do": "spot", "at": [0, 0.8, 0.1], "kind": "unweighted"}
)";
    for (int stroke = 0; stroke < 300; ++stroke) {
        script += R"({"do": "paint", "joint": )" + std::to_string(stroke % 2) +
                  R"(, "radius": 0.2, "dabs": [)" + std::to_string(stroke) + "]}\n";
    }
    write_text(folder / "script.jsonl", script);
    const auto acknowledged = [&] { return std::ranges::count(read_text(folder / "said"), '\n'); };
    std::mt19937 dice(1);
    for (unsigned kill = 0; kill < rounds(20); ++kill) {
        CAPTURE(kill);
        write_text(folder / "said", "");
        Child run({program, "lesson", "run", "bend", "--pack", pack, "--actions", folder / "script.jsonl",
                   "--db", folder / "p.db", "--learner", std::to_string(kill)},
                  {}, folder / "said");
        const auto reached = kill % 5 == 0 ? 0 : static_cast<std::ptrdiff_t>(dice() % 60);
        wait_until("the lesson to get so far", [&] { return acknowledged() >= reached; });
        std::this_thread::sleep_for(std::chrono::microseconds(dice() % (reached == 0 ? 400'000 : 10'000)));
        run.kill();

        progress::require_sound(folder / "p.db");
        progress::Store store(folder / "p.db");
        store.check_health();
        const std::vector<progress::AttemptSummary> attempts = store.attempts(std::to_string(kill));
        const std::int64_t stored = attempts.empty() ? 0 : attempts.front().position.actions;
        CHECK(stored >= std::min<std::ptrdiff_t>(acknowledged(), 304));
        CHECK(stored <= acknowledged() + 1);
    }
}

} // namespace weightroom::test
