#include <algorithm>

#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/io/pivot_writer.h"
#include "engine/io/primitive.h"
#include "engine/io/skin_writer.h"
#include "engine/io/write_steps.h"

namespace weightroom {
namespace {

/// The row as a file holds it: by slot and not by joint, and strongest first, since many runtimes read only
/// the first four.
Influences file_row(const Influences& row, SkinWriter& skins, std::size_t skin, WeightUse use) {
    Influences slots;
    for (const Influence& influence : row) {
        add_scaled(slots, {{skins.slot_of(skin, influence.joint), influence.weight}}, 1);
    }
    if (use == WeightUse::normalized && slots.empty()) {
        slots = {{skins.slot_of(skin, skins.neutral_joint()), 1}};
    }
    std::sort(slots.begin(), slots.end(), [](Influence a, Influence b) {
        return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
    });
    // A row that is already as near to 1 as a validator asks keeps its bits.
    constexpr float rounding_per_weight = 1e-7F;
    if (use == WeightUse::normalized &&
        std::abs(weight_sum(slots) - 1) > rounding_per_weight * static_cast<float>(slots.size())) {
        normalize(slots);
    }
    return slots;
}

void write_part(const SourcePart& part, const Weights& weights, WeightUse use, SkinWriter& skins,
                tinygltf::Model& gltf) {
    const std::size_t skin = skins.skin_of(part);
    std::vector<Weights> rows(part.primitives.size());
    std::size_t sets = 1;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        for (std::size_t vertex = 0; vertex < part.primitives[at].vertex_count; ++vertex) {
            rows[at].push_back(
                file_row(weights[part.primitives[at].first_vertex + vertex], skins, skin, use));
        }
        sets = std::max(sets, weight_sets_for(rows[at]));
    }
    tinygltf::Mesh& mesh = own_mesh(gltf, part.node);
    for (std::size_t at = 0; at < rows.size(); ++at) {
        store_weights(gltf, mesh.primitives[part.primitives[at].index], rows[at], sets);
    }
}

std::string model_bytes(const Model& model, const GltfSource& source, WeightUse use, GltfForm form,
                        const PivotShifts& shifts = {}) {
    tinygltf::Model gltf = source.gltf;
    write_skins(model, source, use, gltf);
    write_pivots(gltf, shifts);
    return document_bytes(source, std::move(gltf), form);
}

WriteReport write_shifted(const Model& model, const std::filesystem::path& file, WeightUse use,
                          const PivotShifts& shifts) {
    if (model.rig.weights.size() != model.rig.mesh.positions.size()) {
        throw std::invalid_argument("a model needs one row of weights for each vertex");
    }
    const auto source = model.source ? model.source : std::make_shared<const GltfSource>(source_for(model));
    const bool has_skeleton = !model.joint_nodes.empty();
    write_document(*source, file, [&](GltfForm form) {
        return has_skeleton ? model_bytes(model, *source, use, form, shifts)
                            : document_bytes(*source, source->gltf, form);
    });
    WriteReport report = has_skeleton ? report_on(model.rig.weights) : WriteReport{};
    report.decompressed = source->was_compressed;
    return report;
}

} // namespace

tinygltf::Mesh& own_mesh(tinygltf::Model& gltf, NodeId node) {
    int& mesh = gltf.nodes[node].mesh;
    if (std::count_if(gltf.nodes.begin(), gltf.nodes.end(),
                      [&](const tinygltf::Node& other) { return other.mesh == mesh; }) > 1) {
        tinygltf::Mesh copy = entry(gltf.meshes, mesh, "mesh");
        gltf.meshes.push_back(std::move(copy));
        mesh = static_cast<int>(gltf.meshes.size()) - 1;
    }
    return entry(gltf.meshes, mesh, "mesh");
}

void write_skins(const Model& model, const GltfSource& source, WeightUse use, tinygltf::Model& gltf) {
    SkinWriter skins(model, source, gltf);
    for (const SourcePart& part : source.parts) {
        write_part(part, model.rig.weights, use, skins, gltf);
    }
    skins.finish();
}

WriteReport report_on(const Weights& weights) {
    WriteReport report;
    for (const Influences& row : weights) {
        if (row.empty()) {
            ++report.unweighted;
        } else if (std::abs(weight_sum(row) - 1) > sum_tolerance) {
            ++report.normalized;
        }
    }
    return report;
}

void write_document(const GltfSource& source, const std::filesystem::path& file,
                    const std::function<std::string(GltfForm)>& bytes_as) {
    check_model_name(file);
    const std::string extension = lower_case_extension(file);
    if (extension == ".vrm" && !source.is_vrm) {
        throw InputError(
            fmt::format("{}: only a model that was read from a VRM file has what VRM requires. End "
                        "the name in .glb or .gltf.",
                        file.string()));
    }
    try {
        replace_file(file, bytes_as(extension == ".gltf" ? GltfForm::text : GltfForm::binary));
    } catch (const Unreadable& refusal) {
        throw InputError(
            fmt::format("{}: cannot be written from this model, because {}", file.string(), refusal.what()));
    }
}

std::string packed_model(const Model& model) {
    return model.source ? document_bytes(*model.source, model.source->gltf, GltfForm::binary)
                        : model_bytes(model, source_for(model), WeightUse::raw, GltfForm::binary);
}

void check_model_name(const std::filesystem::path& file) {
    const std::string extension = lower_case_extension(file);
    if (extension != ".glb" && extension != ".gltf" && extension != ".vrm") {
        throw InputError(fmt::format("{}: a model is written as glTF only. End the name in .glb or .gltf.",
                                     file.string()));
    }
}

WriteReport write_model(const Model& model, const std::filesystem::path& file, WeightUse use) {
    return write_shifted(model, file, use, {});
}

WriteReport write_with_joints(const Model& model, const Skeleton& upright,
                              const std::filesystem::path& file) {
    return write_shifted(model, file, WeightUse::normalized, pivot_shifts(model, upright));
}

WriteReport convert_model(const Model& model, const std::filesystem::path& file, WeightUse use) {
    const auto skinned = [&](const SourcePart& part) {
        return model.source->gltf.nodes[part.node].skin != absent;
    };
    if (!model.source || std::any_of(model.source->parts.begin(), model.source->parts.end(), skinned)) {
        return write_model(model, file, use);
    }
    const GltfSource& source = *model.source;
    write_document(source, file, [&](GltfForm form) { return document_bytes(source, source.gltf, form); });
    return {.decompressed = source.was_compressed};
}

} // namespace weightroom
