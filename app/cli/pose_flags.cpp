#include "app/cli/pose_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/cli/backend_flag.h"
#include "engine/io/spaces.h"
#include "engine/lower_case.h"

namespace weightroom::cli {
namespace {

std::variant<Vec3, Axis> parse_axis(std::string name) {
    name = lower_case(name);
    if (name == "x" || name == "y" || name == "z") {
        return Vec3{name == "x" ? 1.0F : 0.0F, name == "y" ? 1.0F : 0.0F, name == "z" ? 1.0F : 0.0F};
    }
    if (const auto axis = axis_named(name)) {
        return *axis;
    }
    throw InputError(
        fmt::format("\"{}\" is not an axis. Choose one of: x, y, z, {}.", name, names_of(all_axes)));
}

/// Split from the right, because a joint's name may hold colons of its own.
Rotation parse_rotation(const std::string& text) {
    const std::size_t second = text.rfind(':');
    const std::size_t first =
        second == std::string::npos || second == 0 ? std::string::npos : text.rfind(':', second - 1);
    if (first == std::string::npos || first == 0) {
        throw InputError(
            fmt::format("\"{}\" is not JOINT:AXIS:DEGREES. Write, for example, upperarm.L:z:45.", text));
    }
    // Whole turns are dropped before they can cost the angle its digits.
    return {text.substr(0, first), parse_axis(text.substr(first + 1, second - first - 1)),
            std::fmod(parse_number(text.substr(second + 1)), 360.0F)};
}

SkinMethod parse_method(const std::string& text) {
    if (text != "lbs" && text != "dqs") {
        throw InputError(fmt::format(
            "\"{}\" is not known. Choose lbs (linear blending) or dqs (dual quaternions).", text));
    }
    return text == "lbs" ? SkinMethod::linear : SkinMethod::dual_quaternion;
}

} // namespace

std::vector<Flag> pose_flags(PoseRequest& request) {
    return {
        {"--clip", "INDEX|NAME", "Start from this clip, and not from the file's node transforms",
         store_text(request.clip)},
        {"--time", "SECONDS", "The time in the clip (default 0)",
         [&request](const std::string& text) { request.seconds = parse_number(text); }},
        {"--rotate", "JOINT:AXIS:DEGREES", "Turn a joint about its own x, y or z, or by bend, swing or twist",
         [&request](const std::string& text) { request.rotations.push_back(parse_rotation(text)); },
         Presence::repeated},
        {"--method", "lbs|dqs", "Linear blending (the default) or dual quaternions",
         [&request](const std::string& text) { request.method = parse_method(text); }},
        {"--raw-weights", "", "Blend weights as they are, without normalising",
         store_true(request.raw_weights)},
        backend_flag(request.backend, "Where skinning runs")};
}

ModelPose requested_pose(const Model& model, const PoseRequest& request) {
    if (request.seconds && !request.clip) {
        throw InputError("--time is a time in a clip. Name one with --clip.");
    }
    ModelPose pose{.seconds = request.seconds.value_or(0)};
    if (request.clip) {
        pose.clip = find_clip(model.clips, *request.clip);
    }
    for (const Rotation& rotation : request.rotations) {
        const JointId joint = find_joint(model.rig.skeleton, rotation.joint);
        if (const auto* motion = std::get_if<Axis>(&rotation.axis)) {
            pose.motions.set(joint, *motion, pose.motions.degrees(joint, *motion) + rotation.degrees);
        } else {
            pose.local_turns.push_back({joint, std::get<Vec3>(rotation.axis), rotation.degrees});
        }
    }
    return pose;
}

Mesh posed_skin(Model& model, const PoseRequest& request) {
    const ModelPose pose = requested_pose(model, request);
    const std::unique_ptr<Backend> backend = backend_for(request.backend, model.rig.weights.size());
    PosedMesh posed = pose_model(model, pose, *backend, request.method,
                                 request.raw_weights ? WeightUse::raw : WeightUse::normalized);
    if (!std::all_of(posed.positions.begin(), posed.positions.end(),
                     [](Vec3 p) { return std::isfinite(p.x + p.y + p.z); })) {
        throw InputError(
            "This pose sends vertices impossibly far away. Check the scales of the file's nodes and clips.");
    }
    note_fallback(*backend, model);
    return {std::move(posed.positions), std::move(posed.normals),
            transformed(model.rig.mesh, model.placement).triangles};
}

} // namespace weightroom::cli
