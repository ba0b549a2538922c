#pragma once

// What the writers of a model share. Only engine/io includes this.

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "engine/io/source.h"

namespace weightroom {

/// Two nodes that show one mesh may now need different data, so each gets a mesh of its own.
tinygltf::Mesh& own_mesh(tinygltf::Model& gltf, NodeId node);

/// Stores `model.rig.weights` in the source's parts, and grows its skins to hold the joints that they use.
void write_skins(const Model& model, const GltfSource& source, WeightUse use, tinygltf::Model& gltf);

WriteReport report_on(const Weights& weights);

/// tinygltf writes a node that has no properties as null, where glTF asks for an empty object.
void mend_null_nodes(nlohmann::json& document);

/// Edits a finished document's JSON and its one buffer.
using LastTouch = std::function<void(nlohmann::json&, std::string&)>;

std::string document_bytes(const GltfSource& source, tinygltf::Model edited, GltfForm form,
                           const LastTouch& last_touch);

/// Checks the name against the source, and writes what `bytes_as` gives for the form that the name asks for.
void write_document(const GltfSource& source, const std::filesystem::path& file,
                    const std::function<std::string(GltfForm)>& bytes_as);

/// Sets one key of an object's extras, and keeps the others. A null value removes it.
inline void set_extra(tinygltf::Value& extras, const std::string& key, const tinygltf::Value& value) {
    tinygltf::Value::Object entries =
        extras.IsObject() ? extras.Get<tinygltf::Value::Object>() : tinygltf::Value::Object();
    if (value.Type() != tinygltf::NULL_TYPE) {
        entries[key] = value;
    } else if (entries.erase(key) == 0) {
        return;
    }
    extras = entries.empty() ? tinygltf::Value() : tinygltf::Value(std::move(entries));
}

} // namespace weightroom
