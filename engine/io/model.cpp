#include "engine/io/model.h"

#include "engine/error.h"
#include "engine/io/confined.h"
#include "engine/io/file_format.h"
#include "engine/io/import/import.h"
#include "engine/io/kept_rig.h"
#include "engine/io/read_steps.h"
#include "engine/io/spaces.h"
#include "engine/rig/anatomy.h"

namespace weightroom {
namespace {

/// How much x goes with y and z over the vertices: 0 for a shape that is symmetric across a plane of constant
/// X.
double lean(const std::vector<Vec3>& positions, const Affine& matrix) {
    const Vec3 centre = bounds_of(positions).centre();
    Vec3 mean;
    for (const Vec3 position : positions) {
        mean += (position - centre) / static_cast<float>(positions.size());
    }
    double with_y = 0;
    double with_z = 0;
    for (const Vec3 position : positions) {
        const Vec3 offset = transform_direction(matrix, position - centre - mean);
        with_y += offset.x * offset.y;
        with_z += offset.x * offset.z;
    }
    return std::hypot(with_y, with_z);
}

/// Left and right are told apart across X, so a character that a scene has turned is turned back.
Affine upright_matrix(const Model& model) {
    const std::vector<Vec3>& positions = model.rig.mesh.positions;
    const Skeleton& skeleton = model.rig.skeleton;
    const Affine square = squared_up(model.placement, skeleton[parents_first(skeleton).front()].head);
    const bool only_rounding = nearly_equal(square, model.placement, bounds_of(positions).diagonal());
    return only_rounding || lean(positions, square) < lean(positions, model.placement) / 2 ? square
                                                                                           : model.placement;
}

void complete_skeleton(Model& model) {
    std::vector<Affine> frames;
    frames.reserve(model.joint_nodes.size());
    for (const JointNode& joint : model.joint_nodes) {
        frames.push_back(model.upright * inverse(joint.inverse_bind));
    }
    Skeleton upright = transformed(model.rig.skeleton, model.upright);
    infer_anatomy(upright, transformed(model.rig.mesh, model.upright), frames);
    model.rig.skeleton = transformed(std::move(upright), inverse(model.upright));
}

GltfSource source_from(std::string_view bytes, const Folder& folder, std::vector<std::string>& warnings) {
    const std::optional<std::string> narrowed = from_utf16(bytes);
    bytes = narrowed ? *narrowed : bytes;
    const Format format = format_of(bytes);
    if (format == Format::gltf) {
        return load_source(bytes, folder, warnings);
    }
    const Imported imported = format == Format::fbx ? import_fbx(bytes, folder) : import_obj(bytes, folder);
    warnings = imported.warnings;
    return load_source(imported.glb, std::nullopt, warnings);
}

Model model_from(std::string_view bytes, const Folder& folder) {
    Model model;
    GltfSource source = source_from(bytes, folder, model.warnings);
    model.nodes = read_nodes(source.gltf);
    read_skeleton(source, model);
    read_skin(source, model);
    model.clips = read_clips(source.gltf);
    if (!model.joint_nodes.empty()) {
        model.upright = source.faces_back ? about_face * upright_matrix(model) : upright_matrix(model);
        complete_skeleton(model);
    }
    model.source = std::make_shared<const GltfSource>(std::move(source));
    restore_kept_skeleton(model);
    return model;
}

Model model_in_file(const std::filesystem::path& file, bool confined) {
    try {
        return model_from(read_within_limit(file), ModelFolder{file.parent_path(), confined});
    } catch (const Unreadable& refusal) {
        throw InputError(fmt::format("{}: {}", file.string(), refusal.what()));
    } catch (const std::bad_alloc&) {
        throw InputError(
            fmt::format("{}: there is not enough memory to open it. Close other programs, or export "
                        "a lighter model.",
                        file.string()));
    }
}

Model rigged_model_in_file(const std::filesystem::path& file, bool confined) {
    Model model = model_in_file(file, confined);
    if (model.joint_nodes.empty()) {
        throw InputError(
            fmt::format("{}: the model has no skeleton. For a humanoid, `weightroom rig` makes one. Or add "
                        "an armature in "
                        "Blender, parent the mesh to it, and export it as glTF or FBX.",
                        file.string()));
    }
    return model;
}

} // namespace

Model read_any_model(const std::filesystem::path& file) {
    return model_in_file(file, false);
}

Model read_model(const std::filesystem::path& file) {
    return rigged_model_in_file(file, false);
}

Model read_confined_model(const std::filesystem::path& file) {
    return rigged_model_in_file(file, true);
}

Model unpack_model(std::string_view bytes) {
    try {
        return model_from(bytes, std::nullopt);
    } catch (const Unreadable& refusal) {
        throw InputError(fmt::format("The saved copy of the model cannot be opened: {}", refusal.what()));
    }
}

Model model_of(Rig rig) {
    Model model{.rig = std::move(rig)};
    const Skeleton& skeleton = model.rig.skeleton;
    for (JointId index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        model.nodes.push_back(
            {.name = joint.name,
             .parent = joint.parent,
             .translation = joint.parent ? joint.head - skeleton[*joint.parent].head : joint.head});
        model.joint_nodes.push_back({index, {.origin = -joint.head}});
    }
    return model;
}

Rig upright_rig(const Model& model) {
    return {transformed(model.rig.mesh, model.upright), transformed(model.rig.skeleton, model.upright),
            model.rig.weights};
}

} // namespace weightroom
