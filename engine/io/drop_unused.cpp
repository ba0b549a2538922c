#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/io/rig_layout.h"

namespace weightroom {
namespace {

using Json = nlohmann::json;

/// The numbers that a path leads to. Its steps are parted by "/", and "*" is every entry.
void find_references(Json& value, std::string_view path, std::vector<Json*>& found) {
    if (path.empty()) {
        if (value.is_number_integer()) {
            found.push_back(&value);
        }
        return;
    }
    const std::string step(path.substr(0, path.find('/')));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    if (step == "*" && value.is_structured()) {
        for (Json& inner : value) {
            find_references(inner, path, found);
        }
    } else if (value.contains(step)) {
        find_references(value[step], path, found);
    }
}

/// Drops the entries of a list that may go and that nothing refers to, and renumbers the references.
void drop_entries(Json& document, const char* list, std::initializer_list<std::string_view> paths,
                  const std::function<bool(std::size_t)>& may_go) {
    std::vector<Json*> references;
    for (const std::string_view path : paths) {
        find_references(document, path, references);
    }
    Json& entries = document[list];
    std::erase_if(references,
                  [&](const Json* number) { return number->get<std::size_t>() >= entries.size(); });
    std::vector<bool> used(entries.size());
    for (const Json* number : references) {
        used[number->get<std::size_t>()] = true;
    }
    std::vector<std::size_t> places;
    for (std::size_t at = 0, next = 0; at < entries.size(); ++at) {
        used[at] = used[at] || !may_go(at);
        places.push_back(used[at] ? next++ : 0);
    }
    for (Json* number : references) {
        *number = places[number->get<std::size_t>()];
    }
    Json kept = Json::array();
    for (std::size_t at = 0; at < entries.size(); ++at) {
        if (used[at]) {
            kept.push_back(std::move(entries[at]));
        }
    }
    entries = std::move(kept);
}

/// Whether each extension that the document uses is known to hold no number of an accessor or a view, and, if
/// asked, none of a node.
bool may_renumber(const Json& document, bool nodes_too) {
    constexpr std::array plain{"KHR_materials_", "KHR_texture_", "EXT_texture_",         "MSFT_texture_",
                               "KHR_lights_",    "KHR_xmp",      "KHR_mesh_quantization"};
    const Json used = document.value("extensionsUsed", Json::array());
    return std::all_of(used.begin(), used.end(), [&](const Json& extension) {
        const std::string name = extension.is_string() ? extension.get<std::string>() : "";
        return (!nodes_too && name.starts_with("VRM")) ||
               std::ranges::any_of(plain, [&](const char* start) { return name.starts_with(start); });
    });
}

void close_up_buffer(Json& views, std::string& buffer) {
    std::string packed;
    for (Json& view : views) {
        packed.append((4 - packed.size() % 4) % 4, '\0');
        const auto offset = view.value("byteOffset", std::size_t{0});
        view["byteOffset"] = packed.size();
        packed.append(buffer, offset, view.value("byteLength", std::size_t{0}));
    }
    buffer = std::move(packed);
}

} // namespace

void drop_empty_clips(nlohmann::json& document) {
    if (document.contains("animations")) {
        const Json& clips = document["animations"];
        drop_entries(document, "animations", {}, [&](std::size_t at) {
            return !clips[at].contains("channels") || clips[at]["channels"].empty();
        });
        if (document["animations"].empty()) {
            document.erase("animations");
        }
    }
}

void drop_unused(nlohmann::json& document, std::string& buffer, const std::set<NodeId>& nodes) {
    if (may_renumber(document, true)) {
        drop_entries(document, "nodes",
                     {"scenes/*/nodes/*", "nodes/*/children/*", "skins/*/joints/*", "skins/*/skeleton",
                      "animations/*/channels/*/target/node"},
                     [&](std::size_t at) { return nodes.contains(static_cast<NodeId>(at)); });
    }
    if (may_renumber(document, false)) {
        const auto any = [](std::size_t) { return true; };
        drop_entries(document, "accessors",
                     {"meshes/*/primitives/*/attributes/*", "meshes/*/primitives/*/indices",
                      "meshes/*/primitives/*/targets/*/*", "skins/*/inverseBindMatrices",
                      "animations/*/samplers/*/input", "animations/*/samplers/*/output"},
                     any);
        drop_entries(document, "bufferViews",
                     {"accessors/*/bufferView", "accessors/*/sparse/*/bufferView", "images/*/bufferView"},
                     any);
        close_up_buffer(document["bufferViews"], buffer);
    }
}

} // namespace weightroom
