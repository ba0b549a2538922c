#pragma once

// Only engine/io includes this.

#include <map>

#include "engine/io/import/import.h"
#include "engine/io/primitive.h"

namespace weightroom {

/// As much of a material as glTF and the older formats agree on.
struct DraftMaterial {
    std::string name;
    Vec3 colour{0.8F, 0.8F, 0.8F}; ///< A colour texture replaces it.
    float opacity = 1;
    bool cut_out = false; ///< Whether the colour texture's alpha makes holes, as for hair.
    int colour_texture = absent;
    int normal_texture = absent;
};

/// A glTF document that an importer is putting together.
class Draft {
public:
    explicit Draft(Folder folder) : folder_(std::move(folder)) {}

    tinygltf::Model& gltf() { return source_.gltf; }
    void warn(std::string warning) { warnings_.push_back(std::move(warning)); }

    /// The bytes of a file that the model names, wherever `find_named` finds it.
    std::optional<std::string> read_named(std::string_view name) const;

    /// The texture for a picture's file, or for `embedded` bytes of that name. TGA, BMP, PSD and GIF become
    /// PNG. Gives `absent`, and warns, if it is missing or is no picture.
    int add_texture(const std::string& name, std::string_view embedded = {});
    int add_material(const DraftMaterial& paint);
    /// Mends what a validator would refuse: normals that are not unit length, colours outside 0..1, and a
    /// texture with no UVs.
    void add_primitive(tinygltf::Mesh& mesh, PlainPrimitive plain);

    Imported finish();

private:
    Folder folder_;
    GltfSource source_;
    std::map<std::string, int> textures_;
    std::vector<std::string> warnings_;
};

/// Old formats name no encoding. Text that is not UTF-8 is taken as Latin-1.
std::string as_utf8(std::string_view text);

} // namespace weightroom
