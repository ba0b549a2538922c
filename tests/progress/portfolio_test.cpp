#include "app/portfolio.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "app/course.h"
#include "app/html.h"
#include "app/screens/review/review_round.h"
#include "progress/drills.h"
#include "progress/schema.h"
#include "tests/support/files.h"

using namespace weightroom;
using namespace weightroom::progress;
using namespace std::chrono;

namespace {

const Time first_day = sys_days(2026y / March / 1) + 9h;
const std::string name = "Zoë Ива́нова 山田";

/// One lesson, with a card of each of these ids.
std::vector<Pack> course_of(std::initializer_list<ReflectionCard> cards) {
    const auto lesson =
        std::make_shared<const Lesson>(Lesson{.id = "knee",
                                              .title = "The knee",
                                              .pack = "legs",
                                              .limit = 3,
                                              .criteria = {Criterion::posed, Criterion::reflected},
                                              .variants = {{}},
                                              .cards = cards});
    return {{.id = "legs", .lessons = {lesson}}};
}

const std::vector<Pack> knee =
    course_of({{"why", "Why?", "Because."}, {"limit", "Why *{limit}*?", "Speed."}});

Entry reflecting(const std::string& question, const std::string& answer) {
    return {.action = {.at = first_day},
            .reflection = Reflection{question, answer},
            .criteria = {{"reflected", true}}};
}

Entry picturing(const std::string& role, Blob png) {
    return {.screenshots = {{.role = role, .png = std::move(png)}}};
}

Entry spotting(const std::string& kind, const std::string& outcome) {
    return {.action = {.json = fmt::format(R"({{"do": "spot", "kind": "{}"}})", kind), .outcome = outcome}};
}

struct Work {
    AttemptId attempt(const std::vector<Entry>& entries, const std::string& state = "{}",
                      const AttemptHeader& header = {.learner = name, .lesson = "knee", .pack = "legs"}) {
        return store.append(store.begin_attempt(header, {}, state), entries, state).attempt;
    }
    void review(const std::string& card, const std::string& answer, Confidence confidence, Grade grade) {
        rate_review(
            store,
            add_review(store, name, {0, {"legs", "knee", card}, "Why?", answer, confidence, first_day}),
            {grade, first_day});
    }
    Portfolio portfolio() { return portfolio_of(store, knee, name, first_day, task); }
    std::string page() { return portfolio_page(portfolio(), store, task); }

