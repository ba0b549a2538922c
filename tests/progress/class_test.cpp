// What the instructor makes of a graded class. The class is written out here, so nothing is judged.

#include <doctest/doctest.h>

#include <set>

#include "app/class_digest.h"
#include "app/class_report.h"
#include "tests/support/files.h"

namespace weightroom {
namespace {

/// Three lessons of 10 marks, each with four criteria.
struct Markbook {
    test::TempDir folder;
    progress::Store store{folder / "instructor.db"};
    GradedClass graded;

    Markbook() {
        for (const char* id : {"elbow", "knee", "neck"}) {
            const auto lesson = std::make_shared<Lesson>();
            lesson->id = id;
            lesson->pack = "joints";
            lesson->title = std::string("The ") + id;
            lesson->marks = 10;
            lesson->criteria = {Criterion::posed, Criterion::spotted, Criterion::fixed, Criterion::reflected};
            lesson->cards = {{"why", "Why?", "It had no weight."}};
            graded.lessons.push_back(lesson);
        }
    }

    /// A student who has completed the first lesson.
    GradedAttempt& enrol(const progress::Sender& who, const std::string& answer = "No weight.") {
        GradedStudent& student = graded.students.emplace_back(GradedStudent{.who = who});
        student.lessons.resize(graded.lessons.size());
        student.lessons[0].counts = 0;
        return student.lessons[0].attempts.emplace_back(
            GradedAttempt{.judged = {.met = graded.lessons[0]->criteria, .complete = true},
                          .mark = 10,
                          .reflections = {{"Why?", answer}}});
    }

