#include "app/widgets/text_edit.h"

#include <algorithm>

#include "app/widgets/utf8.h"

namespace weightroom {
namespace {

constexpr std::string_view separators = " \n/";

} // namespace

void TextEdit::assign(std::string text) {
    text_ = std::move(text);
    earlier_.clear();
    move_to(text_.size(), false);
}

void TextEdit::move_to(std::size_t offset, bool selecting) {
    caret_ = std::min(offset, text_.size());
    anchor_ = selecting ? anchor_ : caret_;
    mid_word_ = false;
}

std::size_t TextEdit::before_caret(bool by_word) const {
    if (!by_word) {
        return previous_character(text_, caret_);
    }
    const std::string_view before = std::string_view(text_).substr(0, caret_);
    const std::size_t gap = before.find_last_of(separators, before.find_last_not_of(separators));
    return gap == std::string::npos ? 0 : std::min(gap + 1, previous_character(text_, caret_));
}

std::size_t TextEdit::after_caret(bool by_word) const {
    if (!by_word) {
        return next_character(text_, caret_);
    }
    return std::min(text_.size(),
                    text_.find_first_of(separators, text_.find_first_not_of(separators, caret_)));
}

void TextEdit::insert(std::string_view text) {
    std::string clean;
    for (const char byte : text) {
        if (static_cast<unsigned char>(byte) >= ' ' || byte == '\n' || byte == '\t') {
            clean += byte == '\t' ? ' ' : byte;
        }
    }
    if (!mid_word_) {
        earlier_.push_back(text_);
    }
    const std::size_t start = selection_start();
    text_.replace(start, selection_end() - start, clean);
    move_to(start + clean.size(), false);
    mid_word_ = !clean.empty() && clean.find_first_of(separators) == std::string::npos;
}

void TextEdit::erase_to(std::size_t offset) {
    move_to(caret_ == anchor_ ? offset : caret_, true);
    if (caret_ != anchor_) {
        insert("");
    }
}

void TextEdit::undo() {
    if (!earlier_.empty()) {
        text_ = std::move(earlier_.back());
        earlier_.pop_back();
        move_to(text_.size(), false);
    }
}

} // namespace weightroom
