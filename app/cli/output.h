#pragma once

// Text from learners and packs may hold any bytes. These keep it from breaking JSON or driving a terminal.

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace weightroom::cli {

using Json = nlohmann::ordered_json;

/// One line on standard output. A byte that is not UTF-8 becomes U+FFFD.
void print_json(const Json& document);

/// One line on standard output. A control character becomes a space.
void print_line(std::string line);

} // namespace weightroom::cli
