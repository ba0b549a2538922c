#include "engine/io/text_file.h"

#include <doctest/doctest.h>

#include "engine/error.h"

using namespace weightroom;
using namespace std::string_literals;

namespace {

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes.push_back(static_cast<char>(big_endian ? unit >> 8U : unit));
        bytes.push_back(static_cast<char>(big_endian ? unit : unit >> 8U));
    }
    return bytes;
}

} // namespace

TEST_CASE("text reads the same however it was saved") {
    const std::string plain = "{é}\n\n肩🦴\n";
    for (const std::string& saved :
         {plain, "\uFEFF" + plain, "{é}\r\n\r\n肩🦴\r\n"s, "{é}\r\r肩🦴\r"s,
          "\uFEFF{é}\n\n\uFEFF肩🦴\n"s, utf16(u"\uFEFF{é}\r\n\r\n肩🦴\r\n", false),
          utf16(u"\uFEFF{é}\n\n肩🦴\n", true), utf16(u"{é}\n\n肩🦴\n", false),
          utf16(u"{é}\n\n肩🦴\n", true)}) {
        CHECK(decode_text(saved, "a.txt") == plain);
    }
    CHECK(decode_text("", "a.txt").empty());
    CHECK(decode_text("no line end", "a.txt") == "no line end");
}

TEST_CASE("bytes that are not text are refused at their line") {
    for (const std::string& saved : {"one\r\ncaf\xE9 noir\r\n"s, "one\ntw\0o\nthree"s, "one\n\xE8\x82"s,
                                     utf16(u"\uFEFFone\n", false) + "t"}) {
        CHECK_THROWS_WITH_AS(decode_text(saved, "a.txt"), doctest::Contains("a.txt, line 2: "), InputError);
    }
}
