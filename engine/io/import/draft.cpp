#include "engine/io/import/draft.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/io/import/named_file.h"
#include "engine/io/text_file.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// Empty if it cannot be decoded. A TGA has no signature, so the name has to vouch for it.
std::string as_png(std::string_view bytes, const fs::path& name) {
    constexpr int longest_side = 16384;
    constexpr std::array extensions{".tga", ".bmp", ".psd", ".gif"};
    const auto* const first = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (std::find(extensions.begin(), extensions.end(), lower_case_extension(name)) == extensions.end() ||
        stbi_info_from_memory(first, size, &width, &height, &channels) == 0 ||
        std::max(width, height) > longest_side) {
        return {};
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(first, size, &width, &height, &channels, 0), stbi_image_free);
    std::string png;
    const auto append = [](void* text, void* data, int length) {
        static_cast<std::string*>(text)->append(static_cast<char*>(data), static_cast<std::size_t>(length));
    };
    if (pixels) {
        stbi_write_png_to_func(append, &png, width, height, channels, pixels.get(), 0);
    }
    return png;
}

void mend_normals(Mesh& mesh) {
    if (mesh.normals.empty()) {
        return;
    }
    const std::vector<Vec3> from_shape = vertex_normals(mesh.positions, mesh.triangles);
    for (std::size_t vertex = 0; vertex < mesh.normals.size(); ++vertex) {
        for (const Vec3 choice : {mesh.normals[vertex], from_shape[vertex], Vec3{0, 1, 0}}) {
            if (std::isnormal(dot(choice, choice))) {
                mesh.normals[vertex] = normalized(choice);
                break;
            }
        }
    }
}

} // namespace

std::optional<std::string> Draft::read_named(std::string_view name) const {
    const auto file = folder_ ? find_named(*folder_, with_forward_slashes(name)) : std::nullopt;
    try {
        return file ? std::optional(read_within_limit(*file)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

int Draft::add_texture(const std::string& name, std::string_view embedded) {
    const auto known = textures_.emplace(name, absent);
    if (!known.second) {
        return known.first->second;
    }
    const fs::path path = with_forward_slashes(name);
    std::string bytes = embedded.empty() ? read_named(name).value_or("") : std::string(embedded);
    // The only two that glTF takes without an extension.
    if (image_mime_type(bytes) != "image/png" && image_mime_type(bytes) != "image/jpeg") {
        bytes = as_png(bytes, path);
    }
    if (bytes.empty()) {
        warn(
            fmt::format("The texture \"{}\" is missing, or is not a PNG, JPEG, TGA, BMP, PSD or GIF picture. "
                        "Put it beside the model to see it.",
                        as_utf8(path.filename().string())));
        return absent;
    }
    const auto index = static_cast<int>(gltf().textures.size());
    gltf().textures.emplace_back().source = index;
    gltf().textures.back().name = as_utf8(path.stem().string());
    source_.loose_images.push_back({source_.loose_images.size(), image_mime_type(bytes), std::move(bytes)});
    return known.first->second = index;
}

int Draft::add_material(const DraftMaterial& paint) {
    tinygltf::Material& material = gltf().materials.emplace_back();
    const bool textured = paint.colour_texture != absent;
    const Vec3 colour = textured ? Vec3{1, 1, 1} : paint.colour;
    material.name = as_utf8(paint.name);
    material.pbrMetallicRoughness.baseColorFactor = {saturated(colour.x), saturated(colour.y),
                                                     saturated(colour.z), saturated(paint.opacity)};
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.baseColorTexture.index = paint.colour_texture;
    material.normalTexture.index = paint.normal_texture;
    material.alphaMode = paint.opacity < 1 ? "BLEND" : textured && paint.cut_out ? "MASK" : "OPAQUE";
    return static_cast<int>(gltf().materials.size()) - 1;
}

void Draft::add_primitive(tinygltf::Mesh& mesh, PlainPrimitive plain) {
    mend_normals(plain.mesh);
    for (std::array<float, 4>& colour : plain.colours) {
        std::transform(colour.begin(), colour.end(), colour.begin(), saturated);
    }
    if (plain.material != absent) {
        const tinygltf::Material& material = entry(gltf().materials, plain.material, "material");
        if (material.pbrMetallicRoughness.baseColorTexture.index != absent ||
            material.normalTexture.index != absent) {
            plain.uvs.resize(plain.mesh.positions.size());
        }
    }
    mesh.primitives.push_back(store_primitive(gltf(), plain));
}

Imported Draft::finish() {
    source_.json = json_of(gltf());
    return {document_bytes(source_, gltf(), GltfForm::binary), warnings_};
}

std::string as_utf8(std::string_view text) {
    try {
        return decode_text(text, "");
    } catch (const InputError&) {
        std::string wide;
        for (const char letter : text) {
            const auto code = static_cast<unsigned char>(letter);
            wide += code < 0x80
                        ? std::string{letter}
                        : std::string{static_cast<char>(0xC0 | code >> 6), static_cast<char>(code & 0xBF)};
        }
        return wide;
    }
}

} // namespace weightroom
