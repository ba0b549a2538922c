#pragma once

// A class's marks, as a file that a spreadsheet, Canvas or Moodle takes. Nothing here touches the disk.
//
// A *roster* is the school's list of the class. A *student* is whoever a hand-in says that it is from.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace weightroom::progress {

/// The text is for the user: it names the file, the cause and what to do.
class GradebookError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct GradebookColumn {
    std::string title;
    double possible = 0;
    std::string id; ///< The lesson's. It tells equal titles apart, and an assignment may be named after it.
};

/// One hand-in. Name, id and email are as typed, and any may be empty.
struct GradebookStudent {
    std::string name;
    std::string id;
    std::string email;
    std::vector<std::optional<double>> marks; ///< One for each column. None is written as a blank.
    std::string file;                         ///< Names the hand-in in messages.
};

struct Gradebook {
    std::vector<GradebookColumn> columns;
    std::vector<GradebookStudent> students;
};

/// One person of a roster. Cells are as the file has them, less the spaces around them.
struct RosterRow {
    std::size_t line = 0; ///< In the file, from 1.
    std::string name;     ///< "Last, First" if the file has a column for each.
    std::string first_name;
    std::string last_name;
    std::string id; ///< The school's: Canvas's SIS User ID, Moodle's ID number.
    std::string email;
    std::string login;
    std::string section;
    std::string canvas_id;
    std::string root_account;       ///< Canvas's, where schools share a course.
    std::vector<std::string> marks; ///< One for each of the roster's assignments.
};

/// A column that does not say who a row is.
struct RosterAssignment {
    std::string heading;
    std::string possible; ///< Its cell in Canvas's Points Possible row.
};

struct Roster {
    std::string file;
    std::vector<RosterRow> rows;
    std::vector<RosterAssignment> assignments;
};

/// Reads a gradebook that Canvas or Moodle exported, or an instructor's own sheet, however a spreadsheet
/// saved it as text. `file` is for messages. Throws GradebookError.
Roster read_roster(std::string_view bytes, std::string_view file);

enum class RosterFit : std::uint8_t { by_id, by_email, by_name, unmatched, ambiguous };

struct RosterPlace {
    RosterFit fit = RosterFit::unmatched;
    std::optional<std::size_t> row; ///< None when unmatched or ambiguous.
    std::string why;                ///< When there is no row: the cause, as a sentence for the user.
};

struct RosterMatch {
    std::vector<RosterPlace> students; ///< One for each student.
    std::vector<std::size_t> missing;  ///< The rows that no hand-in fits or might fit.
};

/// By id, then email, then name. It never guesses, and the order of the students makes no difference.
RosterMatch match_roster(const Roster& roster, std::span<const GradebookStudent> students);

enum class GradebookFormat : std::uint8_t { plain, canvas, moodle };

/// "plain", "canvas" or "moodle", in any letter case. Throws GradebookError for anything else.
GradebookFormat gradebook_format(std::string_view name);

/// The lists are for the user, a line to an entry: who, and why.
struct GradebookFile {
    std::string bytes;
    std::size_t rows = 0; ///< Of people.
    std::vector<std::string> missing;
    std::vector<std::string> unmatched;
    std::vector<std::string> ambiguous;
    std::vector<std::string> notes; ///< What to know before importing the file.
};

/// With a roster: its people, in its order and under its names. Without (null): a row for each student.
/// Throws GradebookError if the format cannot be made from this roster.
GradebookFile write_gradebook(const Gradebook& book, GradebookFormat format, const Roster* roster = nullptr);

} // namespace weightroom::progress
