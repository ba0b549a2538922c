#include "engine/io/text_file.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "engine/error.h"
#include "engine/io/file.h"

namespace weightroom {
namespace {

/// With no mark, the first character is taken to be ASCII, as it is in JSON and TOML.
const char* encoding_of(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || (bytes.size() >= 2 && bytes[0] != 0 && bytes[1] == 0)) {
        return "UTF-16LE";
    }
    if (bytes.starts_with("\xFE\xFF") || (bytes.size() >= 2 && bytes[0] == 0 && bytes[1] != 0)) {
        return "UTF-16BE";
    }
    return "UTF-8";
}

struct Converted {
    std::string text; ///< As far as the first bad byte.
    bool whole = false;
};

Converted to_utf8(std::string bytes) {
    // Two bytes of UTF-16 make at most three of UTF-8.
    std::string text(bytes.size() * 2, '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", encoding_of(bytes));
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    text.resize(text.size() - out_left);
    return {std::move(text), in_left == 0};
}

/// A mark is dropped from the start of every line, since files get joined end to end.
std::string with_plain_lines(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        text = without_byte_order_mark(text);
        const std::size_t end = text.find_first_of("\r\n");
        plain.append(text.substr(0, end));
        if (end == std::string_view::npos) {
            break;
        }
        plain.push_back('\n');
        text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
    }
    return plain;
}

} // namespace

std::string decode_text(std::string_view bytes, std::string_view source) {
    const Converted converted = to_utf8(std::string(bytes));
    std::string text = with_plain_lines(converted.text);
    const auto bad = std::ranges::find(text, '\0');
    if (!converted.whole || bad != text.end()) {
        throw InputError(
            fmt::format("{}, line {}: this is not UTF-8 or UTF-16 text. Save the file as UTF-8 text.", source,
                        std::count(text.begin(), bad, '\n') + 1));
    }
    return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string_view without_leading_blanks(std::string_view text) {
    text = without_byte_order_mark(text);
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

std::string read_text_file(const std::filesystem::path& file) {
    std::error_code ignored;
    if (std::filesystem::is_fifo(file, ignored)) {
        if (const std::ifstream pipe(file, std::ios::binary); pipe) {
            std::ostringstream bytes;
            bytes << pipe.rdbuf();
            return decode_text(bytes.str(), file.string());
        }
    }
    return decode_text(read_file(file), file.string());
}

} // namespace weightroom
