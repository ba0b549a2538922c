#include <algorithm>
#include <numeric>

#include "engine/io/accessor.h"
#include "engine/io/read_steps.h"
#include "engine/io/spaces.h"
#include "engine/text.h"

namespace weightroom {
namespace {

int attribute(const std::map<std::string, int>& attributes, const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? absent : found->second;
}

std::vector<Triangle> read_triangles(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive,
                                     std::size_t vertices) {
    std::vector<std::uint32_t> corners(vertices);
    std::iota(corners.begin(), corners.end(), 0U);
    if (primitive.indices != absent) {
        corners = read_indices(gltf, primitive.indices, TINYGLTF_TYPE_SCALAR, "triangle indices");
    }
    for (const std::uint32_t corner : corners) {
        if (corner >= vertices) {
            throw damaged(
                fmt::format("a triangle uses vertex {} of a primitive that has {}", corner, vertices));
        }
    }
    // Points and lines keep their vertices, and add no surface.
    std::vector<Triangle> triangles;
    for (std::size_t at = 0; at + 2 < corners.size(); ++at) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLES && at % 3 == 0) {
            triangles.push_back({corners[at], corners[at + 1], corners[at + 2]});
        } else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
            triangles.push_back({corners[at], corners[at + 1 + at % 2], corners[at + 2 - at % 2]});
        } else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            triangles.push_back({corners[at + 1], corners[at + 2], corners[0]});
        }
    }
    return triangles;
}

/// The file's normals where they are usable, and the shape's elsewhere.
std::vector<Vec3> read_normals(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive,
                               const Mesh& mesh) {
    std::vector<Vec3> normals = vertex_normals(mesh.positions, mesh.triangles);
    std::vector<Vec3> given(normals.size());
    if (const int accessor = attribute(primitive.attributes, "NORMAL"); accessor != absent) {
        const std::vector<double> numbers = read_numbers(gltf, accessor, TINYGLTF_TYPE_VEC3, "normals");
        given = as_vectors(std::vector<float>(numbers.begin(), numbers.end()));
        expect_each_vertex(given.size(), normals.size(), "normals");
    }
    for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
        if (std::isnormal(length(given[vertex]))) {
            normals[vertex] = normalized(given[vertex]);
        } else if (!std::isnormal(length(normals[vertex]))) {
            normals[vertex] = {0, 1, 0};
        }
    }
    return normals;
}

/// Reads one node's mesh onto the end of the rig.
class PartReader {
public:
    PartReader(const GltfSource& source, Model& model) : source_(source), gltf_(source.gltf), model_(model) {}

    SourcePart read(NodeId node, const Affine& to_bind) {
        SourcePart part{.node = node, .to_bind = to_bind};
        const tinygltf::Mesh& mesh = entry(gltf_.meshes, gltf_.nodes[node].mesh, "mesh");
        for (std::size_t index = 0; index < mesh.primitives.size(); ++index) {
            const std::size_t first = model_.rig.mesh.positions.size();
            if (attribute(mesh.primitives[index].attributes, "POSITION") != absent) {
                read_primitive(part, mesh, mesh.primitives[index]);
            }
            if (const std::size_t count = model_.rig.mesh.positions.size() - first; count > 0) {
                part.primitives.push_back({index, static_cast<VertexId>(first), count});
            }
        }
        return part;
    }

    std::size_t weights_dropped() const { return weights_dropped_; }

private:
    void read_primitive(const SourcePart& part, const tinygltf::Mesh& owner,
                        const tinygltf::Primitive& primitive) {
        Mesh mesh;
        mesh.positions = as_vectors(read_finite(gltf_, attribute(primitive.attributes, "POSITION"),
                                                TINYGLTF_TYPE_VEC3, "vertex positions"));
        mesh.triangles = read_triangles(gltf_, primitive, mesh.positions.size());
        read_morph_targets(part, owner, primitive, mesh.positions);
        mesh.normals = read_normals(gltf_, primitive, mesh);
        mesh = transformed(std::move(mesh), part.to_bind);

        Weights weights(mesh.positions.size());
        if (const int skin = gltf_.nodes[part.node].skin; skin != absent) {
            read_weights(primitive, entry(source_.skins, skin, "skin"), weights);
        }

        Rig& rig = model_.rig;
        const auto first = static_cast<VertexId>(rig.mesh.positions.size());
        rig.mesh.positions.insert(rig.mesh.positions.end(), mesh.positions.begin(), mesh.positions.end());
        rig.mesh.normals.insert(rig.mesh.normals.end(), mesh.normals.begin(), mesh.normals.end());
        rig.weights.append(std::move(weights));
        for (const Triangle& triangle : mesh.triangles) {
            rig.mesh.triangles.push_back({first + triangle[0], first + triangle[1], first + triangle[2]});
        }
    }

