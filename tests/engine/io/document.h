#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "engine/io/model.h"

namespace weightroom::test {

using Json = nlohmann::json;

/// A glTF file put together by hand, with none of the engine's code.
struct Document {
    Json json;
    std::string binary;

    /// Appends the numbers as a buffer view, and gives its index.
    template <typename Number>
    std::size_t add_view(const std::vector<Number>& numbers) {
        return add_bytes({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
    }
    std::size_t add_bytes(std::string_view bytes);

    /// Appends an accessor of that type ("VEC3") over a new view, and gives its index.
    template <typename Number>
    std::size_t add(const std::string& type, const std::vector<Number>& numbers, bool normalized = false) {
        constexpr int whole = (sizeof(Number) == 1   ? 5120
                               : sizeof(Number) == 2 ? 5122
                                                     : 5124) +
                              std::is_unsigned_v<Number>;
        return add_accessor(type, add_view(numbers), std::is_floating_point_v<Number> ? 5126 : whole,
                            numbers.size(), normalized);
    }
    std::size_t add_accessor(const std::string& type, std::size_t view, int component, std::size_t numbers,
                             bool normalized);

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    Json& attribute(const std::string& name) { return primitive()["attributes"][name]; }

    std::string glb() const;
    Model read() const;
};

/// A unit-wide strip up the Y axis. Vertices 0 and 1 lie at y = 0, 2 and 3 at y = 1, 4 and 5 at y = 2, the
/// even ones at x = -0.5. Node 0 is the joint "base" at the origin, node 1 the joint "upper" at y = 1, and
/// node 2 the mesh. The middle vertices are weighted half to each. Accessors 0 to 4: positions, indices,
/// joints, weights, inverse binds.
Document strip_document();

/// The JSON and the binary chunk of a GLB file.
Document split_glb(const std::filesystem::path& file);

/// The text of the InputError that reading gives, or empty if it gives none.
std::string refusal_of(const std::filesystem::path& file);

/// The same for a file's bytes, where a model need have no skeleton.
std::string refusal_of_bytes(std::string_view bytes);

inline bool says(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// The skin in the world, by the definition of linear blending.
std::vector<Vec3> blended(const Model& model, std::span<const Affine> matrices);

inline bool near(Vec3 a, Vec3 b, float tolerance = 1e-5F) {
    return distance(a, b) <= tolerance;
}

} // namespace weightroom::test
