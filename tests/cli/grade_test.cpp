#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/cli/outcomes.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace weightroom::test {

TEST_CASE("a student exports a hand-in, another machine imports it, and an instructor grades it") {
    const TempDir dir;
    const auto at = [&](const char* name) { return (dir / name).string(); };
    std::filesystem::create_directory(dir / "class");
    const std::string file = at("class/ada.weightroom");
    write_text(dir / "answer.jsonl", R"({"do": "reflect", "text": "Nobody had tried a pose."})");
    const auto answer_in = [&](const char* store) {
        return run_weightroom({"--db", at(store), "lesson", "run", "finger", "--actions", at("answer.jsonl"),
                               "--learner", "Ada Byron"})
            .status;
    };
    REQUIRE(answer_in("home.db") == 0);
    CHECK(run_weightroom({"--db", at("home.db"), "progress", "export", "-o", file, "--email", "no at"})
              .status == 2);
    REQUIRE(run_weightroom({"--db", at("home.db"), "progress", "export", "-o", file, "--student-id", "0042"})
                .status == 0);

    const auto shown = [&](const char* store) {
        return run_weightroom({"--db", at(store), "progress", "show", "--json"}).out;
    };
    CHECK(mentions(run_weightroom({"--db", at("lab.db"), "progress", "import", file}).out,
                   "1 attempt was added"));
    CHECK(mentions(run_weightroom({"--db", at("lab.db"), "progress", "import", file}).out,
                   "no work that was not here"));
    CHECK(mentions(shown("lab.db"), "Ada Byron"));
    CHECK(shown("lab.db") == shown("home.db"));

    REQUIRE(answer_in("namesake.db") == 0);
    const std::string before = shown("namesake.db");
    const Outcome refused = run_weightroom({"--db", at("namesake.db"), "progress", "import", file});
    CHECK(refused.status == 2);
    CHECK(mentions(refused.err, "--learner"));
    CHECK(shown("namesake.db") == before);

    write_text(dir / "class/cut.weightroom", read_text(file).substr(0, 300));
    CHECK(run_weightroom({"--db", at("new.db"), "progress", "import", at("class/cut.weightroom")}).status ==
          2);
    CHECK_FALSE(std::filesystem::exists(dir / "new.db"));

    write_text(
        dir / "roster.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section\n\"Byron, A\",1,0042,ab,A\n\"Absent, B\",2,0043,ba,A\n");
    const Outcome graded =
        run_weightroom({"grade", at("class"), "-o", at("marks.csv"), "--roster", at("roster.csv"), "--format",
                        "canvas", "--report", at("class.html"), "--json"});
    REQUIRE(graded.status == 0);
    CHECK(mentions(graded.err, "Judged 2 of 2"));
    CHECK(mentions(graded.err, "cut.weightroom is cut short"));
    const auto json = nlohmann::json::parse(graded.out);
    CHECK(json["students"][0]["total"] == 2.5);
    CHECK(json["students"][0]["lessons"][2]["attempts"][0]["flags"][0]["kind"] == "scripted");
    CHECK(json["missing"].size() == 1);
    CHECK(mentions(read_text(dir / "marks.csv"), "\"Byron, A\",1,0042,ab,A,,,2.5,"));
    CHECK(mentions(read_text(dir / "class.html"), "Nobody had tried a pose."));

    for (const std::vector<std::string>& wrong :
         {std::vector<std::string>{"grade", at("class/cut.weightroom"), "-o", at("none.csv")},
          {"grade", at("absent"), "-o", at("none.csv")},
          {"grade", file, "-o", at("none.csv"), "--report", at("absent/class.html")},
          {"grade", file, "-o", at("roster.csv"), "--roster", at("roster.csv")}}) {
        CHECK(run_weightroom(wrong).status == 2);
        CHECK_FALSE(std::filesystem::exists(dir / "none.csv"));
    }
}

} // namespace weightroom::test
