#include "assets/characters/face.h"

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/nearest.h"
#include "engine/turns.h"

namespace weightroom {
namespace {

// Each expression is the move of any place on the left half of the face.

float face_bump(Vec3 place, Vec3 centre, Vec3 radii) {
    const Vec3 away = place - centre;
    return smoothstep(1, 0, length({away.x / radii.x, away.y / radii.y, away.z / radii.z}));
}

Vec3 jaw_move(Vec3 place) {
    const float soft = 0.002F + 0.03F * smoothstep(0.015F, 0.06F, place.x);
    const float share = smoothstep(1.596F + soft, 1.596F - soft, place.y) * smoothstep(0, 0.05F, place.z) *
                        smoothstep(1.5F, 1.55F, place.y);
    return transform_point(turn_at({0, 1.635F, 0.005F}, turn_about({1, 0, 0}, 14 * share)), place) - place;
}

Vec3 blink_move(Vec3 place) {
    return Vec3{0, -0.006F, 0.001F} * face_bump(place, {0.032F, 1.668F, 0.083F}, {0.026F, 0.014F, 0.03F});
}

Vec3 smile_move(Vec3 place) {
    return Vec3{0.007F, 0.009F, -0.005F} * face_bump(place, {0.028F, 1.6F, 0.088F}, {0.028F, 0.03F, 0.04F});
}

struct Expression {
    std::string_view name;
    Vec3 (*move)(Vec3);
};

/// The places of the human's skin from the collarbones up.
const std::vector<Vec3>& human_head_places() {
    static const std::vector<Vec3> places = [] {
        constexpr float lowest = 1.48F;
        std::vector<Vec3> head = make_character(Character::human).mesh.positions;
        std::erase_if(head, [](Vec3 place) { return place.y < lowest; });
        return head;
    }();
    return places;
}

/// The mesh's vertices that lie on those places. None, unless there is one on every place.
std::vector<VertexId> human_head_vertices(const Mesh& mesh) {
    constexpr float rounding = 2e-5F; // Metres: a stored character may be from another build.
    // Most meshes are ruled out before the human need be generated.
    if (std::ranges::none_of(mesh.positions, [](Vec3 place) {
            return distance(place, {0, 1.779F, 0}) < 0.02F;
        })) {
        return {};
    }
    const std::vector<Vec3>& head = human_head_places();
    const PlaceIndex index(head);
    std::vector<bool> met(head.size());
    std::vector<VertexId> vertices;
    for (VertexId vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (const auto place = index.nearest_within(mesh.positions[vertex], rounding)) {
            met[*place] = true;
            vertices.push_back(vertex);
        }
    }
    return std::find(met.begin(), met.end(), false) == met.end() ? vertices : std::vector<VertexId>();
}

BlendShape expression_on(const Mesh& mesh, std::span<const VertexId> head, const Expression& expression) {
    constexpr float least_move = 1e-5F; // Metres.
    BlendShape shape{std::string(expression.name)};
    for (const VertexId vertex : head) {
        const Vec3 place = mesh.positions[vertex];
        Vec3 offset = expression.move({std::abs(place.x), place.y, place.z});
        offset.x = place.x > 0 ? offset.x : place.x < 0 ? -offset.x : 0;
        if (length(offset) > least_move) {
            shape.vertices.push_back(vertex);
            shape.offsets.push_back(offset);
        }
    }
    return shape;
}

} // namespace

BlendShapes character_shapes(const Mesh& mesh) {
    constexpr std::array expressions{Expression{"Jaw", jaw_move}, Expression{"Blink", blink_move},
                                     Expression{"Smile", smile_move}};
    const std::vector<VertexId> head = human_head_vertices(mesh);
    BlendShapes shapes;
    for (std::size_t at = 0; !head.empty() && at < expressions.size(); ++at) {
        shapes.push_back(std::make_shared<const BlendShape>(expression_on(mesh, head, expressions[at])));
    }
    return shapes;
}

} // namespace weightroom
