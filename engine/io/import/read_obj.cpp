// Assimp reads OBJ too, but gives each corner a vertex of its own and so loses the file's numbering.

#include <algorithm>
#include <charconv>
#include <set>

#include "engine/io/import/mtl.h"
#include "engine/io/import/polygon.h"
#include "engine/io/import/statements.h"
#include "engine/io/limits.h"

namespace weightroom {
namespace {

using Index = std::uint32_t;
constexpr Index none = ~Index{0};

/// A face's corner: its places in the file's three lists.
struct Corner {
    Index position = none;
    Index uv = none;
    Index normal = none;
    auto operator<=>(const Corner&) const = default;
};

/// The faces of one material in one object, which become one primitive.
struct Patch {
    std::size_t object = 0;
    std::string material;
    std::vector<Corner> corners; ///< Three for each triangle.
};

struct ObjFile {
    std::vector<Vec3> positions;
    /// Empty if no vertex has one; else as far as the last that has.
    std::vector<std::array<float, 4>> colours;
    std::vector<std::array<float, 2>> uvs;
    std::vector<Vec3> normals;
    std::vector<std::string> objects{""};
    std::vector<Patch> patches;
    std::vector<std::string> libraries;
};

constexpr std::array<float, 4> white{1, 1, 1, 1};

/// Scanners and Blender write vertex colours in sRGB, and glTF's are linear.
float linear_light(float srgb) {
    return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

class ObjParser {
public:
    explicit ObjParser(std::string_view text) : statement_(text) {}

    ObjFile parse() && {
        while (statement_.next()) {
            const std::string_view keyword = statement_.keyword();
            if (keyword == "v") {
                add_vertex();
            } else if (keyword == "vt") {
                file_.uvs.push_back({number(0), 1 - (statement_.words().size() > 1 ? number(1) : 0)});
            } else if (keyword == "vn") {
                add_normal();
            } else if (keyword == "f") {
                add_face();
            } else if (keyword == "o") {
                file_.objects.emplace_back(statement_.from_word(0));
            } else if (keyword == "usemtl") {
                material_ = statement_.from_word(0);
            } else if (keyword == "mtllib") {
                file_.libraries.emplace_back(statement_.from_word(0));
            }
        }
        return std::move(file_);
    }

private:
    Unreadable refusal(std::string_view cause) const {
        return damaged(fmt::format("line {} {}", statement_.line(), as_utf8(cause)));
    }

    float number(std::size_t at) const {
        constexpr std::size_t longest_shown = 40;
        if (at >= statement_.words().size()) {
            throw refusal("has too few numbers");
        }
        const std::string_view word = statement_.words()[at];
        if (const auto value = number_in(word)) {
            return *value;
        }
        throw refusal(
            fmt::format("has \"{}\", which is not a number such as 0.5", word.substr(0, longest_shown)));
    }

    void add_vertex() {
        check_limit(file_.positions.size() + 1, vertex_limit);
        file_.positions.push_back({number(0), number(1), number(2)});
        if (statement_.words().size() >= 6) {
            // Some scanners count a colour up to 255.
            const float full = std::max({number(3), number(4), number(5)}) > 1 ? 255 : 1;
            file_.colours.resize(file_.positions.size(), white);
            file_.colours.back() = {linear_light(number(3) / full), linear_light(number(4) / full),
                                    linear_light(number(5) / full), 1};
        }
    }

    /// Exporters write "nan" for a face with no area. Such a normal is later taken from the shape.
    void add_normal() {
        Vec3& normal = file_.normals.emplace_back();
        if (const auto& words = statement_.words(); words.size() >= 3) {
            normal = {number_in(words[0]).value_or(NAN), number_in(words[1]).value_or(NAN),
                      number_in(words[2]).value_or(NAN)};
        }
    }

    /// Takes the text up to the next slash off the word. It counts from 1, or back from the end if negative.
    Index take_index(std::string_view& word, std::size_t count, std::string_view what) const {
        const std::string_view digits = word.substr(0, word.find('/'));
        word.remove_prefix(std::min(word.size(), digits.size() + 1));
        if (digits.empty() || (count == 0 && what != "vertex")) {
            return none;
        }
        std::int32_t given = 0;
        if (std::from_chars(digits.begin(), digits.end(), given).ptr != digits.end()) {
            throw refusal("has a corner that is not written as 1, 1/2, 1//3 or 1/2/3");
        }
        const auto size = static_cast<std::int64_t>(count);
        const std::int64_t index = given < 0 ? size + given : given - 1;
        if (index < 0 || index >= size) {
            throw refusal(fmt::format("uses {} {}, and only {} come before it", what, given, count));
        }
        return static_cast<Index>(index);
    }

    void add_face() {
        corners_.clear();
        places_.clear();
        order_.clear();
        for (std::string_view word : statement_.words()) {
            const Corner corner{take_index(word, file_.positions.size(), "vertex"),
                                take_index(word, file_.uvs.size(), "UV"),
                                take_index(word, file_.normals.size(), "normal")};
            if (corner.position == none) {
                throw refusal("has a corner with no vertex");
            }
            order_.push_back(static_cast<VertexId>(corners_.size()));
            corners_.push_back(corner);
            places_.push_back(file_.positions[corner.position]);
        }
        if (corners_.size() < 3) {
            throw refusal("has a face with fewer than three corners");
        }
        check_limit(triangle_count_ += corners_.size() - 2, triangle_limit);
        std::vector<Triangle> triangles;
        triangulate(order_, places_, triangles);
        std::vector<Corner>& corners = patch().corners;
        for (const Triangle& triangle : triangles) {
            corners.insert(corners.end(),
                           {corners_[triangle[0]], corners_[triangle[1]], corners_[triangle[2]]});
        }
    }

    Patch& patch() {
        const std::size_t object = file_.objects.size() - 1;
        const auto found = patch_of_.try_emplace({object, material_}, file_.patches.size());
        if (found.second) {
            file_.patches.push_back({object, material_});
        }
        return file_.patches[found.first->second];
    }

    Statements statement_;
    ObjFile file_;
    std::string material_;
    std::map<std::pair<std::size_t, std::string>, std::size_t> patch_of_;
    std::size_t triangle_count_ = 0;
    std::vector<Corner> corners_;
    std::vector<Vec3> places_;
    std::vector<VertexId> order_;
};

/// For each patch, its vertices in order. A vertex that no face uses stays behind its neighbour in the file,
/// so that those after it keep their numbers.
std::vector<std::vector<Corner>> vertices_of_patches(const ObjFile& file) {
    std::vector<std::vector<Corner>> vertices(file.patches.size());
    std::vector<Index> user(file.positions.size(), none);
    for (Index patch = 0; patch < vertices.size(); ++patch) {
        vertices[patch] = file.patches[patch].corners;
        for (const Corner& corner : vertices[patch]) {
            user[corner.position] = patch;
        }
    }
    Index neighbour = 0;
    for (Index position = 0; position < user.size(); ++position) {
        if (user[position] == none) {
            vertices[neighbour].push_back({.position = position});
        } else {
            neighbour = user[position];
        }
    }
    std::size_t total = 0;
    for (std::vector<Corner>& list : vertices) {
        std::sort(list.begin(), list.end());
        list.erase(std::unique(list.begin(), list.end()), list.end());
        check_limit(total += list.size(), vertex_limit);
    }
    return vertices;
}

/// One vertex for each position comes first, and then the further copies that seams need.
std::vector<VertexId> numbering_of(const std::vector<Corner>& sorted) {
    std::vector<VertexId> numbers(sorted.size());
    VertexId next = 0;
    for (const bool copies : {false, true}) {
        for (std::size_t at = 0; at < sorted.size(); ++at) {
            if (copies == (at > 0 && sorted[at - 1].position == sorted[at].position)) {
                numbers[at] = next++;
            }
        }
    }
    return numbers;
}

/// What `list` holds for each vertex, or nothing if no vertex has an entry in it.
template <typename Item>
std::vector<Item> gathered(const std::vector<Item>& list, Index Corner::*index,
                           const std::vector<Corner>& vertices, const std::vector<VertexId>& numbers,
                           Item otherwise = {}) {
    std::vector<Item> items;
    for (std::size_t at = 0; at < vertices.size(); ++at) {
        if (vertices[at].*index < list.size()) {
            items.resize(vertices.size(), otherwise);
            items[numbers[at]] = list[vertices[at].*index];
        }
    }
    return items;
}

PlainPrimitive primitive_of(const ObjFile& file, const Patch& patch, const std::vector<Corner>& vertices) {
    const std::vector<VertexId> numbers = numbering_of(vertices);
    PlainPrimitive plain{.mesh = {gathered(file.positions, &Corner::position, vertices, numbers),
                                  gathered(file.normals, &Corner::normal, vertices, numbers)},
                         .uvs = gathered(file.uvs, &Corner::uv, vertices, numbers),
                         .colours = gathered(file.colours, &Corner::position, vertices, numbers, white)};
    plain.mesh.triangles.resize(patch.corners.size() / 3);
    for (std::size_t at = 0; at < patch.corners.size(); ++at) {
        const auto vertex = std::lower_bound(vertices.begin(), vertices.end(), patch.corners[at]);
        plain.mesh.triangles[at / 3][at % 3] = numbers[static_cast<std::size_t>(vertex - vertices.begin())];
    }
    return plain;
}

MaterialNames read_libraries(const ObjFile& file, Draft& draft) {
    MaterialNames materials;
    for (const std::string& name : std::set(file.libraries.begin(), file.libraries.end())) {
        const std::size_t known = materials.size();
        if (const auto bytes = draft.read_named(name)) {
            read_mtl(*bytes, name, draft, materials);
        }
        if (materials.size() == known) {
            draft.warn(fmt::format(
                "The material file \"{}\" is missing or empty. Put it beside the model to see its colours.",
                as_utf8(name)));
        }
    }
    return materials;
}

} // namespace

Imported import_obj(std::string_view text, const Folder& folder) {
    const ObjFile file = ObjParser(text).parse();
    if (file.patches.empty()) {
        throw Unreadable(
            "this OBJ file has no faces. Export the model as polygons, and not as curves or points.");
    }
    Draft draft(folder);
    const MaterialNames materials = read_libraries(file, draft);
    const std::vector<std::vector<Corner>> vertices = vertices_of_patches(file);
    std::vector<Node> nodes;
    for (std::size_t at = 0; at < file.patches.size(); ++at) {
        const Patch& patch = file.patches[at];
        if (at == 0 || patch.object != file.patches[at - 1].object) {
            nodes.push_back({.name = as_utf8(file.objects[patch.object])});
            draft.gltf().meshes.emplace_back().name = nodes.back().name;
        }
        PlainPrimitive plain = primitive_of(file, patch, vertices[at]);
        const auto material = materials.find(patch.material);
        plain.material = material == materials.end() ? absent : material->second;
        draft.add_primitive(draft.gltf().meshes.back(), std::move(plain));
    }
    store_nodes(draft.gltf(), nodes);
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        draft.gltf().nodes[node].mesh = static_cast<int>(node);
    }
    return draft.finish();
}

} // namespace weightroom
