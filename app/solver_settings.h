#pragma once

// The external solvers that this user has: the presets, and those in their own solvers.toml.

#include <filesystem>
#include <string_view>
#include <vector>

#include "engine/bind/solver.h"

namespace weightroom {

/// $XDG_CONFIG_HOME/weightroom/solvers.toml, or the same under ~/.config. It need not exist.
std::filesystem::path solver_settings_file();

/// The default comes first. Throws InputError, with the line, when the settings cannot be read.
std::vector<ExternalSolver> known_solvers();

/// The default solver, for an empty name. Throws InputError when none has that name.
ExternalSolver solver_named(std::string_view name);

} // namespace weightroom
