#include "engine/io/looks.h"

#include <algorithm>

#include "engine/io/accessor.h"
#include "engine/io/morph_names.h"
#include "engine/io/read_steps.h"
#include "engine/io/scenery.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// A small file can hang one large mesh from any number of nodes. This is as many as a skin may have.
constexpr std::size_t most_prop_vertices = 2'000'000;

/// Whether each node is in the scene that the file opens with. All are, in a file with no such scene.
std::vector<bool> nodes_in_scene(const tinygltf::Model& gltf, std::size_t scene) {
    std::vector<bool> inside(gltf.nodes.size(), scene >= gltf.scenes.size());
    std::vector<int> waiting = scene < gltf.scenes.size() ? gltf.scenes[scene].nodes : std::vector<int>();
    while (!waiting.empty()) {
        const auto node = static_cast<std::size_t>(waiting.back());
        waiting.pop_back();
        if (node < inside.size() && !inside[node]) {
            inside[node] = true;
            waiting.insert(waiting.end(), gltf.nodes[node].children.begin(), gltf.nodes[node].children.end());
        }
    }
    return inside;
}

/// For each node, the nearest joint at or above it.
std::vector<std::optional<JointId>> holding_joints(const Model& model) {
    std::vector<std::optional<JointId>> joints(model.nodes.size());
    std::vector<bool> known(model.nodes.size());
    for (std::size_t joint = model.joint_nodes.size(); joint-- > 0;) {
        joints[model.joint_nodes[joint].node] = static_cast<JointId>(joint);
        known[model.joint_nodes[joint].node] = true;
    }
    for (NodeId start = 0; start < model.nodes.size(); ++start) {
        std::optional<NodeId> top = start;
        while (top && !known[*top]) {
            top = model.nodes[*top].parent;
        }
        for (std::optional<NodeId> at = start; at != top; at = model.nodes[*at].parent) {
            joints[*at] = top ? joints[*top] : std::nullopt;
            known[*at] = true;
        }
    }
    return joints;
}

class LooksReader {
public:
    LooksReader(const Model& model, const GltfSource& source)
        : model_(model),
          source_(source),
          gltf_(source.gltf),
          scenery_(read_scenery(source, looks_.warnings)) {}

    Looks read() {
        looks_.skin = read_paintwork(model_.rig.mesh, source_.parts);
        read_props();
        looks_.images = std::move(scenery_.materials.images);
        return std::move(looks_);
    }

private:
    void read_props() {
        std::vector<bool> wanted = nodes_in_scene(gltf_, scenery_.scene);
        for (const SourcePart& part : source_.parts) {
            wanted[part.node] = false;
        }
        const std::vector<std::optional<JointId>> joints = holding_joints(model_);
        std::size_t vertices = 0;
        for (NodeId node = 0; node < wanted.size(); ++node) {
            if (!wanted[node] || gltf_.nodes[node].mesh == absent || gltf_.nodes[node].skin != absent) {
                continue;
            }
            if (vertices > most_prop_vertices) {
                looks_.warnings.push_back(fmt::format(
                    "The props have more than {}, so some are not shown. An export keeps them all.",
                    vertices_counted(most_prop_vertices)));
                return;
            }
            vertices += read_prop(node, joints[node]);
        }
    }

    /// Gives the number of vertices read.
    std::size_t read_prop(NodeId node, std::optional<JointId> joint) {
        Model alone;
        try {
            const std::array part{read_unskinned(source_, node, alone)};
            if (!alone.rig.mesh.triangles.empty()) {
                looks_.props.push_back({node, joint, alone.rig.mesh, alone.morph_targets,
                                        read_paintwork(alone.rig.mesh, part),
                                        morph_names(source_, alone.morph_targets)});
            }
        } catch (const Unreadable& refusal) {
            warn(node, "is not shown", refusal);
        }
        return alone.rig.mesh.positions.size();
    }