    test::TempDir dir;
    Store store{dir / "p.db"};
    Task task;
};

std::size_t count_of(std::string_view part, std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

} // namespace

TEST_CASE_FIXTURE(Work, "a lesson's cards join the schedule with its reflection, for that learner alone") {
    attempt({picturing("before", {1})});
    attempt({reflecting("Why?", "Hers")}, "{}", {.learner = "Ann", .lesson = "knee", .pack = "legs"});
    CHECK(cards_of(store, knee, name, first_day).empty());

    attempt({reflecting("Why?", "Mine")});
    auto cards = cards_of(store, knee, name, first_day - years(3));
    REQUIRE(cards.size() == 2);
    CHECK(cards[0].is_due(first_day - years(3)));
    REQUIRE(cards[0].answers.size() == 1);
    CHECK(cards[0].answers[0].text == "Mine");
    CHECK(cards[1].card.question == "Why 3?");
    CHECK_FALSE(next_due(cards, first_day));

    review("why", "Again mine", Confidence::certain, Grade::good);
    cards = cards_of(store, knee, name, first_day);
    CHECK(cards[0].key.card == "limit");
    CHECK(next_due(cards, first_day) == first_day + 10min);
    CHECK_FALSE(next_due(cards_of(store, knee, "Ann", first_day), first_day));
}

TEST_CASE("a reflection in a store from before there were reviews brings its cards") {
    const test::TempDir dir;
    {
        Database old(dir / "old.db");
        migrate(old, store_migrations().first(2));
        old.script(
            "INSERT INTO learners VALUES (1, 'Ann', 0); INSERT INTO models VALUES (1, 0, x'');"
            "INSERT INTO attempts VALUES (1, 1, 'knee', 0, 'legs', '1', 2, 0, 1, '', 0, '', '{}', NULL, "
            "NULL);"
            "INSERT INTO actions VALUES (1, 0, 0, '{}', 'success', '', 1);"
            "INSERT INTO reflections VALUES (1, 0, 'An older wording?', 'Mine')");
    }
    Store store(dir / "old.db");
    const auto cards = cards_of(store, knee, "Ann", first_day);
    REQUIRE(cards.size() == 2);
    CHECK(cards[0].card.question == "Why?");
    CHECK(cards[0].answers.at(0).question == "An older wording?");
}

TEST_CASE_FIXTURE(Work,
                  "a card that is reworded keeps its schedule, and one that has gone keeps its answers") {
    attempt({reflecting("Why?", "First")});
    review("why", "Second", Confidence::certain, Grade::easy);
    const auto texts = [](const DueCard& card) {
        return std::vector{card.answers.at(0).text, card.answers.at(1).text};
    };
    const std::vector<std::string> both{"First", "Second"};

    const auto reworded = cards_of(store, course_of({{"why", "How come?", "So."}}), name, first_day);
    REQUIRE(reworded.size() == 1);
    CHECK(reworded[0].schedule.due == first_day + days(8));
    CHECK(texts(reworded[0]) == both);

    for (const auto& packs : {course_of({{"other", "What else?", "This."}}), std::vector<Pack>{}}) {
        const DueCard gone = cards_of(store, packs, name, first_day).back();
        CHECK_FALSE(gone.is_due(first_day + years(1)));
        CHECK(gone.card.question == "Why?");
        CHECK(texts(gone) == both);
    }
}

TEST_CASE(
    "a review stores its answer on revealing, waits for its rating through a restart, and can run ahead") {
    const test::TempDir dir;
    auto course = open_course({.store = dir / "p.db", .learner = name});
    const auto lesson = find_lesson(course->packs(), "finger");
    const std::array entries{reflecting(lesson->cards[0].question, "Mine")};
    course->store().append(
        course->store().begin_attempt({.learner = name, .lesson = "finger", .pack = lesson->pack}, {}, "{}"),
        entries, "{}");
    const auto restarted = [&](Time now) {
        course = open_course({.store = dir / "p.db", .learner = name});
        auto round = std::make_unique<ReviewRound>(*course);
        round->reload(now);
        return round;
    };
    restarted(first_day)->keep_draft("Half an ans");
    auto round = restarted(first_day);
    CHECK(round->draft() == "Half an ans");
    round->reveal("Плечо 肩", Confidence::fairly_sure, first_day);
    CHECK(restarted(first_day + days(1))->stage() == ReviewRound::Stage::writing);

    round = restarted(first_day + 1h);
    REQUIRE(round->stage() == ReviewRound::Stage::revealed);
    CHECK(round->unrated()->text == "Плечо 肩");
    CHECK(round->draft().empty());
    round->rate(Grade::again, first_day);
    while (round->card() != nullptr) {
        round->reveal("", Confidence::guessing, first_day);
        round->rate(Grade::easy, first_day);
    }
    const std::vector<DueCard> rated = cards_of(*course, first_day);
    CHECK(std::ranges::none_of(rated, [&](const DueCard& card) { return card.is_due(first_day); }));
    CHECK(next_due(rated, first_day) == first_day + 1min);

    round->start_ahead(first_day);
    CHECK(round->card()->key.card == lesson->cards[0].id);
    CHECK(round->stage() == ReviewRound::Stage::writing);
    round->leave(first_day);
    round->follow_clock(first_day + 59s);
    CHECK(round->card() == nullptr);
    round->follow_clock(first_day + 1min);
    CHECK(round->card() != nullptr);
}

TEST_CASE_FIXTURE(Work, "a lesson's pictures are the latest pair, and none of an attempt's is left out") {
    const AttemptId first =
        attempt({picturing("before", {1}), picturing("after", {2}), picturing("before", {3}),
                 picturing("after", {4}), picturing("after", {5})});
    const AttemptId second =
        attempt({picturing("before", {6}), picturing("after", {7}), picturing("before", {8})});
    CHECK(pictures_of(store, first).earlier.size() == 3);
    CHECK_FALSE(pictures_of(store, second).after);
    const AttemptPictures pair = lesson_pictures(store, name, "legs", "knee");
    CHECK(png_of(store, pair.before->id) == Blob{3});
    CHECK(png_of(store, pair.after->id) == Blob{5});
    CHECK(count_of("<img ", page()) == 8);
}

TEST_CASE_FIXTURE(Work, "an attempt shows what its state measured, and one that is damaged is still listed") {
    attempt(
        {reflecting("Why?", "Mine")},
        R"({"format": 1, "record": {"tries": 3, "misses": 2, "hints": 1, "steps": {"Choose": {"done": true,
                "helped": true, "wrong": ["a"], "hints": 0, "reply": ""}},
                "before": {"measure": {"faulty_vertices": 212, "peak_strain": 4.26}},
                "after": {"measure": {"faulty_vertices": 0, "peak_strain": 4.5}}}})");
    attempt({}, "{cut", {.learner = name, .lesson = "gone", .scripted = true});
    const auto attempts = portfolio().attempts;
    REQUIRE(attempts.size() == 2);
    CHECK(attempts[0].title == "gone");
    CHECK(attempts[0].scripted);
    CHECK(attempts[0].effort == "Its measurements cannot be read.");
    const PortfolioAttempt& read = attempts[1];
    CHECK(read.with_help);
    CHECK(read.effort == "3 tries at spotting, 2 misses · 1 wrong choice · 1 hint");
    CHECK((!read.criteria.at(0).met && read.criteria.at(1).met));
    std::vector<std::string> lines;
    lines.reserve(read.improvements.size());
    for (const auto& [what, meaning, before, after, better] : read.improvements) {
        lines.push_back(fmt::format("{} {} {} {}", what, before, after, better));
    }
    CHECK(lines == std::vector<std::string>{"Faulty vertices 212 0 true", "Peak strain 4.3 4.5 false"});
}

