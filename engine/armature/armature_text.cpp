#include "engine/armature/armature_text.h"

#include "engine/armature/json_fields.h"
#include "engine/controls/solve.h"
#include "engine/io/limits.h"

namespace weightroom {
namespace rig_json {
namespace {

constexpr std::uint64_t armature_version = 1;

JsonValue bone_value(const Bone& bone) {
    JsonValue freedoms = JsonValue::array();
    for (const IkFreedom& freedom : bone.ik) {
        freedoms.push_back({{"locked", freedom.locked},
                            {"least", freedom.least_degrees},
                            {"most", freedom.most_degrees},
                            {"stiffness", freedom.stiffness}});
    }
    return {{"origin", of(bone.origin)},
            {"roll", bone.roll_degrees},
            {"collection", bone.collection},
            {"shape", name_of(bone.shape)},
            {"ik", freedoms}};
}

Bone bone_from(const JsonValue& value) {
    Bone bone{.origin = index_if_any(field(value, "origin"), joint_limit.most),
              .roll_degrees = number(field(value, "roll")),
              .collection = words(field(value, "collection")),
              .shape = choice(field(value, "shape"), all_control_shapes)};
    const auto& freedoms = list(field(value, "ik"), bone.ik.size());
    for (std::size_t axis = 0; axis < bone.ik.size(); ++axis) {
        const JsonValue& freedom = freedoms[axis];
        bone.ik[axis] = {flag(field(freedom, "locked")), number(field(freedom, "least")),
                         number(field(freedom, "most")), number(field(freedom, "stiffness"), 0, 1)};
    }
    return bone;
}

JsonValue constraint_value(const Constraint& rule) {
    return {{"kind", name_of(rule.kind)}, {"owner", rule.owner},
            {"target", of(rule.target)},  {"influence", rule.influence},
            {"reason", rule.reason},      {"space", name_of(rule.space)},
            {"axes", rule.axes},          {"least", of(rule.least)},
            {"most", of(rule.most)},      {"track", name_of(rule.track)},
            {"up", name_of(rule.up)},     {"offset", rule.offset},
            {"pole", of(rule.pole)},      {"pole_degrees", rule.pole_degrees},
            {"chain", rule.chain},        {"curve", rule.curve}};
}

Constraint constraint_from(const JsonValue& value, std::size_t joints) {
    const auto& axes = list(field(value, "axes"), 3);
    Constraint rule{
        .kind = choice(field(value, "kind"), all_constraint_kinds),
        .owner = index(field(value, "owner"), joints),
        .target = index_if_any(field(value, "target"), joints),
        .influence = number(field(value, "influence"), 0, 1),
        .reason = words(field(value, "reason")),
        .space = choice(field(value, "space"), all_constraint_spaces),
        .axes = {flag(axes[0]), flag(axes[1]), flag(axes[2])},
        .least = vector(field(value, "least")),
        .most = vector(field(value, "most")),
        .track = choice(field(value, "track"), all_bone_axes),
        .up = choice(field(value, "up"), all_bone_axes),
        .offset = number(field(value, "offset")),
        .pole = index_if_any(field(value, "pole"), joints),
        .pole_degrees = number(field(value, "pole_degrees")),
        .chain = static_cast<int>(number(field(value, "chain"), 0, static_cast<float>(joint_limit.most)))};
    for (const JsonValue& joint : list(field(value, "curve"))) {
        rule.curve.push_back(index(joint, joints));
    }
    return rule;
}

} // namespace
} // namespace rig_json

std::string armature_text(const Armature& armature) {
    using namespace rig_json;
    JsonValue json{
        {"version", armature_version}, {"bones", JsonValue::array()}, {"constraints", JsonValue::array()}};
    for (const Bone& bone : armature.bones) {
        json["bones"].push_back(bone_value(bone));
    }
    for (const Constraint& constraint : armature.constraints) {
        json["constraints"].push_back(constraint_value(constraint));
    }
    return text_of(json);
}

Armature read_armature_text(std::string_view text, Skeleton skeleton) {
    using namespace rig_json;
    const JsonValue json = JsonValue::parse(text, nullptr, false);
    if (!json.is_object()) {
        throw damage("it is not a JSON object");
    }
    expect_version(json, armature_version);
    Armature armature{.skeleton = std::move(skeleton)};
    const auto& bones = list(field(json, "bones"));
    if (bones.size() != armature.skeleton.size()) {
        throw damage(fmt::format("it has {} for a skeleton of {}", counted(bones.size(), "bone", "bones"),
                                 counted(armature.skeleton.size(), "joint", "joints")));
    }
    for (const JsonValue& bone : bones) {
        armature.bones.push_back(bone_from(bone));
    }
    for (const JsonValue& constraint : list(field(json, "constraints"))) {
        armature.constraints.push_back(constraint_from(constraint, bones.size()));
    }
    check_constraints(armature);
    return armature;
}

} // namespace weightroom
