#pragma once

#include "app/screens/author/pages.h"

namespace weightroom {

enum class FrameClick : std::uint8_t { none, close, try_it };

/// An open pack: the bar of its lessons and pages, and the page at hand.
FrameClick draw_open_pack(Authoring& authoring, Rect rect);

std::string_view title_of(AuthorPage page);

} // namespace weightroom
