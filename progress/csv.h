#pragma once

// Tables as spreadsheets save and open them.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weightroom::progress {

struct CsvRow {
    std::size_t line = 0; ///< Where it starts, from 1.
    std::vector<std::string> cells;
};

struct CsvTable {
    std::vector<CsvRow> rows;
    std::optional<std::size_t> open_quote; ///< The line of a quote that is never closed. The rows end there.
};

/// UTF-8, from Unicode or else Windows-1252. Throws GradebookError, naming `file`, for what is not a text
/// table.
std::string decode_csv(std::string_view bytes, std::string_view file);

CsvTable split_csv(std::string_view text, char separator);

/// A cell for a comma-separated file, on one line, that no spreadsheet takes for a formula.
std::string csv_text_cell(std::string_view text);

/// The text of a cell on one line, less what was put there to keep it text: `="007"` and `'007` give 007.
std::string csv_cell_text(std::string_view cell);

} // namespace weightroom::progress
