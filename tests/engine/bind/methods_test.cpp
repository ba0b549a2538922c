// The voxel and biharmonic binds, against their mathematics worked out another way.

#include <doctest/doctest.h>

#include <algorithm>

#include "engine/bind/voxels.h"
#include "tests/engine/bind/shapes.h"
#include "tests/support/tube.h"
#include "tests/support/worse.h"

namespace weightroom::test {
namespace {

TEST_CASE("voxels fill a tube and nothing else, though it has holes, flipped faces and no ends") {
    Mesh mesh = make_tube(41, 32).mesh;
    mesh.triangles.resize(mesh.triangles.size() - 64);
    for (std::size_t index = 0; index + 1 < mesh.triangles.size(); index += 53) {
        std::swap(mesh.triangles[index][0], mesh.triangles[index][1]);
        mesh.triangles[index + 1][0] = mesh.triangles[index + 1][1];
    }
    const Surface surface = weld(mesh);
    Task task;
    const Voxels voxels(surface, Sightlines(surface), 256, {task});
    int wrong = 0;
    for (int sample = 0; sample < 2000; ++sample) {
        const auto turn = static_cast<float>(sample);
        const Vec3 place{0.95F * std::sin(turn), 0.2F * std::sin(1.7F * turn), 0.2F * std::sin(2.9F * turn)};
        const float depth = tube_radius - std::hypot(place.y, place.z);
        const bool filled = voxels.at(place).has_value();
        wrong += (depth > 2 * voxels.step() && !filled) || (depth < -voxels.step() && filled) ? 1 : 0;
    }
    CHECK(wrong == 0);
    // Those deep inside are large, so there are far fewer than the volume would hold of the smallest.
    CHECK(voxels.size() < 0.4F * pi * tube_radius * tube_radius * 2 / std::pow(voxels.step(), 3.0F));
}

TEST_CASE("biharmonic weights on a mesh too fine to solve whole are those of a coarser one, with no steps") {
    constexpr std::size_t sides = 48;
    const Weights whole = bound(make_tube(101, sides), BindMethod::biharmonic);
    const Weights fine = bound(make_tube(501, sides), BindMethod::biharmonic);
    float apart = 0;
    float steepest_whole = 0;
    float steepest_fine = 0;
    for (std::size_t vertex = 0; vertex < 100 * sides; ++vertex) {
        const std::size_t same = vertex / sides * 5 * sides + vertex % sides;
        apart = worse_of(apart, difference(whole[vertex], fine[same]) / 2);
        steepest_whole = worse_of(steepest_whole, difference(whole[vertex], whole[vertex + sides]));
        steepest_fine = worse_of(steepest_fine, 5 * difference(fine[same], fine[same + sides]));
    }
    CHECK(apart < 0.05F);
    CHECK(steepest_fine < 1.3F * steepest_whole);
}

TEST_CASE("a voxel weight falls with the path's length, to the power that the falloff sets") {
    const Rig tube = make_tube();
    const VertexId vertex = nearest_position(tube.mesh.positions, {0.65F, tube_radius, 0});
    for (const auto& [falloff, power] : {std::pair(0.0F, 3.0F), {0.5F, 6.0F}, {1.0F, 12.0F}}) {
        const Influences row = bound(tube, {BindMethod::voxel, {64, falloff}})[vertex];
        const float expected = std::pow(tube_radius / std::hypot(tube_radius, 0.05F), power);
        CHECK(std::abs(weight_of(row, 1) / weight_of(row, 2) - expected) < 0.01F);
    }
}

TEST_CASE("a path round a corner runs through the voxels, and not along the skin") {
    // An L, thick enough that the way along its outside is long. Joint 1 lies in the other leg, out of sight.
    Rig rig{pipe({{{-1.02F, 0, 0}, 0},
                  {{-1, 0, 0}, 0.2F},
                  {{-0.3F, 0, 0}, 0.2F},
                  {{-0.09F, 0.09F, 0}, 0.2F},
                  {{0, 0.3F, 0}, 0.2F},
                  {{0, 1, 0}, 0.2F},
                  {{0, 1.02F, 0}, 0}},
                 7)};
    rig.skeleton.joints = {{.head = {-0.98F, 0, 0}, .tips = {{-0.97F, 0, 0}}},
                           {.head = {0, 0.9F, 0}, .tips = {{0, 0.95F, 0}}}};
    const Vec3 place{-0.6F, -0.2F, 0};
    const Vec3 corner{-0.23F, 0.23F, 0};
    const float own = distance(place, rig.skeleton[0].tips.front());
    const float other = distance(place, corner) + distance(corner, rig.skeleton[1].head);
    const Influences row =
        bound(rig, {BindMethod::voxel, {128, 0}})[nearest_position(rig.mesh.positions, place)];
    const float measured = own / std::cbrt(0.99F * weight_of(row, 1) / weight_of(row, 0) + 0.01F);
    CHECK(measured >= other * 0.99F);
    CHECK(measured < other * 1.15F);
}

/// Along a tube the biharmonic energy is Σ (w'')² + 16/r⁴ (w - p)², where p steps from 0 to 1 at the middle
/// sample. Minimises that one sample at a time.
std::vector<double> least_bending(double spacing, bool bounded) {
    constexpr std::size_t middle = 30;
    const double hold = 16 * std::pow(spacing / tube_radius, 4);
    std::vector<double> p(2 * middle + 1, 1);
    std::fill_n(p.begin(), middle, 0);
    p[middle] = 0.5;
    std::vector<double> w = p;
    for (int sweep = 0; sweep < 3000; ++sweep) {
        for (std::size_t i = 2; i + 2 < w.size(); ++i) {
            w[i] = (hold * p[i] + 4 * (w[i - 1] + w[i + 1]) - w[i - 2] - w[i + 2]) / (6 + hold);
            w[i] = bounded ? std::clamp(w[i], 0.0, 1.0) : w[i];
        }
    }
    return {w.begin() + middle, w.end()};
}

TEST_CASE("biharmonic weights are the bounded minimum of their energy, which a clamp is not") {
    const Rig tube = make_tube(81, 32);
    const Weights weights = bound(tube, BindMethod::biharmonic);
    const std::vector<double> bounded = least_bending(0.025, true);
    const std::vector<double> unbounded = least_bending(0.025, false);
    double from_bounded = 0;
    double from_clamped = 0;
    for (std::size_t ring = 0; ring < 12; ++ring) {
        const float weight = weight_of(weights[(64 + ring) * 32], 2);
        from_bounded = worse_of(from_bounded, std::abs(weight - bounded[ring]));
        from_clamped = worse_of(from_clamped, std::abs(weight - std::min(unbounded[ring], 1.0)));
    }
    CHECK(from_bounded < 0.004);
    CHECK(from_clamped > 3 * 0.004);
}

} // namespace
} // namespace weightroom::test
