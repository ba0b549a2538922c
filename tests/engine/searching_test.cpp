// The quick searches, against looking at everything.

#include <doctest/doctest.h>

#include "engine/rig/bone_table.h"
#include "engine/rig/flesh.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

/// Spread through a box a little larger than the tube.
Vec3 scattered_place(int index) {
    const auto wave = [&](float rate) { return std::sin(rate * static_cast<float>(index)); };
    return {1.1F * wave(1.7F), 1.6F * tube_radius * wave(2.3F), 1.6F * tube_radius * wave(3.1F)};
}

TEST_CASE("boxes of triangles give the first hit, at rest, after a few vertices move, and in a new pose") {
    Mesh mesh = make_tube().mesh;
    TriangleBoxes boxes(mesh.positions, mesh.triangles);
    const auto check_rays = [&] {
        int hits = 0;
        for (int index = 0; index < 300; ++index) {
            const Vec3 eye{0.3F, 0.2F, 3};
            const Ray ray{eye, normalized(scattered_place(index) - eye)};
            const auto expected = first_hit(mesh.positions, mesh.triangles, ray);
            const auto found = boxes.first_hit(mesh.positions, ray);
            CHECK(found.value_or(Hit{}).corners == expected.value_or(Hit{}).corners);
            hits += expected ? 1 : 0;
        }
        CHECK(hits > 30);
    };
    check_rays();
    std::vector<Vec3> left;
    for (Vec3& position : std::span(mesh.positions).subspan(300, 200)) {
        left.push_back(position);
        position.x += 0.7F;
        position.z += 0.3F;
    }
    boxes.refit(mesh.positions, left);
    check_rays();
    for (Vec3& position : mesh.positions) {
        position.y += 0.2F * position.x;
    }
    boxes.refit(mesh.positions);
    check_rays();
}

TEST_CASE("flesh knows the inside of a tube, and how far its skin is") {
    const Rig tube = make_tube(201, 64);
    const Flesh flesh(tube.mesh, tube.skeleton);
    for (int index = 0; index < 300; ++index) {
        const Vec3 place = scattered_place(index);
        const float above = std::hypot(place.y, place.z) - tube_radius;
        if (std::abs(place.x) < 0.8F && std::abs(above) > 0.001F) {
            CHECK(flesh.contains(place) == (above < 0));
            CHECK(std::abs(flesh.distance_to_skin(place) - std::abs(above)) < 0.003F);
        }
    }
}

TEST_CASE("the table of bones measures as each joint does, with several tips or none, and skips helpers") {
    Skeleton skeleton = make_tube().skeleton;
    skeleton.joints[1].deforms = false;
    skeleton.joints[2].tips.clear();
    skeleton.joints[3].tips.assign(20, {-0.5F, 0.1F, 0});
    skeleton.joints[3].tips.push_back({0.9F, 0.1F, 0.1F});
    const BoneTable table(skeleton);
    REQUIRE(std::ranges::equal(table.joints(), std::array{0, 2, 3, 4}));
    std::vector<float> distances;
    for (int index = 0; index < 100; ++index) {
        const Vec3 place = scattered_place(index);
        table.measure(place, distances);
        for (std::size_t slot = 0; slot < 4; ++slot) {
            CHECK(distances.at(slot) ==
                  doctest::Approx(distance(place, nearest_on_bones(skeleton[table.joints()[slot]], place))));
        }
        CHECK(distances[place_of_least(distances)] == std::ranges::min(distances));
    }
}

} // namespace
} // namespace weightroom::test
