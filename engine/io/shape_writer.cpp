#include <algorithm>

#include "engine/io/morph_names.h"
#include "engine/io/primitive.h"
#include "engine/io/rig_layout.h"

namespace weightroom {
namespace {

bool file_has_shape(const BlendShapes& in_file, const BlendShape& shape, const Affine& refit) {
    constexpr float rounding = 1e-4F; // Of an offset's own length, after any number of refits.
    return std::ranges::any_of(in_file, [&](const auto& known) {
        return known->name == shape.name && known->vertices == shape.vertices &&
               std::ranges::equal(known->offsets, shape.offsets, [&](Vec3 before, Vec3 now) {
                   return distance(transform_direction(refit, before), now) <= rounding * length(now);
               });
    });
}

bool shape_reaches(const BlendShape& shape, const SourcePart& part) {
    const auto first = std::ranges::lower_bound(shape.vertices, part.primitives.front().first_vertex);
    return first != shape.vertices.end() &&
           *first < part.primitives.back().first_vertex + part.primitives.back().vertex_count;
}

/// The morph targets of one part.
class PartMorphs {
public:
    PartMorphs(const Model& model, std::span<const std::string> file_names, const SourcePart& part,
               const Affine& to_rig, tinygltf::Model& gltf)
        : part_(part), to_mesh_(inverse(to_rig * part.to_bind)), gltf_(gltf) {
        const tinygltf::Node& node = gltf.nodes[part.node];
        const tinygltf::Mesh& mesh = entry(gltf.meshes, node.mesh, "mesh");
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            names_.resize(std::max(names_.size(), primitive.targets.size()));
        }
        for (const double weight : node.weights.empty() ? mesh.weights : node.weights) {
            morphs_.defaults.push_back(static_cast<float>(weight));
        }
        morphs_.defaults.resize(names_.size());
        for (std::size_t at = 0; at < file_names.size(); ++at) {
            if (model.morph_targets[at].node == part.node) {
                names_[model.morph_targets[at].slot] = file_names[at];
            }
        }
    }

    bool has(const BlendShape& shape) const { return slot_of(shape) < names_.size(); }

    /// In the slot of its name, or else in a new one.
    void store(const BlendShape& shape) {
        const std::size_t slot = slot_of(shape);
        tinygltf::Mesh& mesh = own_mesh(gltf_, part_.node);
        if (slot == names_.size()) {
            names_.push_back(shape.name);
            morphs_.defaults.push_back(0);
            name_slots(mesh);
        }
        for (const SourcePrimitive& run : part_.primitives) {
            auto& targets = mesh.primitives[run.index].targets;
            std::vector<Vec3> offsets(run.vertex_count);
            // three.js reads a target's missing normals wrongly when another target has some.
            const bool needs_normals =
                std::ranges::any_of(targets, [](const auto& target) { return target.contains("NORMAL"); });
            while (targets.size() < names_.size()) {
                const int still = store_positions(gltf_, offsets);
                targets.push_back({{"POSITION", still}});
                if (needs_normals) {
                    targets.back()["NORMAL"] = still;
                }
            }
            for (std::size_t at = 0; at < shape.vertices.size(); ++at) {
                if (const VertexId vertex = shape.vertices[at];
                    vertex >= run.first_vertex && vertex - run.first_vertex < run.vertex_count) {
                    offsets[vertex - run.first_vertex] = transform_direction(to_mesh_, shape.offsets[at]);
                }
            }
            targets[slot]["POSITION"] = store_positions(gltf_, offsets);
        }
    }

    void drive(const BlendShape& shape, std::size_t index) {
        morphs_.driven.push_back({slot_of(shape), index});
    }
    const NodeMorphs& morphs() const { return morphs_; }

private:
    std::size_t slot_of(const BlendShape& shape) const {
        return static_cast<std::size_t>(std::ranges::find(names_, shape.name) - names_.begin());
    }

    void name_slots(tinygltf::Mesh& mesh) {
        tinygltf::Value::Array names;
        for (const std::string& name : names_) {
            names.emplace_back(name.empty() ? fmt::format("Shape {}", names.size() + 1) : name);
        }
        set_extra(mesh.extras, "targetNames", tinygltf::Value(std::move(names)));
        mesh.weights.resize(names_.size());
        if (std::vector<double>& own = gltf_.nodes[part_.node].weights; !own.empty()) {
            own.resize(names_.size());
        }
    }

    const SourcePart& part_;
    Affine to_mesh_;
    tinygltf::Model& gltf_;
    std::vector<std::string> names_; ///< For each slot.
    NodeMorphs morphs_;
};

} // namespace

WrittenShapes write_shapes(const Model& model, const RiggedModel& rigged, const RigLayout& layout,
                           tinygltf::Model& gltf) {
    const bool from_file = model.source && !rigged.shapes.empty();
    const BlendShapes in_file = from_file ? file_shapes(model) : BlendShapes();
    const std::vector<std::string> names = from_file ? morph_names(model) : std::vector<std::string>();
    WrittenShapes written;
    for (const SourcePart& part : layout.source.parts) {
        if (part.primitives.empty()) {
            continue;
        }
        PartMorphs morphs(model, names, part, layout.model.upright, gltf);
        for (std::size_t index = 0; index < rigged.shapes.size(); ++index) {
            const BlendShape& shape = *rigged.shapes[index];
            // One that moves nothing yet goes on the first part, so that it is still there on reopening.
            const bool belongs = morphs.has(shape) || shape_reaches(shape, part) ||
                                 (shape.vertices.empty() && written.nodes.empty());
            if (belongs && !file_has_shape(in_file, shape, rigged.refit)) {
                morphs.store(shape);
                written.any_new = true;
            }
            if (shape.driver && morphs.has(shape)) {
                morphs.drive(shape, index);
            }
        }
        written.nodes[part.node] = morphs.morphs();
    }
    return written;
}

} // namespace weightroom