TEST_CASE_FIXTURE(Work, "the charts count drills, a learner's own spots, reviews and the checks") {
    attempt({spotting("bleed", "miss"), spotting("bleed", "success"), spotting("bleed", "refused"),
             spotting("pinch", "plain")});
    attempt({spotting("pinch", "success")}, "{}", {.learner = name, .lesson = "knee", .scripted = true});
    for (int round = 0; round < 2 * check_rounds; ++round) { // 4 right before, and 9 after.
        add_drill_answer(store, name,
                         {.seed = round,
                          .planted = round % 2 == 0 ? "bleed" : "",
                          .right = round < 4 || round > 10,
                          .confidence = round < check_rounds ? Confidence::certain : Confidence::guessing,
                          .check = CheckSitting{1 + round / check_rounds}});
    }
    review("why", "a", Confidence::certain, Grade::again);
    review("why", "b", Confidence::certain, Grade::hard);
    review("why", "", Confidence::guessing, Grade::good);
    add_review(store, name, {.card = {"legs", "knee", "why"}, .confidence = Confidence::fairly_sure});

    const Portfolio all = portfolio();
    REQUIRE(all.kinds.rows.size() == 2);
    CHECK(all.kinds.rows[0].bars == std::vector<Tally>{{6, 10}, {1, 2}});
    CHECK(all.kinds.rows[1].bars == std::vector<Tally>{{7, 10}, {}});
    CHECK(all.kinds.reading.starts_with("Weakest so far: Bleed."));
    REQUIRE(all.confidence.rows.size() == 2);
    CHECK(all.confidence.rows[0].bars == std::vector<Tally>{{9, 10}, {0, 1}});
    CHECK(all.confidence.rows[1].bars == std::vector<Tally>{{4, 10}, {1, 2}});
    CHECK(all.checks.reading == "A gain of 5 rounds in 10.");
    CHECK(count_of("<svg ", page()) == 3);
}

TEST_CASE_FIXTURE(Work, "on the page a learner's words stay text, in any script, and nothing is fetched") {
    const std::string markup = "</blockquote><script>x</script><img src=\"a.png\"> {0} & é Ж 肩";
    const std::string as_text =
        "&#60;/blockquote&#62;&#60;script&#62;x&#60;/script&#62;&#60;img src=&#34;a.png&#34;&#62; {0} &#38; "
        "é Ж 肩";
    attempt({reflecting("Why?", markup + "\nLine two"), picturing("before", {'M', 'a', 'n', '!'})}, "{}",
            {.learner = name, .lesson = markup, .model_name = markup});
    add_review(store, name, {.card = {"legs", markup, "why"}, .question = markup, .answer = markup});
    const std::string html = page();
    CHECK(count_of(as_text, html) == 6);
    CHECK(count_of("肩<br>Line two", html) == 1);
    CHECK(count_of("<h1>" + name + "</h1>", html) == 1);
    CHECK(count_of("src=\"", html) == 1);
    CHECK(count_of("src=\"data:image/png;base64,TWFuIQ==\"", html) == 1);
    for (const char* outside : {"<script", "href", "url(", "http", "@import"}) {
        CHECK(count_of(outside, html) == 0);
    }
    Portfolio named = portfolio();
    named.learner = markup;
    CHECK(count_of("<script", portfolio_page(named, store, task)) == 0);
}

TEST_CASE_FIXTURE(Work, "pictures too large to send become JPEGs") {
    Blob png = png_of(Picture{{8, 8}, Blob(192, 90)});
    png.resize(8'000'000); // A decoder stops at the picture's end.
    attempt({picturing("before", png), picturing("after", png)});
    const std::string html = page();
    CHECK(count_of("data:image/jpeg;base64,/9j/", html) == 2);
    CHECK(html.size() < 20'000);
}

TEST_CASE("an interval is given in its largest sensible unit") {
    CHECK(interval_in_words(20s) == "1 minute");
    CHECK(interval_in_words(330s) == "6 minutes");
    CHECK(interval_in_words(3590s) == "1 hour");
    CHECK(interval_in_words(days(2) - 1s) == "2 days");
    CHECK(interval_in_words(days(163)) == "5.4 months");
    CHECK(interval_in_words(days(1096)) == "3.0 years");
}
