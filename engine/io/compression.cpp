#include "engine/io/compression.h"

#include <fmt/core.h>
#include <meshoptimizer.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/io/draco.h"
#include "engine/io/limits.h"
#include "engine/io/unreadable.h"

namespace weightroom {
namespace {

using Json = nlohmann::json;
using Bytes = Buffers::value_type;

constexpr const char* draco_name = "KHR_draco_mesh_compression";
constexpr std::array meshopt_names{"EXT_meshopt_compression", "KHR_meshopt_compression"};

/// Removes the extension from its owner, and gives it; or null.
Json take_extension(Json& owner, const char* name) {
    const auto extensions = owner.find("extensions");
    if (extensions == owner.end() || !extensions->contains(name)) {
        return {};
    }
    Json taken = std::move(extensions->at(name));
    extensions->erase(name);
    if (extensions->empty()) {
        owner.erase(extensions);
    }
    return taken;
}

/// The bytes that `buffer`, `byteOffset` and `byteLength` name; none, if they are not all there.
std::span<const unsigned char> bytes_named(const Json& range, const Buffers& buffers) {
    const auto buffer = range.at("buffer").get<std::size_t>();
    const auto offset = range.value("byteOffset", std::size_t{0});
    const auto length = range.at("byteLength").get<std::size_t>();
    if (buffer >= buffers.size() || offset > buffers[buffer].size() ||
        length > buffers[buffer].size() - offset) {
        return {};
    }
    return std::span(buffers[buffer]).subspan(offset, length);
}

void give_bytes(Json& view, Bytes bytes, Buffers& buffers) {
    view["buffer"] = buffers.size();
    view["byteLength"] = bytes.size();
    view.erase("byteOffset");
    buffers.push_back(std::move(bytes));
}

/// The library asserts what is checked here, and does not report it.
Bytes meshopt_decoded(const Json& packing, std::span<const unsigned char> packed, std::size_t length) {
    const auto count = packing.at("count").get<std::size_t>();
    const auto stride = packing.at("byteStride").get<std::size_t>();
    const auto mode = packing.at("mode").get<std::string>();
    const std::string filter = packing.value("filter", "NONE");
    constexpr unsigned char second_vertex_codec = 0xA1;
    constexpr std::size_t widest_vertex = 256;
    const auto undecodable = [] { return damaged("its meshopt-compressed data cannot be decoded"); };
    if (packed.empty() || stride == 0 || count == 0 || length / stride < count) {
        throw undecodable();
    }
    Bytes plain(length);
    int failed = 1;
    if (mode == "ATTRIBUTES" && stride % 4 == 0 && stride <= widest_vertex) {
        failed = meshopt_decodeVertexBuffer(plain.data(), count, stride, packed.data(), packed.size());
    } else if (mode == "TRIANGLES" && (stride == 2 || stride == 4) && count % 3 == 0) {
        failed = meshopt_decodeIndexBuffer(plain.data(), count, stride, packed.data(), packed.size());
    } else if (mode == "INDICES" && (stride == 2 || stride == 4)) {
        failed = meshopt_decodeIndexSequence(plain.data(), count, stride, packed.data(), packed.size());
    }
    if ((failed != 0 && packed.front() == second_vertex_codec) || filter == "COLOR") {
        throw Unreadable(
            "it uses a newer kind of meshopt compression than this version can decode. Export it "
            "with EXT_meshopt_compression, or without compression.");
    }
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(plain.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(plain.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(plain.data(), count, stride);
    } else if (filter != "NONE") {
        throw undecodable();
    }
    if (failed != 0) {
        throw undecodable();
    }
    return plain;
}

void decode_meshopt(Json& view, Buffers& buffers) {
    for (const char* name : meshopt_names) {
        const Json packing = take_extension(view, name);
        if (!packing.is_null() && bytes_named(view, buffers).empty()) {
            const auto length = view.at("byteLength").get<std::size_t>();
            check_limit(length, byte_limit);
            give_bytes(view, meshopt_decoded(packing, bytes_named(packing, buffers), length), buffers);
        }
    }
}

/// Elements are padded to `alignment` bytes.
template <typename Number>
Bytes encoded_as(const std::vector<double>& numbers, std::size_t width, std::size_t alignment) {
    const std::size_t stride = (width * sizeof(Number) + alignment - 1) / alignment * alignment;
    Bytes bytes(numbers.size() / width * stride);
    for (std::size_t at = 0; at < numbers.size(); ++at) {
        if (std::is_integral_v<Number> && !(numbers[at] >= std::numeric_limits<Number>::lowest() &&
                                            numbers[at] <= std::numeric_limits<Number>::max())) {
            throw damaged("its Draco-compressed geometry does not fit the types of its accessors");
        }
        const auto number = static_cast<Number>(numbers[at]);
        std::memcpy(&bytes[at / width * stride + at % width * sizeof number], &number, sizeof number);
    }
    return bytes;
}

Bytes encoded(const Json& accessor, const std::vector<double>& numbers, std::size_t width,
              std::size_t alignment) {
    static const std::map<int, decltype(&encoded_as<float>)> encoders{
        {TINYGLTF_COMPONENT_TYPE_BYTE, encoded_as<std::int8_t>},
        {TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, encoded_as<std::uint8_t>},
        {TINYGLTF_COMPONENT_TYPE_SHORT, encoded_as<std::int16_t>},
        {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, encoded_as<std::uint16_t>},
        {TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, encoded_as<std::uint32_t>},
        {TINYGLTF_COMPONENT_TYPE_FLOAT, encoded_as<float>}};
    const auto encoder = encoders.find(accessor.at("componentType").get<int>());
    if (encoder == encoders.end()) {
        throw damaged("an accessor has an unknown component type");
    }
    return encoder->second(numbers, width, alignment);
}

std::size_t width_of(const Json& accessor) {
    const auto type = accessor.at("type").get<std::string>();
    return type == "VEC4" ? 4 : type == "VEC3" ? 3 : type == "VEC2" ? 2 : 1;
}

/// Quantising moved the extremes, and a validator compares them exactly.
void update_bounds(Json& accessor, const std::vector<double>& numbers, std::size_t width) {
    if (!accessor.contains("min") || !accessor.contains("max")) {
        return;
    }
    std::vector<double> low(width, std::numeric_limits<double>::max());
    std::vector<double> high(width, std::numeric_limits<double>::lowest());
    for (std::size_t at = 0; at < numbers.size(); ++at) {
        low[at % width] = std::min(low[at % width], numbers[at]);
        high[at % width] = std::max(high[at % width], numbers[at]);
    }
    accessor["min"] = low;
    accessor["max"] = high;
}

class DracoDecoder {
public:
    DracoDecoder(Json& json, Buffers& buffers) : json_(json), buffers_(buffers) {}

    void decode(Json& primitive) {
        const Json packing = take_extension(primitive, draco_name);
        if (packing.is_null()) {
            return;
        }
        const auto view = packing.at("bufferView").get<std::size_t>();
        const DracoMesh mesh(bytes_named(json_.at("bufferViews").at(view), buffers_));
        const std::vector<double> corners = mesh.corners();
        check_limit(vertices_ += mesh.vertex_count(), vertex_limit);
        check_limit(triangles_ += corners.size() / 3, triangle_limit);
        if (corners.empty()) {
            throw damaged("a Draco-compressed primitive has no triangles");
        }
        for (const auto& attribute : packing.at("attributes").items()) {
            if (primitive.at("attributes").contains(attribute.key())) {
                Json& accessor = own_accessor(primitive["attributes"][attribute.key()]);
                const std::size_t width = width_of(accessor);
                fill(accessor, mesh.attribute(attribute.value().get<std::uint32_t>(), width), width, false);
            }
        }
        if (!primitive.contains("indices")) {
            primitive["indices"] = json_["accessors"].size();
            json_["accessors"].push_back({{"type", "SCALAR"}});
        }
        Json& indices = own_accessor(primitive["indices"]);
        // Decoding may split vertices, and so outgrow the type that the accessor names.
        indices["componentType"] = mesh.vertex_count() < std::numeric_limits<std::uint16_t>::max()
                                       ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
                                       : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        fill(indices, corners, 1, true);
        primitive["mode"] = TINYGLTF_MODE_TRIANGLES;
        spent_views_.insert(view);
    }

    /// A view cannot be removed without renumbering the others, so those of compressed data shrink to a byte.
    void finish() {
        for (const std::size_t view : spent_views_) {
            json_["bufferViews"][view]["byteLength"] = 1;
        }
    }

private:
    /// Accessors with no data look alike, so an optimiser may have let two primitives share one.
    Json& own_accessor(Json& index) {
        Json& accessors = json_.at("accessors");
        if (!filled_.insert(index.get<std::size_t>()).second) {
            accessors.push_back(Json(accessors.at(index.get<std::size_t>())));
            index = accessors.size() - 1;
        }
        return accessors.at(index.get<std::size_t>());
    }

    void fill(Json& accessor, const std::vector<double>& numbers, std::size_t width, bool is_indices) {
        Bytes bytes = encoded(accessor, numbers, width, is_indices ? 1 : 4);
        check_limit(bytes_ += bytes.size(), byte_limit);
        const std::size_t count = numbers.size() / width;
        Json view{
            {"target", is_indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER}};
        if (!is_indices && count > 0) {
            view["byteStride"] = bytes.size() / count;
        }
        give_bytes(view, std::move(bytes), buffers_);
        accessor["bufferView"] = json_["bufferViews"].size();
        accessor["count"] = count;
        accessor.erase("byteOffset");
        update_bounds(accessor, numbers, width);
        json_["bufferViews"].push_back(std::move(view));
    }

    Json& json_;
    Buffers& buffers_;
    std::set<std::size_t> filled_;
    std::set<std::size_t> spent_views_;
    std::size_t vertices_ = 0;
    std::size_t triangles_ = 0;
    std::size_t bytes_ = 0;
};

/// Calls `visit` on each entry of the list, if the owner has one.
template <typename Visit>
void for_each_in(Json& owner, const char* list, const Visit& visit) {
    if (owner.contains(list) && owner[list].is_array()) {
        std::for_each(owner[list].begin(), owner[list].end(), visit);
    }
}

void unlist(Json& json, const char* list, const char* extension) {
    if (json.contains(list) && json[list].is_array() &&
        std::erase(json[list].get_ref<Json::array_t&>(), Json(extension)) > 0 && json[list].empty()) {
        json.erase(list);
    }
}

} // namespace

bool decompress(Json& json, Buffers& buffers) {
    const std::size_t plain_buffers = buffers.size();
    for_each_in(json, "bufferViews", [&](Json& view) { decode_meshopt(view, buffers); });
    DracoDecoder draco(json, buffers);
    for_each_in(json, "meshes", [&](Json& mesh) {
        for_each_in(mesh, "primitives", [&](Json& primitive) { draco.decode(primitive); });
    });
    draco.finish();
    for (const char* name : {draco_name, meshopt_names[0], meshopt_names[1]}) {
        for_each_in(json, "buffers", [&](Json& buffer) { take_extension(buffer, name); });
        unlist(json, "extensionsUsed", name);
        unlist(json, "extensionsRequired", name);
    }
    return buffers.size() > plain_buffers;
}

} // namespace weightroom
