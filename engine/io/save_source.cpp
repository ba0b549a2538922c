// tinygltf writes the lists that an export edits. It forgets what it has no field for, and empty arrays and
// objects inside extras and extensions, so only what the edit changed is taken from it and laid over the
// file's own JSON.

#include <nlohmann/json.hpp>
#include <sstream>

#include "engine/io/source.h"

namespace weightroom {
namespace {

using Json = nlohmann::json;

Json serialised(const tinygltf::Model& gltf) {
    std::ostringstream text;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&gltf, text, false, false);
    return Json::parse(text.str());
}

Json edited_lists(const tinygltf::Model& gltf) {
    tinygltf::Model lists;
    lists.accessors = gltf.accessors;
    lists.bufferViews = gltf.bufferViews;
    lists.meshes = gltf.meshes;
    lists.nodes = gltf.nodes;
    lists.scenes = gltf.scenes;
    lists.skins = gltf.skins;
    return serialised(lists);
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
    std::string packed;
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
        described.erase("uri");
        described["mimeType"] = image.mime_type;
        described["bufferView"] = gltf.bufferViews.size();
        place(gltf.bufferViews.emplace_back(), image.bytes, packed);
    }
}

/// An optional compressed copy of a view points into buffers that packing has done away with.
void drop_compressed_copies(Json& views) {
    for (Json& view : views) {
        if (view.contains("extensions") && view["extensions"].is_object()) {
            view["extensions"].erase("EXT_meshopt_compression");
            view["extensions"].erase("KHR_meshopt_compression");
        }
    }
}

} // namespace

std::string json_of(const tinygltf::Model& gltf) {
    Json json = edited_lists(gltf);
    json["asset"]["generator"] = "Weightroom";
    json["scene"] = 0;
    // tinygltf writes a node that has no properties as null.
    for (Json& node : json["nodes"]) {
        node = node.is_null() ? Json::object() : node;
    }
    return json.dump();
}

std::string document_bytes(const GltfSource& source, tinygltf::Model edited, GltfForm form) {
    Json json = Json::parse(source.json);
    std::string packed = pack_views(edited);
    embed_images(source.loose_images, edited, json, packed);
    apply_changes(json, edited_lists(source.gltf), edited_lists(edited));
    drop_compressed_copies(json["bufferViews"]);
    if (form == GltfForm::binary) {
        json["buffers"] = Json::array({{{"byteLength", packed.size()}}});
        return glb_bytes({json.dump(), packed});
    }
    tinygltf::Model holder;
    holder.buffers.emplace_back().data.assign(packed.begin(), packed.end());
    json["buffers"] = serialised(holder)["buffers"];
    return json.dump(2) + '\n';
}

} // namespace weightroom
