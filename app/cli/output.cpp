#include "app/cli/output.h"

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

namespace weightroom::cli {

void print_json(const Json& document) {
    print_line(document.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_line(std::string line) {
    std::ranges::replace_if(
        line, [](unsigned char byte) { return byte < ' '; }, ' ');
    std::puts(line.c_str());
}

} // namespace weightroom::cli
