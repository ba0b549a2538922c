#include "assets/characters/characters.h"

#include <algorithm>
#include <utility>

#include "assets/characters/anatomy.h"
#include "assets/characters/skeletons.h"

namespace weightroom {
namespace {

using namespace modelling;

constexpr float stub_length = 0.085F; ///< Of forearm below the close-up hand's wrist.

void stand_on_ground(Cage& cage) {
    for (Vec3& point : cage.points) {
        point.y = std::max(point.y, 0.0F);
    }
}

Mesh human_skin() {
    const Shape body = Clay(trunk_shape())
                           .add(head_shape(), 0.025F)
                           .add(arm_shape(), 0.022F)
                           .add(leg_shape(), 0.02F)
                           .shape();
    Cage cage;
    const Sockets sockets = add_trunk(cage);
    add_head(cage, sockets.neck);
    add_arm(cage, sockets.arm);
    add_leg(cage, sockets.leg);
    fit(cage, body, 8);
    cage = subdivided(cage);
    fit(cage, body, 3);
    polish(cage, 2);
    for (const auto& relief : {trunk_relief(), head_relief(), arm_relief(), leg_relief()}) {
        emboss(cage, relief);
    }
    stand_on_ground(cage);
    return mesh_of(cage);
}

Mesh hand_skin() {
    const Shape below_cut{[](Vec3 point) { return point.y + stub_length; },
                          {{-1, -1, -1}, {1, -stub_length, 1}}};
    const Shape hand = Clay(hand_shape()).carve(below_cut, 0.008F).shape();
    const auto forearm =
        slices(hand, {{.centre = {0, 0.004F - stub_length, 0}}, {.centre = {0, -0.012F, 0}, .steps = 6}},
               arm_edges, {1, 0, 0});
    Cage cage;
    Loop end = add_points(cage, forearm.front());
    add_hand(cage, extend(cage, end, std::span(forearm).subspan(1)).back(), {});
    std::reverse(end.begin(), end.end());
    std::rotate(end.begin(), end.begin() + 1, end.end());
    cap(cage, end, 6);
    fit(cage, hand, 8);
    for (int level = 0; level < 2; ++level) {
        cage = subdivided(cage);
        fit(cage, hand, 3);
    }
    polish(cage, 2);
    emboss(cage, hand_relief());
    return mesh_of(cage);
}

Rig unbound(Mesh mesh, Skeleton skeleton) {
    Weights weights(mesh.positions.size());
    return {std::move(mesh), std::move(skeleton), std::move(weights)};
}

} // namespace

std::string_view name_of(Character character) {
    return character == Character::human ? "human" : "hand";
}

Rig make_character(Character character) {
    return character == Character::human ? unbound(human_skin(), human_skeleton())
                                         : unbound(hand_skin(), hand_skeleton(0.01F - stub_length));
}

} // namespace weightroom
