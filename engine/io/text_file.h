#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace weightroom {

/// Text as editors and shells save it (UTF-8 or UTF-16, with or without a byte-order mark, and with any line
/// ending), as UTF-8 with "\n". Throws InputError, naming `source` and the line, for anything else.
std::string decode_text(std::string_view bytes, std::string_view source);

/// UTF-8 text from after its byte-order mark, if it has one.
std::string_view without_byte_order_mark(std::string_view text);

/// The same, from after any spaces, tabs and line ends that come next.
std::string_view without_leading_blanks(std::string_view text);

/// `decode_text` of a file or a pipe.
std::string read_text_file(const std::filesystem::path& file);

} // namespace weightroom
