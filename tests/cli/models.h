#pragma once

// Files for the model commands to work on, and ways to read what they leave.

#include <nlohmann/json_fwd.hpp>

#include "engine/io/model.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace weightroom::test {

/// A small `make_tube`, with `tube_weights`.
Rig weighted_tube();

/// Writes the rig as in.glb, with its weights exactly as they are.
std::string input_file(const TempDir& folder, const Rig& rig);

/// Runs `command IN -o OUT flags...`, which must succeed, and reads OUT.
Rig result_of(const std::string& command, const std::string& input,
              const std::vector<std::string>& flags = {});

/// The vertices that `pose` writes.
std::vector<Vec3> posed(const std::string& input, const std::vector<std::string>& flags = {});

/// Runs the command with `--json`, which must succeed, and reads what it prints.
nlohmann::json figures_of(const std::vector<std::string>& arguments);

nlohmann::json audit_of(const std::string& input);

/// The mean of each vertex's summed absolute differences, over the vertices of `a`.
float mean_difference(const Weights& a, const Weights& b);

} // namespace weightroom::test
