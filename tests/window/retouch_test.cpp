// A stage that follows small edits must show just what a new stage would.

#include <doctest/doctest.h>
#include <glad/gl.h>

#include "assets/characters/characters.h"
#include "engine/bind/bind.h"
#include "exercises/stroking.h"
#include "tests/window/booth.h"

namespace weightroom::test {
namespace {

std::vector<std::uint8_t> pixels_on(Stage& stage, const Camera& camera) {
    constexpr int side = 160;
    stage.draw({camera, {side, side}, {.wireframe = true}});
    std::vector<std::uint8_t> pixels(std::size_t{4} * side * side);
    glBindTexture(GL_TEXTURE_2D, stage.texture());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
}

TEST_CASE("in every view, a stage that follows dabs has the skin and the picture of one that starts afresh") {
    Booth booth(model_of(make_character(Character::hand)));
    Task task;
    const auto body = std::make_shared<const Body>(make_body(booth.body.mesh, booth.body.skeleton, task));
    auto painted = std::make_shared<Outfit>(*booth.outfit);
    painted->has_colours = true;
    painted->shaded_with.resize(body->mesh.positions.size());
    std::iota(painted->shaded_with.begin(), painted->shaded_with.end(), 0);
    painted->shading_fans = fans_of(body->mesh.triangles, body->mesh.positions.size());

    Workbench bench(body);
    bench.start_from(bind_within(*body, bench.weights(), {}, {}, task));
    const auto tip = static_cast<JointId>(body->skeleton.size() - 1);
    Pose pose;
    for (JointId joint = 1; joint <= tip; ++joint) {
        pose.set(joint, Axis::bend, 15);
    }
    for (const View view : all_views) {
        INFO(std::string(name_of(view)));
        const Shading shading{view, tip};
        Stage following(booth.graphics);
        following.dress(painted);
        following.set(*body, bench.shared_weights(), pose, shading);
        const Camera camera = framing_figure({}, following.figure(), 1);
        const auto at_first = pixels_on(following, camera);
        following.figure().boxes();
        Workbench edited = bench;
        for (VertexId vertex = 0; vertex < body->mesh.positions.size(); vertex += 301) {
            const action::Stroke dab{
                {tip, PaintMode::add, 0.7F}, body->surface.extent / 40, {body->mesh.positions[vertex]}};
            edited.edit(StrokeTrail().preview(edited, dab), "Dab");
            REQUIRE(edited.next_undo()->vertices.size() * 16 < body->mesh.positions.size());
            following.set(*body, edited.shared_weights(), pose, shading);
            following.upload();
        }
        Stage fresh(booth.graphics);
        fresh.dress(painted);
        fresh.set(*body, edited.shared_weights(), pose, shading);
        CHECK(following.figure().positions == fresh.figure().positions);
        CHECK(following.figure().normals == fresh.figure().normals);
        CHECK(following.figure().hollows == fresh.figure().hollows);
        const auto at_last = pixels_on(following, camera);
        CHECK(at_last != at_first);
        // A map of regions keeps its colours for as long as it can, and a new one need not choose the same.
        const bool same_colours = following.colouring().regions == fresh.colouring().regions;
        CHECK((at_last == pixels_on(fresh, camera)) == same_colours);

        const Figure& figure = following.figure();
        for (const VertexId vertex : edited.next_undo()->vertices) {
            const Ray ray = {figure.positions[vertex] + Vec3{0, 0, 1}, {0, 0, -1}};
            CHECK(figure.first_hit(ray).value_or(Hit{}).corners ==
                  first_hit(figure.positions, figure.triangles, ray).value_or(Hit{}).corners);
        }
    }
}

} // namespace
} // namespace weightroom::test
