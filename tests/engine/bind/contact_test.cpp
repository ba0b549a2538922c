// Limbs that are merely close, or that touch, share no weight.

#include <doctest/doctest.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/pose.h"
#include "tests/engine/bind/shapes.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

constexpr float thigh_radius = 0.1F;
constexpr float hand_radius = 0.03F;

/// Joint 0 is a thigh, 1 a trunk, 2 an arm and 3 a hand that hangs `gap` from the thigh. The hand's vertices
/// come last, and `joined` makes it all one skin.
Rig hand_by_thigh(float gap, bool joined) {
    const float x = thigh_radius + gap + hand_radius;
    std::vector<Ring> body{{{0, -0.52F, 0}, 0},
                           {{0, -0.5F, 0}, thigh_radius},
                           {{0, -0.2F, 0}, thigh_radius},
                           {{0, 0.1F, 0}, thigh_radius},
                           {{0, 0.5F, 0}, thigh_radius}};
    std::vector<Ring> arm{{{0.05F, 0.7F, 0}, 0.04F},       {{0.3F, 0.7F, 0}, hand_radius},
                          {{0.35F, 0.4F, 0}, hand_radius}, {{x, 0, 0}, hand_radius},
                          {{x, -0.3F, 0}, hand_radius},    {{x, -0.32F, 0}, 0}};
    Rig rig;
    if (joined) {
        body.insert(body.end(), arm.begin(), arm.end());
        rig.mesh = pipe(body, 8);
    } else {
        body.push_back({{0, 0.75F, 0}, 0});
        rig.mesh = pipe(body, 8);
        append(rig.mesh, pipe(arm, 8));
    }
    rig.skeleton.joints = {{.name = "a", .parent = 1, .head = {0, 0.1F, 0}, .tips = {{0, -0.48F, 0}}},
                           {.name = "b", .head = {0, 0.1F, 0}, .tips = {{0.02F, 0.6F, 0}}},
                           {.name = "c", .parent = 1, .head = {0.35F, 0.4F, 0}, .tips = {{x, 0, 0}}},
                           {.name = "d", .parent = 2, .head = {x, 0, 0}, .tips = {{x, -0.29F, 0}}}};
    return rig;
}

TEST_CASE("a hand by a thigh takes no thigh weight: near it, touching it or pressed into it") {
    for (const bool joined : {true, false}) {
        for (const float gap : {0.01F, 0.001F, 0.0F, -0.01F}) {
            const Rig rig = hand_by_thigh(gap, joined);
            const auto on_hand = [&](VertexId vertex) {
                return vertex + 17 * pipe_sides >= rig.mesh.positions.size();
            };
            for (const BindMethod method : full_methods) {
                INFO(name_of(method), " gap ", gap, " joined ", joined);
                const Weights weights = bound(rig, method);
                CHECK(most_weight(weights, 0, on_hand) == 0);
                CHECK(most_weight(weights, 3, [](VertexId vertex) { return vertex < 25 * pipe_sides; }) == 0);
            }
        }
    }
}

/// The rig as if it had been modelled in the pose.
Rig modelled_in(Rig rig, const Weights& weights, const Pose& pose) {
    const std::vector<Affine> matrices = skinning_matrices(rig.skeleton, pose);
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        Vec3 place;
        for (const auto& [joint, weight] : weights[vertex]) {
            place += transform_point(matrices[joint], rig.mesh.positions[vertex]) * weight;
        }
        rig.mesh.positions[vertex] = place;
    }
    for (JointId joint = 0; joint < rig.skeleton.size(); ++joint) {
        Joint& posed = rig.skeleton.joints[joint];
        posed.head = transform_point(matrices[joint], posed.head);
        for (Vec3& tip : posed.tips) {
            tip = transform_point(matrices[joint], tip);
        }
    }
    return rig;
}

TEST_CASE("a human whose hand rests on the thigh keeps the two apart") {
    const Rig human = make_character(Character::human);
    const Weights apart = bound(human, BindMethod::automatic);
    const JointId thigh = find_joint(human.skeleton, "thigh.L");
    const std::vector<bool> hand = carried_by(human.skeleton, find_joint(human.skeleton, "hand.L"));
    const auto on_hand = [&](VertexId vertex) { return carried_share(apart[vertex], hand) > 0.5F; };
    const auto on_thigh = [&](VertexId vertex) { return weight_of(apart[vertex], thigh) > 0.5F; };
    const auto touches = [&](const Rig& rig) {
        std::vector<Vec3> skin;
        for (VertexId vertex = 0; vertex < apart.size(); ++vertex) {
            if (on_thigh(vertex)) {
                skin.push_back(rig.mesh.positions[vertex]);
            }
        }
        for (VertexId vertex = 0; vertex < apart.size(); vertex += 7) {
            const Vec3 place = rig.mesh.positions[vertex];
            if (on_hand(vertex) && distance(place, skin[nearest_position(skin, place)]) < 0.004F) {
                return true;
            }
        }
        return false;
    };
    Rig resting = human;
    for (int degrees = -20; !touches(resting); --degrees) {
        REQUIRE(degrees > -60);
        resting = modelled_in(
            human, apart,
            pose_of({find_joint(human.skeleton, "upperarm.L"), Axis::bend, static_cast<float>(degrees)}));
    }
    for (const BindMethod method : {BindMethod::automatic, BindMethod::heat, BindMethod::voxel}) {
        CAPTURE(name_of(method));
        CHECK(most_weight(bound(resting, BindSettings{method}), thigh, on_hand) == 0);
    }
}

TEST_CASE("fingers stay apart on a whole body, at the default resolution and at the lowest") {
    const Rig human = make_character(Character::human);
    const Weights painted = bound(human, BindMethod::automatic);
    const std::array<std::string, 4> fingers{"index", "middle", "ring", "pinky"};
    for (const VoxelSettings voxel : {VoxelSettings{}, {.resolution = VoxelSettings::least_resolution}}) {
        const Weights weights = bound(human, {BindMethod::voxel, voxel});
        for (const std::string& finger : fingers) {
            const std::vector<bool> whole =
                carried_by(human.skeleton, find_joint(human.skeleton, finger + "_01.L"));
            const std::vector<bool> end =
                carried_by(human.skeleton, find_joint(human.skeleton, finger + "_02.L"));
            float least = 2;
            for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
                if (carried_share(painted[vertex], end) > 0.1F) {
                    least = std::min(least, carried_share(weights[vertex], whole));
                }
            }
            CHECK_MESSAGE(least == doctest::Approx(1), finger, " at ", voxel.resolution);
        }
    }
}

} // namespace
} // namespace weightroom::test
