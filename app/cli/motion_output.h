#pragma once

// What `retarget` and `walk` share: the character that they move, and the file and the figures that they
// leave.

#include "app/cli/model_files.h"
#include "app/cli/output.h"
#include "engine/io/rigged.h"

namespace weightroom::cli {

struct Mover {
    Model model;
    Mesh mesh; ///< Upright.
    Armature armature;
};

/// A built-in character comes with no weights, and is bound here.
Mover open_mover(const std::string& input);

/// Writes the character with the take as its last clip, and says so. `figures` join the JSON, and `remarks`
/// the text.
void write_with_take(const Mover& mover, weightroom::Take take, const std::filesystem::path& file,
                     const GlobalFlags& globals, const Json& figures, const std::string& remarks);

} // namespace weightroom::cli
