#include "progress/gradebook.h"

#include "progress/csv.h"
#include "progress/folding.h"
#include "progress/lesson_headings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace weightroom::progress {
namespace {

/// A person's row of the file.
struct GradebookLine {
    RosterRow who;
    const GradebookStudent* student = nullptr; ///< Null if no hand-in is certainly theirs.

    std::optional<double> mark(std::size_t column) const {
        return student != nullptr && column < student->marks.size() ? student->marks[column] : std::nullopt;
    }
};

/// A column that says who a row is.
struct IdentityColumn {
    std::string_view heading;
    std::string RosterRow::*field;
};

std::string who_in_words(const std::string& name, std::initializer_list<std::string_view> details) {
    std::string list;
    for (const std::string_view detail : details) {
        list += (list.empty() || detail.empty() ? "" : ", ") + std::string(detail);
    }
    return on_one_line(name.empty() || list.empty() ? name + list : name + " (" + list + ")");
}

std::string who_in_words(const GradebookStudent& student) {
    return who_in_words(student.name, {student.id, student.email, student.file});
}

std::string who_in_words(const RosterRow& row) {
    return who_in_words(row.name, {row.id, row.email.empty() ? row.login : row.email});
}

/// To two decimals, as Canvas keeps them.
std::string mark_in_figures(std::optional<double> mark) {
    if (!mark || !std::isfinite(*mark)) {
        return {};
    }
    std::string text = fmt::format("{:.2f}", *mark);
    text.erase(text.find_last_not_of('0') + 1);
    text.erase(text.find_last_not_of('.') + 1);
    return text == "-0" ? "0" : text;
}

std::vector<GradebookLine> lines_of_roster(const Gradebook& book, const Roster& roster, GradebookFile& file) {
    std::vector<GradebookLine> lines;
    lines.reserve(roster.rows.size());
    for (const RosterRow& row : roster.rows) {
        lines.push_back({row});
    }
    const RosterMatch match = match_roster(roster, book.students);
    for (std::size_t index = 0; index < book.students.size(); ++index) {
        if (const RosterPlace& place = match.students[index]; place.row) {
            lines[*place.row].student = &book.students[index];
        } else {
            (place.fit == RosterFit::unmatched ? file.unmatched : file.ambiguous)
                .push_back(who_in_words(book.students[index]) + ": " + place.why);
        }
    }
    for (const std::size_t row : match.missing) {
        file.missing.push_back(who_in_words(roster.rows[row]));
    }
    return lines;
}

/// What a school's system would look a student up by.
std::vector<std::string> lookup_keys(const GradebookStudent& student) {
    std::vector<std::string> keys;
    for (const std::string& detail : {student.id, student.email}) {
        if (std::string key = on_one_line(without_case(detail));
            !key.empty() && (keys.empty() || keys[0] != key)) {
            keys.push_back(std::move(key));
        }
    }
    return keys.empty() ? std::vector{folded_words(student.name)} : keys;
}

/// Of two rows for one person, an import would keep whichever came last. A spreadsheet can show both.
std::vector<GradebookLine> lines_of_students(const Gradebook& book, GradebookFormat format,
                                             GradebookFile& file) {
    std::map<std::string, int> uses;
    for (const GradebookStudent& student : book.students) {
        for (const std::string& key : lookup_keys(student)) {
            ++uses[key];
        }
    }
    std::vector<GradebookLine> lines;
    for (const GradebookStudent& student : book.students) {
        if (std::ranges::any_of(lookup_keys(student),
                                [&](const std::string& key) { return uses[key] > 1; })) {
            file.ambiguous.push_back(who_in_words(student) +
                                     ": Another hand-in seems to be from the same person. "
                                     "Keep only the one that should count.");
            if (format != GradebookFormat::plain) {
                continue;
            }
        }
        GradebookLine& line = lines.emplace_back();
        line.who.name = on_one_line(student.name);
        line.who.id = on_one_line(student.id);
        line.who.email = on_one_line(student.email);
        line.student = &student;
    }
    return lines;
}

std::size_t count_lines_with(const std::vector<GradebookLine>& lines, std::string RosterRow::*field) {
    return static_cast<std::size_t>(
        std::ranges::count_if(lines, [&](const GradebookLine& line) { return !(line.who.*field).empty(); }));
}

/// Canvas tries ID, then SIS User ID, then SIS Login ID, then the name. It wants them in this order.
std::vector<IdentityColumn> prepare_for_canvas(std::vector<GradebookLine>& lines, GradebookFile& file) {
    if (count_lines_with(lines, &RosterRow::canvas_id) == 0) {
        file.notes.emplace_back(
            "Canvas's own IDs are not in this file, so it will look students up by id, login and name, and "
            "ask about any that it cannot find. For a sure match, give its exported gradebook as the "
            "roster.");
        for (GradebookLine& line : lines) {
            line.who.login = line.who.login.empty() ? line.who.email : line.who.login;
        }
    }
    for (GradebookLine& line : lines) {
        // A row with these words in its first cell would set what each assignment is out of.
        if (line.who.name.find("Points Possible") != std::string::npos) {
            line.who.name = without_case(line.who.name);
        }
    }
    std::vector<IdentityColumn> columns{{"Student", &RosterRow::name},
                                        {"ID", &RosterRow::canvas_id},
                                        {"SIS User ID", &RosterRow::id},
                                        {"SIS Login ID", &RosterRow::login},
                                        {"Section", &RosterRow::section}};
    if (count_lines_with(lines, &RosterRow::root_account) > 0) {
        columns.insert(columns.end() - 1, {"Root Account", &RosterRow::root_account});
    }
    return columns;
}

/// Only for the eye: Moodle does not read names.
void split_name_for_moodle(RosterRow& who) {
    const std::size_t comma = who.name.find(',');
    const std::size_t cut = comma != std::string::npos ? comma : who.name.rfind(' ');
    who.first_name = who.name.substr(0, cut);
    who.last_name = cut == std::string::npos ? "" : who.name.substr(cut + 1);
    if (comma != std::string::npos) {
        std::swap(who.first_name, who.last_name);
    }
}

/// Moodle looks everyone up by one column, and cannot place a row that is blank there.
std::vector<IdentityColumn> prepare_for_moodle(std::vector<GradebookLine>& lines, GradebookFile& file) {
    const std::size_t emails = count_lines_with(lines, &RosterRow::email);
    const std::size_t ids = count_lines_with(lines, &RosterRow::id);
    if (emails + ids == 0 && !lines.empty()) {
        throw GradebookError(
            "Moodle finds students by email or ID number, and nobody here has either. Export the gradebook "
            "from Moodle as a plain text file, and give that as the roster.");
    }
    const IdentityColumn id{"ID number", &RosterRow::id};
    const IdentityColumn email{"Email address", &RosterRow::email};
    const IdentityColumn& key = emails >= ids ? email : id;
    file.notes.push_back(fmt::format(R"(In Moodle's import, map from "{}" to "{}".)", key.heading,
                                     emails >= ids ? "useremail" : "useridnumber"));
    for (GradebookLine& line : lines) {
        if ((line.who.*key.field).empty()) {
            (line.student != nullptr ? file.unmatched : file.notes)
                .push_back(
                    fmt::format("{}: Left out, because Moodle needs their {}. Give a roster that has it.",
                                who_in_words(line.who), key.heading));
        } else if (line.who.first_name.empty() || line.who.last_name.empty()) {
            split_name_for_moodle(line.who);
        }
    }
    std::erase_if(lines, [&](const GradebookLine& line) { return (line.who.*key.field).empty(); });
    return {{"First name", &RosterRow::first_name}, {"Last name", &RosterRow::last_name}, id, email};
}

std::vector<IdentityColumn> prepare_identities(std::vector<GradebookLine>& lines, GradebookFormat format,
                                               GradebookFile& file) {
    if (format == GradebookFormat::canvas) {
        return prepare_for_canvas(lines, file);
    }
    for (GradebookLine& line : lines) {
        if (line.who.email.empty() && line.who.login.find('@') != std::string::npos) {
            line.who.email = line.who.login;
        }
    }
    if (format == GradebookFormat::moodle) {
        return prepare_for_moodle(lines, file);
    }
    return {{"Name", &RosterRow::name}, {"Student ID", &RosterRow::id}, {"Email", &RosterRow::email}};
}

std::string gradebook_row(const std::vector<std::string>& cells) {
    std::string row;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        row += (index == 0 ? "" : ",") + cells[index];
    }
    return row + "\r\n";
}

