#include "progress/csv.h"

#include "progress/folding.h"
#include "progress/gradebook.h"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace weightroom::progress {
namespace {

/// Over ten times the export of 2,000 students with 200 assignments each.
constexpr std::size_t largest_csv_bytes = std::size_t{32} << 20U;

/// A table in any script has a separator or a digit among every 16 characters. Fewer zeros than that are
/// damage.
constexpr std::size_t most_utf16_bytes_a_zero = 32;

[[noreturn]] void refuse_as_csv(std::string_view file, std::string_view what) {
    throw GradebookError(fmt::format(
        "{} is {}, not a CSV file. Save the roster as \"CSV UTF-8\" from your spreadsheet, or export the "
        "gradebook as CSV (in Moodle, \"Plain text file\").",
        file, what));
}

void refuse_other_documents(std::string_view bytes, std::string_view file) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> signatures{
        {{"PK\x03\x04", "a workbook (.xlsx, .ods or .numbers) or another zip"},
         {"\xD0\xCF\x11\xE0", "an Excel workbook"},
         {"%PDF", "a PDF"},
         {"<?xml", "XML"},
         {"SQLite format", "a database"}}};
    for (const auto& [start, what] : signatures) {
        if (bytes.starts_with(start)) {
            refuse_as_csv(file, what);
        }
    }
}

const char* csv_encoding(std::string_view bytes) {
    const auto size = static_cast<std::int32_t>(bytes.size());
    UErrorCode status = U_ZERO_ERROR;
    const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status);
    if (marked != nullptr) {
        return marked;
    }
    // In UTF-16 every separator, digit and Latin letter has a zero for its high byte.
    std::array<std::size_t, 2> zeros{};
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        zeros[index % 2] += bytes[index] == '\0' ? 1U : 0U;
    }
    if (zeros[0] != zeros[1] && (zeros[0] + zeros[1]) * most_utf16_bytes_a_zero >= bytes.size()) {
        return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
    }
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), size, &status);
    return status == U_INVALID_CHAR_FOUND ? "windows-1252" : "UTF-8";
}

/// Takes cells off the front of a text, and counts its lines.
struct CsvCursor {
    std::string_view rest;
    char separator = ',';
    std::size_t line = 1;

    bool take(std::string_view start) {
        const bool found = rest.starts_with(start);
        rest.remove_prefix(found ? start.size() : 0);
        return found;
    }

    bool take_line_end() {
        const bool found = take("\r\n") || take("\n") || take("\r");
        line += found ? 1U : 0U;
        return found;
    }

    std::string take_bare() {
        const std::string_view cell = rest.substr(0, rest.find_first_of(std::string{separator, '\r', '\n'}));
        rest.remove_prefix(cell.size());
        return std::string(cell);
    }

    /// None if its quote is not closed.
    std::optional<std::string> take_cell() {
        rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
        if (!take("\"")) {
            return take_bare();
        }
        const std::size_t first_line = line;
        std::string cell;
        while (!rest.empty()) {
            if (take("\"\"")) {
                cell += '"';
            } else if (take("\"")) {
                // Text after a quote on a later line: that quote opened another cell, and closed nothing.
                const std::string after = take_bare();
                const bool ran_on = line != first_line && after.find_first_not_of(' ') != std::string::npos;
                return ran_on ? std::nullopt : std::optional(cell + after);
            } else if (take_line_end()) {
                cell += '\n';
            } else {
                cell += rest.front();
                rest.remove_prefix(1);
            }
        }
        return std::nullopt;
    }
};

/// Folding turns full-width and small signs into the plain ones, and drops what is invisible.
bool starts_like_formula(std::string_view text) {
    const std::string plain = on_one_line(without_case(text));
    const std::size_t first = plain.find_first_not_of(" \"");
    return first != std::string::npos &&
           std::string_view("=+-@").find(plain[first]) != std::string_view::npos;
}

} // namespace

std::string decode_csv(std::string_view bytes, std::string_view file) {
    if (bytes.size() > largest_csv_bytes) {
        throw GradebookError(
            fmt::format("{} is over {} MB, too large for a roster. Export one course's gradebook.", file,
                        largest_csv_bytes >> 20U));
    }
    if (bytes.empty()) {
        return {};
    }
    refuse_other_documents(bytes, file);
    icu::UnicodeString letters(bytes.data(), static_cast<std::int32_t>(bytes.size()), csv_encoding(bytes));
    std::string text;
    letters.findAndReplace(icu::UnicodeString(u'\uFEFF'), icu::UnicodeString()).toUTF8String(text);
    if (text.find('\0') != std::string::npos) {
        refuse_as_csv(file, "binary data");
    }
    return text;
}

CsvTable split_csv(std::string_view text, char separator) {
    CsvTable table;
    for (CsvCursor cursor{text, separator}; !cursor.rest.empty(); cursor.take_line_end()) {
        CsvRow row{cursor.line, {}};
        do {
            const std::size_t line = cursor.line;
            std::optional<std::string> cell = cursor.take_cell();
            if (!cell) {
                table.open_quote = line;
                return table;
            }
            row.cells.push_back(std::move(*cell));
        } while (cursor.take({&separator, 1}));
        table.rows.push_back(std::move(row));
    }
    return table;
}

std::string csv_text_cell(std::string_view text) {
    // Where the decimal sign is a comma, a spreadsheet starts a cell at each semicolon, even between our
    // quotes.
    const std::string line = on_one_line(text);
    std::string cell;
    for (std::size_t index = 0; index < line.size(); ++index) {
        if ((index == 0 || line[index - 1] == ';') &&
            starts_like_formula(std::string_view(line).substr(index, line.find(';', index) - index))) {
            cell += '\'';
        }
        cell.append(line[index] == '"' ? 2 : 1, line[index]);
    }
    return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

std::string csv_cell_text(std::string_view cell) {
    std::string text = on_one_line(cell);
    if (text.size() >= 3 && text.starts_with("=\"") && text.ends_with('"')) {
        return on_one_line(text.substr(2, text.size() - 3));
    }
    if (text.size() >= 2 && text[0] == '\'' &&
        ((text[1] >= '0' && text[1] <= '9') || starts_like_formula(text.substr(1)))) {
        text.erase(0, 1);
    }
    return text;
}

} // namespace weightroom::progress
