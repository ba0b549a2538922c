// Parsing is tinygltf's. The files around the JSON are read here, because tinygltf looks for them in the
// working folder too, decodes every image, and gives up on a model whose texture it cannot decode.

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "engine/error.h"
#include "engine/io/compression.h"
#include "engine/io/container.h"
#include "engine/io/limits.h"
#include "engine/io/source.h"
#include "engine/io/uri.h"

namespace weightroom {
namespace {

using Json = nlohmann::json;

/// Levels of JSON. Real files use under ten; copying and printing recurse, so the stack sets a limit.
constexpr int deepest_nesting = 200;

bool nests_within(const Json& value, int levels) {
    return !value.is_structured() ||
           (levels > 0 && std::all_of(value.begin(), value.end(),
                                      [&](const Json& inner) { return nests_within(inner, levels - 1); }));
}

/// Reading a number such as 1e300 as an integer is undefined, so where one belongs it becomes -1, which every
/// reader refuses.
void mark_impossible_integers(Json& value, bool all_integers = false) {
    constexpr std::array<std::string_view, 9> integer_keys{"buffer",     "bufferView", "byteLength",
                                                           "byteOffset", "byteStride", "componentType",
                                                           "count",      "indices",    "texCoord"};
    for (auto inner = value.begin(); value.is_structured() && inner != value.end(); ++inner) {
        const std::string_view key = value.is_object() ? std::string_view(inner.key()) : "";
        if (inner->is_number_float() && (all_integers || std::ranges::count(integer_keys, key) > 0) &&
            !(*inner >= 0 && *inner <= std::numeric_limits<int>::max())) {
            *inner = -1;
        } else if (key != "extras") {
            mark_impossible_integers(*inner, key == "attributes");
        }
    }
}

Json parse_json(std::string_view text) {
    Json json;
    try {
        json = Json::parse(text);
    } catch (const Json::parse_error& error) {
        if (error.byte > text.size()) {
            throw Unreadable(
                "the file is cut off: its JSON stops part of the way through. Copy or download it again.");
        }
        throw damaged(fmt::format("its JSON cannot be read at byte {}", error.byte));
    }
    if (!nests_within(json, deepest_nesting)) {
        throw damaged(fmt::format("its JSON is nested more than {} levels deep", deepest_nesting));
    }
    mark_impossible_integers(json);
    if (!json.contains("asset") || !json["asset"].contains("version")) {
        throw Unreadable("this is not glTF: it is JSON with no \"asset\" version. Choose a model file.");
    }
    if (const Json& version = json["asset"]["version"];
        !version.is_string() || !version.get<std::string>().starts_with("2.")) {
        throw Unreadable(fmt::format("this is glTF version {}, and only 2.0 is read. Export it as glTF 2.0.",
                                     version.dump()));
    }
    return json;
}

/// Besides those that are decoded: an extension that changes only how a surface looks, or that only describes
/// the character, cannot make a skin come out wrong.
bool can_honour(std::string_view extension) {
    constexpr std::array harmless{"KHR_mesh_quantization",
                                  "KHR_draco_mesh_compression",
                                  "EXT_meshopt_compression",
                                  "KHR_meshopt_compression",
                                  "KHR_materials_",
                                  "KHR_texture_",
                                  "EXT_texture_",
                                  "MSFT_texture_",
                                  "KHR_lights_",
                                  "EXT_lights_",
                                  "KHR_xmp",
                                  "VRM"};
    return std::any_of(harmless.begin(), harmless.end(),
                       [&](auto start) { return extension.starts_with(start); });
}

void check_required_extensions(const Json& json) {
    for (const Json& required : json.value("extensionsRequired", Json::array())) {
        const auto name = required.get<std::string>();
        if (!can_honour(name)) {
            throw Unreadable(
                fmt::format("it requires the extension {}, which this version cannot read. Export it without "
                            "that extension.",
                            name));
        }
    }
}

tinygltf::Model parse_structure(const Json& json) {
    Json structure = Json::object();
    for (const char* key :
         {"asset", "accessors", "animations", "bufferViews", "meshes", "nodes", "scenes", "skins"}) {
        if (json.contains(key)) {
            structure[key] = json[key];
        }
    }
    const std::string text = structure.dump();
    tinygltf::Model gltf;
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&gltf, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        // Complaints that tinygltf passed over come first, one a line.
        error.erase(error.find_last_not_of(".\n ") + 1);
        throw damaged(error.empty() ? "a required property is missing" : error.substr(error.rfind('\n') + 1));
    }
    // tinygltf drops a primitive that it cannot parse, which would renumber the vertices after it.
    for (std::size_t mesh = 0; mesh < gltf.meshes.size(); ++mesh) {
        if (gltf.meshes[mesh].primitives.size() != json.at("meshes").at(mesh).at("primitives").size()) {
            throw damaged(fmt::format("a primitive of mesh {} has no valid attributes", mesh));
        }
    }
    return gltf;
}

std::string read_beside(const Folder& folder, const std::string& name) {
    if (!folder) {
        throw InputError(name);
    }
    if (!folder->allows(folder->path / name)) {
        throw Unreadable(
            fmt::format("it names \"{}\", which is outside its folder. A pack's model may not: make one .glb "
                        "of it with `weightroom convert`.",
                        name));
    }
    return read_within_limit(folder->path / name);
}

std::vector<unsigned char> buffer_bytes(const std::string& uri, std::string_view chunk,
                                        const Folder& folder) {
    if (uri.empty()) {
        return {chunk.begin(), chunk.end()};
    }
    if (uri.starts_with("data:")) {
        std::vector<unsigned char> bytes;
        std::string mime_type;
        if (!tinygltf::DecodeDataURI(&bytes, mime_type, uri, 0, false)) {
            throw damaged("a buffer's embedded data cannot be decoded");
        }
        return bytes;
    }
    const std::string name = percent_decoded(uri);
    try {
        const std::string bytes = read_beside(folder, name);
        return {bytes.begin(), bytes.end()};
    } catch (const InputError&) {
        throw Unreadable(
            fmt::format("its geometry is kept in \"{}\", which is missing or unreadable. Put that file "
                        "beside it, or export the model as one .glb.",
                        name));
    }
}

/// meshopt declares buffers that exist only once they are decoded, or whose file need not be shipped.
bool stands_in(const Json& buffer, std::size_t index) {
    const Json extensions = buffer.value("extensions", Json::object());
    return (index > 0 && !buffer.contains("uri")) ||
           std::any_of(extensions.begin(), extensions.end(), [](const Json& extension) {
               return extension.is_object() && extension.value("fallback", false);
           });
}

Buffers load_buffers(const Json& json, std::string_view chunk, const Folder& folder) {
    Buffers buffers;
    std::size_t total = 0;
    for (const Json& buffer : json.value("buffers", Json::array())) {
        if (stands_in(buffer, buffers.size())) {
            buffers.emplace_back();
            continue;
        }
        const std::string uri = buffer.value("uri", "");
        const auto length = buffer.at("byteLength").get<std::size_t>();
        check_limit(length, byte_limit);
        buffers.push_back(buffer_bytes(uri, chunk, folder));
        check_limit(total += buffers.back().size(), byte_limit);
        if (buffers.back().size() < length) {
            throw Unreadable(
                fmt::format("{} is cut off: it has {} of its {} bytes. Copy or download the model again.",
                            uri.empty() || uri.starts_with("data:") ? "its buffer"
                                                                    : fmt::format("its buffer \"{}\"", uri),
                            buffers.back().size(), length));
        }
    }
    return buffers;
}

void attach_buffers(tinygltf::Model& gltf, Buffers buffers) {
    for (std::vector<unsigned char>& bytes : buffers) {
        gltf.buffers.emplace_back().data = std::move(bytes);
    }
    for (std::size_t index = 0; index < gltf.bufferViews.size(); ++index) {
        const tinygltf::BufferView& view = gltf.bufferViews[index];
        const std::size_t size = entry(gltf.buffers, view.buffer, "buffer").data.size();
        if (view.byteOffset > size || view.byteLength > size - view.byteOffset) {
            throw damaged(fmt::format("buffer view {} runs past the end of its buffer", index));
        }
    }
}

std::vector<LooseImage> load_loose_images(const Json& json, const Folder& folder,
                                          std::vector<std::string>& warnings) {
    std::vector<LooseImage> loose;
    std::size_t total = 0;
    const Json images = json.value("images", Json::array());
    for (std::size_t index = 0; index < images.size(); ++index) {
        const std::string name = percent_decoded(images.at(index).value("uri", ""));
        if (name.empty() || name.starts_with("data:")) {
            continue;
        }
        LooseImage image{.index = index};
        try {
            image.bytes = read_beside(folder, name);
        } catch (const InputError&) {
            image.bytes.clear();
        }
        image.mime_type = image_mime_type(image.bytes);
        if (image.mime_type.empty()) {
            warnings.push_back(fmt::format(
                "The texture \"{}\" is missing or is not a picture. An export keeps only its name.", name));
        } else {
            check_limit(total += image.bytes.size(), byte_limit);
            loose.push_back(std::move(image));
        }
    }
    return loose;
}

} // namespace