std::string gradebook_text(const Gradebook& book, GradebookFormat format,
                           const std::vector<IdentityColumn>& identity,
                           const std::vector<LessonHeading>& headings,
                           const std::vector<GradebookLine>& lines) {
    std::vector<std::string> top;
    std::vector<std::string> possible;
    for (const IdentityColumn& column : identity) {
        top.emplace_back(column.heading);
        possible.emplace_back(possible.empty() ? "    Points Possible" : "");
    }
    for (std::size_t column = 0; column < headings.size(); ++column) {
        top.push_back(csv_text_cell(headings[column].text));
        possible.push_back(mark_in_figures(book.columns[column].possible));
    }
    std::string text =
        gradebook_row(top) + (format == GradebookFormat::canvas ? gradebook_row(possible) : "");
    for (const GradebookLine& line : lines) {
        std::vector<std::string> cells;
        cells.reserve(top.size());
        for (const IdentityColumn& column : identity) {
            cells.push_back(csv_text_cell(line.who.*column.field));
        }
        for (std::size_t column = 0; column < headings.size(); ++column) {
            cells.push_back(mark_in_figures(line.mark(column)));
        }
        text += gradebook_row(cells);
    }
    // Excel reads a file as UTF-8 only if it starts with this mark. ASCII is the same either way.
    const bool ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80U; });
    return ascii ? text : "\xEF\xBB\xBF" + text;
}

