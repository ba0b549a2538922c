#include "progress/folding.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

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

icu::UnicodeString in_normal_form(const icu::UnicodeString& text,
                                  const icu::Normalizer2* (*form)(UErrorCode&)) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normalizer = form(status);
    if (U_FAILURE(status) != 0) {
        throw std::runtime_error("The Unicode tables of ICU cannot be loaded. Install libicu again.");
    }
    return normalizer->normalize(text, status);
}

icu::UnicodeString case_folded(const icu::UnicodeString& text) {
    return in_normal_form(text, icu::Normalizer2::getNFKCCasefoldInstance);
}

std::string as_utf8(const icu::UnicodeString& text) {
    std::string result;
    text.toUTF8String(result);
    return result;
}

/// Chinese, Japanese and Korean, where a name is the same with or without its space.
bool needs_no_spaces(UChar32 letter) {
    const int width = u_getIntPropertyValue(letter, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE;
}

} // namespace

std::string without_case(std::string_view text) {
    return as_utf8(case_folded(icu::UnicodeString::fromUTF8(text)));
}

std::string without_case_or_accents(std::string_view text) {
    const icu::UnicodeString parts =
        in_normal_form(case_folded(icu::UnicodeString::fromUTF8(text)), icu::Normalizer2::getNFDInstance);
    icu::UnicodeString bare;
    for (std::int32_t index = 0; index < parts.length(); ++index) {
        if (const char16_t unit = parts[index]; !is_accent(unit)) {
            const std::u16string_view plain = plain_form(unit);
            bare.append(plain.data(), static_cast<std::int32_t>(plain.size()));
        }
    }
    // Put together again, so that a Hangul syllable is not found inside a longer one.
    return as_utf8(case_folded(bare));
}

std::string folded_words(std::string_view text) {
    const icu::UnicodeString letters = case_folded(icu::UnicodeString::fromUTF8(text));
    icu::UnicodeString words;
    UChar32 previous = 0;
    bool parted = false;
    for (std::int32_t index = 0; index < letters.length(); index = letters.moveIndex32(index, 1)) {
        const UChar32 letter = letters.char32At(index);
        if (letter == u'\'' || letter == u'’') {
            continue;
        }
        if (u_isUWhiteSpace(letter) != 0 || u_ispunct(letter) != 0) {
            parted = previous != 0;
            continue;
        }
        if (parted && !(needs_no_spaces(previous) && needs_no_spaces(letter))) {
            words.append(u' ');
        }
        words.append(letter);
        previous = letter;
        parted = false;
    }
    return as_utf8(words);
}

std::string on_one_line(std::string_view text) {
    const icu::UnicodeString letters = icu::UnicodeString::fromUTF8(text);
    icu::UnicodeString line;
    std::int32_t visible_end = 0;
    for (std::int32_t index = 0; index < letters.length(); ++index) {
        const char16_t unit = letters[index];
        const bool breaks = u_charType(unit) == U_CONTROL_CHAR || unit == u'\u2028' || unit == u'\u2029';
        if (!breaks && u_isUWhiteSpace(unit) == 0 && u_charType(unit) != U_FORMAT_CHAR) {
            visible_end = line.append(unit).length();
        } else if (visible_end > 0 && !(breaks && line[line.length() - 1] == u' ')) {
            line.append(breaks ? u' ' : unit);
        }
    }
    line.truncate(visible_end);
    return as_utf8(line);
}

} // namespace weightroom::progress
