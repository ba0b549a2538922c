// What stands beside a lesson's steps: its brief, the cheatsheet, the prompt box and the worked example.

#include <doctest/doctest.h>

#include "app/widgets/markdown_blocks.h"
#include "tests/window/learner.h"

namespace weightroom::test {

TEST_CASE("Markdown becomes blocks, and HTML in it stays text") {
    using Kind = MarkdownBlock::Kind;
    const auto blocks = markdown_blocks(
        "## Head\n\nOne **bold**\nand <b>100%s</b> \\*.\n\n3. first\n   - inner\n4. `second`\n\n"
        "![A *knee*](knee.png)\n\n| a | b |\n|---|---|\n| | d &amp; e |\n\n> said\n");
    REQUIRE(blocks.size() == 9);
    CHECK(blocks[0].kind == Kind::heading);
    CHECK(plain_text(blocks[1].cells[0]) == "One bold and <b>100%s</b> *.");
    CHECK(blocks[1].cells[0][1].strong);
    CHECK(blocks[2].marker == "3.");
    CHECK(blocks[3].depth == 2);
    CHECK(blocks[4].marker == "4.");
    CHECK(blocks[4].cells[0][0].code);
    CHECK(blocks[5].source == "knee.png");
    CHECK(plain_text(blocks[5].cells[0]) == "A knee");
    CHECK(blocks[6].kind == Kind::table_head);
    CHECK(plain_text(blocks[7].cells.at(1)) == "d & e");
    CHECK(blocks[8].quoted);
}

TEST_CASE(
    "a student reads the brief, watches the example, and finds that the agent's success is not enough") {
    Driver window;
    window.start({"--lesson", "finger"});
    CHECK(window.has("picture.picture.png"));
    CHECK(window.shows("Hands act"));
    window.click("track.other");
    CHECK(window.shows("a budget in the vertex format"));
    window.picture("notes-1-brief");

    window.click("page.example");
    window.click("example.step.5");
    CHECK(window.shows("Paint middle_02.L onto the band"));
    window.key("Right");
    CHECK(window.shows("Step 6 of 9"));
    window.picture("notes-2-example");
    window.click("example.close");
    REQUIRE(window.step() == "bind");

    window.click("primary");
    CHECK_FALSE(window.enabled("prompt"));
    window.click("sweep");
    window.click("screenshot");
    take_every_hint(window);
    REQUIRE(window.step() == "fix");
    window.click("page.cheatsheet");
    CHECK(window.shows("Prompt skeleton"));
    window.click("cheatsheet.prompt");
    CHECK(window.shows("scripted"));
    CHECK(window.shows("Limit to 3"));
    window.type(" Be %n magnificent");
    CHECK(window.shows("“n”, “magnificent”"));
    window.picture("notes-3-prompt");
    window.click("prompt.run");
    CHECK(window.shows("ready to animate"));
    window.click("prompt.close");
    CHECK(window.lesson().at("edits") == 1);
    CHECK(window.lesson().at("failing_gates") == nlohmann::json{"weighted"});
    window.key("ctrl+z");
    CHECK(window.lesson().at("edits") == 0);
    CHECK(window.quit() == 0);
}

} // namespace weightroom::test
