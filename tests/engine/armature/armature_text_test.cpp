#include "engine/armature/armature_text.h"

#include <doctest/doctest.h>

#include "tests/engine/armature/arm.h"
#include "tests/support/complaint.h"

namespace weightroom::test::reshaping {
namespace {

Armature with_every_field() {
    Armature arm = one_arm();
    const JointId handle = add_joint(arm, {"handle", std::nullopt, {1, 1, 0}, {1, 2, 0}, false});
    const JointId pole = add_joint(arm, {"pole", std::nullopt, {1, 1, 1}, {1, 2, 1}, false});
    arm.bones[lower] = {
        7, 12.3F, "Arms <\"é\">", ControlShape::arrow, {{{true}, {false, -5, 7.7F, 0.5F}, {}}}};
    arm.constraints = {{ConstraintKind::ik,
                        lower,
                        handle,
                        0.1F,
                        "Why\nnot",
                        ConstraintSpace::local,
                        {false, true, false},
                        {-1, -2, -3},
                        {4, 5, 6},
                        BoneAxis::minus_z,
                        BoneAxis::x,
                        0.3F,
                        pole,
                        -90,
                        1,
                        {pole, handle}}};
    return arm;
}

TEST_CASE("an armature's text gives back every field") {
    const Armature arm = with_every_field();
    const Armature read = read_armature_text(armature_text(arm), arm.skeleton);
    CHECK(read.bones == arm.bones);
    CHECK(read.constraints == arm.constraints);
}

TEST_CASE("an armature's text is refused when it is cut, newer, for another skeleton, or cyclic") {
    Armature arm = with_every_field();
    const std::string text = armature_text(arm);
    const auto refusal_of = [&](const std::string& tried) {
        return complaint([&] { read_armature_text(tried, arm.skeleton); });
    };
    for (std::size_t size = 0; size < text.size(); size += 3) {
        CHECK_FALSE(refusal_of(text.substr(0, size)).empty());
        // Any other exception ends the test.
        refusal_of(std::string(text).replace(size, 1, size % 2 == 0 ? "9" : "-"));
    }
    const std::string version = "\"version\":1";
    CHECK(refusal_of(std::string(text).replace(text.find(version), version.size(), "\"version\":2"))
              .find("newer") != std::string::npos);
    CHECK_FALSE(refusal_of(armature_text(one_arm())).empty());
    arm.constraints = {{.kind = ConstraintKind::copy_location, .owner = upper, .target = hand}};
    CHECK(refusal_of(armature_text(arm)).find("hand.L") != std::string::npos);
}

} // namespace
} // namespace weightroom::test::reshaping
