// Each fact is checked on the reference and on the CPU back end.

#include <doctest/doctest.h>

#include <complex>
#include <functional>

#include "engine/skin/rotation.h"
#include "engine/skin/sample.h"

using namespace weightroom;

namespace {

constexpr SkinMethod linear = SkinMethod::linear;
constexpr SkinMethod dual = SkinMethod::dual_quaternion;
const Influences half_and_half{{0, 0.5F}, {1, 0.5F}};

struct Case {
    Vec3 position;
    Influences row;
    std::vector<Affine> matrices;
    SkinMethod method = linear;
    WeightUse use = WeightUse::normalized;
    Vec3 normal{0, 1, 0};
};

void on_both(const Case& given, const std::function<void(Vec3 position, Vec3 normal)>& check) {
    const Mesh mesh{.positions = {given.position}, .normals = {given.normal}};
    PosedMesh posed = skin_reference(mesh, {given.row}, given.matrices, given.method, given.use);
    check(posed.positions[0], posed.normals[0]);
    posed = {};
    make_cpu_backend()->prepare(mesh, {given.row}, given.use)->skin(given.matrices, given.method, posed);
    check(posed.positions[0], posed.normals[0]);
}

void check_lands(const Case& given, Vec3 expected) {
    on_both(given, [&](Vec3 position, Vec3) { CHECK(distance(position, expected) < 1e-5F); });
}

Affine twist(float degrees) {
    return compose({}, turn_about({1, 0, 0}, degrees));
}

Vec3 around_x(float degrees, float radius) {
    return {0.3F, radius * std::cos(to_radians(degrees)), radius * std::sin(to_radians(degrees))};
}

} // namespace

TEST_CASE("a 50/50 twist shrinks to cos(θ/2) under linear blending") {
    for (const float degrees : {0.0F, 30.0F, 90.0F, 150.0F, 180.0F}) {
        check_lands({around_x(0, 1), half_and_half, {{}, twist(degrees)}, linear},
                    around_x(degrees / 2, std::cos(to_radians(degrees / 2))));
    }
}

TEST_CASE("a 50/50 twist keeps its radius under dual quaternions, and its normal turns half way") {
    for (const float degrees : {0.0F, 30.0F, 90.0F, 150.0F, 179.0F, -170.0F}) {
        on_both({around_x(0, 1), half_and_half, {{}, twist(degrees)}, dual}, [&](Vec3 position, Vec3 normal) {
            CHECK(distance(position, around_x(degrees / 2, 1)) < 1e-5F);
            CHECK(distance(normal, around_x(degrees / 2, 1) - Vec3{0.3F, 0, 0}) < 1e-5F);
        });
    }
}

TEST_CASE("dual quaternions blend the short way round, wherever on the circle the joints are") {
    for (int start = 0; start < 360; start += 15) {
        const auto degrees = static_cast<float>(start);
        check_lands({around_x(0, 1), half_and_half, {twist(degrees), twist(degrees + 40)}, dual},
                    around_x(degrees + 20, 1));
    }
}

TEST_CASE("dual quaternions bend about the joint, not the origin") {
    const Vec3 joint{5, 2, 0};
    const Affine bend = compose(joint, turn_about({0, 0, 1}, 90)) * compose(-joint, {});
    check_lands({joint + Vec3{1, 0, 0}, half_and_half, {{}, bend}, dual},
                joint + Vec3{std::sqrt(0.5F), std::sqrt(0.5F), 0});
}

TEST_CASE("a vertex on one joint follows its matrix, whether that scales, shears, reflects or flattens") {
    const Affine turn = compose({1, 2, 3}, turn_about(normalized({1, 2, -1}), 70));
    const Affine shear{{1, 0, 0}, {0.8F, 1, 0}, {0, 0, 1}, {}};
    for (const Affine& stretch : {compose({}, {}, {2, 0.5F, 3}), shear, compose({}, {}, {-1, 1, 1}),
                                  compose({}, {}, {1, 0, 1}), compose({}, {}, {0, 0, 0})}) {
        for (const SkinMethod method : {linear, dual}) {
            const Vec3 point{0.4F, -0.7F, 0.2F};
            check_lands({point, {{0, 1}}, {turn * stretch}, method}, transform_point(turn * stretch, point));
        }
    }
}

