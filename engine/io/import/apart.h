#pragma once

#include <functional>
#include <optional>

#include "engine/io/import/import.h"

namespace weightroom {

/// Runs an import through `run_apart`, with time and memory to suit the file. Gives nothing if it crashed or
/// took more. An Unreadable that `import` throws is thrown here.
std::optional<Imported> import_apart(const std::function<Imported()>& import, std::size_t file_bytes);

} // namespace weightroom
