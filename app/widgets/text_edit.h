#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weightroom {

/// UTF-8 text with a caret and a selection, which always lie between characters.
class TextEdit {
public:
    const std::string& text() const { return text_; }
    std::size_t caret() const { return caret_; }
    std::size_t selection_start() const { return std::min(caret_, anchor_); }
    std::size_t selection_end() const { return std::max(caret_, anchor_); }
    std::string selection() const {
        return text_.substr(selection_start(), selection_end() - selection_start());
    }
    bool blank() const { return text_.find_first_not_of(" \n") == std::string::npos; }

    /// Starts afresh, with the caret at the end.
    void assign(std::string text);
    void move_to(std::size_t offset, bool selecting);
    /// The caret's place after one character or word in that direction.
    std::size_t before_caret(bool by_word) const;
    std::size_t after_caret(bool by_word) const;

    /// Replaces the selection. Control characters other than newlines are left out.
    void insert(std::string_view text);
    /// Erases the selection or, where there is none, from the caret to `offset`.
    void erase_to(std::size_t offset);
    /// Takes back the last word typed, or the last other change.
    void undo();

private:
    std::string text_;
    std::size_t caret_ = 0;
    std::size_t anchor_ = 0;
    std::vector<std::string> earlier_;
    bool mid_word_ = false;
};

} // namespace weightroom