TEST_CASE("under dual quaternions a twist on a scaled model keeps the scaled radius") {
    const Affine to_metres = compose({}, {}, {0.01F, 0.01F, 0.01F});
    check_lands({around_x(0, 1) * 100, half_and_half, {to_metres, to_metres * twist(120)}, dual},
                around_x(60, 1));
}

TEST_CASE("under dual quaternions a twist toward a thicker joint does not collapse") {
    // In the plane of the twist a quaternion is a complex number at half the angle, and radii 1 and 2 blend
    // to |1 + 2q| / |1 + q|: a little over their mean.
    const std::complex<float> q = std::polar(1.0F, to_radians(60));
    const float radius = std::abs(1.0F + 2.0F * q) / std::abs(1.0F + q);
    on_both(
        {around_x(0, 1), half_and_half, {{}, twist(120) * compose({}, {}, {1, 2, 2})}, dual},
        [&](Vec3 position, Vec3) { CHECK(std::hypot(position.y, position.z) == doctest::Approx(radius)); });
}

TEST_CASE("a joint that turns and grows far from the origin leaves the skin at its head in place") {
    const Vec3 joint{5, 2, 0};
    const Affine grow = compose(joint, turn_about({0, 0, 1}, 90), {2, 2, 2}) * compose(-joint, {});
    check_lands({joint, half_and_half, {{}, grow}, dual}, joint);
}

TEST_CASE("normals stay square to a stretched surface, and outward on a reflected one") {
    for (const SkinMethod method : {linear, dual}) {
        // The plane x + y = 0 becomes x / 2 + y = 0.
        on_both({{}, {{0, 1}}, {compose({}, {}, {2, 1, 1})}, method, WeightUse::raw, normalized({1, 1, 0})},
                [](Vec3, Vec3 normal) {
                    CHECK(distance(normal, normalized({1, 2, 0})) < 1e-5F);
                });
        on_both({{}, {{0, 1}}, {compose({}, {}, {1, -1, 1})}, method}, [](Vec3, Vec3 normal) {
            CHECK(distance(normal, {0, -1, 0}) < 1e-5F);
        });
        on_both({{}, {{0, 1}}, {compose({}, {}, {0, 0, 0})}, method}, [](Vec3, Vec3 normal) {
            CHECK(normal == Vec3{0, 1, 0});
        });
    }
}

TEST_CASE("an unweighted vertex stays at rest, or falls to the origin with raw weights") {
    for (const SkinMethod method : {linear, dual}) {
        check_lands({{1, 2, 3}, {}, {twist(90)}, method}, {1, 2, 3});
        check_lands({{1, 2, 3}, {}, {twist(90)}, method, WeightUse::raw}, {});
    }
}

TEST_CASE("raw weights move a vertex by (sum - 1) times its position, even at rest") {
    const Influences heavy{{0, 0.5F}, {1, 1}};
    for (const SkinMethod method : {linear, dual}) {
        check_lands({{1, 2, 3}, heavy, {{}, {}}, method, WeightUse::raw}, {1.5F, 3, 4.5F});
        check_lands({{1, 2, 3}, heavy, {{}, {}}, method}, {1, 2, 3});
    }
}

TEST_CASE("the rotation of a scaled matrix is the one that it was composed from") {
    const Quat turn = turn_about(normalized({3, -1, 2}), 140);
    for (const Vec3 scale : {Vec3{1, 1, 1}, Vec3{0.01F, 0.02F, 5}, Vec3{1, 0, 2}, Vec3{-1, -1, -1}}) {
        const Quat found = rotation_of(compose({4, 5, 6}, turn, scale));
        CHECK(distance(rotate(found, {1, 2, 3}), rotate(turn, {1, 2, 3})) < 1e-5F);
    }
}
