#include <doctest/doctest.h>

#include "tests/exercises/tube_pack.h"
#include "tests/support/program.h"
#include "tests/window/driver.h"

namespace weightroom::test {
namespace {

/// Runs the Actions at the tube lesson as that student, and hands in to the folder.
void hand_in_tube(const TubePack& pack, const std::filesystem::path& folder, const std::string& name,
                  const std::string& id, const std::string& actions) {
    const TempDir home;
    write_text(home / "actions.jsonl", actions);
    std::filesystem::create_directories(folder);
    REQUIRE(run_weightroom({"--db", home / "own.db", "lesson", "run", "bend", "--pack", pack.path(),
                            "--actions", home / "actions.jsonl", "--learner", name})
                .status == 0);
    REQUIRE(run_weightroom({"--db", home / "own.db", "progress", "export", "-o",
                            folder / (id + ".weightroom"), "--student-id", id})
                .status == 0);
}

} // namespace

TEST_CASE("an instructor grades a class, marks by hand, and exports it all") {
    const TubePack pack;
    Driver window;
    const auto at = [&](const char* name) { return window.folder() / name; };
    const auto students = [&] { return window.probe().at("tab").at("students").get<int>(); };
    hand_in_tube(pack, at("class"), "Ada", "01", TubePack::solution_at("0.8"));
    hand_in_tube(pack, at("class"), "Zoë", "02", R"({"do": "bind"}
{"do": "sweep"}
{"do": "screenshot", "role": "before"}
{"do": "spot", "at": [0, 0.8, 0.1], "kind": "pinch"}
{"do": "reflect", "text": "I am not sure."})");
    hand_in_tube(pack, at("late"), "Bo", "03", R"({"do": "bind"})");
    write_text(at("class/cut.weightroom"), read_text(at("class/01.weightroom")).substr(0, 200));
    write_text(at("roster.csv"),
               "Student,ID,SIS User ID,SIS Login ID,Section\nAda,1,01,a,A\nZoë,2,02,z,A\nAbsent,4,04,n,A\n");

    window.start();
    window.click("tab.class");
    window.click("class.add");
    window.click("file.class");
    window.click("chooser.open");
    CHECK(students() == 2);
    CHECK(window.shows("1 file could not be read: cut.weightroom"));
    CHECK(window.shows("None of your packs has"));

    window.drop(pack.path(), "The pack is installed");
    window.click("message.close");
    window.click("tab.class");
    CHECK_FALSE(window.shows("None of your packs has"));
    window.picture("class-marks");

    window.click("class.page.Flags");
    CHECK(window.shows("run from a file of Actions"));
    window.click("class.flag.scripted.0");
    CHECK(window.shows("Step 0 of 8"));
    window.click("example.step.5");
    CHECK(window.shows("Step 4 of 8"));
    window.picture("class-attempt");
    window.key("m");
    window.type("11");
    CHECK_FALSE(window.enabled("remark.save"));
    window.key("ctrl+a");
    window.type("90%");
    window.key("Down");
    window.type("A day late.");
    window.key("Return");
    CHECK(window.shows("Set by you, in place of 10."));
    window.click("attempt.next");
    CHECK(window.shows("Step 0 of 5"));
    window.key("Escape");

    window.click("class.page.Answers");
    CHECK(window.shows("I am not sure."));
    window.key("Down");
    window.key("2");
    CHECK(window.shows("1 of 2 marked"));
    window.picture("class-answers");

    window.click("class.page.Faults");
    CHECK(window.shows("Taken for Pinch once"));
    CHECK(window.enabled("class.exhibit.unweighted"));

    window.drop(at("late/03.weightroom"), "3 students");
    window.drop(at("roster.csv"), "Absent (04)");
    CHECK(window.shows("Bo (03)"));
    window.picture("class-roster");
    CHECK(window.quit() == 0);

    // The class, its roster and the marks given by hand are all there on the next day.
    window.start();
    window.click("tab.class");
    CHECK(students() == 3);
    window.click("class.export");
    window.click("export.canvas");
    window.type("roster.csv");
    window.key("Return");
    CHECK(window.shows("is your roster"));
    window.click("export.done");
    window.key("ctrl+a");
    window.type("canvas");
    window.key("Return");
    CHECK(window.shows("Missing, and left blank (1)"));
    window.picture("class-exported");
    CHECK(
        read_text(at("canvas.csv")).ends_with("Ada,1,01,a,A,9\r\nZoë,2,02,z,A,3.75\r\nAbsent,4,04,n,A,\r\n"));
    for (const char* offer : {"export.report", "export.feedback"}) {
        window.click("export.done");
        window.click(offer);
        window.key("Return");
    }
    CHECK(read_text(at("class report.html")).find("I am not sure.") != std::string::npos);
    CHECK(read_text(at("Feedback/Ada (01) feedback.html")).find("A day late.") != std::string::npos);
    window.click("export.done");
    window.click("export.close");

    window.click("class.page.Faults");
    window.click("class.exhibit.unweighted");
    CHECK(window.probe().at("tab").at("exhibit") == "unweighted");
    CHECK(window.quit() == 0);
}

} // namespace weightroom::test
