#pragma once

// The fields of each rigging Action: see action_fields.h.

#include "exercises/action_fields.h"
#include "exercises/rigging/rig_action.h"

namespace weightroom {

inline constexpr Span any_turn{-360, 360};
inline constexpr Span constraint_places{0, 1e6};
inline constexpr Span chain_lengths{1, 255};

template <typename Io>
void constraint_fields(Io& io, Constraint& constraint) {
    io.need("kind", constraint.kind);
    io.need("joint", constraint.owner);
    const ConstraintFields has = fields_of(constraint.kind);
    const auto may = [&](bool belongs, const char* name, auto& value, auto... allowed) {
        if (belongs) {
            io.may(name, value, allowed...);
        }
    };
    may(has.target, "target", constraint.target);
    io.may("influence", constraint.influence, Span{0, 1});
    may(has.space, "space", constraint.space);
    may(has.axes, "x", constraint.axes[0]);
    may(has.axes, "y", constraint.axes[1]);
    may(has.axes, "z", constraint.axes[2]);
    may(has.range, "least", constraint.least);
    may(has.range, "most", constraint.most);
    may(has.track, "track", constraint.track);
    may(has.up, "up", constraint.up);
    may(has.offset, "offset", constraint.offset);
    may(has.pole, "pole", constraint.pole);
    may(has.pole, "pole_angle", constraint.pole_degrees, any_turn);
    may(has.chain, "chain", constraint.chain, chain_lengths);
    if (JointList curve{constraint.curve}; has.curve) {
        io.may("curve", curve);
        constraint.curve = std::move(curve.joints);
    }
    io.may("reason", constraint.reason);
}

template <typename Io, typename Kind>
void rig_fields(Io& io, Kind& a) {
    using std::is_same_v;
    using namespace rigging;
    if constexpr (is_same_v<Kind, RefitAll>) {
        io.may("pitch", a.refit.pitch_degrees, any_turn);
        io.may("roll", a.refit.roll_degrees, any_turn);
        io.may("yaw", a.refit.yaw_degrees, any_turn);
        io.may("scale", a.refit.scale, Span{1e-6, 1e6});
        io.may("ground", a.refit.ground);
        io.may("move", a.move);
    } else if constexpr (is_same_v<Kind, PlaceMarker>) {
        io.need("marker", a.marker);
        io.may("place", a.place);
        io.may("mirror", a.mirror);
    } else if constexpr (is_same_v<Kind, BuildSkeleton>) {
        io.may("profile", a.profile);
        io.may("fingers", a.fingers);
    } else if constexpr (is_same_v<Kind, AutoRig>) {
        rig_fields(io, a.build);
    } else if constexpr (is_same_v<Kind, AddBone> || is_same_v<Kind, EditBone>) {
        if constexpr (is_same_v<Kind, EditBone>) {
            io.need("joint", a.joint);
            io.may("roll", a.roll_degrees, any_turn);
            io.may("collection", a.collection);
            io.may("shape", a.shape);
            io.may("mirror", a.mirror);
        }
        io.may("name", a.called);
        io.may("parent", a.parent);
        io.may("head", a.head);
        io.may("tail", a.tail);
        io.may("deforms", a.deforms);
    } else if constexpr (is_same_v<Kind, DeleteBone>) {
        io.need("joint", a.joint);
    } else if constexpr (is_same_v<Kind, Subdivide>) {
        io.need("joint", a.joint);
        io.may("pieces", a.pieces, Span{2, 16});
    } else if constexpr (is_same_v<Kind, Symmetrize>) {
        io.may("from", a.from);
    } else if constexpr (is_same_v<Kind, TwistBones>) {
        io.need("joint", a.joint);
        io.may("count", a.count, Span{1, 8});
    } else if constexpr (is_same_v<Kind, AddIk>) {
        io.need("joint", a.joint);
        io.may("chain", a.chain, Span{0, chain_lengths.most});
        io.may("pole", a.pole);
    } else if constexpr (is_same_v<Kind, AddPole> || is_same_v<Kind, RemoveConstraint>) {
        io.need("constraint", a.constraint, constraint_places);
    } else if constexpr (is_same_v<Kind, AddSplineIk>) {
        io.need("joint", a.joint);
        io.may("chain", a.chain, chain_lengths);
        io.may("handles", a.handles, Span{2, 16});
    } else if constexpr (is_same_v<Kind, SwitchIk>) {
        io.need("constraint", a.constraint, constraint_places);
        io.may("on", a.on);
    } else if constexpr (is_same_v<Kind, SetFreedom>) {
        io.need("joint", a.joint);
        io.need("axis", a.axis);
        io.may("locked", a.freedom.locked);
        io.may("least", a.freedom.least_degrees, Span{-180, 0});
        io.may("most", a.freedom.most_degrees, Span{0, 180});
        io.may("stiffness", a.freedom.stiffness, Span{0, 0.99});
    } else if constexpr (is_same_v<Kind, Constrain>) {
        io.may("constraint", a.index, constraint_places);
        constraint_fields(io, a.constraint);
    } else if constexpr (is_same_v<Kind, AddShape>) {
        io.may("name", a.called);
        io.may("joint", a.joint);
    } else if constexpr (is_same_v<Kind, Sculpt>) {
        io.need("shape", a.shape);
        io.may("mode", a.stroke.mode);
        io.need("radius", a.stroke.radius, Span{0, 1e9});
        io.may("strength", a.stroke.strength, Span{0, 1});
        io.need("dabs", a.stroke.dabs);
        io.may("pull", a.stroke.pull);
    } else if constexpr (is_same_v<Kind, MirrorShape> || is_same_v<Kind, RemoveShape>) {
        io.need("shape", a.shape);
    } else if constexpr (is_same_v<Kind, Retarget>) {
        io.may("from", a.from);
        io.may("match_rest", a.settings.match_rest);
        io.may("scale_travel", a.settings.scale_travel);
        io.may("plant_feet", a.settings.plant_feet);
    } else if constexpr (is_same_v<Kind, MapJoint>) {
        io.need("joint", a.joint);
        io.may("to", a.to);
    } else if constexpr (is_same_v<Kind, Walk>) {
        io.may("pattern", a.gait.pattern);
        io.may("stride", a.gait.stride, Span{0, 2});
        io.may("lift", a.gait.lift, Span{0, 1});
        io.may("duty", a.gait.duty, Span{0.25, 0.95});
        io.may("seconds", a.gait.seconds, Span{0.25, 10});
        io.may("plant_feet", a.gait.plant_feet);
    } else if constexpr (is_same_v<Kind, RemoveClip>) {
        io.need("clip", a.clip);
    } else if constexpr (is_same_v<Kind, Sign>) {
        io.may("item", a.item);
        if (a.item) {
            io.may("yes", a.yes);
        }
        io.may("notes", a.notes);
        io.may("limits", a.limits);
    } else {
        static_assert(std::is_empty_v<Kind>, "this Action's fields are not described");
    }
}

/// `fields`, for any Action.
template <typename Io>
void all_fields(Io& io, Action& action) {
    std::visit(
        [&]<typename Kind>(Kind& kind) {
            if constexpr (std::is_same_v<Kind, action::Rigging>) {
                RigAction inner = *kind.action;
                std::visit([&](auto& step) { rig_fields(io, step); }, inner.kind);
                kind.action = std::make_shared<const RigAction>(std::move(inner));
            } else {
                fields(io, kind);
            }
        },
        action);
}

} // namespace weightroom
