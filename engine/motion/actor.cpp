#include "engine/motion/actor.h"

#include <fmt/core.h>

namespace weightroom::motion {
namespace {

struct Landmark {
    std::string_view name;
    Vec3 place;
};

/// Each joint hangs from the one before. The last landmark is only a tip. Returns the last joint.
JointId add_run(Skeleton& skeleton, std::optional<JointId> parent, std::string_view side,
                const std::vector<Landmark>& run) {
    const auto sided = [&](Vec3 place) {
        return Vec3{side == "Right" ? -place.x : place.x, place.y, place.z};
    };
    for (std::size_t at = 0; at + 1 < run.size(); ++at) {
        skeleton.joints.push_back({.name = fmt::format("{}{}", side, run[at].name),
                                   .parent = parent,
                                   .head = sided(run[at].place),
                                   .tips = {sided(run[at + 1].place)}});
        parent = static_cast<JointId>(skeleton.size() - 1);
    }
    return *parent;
}

void add_digit(Skeleton& skeleton, JointId hand, std::string_view side, const Landmark& base, Vec3 bone) {
    const auto name = [&](int number) { return fmt::format("Hand{}{}", base.name, number); };
    add_run(skeleton, hand, side,
            {{name(1), base.place},
             {name(2), base.place + bone},
             {name(3), base.place + bone * 1.7F},
             {"", base.place + bone * 2.3F}});
}

} // namespace

Skeleton actor_skeleton() {
    constexpr float arm_y = 1.66F;
    Skeleton skeleton;
    const JointId hips = add_run(skeleton, {}, "", {{"Hips", {0, 1.15F, 0}}, {"", {0, 1.27F, 0}}});
    const JointId chest = add_run(skeleton, hips, "",
                                  {{"Spine", {0, 1.27F, 0}}, {"Spine1", {0, 1.47F, 0}}, {"", {0, 1.7F, 0}}});
    add_run(skeleton, chest, "", {{"Neck", {0, 1.7F, 0}}, {"Head", {0, 1.81F, 0.01F}}, {"", {0, 2, 0.01F}}});
    for (const std::string_view side : {"Left", "Right"}) {
        const JointId hand = add_run(skeleton, chest, side,
                                     {{"Shoulder", {0.04F, arm_y, 0}},
                                      {"Arm", {0.21F, arm_y, 0}},
                                      {"ForeArm", {0.53F, arm_y, 0}},
                                      {"Hand", {0.82F, arm_y, 0}},
                                      {"", {0.92F, arm_y, 0}}});
        add_digit(skeleton, hand, side, {"Thumb", {0.85F, arm_y - 0.012F, 0.025F}},
                  {0.034F, -0.014F, 0.026F});
        float across = 0.036F;
        for (const std::string_view finger : {"Index", "Middle", "Ring", "Pinky"}) {
            add_digit(skeleton, hand, side, {finger, {0.92F, arm_y, across}}, {0.045F, 0, 0});
            across -= 0.024F;
        }
        add_run(skeleton, hips, side,
                {{"UpLeg", {0.11F, 1.11F, 0}},
                 {"Leg", {0.11F, 0.72F, 0.005F}},
                 {"Foot", {0.11F, 0.09F, -0.01F}},
                 {"ToeBase", {0.11F, 0.02F, 0.18F}},
                 {"", {0.11F, 0, 0.26F}}});
    }
    return skeleton;
}

} // namespace weightroom::motion
