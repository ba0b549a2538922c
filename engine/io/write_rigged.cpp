#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/controls/solve.h"
#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/io/primitive.h"
#include "engine/io/rig_layout.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

void check_rigged(const Model& model, const RiggedModel& rigged) {
    const JointId joints = rigged.armature.skeleton.size();
    const auto fits = [&](const Influences& row) { return row.empty() || row.back().joint < joints; };
    if (rigged.weights.size() != model.rig.mesh.positions.size() || rigged.armature.bones.size() != joints ||
        !std::all_of(rigged.weights.begin(), rigged.weights.end(), fits)) {
        throw std::invalid_argument("a rig needs a bone for each joint, and weights on them for each vertex");
    }
    check_constraints(rigged.armature);
}

/// Whether the file's nodes still stand for the armature: nothing but names has changed that a node holds.
bool file_nodes_fit(const Model& model, const RiggedModel& rigged) {
    const Armature& armature = rigged.armature;
    if (!model.source || rigged.refit != Affine{} || armature.skeleton.size() != model.joint_nodes.size()) {
        return false;
    }
    const Armature given = file_armature(model);
    const float size = bounds_of(model.rig.mesh.positions).diagonal() * length(model.upright.x);
    for (JointId joint = 0; joint < given.skeleton.size(); ++joint) {
        const bool can_be_named =
            armature.skeleton[joint].name == given.skeleton[joint].name ||
            std::ranges::count(model.joint_nodes, model.joint_nodes[joint].node, &JointNode::node) == 1;
        if (armature.bones[joint].origin != joint ||
            armature.skeleton[joint].parent != given.skeleton[joint].parent ||
            !nearly_equal(bone_frame(armature, joint), bone_frame(given, joint), size) || !can_be_named) {
            return false;
        }
    }
    return true;
}

RigLayout keep_file_nodes(const Model& model, const RiggedModel& rigged, tinygltf::Model& gltf) {
    RigLayout layout{.model = {.nodes = model.nodes,
                               .joint_nodes = model.joint_nodes,
                               .placement = model.placement,
                               .upright = model.upright},
                     .source = {.skins = model.source->skins, .parts = model.source->parts}};
    for (JointId joint = 0; joint < model.rig.skeleton.size(); ++joint) {
        gltf.nodes[model.joint_nodes[joint].node].name = rigged.armature.skeleton[joint].name;
        layout.moved.insert(model.joint_nodes[joint].node);
    }
    return layout;
}

void write_rig_weights(const Model& model, const RiggedModel& rigged, RigLayout& layout,
                       tinygltf::Model& gltf) {
    if (!layout.model.joint_nodes.empty()) {
        layout.model.rig = {
            {.positions = model.rig.mesh.positions}, rigged.armature.skeleton, rigged.weights.sharing()};
        write_skins(layout.model, layout.source, WeightUse::normalized, gltf);
        return;
    }
    for (const SourcePart& part : layout.source.parts) {
        for (tinygltf::Primitive& primitive : own_mesh(gltf, part.node).primitives) {
            store_weights(gltf, primitive, {}, 0);
        }
    }
}

/// VRM names its joints by their nodes, and has no meaning without them.
void check_vrm_keeps_joints(const Model& model, const RiggedModel& rigged,
                            const std::filesystem::path& file) {
    for (JointId joint = 0; joint < model.rig.skeleton.size() && lower_case_extension(file) == ".vrm";
         ++joint) {
        if (std::ranges::count(rigged.armature.bones, std::optional(joint), &Bone::origin) == 0) {
            throw InputError(
                fmt::format("{}: a VRM file refers to its joints, and \"{}\" is gone. End the name "
                            "in .glb or .gltf.",
                            file.string(), model.rig.skeleton[joint].name));
        }
    }
}

std::string rigged_bytes(const Model& model, const GltfSource& source, const RiggedModel& rigged,
                         GltfForm form) {
    tinygltf::Model gltf = source.gltf;
    RigLayout layout = file_nodes_fit(model, rigged) ? keep_file_nodes(model, rigged, gltf)
                                                     : rebuild_rig(model, source, rigged, gltf);
    const WrittenShapes shapes = write_shapes(model, rigged, layout, gltf);
    write_rig_weights(model, rigged, layout, gltf);
    const bool keys_went = write_clips(model, rigged, layout, shapes, gltf);
    return document_bytes(source, std::move(gltf), form, [&](nlohmann::json& document, std::string& buffer) {
        mend_null_nodes(document);
        drop_empty_clips(document);
        if (layout.rebuilt || keys_went || shapes.any_new) {
            drop_unused(document, buffer, layout.unused);
        }
        keep_rig(document, layout.model, rigged);
    });
}

} // namespace

WriteReport write_rigged(const Model& model, const RiggedModel& rigged, const std::filesystem::path& file) {
    check_rigged(model, rigged);
    const auto source = model.source ? model.source : std::make_shared<const GltfSource>(source_for(model));
    write_document(*source, file, [&](GltfForm form) {
        check_vrm_keeps_joints(model, rigged, file);
        return rigged_bytes(model, *source, rigged, form);
    });
    WriteReport report = rigged.armature.bones.empty() ? WriteReport{} : report_on(rigged.weights);
    report.decompressed = source->was_compressed;
    return report;
}

} // namespace weightroom
