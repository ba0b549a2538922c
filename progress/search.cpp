#include "progress/search.h"

#include <unicode/normalizer2.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace weightroom::progress {
namespace {

/// The accents of Latin, Greek and Cyrillic. The marks of other scripts, such as those of kana, make other
/// letters.
bool is_accent(char16_t unit) {
    return unit >= 0x300 && unit <= 0x36F;
}

/// For what Unicode does not take apart, but people type plainly.
std::u16string_view plain_form(const char16_t& unit) {
    constexpr std::array<std::pair<char16_t, std::u16string_view>, 11> forms{{{u'ł', u"l"},
                                                                              {u'ø', u"o"},
                                                                              {u'đ', u"d"},
                                                                              {u'ħ', u"h"},
                                                                              {u'ı', u"i"},
                                                                              {u'æ', u"ae"},
                                                                              {u'œ', u"oe"},
                                                                              {u'‘', u"'"},
                                                                              {u'’', u"'"},
                                                                              {u'“', u"\""},
                                                                              {u'”', u"\""}}};
    for (const auto& [letter, plain] : forms) {
        if (letter == unit) {
            return plain;
        }
    }
    return {&unit, 1};
}

std::string folded(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* fold = icu::Normalizer2::getNFKCCasefoldInstance(status);
    const icu::Normalizer2* take_apart = icu::Normalizer2::getNFDInstance(status);
    if (U_FAILURE(status) != 0) {
        throw std::runtime_error("The Unicode tables of ICU cannot be loaded. Install libicu again.");
    }
    const icu::UnicodeString parts =
        take_apart->normalize(fold->normalize(icu::UnicodeString::fromUTF8(text), status), status);
    icu::UnicodeString bare;
    for (std::int32_t index = 0; index < parts.length(); ++index) {
        if (const char16_t unit = parts[index]; !is_accent(unit)) {
            const std::u16string_view plain = plain_form(unit);
            bare.append(plain.data(), static_cast<std::int32_t>(plain.size()));
        }
    }
    // Put together again, so that a Hangul syllable is not found inside a longer one.
    std::string result;
    fold->normalize(bare, status).toUTF8String(result);
    return result;
}

} // namespace

Query::Query(std::string_view words) {
    const std::string text = folded(words);
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(" \t\n", start), text.size());
        if (end > start) {
            words_.push_back(text.substr(start, end - start));
        }
        start = end + 1;
    }
}

bool Query::all_in(std::string_view text) const {
    const std::string plain = folded(text);
    return std::ranges::all_of(
        words_, [&](const std::string& word) { return plain.find(word) != std::string::npos; });
}

bool Query::any_in(std::string_view text) const {
    const std::string plain = folded(text);
    return std::ranges::any_of(
        words_, [&](const std::string& word) { return plain.find(word) != std::string::npos; });
}

} // namespace weightroom::progress