    Paintwork read_paintwork(const Mesh& mesh, std::span<const SourcePart> parts) {
        Paintwork paintwork{std::vector<Uv>(mesh.positions.size()), std::vector<Rgba>(mesh.positions.size())};
        std::size_t triangle = 0;
        for (const SourcePart& part : parts) {
            for (const SourcePrimitive& run : part.primitives) {
                const std::size_t first = triangle;
                while (triangle < mesh.triangles.size() &&
                       mesh.triangles[triangle][0] < run.first_vertex + run.vertex_count) {
                    ++triangle;
                }
                if (triangle > first) {
                    paintwork.patches.push_back({first, triangle - first, paint(part.node, run, paintwork)});
                }
            }
        }
        return paintwork;
    }

    /// Fills in the vertices of one primitive, and gives as much of its material as can be used.
    std::optional<Material> paint(NodeId node, const SourcePrimitive& run, Paintwork& paintwork) {
        const tinygltf::Primitive& primitive =
            entry(gltf_.meshes, gltf_.nodes[node].mesh, "mesh").primitives[run.index];
        std::optional<Material> material;
        try {
            if (primitive.material != absent) {
                material = entry(scenery_.materials.by_index, primitive.material, "material");
            }
            if (primitive.attributes.contains("COLOR_0") && (!material || material->takes_vertex_colours)) {
                read_colours(primitive.attributes.at("COLOR_0"),
                             std::span(paintwork.colours).subspan(run.first_vertex, run.vertex_count));
                material = material.value_or(Material{});
            }
        } catch (const Unreadable& refusal) {
            warn(node, "is shown without some of its colours", refusal);
        }
        if (material && material->texture) {
            try {
                read_uvs(primitive, *material->texture,
                         std::span(paintwork.uvs).subspan(run.first_vertex, run.vertex_count));
            } catch (const Unreadable& refusal) {
                material->texture.reset();
                warn(node, "is shown without its texture", refusal);
            }
        }
        return material;
    }

    void read_colours(int accessor, std::span<Rgba> colours) const {
        const bool has_alpha = entry(gltf_.accessors, accessor, "accessor").type == TINYGLTF_TYPE_VEC4;
        const std::size_t width = has_alpha ? 4 : 3;
        const std::vector<float> numbers = read_finite(
            gltf_, accessor, has_alpha ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3, "vertex colours");
        expect_each_vertex(numbers.size() / width, colours.size(), "vertex colours");
        for (std::size_t vertex = 0; vertex < colours.size(); ++vertex) {
            const auto part = [&](std::size_t at) {
                return std::clamp(numbers[width * vertex + at], 0.0F, 1.0F);
            };
            colours[vertex] = {part(0), part(1), part(2), has_alpha ? part(3) : 1};
        }
    }

    void read_uvs(const tinygltf::Primitive& primitive, const Texture& texture, std::span<Uv> uvs) const {
        const std::string name = fmt::format("TEXCOORD_{}", texture.uv_set);
        if (!primitive.attributes.contains(name)) {
            throw Unreadable(fmt::format("it has no {}. Export it with its UVs.", name));
        }
        const std::vector<double> numbers =
            read_numbers(gltf_, primitive.attributes.at(name), TINYGLTF_TYPE_VEC2, "texture coordinates");
        expect_each_vertex(numbers.size() / 2, uvs.size(), "texture coordinates");
        for (std::size_t vertex = 0; vertex < uvs.size(); ++vertex) {
            const Vec3 place = transform_point(
                texture.uv_transform,
                {static_cast<float>(numbers[2 * vertex]), static_cast<float>(numbers[2 * vertex + 1])});
            // Unwrapping leaves a NaN on a triangle with no area, and the rest of the mesh is sound.
            uvs[vertex] = std::isfinite(place.x + place.y) ? Uv{place.x, place.y} : Uv{};
        }
    }

    void warn(NodeId node, std::string_view outcome, const Unreadable& refusal) {
        const std::string& name = model_.nodes[node].name;
        std::string warning =
            fmt::format("The mesh of node {} {}: {}", name.empty() ? std::to_string(node) : '"' + name + '"',
                        outcome, refusal.what());
        if (looks_.warnings.empty() || looks_.warnings.back() != warning) {
            looks_.warnings.push_back(std::move(warning));
        }
    }

    const Model& model_;
    const GltfSource& source_;
    const tinygltf::Model& gltf_;
    Looks looks_;
    Scenery scenery_;
};

} // namespace

Looks read_looks(const Model& model) {
    return model.source ? LooksReader(model, *model.source).read() : Looks{};
}

} // namespace weightroom
