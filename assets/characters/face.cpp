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

/// How far a place is above the edge loop that runs between the lips, which rises toward the back.
float above_lips(Vec3 place) {
    return place.y - (1.5948F + 0.24F * (0.0978F - place.z));
}

/// The jaw turns on its hinge. The skin has no opening, so the loop between the lips sinks in to make a
/// mouth.
Vec3 jaw_move(Vec3 place) {
    constexpr Vec3 hinge{0, 1.635F, 0.005F};
    constexpr float open_degrees = 12;
    const float blend = 0.004F + 0.04F * smoothstep(0.008F, 0.06F, place.x);
    const float share = smoothstep(blend, -blend, above_lips(place)) * smoothstep(-0.005F, 0.06F, place.z) *
                        smoothstep(1.49F, 1.555F, place.y);
    const float mouth = smoothstep(0.0036F, 0.0014F, std::abs(above_lips(place))) *
                        smoothstep(0.031F, 0.01F, place.x) * smoothstep(0.05F, 0.07F, place.z);
    return transform_point(turn_at(hinge, turn_about({1, 0, 0}, open_degrees * share)), place) - place +
           Vec3{0, 0.003F, -0.024F} * mouth;
}

/// The upper lid comes down over the eye, its fold fills, and the line of the lashes deepens.
Vec3 blink_move(Vec3 place) {
    const float across =
        smoothstep(0.027F, 0.004F, std::abs(place.x - 0.033F)) * smoothstep(0.05F, 0.065F, place.z);
    const float lid = smoothstep(1.651F, 1.664F, place.y) * smoothstep(1.695F, 1.664F, place.y);
    const float edge = smoothstep(0.006F, 0, std::abs(place.y - 1.663F));
    const float lashes = smoothstep(0.005F, 0, std::abs(place.y - 1.6565F));
    const float fold = smoothstep(0.009F, 0, std::abs(place.y - 1.675F));
    return Vec3{0, -0.0075F * lid, 0.0022F * edge - 0.0028F * lashes + 0.002F * fold} * across;
}

/// The corners of the mouth go up, out and back, the lips' line deepens, and the cheeks rise.
Vec3 smile_move(Vec3 place) {
    const float corner = face_bump(place, {0.031F, 1.599F, 0.086F}, {0.036F, 0.032F, 0.045F});
    const float cheek = face_bump(place, {0.044F, 1.628F, 0.077F}, {0.03F, 0.03F, 0.04F});
    const float line = smoothstep(0.0042F, 0.001F, std::abs(above_lips(place))) *
                       smoothstep(0.031F, 0.016F, place.x) * smoothstep(0.05F, 0.07F, place.z);
    return Vec3{0.006F, 0.008F, -0.006F} * corner + Vec3{0.003F, 0.004F, 0.004F} * cheek +
           Vec3{0, 0, -0.003F} * line;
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
    const auto on_crown = [](Vec3 place) { return distance(place, {0, 1.779F, 0}) < 0.02F; };
    if (std::ranges::none_of(mesh.positions, on_crown)) {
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
