#include <fmt/core.h>

#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/cli/pose_flags.h"
#include "app/viewport/headless.h"
#include "app/viewport/legend.h"
#include "app/viewport/outfit.h"
#include "app/viewport/stage.h"
#include "engine/io/clip_matrices.h"
#include "engine/io/file.h"
#include "engine/io/spaces.h"
#include "engine/text.h"

namespace weightroom::cli {
namespace {

constexpr int smallest_side = 16;
constexpr int largest_side = 4096;
constexpr int largest_limit = 8; ///< The legend has room for no more bands.
/// Lines and handles have their usual size in a picture of this height, and grow with a taller one.
constexpr float usual_height = 720;

struct RenderToFile {
    std::string input;
    std::filesystem::path output;
    PoseRequest pose;
    std::optional<std::string> weights;
    std::optional<View> view;
    int limit = default_limit;
    WeightRamp ramp = WeightRamp::colour_blind_safe;
    std::optional<std::string> focus;
    Camera angle{.yaw_degrees = 20, .pitch_degrees = 8};
    float zoom = 1;
    bool clay = false;
    PixelSize size{960, 720};
    Overlays overlays;

    View shown() const { return view.value_or(weights ? View::weights : View::shaded); }
};

PixelSize parse_size(const std::string& text) {
    const auto side = [](std::string_view digits) {
        return static_cast<int>(parse_integer(digits, smallest_side, largest_side));
    };
    const std::size_t by = text.find('x');
    return {side(text.substr(0, by)), side(by == std::string::npos ? text : text.substr(by + 1))};
}

Take store_number(float& place, float least, float most) {
    return [&place, least, most](const std::string& text) {
        place = parse_number(text);
        if (place < least || place > most) {
            throw InputError(
                fmt::format("{} is out of range. Give a number from {} to {}.", text, least, most));
        }
    };
}

/// In the world, standing on the floor.
Figure requested_figure(const std::shared_ptr<Model>& model, const RenderToFile& request) {
    const Rig& rig = model->rig;
    const Mesh skin = posed_skin(*model, request.pose);
    // The triangles are those of the posed skin, since nodes that mirror a model turn its faces over.
    const Surface surface = weld({rig.mesh.positions, rig.mesh.normals, skin.triangles});
    const ModelPose pose = requested_pose(*model, request.pose);
    Figure figure =
        figure_of(skin, surface, rig.skeleton, skin.positions, world_skinning_matrices(*model, pose));
    const std::shared_ptr<const Outfit> outfit = outfit_of(model);
    model->warnings.insert(model->warnings.end(), outfit->warnings.begin(), outfit->warnings.end());
    dress_figure(figure, outfit, pose_props(*model, outfit->props, pose, figure.matrices, {}),
                 !request.clay && request.shown() == View::shaded);
    if (request.overlays.ghost) {
        const Mesh rest = transformed(rig.mesh, model->placement);
        figure.rest = std::make_shared<const RestShape>(
            RestShape{rest.positions, posed_normals(surface, rest.positions)});
    }
    figure.stand = whole_bounds(figure);
    return figure;
}

/// Worked out on the upright body, as in the window, since that is where left and right are known.
Colouring requested_colouring(const Model& model, const Figure& figure, const RenderToFile& request) {
    if (request.shown() == View::shaded) {
        return {};
    }
    Rig rig = upright_rig(model);
    Body body{std::move(rig.mesh), std::move(rig.skeleton)};
    body.surface = weld(body.mesh);
    if (request.shown() == View::asymmetry && !body.skeleton.joints.empty()) {
        body.symmetry = find_symmetry(body.surface, body.skeleton);
    }
    const std::vector<Affine> matrices = in_upright_space(model, figure.matrices);
    const JointId joint =
        request.weights ? find_joint(body.skeleton, *request.weights) : body.skeleton.size();
    return colouring_of(body, rig.weights, matrices, {request.shown(), joint, request.ramp, request.limit});
}

Picture draw(const std::shared_ptr<Model>& model, const RenderToFile& request) {
    const Rig& rig = model->rig;
    const Figure figure = requested_figure(model, request);
    Overlays overlays = request.overlays;
    overlays.scale = std::max(1.0F, static_cast<float>(request.size.height) / usual_height);
    Figure framed = figure;
    if (figure.rest) {
        framed.positions.insert(framed.positions.end(), figure.rest->positions.begin(),
                                figure.rest->positions.end());
    }
    Camera camera = framing_figure(request.angle, framed, request.size.aspect());
    if (request.focus) {
        overlays.chosen = find_joint(rig.skeleton, *request.focus);
        camera = framing_joint(camera, figure, *overlays.chosen);
    }
    camera.distance /= request.zoom;
    const Colouring colouring = requested_colouring(*model, figure, request);
    if (request.weights) {
        overlays.chosen = find_joint(rig.skeleton, *request.weights);
    }
    const HeadlessContext context;
    Picture picture = Renderer().picture({figure, colouring, camera, overlays}, request.size);
    if (!colouring.bare()) {
        stamp_legend(picture, colouring.legend, overlays.scale);
    }
    return picture;
}

Status run_render(const RenderToFile& request, const GlobalFlags& globals) {
    if (lower_case_extension(request.output) != ".png") {
        throw InputError(fmt::format("{}: a picture is written as PNG only. End the name in .png.",
                                     request.output.string()));
    }
    if (request.view == View::weights && !request.weights) {
        throw InputError("--view weights shows one joint. Name it with --weights JOINT.");
    }
    const auto model = std::make_shared<Model>(open_any_input(request.input));
    std::vector<std::uint8_t> png;
    naming_input(request.input, [&] { png = png_of(draw(model, request)); });
    replace_file(request.output, {reinterpret_cast<const char*>(png.data()), png.size()});
    if (globals.json) {
        print_written_json(request.output, {{"width", request.size.width}, {"height", request.size.height}});
    } else {
        fmt::print("Wrote {}: {}×{}.\n", request.output.string(), request.size.width, request.size.height);
    }
    warn_about(*model, request.input);
    return Status::done;
}

std::vector<Flag> picture_flags(RenderToFile& request) {
    return {
        {"--weights", "JOINT", "Colour the skin by this joint's weights", store_text(request.weights)},
        {"--view", "NAME", "Colour the skin by: " + names_of(all_views),
         [&request](const std::string& text) { request.view = parse_choice(text, all_views); }},
        {"--limit", "N", "The most influences that --view influences allows (default 4)",
         store_integer(request.limit, 1, largest_limit)},
        {"--ghost", "", "Show the rest pose too, as glass", store_true(request.overlays.ghost)},
        {"--ramp", "colour-blind-safe|blender", "The colours for --weights",
         store_choice(request.ramp, all_weight_ramps)},
        {"--clay", "", "Draw plain clay, and not the model's colours and textures", store_true(request.clay)},
        {"--yaw", "DEGREES", "Where to look from: 0 is the front, 90 the model's left (default 20)",
         store_number(request.angle.yaw_degrees, -360, 360)},
        {"--pitch", "DEGREES", "How far to look down (default 8)",
         store_number(request.angle.pitch_degrees, -89, 89)},
        {"--focus", "JOINT", "Frame this joint, and not the whole model", store_text(request.focus)},
        {"--zoom", "FACTOR", "Move in by this factor, or out if it is under 1",
         store_number(request.zoom, 0.05F, 100)},
        {"--size", "WIDTHxHEIGHT", "In pixels; one number gives a square (default 960x720)",
         [&request](const std::string& text) { request.size = parse_size(text); }},
        {"--bones", "", "Show the skeleton through the skin", store_true(request.overlays.bones)},
        {"--wireframe", "", "Show the mesh's edges", store_true(request.overlays.wireframe)}};
}

} // namespace

Command render_command() {
    const auto request = std::make_shared<RenderToFile>();
    std::vector<Flag> flags{
        input_flag(request->input),
        {"-o,--output", "OUT.png", "The file to write", store_text(request->output), Presence::required}};
    for (const std::vector<Flag>& more : {pose_flags(request->pose), picture_flags(*request)}) {
        flags.insert(flags.end(), more.begin(), more.end());
    }
    return {"render", "Draw a picture of the posed model", flags, running(request, run_render)};
}

} // namespace weightroom::cli
