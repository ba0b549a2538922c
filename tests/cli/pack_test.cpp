// The `pack` commands, through the real program. What a check finds is tested in tests/exercises.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/exercises/tube_pack.h"
#include "tests/support/program.h"

namespace weightroom::test {
namespace {

/// A user with a data folder that lasts from one command to the next.
struct PackUser {
    Outcome run(const std::vector<std::string>& arguments) const {
        return run_weightroom(arguments, {{"XDG_DATA_HOME", data.path()}});
    }
    nlohmann::json json_of(std::vector<std::string> arguments) const {
        arguments.emplace_back("--json");
        return nlohmann::json::parse(run(arguments).out);
    }

    TempDir data;
};

} // namespace

TEST_CASE("pack check ends with 0 for a sound pack, 1 for a faulty one and 2 for none") {
    const PackUser user;
    const TubePack pack;
    CHECK(user.run({"pack", "check", pack.path()}).status == 0);
    pack.lesson("minutes", "minuets");
    CHECK(user.run({"pack", "check", pack.path()}).status == 1);
    const nlohmann::json report = user.json_of({"pack", "check", pack.path()});
    CHECK(report.at("passes") == false);
    CHECK(report.at("problems").back().at("file") == "bend/lesson.toml");
    CHECK(report.at("problems").back().at("line") == 3);
    CHECK(user.run({"pack", "check", user.data.path()}).status == 2);

    write_text(pack.scratch / "page.zip", "<html>");
    CHECK(user.run({"pack", "zip", pack.path(), "-o", user.data / "out.zip"}).status == 2);
    CHECK(user.run({"pack", "install", pack.path()}).status == 2);
    CHECK(user.run({"pack", "install", pack.scratch / "page.zip"}).status == 2);
    CHECK(user.run({"pack", "new", pack.path()}).status == 2);
    CHECK(std::filesystem::is_empty(user.data.path()));
}

TEST_CASE(
    "an installed pack stands beside the built-in one, and its attempts outlast updating and removing it") {
    const PackUser user;
    const TubePack pack;
    std::filesystem::rename(pack.path() / "bend", pack.path() / "finger");
    pack.change("pack.toml", "bend", "finger");
    const std::string zip = pack.scratch / "tubes.zip";
    REQUIRE(user.run({"pack", "zip", pack.path(), "-o", zip, "--student"}).status == 0);
    CHECK(user.json_of({"lesson", "list", "--pack", zip}).at("lessons").size() == 1);
    CHECK(user.json_of({"pack", "install", zip}).at("replaced").is_null());
    CHECK(user.json_of({"lesson", "list"}).at("lessons").back().at("pack") == "tubes");
    CHECK(user.run({"lesson", "solution", "finger"}).out.find("index_02.L") != std::string::npos);
    CHECK(user.run({"lesson", "solution", "tubes/finger"}).status == 2);
    CHECK(user.json_of({"lesson", "run", "tubes/finger", "--actions", pack.path() / "finger/graded.jsonl"})
              .at("complete") == true);

    pack.change("pack.toml", "\"1\"", "\"2\"");
    CHECK(user.json_of({"pack", "install", pack.path()}).at("replaced") == "1");
    CHECK(user.json_of({"pack", "list"}).at("packs").back().at("version") == "2");
    pack.change("pack.toml", "tubes", "skinning");
    CHECK(user.run({"pack", "install", pack.path()}).err.find("built-in pack") != std::string::npos);

    write_text(user.data / "weightroom/packs/tubes/finger/lesson.toml", "title");
    const Outcome listed = user.run({"lesson", "list"});
    CHECK(listed.status == 0);
    CHECK(listed.err.find("\"tubes\" is damaged") != std::string::npos);
    CHECK(user.run({"pack", "remove", "tube"}).err.find("Did you mean \"tubes\"?") != std::string::npos);
    CHECK(user.run({"pack", "remove", ".."}).status == 2);
    CHECK(user.run({"pack", "remove", "tubes"}).status == 0);
    CHECK(user.json_of({"pack", "list"}).at("damaged").empty());
    CHECK(user.json_of({"progress", "show"}).at("attempts").at(0).at("complete") == true);
}

} // namespace weightroom::test
