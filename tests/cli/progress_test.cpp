// `progress show` and `progress restore`, and where the store is kept.

#include <doctest/doctest.h>

#include "tests/cli/desk.h"
#include "tests/cli/outcomes.h"

namespace weightroom::test {
namespace {

using nlohmann::json;

TEST_CASE("progress show tells learners apart, whatever bytes are in their names") {
    const Desk desk;
    desk.play("", {"--learner", "O'Neil \"%s\" {}"});
    desk.play("", {"--learner", "Jos\xE9\x1B[2J", "--seed", "4294967295"});
    const json attempts = desk.attempts();
    REQUIRE(attempts.size() == 2);
    CHECK(attempts[0].at("learner") == "O'Neil \"%s\" {}");
    CHECK(attempts[1].at("learner") == "Jos\uFFFD\x1B[2J");
    CHECK(attempts[1].at("seed") == 4294967295);
    CHECK_FALSE(mentions(desk.run({"progress", "show"}).out, "\x1B"));
    const Outcome one = desk.run({"progress", "show", "--learner", "O'Neil \"%s\" {}", "--json"});
    CHECK(json::parse(one.out).at("attempts") == json::array({attempts[0]}));
    const Outcome nobody = desk.run({"progress", "show", "--learner", "%", "--json"});
    CHECK(json::parse(nobody.out).at("attempts").empty());
    CHECK(mentions(nobody.err, "no learner \"%\""));
}

TEST_CASE("the default store is under XDG_DATA_HOME, or else the home folder") {
    const Desk desk;
    write_text(desk.script, "");
    const std::vector<std::string> run{"lesson", "run", "finger", "--actions", desk.script};
    run_weightroom(run, {{"XDG_DATA_HOME", desk.dir / "data"}});
    CHECK(std::filesystem::exists(desk.dir / "data/weightroom/progress.db"));
    run_weightroom(run, {{"XDG_DATA_HOME", ""}, {"HOME", desk.dir.path()}});
    CHECK(std::filesystem::exists(desk.dir / ".local/share/weightroom/progress.db"));
}

TEST_CASE("a damaged store is refused untouched, and `progress restore` brings back its backup") {
    const Desk desk;
    desk.play("");
    CHECK(mentions(desk.run({"progress", "restore"}).err, "is sound"));
    const std::string damaged = read_text(desk.store).replace(0, 200, 200, '?');
    write_text(desk.store, damaged);
    const Outcome refused = desk.play("");
    CHECK(refused.status == 2);
    CHECK((mentions(refused.err, "progress restore") && mentions(refused.err, "the work up to")));
    CHECK(read_text(desk.store) == damaged);

    const auto restored = json::parse(desk.run({"progress", "restore", "--json"}).out);
    CHECK(read_text(restored.at("set_aside").get<std::string>()) == damaged);
    CHECK(desk.attempts().size() == 1);
}

} // namespace
} // namespace weightroom::test
