// tinygltf writes the lists that an export edits. It forgets what it has no field for, and empty arrays and
// objects inside extras and extensions, so only what the edit changed is taken from it and laid over the
// file's own JSON.

#include <nlohmann/json.hpp>
#include <sstream>

#include "engine/io/container.h"
#include "engine/io/write_steps.h"

namespace weightroom {
namespace {

using Json = nlohmann::json;

Json serialised(const tinygltf::Model& gltf) {
    std::ostringstream text;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&gltf, text, false, false);
    return Json::parse(text.str());
}

/// Without the buffers, which tinygltf would spell out.
tinygltf::Model edited_part(const tinygltf::Model& gltf) {
    tinygltf::Model lists;
    lists.accessors = gltf.accessors;
    lists.animations = gltf.animations;
    lists.bufferViews = gltf.bufferViews;
    lists.meshes = gltf.meshes;
    lists.nodes = gltf.nodes;
    lists.scenes = gltf.scenes;
    lists.skins = gltf.skins;
    return lists;
}

/// Makes in `original` the changes that lead from `before` to `after`.
void apply_changes(Json& original, const Json& before, const Json& after) {
    if (before == after) {
        return;
    }
    if (original.is_object() && before.is_object() && after.is_object()) {
        for (const auto& item : before.items()) {
            if (!after.contains(item.key())) {
                original.erase(item.key());
            }
        }
        for (const auto& item : after.items()) {
            const auto old = before.find(item.key());
            if (old == before.end()) {
                original[item.key()] = item.value();
            } else if (*old != item.value()) {
                apply_changes(original[item.key()], *old, item.value());
            }
        }
    } else if (original.is_array() && before.is_array() && after.is_array() &&
               original.size() == before.size() && after.size() >= before.size()) {
        for (std::size_t at = 0; at < after.size(); ++at) {
            if (at < before.size()) {
                apply_changes(original[at], before[at], after[at]);
            } else {
                original.push_back(after[at]);
            }
        }
    } else {
        original = after;
    }
}

/// Appends to the one buffer, aligned for any component type, and points the view there.
void place(tinygltf::BufferView& view, std::string_view bytes, std::string& packed) {
    packed.append((4 - packed.size() % 4) % 4, '\0');
    view.buffer = 0;
    view.byteOffset = packed.size();
    view.byteLength = bytes.size();
    packed.append(bytes);
}

std::string pack_views(tinygltf::Model& gltf) {
    std::size_t size = 0;
    for (const tinygltf::BufferView& view : gltf.bufferViews) {
        size += view.byteLength + 3;
    }
    std::string packed;
    packed.reserve(size);
    for (tinygltf::BufferView& view : gltf.bufferViews) {
        const auto* first =
            reinterpret_cast<const char*>(entry(gltf.buffers, view.buffer, "buffer").data.data());
        place(view, {first + view.byteOffset, view.byteLength}, packed);
    }
    return packed;
}

void embed_images(const std::vector<LooseImage>& images, tinygltf::Model& gltf, Json& json,
                  std::string& packed) {
    for (const LooseImage& image : images) {
        Json& described = json["images"][image.index];
        described["mimeType"] = image.mime_type;
        described.erase("uri");
        described["bufferView"] = gltf.bufferViews.size();
        place(gltf.bufferViews.emplace_back(), image.bytes, packed);
    }
}

/// A mesh that was copied for a node of its own starts as the JSON of the one that it was copied from, and so
/// keeps what tinygltf forgets.
void copy_shared_meshes(const tinygltf::Model& edited, tinygltf::Model& before, Json& json) {
    const auto shared = static_cast<int>(before.meshes.size());
    before.meshes.resize(edited.meshes.size());
    for (std::size_t node = 0; node < before.nodes.size(); ++node) {
        const int from = before.nodes[node].mesh;
        if (const int to = edited.nodes[node].mesh; to >= shared && to != from) {
            entry(before.meshes, to, "mesh") = entry(before.meshes, from, "mesh");
            Json copy = entry(json["meshes"], from, "mesh");
            json["meshes"][static_cast<std::size_t>(to)] = std::move(copy);
        }
    }
}

/// All the buffers become the first, which keeps its name and extras.
Json& only_buffer(Json& json, std::size_t size) {
    Json buffer = json["buffers"][0];
    buffer["byteLength"] = size;
    buffer.erase("uri");
    json["buffers"] = Json::array({std::move(buffer)});
    return json["buffers"][0];
}

} // namespace

void mend_null_nodes(Json& document) {
    for (Json& node : document["nodes"]) {
        if (node.is_null()) {
            node = Json::object();
        }
    }
}

std::string json_of(const tinygltf::Model& gltf) {
    tinygltf::Model lists = edited_part(gltf);
    lists.materials = gltf.materials;
    lists.textures = gltf.textures;
    Json json = serialised(lists);
    json["asset"]["generator"] = "Weightroom";
    json["scene"] = 0;
    mend_null_nodes(json);
    return json.dump();
}

std::string document_bytes(const GltfSource& source, tinygltf::Model edited, GltfForm form) {
    return document_bytes(source, std::move(edited), form, [](Json&, std::string&) {});
}

std::string document_bytes(const GltfSource& source, tinygltf::Model edited, GltfForm form,
                           const LastTouch& last_touch) {
    Json json = Json::parse(source.json);
    std::string packed = pack_views(edited);
    embed_images(source.loose_images, edited, json, packed);
    tinygltf::Model before = edited_part(source.gltf);
    copy_shared_meshes(edited, before, json);
    apply_changes(json, serialised(before), serialised(edited_part(edited)));
    last_touch(json, packed);
    Json& buffer = only_buffer(json, packed.size());
    if (form == GltfForm::binary) {
        return glb_bytes({json.dump(), packed});
    }
    tinygltf::Model holder;
    holder.buffers.emplace_back().data.assign(packed.begin(), packed.end());
    buffer["uri"] = std::move(serialised(holder)["buffers"][0]["uri"]);
    return json.dump(2) + '\n';
}

} // namespace weightroom
