#include "assets/characters/skins.h"

#include <algorithm>

#include "assets/characters/anatomy.h"

namespace weightroom::modelling {
namespace {

/// Where so many forms meet that their fillets would show.
constexpr std::array meeting_places{
    Ball{{0.171F, 1.385F, -0.012F}, 0.13F}, // The shoulder and armpit.
    Ball{{0, 1.535F, 0.045F}, 0.04F},       // The top of the throat.
    Ball{{0.05F, 1.51F, -0.015F}, 0.08F},   // The root of the neck.
    Ball{{0.07F, 1.64F, -0.02F}, 0.055F},   // Round the ear.
    Ball{{0, 0.84F, -0.02F}, 0.08F},        // The crotch.
    Ball{{0.11F, 0.01F, 0.01F}, 0.06F},     // The arch of the foot.
};

} // namespace

Cage human_cage() {
    const Shape body = Clay(trunk_shape())
                           .add(head_shape(), 0.035F)
                           .add(arm_shape(), 0.036F)
                           .add(leg_shape(), 0.035F)
                           .shape();
    Cage cage;
    const Sockets sockets = add_trunk(cage);
    add_head(cage, sockets.neck);
    add_arm(cage, sockets.arm);
    add_leg(cage, sockets.leg);
    fit(cage, body, 8);
    cage = subdivided(cage);
    fit(cage, body, 3);
    polish(cage, 1);
    soften(cage, meeting_places);
    for (const auto& relief : {trunk_relief(), head_relief(), arm_relief(), leg_relief()}) {
        emboss(cage, relief);
    }
    polish(cage, 1);
    stand_on_ground(cage);
    return cage;
}

Mesh hand_skin() {
    const Shape hand = Clay(hand_shape()).carve(beyond({0, -stub_length, 0}, {0, -1, 0}), 0.012F).shape();
    const auto forearm =
        slices(hand, {{.centre = {0, 0.004F - stub_length, 0}}, {.centre = {0, -0.012F, 0}, .steps = 6}},
               arm_edges, {1, 0, 0});
    Cage cage;
    Loop end = add_points(cage, forearm.front());
    add_hand(cage, extend(cage, end, std::span(forearm).subspan(1)).back(), {}, 4);
    std::reverse(end.begin(), end.end());
    std::rotate(end.begin(), end.begin() + 1, end.end());
    cap(cage, end, 6);
    fit(cage, hand, 8);
    cage = subdivided(cage);
    fit(cage, hand, 3);
    cage = subdivided(cage);
    cage.freedom.assign(cage.points.size(), 0); // It is now fine enough to fit between the fingers too.
    fit(cage, hand, 6);
    soften(cage, std::array{Ball{{0, 0.1F, 0.005F}, 0.055F}});
    polish(cage, 1);
    emboss(cage, hand_relief());
    emboss(cage, close_up_relief());
    polish(cage, 1);
    return mesh_of(cage);
}

} // namespace weightroom::modelling
