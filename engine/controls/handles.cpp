#include "engine/controls/handles.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/armature/reshape_steps.h"
#include "engine/armature/side_names.h"
#include "engine/controls/dependencies.h"
#include "engine/controls/ik.h"
#include "engine/error.h"
#include "engine/rig/body_parts.h"

namespace weightroom::solving {
namespace {

// The sizes of controls, as shares of their chain's length or of the body's size.
constexpr float handle_size_share = 0.16F;
constexpr float pole_size_share = 0.06F;
constexpr float spline_handle_size_share = 0.07F;
constexpr float root_size_share = 0.2F;
constexpr float centre_size_share = 0.13F;

/// How far a pole is from its knee, in limb lengths. The limb flips when its handle passes the pole's
/// direction, and this puts that over 60° from rest.
constexpr float pole_away_share = 1;

void show_as_control(Bone& bone, ControlShape shape) {
    bone.shape = shape;
    bone.collection = "Controls";
}

JointId add_control(Armature& armature, NewJoint joint, ControlShape shape) {
    joint.deforms = false;
    const JointId added = add_joint(armature, joint);
    show_as_control(armature.bones[added], shape);
    return added;
}

/// "foot_ik.L" for "foot.L", and "LeftFootIK" for "LeftFoot".
std::string control_name(std::string_view joint, std::string_view lower_role, std::string_view capital_role) {
    const std::string_view own = joint.substr(joint.find_last_of(":|") + 1);
    const bool runs_together =
        own.find_first_of("._- ") == std::string_view::npos &&
        std::any_of(own.begin(), own.end(), [](char c) { return c >= 'a' && c <= 'z'; }) &&
        std::any_of(own.begin(), own.end(), [](char c) { return c >= 'A' && c <= 'Z'; }) && own.back() >= 'a';
    return lengthened_name(joint, runs_together ? std::string(capital_role) : fmt::format("_{}", lower_role));
}

/// The control at the top of the joint's hierarchy, unless the constraint turns it too.
std::optional<JointId> root_control_of(const Skeleton& skeleton, const Constraint& constraint) {
    const JointId first = chain_of(skeleton, constraint).front();
    JointId top = first;
    while (skeleton[top].parent) {
        top = *skeleton[top].parent;
    }
    return top == first || skeleton[top].deforms ? std::nullopt : std::optional(top);
}

void expect_no_chain_on(const Armature& armature, JointId owner) {
    for (const Constraint& constraint : armature.constraints) {
        if (constraint.owner == owner && fields_of(constraint.kind).chain) {
            throw InputError(
                fmt::format(R"("{}" already has {}. Change that constraint, or remove it first.)",
                            armature.skeleton[owner].name, title_of(constraint.kind)));
        }
    }
}

/// Takes the chain up to the shoulder or the hip, and locks all between that is not the elbow or the knee.
void fit_to_limb(Armature& armature, Constraint& ik) {
    const std::vector<BodyPart> parts =
        recognise_body(armature.skeleton, bounds_of_bones(armature.skeleton)).parts;
    std::vector<JointId> between;
    int hinges = 0;
    for (std::optional<JointId> joint = ik.owner; joint; joint = armature.skeleton[*joint].parent) {
        const BodyPart part = parts[*joint];
        if (part == BodyPart::elbow || part == BodyPart::knee) {
            ++hinges;
        } else if (part != BodyPart::shoulder && part != BodyPart::hip) {
            between.push_back(*joint);
        } else if (hinges > 0) {
            ik.chain = static_cast<int>(between.size()) + hinges + 1;
            for (const JointId rider : between) {
                armature.bones[rider].ik.fill({.locked = true});
            }
            return;
        }
    }
}

Limb limb_that_turns(const Armature& armature, const Constraint& ik) {
    Limb limb = limb_at_rest(armature, ik);
    if (limb.links.empty()) {
        throw InputError(
            fmt::format(R"(No bone in the chain of "{}" can turn. Unlock one, or lengthen the chain.)",
                        armature.skeleton[ik.owner].name));
    }
    return limb;
}

bool is_ik_handle(const Armature& armature, JointId joint) {
    return std::any_of(armature.constraints.begin(), armature.constraints.end(), [&](const Constraint& ik) {
        return ik.kind == ConstraintKind::ik && (ik.target == joint || ik.pole == joint);
    });
}

/// The control of that name, if it does not hang from the body and no IK uses it.
std::optional<JointId> spare_control(const Armature& armature, std::string_view name) {
    const Skeleton& skeleton = armature.skeleton;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton[joint].name == name && !skeleton[joint].deforms && !is_ik_handle(armature, joint) &&
            !(skeleton[joint].parent && skeleton[*skeleton[joint].parent].deforms)) {
            return joint;
        }
    }
    return std::nullopt;
}

