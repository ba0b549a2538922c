#pragma once

// An attempt or a sandbox as three things that a store can keep without understanding them: the character,
// once; a checkpoint of the weights, whenever an Outcome names one; and the state, after every Action.
// Reopening runs no solver and judges nothing again, so saved work opens as it was whatever has improved
// since.

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "exercises/attempt.h"

namespace weightroom {

class Sandbox;
struct Model;

using Bytes = std::vector<std::uint8_t>;
using CheckpointSource = std::function<Bytes(CheckpointId)>;

/// The mesh, the skeleton and the weights that it came with. The same character gives the same bytes.
Bytes save_character(const Attempt& attempt);
/// The same for a sandbox, with all else that its file held.
Bytes save_model(const Model& model);

/// The checkpoint that the last Outcome named.
Bytes save_checkpoint(const Workbench& bench, CheckpointId id);

/// JSON.
std::string save_state(const Attempt& attempt);
std::string save_state(const Sandbox& sandbox);

/// Throws InputError when any of it is damaged or from a newer version.
Attempt reopen_attempt(std::shared_ptr<const Lesson> lesson, Seed seed,
                       std::span<const std::uint8_t> character, std::string_view state,
                       const CheckpointSource& checkpoint, Task& task);
Sandbox reopen_sandbox(std::span<const std::uint8_t> model, std::string_view state,
                       const CheckpointSource& checkpoint, Task& task);

} // namespace weightroom
