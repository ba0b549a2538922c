#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/cli/output.h"
#include "engine/autorig/marker_file.h"
#include "engine/autorig/mesh_to_rig.h"
#include "engine/autorig/profile.h"
#include "engine/bind/bind.h"
#include "engine/body.h"
#include "engine/checks/preflight.h"
#include "engine/io/file.h"
#include "engine/io/rigged.h"
#include "engine/io/spaces.h"
#include "engine/io/text_file.h"

namespace weightroom::cli {
namespace {

/// Those that need no settings, and weight every vertex or mean not to.
constexpr std::array rig_methods{BindMethod::automatic,  BindMethod::heat,     BindMethod::voxel,
                                 BindMethod::biharmonic, BindMethod::envelope, BindMethod::empty};

struct RigRequest {
    std::string input;
    std::filesystem::path output;
    std::optional<std::filesystem::path> markers;
    std::optional<std::filesystem::path> save_markers;
    Profile profile = Profile::weightroom;
    std::optional<float> yaw_degrees;
    bool stand = false;
    bool no_fingers = false;
    BindMethod method = BindMethod::automatic;
    int limit = default_limit;
};

/// A new rig, in the space where the figure stands.
struct FreshRig {
    Refit turns;
    Affine standing; ///< From the model's upright space.
    Markers markers;
    std::vector<MarkerDoubt> doubts;
    BuiltArmature built;
    Weights weights;
};

/// From upright space to the coordinates that any other program shows for the file.
Affine upright_to_file(const Model& model) {
    return model.placement == model.upright ? Affine{} : model.placement * inverse(model.upright);
}

std::optional<Markers> given_markers(const RigRequest& request, const Model& model) {
    if (!request.markers) {
        return std::nullopt;
    }
    const std::string text = read_text_file(*request.markers);
    Markers markers;
    naming_input(request.markers->string(), [&] { markers = read_markers_text(text); });
    return transformed(std::move(markers), inverse(upright_to_file(model)));
}

FreshRig make_rig(const RigRequest& request, const Model& model) {
    const std::optional<Markers> given = given_markers(request, model);
    Mesh figure = mesh_to_rig(model);
    FreshRig rig{.turns = turns_to_stand_humanoid(figure, given)};
    rig.turns.yaw_degrees = request.yaw_degrees.value_or(rig.turns.yaw_degrees);
    rig.standing = matrix_of(rig.turns, figure);
    figure = transformed(std::move(figure), rig.standing);
    const Surface surface = weld(figure);
    Task task;
    naming_input(given ? request.markers->string() : request.input, [&] {
        rig.markers = given ? transformed(*given, rig.standing) : find_markers(surface, task);
        rig.built = build_armature(figure, surface, rig.markers, request.profile, !request.no_fingers, task);
    });
    rig.doubts = check_markers(surface, rig.markers);
    naming_input(request.input, [&] {
        const Body body = make_body(transformed(model.rig.mesh, rig.standing * model.upright),
                                    rig.built.armature.skeleton, task);
        rig.weights = bind_within(body, Weights(body.mesh.positions.size()), {.method = request.method},
                                  {.limit = request.limit}, task);
    });
    return rig;
}

void print_rig(const RigRequest& request, const FreshRig& rig, const Markers& in_file, bool json) {
    const std::size_t joints = rig.built.armature.skeleton.size();
    const Refit& turns = rig.turns;
    if (json) {
        Json doubts = Json::array();
        for (const MarkerDoubt& doubt : rig.doubts) {
            doubts.push_back({{"marker", name_of(doubt.marker)}, {"why", doubt.words}});
        }
        print_json(
            {{"output", request.output.string()},
             {"vertices", rig.weights.size()},
             {"joints", joints},
             {"profile", name_of(request.profile)},
             {"fingers", rig.built.fingers},
             {"turns",
              {{"pitch", turns.pitch_degrees}, {"roll", turns.roll_degrees}, {"yaw", turns.yaw_degrees}}},
             {"markers", Json::parse(markers_text(in_file))},
             {"doubts", doubts}});
        return;
    }
    print_line(fmt::format("Wrote {}: {}, {} of the {} profile, {}.", request.output.string(),
                           vertices_counted(rig.weights.size()), counted(joints, "joint", "joints"),
                           title_of(request.profile), counted(rig.built.fingers, "finger", "fingers")));
    if (turns != Refit{}) {
        print_line(
            fmt::format("It stands and faces +Z after a pitch of {}°, a roll of {}° and a yaw of {}°. {}",
                        turns.pitch_degrees, turns.roll_degrees, turns.yaw_degrees,
                        request.stand ? "It is written that way." : "Add --stand to write it that way."));
    }
}

Status run_rig(const RigRequest& request, const GlobalFlags& globals) {
    const Model model = open_any_input(request.input);
    const FreshRig rig = make_rig(request, model);
    const Affine back = inverse(rig.standing);
    const Markers in_file = transformed(rig.markers, upright_to_file(model) * back);
    RiggedModel rigged{
        .armature = rig.built.armature, .weights = rig.weights.sharing(), .shapes = file_shapes(model)};
    if (request.stand) {
        rigged.refit = rig.standing;
        for (auto& shape : rigged.shapes) {
            shape = std::make_shared<const BlendShape>(transformed(*shape, rig.standing));
        }
    } else if (rig.turns != Refit{}) {
        rigged.armature = transformed(std::move(rigged.armature), back);
    }
    write_rigged(model, rigged, request.output);
    if (request.save_markers) {
        replace_file(*request.save_markers, markers_text(in_file));
    }
    print_rig(request, rig, in_file, globals.json);
    for (const MarkerDoubt& doubt : rig.doubts) {
        warn(doubt.words);
    }
    warn_about(model, request.input);
    return Status::done;
}

} // namespace

Command rig_command() {
    const auto request = std::make_shared<RigRequest>();
    // Found out now, so that the model is not written without it.
    const auto take_marker_output = [request](const std::string& text) {
        const std::filesystem::path file = text;
        std::error_code ignored;
        if (std::filesystem::is_directory(file, ignored) ||
            !std::filesystem::is_directory(file.parent_path() / ".", ignored)) {
            throw InputError(fmt::format("{} cannot be written. Name a file in a folder that exists.", text));
        }
        request->save_markers = file;
    };
    return {"rig",
            "Make a skeleton and weights for a humanoid mesh",
            {input_flag(request->input),
             model_output_flag(request->output),
             {"--markers", "FILE", "Where the joints are, as JSON. The default is to find them",
              store_text(request->markers)},
             {"--save-markers", "FILE", "Write the markers that were used", take_marker_output},
             {"--profile", "PROFILE", names_of(all_profiles), store_choice(request->profile, all_profiles)},
             {"--yaw", "DEGREES", "The turn about Y that would face it toward +Z",
              [request](const std::string& text) { request->yaw_degrees = parse_number(text); }},
             {"--stand", "", "Write it turned to +Y up and facing +Z", store_true(request->stand)},
             {"--no-fingers", "", "Give each hand one joint", store_true(request->no_fingers)},
             {"--method", "METHOD", names_of(rig_methods), store_choice(request->method, rig_methods)},
             {"--limit", "N", "The most influences that a vertex keeps (default 4)",
              store_limit(request->limit)}},
            running(request, run_rig)};
}

} // namespace weightroom::cli
