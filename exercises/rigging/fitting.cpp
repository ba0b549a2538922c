// Getting a mesh ready, and a skeleton into it.

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/lower_case.h"
#include "engine/text.h"
#include "exercises/rigging/changes.h"

namespace weightroom::rigging {
namespace {

/// In metres. Beyond these sizes a float no longer holds a character's detail.
constexpr float least_extent = 1e-4F;
constexpr float most_extent = 1e6F;

std::string refit_label(const RefitAll& all) {
    const Refit& refit = all.refit;
    return refit.pitch_degrees != 0 || refit.roll_degrees != 0 ? "Stand it up"
           : refit.yaw_degrees != 0                            ? fmt::format("Turn {:g}°", refit.yaw_degrees)
           : refit.scale != 1                                  ? fmt::format("Scale by {:.4g}", refit.scale)
           : refit.ground                                      ? "Stand it on the ground"
                                                               : "Move it";
}

} // namespace

Outcome change(Parts& parts, const RefitAll& refit) {
    const float extent = parts.body().surface.extent * refit.refit.scale;
    if (extent < least_extent || extent > most_extent || length(refit.move) > most_extent) {
        throw InputError("That would leave the character too small, too large or too far away to work on.");
    }
    const Affine matrix = compose(refit.move, {}) * matrix_of(refit.refit, parts.body().mesh);
    if (matrix == Affine{}) {
        return {};
    }
    Rigging& rest = parts.rest;
    rest.refit = matrix * rest.refit;
    rest.file_joints = false;
    parts.armature = transformed(parts.armature, matrix);
    for (auto& entry : rest.markers) {
        entry.second = transform_point(matrix, entry.second);
    }
    for (auto& shape : rest.shapes) {
        shape = std::make_shared<const BlendShape>(transformed(*shape, matrix));
    }
    for (auto& take : rest.takes) {
        take = std::make_shared<const Take>(transformed(*take, matrix));
    }
    const auto carry = [&](Pose& pose) {
        for (auto& entry : pose.shifts) {
            entry.second.move = transform_direction(matrix, entry.second.move);
        }
    };
    std::ranges::for_each(rest.keys, carry);
    carry(parts.pose);
    const std::string label = refit_label(refit);
    return {
        .reply = fmt::format("{}: done{}.", label,
                             parts.armature.skeleton.joints.empty() ? "" : ", to the mesh and its skeleton"),
        .step = label};
}

Outcome change(Parts& parts, const PlaceMarker& place) {
    Markers& markers = parts.rest.markers;
    const Marker twin = place.mirror ? twin_of(place.marker) : place.marker;
    const std::string title = lower_case(title_of(place.marker));
    if (!place.place) {
        markers.erase(place.marker);
        markers.erase(twin);
        return {.step = "Take away the " + title};
    }
    Vec3 at = *place.place;
    if (place.mirror) {
        const float middle = body_middle_x(parts.body().surface);
        at.x = twin == place.marker ? middle : at.x;
        markers[twin] = {2 * middle - at.x, at.y, at.z};
    }
    markers[place.marker] = at;
    return {.step = "Place the " + title};
}

Outcome change(Parts& parts, const ClearMarkers& /*clear*/) {
    parts.rest.markers.clear();
    return {.step = "Clear the markers"};
}

Outcome change(Parts& parts, const FindMarkers& /*find*/) {
    parts.rest.markers = find_markers(parts.body().surface, parts.task);
    return {
        .reply = "Found the markers from the shape. Look at them from the front and the side, then build.",
        .step = "Find the markers"};
}

Outcome change(Parts& parts, const BuildSkeleton& build) {
    const Body& body = parts.body();
    BuiltArmature built =
        build_armature(body.mesh, body.surface, parts.rest.markers, build.profile, build.fingers, parts.task);
    const bool replaced = !body.skeleton.joints.empty();
    parts.armature = std::move(built.armature);
    parts.rest.takes.clear();
    parts.rest.borrowing.reset();
    parts.rest.gait.reset();
    parts.rest.keys.clear();
    parts.renumber(by_name(body.skeleton, parts.armature.skeleton));
    parts.pose = {};
    parts.bind_again = true;
    return {.tone = Tone::success,
            .reply = fmt::format("Built {}{}{}, and bound the skin. Now pose it.",
                                 counted(parts.armature.skeleton.size(), "joint", "joints"),
                                 !build.fingers      ? ""
                                 : built.fingers > 0 ? " with " + counted(built.fingers, "finger", "fingers")
                                                     : " (the mesh shows no fingers)",
                                 replaced ? " in place of the old skeleton, its controls and its clips" : ""),
            .step = "Build the skeleton"};
}

Outcome change(Parts& parts, const AutoRig& rig) {
    change(parts, FindMarkers{});
    Outcome outcome = change(parts, rig.build);
    outcome.step = "Auto-rig";
    return outcome;
}

} // namespace weightroom::rigging
