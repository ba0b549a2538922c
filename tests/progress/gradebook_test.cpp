#include "progress/gradebook.h"

#include <doctest/doctest.h>

#include <algorithm>

using namespace weightroom::progress;

namespace {

using BookLines = std::vector<std::string>;

const std::string canvas_export =
    "Student,ID,SIS User ID,SIS Login ID,Section,Essay (70),Elbow (71),Assignments Current Score,Final "
    "Score\n"
    ",,,,,Manual Posting,,,\n"
    "    Points Possible,,,,,50.00,10.00,(read only),(read only)\n"
    "\"Two, Learner\",902,0042,two@school.example,Lab A,44.00,,88.00,88.00\n"
    "\"One, Learner\",901,0041,one@school.example,Lab A,31.00,,62.00,62.00\n"
    "\"Three, Learner\",903,0043,three@school.example,\"Lab A, Lab B\",,,,\n"
    "\"Student, Test\",999,,0123456789abcdef0123456789abcdef01234567,Lab A,,,,\n";

const std::string moodle_export =
    "\"First name\",\"Last name\",\"ID number\",Institution,Department,\"Email address\","
    "\"Assignment: Elbow (Percentage)\",\"Assignment: Elbow (Real)\",\"Course total (Real)\","
    "\"Last downloaded from this course\"\n"
    "Learner,Two,,,,Two@school.example,-,-,-,1700000000\n"
    "Learner,One,0041,,,one@school.example,-,-,-,1700000000\n"
    "Learner,Three,0043,,,three@school.example,-,-,-,1700000000\n";

Gradebook two_hand_ins() {
    return {
        {{"Elbow", 10, "elbow"}, {"Wrist", 5, "wrist"}},
        {{"Learner One", "0041", "", {7.5, 0.0}}, {"Learner Two", "", "two@school.example", {20.0 / 3, {}}}}};
}

GradebookFile book_for(const std::string& roster_text, GradebookFormat format,
                       const Gradebook& book = two_hand_ins()) {
    const Roster roster = read_roster(roster_text, "class.csv");
    return write_gradebook(book, format, &roster);
}

std::string with_each(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string utf16_of_latin1(const std::string& text, bool little_endian) {
    std::string bytes;
    for (const char letter : text) {
        bytes += little_endian ? std::string{letter, '\0'} : std::string{'\0', letter};
    }
    return bytes;
}

BookLines people_on(const std::string& roster_text) {
    BookLines people;
    for (const RosterRow& row : read_roster(roster_text, "class.csv").rows) {
        people.push_back(row.name + "|" + row.id + "|" + row.email);
    }
    return people;
}

/// For each student: the line of their row, or ? for ambiguous, or - for unmatched.
std::string places_on(const std::string& roster_text, const std::vector<GradebookStudent>& students) {
    const Roster roster = read_roster(roster_text, "class.csv");
    std::string places;
    for (const RosterPlace& place : match_roster(roster, students).students) {
        places += place.row                           ? std::to_string(roster.rows[*place.row].line)
                  : place.fit == RosterFit::ambiguous ? "?"
                                                      : "-";
    }
    return places;
}

std::ptrdiff_t lines_with(const BookLines& lines, const std::string& words) {
    return std::ranges::count_if(lines, [&](const auto& line) { return line.find(words) != line.npos; });
}

bool one_line_has(const BookLines& lines, const std::string& words) {
    return lines_with(lines, words) == 1;
}

} // namespace

TEST_CASE("a plain gradebook has a row for each student, and tells no mark from nought") {
    CHECK(write_gradebook(two_hand_ins(), GradebookFormat::plain).bytes ==
          "Name,Student ID,Email,Elbow,Wrist\r\n"
          "Learner One,0041,,7.5,0\r\n"
          "Learner Two,,two@school.example,6.67,\r\n");
    CHECK(gradebook_format("Canvas") == GradebookFormat::canvas);
    CHECK_THROWS_AS(gradebook_format("xlsx"), GradebookError);
}

TEST_CASE("a Canvas gradebook keeps the roster's people and headings, and none of its other marks") {
    const GradebookFile file = book_for(canvas_export, GradebookFormat::canvas);
    CHECK(file.bytes ==
          "Student,ID,SIS User ID,SIS Login ID,Section,Elbow (71),Wrist\r\n"
          "    Points Possible,,,,,10,5\r\n"
          "\"Two, Learner\",902,0042,two@school.example,Lab A,6.67,\r\n"
          "\"One, Learner\",901,0041,one@school.example,Lab A,7.5,0\r\n"
          "\"Three, Learner\",903,0043,three@school.example,\"Lab A, Lab B\",,\r\n");
    CHECK(file.rows == 3);
    CHECK(file.missing == BookLines{"Three, Learner (0043, three@school.example)"});
    CHECK(file.notes.size() == 1);
    CHECK(one_line_has(file.notes, "no column for \"Wrist\""));
    CHECK(book_for(file.bytes, GradebookFormat::canvas).bytes == file.bytes);
}

TEST_CASE("Canvas's other layouts give the columns that its import asks for") {
    CHECK(book_for("LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section\n"
                   "    Points Possible,,,,,,,\nOne,Learner,901,0041,one,x1,school.example,A\n",
                   GradebookFormat::canvas)
              .bytes ==
          "Student,ID,SIS User ID,SIS Login ID,Root Account,Section,Elbow,Wrist\r\n"
          "    Points Possible,,,,,,10,5\r\n\"One, Learner\",901,0041,one,school.example,A,7.5,0\r\n");
    // Without the right to see SIS data, the only id is Canvas's, which contradicts nobody's.
    CHECK(places_on("Student,ID,SIS Login ID,Section\n\"One, Learner\",901,one,A\n\"Two, Learner\",902,two,A",
                    {{"Learner One", "0041"}, {"", "TWO"}}) == "23");
}

TEST_CASE("a Moodle gradebook names the column to map, and has no row that is blank there") {
    const GradebookFile file = book_for(moodle_export, GradebookFormat::moodle);
    CHECK(file.bytes ==
          "First name,Last name,ID number,Email address,Assignment: Elbow (Real),Wrist\r\n"
          "Learner,Two,,Two@school.example,6.67,\r\n"
          "Learner,One,0041,one@school.example,7.5,0\r\n"
          "Learner,Three,0043,three@school.example,,\r\n");
    CHECK(one_line_has(file.notes, "\"Email address\" to \"useremail\""));
    CHECK(one_line_has(book_for("Name,ID\nLearner One,41", GradebookFormat::moodle).notes, "useridnumber"));

    const GradebookFile alone = write_gradebook(two_hand_ins(), GradebookFormat::moodle);
    CHECK(alone.bytes.ends_with("Wrist\r\nLearner,Two,,two@school.example,6.67,\r\n"));
    CHECK(one_line_has(alone.unmatched, "Learner One"));
    CHECK(one_line_has(alone.notes, "as the roster"));
    CHECK_THROWS_WITH_AS(book_for("Name\nLearner One", GradebookFormat::moodle),
                         doctest::Contains("email or ID number"), GradebookError);
}

TEST_CASE("without a roster, two hand-ins of one person do not reach Canvas") {
    Gradebook book = two_hand_ins();
    book.students.push_back({"L. One", " 0041", "", {1.0, 1.0}});
    const GradebookFile file = write_gradebook(book, GradebookFormat::canvas);
    CHECK(file.bytes.ends_with(",10,5\r\nLearner Two,,,two@school.example,,6.67,\r\n"));
    CHECK(file.ambiguous.size() == 2);
    CHECK(one_line_has(file.notes, "as the roster"));
    CHECK(write_gradebook(book, GradebookFormat::plain).rows == 3);
}

TEST_CASE("a gradebook warns of what an import would remove or put out of scale") {
    const std::string roster =
        "Student;ID;SIS User ID;SIS Login ID;Section;Elbow (71)\nPoints Possible;;;;;12,50\n"
        "One, Learner;901;0041;;A;EX\nTwo, Learner;902;;;A;3,00\nThree, Learner;903;;;A;9,00\n";
    const BookLines notes = book_for(roster, GradebookFormat::canvas).notes;
    CHECK(one_line_has(notes, "out of 12,50 in the roster, but these marks are out of 10"));
    CHECK(one_line_has(notes, "One, Learner (0041): Importing would remove EX"));
    CHECK(one_line_has(notes, "Three, Learner: Importing would remove 9,00"));
    CHECK(lines_with(notes, "Two, Learner") == 0);
}

TEST_CASE("each lesson gets a heading that Canvas cannot take for another's") {
    const Gradebook book{{{"Part (70)", 1, "a"}, {"Hip", 1, "b"}, {"Hip", 1, "c"}, {"Bend", 1, "elbow"}}, {}};
    CHECK(book_for(canvas_export, GradebookFormat::canvas, book)
              .bytes.find("Section,Part [70],Hip [b],Hip [c],Elbow (71)\r\n") != std::string::npos);
    CHECK_THROWS_WITH_AS(book_for(with_each(canvas_export, "Essay", "elbow"), GradebookFormat::canvas),
                         doctest::Contains("both fit the lesson \"Elbow\""), GradebookError);
}

TEST_CASE("a roster reads the same however it was saved") {
    const std::string clean = "Name,Student ID,Email\nÉlève Un,0041,a@x.example\n\"Two; B\",42,\n";
    const std::string latin1 = with_each(with_each(clean, "É", "\xC9"), "è", "\xE8");
    const BookLines saved{
        clean,
        "\xEF\xBB\xBF" + clean,
        with_each(clean, "\n", "\r\n"),
        with_each(clean, "\n", "\r"),
        latin1,
        utf16_of_latin1(latin1, true),
        utf16_of_latin1(latin1, false),
        "\xFF\xFE" + utf16_of_latin1(with_each(latin1, ",", "\t"), true),
        "\xFE\xFF" + utf16_of_latin1(latin1, false),
        with_each(clean, ",", ";"),
        with_each(clean, ",", " , "),
        "sep=^\n" + with_each(clean, ",", "^"),
        with_each(clean, "Name,Student ID,Email", "NAME,student_id,E-Mail"),
        with_each(clean, "Student ID", "Student #"),
        with_each(clean, "Student ID", "\"Student\nID\""),
        with_each(clean, "Élève Un", "\"Élève\r\nUn\""),
        with_each(clean, "0041", "=\"0041\""),
        with_each(clean, "0041", "'0041"),
        "\n" + with_each(clean, "\n", "\n,,\n\n"),
        with_each(clean, "\n", ",,\n"),
        "Skinning; autumn\nSection,A\n\n" + clean + "Total,,\n",
        with_each(clean, "\"Two", "Name,Student ID,Email\n\"Two"),
    };
    for (const std::string& text : saved) {
        CAPTURE(text);
        CHECK(people_on(text) == BookLines{"Élève Un|0041|a@x.example", "Two; B|42|"});
    }
    CHECK(people_on("Name\nOne, Learner\n") == BookLines{"One, Learner||"});
    CHECK(people_on("Name;Vorname;Matrikelnummer\nOne;Learner;7") == BookLines{"One, Learner|7|"});
    CHECK(people_on("ID,Student,Student ID\n1,Learner One,7") == BookLines{"Learner One|7|"});
}

TEST_CASE("a roster that cannot be read for certain is refused with the cause") {
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"", "class.csv is empty"},
        {"PK\x03\x04 and so on", ".xlsx"},
        {std::string(8, '\0'), "binary data"},
        {canvas_export + '\0', "binary data"},
        {"Learner One,41\n", "no headings"},
        {"Name,Email\n", "no students"},
        {"Name,Email,E-mail address\nA,b,c", R"("Email" and "E-mail address")"},
        {"Name,ID\nOne, Learner,41\n", "line 2: there are more cells"},
        {"Name,ID\nA,1\n\"B,2\nC,3\n", "line 3: a quotation mark"},
        {"Name,ID\n\"One, A,1\n\"Two, B\",2\n", "line 2: a quotation mark"},
        {"Name,ID\n\"A\nB\",1\nC,1.23457E+11\n", "line 4: a spreadsheet has rounded"}};
    for (const auto& refusal : refusals) {
        CHECK_THROWS_WITH_AS(people_on(refusal.first), doctest::Contains(refusal.second.c_str()),
                             GradebookError);
    }
}

