#include "engine/io/unreadable.h"

#include <fmt/core.h>

namespace weightroom {

Unreadable damaged(std::string_view cause) {
    return Unreadable(
        fmt::format("the file is damaged: {}. Export it again from the program that made it.", cause));
}

} // namespace weightroom
