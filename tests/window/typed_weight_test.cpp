#include "app/screens/typed_weight.h"

#include <doctest/doctest.h>

namespace weightroom::test {

TEST_CASE("a typed weight may have a comma or be a percentage, and nothing else passes") {
    for (const char* text : {"0.25", ".25", "0,25", "25%"}) {
        CHECK(parse_weight(text) == 0.25F);
    }
    for (const char* text : {"", "%", "1.5", "-0.1", "nan", "0.2x", "0.2.1"}) {
        CHECK_FALSE(parse_weight(text));
    }
}

} // namespace weightroom::test
