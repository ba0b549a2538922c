#include "engine/io/import/statements.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "engine/io/text_file.h"

namespace weightroom {
namespace {

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

} // namespace

bool Statements::next() {
    words_.clear();
    for (bool goes_on = true; !rest_.empty() && (goes_on || words_.empty());) {
        goes_on = split_line();
    }
    if (words_.empty()) {
        return false;
    }
    keyword_ = words_.front();
    words_.erase(words_.begin());
    return true;
}

bool Statements::split_line() {
    rest_ = without_byte_order_mark(rest_);
    const char* const end = std::find_if(rest_.begin(), rest_.end(),
                                         [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::size_t before = words_.size();
    for (const char* at = std::find_if_not(rest_.begin(), end, is_blank); at != end && *at != '#';
         at = std::find_if_not(words_.back().end(), end, is_blank)) {
        words_.emplace_back(at, std::find_if(at, end, is_blank));
    }
    rest_ = {end, rest_.end()};
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    ++line_;
    if (words_.size() == before || !words_.back().ends_with('\\')) {
        return false;
    }
    words_.back().remove_suffix(1);
    if (words_.back().empty()) {
        words_.pop_back();
    }
    return true;
}

std::string_view Statements::from_word(std::size_t first) const {
    return first < words_.size() ? std::string_view(words_[first].begin(), words_.back().end()) : "";
}

std::optional<float> number_in(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto parsed = std::from_chars(word.begin(), word.end(), number);
    const bool whole = parsed.ec == std::errc() && parsed.ptr == word.end();
    return whole && std::abs(number) <= std::numeric_limits<float>::max()
               ? std::optional(static_cast<float>(number))
               : std::nullopt;
}

} // namespace weightroom
