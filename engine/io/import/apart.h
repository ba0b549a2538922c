#pragma once

#include <functional>
#include <optional>

#include "engine/io/import/import.h"

namespace weightroom {

/// Runs an import in a child process, so that a library that crashes or hangs on a damaged file cannot take
/// the learner's session with it. Gives nothing if that happened. An Unreadable that `import` throws is
/// thrown here. Only this thread exists in the child, so `import` may use no thread pool.
std::optional<Imported> import_apart(const std::function<Imported()>& import);

} // namespace weightroom