TEST_CASE("a roster that is cut short anywhere gives its first people, or a message") {
    std::size_t most = 0;
    for (std::size_t length = 0; length <= canvas_export.size(); length += 3) {
        try {
            const std::size_t people = people_on(canvas_export.substr(0, length)).size();
            CHECK(people <= 4);
            most = std::max(most, people);
        } catch (const GradebookError& error) {
            CHECK(std::string(error.what()).starts_with("class.csv"));
        }
    }
    CHECK(most >= 3);
}

TEST_CASE("hand-ins match by id, then email, then name") {
    const std::string roster =
        "Last name,First name,ID,Email\nOne,Learner,A1,one@x.example\nTwo,Learner,A2,two@x.example\n"
        "Trois,Élève,A3,\n学生,四,A4,\n";
    CHECK(places_on(roster, {{"Nickname", "a1 "}, {"Nickname", "", "TWO@x.example"}}) == "23");
    for (const char* name : {"Élève Trois", "trois,élève", " E\u0301LE\u0300VE\u00A0 TROIS", "Trois Élève"}) {
        CHECK(places_on(roster, {{name, "", "private@y.example"}}) == "4");
    }
    CHECK(places_on(roster, {{"学生四"}, {"Learner"}, {}, {"Learner, One"}}) == "5---");
    CHECK(places_on("Name\nLearner One\n", {{"One, Learner"}}) == "2");
    CHECK(one_line_has(book_for(roster, GradebookFormat::plain, {{}, {{"Eleve Trois"}}}).unmatched,
                       "close to line 4 (Trois, Élève)"));
}

