#include <doctest/doctest.h>

#include "tests/engine/motion/measures.h"
#include "tests/support/worse.h"

namespace weightroom::test {
namespace {

/// The most that the middle one of three joints is bent in any frame.
float deepest_bend(const Rig& rig, StressClip clip, const std::array<std::string_view, 3>& joints) {
    const Take take = stress_take(rig.mesh, rig.skeleton, clip).value();
    float most = 0;
    for (std::size_t frame = 0; frame < take.frames.size(); ++frame) {
        most = worse_of(most, degrees_between(way_in(take, rig.skeleton, joints[0], joints[1], frame),
                                              way_in(take, rig.skeleton, joints[1], joints[2], frame)));
    }
    return most;
}

TEST_CASE("each stress clip loops with no jump, and keeps its planted feet still") {
    const Rig human = make_character(Character::human);
    for (const StressClip clip : all_stress_clips) {
        CAPTURE(name_of(clip));
        const Take take = stress_take(human.mesh, human.skeleton, clip).value();
        CHECK(take.frames.front() == take.frames.back());
        CHECK(foot_slide(take, human.skeleton) < 1e-4F);
        CHECK(widest_gap(take, human.skeleton) < 1e-4F);
        const std::size_t count = take.frames.size() - 1;
        float sharpest = 0;
        for (const std::string_view name : {"shin.L", "toe.R", "index_03.L", "head"}) {
            const auto place = [&](std::size_t frame) {
                return head_in(take, human.skeleton, name, frame % count);
            };
            for (std::size_t frame = 0; frame < count; ++frame) {
                sharpest = worse_of(sharpest, length(place(frame + 2) - place(frame + 1) * 2 + place(frame)));
            }
        }
        CHECK(sharpest * take.frames_per_second * take.frames_per_second < 50); // Five times gravity.
    }
}

TEST_CASE("the stress clips take joints to where skin fails") {
    const Rig human = make_character(Character::human);
    CHECK(deepest_bend(human, StressClip::walk, {"thigh.R", "shin.R", "foot.R"}) > 50);
    CHECK(deepest_bend(human, StressClip::squat, {"thigh.L", "shin.L", "foot.L"}) > 120);
    CHECK(deepest_bend(human, StressClip::reach, {"upperarm.R", "forearm.R", "hand.R"}) > 120);
    CHECK(deepest_bend(make_character(Character::hand), StressClip::fist,
                       {"index_01.L", "index_02.L", "index_03.L"}) > 80);
    const Take reach = stress_take(human.mesh, human.skeleton, StressClip::reach).value();
    CHECK(degrees_between(
              way_in(reach, human.skeleton, "upperarm.L", "forearm.L", reach.frames.size() * 3 / 10),
              {0, 1, 0}) < 25);
}

TEST_CASE("a character has only the stress clips that it has the limbs for") {
    for (const StressClip clip : all_stress_clips) {
        for (const Character character : {Character::hand, Character::tube, Character::creature}) {
            const Rig rig = make_character(character);
            CHECK(stress_take(rig.mesh, rig.skeleton, clip).has_value() ==
                  (character == Character::hand && clip == StressClip::fist));
        }
    }
}

} // namespace
} // namespace weightroom::test
