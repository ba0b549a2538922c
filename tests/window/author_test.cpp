// From an instructor's model to a student's mark, on two machines.

#include <doctest/doctest.h>

#include "engine/io/model.h"
#include "progress/store.h"
#include "tests/support/tube.h"
#include "tests/window/driver.h"

namespace weightroom::test {
namespace {

constexpr Vec3 planted_place{0.8F, 0, tube_radius};

/// Leaves the Faults page open, with a bare patch planted on a tube from a file.
void begin_tube_lesson(Driver& window) {
    Rig tube = make_tube(41, 12);
    tube.weights = tube_weights(tube);
    write_model(model_of(std::move(tube)), window.folder() / "tube.glb");
    window.start();
    window.click("tab.author");
    window.type("Tubes");
    window.key("Return");
    window.click("author.model.file");
    window.click("file.tube.glb");
    window.click("chooser.open");
    CHECK(window.shows("Keep the file's weights"));
    window.click("author.page.Faults");
    window.click("rest");
    window.click("author.plant.unweighted");
    window.click(window.place_of(planted_place));
    REQUIRE(window.has("author.found.0"));
}

void complete_tube_lesson(Driver& window, const std::string& answer) {
    for (const char* control : {"primary", "sweep", "screenshot"}) {
        window.click(control);
    }
    window.click(window.place_of(planted_place));
    for (const char* control : {"choice.unweighted", "fill", "mirror.left", "primary"}) {
        window.click(control);
    }
    window.type(answer);
    window.click("primary");
    REQUIRE(window.shows("Lesson complete"));
}

} // namespace

TEST_CASE("a lesson is authored on a model from a file, zipped, installed, completed, handed in and graded") {
    Driver instructor;
    begin_tube_lesson(instructor);
    instructor.picture("author-faults");
    instructor.click("author.page.Text");
    instructor.click("author.title");
    instructor.key("ctrl+a");
    instructor.type("Bare 100%s");
    instructor.click("author.page.Rules");
    instructor.click("author.marks.more");
    instructor.click("author.page.Solve");
    instructor.click("author.solve");
    CHECK_FALSE(instructor.enabled("rehearsal.keep"));
    complete_tube_lesson(instructor, "The instructor's answer.");
    instructor.click("rehearsal.keep");
    CHECK(instructor.shows("on the other side of the body"));
    instructor.picture("author-solved");
    instructor.click("author.next");
    instructor.click("author.check");
    CHECK(instructor.shows("The pack passes"));
    instructor.click("author.zip");
    instructor.key("Return");
    instructor.click("author.install");
    instructor.click("message.close");

    Driver student;
    student.start({"--learner", "Ada"});
    student.drop(instructor.folder() / "tubes.zip", "The pack is installed");
    student.click("message.close");
    student.click("home.continue");
    CHECK(student.shows("Bare 100%s"));
    CHECK(student.enabled("page.example"));
    complete_tube_lesson(student, "It had no weight.");
    student.click("learner");
    student.click("learner.export");
    student.click("export.hand_in");
    student.type("0042");
    student.click("details.confirm");
    student.key("Return");
    student.wait_to_show("Saved /");

    instructor.click("tab.class");
    instructor.drop(student.folder() / "Ada.weightroom", "1 student");
    CHECK_FALSE(instructor.shows("Flags ("));
    instructor.click("class.export");
    instructor.click("export.plain");
    instructor.key("Return");
    CHECK(read_text(instructor.folder() / "marks.csv") ==
          "Name,Student ID,Email,Bare 100%s\r\nAda,0042,,11\r\n");
}

TEST_CASE("the Author screen takes up outside edits, keeps Markdown as typed, and stores nothing of a try") {
    Driver window;
    begin_tube_lesson(window);
    const std::filesystem::path folder = window.folder() / "tubes/lesson-1";
    window.click("author.page.Text");
    const std::string steps = "*  Written   __elsewhere__  \n\n\n" + read_text(folder / "steps.md");
    write_text(folder / "steps.md", steps);
    window.wait_to_show("Written");
    const Box form = window.box("author.aim");
    window.click(form.at(0.9F, 2.3F)); // The end of the first line of the steps, which run out of view.
    window.key("Home");
    window.type("Typed here. ");
    CHECK(read_text(folder / "steps.md") == "Typed here. " + steps);

    const std::string rules = read_text(folder / "lesson.toml");
    write_text(folder / "lesson.toml", "title = \n" + rules);
    window.wait_to_show("Nothing is written over it");
    window.picture("author-broken-file");
    write_text(folder / "lesson.toml", "debrief = \"Mended.\"\n" + rules);
    window.click("author.text.Cards");
    window.wait_to_show("Mended.");

    window.click("author.try");
    complete_tube_lesson(window, "Only trying.");
    window.click("rehearsal.leave");
    CHECK(window.quit() == 0);
    CHECK(progress::Store(window.store()).attempts("Learner").empty());
    CHECK_FALSE(std::filesystem::exists(folder / "solution.jsonl"));
}

} // namespace weightroom::test
