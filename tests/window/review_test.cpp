#include <doctest/doctest.h>

#include "app/course.h"
#include "app/review_queue.h"
#include "app/viewport/picture.h"
#include "tests/window/driver.h"

namespace weightroom::test {
namespace {

using namespace std::chrono;

constexpr int old_attempts = 200;

/// Many attempts at the finger, with every card but the first far off, and the first overdue.
void fill(Course& course, const Lesson& lesson) {
    progress::Store& store = course.store();
    const progress::Time then = progress::now() - days(3);
    const auto png = png_of(Picture{{4, 3}, std::vector<std::uint8_t>(36, 120)});
    for (int count = 0; count < old_attempts; ++count) {
        std::array entries{
            progress::Entry{.action = {.at = then},
                            .screenshots = {{.role = "before", .png = png}, {.role = "after", .png = png}}}};
        if (count == old_attempts - 1) {
            entries[0].reflection = {lesson.cards[0].question, "Pliée: ПАЛЕЦ 指 100%s"};
        }
        store.append(
            store.begin_attempt(
                {.learner = course.learner(), .lesson = lesson.id, .pack = lesson.pack, .started = then}, {},
                "{}"),
            entries, "{}");
    }
    for (const ReflectionCard& card : lesson.cards) {
        const auto id = progress::add_review(store, course.learner(),
                                             {.card = {lesson.pack, lesson.id, card.id},
                                              .question = card.question,
                                              .answer = "Some days ago",
                                              .answered = then});
        progress::rate_review(
            store, id, {card.id == lesson.cards[0].id ? progress::Grade::good : progress::Grade::easy, then});
    }
}

} // namespace

TEST_CASE("a card is answered from memory by keyboard, searched for, and exported with the portfolio") {
    Driver window;
    const auto course = open_course({.store = window.store()});
    const auto lesson = find_lesson(course->packs(), "finger");
    fill(*course, *lesson);
    const auto tab = [&](const char* key) { return window.probe().at("tab").at(key); };
    const auto latest = [&] { return progress::reviews_of(course->store(), course->learner()).back(); };

    window.start();
    window.click("tab.review");
    CHECK(tab("due") == 1);
    CHECK_FALSE(window.enabled("review.sure.Certain"));
    window.type("It had 0");
    window.click("tab.portfolio");
    CHECK(tab("attempts") == old_attempts);
    CHECK(tab("pictures") <= 4);
    window.click("tab.review");
    window.type(" <b>");
    window.key("Return");
    for (const char* hidden : {"A model answer", "Some days ago", "ПАЛЕЦ", "Before"}) {
        CHECK_FALSE(window.shows(hidden));
    }
    window.picture("review-front");

    window.key("3");
    CHECK(latest().answer == "It had 0 <b>");
    CHECK(latest().confidence == progress::Confidence::certain);
    // A second learning step, three days late: Again starts the steps over, and Hard repeats this one.
    for (const char* shown : {"A model answer", "Some days ago", "Pliée: ПАЛЕЦ 指 100%s", "Before", "After",
                              "1 minute", "10 minutes"}) {
        CHECK_MESSAGE(window.shows(shown), shown);
    }
    window.picture("review-back");
    window.key("2");
    CHECK(latest().rating.value().grade == progress::Grade::hard);
    CHECK(window.shows("The next card is due in 10 minutes"));
    CHECK(window.enabled("review.ahead"));

    window.type("/PLIEE 100%");
    CHECK(tab("listed") == 1);
    CHECK(window.shows("In your answer"));
    window.key("Return");
    CHECK(tab("stage") == "reading");

    window.click("tab.portfolio");
    window.picture("portfolio");
    window.key("ctrl+e");
    window.key("ctrl+a");
    window.type(window.folder() / "p.html");
    window.key("Return");
    window.wait_to_show("Saved as");
    const std::string page = read_text(window.folder() / "p.html");
    CHECK(page.find("It had 0 &#60;b&#62;") != std::string::npos);
    CHECK(page.find("Pliée: ПАЛЕЦ 指 100%s") != std::string::npos);
    CHECK(window.quit() == 0);
}

TEST_CASE("a half-typed answer that the store has not taken is not shown as saved") {
    Driver window;
    {
        const auto course = open_course({.store = window.store()});
        fill(*course, *find_lesson(course->packs(), "finger"));
    }
    window.start();
    window.click("tab.review");
    window.program().limit_files_to(1024 * 16);
    window.type("It had none");
    CHECK(window.shows("Not saved"));
    window.key("ctrl+q");
    window.click("unsaved.stay");
    window.program().limit_files_to(std::nullopt);
    window.type("!");
    CHECK_FALSE(window.shows("Not saved"));
    window.crash();
    window.start();
    window.click("tab.review");
    CHECK(window.shows("It had none!"));
}

} // namespace weightroom::test
