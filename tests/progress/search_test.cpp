#include "progress/search.h"

#include <doctest/doctest.h>

using weightroom::progress::Query;

TEST_CASE("a search ignores case and accents, and takes every character as text") {
    const auto finds = [](const char* words, const char* text) { return Query(words).all_in(text); };
    CHECK(finds("EPAULE pliee", "L'épaule est pliée"));
    CHECK(finds("épaule", "e\u0301paule"));
    CHECK(finds("lokiec strasse", "Łokieć, Straße"));
    CHECK(finds("ПЛЕЧО еще", "Ещё раз: плечо"));
    CHECK(finds("肩", "左肩がつぶれる"));
    CHECK(finds("つぶれ　左肩", "左肩がつぶれる"));
    CHECK(finds("don't", "Don’t"));
    CHECK(finds("50% a_b \"x\"", "50% of a_b is \"x\""));
    CHECK_FALSE(finds("肩か", "左肩がつぶれる"));
    CHECK_FALSE(finds("가", "각"));
    CHECK_FALSE(finds("5%", "50 of them"));
    CHECK_FALSE(finds("a_b", "a-b"));
    CHECK_FALSE(finds("' OR 1=1 --", "or 1=1"));
    CHECK_FALSE(finds("rib knee", "the rib"));
    CHECK(Query("rib knee").any_in("the \xFF rib"));
    CHECK(Query("  ").empty());
}
