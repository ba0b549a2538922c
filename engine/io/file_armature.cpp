#include <algorithm>

#include "engine/io/kept_rig.h"
#include "engine/io/posing.h"
#include "engine/io/source.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

/// The roll that keeps the node's X axis. Where that runs down the bone, as in Maya, it keeps the node's Z.
float roll_of_node(const Joint& joint, const Affine& node) {
    constexpr float along_cosine = 0.9F; // Within 26°, too little of X is left across the bone to go by.
    const Vec3 along = bone_frame(joint, 0).y;
    const Vec3 x = normalized(node.x);
    return roll_toward(joint, std::abs(dot(x, along)) < along_cosine ? x : cross(along, normalized(node.z)));
}

} // namespace

Armature file_armature(const Model& model) {
    Armature armature = bare_armature(transformed(model.rig.skeleton, model.upright));
    const std::optional<KeptRig> kept = kept_rig(model);
    for (JointId joint = 0; joint < armature.skeleton.size(); ++joint) {
        Bone& bone = armature.bones[joint];
        if (kept && kept->bones[joint]) {
            bone = *kept->bones[joint];
        } else {
            bone.roll_degrees = roll_of_node(armature.skeleton[joint],
                                             model.upright * inverse(model.joint_nodes[joint].inverse_bind));
        }
        bone.origin = joint;
    }
    if (kept) {
        armature.constraints = kept->constraints;
    }
    return armature;
}

BlendShapes file_shapes_and_drivers(const Model& model) {
    BlendShapes shapes = file_shapes(model);
    const std::optional<KeptRig> kept = kept_rig(model);
    for (auto& shape : shapes) {
        if (kept && kept->drivers.contains(shape->name)) {
            BlendShape driven = *shape;
            driven.driver = kept->drivers.at(shape->name);
            shape = std::make_shared<const BlendShape>(std::move(driven));
        }
    }
    return shapes;
}

std::vector<Affine> file_clip_matrices(const Model& model, const Affine& refit, const Armature& armature,
                                       std::size_t clip, float seconds) {
    const std::vector<Affine> in_world = world_skinning_matrices(model, {.clip = clip, .seconds = seconds});
    const Affine from_world = refit * model.upright * inverse(model.placement);
    const Affine to_bind = inverse(refit * model.upright);
    std::vector<Affine> matrices(armature.skeleton.size());
    for (const JointId joint : parents_first(armature.skeleton)) {
        if (const auto origin = armature.bones[joint].origin; origin && *origin < in_world.size()) {
            matrices[joint] = from_world * in_world[*origin] * to_bind;
        } else if (const auto parent = armature.skeleton[joint].parent) {
            matrices[joint] = matrices[*parent];
        }
    }
    return matrices;
}

bool is_baked(const Model& model, std::size_t clip) {
    return model.source && clip < model.source->gltf.animations.size() &&
           model.source->gltf.animations[clip].extras.Has(baked_clip_key);
}

Armature without_kept_constraints(Armature armature, const KeptRig& kept) {
    std::vector<Constraint>& rules = armature.constraints;
    for (const Constraint& baked : kept.constraints) {
        const auto same = std::ranges::find_if(rules, [&](const Constraint& rule) {
            return rule.kind == baked.kind && armature.bones[rule.owner].origin == baked.owner &&
                   (rule.target ? armature.bones[*rule.target].origin : std::nullopt) == baked.target &&
                   rule.target.has_value() == baked.target.has_value();
        });
        if (same != rules.end()) {
            rules.erase(same);
        }
    }
    return armature;
}

Armature armature_for_clip(const Model& model, Armature armature, std::size_t clip) {
    const std::optional<KeptRig> kept = is_baked(model, clip) ? kept_rig(model) : std::nullopt;
    return kept ? without_kept_constraints(std::move(armature), *kept) : std::move(armature);
}

} // namespace weightroom
