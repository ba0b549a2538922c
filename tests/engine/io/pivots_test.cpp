#include "engine/io/pivots.h"

#include <doctest/doctest.h>

#include "tests/engine/io/document.h"
#include "tests/support/files.h"
#include "tests/support/worse.h"

namespace weightroom::test {
namespace {

constexpr JointId upper = 1;
constexpr NodeId prop = 3;

/// The strip, with "base" turned a quarter about Z and doubled, and "upper" turned back and half size. A prop
/// hangs from "upper" at y = 2, and a camera is on "upper" itself. In one second the clip bends "upper" a
/// quarter turn about Z, and one spline, shared by it and the prop, slides each by 1 along its parent's Z.
Document awkward_strip() {
    Document strip = strip_document();
    const float half = std::sqrt(0.5F);
    Json& nodes = strip.json["nodes"];
    nodes[0].update({{"rotation", {0, 0, half, half}}, {"scale", {2, 2, 2}}});
    nodes[1].update({{"translation", {0.5, 0, 0}},
                     {"rotation", {0, 0, -half, half}},
                     {"scale", {0.25, 0.25, 0.25}},
                     {"children", {prop}},
                     {"camera", 0},
                     {"extras", {{"kept", Json::array()}}}});
    nodes.push_back({{"name", "prop"}, {"translation", {0, 2, 0}}});
    strip.json["cameras"].push_back({{"type", "perspective"}, {"perspective", {{"yfov", 1}, {"znear", 1}}}});
    strip.json["skins"][0]["inverseBindMatrices"] =
        strip.add<float>("MAT4", {0, -0.5F, 0, 0, 0.5F, 0, 0, 0, 0, 0, 0.5F, 0, 0, 0,  0, 1,
                                  2, 0,     0, 0, 0,    2, 0, 0, 0, 0, 2,    0, 0, -2, 0, 1});
    const std::size_t times = strip.add<float>("SCALAR", {0, 1});
    const std::size_t turns = strip.add<float>("VEC4", {0, 0, -half, half, 0, 0, 0, 1});
    const std::size_t slides =
        strip.add<float>("VEC3", {0, 0, 0, 0.5F, 0, 0, 0, 0, 1, 0, 0, 1, 0.5F, 0, 1, 0, 0, 0});
    const auto channel = [](int sampler, NodeId node, const char* path) {
        return Json{{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}};
    };
    strip.json["animations"].push_back(
        {{"samplers",
          {{{"input", times}, {"output", turns}},
           {{"input", times}, {"output", slides}, {"interpolation", "CUBICSPLINE"}}}},
         {"channels",
          {channel(0, 1, "rotation"), channel(1, 1, "translation"), channel(1, prop, "translation")}}});
    return strip;
}

Skeleton moved_by(const Model& model, std::initializer_list<JointId> joints, Vec3 move) {
    Skeleton skeleton = upright_rig(model).skeleton;
    for (const JointId joint : joints) {
        skeleton.joints[joint].head += move;
    }
    return skeleton;
}

float farthest_apart(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
    float gap = 0;
    for (std::size_t at = 0; at < a.size(); ++at) {
        gap = worse_of(gap, distance(a[at], b.at(at)));
    }
    return gap;
}

Vec3 place_of(const Model& model, std::size_t node, const ModelPose& pose = {}) {
    return world_matrices(posed_nodes(model, pose)).at(node).origin;
}

} // namespace

TEST_CASE("a joint under a turned and scaled parent is exported at its new place, and turns about it") {
    const TempDir dir;
    const Model model = awkward_strip().read();
    REQUIRE(near(model.rig.skeleton[upper].head, {0, 1, 0}));
    const Skeleton skeleton = moved_by(model, {upper}, {0.25F, 0.5F, 0});
    write_with_joints(model, skeleton, dir / "moved.glb");
    const Model moved = read_model(dir / "moved.glb");

    CHECK(near(moved.rig.skeleton[upper].head, {0.25F, 1.5F, 0}));
    CHECK(near(place_of(moved, 1), {0.25F, 1.5F, 0}));
    CHECK(farthest_apart(blended(moved, world_skinning_matrices(moved)), model.rig.mesh.positions) < 1e-5F);
    CHECK(near(place_of(moved, prop), {0, 2, 0}));

    const Json nodes = split_glb(dir / "moved.glb").json.at("nodes");
    CHECK(nodes[1].at("extras").at("kept") == Json::array());
    CHECK_FALSE(nodes[1].contains("camera"));
    CHECK(nodes.at(4).at("camera") == 0);
    CHECK(near(place_of(moved, 4), {0, 1, 0}));

    // The corner (0.5, 2) lies (0.25, 0.5) from the new pivot, which a quarter turn makes (-0.5, 0.25). The
    // slide is doubled by "base".
    const ModelPose end{.clip = 0, .seconds = 1};
    CHECK(near(blended(moved, world_skinning_matrices(moved, end))[5], {-0.25F, 1.75F, 2}));
    // Its keys put the prop at (0.25, 1, 0.5) before the turn, which is (0, -0.5) from the pivot.
    CHECK(near(place_of(moved, prop, end), {0.75F, 1.5F, 2.5F}));
    // A quarter of the way, the slide has gone as far, if its tangents were left alone.
    CHECK(near(place_of(moved, 1, {.clip = 0, .seconds = 0.25F}), {0.25F, 1.5F, 0.5F}));

    const ModelPose posed{.clip = 0, .seconds = 0.6F};
    CHECK(farthest_apart(blended(model, world_skinning_matrices(model, skeleton, posed)),
                         blended(moved, world_skinning_matrices(moved, posed))) < 1e-5F);
}

TEST_CASE("a root that is given by a matrix moves along with its child, and the mesh on its node stays") {
    const TempDir dir;
    Document strip = strip_document();
    strip.json["nodes"][0].update(
        {{"matrix", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}, {"mesh", 0}});
    const Model model = strip.read();
    write_with_joints(model, moved_by(model, {0, upper}, {0.1F, 0.2F, 0.3F}), dir / "moved.glb");
    const Model moved = read_model(dir / "moved.glb");
    CHECK(near(place_of(moved, 0), {0.1F, 0.2F, 0.3F}));
    CHECK(near(place_of(moved, 1), {0.1F, 1.2F, 0.3F}));
    CHECK(farthest_apart(blended(moved, world_skinning_matrices(moved)), model.rig.mesh.positions) < 1e-5F);
    const Json nodes = split_glb(dir / "moved.glb").json.at("nodes");
    CHECK_FALSE(nodes[0].contains("mesh"));
    CHECK(nodes.at(3).at("mesh") == 0);
    CHECK(near(place_of(moved, 3), {0, 0, 0}));
}

TEST_CASE("real characters play every clip as shown, once their joints have moved" *
          doctest::skip(no_corpus())) {
    const TempDir dir;
    for (const auto& [file, name] : {std::pair("models/kaykit_knight.glb", "lowerarm.l"),
                                     std::pair("models/Fox.glb", "b_LeftLeg02_016")}) {
        CAPTURE(file);
        const Model model = read_model(*corpus_file(file));
        const float size = bounds_of(upright_rig(model).mesh.positions).diagonal();
        const JointId joint = find_joint(model.rig.skeleton, name);
        const JointId parent = model.rig.skeleton[joint].parent.value();
        const Skeleton skeleton = moved_by(model, {joint}, Vec3{0.01F, 0.02F, -0.01F} * size);
        write_with_joints(model, skeleton, dir / "moved.glb");
        const Model moved = read_model(dir / "moved.glb");
        CHECK(near(upright_rig(moved).skeleton[joint].head, skeleton[joint].head, 1e-5F * size));
        CHECK(farthest_apart(blended(moved, world_skinning_matrices(moved)),
                             blended(model, world_skinning_matrices(model))) < 1e-4F * size);
        REQUIRE(moved.clips.size() == model.clips.size());
        for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
            const ModelPose pose{.clip = clip, .seconds = 0.4F * model.clips[clip].seconds()};
            const std::vector<Affine> was = world_skinning_matrices(model, pose);
            const std::vector<Affine> now = world_skinning_matrices(moved, pose);
            CHECK(farthest_apart(blended(moved, now),
                                 blended(model, world_skinning_matrices(model, skeleton, pose))) <
                  1e-5F * size);
            // The limb parts from its parent at the new pivot no more than the clip made it at the old one.
            const auto gap = [&](const std::vector<Affine>& matrices, const Model& of) {
                const Vec3 pivot = of.rig.skeleton[joint].head;
                return transform_point(matrices[joint], pivot) - transform_point(matrices[parent], pivot);
            };
            CHECK(near(gap(now, moved), gap(was, model), 1e-5F * size));
        }
    }
}

} // namespace weightroom::test
