#include <doctest/doctest.h>

#include <algorithm>

#include "engine/io/model.h"
#include "engine/skin/backend.h"
#include "tests/support/tube.h"
#include "tests/support/worse.h"
#include "tests/window/learner.h"

namespace weightroom::test {
namespace {

constexpr int rings = 41;
constexpr int sides = 12;
constexpr VertexId one_tube = rings * sides + 2;
/// From the axis of the first tube up to that of the second, which leaves a gap of 0.3.
constexpr float tubes_apart = 0.5F;

/// Two tubes on one skeleton, one over the other.
Rig two_tubes(float blend) {
    Rig rig = make_tube(rings, sides);
    rig.weights = tube_weights(rig, blend);
    Rig upper = rig;
    for (Vec3& position : upper.mesh.positions) {
        position.y += tubes_apart;
    }
    append(rig.mesh, upper.mesh);
    rig.weights.append(upper.weights);
    return rig;
}

float largest_difference(const Weights& a, const Weights& b) {
    float largest = 0;
    for (std::size_t vertex = 0; vertex < a.size(); ++vertex) {
        largest = worse_of(largest, difference(a[vertex], b[vertex]));
    }
    return largest;
}

/// The same line, a pixel at a time. Each leg is level, upright or diagonal, so every pixel is on it.
std::vector<Place> pixel_by_pixel(const std::vector<Place>& corners) {
    std::vector<Place> path{corners.front()};
    for (const Place corner : corners) {
        while (path.back() != corner) {
            const Place at = path.back();
            path.push_back(
                {at.x + std::clamp(corner.x - at.x, -1, 1), at.y + std::clamp(corner.y - at.y, -1, 1)});
        }
    }
    return path;
}

/// The two tubes in the Sandbox.
struct Rigger {
    Rigger() {
        write_model(model_of(rig), window.folder() / "tubes.glb");
        window.start({window.folder() / "tubes.glb"});
    }

    Workbench bench() const { return stored_sandbox(window).bench(); }
    int edits() const { return window.sandbox().at("edits"); }
    int selected() const { return window.sandbox().at("selected"); }
    /// On the first tube, and facing forward.
    VertexId front(float x) const { return nearest_position(rig.mesh.positions, {x, 0, tube_radius}); }

    Place place_of(Vec3 point) const { return window.place_of(point); }

    Place posed_place_of(VertexId vertex) const {
        const Workbench now = bench();
        const auto backend = make_cpu_backend();
        PosedMesh posed;
        backend->prepare(now.body().mesh, now.weights(), WeightUse::normalized)
            ->skin(skinning_matrices(now.body().skeleton, now.pose()), SkinMethod::linear, posed);
        return place_of(posed.positions[vertex]);
    }

    void paint_joint(const std::string& name) {
        window.click("paint.joint");
        window.click("option." + name);
    }

    void paint_on_the_posed_skin();
    void paint_fast_and_slow();
    void paint_mirrored_and_locked();
    void lasso_and_hammer();
    void ramp_sample_and_paste();
    void transfer();

