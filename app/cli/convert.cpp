#include "app/cli/commands.h"
#include "app/cli/model_files.h"

namespace weightroom::cli {
namespace {

struct ConvertRequest {
    std::string input;
    ModelOutput output;
};

Status run_convert(const ConvertRequest& request, const GlobalFlags& globals) {
    const Model model = open_any_input(request.input);
    write_output(model, request.output, globals, convert_model);
    warn_about(model, request.input);
    return Status::done;
}

} // namespace

Command convert_command() {
    const auto request = std::make_shared<ConvertRequest>();
    std::vector<Flag> flags = output_flags(request->output);
    flags.push_back(input_flag(request->input));
    return {"convert", "Write any readable model as .glb or .gltf", flags, running(request, run_convert)};
}

} // namespace weightroom::cli