/// Both systems take a blank to mean "remove the mark", and any mark ends Canvas's "EX" for excused.
void note_what_an_import_replaces(const std::vector<LessonHeading>& headings,
                                  const std::vector<GradebookLine>& lines, GradebookFile& file) {
    for (const GradebookLine& line : lines) {
        std::string lost;
        for (std::size_t column = 0; column < headings.size(); ++column) {
            const std::optional<std::size_t> assignment = headings[column].assignment;
            const std::string before = assignment ? line.who.marks.at(*assignment) : "";
            const std::string key = without_case(before);
            if (key == "ex" || (!line.mark(column) && !key.empty() && key != "-" && key != "n/a")) {
                lost +=
                    fmt::format("{}{} in \"{}\"", lost.empty() ? "" : ", ", before, headings[column].text);
            }
        }
        if (!lost.empty()) {
            file.notes.push_back(
                fmt::format("{}: Importing would remove {}. To keep that, type it into the file first.",
                            who_in_words(line.who), lost));
        }
    }
}

} // namespace

GradebookFormat gradebook_format(std::string_view name) {
    const std::map<std::string, GradebookFormat> formats{{"plain", GradebookFormat::plain},
                                                         {"canvas", GradebookFormat::canvas},
                                                         {"moodle", GradebookFormat::moodle}};
    const auto found = formats.find(without_case(name));
    if (found == formats.end()) {
        throw GradebookError(
            fmt::format("\"{}\" is not a gradebook format. Use plain, canvas or moodle.", name));
    }
    return found->second;
}

GradebookFile write_gradebook(const Gradebook& book, GradebookFormat format, const Roster* roster) {
    GradebookFile file;
    std::vector<GradebookLine> lines =
        roster != nullptr ? lines_of_roster(book, *roster, file) : lines_of_students(book, format, file);
    const std::vector<IdentityColumn> identity = prepare_identities(lines, format, file);
    if (format == GradebookFormat::moodle && roster == nullptr) {
        file.notes.emplace_back(
            "Ids and emails are as the students typed them, and Moodle refuses the whole file if one is "
            "unknown. For a sure match, give its exported gradebook as the roster.");
    }
    const std::vector<LessonHeading> headings = lesson_headings(book.columns, format, roster, file.notes);
    note_what_an_import_replaces(headings, lines, file);
    file.bytes = gradebook_text(book, format, identity, headings, lines);
    file.rows = lines.size();
    return file;
}

} // namespace weightroom::progress
