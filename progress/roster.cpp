// Finds the people in a table that some other program, or a person, laid out.

#include "progress/csv.h"
#include "progress/folding.h"
#include "progress/gradebook.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace weightroom::progress {
namespace {

using RosterField = std::string RosterRow::*;

struct RosterHeadings {
    RosterField field;
    std::string_view spellings; ///< As `heading_key` gives them, each between spaces.
};

/// Where two entries have the same field, a column of the first is taken and one of the second is not.
constexpr std::array<RosterHeadings, 15> roster_headings{{
    {&RosterRow::name, " name fullname studentname learnername nom nombre vollstandigername nomcomplet "},
    {&RosterRow::name, " student students learner participant displayname sortablename "},
    {&RosterRow::first_name, " firstname givenname givennames forename forenames vorname prenom "},
    {&RosterRow::first_name, " first "},
    {&RosterRow::last_name, " lastname surname familyname nachname nomdefamille apellido apellidos "},
    {&RosterRow::last_name, " last "},
    {&RosterRow::id, " sisuserid "},
    {&RosterRow::id,
     " studentid idnumber studentnumber studentno studentidnumber sisid sid orgdefinedid matriculationnumber "
     "idnummer matrikelnummer numerodidentification numerodeid "},
    {&RosterRow::id, " id "},
    {&RosterRow::email,
     " email emailaddress studentemail mail emailadresse courriel adressedecourriel correo correoelectronico "
     "direcciondecorreo "},
    {&RosterRow::login, " sisloginid "},
    {&RosterRow::login, " login loginid username netid "},
    {&RosterRow::section, " section sections "},
    {&RosterRow::canvas_id, " canvasid canvasuserid "},
    {&RosterRow::root_account, " rootaccount "},
}};

/// Room for a title, a course's details and blank rows above the headings.
constexpr std::size_t rows_searched_for_headings = 50;

std::string heading_key(std::string_view heading) {
    std::string key = folded_words(without_case_or_accents(heading));
    std::erase(key, ' ');
    key += !key.empty() && heading.ends_with('#') ? "number" : "";
    return ' ' + key + ' ';
}

bool is_spelt_among(std::string_view spellings, const std::string& key) {
    return spellings.find(key) != std::string_view::npos;
}

std::size_t count_known_headings(const CsvRow& row) {
    return static_cast<std::size_t>(std::ranges::count_if(row.cells, [](const std::string& cell) {
        const std::string key = heading_key(cell);
        return std::ranges::any_of(roster_headings, [&](const RosterHeadings& known) {
            return is_spelt_among(known.spellings, key);
        });
    }));
}

/// The one that a first line of `sep=;` names, or all that spreadsheets and Moodle write. Tab is first, so
/// that a lone column of "Last, First" stays whole.
std::string possible_separators(std::string_view text) {
    text.remove_prefix(text.starts_with('"') ? 1 : 0);
    constexpr std::string_view declaration = "sep=";
    if (text.size() > declaration.size() && without_case(text.substr(0, declaration.size())) == declaration) {
        return {text[declaration.size()]};
    }
    return "\t,;|:";
}

/// The rows from the headings on, split at whichever separator shows the most headings that are known.
std::vector<CsvRow> rows_from_headings(std::string_view text, std::string_view file) {
    CsvTable best;
    std::size_t most = 0;
    for (const char separator : possible_separators(text)) {
        const CsvTable table = split_csv(text, separator);
        for (std::size_t index = 0; index < std::min(table.rows.size(), rows_searched_for_headings);
             ++index) {
            if (const std::size_t known = count_known_headings(table.rows[index]); known > most) {
                most = known;
                best = {{table.rows.begin() + static_cast<std::ptrdiff_t>(index), table.rows.end()},
                        table.open_quote};
            }
        }
    }
    if (best.open_quote) {
        throw GradebookError(fmt::format(
            "{}, line {}: a quotation mark is never closed. Close it, or export the roster again.", file,
            *best.open_quote));
    }
    return std::move(best.rows);
}

struct RosterLayout {
    std::vector<RosterField> fields; ///< One for each column. Null where it does not say who a row is.

