#include "engine/io/kept_rig.h"

#include <algorithm>

#include "engine/armature/armature_text.h"
#include "engine/armature/json_fields.h"
#include "engine/armature/reshape_steps.h"
#include "engine/io/source.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace rig_json {
namespace {

constexpr const char* kept_rig_key = "weightroom";
constexpr std::uint64_t kept_rig_version = 1;

Joint carried(const Joint& joint, const Affine& matrix) {
    return transformed(Skeleton{{joint}}, matrix)[0];
}

/// Places are in the space of the joint's node, and a tip at a child names the child. So both stay true when
/// another program moves a joint or changes the file's units.
JsonValue joint_value(const Skeleton& skeleton, JointId number, const Affine& to_node) {
    const Joint& joint = skeleton[number];
    const Joint local = carried(joint, to_node);
    JsonValue value{{"name", joint.name}, {"parent", of(joint.parent)}, {"deforms", joint.deforms}};
    for (std::size_t tip = 0; tip < joint.tips.size(); ++tip) {
        const auto child = std::ranges::find_if(skeleton.joints, [&](const Joint& other) {
            return other.parent == number && other.head == joint.tips[tip];
        });
        value["tips"].push_back(child == skeleton.joints.end() ? of(local.tips[tip])
                                                               : JsonValue(child - skeleton.joints.begin()));
    }
    for (const Motion& motion : local.motions) {
        value["motions"].push_back({{"label", motion.label},
                                    {"axis", of(motion.axis)},
                                    {"least", motion.min_degrees},
                                    {"most", motion.max_degrees}});
    }
    return value;
}

/// For each kept joint, the model's. Namesakes are taken in order.
Renumbering joints_by_name(const JsonValue::array_t& joints, const Skeleton& skeleton) {
    std::multimap<std::string, JointId> unclaimed;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        unclaimed.emplace(skeleton[joint].name, joint);
    }
    Renumbering found;
    for (const JsonValue& joint : joints) {
        const std::string name = words(field(joint, "name"));
        const auto first = unclaimed.lower_bound(name);
        if (first == unclaimed.end() || first->first != name) {
            throw InputError(
                fmt::format("The saved rig has a joint \"{}\" that the file no longer has.", name));
        }
        found.emplace_back(first->second);
        unclaimed.erase(first);
    }
    return found;
}

/// In bind space, and with no parent.
Joint joint_from(const JsonValue& value, const Model& model, const Renumbering& joints, JointId own) {
    constexpr float full_turn = 360;
    const Affine to_bind = inverse(model.joint_nodes[own].inverse_bind);
    Joint joint{.name = model.rig.skeleton[own].name, .deforms = flag(field(value, "deforms"))};
    const auto& motions = list(field(value, "motions"), joint.motions.size());
    for (std::size_t axis = 0; axis < joint.motions.size(); ++axis) {
        const JsonValue& motion = motions[axis];
        joint.motions[axis] = {words(field(motion, "label")), vector(field(motion, "axis")),
                               number(field(motion, "least"), -full_turn, 0),
                               number(field(motion, "most"), 0, full_turn)};
    }
    joint = carried(joint, to_bind);
    joint.head = model.rig.skeleton[own].head;
    for (const JsonValue& tip : list(field(value, "tips"))) {
        joint.tips.push_back(tip.is_array() ? transform_point(to_bind, vector(tip))
                                            : model.rig.skeleton[*joints[index(tip, joints.size())]].head);
    }
    if (joint.tips.empty() ||
        !std::ranges::all_of(joint.tips, [](Vec3 tip) { return std::isfinite(length(tip)); }) ||
        !std::ranges::all_of(joint.motions,
                             [](const Motion& way) { return std::isnormal(length(way.axis)); })) {
        throw damage(fmt::format("\"{}\" has no tail or no axes", joint.name));
    }
    return joint;
}

KeptRig rig_from(const JsonValue& json, const Model& model) {
    expect_version(json, kept_rig_version);
    const auto& listed = list(field(json, "joints"));
    const Renumbering joints = joints_by_name(listed, model.rig.skeleton);
    Skeleton skeleton;
    for (std::size_t at = 0; at < joints.size(); ++at) {
        skeleton.joints.push_back(joint_from(listed[at], model, joints, *joints[at]));
    }
    for (JointId at = 0; at < skeleton.size(); ++at) {
        hang_joint(skeleton, at, index_if_any(field(listed[at], "parent"), joints.size()));
    }
    const Armature armature = read_armature_text(text_of(field(json, "armature")), std::move(skeleton));

    KeptRig kept{.skeleton = model.rig.skeleton,
                 .constraints = renumbered_constraints(armature.constraints, joints)};
    kept.bones.resize(kept.skeleton.size());
    for (JointId at = 0; at < armature.skeleton.size(); ++at) {
        Joint& joint = kept.skeleton.joints[*joints[at]] = armature.skeleton[at];
        joint.parent = joint.parent ? joints[*joint.parent] : std::nullopt;
        kept.bones[*joints[at]] = armature.bones[at];
    }
    for (const JsonValue& driver : list(field(json, "drivers"))) {
        kept.drivers[words(field(driver, "shape"))] = {*joints[index(field(driver, "joint"), joints.size())],
                                                       choice(field(driver, "axis"), all_axes),
                                                       number(field(driver, "degrees"))};
    }
    return kept;
}

/// Throws InputError for one that cannot be used.
std::optional<KeptRig> rig_in_extras(const Model& model) {
    // Most files keep none, and a large one takes long to parse.
    if (!model.source || model.source->json.find(fmt::format("\"{}\":", kept_rig_key)) == std::string::npos) {
        return std::nullopt;
    }
    const JsonValue extras = JsonValue::parse(model.source->json).value("extras", JsonValue());
    return extras.contains(kept_rig_key) ? std::optional(rig_from(extras[kept_rig_key], model))
                                         : std::nullopt;
}

} // namespace
} // namespace rig_json

std::optional<KeptRig> kept_rig(const Model& model) {
    try {
        return rig_json::rig_in_extras(model);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void restore_kept_skeleton(Model& model) {
    try {
        if (auto kept = rig_json::rig_in_extras(model)) {
            model.rig.skeleton = std::move(kept->skeleton);
        }
    } catch (const InputError& refusal) {
        model.warnings.push_back(
            fmt::format("Left out the file's tails, controls and constraints. {}", refusal.what()));
    }
}

void keep_rig(nlohmann::json& document, const Model& written, const RiggedModel& rigged) {
    using namespace rig_json;
    Armature armature = rigged.armature;
    JsonValue kept{
        {"version", kept_rig_version}, {"joints", JsonValue::array()}, {"drivers", JsonValue::array()}};
    for (JointId joint = 0; joint < armature.skeleton.size(); ++joint) {
        armature.bones[joint].origin.reset();
        kept["joints"].push_back(joint_value(
            armature.skeleton, joint, written.joint_nodes[joint].inverse_bind * inverse(written.upright)));
    }
    kept["armature"] = JsonValue::parse(armature_text(armature));
    for (const auto& shape : rigged.shapes) {
        if (const auto& driver = shape->driver) {
            kept["drivers"].push_back({{"shape", shape->name},
                                       {"joint", driver->joint},
                                       {"axis", name_of(driver->axis)},
                                       {"degrees", driver->degrees}});
        }
    }
    JsonValue& extras = document["extras"];
    if (!extras.is_object() && !extras.is_null()) {
        extras = JsonValue{{"earlier", extras}};
    }
    extras[kept_rig_key] = std::move(kept);
}

} // namespace weightroom
