#include <algorithm>
#include <unordered_map>

#include "engine/io/accessor.h"
#include "engine/io/import/fbx_tree.h"
#include "engine/io/import/polygon.h"
#include "engine/io/limits.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

int add_texture(const aiScene& scene, const aiMaterial& material, aiTextureType type, Draft& draft) {
    aiString name;
    if (material.GetTexture(type, 0, &name) != aiReturn_SUCCESS || name.length == 0) {
        return absent;
    }
    // A height of 0 means the bytes of a picture's file, which is all that FBX embeds.
    const aiTexture* const embedded = scene.GetEmbeddedTexture(name.C_Str());
    return embedded == nullptr || embedded->mHeight != 0
               ? draft.add_texture(name.C_Str())
               : draft.add_texture(name.C_Str(),
                                   {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
}

/// Opacity is left out: exporters disagree on which way it counts, and many solid models claim 0.
void add_material(const aiScene& scene, const aiMaterial& material, Draft& draft) {
    DraftMaterial paint{.name = material.GetName().C_Str(),
                        .cut_out = material.GetTextureCount(aiTextureType_OPACITY) > 0,
                        .colour_texture = add_texture(scene, material, aiTextureType_DIFFUSE, draft),
                        .normal_texture = add_texture(scene, material, aiTextureType_NORMALS, draft)};
    if (paint.colour_texture == absent) {
        paint.colour_texture = add_texture(scene, material, aiTextureType_BASE_COLOR, draft);
    }
    if (aiColor3D colour; material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == aiReturn_SUCCESS) {
        paint.colour = {colour.r, colour.g, colour.b};
    }
    draft.add_material(paint);
}

/// Assimp gives every corner a vertex of its own. This is all that can tell two apart.
std::string identity_of(const aiMesh& mesh, const Weights& weights, std::size_t corner) {
    std::string identity;
    const auto note = [&](const auto* list) {
        if (list != nullptr) {
            identity.append(reinterpret_cast<const char*>(list + corner), sizeof *list);
        }
    };
    note(mesh.mVertices);
    note(mesh.mNormals);
    note(mesh.mTextureCoords[0]);
    note(mesh.mColors[0]);
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        note(shape->mVertices);
    }
    for (std::size_t at = 0; !weights.empty() && at < weights[corner].size(); ++at) {
        const std::array pair{static_cast<float>(weights[corner][at].joint), weights[corner][at].weight};
        identity.append(reinterpret_cast<const char*>(pair.data()), sizeof pair);
    }
    return identity;
}

void append_vertex(const aiMesh& mesh, const Weights& weights, std::size_t corner, PlainPrimitive& plain) {
    plain.mesh.positions.push_back(vector_of(mesh.mVertices[corner]));
    if (!std::isfinite(length(plain.mesh.positions.back()))) {
        throw damaged("one of its vertex positions is not a number (NaN or infinite)");
    }
    if (mesh.HasNormals()) {
        plain.mesh.normals.push_back(vector_of(mesh.mNormals[corner]));
    }
    if (mesh.HasTextureCoords(0)) {
        plain.uvs.push_back({mesh.mTextureCoords[0][corner].x, 1 - mesh.mTextureCoords[0][corner].y});
    }
    if (mesh.HasVertexColors(0)) {
        const aiColor4D& colour = mesh.mColors[0][corner];
        plain.colours.push_back({colour.r, colour.g, colour.b, colour.a});
    }
    if (!weights.empty()) {
        plain.weights.push_back(weights[corner]);
    }
    for (std::size_t shape = 0; shape < mesh.mNumAnimMeshes; ++shape) {
        plain.morph_offsets[shape].push_back(
            vector_of(mesh.mAnimMeshes[shape]->mVertices[corner] - mesh.mVertices[corner]));
    }
}

/// `weights` has a row for each of Assimp's vertices, or none. `matrix` is applied to the result.
PlainPrimitive primitive_of(const aiMesh& mesh, const Weights& weights, const Affine& matrix) {
    PlainPrimitive plain{.morph_offsets = std::vector<std::vector<Vec3>>(mesh.mNumAnimMeshes),
                         .material = static_cast<int>(mesh.mMaterialIndex)};
    std::unordered_map<std::string, VertexId> known;
    std::vector<VertexId> vertex_of(mesh.mNumVertices);
    for (std::size_t corner = 0; corner < vertex_of.size(); ++corner) {
        const auto found =
            known.emplace(identity_of(mesh, weights, corner), static_cast<VertexId>(known.size()));
        if (found.second) {
            check_limit(known.size(), vertex_limit);
            append_vertex(mesh, weights, corner, plain);
        }
        vertex_of[corner] = found.first->second;
    }
    std::vector<VertexId> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        corners.clear();
        for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) {
            corners.push_back(vertex_of.at(corner));
        }
        triangulate(corners, plain.mesh.positions, plain.mesh.triangles);
    }
    plain.mesh = transformed(std::move(plain.mesh), matrix);
    for (std::vector<Vec3>& offsets : plain.morph_offsets) {
        for (Vec3& offset : offsets) {
            offset = transform_direction(matrix, offset);
        }
    }
    return plain;
}