TEST_CASE("dropped leading zeros match only where one row fits") {
    CHECK(places_on("ID\n41\n0042\n", {{"", "0041"}, {"", "42"}}) == "23");
    CHECK(places_on("ID\n041\n0041\n", {{"", "41"}, {"", "0041"}}) == "?3");
    CHECK(places_on("ID\n41\n", {{"", "041"}, {"", "0041"}}) == "??");
    CHECK(places_on("ID\nA41\n410\n", {{"", "A041"}, {"", "41"}}) == "--");
}

TEST_CASE("matching never guesses") {
    const std::string roster =
        "Name,ID,Email\nLearner One,1,one@x.example\nLearner Two,2,two@x.example\nSame Name,3,\nSame "
        "Name,4,\n";
    CHECK(places_on(roster, {{"Learner One", "9"}}) == "?");
    CHECK(places_on(roster, {{"", "9", "one@x.example"}}) == "?");
    CHECK(places_on(roster, {{"", "2", "one@x.example"}}) == "?");
    CHECK(places_on(roster, {{"Learner One", "2"}, {"Learner Two", "2"}}) == "?3");
    CHECK(places_on(roster, {{"Learner One", "2", "two@x.example"}}) == "3");
    CHECK(places_on(roster, {{"Same Name", "3"}, {"Same Name"}}) == "4?");

    const Gradebook book{{{"Elbow", 10}},
                         {{"Learner One", "", "", {1.0}, "a.weightroom"},
                          {"", "1", "", {2.0}, "b.weightroom"},
                          {"Same Name", "", "", {3.0}},
                          {"Visitor", "", "", {4.0}}}};
    const GradebookFile file = book_for(roster, GradebookFormat::plain, book);
    CHECK(file.bytes ==
          "Name,Student ID,Email,Elbow\r\nLearner One,1,one@x.example,\r\nLearner Two,2,two@x.example,\r\n"
          "Same Name,3,,\r\nSame Name,4,,\r\n");
    CHECK(file.missing == BookLines{"Learner Two (2, two@x.example)"});
    CHECK(one_line_has(file.unmatched, "Visitor"));
    CHECK(one_line_has(file.ambiguous, "b.weightroom: 2 hand-ins fit line 2"));
    CHECK(one_line_has(file.ambiguous, "line 4 (Same Name) and line 5"));
}

