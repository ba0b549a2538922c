#include "progress/search.h"

#include "progress/folding.h"

#include <algorithm>

namespace weightroom::progress {

Query::Query(std::string_view words) {
    const std::string text = without_case_or_accents(words);
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(" \t\n", start), text.size());
        if (end > start) {
            words_.push_back(text.substr(start, end - start));
        }
        start = end + 1;
    }
}

bool Query::all_in(std::string_view text) const {
    const std::string plain = without_case_or_accents(text);
    return std::ranges::all_of(
        words_, [&](const std::string& word) { return plain.find(word) != std::string::npos; });
}

bool Query::any_in(std::string_view text) const {
    const std::string plain = without_case_or_accents(text);
    return std::ranges::any_of(
        words_, [&](const std::string& word) { return plain.find(word) != std::string::npos; });
}

} // namespace weightroom::progress