    Rig rig = two_tubes(0.3F);
    Driver window;
};

void Rigger::paint_on_the_posed_skin() {
    const VertexId wrist = front(0.9F);
    const Place straight = posed_place_of(wrist);
    window.drag({straight, place_of({0.85F, -0.1F, tube_radius}), place_of({0.8F, -0.22F, tube_radius})});
    const Place bent = posed_place_of(wrist);
    REQUIRE(bent.y > straight.y + 25);

    window.key("b");
    paint_joint("root");
    window.drag({bent, {bent.x + 2, bent.y + 2}});
    CHECK(edits() == 1);
    const Weights painted = bench().weights();
    CHECK(weight_of(painted[wrist], tube_root) == doctest::Approx(0.5));
    CHECK(weight_of(painted[wrist], lower_left) == doctest::Approx(0.5));
    window.picture("tools-1-posed");
    window.key("ctrl+z");
    CHECK(bench().weights() == bench().starting_weights());
    window.key("r");
}

void Rigger::paint_fast_and_slow() {
    // Along the first tube, and then up across the gap and over the second.
    const Place start = place_of({0.45F, 0, tube_radius});
    const Place turn{place_of({0.8F, 0, tube_radius}).x, start.y};
    const std::vector<Place> corners{start, turn, {turn.x, place_of({0.8F, tubes_apart, tube_radius}).y}};
    window.click("paint.falloff.Smooth");
    window.drag(corners);
    CHECK(edits() == 1);
    const Weights in_jumps = bench().weights();
    window.key("ctrl+z");
    window.drag(pixel_by_pixel(corners));
    CHECK(edits() == 1);
    // Only the rounding of places along the line differs.
    CHECK(largest_difference(in_jumps, bench().weights()) < 1e-3F);
    for (const float x : {0.5F, 0.55F, 0.6F, 0.65F, 0.7F, 0.75F}) {
        CHECK(weight_of(in_jumps[front(x)], tube_root) > 0.25F);
    }
    CHECK(std::any_of(std::next(in_jumps.begin(), one_tube), in_jumps.end(), [](const Influences& row) {
        return weight_of(row, tube_root) > 0.25F && weight_of(row, lower_left) > 0.25F;
    }));
    window.key("ctrl+z");
    window.click("paint.falloff.Plateau");
}

void Rigger::paint_mirrored_and_locked() {
    paint_joint("lower.L");
    window.key("m");
    window.click(place_of(rig.mesh.positions[front(0.4F)]));
    const Weights mirrored = bench().weights();
    CHECK(weight_of(mirrored[front(0.4F)], lower_left) == doctest::Approx(0.5));
    CHECK(weight_of(mirrored[front(-0.4F)], lower_right) == doctest::Approx(0.5));
    window.key("m");

    window.click("locks.all");
    window.click(place_of(rig.mesh.positions[front(0.4F)]));
    CHECK(edits() == 1);
    CHECK(window.shows("vertices marked"));
    window.picture("tools-2-locked");
    window.click("locks.none");
}

void Rigger::lasso_and_hammer() {
    // Round the spot of paint, on the front of the tube only.
    window.key("l");
    window.click("select.hidden");
    const auto lasso = [&] {
        window.drag({place_of({0.375F, 0.025F, tube_radius}), place_of({0.425F, 0.025F, tube_radius}),
                     place_of({0.425F, -0.025F, tube_radius}), place_of({0.375F, -0.025F, tube_radius})});
    };
    lasso();
    CHECK(bench().selected() == std::vector{front(0.4F)});
    window.key("greater");
    CHECK(selected() == 1 + 6);
    window.key("i");
    CHECK(selected() == 2 * one_tube - 7);
    window.click("select.invert");
    window.key("less");
    CHECK(selected() == 1);
    window.click("select.grow");
    window.click("hammer");
    CHECK(edits() == 2);
    // The skin around has from 0 to 1/6 of this joint.
    CHECK(weight_of(bench().weights()[front(0.4F)], lower_left) < 1.0F / 6);
    window.picture("tools-3-hammered");
}

void Rigger::ramp_sample_and_paste() {
    window.click("select.by.Part");
    window.click(place_of(rig.mesh.positions[front(0)]));
    REQUIRE(selected() == one_tube);
    const Weights before = bench().weights();
    window.click("gradient");
    window.drag({place_of(rig.mesh.positions[front(0.7F)]), place_of(rig.mesh.positions[front(0.3F)])});
    CHECK(edits() == 3);
    const Weights ramped = bench().weights();
    for (const float x : {0.35F, 0.4F, 0.5F, 0.6F}) { // A pixel is about 0.01 of the ramp.
        CHECK(std::abs(weight_of(ramped[front(x)], lower_left) - (x - 0.3F) / 0.4F) < 0.02F);
    }
    CHECK(std::equal(std::next(ramped.begin(), one_tube), ramped.end(), std::next(before.begin(), one_tube)));

    window.key("e");
    window.click(place_of(rig.mesh.positions[front(0.6F)]));
    CHECK(std::abs(window.sandbox().at("screen").at("weight").get<float>() - 0.75F) < 0.03F);

    window.key("l");
    window.click(place_of(rig.mesh.positions[front(0.5F)]));
    window.key("ctrl+c");
    window.click(place_of(rig.mesh.positions[front(-0.5F)]));
    window.key("ctrl+v");
    CHECK(difference(bench().weights()[front(-0.5F)], ramped[front(0.5F)]) < 1e-5F);
    window.click("select.clear");
}

void Rigger::transfer() {
    const Rig stiff = two_tubes(0.1F);
    write_model(model_of(stiff), window.folder() / "stiff.glb");
    write_text(window.folder() / "notes.glb", "Raise the arm.\n");
    const int before = edits();
    window.click("tools.Mesh");
    for (const std::string file : {"notes.glb", "stiff.glb"}) {
        CHECK(edits() == before);
        window.click("transfer");
        window.click("file." + file);
        window.click("chooser.open");
        CHECK(window.shows(file));
    }
    CHECK(edits() == before + 1);
    CHECK(largest_difference(bench().weights(), stiff.weights) < 1e-3F);
}

} // namespace

TEST_CASE_FIXTURE(
    Rigger, "the mouse poses, paints evenly, selects, hammers, ramps and transfers, one undo step each") {
    paint_on_the_posed_skin();
    paint_fast_and_slow();
    paint_mirrored_and_locked();
    lasso_and_hammer();
    ramp_sample_and_paste();
    transfer();
}

} // namespace weightroom::test