std::string image_mime_type(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) {
        return "image/png";
    }
    if (bytes.starts_with("\xFF\xD8\xFF")) {
        return "image/jpeg";
    }
    if (bytes.starts_with("\xABKTX 20")) {
        return "image/ktx2";
    }
    return bytes.starts_with("RIFF") && bytes.find("WEBP") == 8 ? "image/webp" : "";
}

GltfSource load_source(std::string_view bytes, const Folder& folder, std::vector<std::string>& warnings) {
    const Container container = open_container(bytes);
    try {
        Json json = parse_json(container.json);
        check_required_extensions(json);
        check_claimed_sizes(json);
        Buffers buffers = load_buffers(json, container.binary, folder);
        const bool was_compressed = decompress(json, buffers);
        GltfSource source{
            .json = json.dump(), .gltf = parse_structure(json), .was_compressed = was_compressed};
        attach_buffers(source.gltf, std::move(buffers));
        source.faces_back = json["extensions"].contains("VRM");
        source.is_vrm = source.faces_back || json["extensions"].contains("VRMC_vrm");
        source.loose_images = load_loose_images(json, folder, warnings);
        return source;
    } catch (const Json::exception& error) {
        const std::string_view detail = error.what();
        throw damaged(
            fmt::format("its JSON is not as glTF requires ({})", detail.substr(detail.find(']') + 2)));
    }
}

} // namespace weightroom
