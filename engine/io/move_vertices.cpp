#include <algorithm>

#include "engine/io/accessor.h"
#include "engine/io/primitive.h"
#include "engine/io/rig_layout.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

/// Moves the normals or the tangents, and their morph offsets. They stay unit length, and an offset is scaled
/// as its direction is.
void move_directions(tinygltf::Model& gltf, tinygltf::Primitive& primitive, const std::string& name,
                     const Affine& matrix) {
    const auto base = primitive.attributes.find(name);
    if (base == primitive.attributes.end()) {
        return;
    }
    const bool has_sign = name == "TANGENT";
    const int type = has_sign ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3;
    const std::vector<double> read = read_numbers(gltf, base->second, type, "normals or tangents");
    std::vector<float> numbers;
    std::vector<float> lengths;
    for (std::size_t at = 0; at < read.size(); at += has_sign ? 4 : 3) {
        const Vec3 moved =
            transform_direction(matrix, {static_cast<float>(read[at]), static_cast<float>(read[at + 1]),
                                         static_cast<float>(read[at + 2])});
        const bool usable = std::isnormal(length(moved));
        const Vec3 unit = usable ? normalized(moved) : Vec3{0, 1, 0};
        lengths.push_back(usable ? length(moved) : 1);
        numbers.insert(numbers.end(), {unit.x, unit.y, unit.z});
        if (has_sign) {
            numbers.push_back((read[at + 3] < 0) == mirrors(matrix) ? 1 : -1);
        }
    }
    constexpr int target = TINYGLTF_TARGET_ARRAY_BUFFER;
    base->second =
        store_accessor(gltf, {.bytes = std::as_bytes(std::span(numbers)), .type = type, .target = target});
    for (auto& morph : primitive.targets) {
        if (const auto found = morph.find(name); found != morph.end()) {
            std::vector<Vec3> offsets =
                as_vectors(read_finite(gltf, found->second, TINYGLTF_TYPE_VEC3, "morph offsets"));
            for (std::size_t vertex = 0; vertex < std::min(offsets.size(), lengths.size()); ++vertex) {
                offsets[vertex] = transform_direction(matrix, offsets[vertex]) / lengths[vertex];
            }
            found->second = store_positions(gltf, offsets);
        }
    }
}

void move_places(tinygltf::Model& gltf, std::map<std::string, int>& attributes, const Affine& matrix) {
    if (const auto found = attributes.find("POSITION"); found != attributes.end()) {
        std::vector<Vec3> places =
            as_vectors(read_finite(gltf, found->second, TINYGLTF_TYPE_VEC3, "positions"));
        for (Vec3& place : places) {
            place = transform_point(matrix, place);
        }
        found->second = store_positions(gltf, places);
    }
}

/// Stores the run's triangles as they are in upright space, where they face outward.
void rewind_triangles(const Model& model, const SourcePrimitive& run, tinygltf::Primitive& primitive,
                      tinygltf::Model& gltf) {
    std::vector<Triangle> triangles;
    for (const auto& [a, b, c] : model.rig.mesh.triangles) {
        if (const VertexId first = run.first_vertex; a >= first && a - first < run.vertex_count) {
            triangles.push_back(mirrors(model.upright) ? Triangle{a - first, c - first, b - first}
                                                       : Triangle{a - first, b - first, c - first});
        }
    }
    if (!triangles.empty()) {
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.indices = store_triangles(gltf, triangles);
    }
}

} // namespace

void move_vertices(const Model& model, const SourcePart& part, const Affine& matrix, tinygltf::Model& gltf) {
    if (matrix == Affine{}) {
        return;
    }
    const Affine back = inverse(matrix);
    const Affine for_normals{
        {back.x.x, back.y.x, back.z.x}, {back.x.y, back.y.y, back.z.y}, {back.x.z, back.y.z, back.z.z}, {}};
    tinygltf::Mesh& mesh = own_mesh(gltf, part.node);
    for (const SourcePrimitive& run : part.primitives) {
        tinygltf::Primitive& primitive = mesh.primitives[run.index];
        move_places(gltf, primitive.attributes, matrix);
        for (auto& morph : primitive.targets) {
            move_places(gltf, morph, {matrix.x, matrix.y, matrix.z, {}});
        }
        move_directions(gltf, primitive, "NORMAL", for_normals);
        move_directions(gltf, primitive, "TANGENT", matrix);
        if (mirrors(matrix)) {
            rewind_triangles(model, run, primitive, gltf);
        }
    }
}

} // namespace weightroom
