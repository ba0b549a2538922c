// Decides which row of a roster each hand-in belongs to.

#include "progress/folding.h"
#include "progress/gradebook.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace weightroom::progress {
namespace {

using RosterRows = std::set<std::size_t>;

/// The rows that have each key. Nothing has the empty key.
class RowsByKey {
public:
    void add(const std::string& key, std::size_t row) {
        if (!key.empty()) {
            rows_[key].insert(row);
        }
    }

    RosterRows find(const std::string& key) const {
        const auto found = rows_.find(key);
        return found == rows_.end() ? RosterRows{} : found->second;
    }

private:
    std::map<std::string, RosterRows> rows_;
};

std::string exact_key(std::string_view text) {
    return on_one_line(without_case(text));
}

/// An id as it is after a spreadsheet has taken it for a number: 00420 and 420.0 give 420. Empty for other
/// ids.
std::string numeric_key(std::string_view id) {
    std::string key = exact_key(id);
    if (key.ends_with(".0")) {
        key.resize(key.size() - 2);
    }
    if (key.find_first_not_of("0123456789") != std::string::npos) {
        return {};
    }
    return key.erase(0, key.find_first_not_of('0'));
}

/// "Last, First" and "Last, First, Jr." in the order that they are spoken. Empty for a name with no comma.
std::string turned_name_key(std::string_view name) {
    const std::string text = without_case(name);
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) {
        return {};
    }
    const std::size_t suffix = std::min(text.find(',', comma + 1), text.size());
    return folded_words(text.substr(comma, suffix - comma) + ' ' + text.substr(0, comma) +
                        text.substr(suffix));
}

/// A name's letters whatever their accents, with its words in any order. Too loose to match by, but worth a
/// hint.
std::string likeness_key(std::string_view name) {
    const std::string text = folded_words(without_case_or_accents(name));
    std::multiset<std::string> words;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(' ', start), text.size());
        words.insert(text.substr(start, end - start));
        start = end + 1;
    }
    std::string key;
    for (const std::string& word : words) {
        key += word + ' ';
    }
    return key;
}

struct RosterIndex {
    RowsByKey ids, numeric_ids, other_ids, emails, names, turned_names, names_without_comma, likenesses;

    explicit RosterIndex(const Roster& roster) {
        for (std::size_t index = 0; index < roster.rows.size(); ++index) {
            const RosterRow& row = roster.rows[index];
            ids.add(exact_key(row.id), index);
            numeric_ids.add(numeric_key(row.id), index);
            other_ids.add(exact_key(row.login), index);
            other_ids.add(exact_key(row.canvas_id), index);
            emails.add(exact_key(row.email), index);
            emails.add(exact_key(row.login), index);
            add_name(row.name, index);
            if (!row.first_name.empty() && !row.last_name.empty()) {
                add_name(row.last_name + ", " + row.first_name, index);
            }
        }
    }

    void add_name(const std::string& name, std::size_t row) {
        const std::string turned = turned_name_key(name);
        names.add(folded_words(name), row);
        turned_names.add(turned, row);
        names_without_comma.add(turned.empty() ? folded_words(name) : "", row);
        likenesses.add(likeness_key(name), row);
    }

    RosterRows with_id(std::string_view id) const {
        RosterRows rows = ids.find(exact_key(id));
        if (rows.empty()) {
            rows = numeric_ids.find(numeric_key(id));
        }
        return rows.empty() ? other_ids.find(exact_key(id)) : rows;
    }

    /// A comma says which name is the family's. Where only one side has it, the other may be in either order.
    RosterRows with_name(std::string_view name) const {
        RosterRows rows = names.find(folded_words(name));
        const std::string turned = turned_name_key(name);
        rows.merge(turned.empty() ? turned_names.find(folded_words(name)) : names_without_comma.find(turned));
        return rows;
    }
};

/// "line 4 (Name)", or several joined by "and".
std::string roster_lines(const Roster& roster, const RosterRows& rows) {
    std::string text;
    for (const std::size_t index : rows) {
        const RosterRow& row = roster.rows[index];
        text += fmt::format("{}line {}", text.empty() ? "" : " and ", row.line);
        text += row.name.empty() ? "" : " (" + row.name + ")";
    }
    return text;
}

/// What one of a student's details says.
struct RosterClue {
    RosterFit fit;
    std::string_view detail;
    RosterRows rows;
};

/// The details that fit any row, the most trusted first.
std::vector<RosterClue> roster_clues(const RosterIndex& index, const GradebookStudent& student) {
    std::vector<RosterClue> clues{{RosterFit::by_id, "id", index.with_id(student.id)},
                                  {RosterFit::by_email, "email", index.emails.find(exact_key(student.email))},
                                  {RosterFit::by_name, "name", index.with_name(student.name)}};
    std::erase_if(clues, [](const RosterClue& clue) { return clue.rows.empty(); });
    return clues;
}

RosterPlace place_nowhere(const Roster& roster, const RosterIndex& index, const GradebookStudent& student) {
    const RosterRows alike = index.likenesses.find(likeness_key(student.name));
    return {RosterFit::unmatched, std::nullopt,
            "No row of the roster has this id, email or name." +
                (alike.empty() ? "" : " The name is close to " + roster_lines(roster, alike) + ".")};
}

RosterPlace place_by_clues(const Roster& roster, std::span<const RosterClue> clues, std::string_view id) {
    const RosterClue& first = clues.front();
    const std::string fits = fmt::format("The {} fits {}", first.detail, roster_lines(roster, first.rows));
    if (first.rows.size() > 1) {
        return {RosterFit::ambiguous, std::nullopt, fits + "."};
    }
    const std::size_t row = *first.rows.begin();
    if (first.fit != RosterFit::by_id && !exact_key(id).empty() && !roster.rows[row].id.empty()) {
        return {RosterFit::ambiguous, std::nullopt,
                fmt::format("{}, but the id there is {}.", fits, roster.rows[row].id)};
    }
    // A mistyped id can be a classmate's. Once id and email agree, the name no longer matters.
    if (clues.size() > 1 && !clues[1].rows.contains(row)) {
        return {RosterFit::ambiguous, std::nullopt,
                fmt::format("{}, but the {} fits {}.", fits, clues[1].detail,
                            roster_lines(roster, clues[1].rows))};
    }
    return {first.fit, row, ""};
}

} // namespace

RosterMatch match_roster(const Roster& roster, std::span<const GradebookStudent> students) {
    const RosterIndex index(roster);
    RosterMatch match;
    std::vector<std::size_t> claims(roster.rows.size());
    RosterRows in_question;
    for (const GradebookStudent& student : students) {
        const std::vector<RosterClue> clues = roster_clues(index, student);
        const RosterPlace& place =
            match.students.emplace_back(clues.empty() ? place_nowhere(roster, index, student)
                                                      : place_by_clues(roster, clues, student.id));
        if (place.row) {
            ++claims[*place.row];
            continue;
        }
        for (const RosterClue& clue : clues) {
            in_question.insert(clue.rows.begin(), clue.rows.end());
        }
    }
    for (RosterPlace& place : match.students) {
        if (place.row && claims[*place.row] > 1) {
            place = {RosterFit::ambiguous, std::nullopt,
                     fmt::format("{} hand-ins fit {}. Keep only the one that should count.",
                                 claims[*place.row], roster_lines(roster, {*place.row}))};
        }
    }
    for (std::size_t row = 0; row < claims.size(); ++row) {
        if (claims[row] == 0 && !in_question.contains(row)) {
            match.missing.push_back(row);
        }
    }
    return match;
}

} // namespace weightroom::progress
