#pragma once

#include <vector>

#include "exercises/mending.h"

namespace weightroom {

/// All six gates, for the present weights. `reopened_by` is left for the caller.
std::vector<Gate> check_gates(const Attempt& attempt);

} // namespace weightroom
