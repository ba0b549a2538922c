#include "app/widgets/markdown_blocks.h"

#include <doctest/doctest.h>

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

} // namespace weightroom::test
