#include <doctest/doctest.h>

#include "app/viewport/stage.h"
#include "engine/diagnose/strain.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

constexpr int few_rings = 21;
constexpr int few_sides = 8;

/// A vertex of the ring at that many tenths along X.
constexpr VertexId at(int tenths) {
    return static_cast<VertexId>((tenths + few_rings / 2) * few_sides);
}

struct Tube {
    Tube() {
        const Rig rig = make_tube(few_rings, few_sides);
        Task task;
        body = make_body(rig.mesh, rig.skeleton, task);
        weights = tube_weights(rig, 0.1F);
    }

    Colouring colouring(View view, JointId joint = tube_root) const {
        return colouring_of(body, weights, skinning_matrices(body.skeleton, {}), {view, joint});
    }

    Body body;
    Weights weights;
};

std::size_t band_of(const Colouring& colouring, VertexId vertex) {
    return static_cast<std::size_t>(colouring.tints[vertex].place *
                                    static_cast<float>(colouring.legend.ramp.stops.size()));
}

/// What the legend says of the vertex's colour.
std::string reading(const Colouring& colouring, VertexId vertex) {
    const Tint& tint = colouring.tints[vertex];
    return tint.unweighted > 0 ? unweighted_label
           : tint.on_ramp == 0 ? colouring.legend.plain_label
                               : colouring.legend.labels.at(band_of(colouring, vertex));
}

} // namespace

TEST_CASE("the sum view puts each vertex in the band that its legend names") {
    Tube tube;
    const std::vector<std::pair<float, std::string>> cases{
        {0.5F, "< 0.9"}, {0.99F, "< 1"}, {0.9995F, "1"}, {1.002F, "> 1"}, {1.4F, "> 1.1"}};
    for (const auto& [sum, label] : cases) {
        tube.weights[0] = {{tube_root, sum / 2}, {upper_left, sum / 2}};
        CHECK(reading(tube.colouring(View::sum), 0) == label);
    }
    tube.weights[0].clear();
    CHECK(reading(tube.colouring(View::sum), 0) == unweighted_label);
}

TEST_CASE("the influence view counts up to the limit") {
    Tube tube;
    for (JointId joint = 0; joint < 5; ++joint) {
        tube.weights[0].resize(joint);
        tube.weights[0].push_back({joint, 0.2F});
        CHECK(reading(tube.colouring(View::influences), 0) == (joint < 4 ? std::to_string(joint + 1) : "5+"));
    }
}

TEST_CASE("the asymmetry view shows the share of weight that differs, on both twins and nowhere else") {
    Tube tube;
    const std::vector<std::pair<float, std::string>> cases{
        {0.005F, "None"}, {0.05F, "> 1%"}, {0.2F, "> 10%"}, {0.6F, "> 30%"}};
    for (const auto& [share, label] : cases) {
        tube.weights[at(9)] = {{tube_root, share}, {lower_left, 1 - share}};
        const Colouring colouring = tube.colouring(View::asymmetry);
        CHECK(reading(colouring, at(9)) == label);
        CHECK(reading(colouring, at(-9)) == label);
        CHECK(reading(colouring, at(8)) == "None");
    }
    tube.body.symmetry = {};
    CHECK(reading(tube.colouring(View::asymmetry), at(9)) == "No twin");
}

TEST_CASE("the dominant view gives bones that meet different colours, wherever they meet") {
    const Tube sound;
    const std::array<int, 5> homes{0, 4, 9, -4, -9}; // By joint.
    for (JointId stray = 0; stray < 5; ++stray) {
        for (JointId host = 0; host < 5; ++host) {
            Tube tube = sound;
            tube.weights[at(homes[host])] = {{stray, 1}};
            const Colouring colouring = tube.colouring(View::dominant, 99);
            CHECK(band_of(colouring, at(homes[host])) == band_of(colouring, at(homes[stray]) + 1));
            CHECK((band_of(colouring, at(homes[host])) == band_of(colouring, at(homes[host]) + 1)) ==
                  (stray == host));
        }
    }
    Tube tube = sound;
    tube.weights[0] = {{tube_root, 0.3F}, {lower_left, 0.7F}};
    const Colouring colouring = tube.colouring(View::dominant, lower_left);
    CHECK(reading(colouring, 0) == "lower.L");
    CHECK(colouring.tints[0].lead == doctest::Approx(0.4));
    CHECK(colouring.tints[at(-9)].on_ramp == 1);
}

TEST_CASE("the strain view measures shear, however a clip moves or scales the whole skin") {
    Tube tube;
    for (VertexId vertex = 0; vertex < tube.weights.size(); ++vertex) {
        tube.weights[vertex] = {{tube.body.mesh.positions[vertex].x > 0.05F ? lower_left : lower_right, 1}};
    }
    for (const float scale : {1.0F, 0.01F, 40.0F}) {
        // The left half slides up by 0.15, across edges that are 0.1 long.
        std::vector<Affine> matrices(5, Affine{{0, scale, 0}, {-scale, 0, 0}, {0, 0, scale}, {scale, 0, 0}});
        matrices[lower_left].origin.x -= 0.15F * scale;
        const Colouring colouring = colouring_of(tube.body, tube.weights, matrices, {View::strain});
        CHECK(colouring.tints[at(0)].place * crease_strain == doctest::Approx(1.5).epsilon(0.001));
        CHECK(colouring.tints[at(5)].place == 0);
    }
}

} // namespace weightroom::test
