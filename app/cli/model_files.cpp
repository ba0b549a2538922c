#include "app/cli/model_files.h"

#include <fmt/core.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "app/cli/output.h"
#include "assets/characters/characters.h"
#include "engine/text.h"

namespace weightroom::cli {

Flag input_flag(std::string& input) {
    return {"IN", "",
            "A .glb, .gltf, .vrm, .fbx or .obj file, or builtin:NAME, one of: " + names_of(all_characters),
            store_text(input), Presence::required};
}

Model open_input(const std::string& input) {
    const auto character = builtin_character(input);
    return character ? model_of(make_character(*character)) : read_model(input);
}

Model open_any_input(const std::string& input) {
    return builtin_character(input) ? open_input(input) : read_any_model(input);
}

void warn_about(const Model& model, const std::string& input) {
    for (const std::string& warning : model.warnings) {
        warn(fmt::format("{}: {}", input, warning));
    }
}

void naming_input(const std::string& input, const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", input, error.what()));
    }
}

int parse_limit(const std::string& text) {
    return static_cast<int>(parse_integer(text, 1, std::numeric_limits<JointId>::max()));
}

Take store_limit(int& limit) {
    return [&limit](const std::string& text) { limit = parse_limit(text); };
}

Flag model_output_flag(std::filesystem::path& file) {
    const auto take_name = [&file](const std::string& name) {
        check_model_name(name);
        file = name;
    };
    return {"-o,--output", "OUT", "The .glb or .gltf file to write", take_name, Presence::required};
}

std::vector<Flag> output_flags(ModelOutput& output) {
    return {model_output_flag(output.file),
            {"--raw-weights", "", "Write sums as they are, though that may not be valid glTF",
             store_true(output.raw_weights)}};
}

void write_output(const Model& model, const ModelOutput& output, const GlobalFlags& globals,
                  decltype(&write_model) write) {
    const WriteReport report =
        write(model, output.file, output.raw_weights ? WeightUse::raw : WeightUse::normalized);
    const WriteReport changed = output.raw_weights ? WriteReport{} : report;
    if (output.raw_weights) {
        warn(fmt::format(
            "{}: weights are written as they are, and valid glTF has sums of 1. Not normalised: {}. "
            "Unweighted: {}.",
            output.file.string(), vertices_counted(report.normalized), vertices_counted(report.unweighted)));
    }
    if (report.decompressed) {
        warn(fmt::format(
            "{}: written without the Draco or meshopt compression that the input had, so it is larger.",
            output.file.string()));
    }
    if (globals.json) {
        print_written_json(output.file, {{"vertices", model.rig.weights.size()},
                                         {"joints", model.rig.skeleton.size()},
                                         {"normalized", changed.normalized},
                                         {"on_neutral_bone", changed.unweighted}});
        return;
    }
    fmt::print("Wrote {}: {}, {}.\n", output.file.string(), vertices_counted(model.rig.weights.size()),
               counted(model.rig.skeleton.size(), "joint", "joints"));
    if (changed.normalized > 0) {
        fmt::print("Normalised {}, because glTF requires sums of 1.\n", vertices_counted(changed.normalized));
    }
    if (changed.unweighted > 0) {
        fmt::print("Put {} on a still joint named {}, because glTF allows no unweighted vertex.\n",
                   counted(changed.unweighted, "unweighted vertex", "unweighted vertices"),
                   neutral_joint_name);
    }
}

void print_written_json(const std::filesystem::path& file,
                        const std::vector<std::pair<std::string, std::size_t>>& counts) {
    Json json{{"output", file.string()}};
    for (const auto& count : counts) {
        json[count.first] = count.second;
    }
    print_json(json);
}

} // namespace weightroom::cli
