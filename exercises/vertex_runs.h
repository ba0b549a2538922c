#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/ids.h"

namespace weightroom {

/// "0-15,40,52-60": a set of vertices as Actions and saved work spell it. They are in order, with none twice.
std::string runs_text(std::span<const VertexId> vertices);

/// In order, with none twice. Throws InputError unless the text is such runs, of vertices below `count`.
std::vector<VertexId> parse_runs(std::string_view text, std::size_t count);

} // namespace weightroom
