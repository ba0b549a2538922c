#include <fmt/core.h>

#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/cli/pose_flags.h"
#include "engine/io/file.h"
#include "engine/io/obj.h"

namespace weightroom::cli {
namespace {

struct PoseToFile {
    std::string input;
    std::filesystem::path output;
    PoseRequest pose;
};

Status run_pose(const PoseToFile& request, const GlobalFlags& globals) {
    if (lower_case_extension(request.output) != ".obj") {
        throw InputError(fmt::format("{}: a posed mesh is written as OBJ only. End the name in .obj.",
                                     request.output.string()));
    }
    Model model = open_any_input(request.input);
    Mesh skin;
    naming_input(request.input, [&] { skin = posed_skin(model, request.pose); });
    write_obj(skin, request.output);
    if (globals.json) {
        print_written_json(request.output,
                           {{"vertices", skin.positions.size()}, {"triangles", skin.triangles.size()}});
    } else {
        fmt::print("Wrote {}: {}, {}.\n", request.output.string(), vertices_counted(skin.positions.size()),
                   counted(skin.triangles.size(), "triangle", "triangles"));
    }
    warn_about(model, request.input);
    return Status::done;
}

} // namespace

Command pose_command() {
    const auto request = std::make_shared<PoseToFile>();
    std::vector<Flag> flags = pose_flags(request->pose);
    flags.insert(flags.begin(), {input_flag(request->input),
                                 {"-o,--output", "OUT.obj", "The file to write", store_text(request->output),
                                  Presence::required}});
    return {"pose", "Write the posed mesh, in world space", flags, running(request, run_pose)};
}

} // namespace weightroom::cli
