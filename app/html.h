#pragma once

#include <string>
#include <string_view>

#include "app/viewport/picture.h"

namespace weightroom {

/// The text made safe to stand between tags or in a quoted attribute. A control character becomes a space.
std::string html_text(std::string_view text);

/// The picture as a data: address, so that a page needs no other file.
std::string png_address(const Picture& picture);

} // namespace weightroom
