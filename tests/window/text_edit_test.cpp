#include "app/widgets/text_edit.h"

#include <doctest/doctest.h>

#include "app/widgets/utf8.h"

namespace weightroom::test {

TEST_CASE("text is edited by whole characters and words, in any script") {
    for (const char32_t character : {U'a', U'é', U'肩', U'\U0001F4AA'}) {
        CHECK(code_point_at(utf8_of(character), 0) == character);
    }
    CHECK(utf8_of(U'肩') == "肩");

    TextEdit edit;
    edit.insert("the 肩\r\tcreasé");
    CHECK(edit.text() == "the 肩 creasé");
    edit.erase_to(edit.before_caret(false));
    CHECK(edit.text() == "the 肩 creas");
    edit.erase_to(edit.before_caret(true));
    CHECK(edit.text() == "the 肩 ");
    edit.move_to(edit.before_caret(true), true);
    CHECK(edit.selection() == "肩 ");
    edit.insert("arm");
    CHECK(edit.text() == "the arm");
    edit.undo();
    CHECK(edit.text() == "the 肩 ");
}

} // namespace weightroom::test
