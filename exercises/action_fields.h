#pragma once

// Each Action's name and fields, stated once for both reading and writing. `io.need` is a field that must be
// given, and `io.may` is one that has a default.

#include "exercises/action.h"

namespace weightroom {

/// The values that a number may take.
struct Span {
    double least;
    double most;
};

/// Set apart from a list of vertices by its type.
struct JointList {
    std::vector<JointId> joints;
};

inline constexpr Span influence_counts{1, action::Limit::most_count};

template <typename Io>
void paint_fields(Io& io, Paint& paint) {
    io.may("mode", paint.mode);
    if (!paints_one_joint(paint.mode)) {
        io.may("joint", paint.joint);
    } else {
        io.need("joint", paint.joint);
    }
    io.may("weight", paint.weight, Span{0, most_weight(paint.mode)});
    io.may("strength", paint.strength, Span{0, 1});
}

template <typename Io>
void bind_fields(Io& io, action::Bind& bind) {
    io.may("method", bind.method);
    io.may("resolution", bind.resolution,
           Span{VoxelSettings::least_resolution, VoxelSettings::most_resolution});
    io.may("falloff", bind.falloff, Span{0, 1});
    io.may("limit", bind.limit, influence_counts);
    io.may("solver", bind.solver);
}

/// In the order of the Action variant, but for its last.
inline constexpr std::array<std::string_view, std::variant_size_v<Action> - 1> action_names{
    "bind",    "pose",      "sweep",          "screenshot",  "spot",       "hint",       "plant",
    "limit",   "normalize", "mirror",         "smooth",      "fill",       "paint",      "flood",
    "undo",    "redo",      "set_limit",      "deliberate",  "reflect",    "select",     "lock",
    "deforms", "gradient",  "set_weight",     "move_weight", "clean",      "hammer",     "chisel",
    "paste",   "transfer",  "auto_normalize", "grow",        "weld_seams", "move_joint", "playhead",
    "choose",  "switch",    "prompt",         "play"};

template <typename Io, typename Kind>
void fields(Io& io, Kind& a) {
    using std::is_same_v;
    if constexpr (is_same_v<Kind, action::Bind>) {
        bind_fields(io, a);
    } else if constexpr (is_same_v<Kind, action::SetPose>) {
        io.need("pose", a.pose);
        std::optional<Sliders> sliders =
            a.pose.sliders.empty() ? std::nullopt : std::optional(a.pose.sliders);
        io.may("sliders", sliders);
        a.pose.sliders = sliders.value_or(Sliders());
    } else if constexpr (is_same_v<Kind, action::Play>) {
        io.need("clip", a.clip);
    } else if constexpr (is_same_v<Kind, action::Screenshot>) {
        io.may("role", a.role);
        io.may("camera", a.camera);
        io.may("view", a.view);
    } else if constexpr (is_same_v<Kind, action::Sweep>) {
        io.may("joint", a.joint);
        io.may("axis", a.axis);
    } else if constexpr (is_same_v<Kind, action::Choose>) {
        io.need("option", a.option);
    } else if constexpr (is_same_v<Kind, action::Switch>) {
        io.need("to", a.to);
    } else if constexpr (is_same_v<Kind, action::Spot>) {
        io.need("at", a.at);
        io.need("kind", a.kind);
        io.may("view", a.view);
    } else if constexpr (is_same_v<Kind, action::Plant>) {
        io.may("kind", a.kind);
        io.may("strength", a.strength);
        io.may("seed", a.seed, Span{0, 1e9});
        io.may("limit", a.limit, influence_counts);
    } else if constexpr (is_same_v<Kind, action::Limit> || is_same_v<Kind, action::SetLimit>) {
        io.may("count", a.count, influence_counts);
    } else if constexpr (is_same_v<Kind, action::Mirror>) {
        io.may("from", a.from);
    } else if constexpr (is_same_v<Kind, action::Smooth>) {
        io.may("iterations", a.iterations, Span{1, action::Smooth::most_iterations});
        io.may("around", a.around);
    } else if constexpr (is_same_v<Kind, action::Stroke>) {
        paint_fields(io, a.paint);
        io.need("radius", a.radius, Span{0, 1e9});
        io.need("dabs", a.dabs);
        io.may("falloff", a.shape.falloff);
        io.may("through", a.shape.through);
        io.may("mirror", a.mirror);
    } else if constexpr (is_same_v<Kind, action::Flood>) {
        paint_fields(io, a.paint);
    } else if constexpr (is_same_v<Kind, action::MarkDeliberate>) {
        io.need("gate", a.gate);
        io.need("reason", a.reason);
    } else if constexpr (is_same_v<Kind, action::Reflect> || is_same_v<Kind, action::Prompt>) {
        io.need("text", a.text);
    } else if constexpr (is_same_v<Kind, action::Select>) {
        io.may("mode", a.mode);
        io.may("vertices", a.vertices);
        io.may("parts", a.parts);
        io.may("bone", a.bone);
        io.may("all", a.all);
    } else if constexpr (is_same_v<Kind, action::Lock>) {
        io.may("joint", a.joint);
        io.may("on", a.on);
    } else if constexpr (is_same_v<Kind, action::SetDeforms>) {
        io.need("joint", a.joint);
        io.may("on", a.on);
    } else if constexpr (is_same_v<Kind, action::Gradient>) {
        io.need("joint", a.ramp.joint);
        io.need("from", a.ramp.from);
        io.need("to", a.ramp.to);
        io.may("from_weight", a.ramp.from_weight, Span{0, 1});
        io.may("to_weight", a.ramp.to_weight, Span{0, 1});
        io.may("radial", a.ramp.radial);
    } else if constexpr (is_same_v<Kind, action::SetWeight>) {
        io.need("vertex", a.vertex);
        io.need("joint", a.joint);
        io.need("weight", a.weight, Span{0, 1});
    } else if constexpr (is_same_v<Kind, action::MoveWeight>) {
        io.need("from", a.from);
        io.need("to", a.to);
    } else if constexpr (is_same_v<Kind, action::Clean>) {
        io.may("threshold", a.threshold, Span{0, 1});
    } else if constexpr (is_same_v<Kind, action::Chisel>) {
        io.may("amount", a.settings.amount, Span{0, 1});
        io.may("edge", a.settings.edge, Span{0, 1});
    } else if constexpr (is_same_v<Kind, action::Paste>) {
        io.need("weights", a.weights);
    } else if constexpr (is_same_v<Kind, action::TransferWeights>) {
        io.need("from", a.from);
    } else if constexpr (is_same_v<Kind, action::AutoNormalize>) {
        io.may("on", a.on);
    } else if constexpr (is_same_v<Kind, action::Grow>) {
        io.may("rings", a.rings, Span{-1000, 1000});
    } else if constexpr (is_same_v<Kind, action::MoveJoint>) {
        io.need("joint", a.joint);
        io.need("place", a.place);
        io.may("mirror", a.mirror);
        bind_fields(io, a.bind);
    } else if constexpr (is_same_v<Kind, action::Undo>) {
        io.may("keep_pose", a.keep_pose);
    } else {
        static_assert(std::is_empty_v<Kind>, "this Action's fields are not described");
    }
}

} // namespace weightroom
