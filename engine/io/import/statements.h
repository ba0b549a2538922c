#pragma once

// OBJ and MTL share one syntax: a keyword and its words on each line.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weightroom {

/// Steps through the statements of a text. Blank lines and comments are passed over, any line ending will do,
/// and a backslash at the end of a line joins the next one on.
class Statements {
public:
    explicit Statements(std::string_view text) : rest_(text) {}

    /// False at the end of the text.
    bool next();

    std::size_t line() const { return line_; }
    std::string_view keyword() const { return keyword_; }
    const std::vector<std::string_view>& words() const { return words_; }
    /// From that word to the last, for a name with spaces in it. Empty if there is no such word.
    std::string_view from_word(std::size_t first) const;

private:
    /// Returns whether the line goes on in the next.
    bool split_line();

    std::string_view rest_;
    std::size_t line_ = 0;
    std::string_view keyword_;
    std::vector<std::string_view> words_;
};

/// Nothing unless the whole word is a finite number that a float can hold.
std::optional<float> number_in(std::string_view word);

} // namespace weightroom