/// For each joint, whether it is or carries part of the body: a joint that deforms, or a spline's handle.
std::vector<bool> body_bearers(const Armature& armature) {
    const Skeleton& skeleton = armature.skeleton;
    std::vector<bool> bears(skeleton.size());
    for (const Constraint& constraint : armature.constraints) {
        for (const JointId handle : constraint.curve) {
            bears[handle] = true;
        }
    }
    const std::vector<JointId> order = parents_first(skeleton);
    for (std::size_t at = order.size(); at-- > 0;) {
        const Joint& joint = skeleton[order[at]];
        bears[order[at]] = bears[order[at]] || (joint.deforms && !is_ik_handle(armature, order[at]));
        if (joint.parent && bears[order[at]]) {
            bears[*joint.parent] = true;
        }
    }
    return bears;
}

/// The pelvis, or else the top joint that deforms.
Vec3 centre_of_gravity(const Skeleton& skeleton) {
    const std::vector<BodyPart> parts = recognise_body(skeleton, bounds_of_bones(skeleton)).parts;
    std::vector<JointId> order = parents_first(skeleton);
    std::erase_if(order, [&](JointId joint) { return !skeleton[joint].deforms; });
    if (order.empty()) {
        throw InputError("Root controls need a body to carry. Add a joint that deforms first.");
    }
    const auto pelvis = std::find_if(order.begin(), order.end(),
                                     [&](JointId joint) { return parts[joint] == BodyPart::pelvis; });
    const bool on_middle = std::count(parts.begin(), parts.end(), BodyPart::pelvis) == 1;
    return skeleton[on_middle ? *pelvis : order.front()].head;
}

} // namespace
} // namespace weightroom::solving

