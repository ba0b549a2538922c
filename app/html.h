#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/viewport/picture.h"

namespace weightroom {

/// The text made safe to stand between tags or in a quoted attribute. A control character becomes a space.
std::string html_text(std::string_view text);

/// A file as a data: address, so that a page needs no other. `type` is such as "image/png".
std::string data_address(std::string_view type, std::span<const std::uint8_t> bytes);
std::string png_address(const Picture& picture);

} // namespace weightroom
