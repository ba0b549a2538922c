#include <doctest/doctest.h>

#include "app/hand_in_files.h"
#include "tests/window/driver.h"

namespace weightroom::test {

TEST_CASE("a student imports their work at the welcome, adds an id, and hands in") {
    const std::filesystem::path earlier = WEIGHTROOM_SOURCE_DIR "/tests/progress/format-1.weightroom";
    Driver window;
    window.launch();
    CHECK(window.has("welcome.import"));
    window.picture("hand-in-welcome");
    write_text(window.folder() / "cut.weightroom", read_text(earlier).substr(0, 100));
    window.drop(window.folder() / "cut.weightroom", "cut short");
    window.click("import.close");
    window.drop(earlier, "1 attempt at a lesson");
    window.picture("hand-in-import");
    window.click("import.confirm");
    window.wait_to_show("1 attempt was added");
    window.picture("hand-in-imported");
    window.click("imported.close");

    window.click("learner");
    window.picture("hand-in-menu");
    window.click("learner.export");
    window.click("export.hand_in");
    window.type("7");
    window.click("details.email");
    window.type(" x");
    window.key("Return");
    CHECK(window.shows("no spaces"));
    window.picture("hand-in-details");
    window.key("BackSpace");
    window.key("BackSpace");
    window.click("details.confirm");
    window.key("Return");
    window.wait_to_show("Saved ");
    window.picture("hand-in-saved");
    window.click("export.close");
    progress::HandIn sent = read_hand_in({window.folder() / "Format One.weightroom"});
    CHECK(sent.sender.student_id == "00017");
    CHECK(sent.work.size() == 1);

    sent.sender = {"Format One", "0002", "", "another key"};
    write_text(window.folder() / "namesake.weightroom", progress::packed_hand_in(sent));
    window.drop(window.folder() / "namesake.weightroom", "nothing shows that they are the same");
    window.picture("hand-in-namesake");
    window.click("import.apart");
    window.wait_to_show("Imported the work of Format One 2");
    window.click("imported.close");
    CHECK(window.quit() == 0);
    CHECK(progress::Store(window.store()).learners() ==
          std::vector<std::string>{"Format One", "Format One 2"});
}

} // namespace weightroom::test
