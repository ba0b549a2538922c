// Drafts share their files with the author's own editor.

#include <doctest/doctest.h>

#include "engine/error.h"
#include "exercises/draft_files.h"
#include "tests/exercises/play.h"
#include "tests/exercises/tube_pack.h"

namespace weightroom::test {

TEST_CASE("changing one TOML key leaves all the rest as it was typed") {
    const std::string text = R"(# Mine.
Title   =  'Old'   # Keep it short.
aim = """
title = "not a key"
"""
hints = [
    "a ] b", # The first.
    "c",
]

[thresholds]
range = 0.5

# The left arm.
[[variant]]
joint = "a"

# The right arm.
[[variant]]
joint = "b"
)";
    const auto replaced = [&](std::string_view from, std::string_view to) {
        return std::string(text).replace(text.find(from), from.size(), to);
    };
    CHECK(with_toml_entry(text, {"title", "\"New\""}) == replaced("'Old'", "\"New\""));
    CHECK(with_toml_entry(text, {"hints", "[]"}) ==
          replaced("hints = [\n    \"a ] b\", # The first.\n    \"c\",\n]", "# The first.\nhints = []"));
    CHECK(with_toml_entry(text, {"marks", "5"}) == replaced("\"c\",\n]\n", "\"c\",\n]\nmarks = 5\n"));
    CHECK(with_toml_entry(text, {"joint", "\"c\"", "variant", 1}) == replaced("\"b\"\n", "\"c\"\n"));
    CHECK(with_toml_entry(text, {"joint", "", "variant", 0}) == replaced("joint = \"a\"\n", ""));
    CHECK_FALSE(says(with_toml_entry(text, {"thresholds", "{ range = 0.7 }"}), "0.5"));
    CHECK(with_toml_items(text, "variant", {1}) ==
          replaced("# The left arm.\n[[variant]]\njoint = \"a\"\n\n", ""));
    CHECK_THROWS_AS(with_toml_entry(text, {"joint", "\"c\"", "variant", 2}), InputError);
}

TEST_CASE("an author's words come back as typed, and opening a draft changes no file") {
    const TubePack pack;
    const std::string before = read_text(pack.path() / "bend/lesson.toml");
    LessonDraft draft = read_lesson_draft(pack.path(), "bend");
    sync_draft(draft);
    CHECK(read_text(pack.path() / "bend/lesson.toml") == before);

    const std::string words = "\"Плечо\" \\n 100% 肩 # '''\n\t[[variant]]\x01";
    draft.lesson.aim = draft.lesson.cards[0].answer = words;
    draft.lesson.hints = {words, "Two"};
    const std::string steps = draft.steps = "*  Odd   __spacing__  \n\n\n<b>kept</b>\n" + draft.steps;
    CHECK(is_unsaved(draft));
    sync_draft(draft);
    CHECK_FALSE(is_unsaved(draft));
    const auto lesson = read_pack(pack.path()).lessons.at(0);
    CHECK(lesson->aim == words);
    CHECK(lesson->cards[0].answer == words);
    CHECK(lesson->hints == std::vector<std::string>{words, "Two"});
    CHECK(read_text(pack.path() / "bend/steps.md") == steps);
}

TEST_CASE("changes made here and in another editor are both kept") {
    const TubePack pack;
    LessonDraft draft = read_lesson_draft(pack.path(), "bend");
    draft.lesson.title = "From the screen";
    pack.lesson("minutes = 2", "minutes = 7");
    sync_draft(draft);
    CHECK(draft.lesson.minutes == 7);
    CHECK(read_pack(pack.path()).lessons.at(0)->title == "From the screen");

    SUBCASE("steps that changed outside are taken up, and keep their line endings") {
        pack.write("bend/steps.md", "Outside.\r\n## Bind\r\n");
        sync_draft(draft);
        CHECK(draft.steps == "Outside.\n## Bind\n");
        draft.steps += "Inside.\n";
        sync_draft(draft);
        CHECK(read_text(pack.path() / "bend/steps.md") == "Outside.\r\n## Bind\r\nInside.\r\n");
        CHECK(draft.set_aside.empty());
    }
    SUBCASE("steps that changed in both places are both kept") {
        pack.write("bend/steps.md", "Outside.");
        draft.steps = "Inside.";
        sync_draft(draft);
        CHECK(read_text(pack.path() / "bend/steps.md") == "Inside.");
        CHECK(read_text(draft.set_aside) == "Outside.");
    }
    SUBCASE("a file that is broken is left alone, and the change waits for it") {
        pack.lesson("minutes = 7", "minutes = = 8");
        const std::string broken = read_text(pack.path() / "bend/lesson.toml");
        draft.lesson.aim = "Waiting.";
        CHECK_THROWS_WITH_AS(sync_draft(draft), doctest::Contains("lesson.toml"), InputError);
        CHECK(read_text(pack.path() / "bend/lesson.toml") == broken);
        pack.lesson("= = 8", "= 8");
        sync_draft(draft);
        CHECK(draft.lesson.minutes == 8);
        CHECK(read_pack(pack.path()).lessons.at(0)->aim == "Waiting.");
    }
}

TEST_CASE("variants, cards and lessons come and go, and the rest stay as they were") {
    const TubePack pack;
    pack.lesson("example = true", "example = true # Never dealt.");
    LessonDraft draft = read_lesson_draft(pack.path(), "bend");
    add_variant(draft, {.movements = {{"upper", Axis::swing, 40}}});
    remove_variant(draft, 0);
    add_card(draft);
    add_card(draft);
    draft.lesson.cards[2].question = "The third?";
    draft.lesson.cards[2].answer = "Yes.";
    remove_card(draft, 1);
    const auto lesson = read_pack(pack.path()).lessons.at(0);
    REQUIRE(lesson->variants.size() == 2);
    CHECK(lesson->variants[0].example);
    CHECK(lesson->variants[1].movements.at(0).degrees == 40);
    REQUIRE(lesson->cards.size() == 2);
    CHECK(lesson->cards[1].question == "The third?");
    const std::string text = read_text(pack.path() / "bend/lesson.toml");
    CHECK(says(text, "# Never dealt."));

    PackDraft whole = read_pack_draft(pack.path());
    add_lesson_draft(whole);
    remove_lesson_draft(whole, 0);
    CHECK(read_pack_draft(pack.path()).lessons.size() == 1);
    CHECK(read_text(pack.path() / ".removed/bend/lesson.toml") == text);
}

TEST_CASE("every built-in lesson opens as a draft, and is the same lesson once all its keys are written") {
    const TempDir copy;
    std::filesystem::copy(WEIGHTROOM_SOURCE_DIR "/lessons/skinning", copy.path(),
                          std::filesystem::copy_options::recursive);
    for (const ListedLesson& listed : read_pack_draft(copy.path()).lessons) {
        CAPTURE(listed.id);
        LessonDraft draft = read_lesson_draft(copy.path(), listed.id);
        const std::vector<TomlEntry> entries = std::exchange(draft.manifest.entries, {});
        sync_draft(draft);
        CHECK(entries_of(read_lesson_draft(copy.path(), listed.id)) == entries);
    }
    CHECK(read_pack(copy.path()).lessons.size() == 15);
}

} // namespace weightroom::test
