#pragma once

// As much of a glTF material as says what colour a surface is.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/io/model.h"

namespace weightroom {

/// Linear light, 0 to 1.
struct Rgba {
    float red = 1;
    float green = 1;
    float blue = 1;
    float alpha = 1;
};

/// A place in an image: (0, 0) is its top left corner and (1, 1) its bottom right.
struct Uv {
    float u = 0;
    float v = 0;
};

enum class Wrap : std::uint8_t { repeat, mirror, clamp };
enum class Filter : std::uint8_t { nearest, linear };

struct Sampling {
    Wrap across = Wrap::repeat;
    Wrap down = Wrap::repeat;
    Filter enlarged = Filter::linear;
    Filter reduced = Filter::linear;
    std::optional<Filter> between_mipmaps = Filter::linear; ///< Nothing, to use the full image alone.
};

/// How a material lays an image on a mesh.
struct Texture {
    std::size_t image = 0; ///< In Materials::images.
    Sampling sampling;
    int uv_set = 0;
    Affine uv_transform; ///< Of (u, v, 0).
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

struct Material {
    Rgba colour;
    std::optional<Texture> texture;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false; ///< Its light is painted in, as in a toon or a scan.
    bool takes_vertex_colours = true;
};

/// An image as its file holds it.
struct EncodedImage {
    std::string label; ///< For messages: its name in quotes, or its number.
    std::string bytes;
};

struct Materials {
    std::vector<std::optional<Material>> by_index; ///< Nothing for one that is damaged.
    std::vector<EncodedImage> images;              ///< Those that the materials use, each once.
};

} // namespace weightroom