/// Skinned meshes are moved into one bind space, which is where the first of them stands in the world. So all
/// can share one skin, unless they were bound in different poses.
class MeshBuilder {
public:
    MeshBuilder(const aiScene& scene, const FbxTree& tree, Draft& draft)
        : scene_(scene), tree_(tree), draft_(draft), world_(world_matrices(tree.nodes)) {}

    void build(const std::set<std::string>& bones) {
        choose_joints(bones);
        std::vector<Affine> to_bind(tree_.nodes.size());
        for (NodeId node = 0; node < tree_.nodes.size(); ++node) {
            to_bind[node] = place_in_bind_space(node);
        }
        add_skins();
        for (NodeId node = 0; node < tree_.nodes.size(); ++node) {
            add_mesh(node, to_bind[node]);
        }
    }

private:
    using Binds = std::map<NodeId, Affine>;

    std::vector<const aiMesh*> meshes_of(NodeId node) const {
        const aiNode& source = tree_.sources[node].itself();
        std::vector<const aiMesh*> meshes;
        for (const unsigned index : std::span(source.mMeshes, source.mNumMeshes)) {
            meshes.push_back(scene_.mMeshes[index]);
        }
        return meshes;
    }

    NodeId node_of(const aiBone& bone) const {
        const auto found = tree_.named.find(bone.mName.C_Str());
        if (found == tree_.named.end()) {
            throw damaged(fmt::format("a mesh is weighted to \"{}\", which is not in its scene",
                                      as_utf8(bone.mName.C_Str())));
        }
        return found->second;
    }