namespace weightroom {

std::size_t add_limb_ik(Armature& armature, const LimbIk& limb) {
    expect_joint(armature, limb.end);
    const Joint& end = armature.skeleton[limb.end];
    if (!end.deforms && armature.bones[limb.end].shape != ControlShape::none) {
        throw InputError(
            fmt::format(R"("{}" is a control. Choose the hand or the foot that is to get IK.)", end.name));
    }
    if (!end.parent) {
        throw InputError(
            fmt::format(R"("{}" has no bone above it for IK to turn. Choose a hand or a foot.)", end.name));
    }
    solving::expect_no_chain_on(armature, *end.parent);
    Armature edited = armature;
    Constraint ik{.owner = *end.parent,
                  .reason = fmt::format("Holds {} in place while the body moves.", end.name),
                  .chain = limb.chain == 0 ? 2 : limb.chain};
    if (limb.chain == 0) {
        solving::fit_to_limb(edited, ik);
    }
    // With the end's own axes, the handle turns it by nothing at rest.
    const Affine axes = bone_frame(edited, limb.end);
    const float size = solving::handle_size_share * solving::limb_that_turns(edited, ik).length;
    const JointId handle = solving::add_control(
        edited,
        {solving::control_name(end.name, "ik", "IK"), solving::root_control_of(edited.skeleton, ik), end.head,
         end.head + axes.y * size},
        ControlShape::box);
    edited.bones[handle].roll_degrees = roll_toward(edited.skeleton[handle], axes.x);
    ik.target = handle;
    const std::size_t place = edited.constraints.size();
    edited.constraints.push_back(ik);
    edited.constraints.push_back(
        {.kind = ConstraintKind::copy_rotation,
         .owner = limb.end,
         .target = handle,
         .reason = fmt::format("Turns {} with its handle while IK is on.", end.name)});
    check_constraints(edited);
    if (limb.pole) {
        add_pole(edited, place);
    }
    armature = std::move(edited);
    return place;
}

JointId add_pole(Armature& armature, std::size_t constraint) {
    const Constraint& ik = solving::constraint_at(armature, constraint);
    const std::string& owner = armature.skeleton[ik.owner].name;
    if (ik.kind != ConstraintKind::ik) {
        throw InputError(fmt::format(R"(The {} on "{}" takes no pole. Choose an IK constraint.)",
                                     title_of(ik.kind), owner));
    }
    if (ik.pole) {
        throw InputError(fmt::format(R"(The IK on "{}" already has the pole "{}". Move that one instead.)",
                                     owner, armature.skeleton[*ik.pole].name));
    }
    const solving::Limb limb = solving::limb_that_turns(armature, ik);
    const Vec3 head = limb.beyond_middle(limb.front(), solving::pole_away_share * limb.length);
    const std::string name =
        solving::control_name(armature.skeleton[limb.middle_link()].name, "pole", "Pole");
    const auto spare = solving::spare_control(armature, name);
    const JointId pole =
        spare ? *spare
              : solving::add_control(armature,
                                     {name, solving::root_control_of(armature.skeleton, ik), head,
                                      head + limb.front() * (solving::pole_size_share * limb.length)},
                                     ControlShape::sphere);
    armature.constraints[constraint].pole = pole;
    armature.constraints[constraint].pole_degrees = 0;
    return pole;
}

std::size_t add_spline_ik(Armature& armature, JointId last, int chain, int handles) {
    expect_joint(armature, last);
    solving::expect_no_chain_on(armature, last);
    if (chain < 2) {
        throw InputError(fmt::format(
            "Spline IK needs a chain of at least 2 bones, not {}. For one bone, use Damped track.", chain));
    }
    if (handles < 2 || handles - 1 > chain) {
        throw InputError(fmt::format("A spline along {} bones takes from 2 to {} handles, not {}.", chain,
                                     chain + 1L, handles));
    }
    Armature edited = armature;
    const std::size_t place = edited.constraints.size();
    edited.constraints.push_back({.kind = ConstraintKind::spline_ik,
                                  .owner = last,
                                  .reason = "Shapes the whole chain as one smooth curve, from a few handles.",
                                  .chain = chain});
    check_constraints(edited);
    Constraint& spline = edited.constraints.back();
    spline.curve.resize(static_cast<std::size_t>(handles));
    const std::vector<Vec3> stations =
        solving::spline_stations(edited.skeleton, spline, std::vector<Affine>(edited.skeleton.size()));
    const Joint& first = armature.skeleton[solving::chain_of(armature.skeleton, spline).front()];
    const float size = solving::spline_handle_size_share * distance(stations[0], stations[1]) *
                       static_cast<float>(handles - 1);
    for (std::size_t at = 0; at < stations.size(); ++at) {
        const Vec3 along = stations[std::min(at + 1, stations.size() - 1)] - stations[at > 0 ? at - 1 : 0];
        spline.curve[at] =
            solving::add_control(edited,
                                 {solving::control_name(first.name, fmt::format("curve_{}", at + 1),
                                                        fmt::format("Curve{}", at + 1)),
                                  first.parent, stations[at], stations[at] + normalized(along) * size},
                                 ControlShape::circle);
    }
    check_constraints(edited);
    armature = std::move(edited);
    return place;
}

void add_root_controls(Armature& armature, float ground_y) {
    constexpr float on_ground_share = 0.02F; // Of the body's size.
    constexpr std::string_view centre_name = "centre_of_gravity";
    const Skeleton& skeleton = armature.skeleton;
    const Vec3 centre = solving::centre_of_gravity(skeleton);
    if (name_is_taken(skeleton, centre_name)) {
        throw InputError(fmt::format(
            R"(The armature already has root controls. To make them anew, delete "{}" first.)", centre_name));
    }
    const std::vector<bool> bears = solving::body_bearers(armature);
    const float size = std::max(bounds_of_bones(skeleton).diagonal(), centre.y - ground_y);
    Armature edited = armature;
    // A file often has a root on the ground already, and its clips may travel on that.
    std::optional<JointId> root;
    for (JointId joint = 0; joint < skeleton.size() && !root; ++joint) {
        if (!skeleton[joint].parent && !skeleton[joint].deforms && bears[joint] &&
            std::abs(skeleton[joint].head.y - ground_y) <= on_ground_share * size) {
            root = joint;
            solving::show_as_control(edited.bones[joint], ControlShape::circle);
        }
    }
    const Vec3 up{0, size, 0};
    if (!root) {
        const Vec3 below{centre.x, ground_y, centre.z};
        root = solving::add_control(edited,
                                    {name_is_taken(skeleton, "root") ? "root_control" : "root",
                                     {},
                                     below,
                                     below + up * solving::root_size_share},
                                    ControlShape::circle);
    }
    const JointId carrier = solving::add_control(
        edited, {std::string(centre_name), root, centre, centre + up * solving::centre_size_share},
        ControlShape::circle);
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        const auto parent = skeleton[joint].parent;
        const bool on_top_control =
            parent && !skeleton[*parent].parent && !skeleton[*parent].deforms && bears[*parent];
        if (joint != *root &&
            (!parent || parent == root || (on_top_control && solving::is_ik_handle(armature, joint)))) {
            edited.skeleton.joints[joint].parent = bears[joint] ? carrier : *root;
        }
    }
    check_constraints(edited);
    armature = std::move(edited);
}

} // namespace weightroom