TEST_CASE("nothing that a student typed becomes a formula or another cell") {
    const std::vector<std::pair<std::string, std::string>> cells{
        {"=1+1", "'=1+1"},     {"+1", "'+1"},        {"-1", "'-1"},          {"@A1", "'@A1"},
        {"\t=1", "'=1"},       {"\r=1", "'=1"},      {"  =1", "'=1"},        {"＝1", "'＝1"},
        {"\u3000＋1", "'＋1"}, {"－1", "'－1"},      {"\u200B＠1", "'＠1"},  {"a\n=1", "a =1"},
        {"a;=1", "\"a;'=1\""}, {"a,=1", "\"a,=1\""}, {"\"=1", R"("'""=1")"}, {"Two-Part", "Two-Part"}};
    for (const auto& cell : cells) {
        const Gradebook book{{}, {{cell.first, cell.first, cell.first}}};
        CAPTURE(cell.second);
        CHECK(write_gradebook(book, GradebookFormat::plain)
                  .bytes.ends_with("\r\n" + cell.second + "," + cell.second + "," + cell.second + "\r\n"));
    }
    const Gradebook book{{{"=Lesson", 1}}, {{"=A +B", "-1", "@x", {1.0}}}};
    CHECK(
        write_gradebook(book, GradebookFormat::moodle).bytes.ends_with(",'=Lesson\r\n'=A,'+B,'-1,'@x,1\r\n"));
    CHECK(write_gradebook(book, GradebookFormat::canvas).bytes.ends_with("\r\n'=A +B,,'-1,'@x,,1\r\n"));
    CHECK(write_gradebook({{}, {{"Points Possible"}}}, GradebookFormat::canvas)
              .bytes.ends_with("\r\npoints possible,,,,\r\n"));
}

TEST_CASE("a gradebook with letters beyond ASCII says that it is UTF-8") {
    CHECK(write_gradebook({{}, {{"学生 Élève"}}}, GradebookFormat::plain).bytes ==
          "\xEF\xBB\xBFName,Student ID,Email\r\n学生 Élève,,\r\n");
}