    bool has(RosterField field) const { return std::ranges::find(fields, field) != fields.end(); }
};

RosterLayout roster_layout(const CsvRow& headings, std::string_view file) {
    std::vector<std::string> keys;
    std::ranges::transform(headings.cells, std::back_inserter(keys), heading_key);
    RosterLayout layout{std::vector<RosterField>(keys.size(), nullptr)};
    if (std::ranges::any_of(keys,
                            [](const auto& key) { return is_spelt_among(" sisuserid sisloginid ", key); })) {
        // Canvas's own number, which is not the one on a student's card.
        std::ranges::replace(keys, std::string(" id "), std::string(" canvasid "));
    }
    for (const auto& [field, spellings] : roster_headings) {
        if (layout.has(field)) {
            continue;
        }
        const std::string* taken = nullptr;
        for (std::size_t column = 0; column < keys.size(); ++column) {
            if (!is_spelt_among(spellings, keys[column])) {
                continue;
            }
            if (taken != nullptr) {
                throw GradebookError(fmt::format(
                    "{}, line {}: the columns \"{}\" and \"{}\" mean the same, so it is not clear which to "
                    "match by. Rename or delete one.",
                    file, headings.line, on_one_line(*taken), on_one_line(headings.cells[column])));
            }
            taken = &headings.cells[column];
            layout.fields[column] = field;
        }
    }
    return layout;
}

void complete_roster_name(RosterRow& row) {
    // Beside "Vorname" or "Apellidos", a column of names has the other half, unless it has the whole.
    if (row.first_name.empty() != row.last_name.empty() && !row.name.empty()) {
        const std::string half = ' ' + folded_words(row.first_name + row.last_name) + ' ';
        if ((' ' + folded_words(row.name) + ' ').find(half) == std::string::npos) {
            (row.first_name.empty() ? row.first_name : row.last_name) = std::move(row.name);
            row.name.clear();
        }
    }
    if (row.name.empty()) {
        const bool both = !row.first_name.empty() && !row.last_name.empty();
        row.name = row.last_name + (both ? ", " : "") + row.first_name;
    }
}

RosterRow roster_row(const CsvRow& cells, const RosterLayout& layout, std::string_view file) {
    RosterRow row;
    row.line = cells.line;
    for (std::size_t column = 0; column < std::max(cells.cells.size(), layout.fields.size()); ++column) {
        std::string text = column < cells.cells.size() ? csv_cell_text(cells.cells[column]) : "";
        if (column >= layout.fields.size()) {
            if (!text.empty()) {
                throw GradebookError(
                    fmt::format("{}, line {}: there are more cells than headings, so they may be in the "
                                "wrong columns. Put quotation marks round a cell that has the separator in "
                                "it, or give each column a heading.",
                                file, row.line));
            }
        } else if (layout.fields[column] != nullptr) {
            row.*layout.fields[column] = std::move(text);
        } else {
            row.marks.push_back(std::move(text));
        }
    }
    complete_roster_name(row);
    return row;
}

/// Canvas adds one for "Student View". Its name is translated, but its login is always a SHA-1 in
/// hexadecimal.
bool is_canvas_test_student(const RosterRow& row) {
    constexpr std::size_t sha1_digits = 40;
    const bool made_up_login = row.login.size() == sha1_digits &&
                               row.login.find_first_not_of("0123456789abcdef") == std::string::npos;
    return !row.canvas_id.empty() && row.id.empty() &&
           (made_up_login || is_spelt_among(" studenttest teststudent ", heading_key(row.name)));
}

/// Blank rows, Canvas's posting policies and sums at the foot name nobody.
bool names_a_person(const RosterRow& row) {
    const bool only_a_name = (row.email + row.login + row.canvas_id).empty() &&
                             row.id.find_first_of("0123456789") == std::string::npos;
    const bool a_sum = is_spelt_among(" total totals average classaverage overallaverage mean median ",
                                      heading_key(row.name + row.id));
    return !(only_a_name && ((row.name + row.id).empty() || a_sum)) && !is_canvas_test_student(row);
}

/// A spreadsheet shows a long number as 1.23457E+11, and saves what it shows.
void refuse_rounded_id(const std::string& id, std::size_t line, std::string_view file) {
    if (without_case(id).find("e+") != std::string::npos &&
        id.find_first_not_of("0123456789.,eE+") == std::string::npos) {
        throw GradebookError(
            fmt::format("{}, line {}: a spreadsheet has rounded the id to {}, and its digits are lost. "
                        "Export the roster again and use it as it comes, or format that column as text.",
                        file, line, id));
    }
}

} // namespace

Roster read_roster(std::string_view bytes, std::string_view file) {
    const std::string text = decode_csv(bytes, file);
    if (on_one_line(text).empty()) {
        throw GradebookError(fmt::format("{} is empty. Export the roster again.", file));
    }
    const std::vector<CsvRow> table = rows_from_headings(text, file);
    const RosterLayout layout = table.empty() ? RosterLayout{} : roster_layout(table.front(), file);
    if (!layout.has(&RosterRow::name) && !layout.has(&RosterRow::last_name) && !layout.has(&RosterRow::id) &&
        !layout.has(&RosterRow::email) && !layout.has(&RosterRow::login)) {
        throw GradebookError(fmt::format(
            "{} has no headings that say who its rows are. Put a row above the students with at least one of "
            "\"Name\", \"Student ID\" and \"Email\".",
            file));
    }
    Roster roster{std::string(file), {}, {}};
    const RosterRow headings = roster_row(table.front(), layout, file);
    for (const std::string& heading : headings.marks) {
        roster.assignments.push_back({heading, ""});
    }
    for (const CsvRow& cells : std::span(table).subspan(1)) {
        if (cells.cells == table.front().cells) {
            continue; // Two sections' lists, one below the other.
        }
        RosterRow row = roster_row(cells, layout, file);
        if (heading_key(row.name) == " pointspossible ") {
            for (std::size_t column = 0; column < row.marks.size(); ++column) {
                roster.assignments[column].possible = row.marks[column];
            }
        } else if (names_a_person(row)) {
            refuse_rounded_id(row.id, row.line, file);
            refuse_rounded_id(row.canvas_id, row.line, file);
            roster.rows.push_back(std::move(row));
        }
    }
    if (roster.rows.empty()) {
        throw GradebookError(fmt::format(
            "{} has headings on line {}, but no students below them. Export it again with the class in it.",
            file, headings.line));
    }
    return roster;
}

} // namespace weightroom::progress