    void read_morph_targets(const SourcePart& part, const tinygltf::Mesh& owner,
                            const tinygltf::Primitive& primitive, std::vector<Vec3>& positions) {
        const std::vector<double>& own = gltf_.nodes[part.node].weights;
        const std::vector<double>& defaults = own.empty() ? owner.weights : own;
        for (std::size_t slot = 0; slot < primitive.targets.size(); ++slot) {
            const int accessor = attribute(primitive.targets[slot], "POSITION");
            if (accessor == absent) {
                continue;
            }
            MorphTarget target{
                .node = part.node,
                .slot = slot,
                .default_weight = slot < defaults.size() ? static_cast<float>(defaults[slot]) : 0,
                .first_vertex = static_cast<VertexId>(model_.rig.mesh.positions.size()),
                .offsets = as_vectors(read_finite(gltf_, accessor, TINYGLTF_TYPE_VEC3, "morph offsets"))};
            expect_each_vertex(target.offsets.size(), positions.size(), "morph offsets");
            for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
                positions[vertex] += target.offsets[vertex] * target.default_weight;
                target.offsets[vertex] = transform_direction(part.to_bind, target.offsets[vertex]);
            }
            model_.morph_targets.push_back(std::move(target));
        }
    }

    void read_weights(const tinygltf::Primitive& primitive, const SourceSkin& skin, Weights& weights) {
        for (int set = 0;; ++set) {
            const int joints = attribute(primitive.attributes, fmt::format("JOINTS_{}", set));
            const int strengths = attribute(primitive.attributes, fmt::format("WEIGHTS_{}", set));
            if (joints == absent && strengths == absent) {
                break;
            }
            if (joints == absent || strengths == absent) {
                throw damaged(fmt::format("a primitive has only one of JOINTS_{0} and WEIGHTS_{0}", set));
            }
            add_set(read_indices(gltf_, joints, TINYGLTF_TYPE_VEC4, "joint indices"),
                    read_numbers(gltf_, strengths, TINYGLTF_TYPE_VEC4, "weights"), skin, weights);
        }
        for (Influences& row : weights) {
            if (row.size() == 1 && model_.rig.skeleton[row.front().joint].name == neutral_joint_name) {
                row.clear();
            }
        }
    }

    void add_set(const std::vector<std::uint32_t>& slots, const std::vector<double>& strengths,
                 const SourceSkin& skin, Weights& weights) {
        // Far above any sum that a painter leaves, and small enough that sums and products of it stay finite.
        constexpr double largest_weight = 1e9;
        expect_each_vertex(slots.size() / 4, weights.size(), "sets of joints");
        expect_each_vertex(strengths.size() / 4, weights.size(), "sets of weights");
        for (std::size_t at = 0; at < slots.size(); ++at) {
            if (!(strengths[at] >= 0 && strengths[at] < largest_weight)) {
                ++weights_dropped_;
            } else if (strengths[at] > 0 && slots[at] >= skin.joints.size()) {
                throw damaged(fmt::format("vertex {} is weighted to joint {} of a skin that has {}",
                                          model_.rig.weights.size() + at / 4, slots[at], skin.joints.size()));
            } else if (strengths[at] > 0) {
                Influences& row = weights[at / 4];
                const JointId joint = skin.joints[slots[at]];
                set_weight(row, joint, weight_of(row, joint) + static_cast<float>(strengths[at]));
            }
        }
    }

    const GltfSource& source_;
    const tinygltf::Model& gltf_;
    Model& model_;
    std::size_t weights_dropped_ = 0;
};

bool hangs_from_joint(const Model& model, NodeId node) {
    for (std::optional<NodeId> at = node; at; at = model.nodes[*at].parent) {
        if (std::any_of(model.joint_nodes.begin(), model.joint_nodes.end(),
                        [&](const JointNode& joint) { return joint.node == at; })) {
            return true;
        }
    }
    return false;
}

/// The skinned meshes. Before any bind there are none, and then it is every mesh but the props on joints.
std::vector<NodeId> skin_nodes(const tinygltf::Model& gltf, const Model& model) {
    std::vector<NodeId> skinned;
    std::vector<NodeId> loose;
    std::vector<NodeId> props;
    for (NodeId node = 0; node < gltf.nodes.size(); ++node) {
        if (gltf.nodes[node].mesh == absent) {
            continue;
        }
        if (gltf.nodes[node].skin != absent) {
            skinned.push_back(node);
        } else {
            (hangs_from_joint(model, node) ? props : loose).push_back(node);
        }
    }
    return !skinned.empty() ? skinned : !loose.empty() ? loose : props;
}

} // namespace

void expect_each_vertex(std::size_t entries, std::size_t vertices, std::string_view what) {
    if (entries != vertices) {
        throw damaged(fmt::format("a primitive has {} and {} {}", vertices_counted(vertices), entries, what));
    }
}

SourcePart read_unskinned(const GltfSource& source, NodeId node, Model& holder) {
    return PartReader(source, holder).read(node, {});
}

void read_skin(GltfSource& source, Model& model) {
    const std::vector<Affine> world = world_matrices(model.nodes);
    PartReader reader(source, model);
    for (const NodeId node : skin_nodes(source.gltf, model)) {
        // A skinned mesh ignores its node's transform. One that is not skinned yet stands where its node is.
        const int skin = source.gltf.nodes[node].skin;
        source.parts.push_back(reader.read(node, skin == absent ? inverse(model.placement) * world[node]
                                                                : entry(source.skins, skin, "skin").to_bind));
    }
    if (model.rig.mesh.triangles.empty()) {
        throw Unreadable(model.joint_nodes.empty()
                             ? "the model has no triangles. Export it again with its mesh."
                             : "the model has a skeleton but no triangles to skin. Export the mesh together "
                               "with its armature.");
    }
    const float size = bounds_of(model.rig.mesh.positions).diagonal();
    const auto finite = [](Vec3 position) { return std::isfinite(length(position)); };
    if (!(size > 0) ||
        !std::all_of(model.rig.mesh.positions.begin(), model.rig.mesh.positions.end(), finite)) {
        throw damaged("its vertices all lie in one place, or impossibly far away");
    }
    if (reader.weights_dropped() > 0) {
        model.warnings.push_back(
            fmt::format("Left out {} negative or not a number.",
                        counted(reader.weights_dropped(), "weight that is", "weights that are")));
    }
}

} // namespace weightroom
