#include "engine/io/clip.h"

#include <doctest/doctest.h>

#include "engine/error.h"

namespace weightroom {
namespace {

using doctest::Approx;

TEST_CASE("a channel steps or slides between its keys, and holds beyond them") {
    Channel channel{.width = 1, .times = {1, 3}, .values = {10, 20}};
    CHECK(sample(channel, 0)[0] == 10);
    CHECK(sample(channel, 1.5F)[0] == Approx(12.5));
    CHECK(sample(channel, 9)[0] == 20);
    channel.interpolation = Interpolation::step;
    CHECK(sample(channel, 2.9F)[0] == 10);
    CHECK(sample(channel, 3)[0] == 20);
}

TEST_CASE("a cubic spline with the tangents of t³ is t³") {
    const Channel channel{.interpolation = Interpolation::cubic_spline,
                          .width = 1,
                          .times = {1, 3},
                          .values = {3, 1, 3, 27, 27, 27}};
    for (const float t : {1.0F, 1.4F, 2.5F, 3.0F}) {
        CHECK(sample(channel, t)[0] == Approx(t * t * t));
    }
}

TEST_CASE("a rotation turns at an even speed, the short way round") {
    const Quat end = turn_about({0, 0, 1}, 120);
    const Channel channel{.property = Property::rotation,
                          .width = 4,
                          .times = {0, 1},
                          .values = {0, 0, 0, 1, 0, 0, -end.z, -end.w}};
    const std::vector<float> quarter = sample(channel, 0.25F);
    CHECK(to_degrees(2 * std::atan2(quarter[2], quarter[3])) == Approx(30));
}

TEST_CASE("a clip is found by name before index") {
    const std::vector<Clip> clips{{"Walk"}, {"0"}, {"Run"}};
    CHECK(find_clip(clips, "0") == 1);
    CHECK(find_clip(clips, "2") == 2);
    CHECK_THROWS_AS(find_clip(clips, "3"), InputError);
    CHECK_THROWS_WITH(
        find_clip(clips, "Wallk"),
        R"(There is no clip "Wallk". Did you mean "Walk"? Give a clip's name, or an index from 0 to 2.)");
}

} // namespace
} // namespace weightroom
