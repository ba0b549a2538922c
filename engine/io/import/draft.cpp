#include "engine/io/import/draft.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <strings.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/io/text_file.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// In order of name, so that a search gives the same answer every time.
std::vector<fs::path> entries_of(const fs::path& folder) {
    std::error_code unreadable;
    std::vector<fs::path> entries;
    for (fs::directory_iterator at(folder, unreadable); !unreadable && at != fs::directory_iterator();
         at.increment(unreadable)) {
        entries.push_back(at->path());
    }
    std::sort(entries.begin(), entries.end());
    return entries;
}

std::optional<fs::path> file_in_any_case(const fs::path& folder, const fs::path& name) {
    for (const fs::path& file : entries_of(folder)) {
        if (::strcasecmp(file.filename().c_str(), name.c_str()) == 0) {
            return file;
        }
    }
    return std::nullopt;
}

std::optional<fs::path> find_named(const ModelFolder& bounds, const fs::path& name) {
    const fs::path folder = bounds.path.empty() ? "." : bounds.path;
    std::error_code ignored;
    for (auto first = name.begin(); first != name.end(); ++first) {
        fs::path file = folder;
        std::for_each(first, name.end(), [&](const fs::path& part) { file /= part; });
        if (bounds.allows(file) && fs::is_regular_file(file, ignored)) {
            return file;
        }
    }
    std::optional<fs::path> found = file_in_any_case(folder, name.filename());
    for (const fs::path& inner : entries_of(folder)) {
        if (!found && fs::is_directory(inner, ignored)) {
            found = file_in_any_case(inner, name.filename());
        }
    }
    return found && bounds.allows(*found) ? found : std::nullopt;
}

fs::path with_forward_slashes(std::string_view name) {
    std::string path(name);
    std::replace(path.begin(), path.end(), '\\', '/');
    return path;
}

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

float within_unit(float value) {
    return std::fmin(1.0F, std::fmax(0.0F, value));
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
    material.pbrMetallicRoughness.baseColorFactor = {within_unit(colour.x), within_unit(colour.y),
                                                     within_unit(colour.z), within_unit(paint.opacity)};
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.baseColorTexture.index = paint.colour_texture;
    material.normalTexture.index = paint.normal_texture;
    material.alphaMode = paint.opacity < 1 ? "BLEND" : textured && paint.cut_out ? "MASK" : "OPAQUE";
    return static_cast<int>(gltf().materials.size()) - 1;
}

void Draft::add_primitive(tinygltf::Mesh& mesh, PlainPrimitive plain) {
    mend_normals(plain.mesh);
    for (std::array<float, 4>& colour : plain.colours) {
        std::transform(colour.begin(), colour.end(), colour.begin(), within_unit);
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
