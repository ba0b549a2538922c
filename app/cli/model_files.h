#pragma once

// The IN and OUT of the commands that work on a model.

#include "app/cli/command.h"
#include "engine/io/model.h"

namespace weightroom::cli {

/// What real-time engines skin with, and what one glTF weight set holds.
inline constexpr int default_limit = 4;

/// IN, which is required.
Flag input_flag(std::string& input);

/// A model file with a skeleton, or "builtin:" and the name of a character.
Model open_input(const std::string& input);

/// The same, for a command that needs no skeleton.
Model open_any_input(const std::string& input);

/// Prints what reading passed over. Call it once nothing can fail, since a failure prints only one message.
void warn_about(const Model& model, const std::string& input);

/// Runs `work`, and puts the input's name before the text of any InputError from it.
void naming_input(const std::string& input, const std::function<void()>& work);

/// A number of influences, as `--limit` takes it.
int parse_limit(const std::string& text);
Take store_limit(int& limit);

/// -o, which is required, for a .glb or .gltf file.
Flag model_output_flag(std::filesystem::path& file);

struct ModelOutput {
    std::filesystem::path file;
    bool raw_weights = false;
};

/// That -o, and --raw-weights.
std::vector<Flag> output_flags(ModelOutput& output);

/// Writes the model, and says what was written and what the export changed.
void write_output(const Model& model, const ModelOutput& output, const GlobalFlags& globals,
                  decltype(&write_model) write = write_model);

/// Prints the JSON for a command that wrote one file: its name under "output", and then the counts.
void print_written_json(const std::filesystem::path& file,
                        const std::vector<std::pair<std::string, std::size_t>>& counts);

} // namespace weightroom::cli