    /// As after grading again.
    MarkedClass marked() { return {std::make_shared<const GradedClass>(graded), store}; }
    void remark(const RemarkPlace& place, std::optional<double> mark, std::string_view comment = "") {
        marked().set_remark(place, mark, comment, store, "Instructor");
    }
};

bool page_has(const std::string& page, std::string_view words) {
    return page.find(words) != std::string::npos;
}

} // namespace

TEST_CASE("a reflection's mark and an override outlast grading again, and stay with their student") {
    Markbook book;
    book.enrol({"Sam", "1", "", "first key"});
    book.enrol({"Sam", "2", "", "second key"});
    book.remark({0, 0, "why"}, 0.5);
    CHECK(book.marked().final_mark(0, 0).mark == 8.75); // Half of one criterion in four.
    book.remark({0, 0, ""}, 6, "Late.");
    book.remark({0, 1, ""}, 4);

    // The class is now in another order, and the student has handed in again with an email.
    std::swap(book.graded.students[0], book.graded.students[1]);
    book.graded.students[1].who.email = "sam@example.edu";
    using Marks = std::vector<std::optional<double>>;
    CHECK(book.marked().gradebook().students[0].marks == Marks{10, {}, {}});
    CHECK(book.marked().gradebook().students[1].marks == Marks{6, 4, {}});
    CHECK(book.marked().remark({1, 0, ""}).comment == "Late.");
    CHECK_FALSE(book.marked().final_mark(1, 0).outdated);

    book.remark({1, 0, ""}, std::nullopt);
    CHECK(book.marked().final_mark(1, 0).mark == 8.75);
}

TEST_CASE("a mark that was given for other work stands, and says so") {
    Markbook book;
    GradedAttempt& attempt = book.enrol({"Ada", "1", "", "key"});
    book.remark({0, 0, "why"}, 0);
    attempt.reflections.push_back({"Why?", "A better answer."});
    CHECK(book.marked().final_mark(0, 0).mark == 7.5);
    CHECK(book.marked().final_mark(0, 0).outdated);
    book.remark({0, 0, "why"}, 1);
    CHECK_FALSE(book.marked().final_mark(0, 0).outdated);

    book.remark({0, 0, ""}, 9);
    attempt.mark = 5;
    CHECK(book.marked().final_mark(0, 0).mark == 9);
    CHECK(book.marked().final_mark(0, 0).outdated);
}

TEST_CASE("a class is marked out of the lessons that anyone has attempted or been marked on") {
    Markbook book;
    book.enrol({"Ada", "1", "", "key"});
    CHECK(book.marked().possible() == 10);
    book.remark({0, 2, ""}, 3);
    CHECK(book.marked().lessons_set() == std::vector<std::size_t>{0, 2});
    CHECK(page_has(feedback_page(book.marked(), 0, {}), "13 of 20"));
    book.remark({0, 2, ""}, std::nullopt);
    CHECK(book.marked().possible() == 10);
    CHECK(book.marked().gradebook().columns.size() == 3);
}

TEST_CASE("a mark is typed as a number or a percentage, within the lesson's") {
    for (const char* text : {"7.5", " 7,5 ", "75%", "75 %"}) {
        CHECK(typed_mark(text, 10) == 7.5);
    }
    for (const char* text : {"", "%", "-1", "-0", "10.01", "101%", "1e1", "nan", "inf", "7/10", "seven"}) {
        CAPTURE(text);
        CHECK_FALSE(typed_mark(text, 10));
    }
}

TEST_CASE("the faults that a class misses or confuses are counted, the weakest first") {
    Markbook book;
    const auto hunt = [&](const char* id, Discovery discovery, std::vector<SpotTaken> spots) {
        GradedAttempt& attempt = book.enrol({id, id, "", id});
        attempt.faults = {{FaultKind::unweighted, discovery}};
        attempt.spots = std::move(spots);
    };
    const SpotTaken right{FaultKind::unweighted, FaultKind::unweighted, true};
    hunt("unaided", Discovery::spotted, {right});
    hunt("misnamed", Discovery::spotted, {{FaultKind::bleed, FaultKind::unweighted, false}, right});
    hunt("shown", Discovery::shown, {});
    hunt("gave up", Discovery::hidden, {{FaultKind::bleed, std::nullopt, false}});
    hunt("never clicked", Discovery::hidden, {});
    book.graded.students[0].drills = {{.planted = "pinch", .answered = "pinch", .right = true},
                                      {.planted = "unweighted", .answered = "bleed"},
                                      {.planted = "unweighted", .answered = ""}};

    const ClassFaults faults = faults_of(book.graded);
    REQUIRE(faults.kinds.size() == 2);
    const FaultStanding& weakest = faults.kinds[0];
    CHECK(weakest.kind == FaultKind::unweighted);
    CHECK(std::pair(weakest.lessons.right, weakest.lessons.total) == std::pair(1, 4));
    CHECK(std::pair(weakest.drills.right, weakest.drills.total) == std::pair(0, 2));
    CHECK(weakest.misses_in_words() == "Shown by a hint once · Left unfound once");
    CHECK(weakest.confusions_in_words() == "Taken for Bleed twice, nothing wrong once");
}

TEST_CASE("the report has everything, feedback has only the student's own, and nobody's words become HTML") {
    Markbook book;
    GradedAttempt& attempt = book.enrol({"<u>Ada", "<u>1", "", "key"}, "<u>My answer");
    attempt.flags = {{FlagKind::identical_actions, "As <u>Bo's."}};
    attempt.judged.hints = 2;
    attempt.mark = 9;
    book.enrol({"Bo", "2", "", "another key"}, "Another answer").flags = {{FlagKind::version, "Older."}};
    book.graded.students[0].notes = {"A <u>note."};
    book.graded.damaged = {{"<u>cut.weightroom", "<u>cut.weightroom is cut short."}};
    book.remark({0, 0, "why"}, 0.5, "<u>Say more.");
    book.remark({0, 0, ""}, std::nullopt, "<u>Well done.");
    const progress::Roster roster =
        progress::read_roster("Name,Student ID\n<u>Absent,3\nBo,2\n", "roster.csv");

    const std::string report = class_report_page(book.marked(), &roster, {});
    const std::string feedback = feedback_page(book.marked(), 0, {});
    for (const char* words : {"&#60;u&#62;Ada", "&#60;u&#62;My answer", "&#60;u&#62;Say more.",
                              "&#60;u&#62;Well done.", "2 hints, which cost 1", "7.75"}) {
        CAPTURE(words);
        CHECK(page_has(report, words));
        CHECK(page_has(feedback, words));
    }
    for (const char* words : {"Same Actions", "&#60;u&#62;Bo", "Another answer", "&#60;u&#62;note",
                              "&#60;u&#62;Absent", "is cut short"}) {
        CAPTURE(words);
        CHECK(page_has(report, words));
        CHECK_FALSE(page_has(feedback, words));
    }
    CHECK_FALSE(page_has(report + feedback, "<u>"));
    CHECK(students_doubted(flags_by_kind(book.graded)) == 1);
}

TEST_CASE("each student's feedback is a file of its own inside the folder, whatever they are called") {
    Markbook book;
    for (const std::string& name :
         std::vector<std::string>{"../up", "Sam", "SAM", "", "山田 太郎", std::string(300, 'n')}) {
        book.enrol({name, "", "", "one key"});
    }
    Task task;
    CHECK(export_feedback(book.marked(), book.folder / "Feedback", task) == 6);
    std::set<std::string> names;
    for (const auto& file : std::filesystem::directory_iterator(book.folder / "Feedback")) {
        names.insert(progress::plain_detail(file.path().filename().string()));
    }
    CHECK(names.size() == 6);
    CHECK(names.contains("山田 太郎 feedback.html"));
}

} // namespace weightroom
