#include <algorithm>

#include "engine/error.h"
#include "engine/io/accessor.h"
#include "engine/io/file.h"
#include "engine/io/skin_writer.h"

namespace weightroom {
namespace {

constexpr std::size_t set_size = 4;

/// The row as a file holds it: by slot and not by joint, and strongest first, since many runtimes read only
/// the first four.
std::vector<Influence> file_row(const Influences& row, SkinWriter& skins, std::size_t skin, WeightUse use) {
    Influences slots;
    for (const Influence& influence : row) {
        add_scaled(slots, {{skins.slot_of(skin, influence.joint), influence.weight}}, 1);
    }
    if (use == WeightUse::normalized && slots.empty()) {
        slots = {{skins.slot_of(skin, skins.neutral_joint()), 1}};
    }
    std::stable_sort(slots.begin(), slots.end(),
                     [](Influence a, Influence b) { return a.weight > b.weight; });
    // A row that is already as near to 1 as a validator asks keeps its bits.
    constexpr float rounding_per_weight = 1e-7F;
    if (use == WeightUse::normalized &&
        std::abs(weight_sum(slots) - 1) > rounding_per_weight * static_cast<float>(slots.size())) {
        normalize(slots);
    }
    return slots;
}

/// Takes the attribute off the primitive, and gives its accessor.
int take_attribute(tinygltf::Primitive& primitive, const std::string& name) {
    const auto taken = primitive.attributes.extract(name);
    return taken ? taken.mapped() : absent;
}

template <typename Number>
void store_attribute(tinygltf::Model& gltf, tinygltf::Primitive& primitive, const std::string& name,
                     const std::vector<Number>& numbers, int component_type) {
    const int spare = take_attribute(primitive, name);
    const int stored = store_accessor(
        gltf,
        {std::as_bytes(std::span(numbers)), component_type, TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER},
        spare);
    primitive.attributes[name] = stored;
}

void store_weights(tinygltf::Model& gltf, tinygltf::Primitive& primitive, const Weights& rows,
                   std::size_t sets) {
    for (std::size_t set = 0; set < sets; ++set) {
        std::vector<std::uint16_t> slots;
        std::vector<float> weights;
        for (const std::vector<Influence>& row : rows) {
            for (std::size_t at = set * set_size; at < (set + 1) * set_size; ++at) {
                const Influence influence = at < row.size() ? row[at] : Influence{};
                slots.push_back(influence.joint);
                weights.push_back(influence.weight);
            }
        }
        store_attribute(gltf, primitive, fmt::format("JOINTS_{}", set), slots,
                        TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
        store_attribute(gltf, primitive, fmt::format("WEIGHTS_{}", set), weights,
                        TINYGLTF_COMPONENT_TYPE_FLOAT);
    }
    for (std::size_t set = sets; take_attribute(primitive, fmt::format("JOINTS_{}", set)) != absent; ++set) {
        take_attribute(primitive, fmt::format("WEIGHTS_{}", set));
    }
    // An optional compressed copy would still hold the old weights.
    primitive.extensions.erase("KHR_draco_mesh_compression");
}

/// Two nodes that show one mesh may now need different weights, so each gets a mesh of its own.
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

void write_part(const SourcePart& part, const Weights& weights, WeightUse use, SkinWriter& skins,
                tinygltf::Model& gltf) {
    const std::size_t skin = skins.skin_of(part);
    std::vector<Weights> rows(part.primitives.size());
    std::size_t longest = 1;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        for (const Influences& row :
             std::span(weights).subspan(part.primitives[at].first_vertex, part.primitives[at].vertex_count)) {
            rows[at].push_back(file_row(row, skins, skin, use));
            longest = std::max(longest, rows[at].back().size());
        }
    }
    tinygltf::Mesh& mesh = own_mesh(gltf, part.node);
    for (std::size_t at = 0; at < rows.size(); ++at) {
        store_weights(gltf, mesh.primitives[part.primitives[at].index], rows[at],
                      (longest + set_size - 1) / set_size);
    }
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

std::string model_bytes(const Model& model, const GltfSource& source, WeightUse use, GltfForm form) {
    tinygltf::Model gltf = source.gltf;
    SkinWriter skins(model, source, gltf);
    for (const SourcePart& part : source.parts) {
        write_part(part, model.rig.weights, use, skins, gltf);
    }
    skins.finish();
    return document_bytes(source, std::move(gltf), form);
}

} // namespace

std::string packed_model(const Model& model) {
    return model.source ? document_bytes(*model.source, model.source->gltf, GltfForm::binary)
                        : model_bytes(model, source_for(model), WeightUse::raw, GltfForm::binary);
}

void check_model_name(const std::filesystem::path& file) {
    const std::string extension = lower_case_extension(file);
    if (extension != ".glb" && extension != ".gltf") {
        throw InputError(fmt::format("{}: a model is written as glTF only. End the name in .glb or .gltf.",
                                     file.string()));
    }
}

WriteReport write_model(const Model& model, const std::filesystem::path& file, WeightUse use) {
    check_model_name(file);
    if (model.rig.weights.size() != model.rig.mesh.positions.size()) {
        throw std::invalid_argument("a model needs one row of weights for each vertex");
    }
    const GltfForm form = lower_case_extension(file) == ".glb" ? GltfForm::binary : GltfForm::text;
    const auto source = model.source ? model.source : std::make_shared<const GltfSource>(source_for(model));
    try {
        replace_file(file, model_bytes(model, *source, use, form));
    } catch (const Unreadable& refusal) {
        throw InputError(
            fmt::format("{}: cannot be written from this model, because {}", file.string(), refusal.what()));
    }
    return report_on(model.rig.weights);
}

} // namespace weightroom
