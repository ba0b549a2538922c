#include <doctest/doctest.h>

#include "app/widgets/fonts.h"
#include "app/widgets/line_break.h"
#include "app/widgets/utf8.h"

namespace weightroom::test {

TEST_CASE("accented Latin, Cyrillic, Chinese, Japanese and Korean all have glyphs, in every font") {
    const std::string_view text = "Zoë Nguyễn Łukasz Дарья Їжак Ελένη 张伟，陳。山田たろう「カナ」김민준";
    ImGui::CreateContext();
    Fonts fonts;
    fonts.need(text);
    REQUIRE(fonts.update(1));
    for (const Font font : {Font::small, Font::strong, Font::title}) {
        for (std::size_t at = 0; at < text.size(); at = next_character(text, at)) {
            CAPTURE(std::string(text.substr(at, next_character(text, at) - at)));
            const ImFontGlyph* glyph =
                fonts[font]->FindGlyphNoFallback(static_cast<ImWchar>(code_point_at(text, at)));
            REQUIRE(glyph != nullptr);
            // Some builds of the Korean font stack their syllables on one another.
            CHECK(glyph->AdvanceX > (glyph->X1 - glyph->X0) / 3);
        }
    }
    ImGui::DestroyContext();
}

TEST_CASE("a line breaks between ideographs, and keeps words and punctuation whole") {
    const auto first_line = [](const std::string& fits, const std::string& rest) {
        return (fits + rest).substr(0, line_break(fits + rest, fits.size()));
    };
    CHECK(first_line("I saw 肩が潰", "れた") == "I saw 肩が潰");
    CHECK(first_line("肩が潰れた", "。次に") == "肩が潰れ");
    CHECK(first_line("他说「", "肩膀」") == "他说");
    CHECK(first_line("肩膀用Blen", "der修") == "肩膀用");
    CHECK(first_line("어깨가 접혔", "습니다") == "어깨가 ");
    CHECK(first_line("плечо смя", "лось") == "плечо ");
    CHECK(first_line("about 90", " % of it") == "about ");
    CHECK(first_line("two words", " more") == "two words ");
    CHECK(first_line("unbreak", "able") == "unbreak");
    CHECK(first_line("", "肩が") == "肩");
}

} // namespace weightroom::test
