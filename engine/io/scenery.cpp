#include "engine/io/scenery.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "engine/io/source.h"

namespace weightroom {
namespace {

using Json = nlohmann::json;

/// The value at the end of a path of keys, or an empty object if the path breaks off.
const Json& part(const Json& json, std::initializer_list<const char*> keys) {
    static const Json nothing = Json::object();
    const Json* at = &json;
    for (const char* key : keys) {
        const auto found = at->find(key);
        if (found == at->end() || found->is_null()) {
            return nothing;
        }
        at = &*found;
    }
    return *at;
}

bool has_extension(const Json& json, const char* name) {
    return part(json, {"extensions"}).contains(name);
}

std::size_t index_in(const Json& index, std::size_t count, std::string_view what) {
    if (!index.is_number_unsigned() || index.get<std::size_t>() >= count) {
        throw Unreadable(fmt::format("it refers to {} {}, and the file has only {}", what,
                                     index.is_number() ? index.dump() : "?", count));
    }
    return index.get<std::size_t>();
}

const Json& listed(const Json& list, const Json& index, std::string_view what) {
    return list.at(index_in(index, list.size(), what));
}

std::string label_of(const Json& item, std::size_t index) {
    const Json& name = part(item, {"name"});
    return name.is_string() && !name.get<std::string>().empty() ? name.dump() : std::to_string(index);
}

template <std::size_t count>
std::array<float, count> numbers_at(const Json& json, const char* key, std::array<float, count> numbers) {
    if (const Json& given = part(json, {key}); !given.empty()) {
        for (std::size_t at = 0; at < count; ++at) {
            numbers[at] = given.at(at).get<float>();
        }
    }
    return numbers;
}

Rgba colour_at(const Json& json, const char* key) {
    std::array<float, 4> numbers = numbers_at<4>(json, key, {1, 1, 1, 1});
    for (float& number : numbers) {
        number = std::clamp(number, 0.0F, 1.0F);
    }
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

Wrap wrap_of(int code) {
    if (code == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return Wrap::clamp;
    }
    return code == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

Sampling sampling_of(const Json& sampler) {
    const auto filter = [](bool nearest) { return nearest ? Filter::nearest : Filter::linear; };
    const int reduced = sampler.value("minFilter", absent);
    Sampling sampling{
        .across = wrap_of(sampler.value("wrapS", absent)),
        .down = wrap_of(sampler.value("wrapT", absent)),
        .enlarged = filter(sampler.value("magFilter", absent) == TINYGLTF_TEXTURE_FILTER_NEAREST),
        .reduced = filter(reduced == TINYGLTF_TEXTURE_FILTER_NEAREST ||
                          reduced == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST ||
                          reduced == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR),
        .between_mipmaps = filter(reduced == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST ||
                                  reduced == TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST)};
    if (reduced == TINYGLTF_TEXTURE_FILTER_NEAREST || reduced == TINYGLTF_TEXTURE_FILTER_LINEAR) {
        sampling.between_mipmaps.reset();
    }
    return sampling;
}

/// KHR_texture_transform scales, turns and then shifts. Its turn is anticlockwise in an image, where v runs
/// down.
Affine uv_transform_of(const Json& transform) {
    const auto offset = numbers_at<2>(transform, "offset", {0, 0});
    const auto scale = numbers_at<2>(transform, "scale", {1, 1});
    const Quat turn = turn_about({0, 0, -1}, to_degrees(transform.value("rotation", 0.0F)));
    return compose({offset[0], offset[1], 0}, turn, {scale[0], scale[1], 1});
}

std::string data_uri_bytes(const std::string& uri) {
    // tinygltf knows only a few media types, and the bytes say what they are in any case.
    const std::string plain = "data:application/octet-stream;base64," + uri.substr(uri.find(',') + 1);
    std::vector<unsigned char> bytes;
    std::string mime_type;
    tinygltf::DecodeDataURI(&bytes, mime_type, plain, 0, false);
    return {bytes.begin(), bytes.end()};
}

/// Runs `read`, and gives the cause if it meets damage.
template <typename Read>
std::optional<std::string> damage_in(Read read) {
    try {
        read();
    } catch (const Unreadable& refusal) {
        return refusal.what();
    } catch (const Json::exception&) {
        return "its JSON is not as glTF requires";
    }
    return std::nullopt;
}

class MaterialReader {
public:
    MaterialReader(const GltfSource& source, const Json& json, std::vector<std::string>& warnings)
        : source_(source), json_(json), warnings_(warnings) {}

    Materials read() {
        for (const Json& material : part(json_, {"materials"})) {
            const std::string label = label_of(material, materials_.by_index.size());
            std::optional<Material>& read = materials_.by_index.emplace_back();
            if (const auto cause = damage_in([&] { read = read_material(material, label); })) {
                warnings_.push_back(fmt::format("Material {} is shown as plain clay: {}.", label, *cause));
            }
        }
        return std::move(materials_);
    }

private:
    Material read_material(const Json& json, const std::string& label) {
        const Json& glossy = part(json, {"extensions", "KHR_materials_pbrSpecularGlossiness"});
        const Json& metallic = part(json, {"pbrMetallicRoughness"});
        const bool diffuse = glossy.contains("diffuseFactor") || glossy.contains("diffuseTexture");
        const bool toon = has_extension(json, "VRMC_materials_mtoon");
        const std::string alpha = json.value("alphaMode", "OPAQUE");
        Material material{
            .colour = diffuse ? colour_at(glossy, "diffuseFactor") : colour_at(metallic, "baseColorFactor"),
            .alpha_mode = alpha == "MASK"    ? AlphaMode::mask
                          : alpha == "BLEND" ? AlphaMode::blend
                                             : AlphaMode::opaque,
            .alpha_cutoff = json.value("alphaCutoff", Material().alpha_cutoff),
            .double_sided = json.value("doubleSided", false),
            .unlit = toon || has_extension(json, "KHR_materials_unlit"),
            .takes_vertex_colours = !toon};
        const Json& use = diffuse ? part(glossy, {"diffuseTexture"}) : part(metallic, {"baseColorTexture"});
        if (use.empty()) {
            return material;
        }
        if (const auto cause = damage_in([&] { material.texture = read_texture(use); })) {
            warnings_.push_back(fmt::format("Material {} is shown without its texture: {}.", label, *cause));
        }
        return material;
    }

    std::optional<Texture> read_texture(const Json& use) {
        const Json& texture = listed(part(json_, {"textures"}), part(use, {"index"}), "texture");
        if (!texture.contains("source")) {
            throw Unreadable("it has no PNG or JPEG image. Export the model with one of those");
        }
        const Json& transform = part(use, {"extensions", "KHR_texture_transform"});
        Texture read{.uv_set = transform.value("texCoord", use.value("texCoord", 0)),
                     .uv_transform = uv_transform_of(transform)};
        if (texture.contains("sampler")) {
            read.sampling = sampling_of(listed(part(json_, {"samplers"}), texture.at("sampler"), "sampler"));
        }
        const std::size_t index = index_in(texture.at("source"), part(json_, {"images"}).size(), "image");
        if (!image_places_.contains(index)) {
            const Json& image = json_.at("images").at(index);
            std::optional<std::string> bytes = image_bytes(image, index);
            if (!bytes) {
                return std::nullopt;
            }
            image_places_[index] = materials_.images.size();
            materials_.images.push_back({label_of(image, index), std::move(*bytes)});
        }
        read.image = image_places_[index];
        return read;
    }

    /// Nothing for a file that is missing, which reading the model has already warned of.
    std::optional<std::string> image_bytes(const Json& image, std::size_t index) const {
        const auto loose = std::ranges::find(source_.loose_images, index, &LooseImage::index);
        if (loose != source_.loose_images.end()) {
            return loose->bytes;
        }
        if (const std::string uri = image.value("uri", ""); !uri.empty()) {
            return uri.starts_with("data:") ? std::optional(data_uri_bytes(uri)) : std::nullopt;
        }
        const tinygltf::Model& gltf = source_.gltf;
        const tinygltf::BufferView& view =
            gltf.bufferViews[index_in(part(image, {"bufferView"}), gltf.bufferViews.size(), "buffer view")];
        const unsigned char* first = entry(gltf.buffers, view.buffer, "buffer").data.data() + view.byteOffset;
        return std::string(first, first + view.byteLength);
    }

    const GltfSource& source_;
    const Json& json_;
    std::vector<std::string>& warnings_;
    Materials materials_;
    std::map<std::size_t, std::size_t> image_places_; ///< From the file's numbers to those of the result.
};

} // namespace

Scenery read_scenery(const GltfSource& source, std::vector<std::string>& warnings) {
    const Json json = Json::parse(source.json, nullptr, false);
    const Json& scene = part(json, {"scene"});
    return {MaterialReader(source, json, warnings).read(),
            scene.is_number_unsigned() ? scene.get<std::size_t>() : 0};
}

} // namespace weightroom
