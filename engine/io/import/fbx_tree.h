#pragma once

// An FBX file's nodes as Assimp gives them, and the steps that turn them into glTF. Only engine/io includes
// this.

#include <assimp/scene.h>

#include <set>

#include "engine/io/import/draft.h"

namespace weightroom {

/// Assimp spells a node's pivots and pre-rotation out as a chain of helper nodes above it.
struct FbxNode {
    std::vector<const aiNode*> chain; ///< The helpers from the top down, and last the node itself.
    Affine geometric;                 ///< Moves the node's mesh, and not its children. In metres.

    const aiNode& itself() const { return *chain.back(); }
};

/// Parents come before their children. Node 0 turns the file's axes into glTF's.
struct FbxTree {
    float metres_per_unit = 1;
    std::vector<Node> nodes; ///< With each chain as one transform, in metres.
    std::vector<FbxNode> sources;
    std::map<std::string, NodeId> named; ///< By Assimp's name.
};

/// Adds materials, meshes and skins to a draft that has the tree's nodes. `bones` names joints that may hold
/// no weights.
void add_fbx_meshes(const aiScene& scene, const FbxTree& tree, const std::set<std::string>& bones,
                    Draft& draft);

/// Adds one clip for each take, to a draft that has its meshes.
void add_fbx_clips(const aiScene& scene, const FbxTree& tree, tinygltf::Model& gltf);

/// What a helper stands for, such as "PreRotation". Empty for a real node.
std::string_view helper_role(const aiNode& node);

inline Vec3 vector_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

/// Throws Unreadable if it holds a NaN or an infinity.
Affine affine_of(const aiMatrix4x4& matrix);

/// The same turn and scale, for a model whose lengths are multiplied by `metres_per_unit`.
inline Affine in_metres(Affine matrix, float metres_per_unit) {
    matrix.origin = matrix.origin * metres_per_unit;
    return matrix;
}

} // namespace weightroom