    /// For each bone of the node's mesh, the matrix from that node's space to the bone's, when they were
    /// bound.
    Binds offsets_of(NodeId node) const {
        Binds offsets;
        for (const aiMesh* mesh : meshes_of(node)) {
            for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
                offsets[node_of(*bone)] = in_metres(affine_of(bone->mOffsetMatrix), tree_.metres_per_unit);
            }
        }
        return offsets;
    }

    void choose_joints(const std::set<std::string>& bones) {
        for (NodeId node = 1; node < tree_.nodes.size(); ++node) {
            if (bones.contains(tree_.sources[node].itself().mName.C_Str())) {
                slots_[node] = 0;
            }
            for (const auto& offset : offsets_of(node)) {
                slots_[offset.first] = 0;
            }
        }
        check_limit(slots_.size(), joint_limit);
        JointId next = 0;
        for (auto& slot : slots_) {
            slot.second = next++;
        }
    }

    /// Gives the matrix from a skinned node's space to bind space, and notes the inverse binds that follow.
    Affine place_in_bind_space(NodeId node) {
        const Binds offsets = offsets_of(node);
        if (offsets.empty()) {
            return {};
        }
        const auto shared = std::find_if(offsets.begin(), offsets.end(),
                                         [&](const auto& offset) { return common_.contains(offset.first); });
        const Affine to_bind =
            shared == offsets.end() ? world_[node] : inverse(common_[shared->first]) * shared->second;
        for (const auto& offset : offsets) {
            own_[node][offset.first] = offset.second * inverse(to_bind);
        }
        common_.insert(own_[node].begin(), own_[node].end());
        return to_bind;
    }

    /// A joint that holds no weights has no bind pose, and keeps its place beside the joint above it.
    Affine guessed_inverse_bind(NodeId node) const {
        for (auto above = tree_.nodes[node].parent; above; above = tree_.nodes[*above].parent) {
            if (const auto known = common_.find(*above); known != common_.end()) {
                return inverse(world_[node]) * world_[*above] * known->second;
            }
        }
        return inverse(world_[node]);
    }

    /// Adds a skin of all the joints, bound as `own` says or else as is common.
    int add_skin(const Binds& own) {
        tinygltf::Model& gltf = draft_.gltf();
        tinygltf::Skin skin;
        std::vector<Affine> matrices;
        for (const auto& slot : slots_) {
            skin.joints.push_back(static_cast<int>(slot.first));
            matrices.push_back((own.contains(slot.first) ? own : common_).at(slot.first));
        }
        skin.inverseBindMatrices = store_matrices(gltf, matrices);
        gltf.skins.push_back(std::move(skin));
        return static_cast<int>(gltf.skins.size()) - 1;
    }

    void add_skins() {
        float reach = 0;
        for (const auto& slot : slots_) {
            common_.try_emplace(slot.first, guessed_inverse_bind(slot.first));
            reach = std::max(reach, length(inverse(common_[slot.first]).origin));
        }
        if (!slots_.empty()) {
            add_skin({});
        }
        for (const auto& mesh : own_) {
            const bool as_common = std::all_of(mesh.second.begin(), mesh.second.end(), [&](const auto& bind) {
                return nearly_equal(bind.second, common_[bind.first], reach);
            });
            draft_.gltf().nodes[mesh.first].skin = as_common ? 0 : add_skin(mesh.second);
        }
    }

    Weights weights_of(const aiMesh& mesh) const {
        Weights weights(mesh.mNumVertices);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const JointId slot = slots_.at(node_of(*bone));
            for (const aiVertexWeight& given : std::span(bone->mWeights, bone->mNumWeights)) {
                // What is negative or NaN goes through, so that reading the result warns of it.
                if (given.mWeight == 0) {
                    continue;
                }
                if (given.mVertexId >= weights.size()) {
                    throw std::out_of_range("a weight is on a vertex that is not there");
                }
                weights[given.mVertexId].push_back({slot, given.mWeight});
            }
        }
        return weights;
    }

    void add_mesh(NodeId node, const Affine& to_bind) {
        const float unit = tree_.metres_per_unit;
        const Affine matrix = to_bind * tree_.sources[node].geometric * compose({}, {}, {unit, unit, unit});
        tinygltf::Mesh mesh;
        mesh.name = tree_.nodes[node].name;
        for (const aiMesh* source : meshes_of(node)) {
            PlainPrimitive plain =
                primitive_of(*source, own_.contains(node) ? weights_of(*source) : Weights(), matrix);
            if (!plain.mesh.triangles.empty()) {
                draft_.add_primitive(mesh, std::move(plain));
                name_shapes(*source, mesh);
            }
        }
        tinygltf::Model& gltf = draft_.gltf();
        if (mesh.primitives.empty()) {
            gltf.nodes[node].skin = absent;
        } else {
            gltf.nodes[node].mesh = static_cast<int>(gltf.meshes.size());
            gltf.meshes.push_back(std::move(mesh));
        }
    }

    /// Under the key that Blender, three.js and game engines look for.
    static void name_shapes(const aiMesh& source, tinygltf::Mesh& mesh) {
        tinygltf::Value::Array names;
        for (const aiAnimMesh* shape : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
            names.emplace_back(as_utf8(shape->mName.C_Str()));
        }
        if (!names.empty()) {
            mesh.extras = tinygltf::Value(tinygltf::Value::Object{{"targetNames", tinygltf::Value(names)}});
        }
    }

    const aiScene& scene_;
    const FbxTree& tree_;
    Draft& draft_;
    std::vector<Affine> world_;
    std::map<NodeId, JointId> slots_; ///< Every joint's place in a skin.
    Binds common_;                    ///< Each joint's inverse bind matrix, by the first mesh that uses it.
    std::map<NodeId, Binds> own_;     ///< The same, by each skinned node.
};

} // namespace

void add_fbx_meshes(const aiScene& scene, const FbxTree& tree, const std::set<std::string>& bones,
                    Draft& draft) {
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        add_material(scene, *material, draft);
    }
    MeshBuilder(scene, tree, draft).build(bones);
}

} // namespace weightroom
