#include "engine/io/rigged.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/io/looks.h"
#include "engine/io/pivots.h"
#include "engine/io/spaces.h"
#include "tests/engine/io/document.h"
#include "tests/support/files.h"

namespace weightroom::test::rerigging {
namespace {

constexpr JointId base = 0;
constexpr JointId top = 1;
/// A corner of the strip's far end, which is wholly on the top joint.
constexpr VertexId corner = 5;

/// In one second the clip bends the top joint a quarter turn about Z, and turns on the shape "Wide". A lamp
/// hangs from the top joint at y = 2.
Document bending_strip() {
    Document strip = strip_document();
    const float half = std::sqrt(0.5F);
    strip.json["nodes"][1]["children"] = {3};
    strip.json["nodes"].push_back({{"name", "lamp"}, {"translation", {0, 1, 0}}});
    strip.json["extras"] = {{"author", "someone"}};
    std::vector<float> offsets(18);
    offsets[0] = -1;
    strip.primitive()["targets"].push_back({{"POSITION", strip.add<float>("VEC3", offsets)}});
    strip.json["meshes"][0]["extras"]["targetNames"] = {"Wide"};
    const std::size_t times = strip.add<float>("SCALAR", {0, 1});
    const std::size_t turns = strip.add<float>("VEC4", {0, 0, 0, 1, 0, 0, half, half});
    strip.json["animations"].push_back(
        {{"name", "Bend"},
         {"samplers", {{{"input", times}, {"output", turns}}, {{"input", times}, {"output", times}}}},
         {"channels",
          {{{"sampler", 0}, {"target", {{"node", 1}, {"path", "rotation"}}}},
           {{"sampler", 1}, {"target", {{"node", 2}, {"path", "weights"}}}}}}});
    return strip;
}

RiggedModel as_in_file(const Model& model) {
    return {{}, file_armature(model), model.rig.weights, file_shapes_and_drivers(model)};
}

Model reopened(const Model& model, const RiggedModel& rigged) {
    const TempDir folder;
    write_rigged(model, rigged, folder / "out.glb");
    return read_any_model(folder / "out.glb");
}

Json json_in(const Model& model) {
    const TempDir folder;
    write_text(folder / "packed.glb", packed_model(model));
    return split_glb(folder / "packed.glb").json;
}

std::vector<Vec3> played(Model model, std::size_t clip, float seconds) {
    apply_morphs(model.morph_targets, model.clips.at(clip), seconds, model.rig.mesh.positions);
    return blended(model, world_skinning_matrices(model, {.clip = clip, .seconds = seconds}));
}

Vec3 lamp_in(const Model& model, const ModelPose& pose) {
    const auto lamp = std::ranges::find(model.nodes, "lamp", &Node::name);
    return world_matrices(posed_nodes(model, pose))
        .at(static_cast<std::size_t>(lamp - model.nodes.begin()))
        .origin;
}

/// Where the clip has the corner, worked out by hand.
Vec3 bent_corner(float degrees) {
    const float angle = to_radians(degrees);
    return {0.5F * std::cos(angle) - std::sin(angle), 1 + 0.5F * std::sin(angle) + std::cos(angle), 0};
}

std::shared_ptr<const Take> sliding_take(std::size_t joints) {
    return std::make_shared<const Take>(
        Take{.name = "Bend",
             .frames_per_second = 1,
             .frames = {std::vector<Affine>(joints), std::vector<Affine>(joints, {.origin = {0, 0, 4}})}});
}

TEST_CASE("adding a take leaves the file's nodes, skins and clips as they were") {
    const Document strip = bending_strip();
    const Model model = strip.read();
    RiggedModel rigged = as_in_file(model);
    rigged.takes = {sliding_take(2)};
    const Model out = reopened(model, rigged);
    const Json json = json_in(out);
    CHECK(json["nodes"] == strip.json["nodes"]);
    CHECK(json["skins"] == strip.json["skins"]);
    CHECK(json["animations"][0] == strip.json["animations"][0]);
    CHECK(json["extras"]["author"] == "someone");
    CHECK(out.clips.at(1).name == "Bend 2");
    CHECK(out.clips[1].channels.size() == 2 * 3 + 1);
    CHECK(near(played(out, 1, 0.25F)[corner], {0.5F, 2, 1}));
}

TEST_CASE(
    "joints that are moved, rolled and re-parented play the old clip as before, and so do their props") {
    const Model model = bending_strip().read();
    RiggedModel rigged = as_in_file(model);
    rigged.refit = compose({0, 0, 5}, turn_about({0, 1, 0}, 90), {2, 2, 2});
    Armature& armature = rigged.armature;
    place_bone(armature, top, {0.4F, 1.3F, 0}, {0.4F, 2, 0.3F});
    armature.bones[top].roll_degrees = 70;
    reparent_joint(armature, top, std::nullopt);
    reparent_joint(armature, base, top);
    armature = transformed(armature, rigged.refit);
    rigged.shapes.clear();
    const Model out = reopened(model, rigged);
    for (const float seconds : {0.0F, 0.37F, 1.0F}) {
        const std::vector<Vec3> skin = played(out, 0, seconds);
        CHECK(near(skin[corner], transform_point(rigged.refit, bent_corner(90 * seconds)), 2e-3F));
        CHECK(near(skin[0], transform_point(rigged.refit, {-0.5F - seconds, 0, 0}), 2e-3F));
    }
    CHECK(near(lamp_in(out, {.clip = 0, .seconds = 1}), transform_point(rigged.refit, {-1, 1, 0})));
    CHECK(nearly_equal(world_matrices(out.nodes)[out.joint_nodes[top].node], bone_frame(armature, top), 1));
}

TEST_CASE("a whole new armature replaces the old joints and their keys, and the nearest bone takes a prop") {
    const Model model = bending_strip().read();
    RiggedModel rigged{.weights = Weights(6, {{0, 1}})};
    add_joint(rigged.armature, {"low", std::nullopt, {}, {0, 1.5F, 0}});
    add_joint(rigged.armature, {"high", 0, {0, 1.5F, 0}, {0, 2, 0}});
    const Model out = reopened(model, rigged);
    CHECK(out.rig.skeleton.size() == 2);
    CHECK(std::ranges::count(out.nodes, "upper", &Node::name) == 0);
    CHECK(out.clips.at(0).channels.size() == 1);
    CHECK(near(lamp_in(out, {.local_turns = {{1, {1, 0, 0}, 180}}}), {0, 1, 0}));

    const Model bare = reopened(model, {.refit = {.origin = {0, 3, 0}}, .weights = Weights(6)});
    CHECK(bare.joint_nodes.empty());
    CHECK(near(bare.rig.mesh.positions[corner], {0.5F, 5, 0}));
    CHECK(near(lamp_in(bare, {}), {0, 5, 0}));
}

/// The top joint is held half way to a control that does not move, and a corrective lifts the corner as it
/// bends.
RiggedModel with_rules(const Model& model) {
    RiggedModel rigged = as_in_file(model);
    Armature& armature = rigged.armature;
    const JointId still = add_joint(armature, {"still", std::nullopt, {3, 1, 0}, {3, 2, 0}, false});
    place_bone(armature, top, {0, 1, 0}, {0, 1.7F, 0});
    armature.bones[top].roll_degrees = 0;
    armature.bones[still] = {.collection = "Controls", .shape = ControlShape::box};
    armature.skeleton.joints[top].motions = {
        {{"Lean", {0, 0, 1}, -90, 90}, {"Swing", {1, 0, 0}}, {"Twist", {0, 1, 0}}}};
    armature.constraints = {{.kind = ConstraintKind::copy_rotation,
                             .owner = top,
                             .target = still,
                             .influence = 0.5F,
                             .reason = "Calm"}};
    rigged.shapes.push_back(std::make_shared<const BlendShape>(
        BlendShape{"Lift", {corner}, {{0, 0, 1}}, Turn{top, Axis::bend, 90}}));
    return rigged;
}

void check_rules_kept(const Model& out, const RiggedModel& rigged) {
    const Armature armature = file_armature(out);
    CHECK(out.warnings.empty());
    CHECK(armature.constraints == rigged.armature.constraints);
    CHECK(armature.bones[2].collection == "Controls");
    CHECK_FALSE(out.rig.skeleton[2].deforms);
    CHECK(near(mean_tip(out.rig.skeleton[top]), {0, 1.7F, 0}));
    CHECK(out.rig.skeleton[top].motion(Axis::bend).label == "Lean");
    CHECK(file_shapes_and_drivers(out).at(1)->driver == rigged.shapes[1]->driver);
    CHECK(is_baked(out, 0));
    CHECK(near(played(out, 0, 1)[corner], bent_corner(45) + Vec3{0, 0, 0.5F}, 1e-4F));
    CHECK(near(played(out, 0, 1)[0], {-1.5F, 0, 0}));
}

TEST_CASE("constraints and correctives are baked once, however often the file is written again") {
    const Model model = bending_strip().read();
    CHECK_FALSE(is_baked(model, 0));
    const RiggedModel rigged = with_rules(model);
    const Model first = reopened(model, rigged);
    check_rules_kept(first, rigged);
    const Model second = reopened(first, as_in_file(first));
    check_rules_kept(second, rigged);
    CHECK(json_in(second)["animations"] == json_in(first)["animations"]);

    RiggedModel rolled = as_in_file(second);
    rolled.armature.bones[base].roll_degrees += 10;
    const Model third = reopened(second, rolled);
    check_rules_kept(third, rigged);
    CHECK(json_in(third)["accessors"].size() == json_in(first)["accessors"].size());
    CHECK(third.nodes.size() == first.nodes.size());
}

TEST_CASE("a constraint that is added to a baked file is baked on top of those that it had") {
    const Model model = bending_strip().read();
    const Model first = reopened(model, with_rules(model));
    RiggedModel more = as_in_file(first);
    more.armature.constraints.push_back(more.armature.constraints.front());
    CHECK(armature_for_clip(first, more.armature, 0).constraints.size() == 1);
    CHECK(near(played(reopened(first, more), 0, 1)[corner], bent_corner(22.5F) + Vec3{0, 0, 0.25F}, 1e-4F));
}

TEST_CASE("writing new weights or moving a joint keeps the saved rig") {
    const Model model = bending_strip().read();
    const RiggedModel rigged = with_rules(model);
    Model out = reopened(model, rigged);
    const TempDir folder;
    out.rig.weights[1].clear();
    write_model(out, folder / "out.gltf");
    const Model again = read_model(folder / "out.gltf");
    CHECK(again.rig.skeleton.joints.back().name == neutral_joint_name);
    check_rules_kept(again, rigged);

    Skeleton moved = upright_rig(out).skeleton;
    moved.joints[top].head.y = 1.2F;
    write_with_joints(out, moved, folder / "moved.glb");
    CHECK(near(mean_tip(read_model(folder / "moved.glb").rig.skeleton[base]), {0, 1.2F, 0}));
}

TEST_CASE("a saved rig that is damaged or newer is a warning, and the model still opens") {
    const Model model = bending_strip().read();
    const TempDir folder;
    write_rigged(model, with_rules(model), folder / "out.glb");
    for (const auto& [path, value] :
         std::vector<std::pair<std::string, Json>>{{"/version", 2},
                                                   {"/joints/0/parent", 1},
                                                   {"/joints/1/name", "gone"},
                                                   {"/joints/1/tips", Json::array()},
                                                   {"/joints/0/tips/0", 99},
                                                   {"/armature/constraints/0/owner", -1},
                                                   {"/drivers/0/joint", 3},
                                                   {"", "text"}}) {
        CAPTURE(path);
        Document spoiled = split_glb(folder / "out.glb");
        spoiled.json["extras"]["weightroom"][Json::json_pointer(path)] = value;
        const Model read = spoiled.read();
        CHECK(read.warnings.size() == 1);
        CHECK(file_armature(read).constraints.empty());
    }
}

TEST_CASE("a built-in character comes back with its own tails, ranges and rolls") {
    const Model model = model_of(make_character(Character::tube));
    RiggedModel rigged = as_in_file(model);
    rigged.armature.bones[1].roll_degrees = 33;
    const Armature read = file_armature(reopened(model, rigged));
    for (JointId joint = 0; joint < model.rig.skeleton.size(); ++joint) {
        const Motion& bend = model.rig.skeleton[joint].motion(Axis::bend);
        CHECK(nearly_equal(bone_frame(read, joint), bone_frame(rigged.armature, joint), 1));
        CHECK(near(mean_tip(read.skeleton[joint]), mean_tip(model.rig.skeleton[joint])));
        CHECK(near(read.skeleton[joint].motion(Axis::bend).axis, bend.axis));
        CHECK(read.skeleton[joint].motion(Axis::bend).max_degrees == bend.max_degrees);
    }
}

TEST_CASE("a mirrored mesh still faces outward once its node's transform is in its vertices") {
    Document strip = strip_document();
    strip.json.erase("skins");
    strip.json["nodes"][2] = {{"mesh", 0}, {"scale", {-2, 1, 1}}};
    strip.attribute("NORMAL") =
        strip.add<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0.6F, 0, 0.8F});
    RiggedModel rigged{.weights = Weights(6, {{0, 1}})};
    add_joint(rigged.armature, {"post", std::nullopt, {}, {0, 2, 0}});
    const Mesh mesh = upright_rig(reopened(unpack_model(strip.glb()), rigged)).mesh;
    CHECK(near(mesh.positions[corner], {-1, 2, 0}));
    CHECK(near(vertex_normals(mesh.positions, mesh.triangles)[corner], {0, 0, 1}));
    CHECK(near(mesh.normals[corner], normalized({-0.3F, 0, 0.8F})));
}

TEST_CASE(
    "a robot's rigid parts stay on their joints when every bone is rolled and the character is refitted" *
    doctest::skip(no_corpus())) {
    const Model model = read_model(*corpus_file("models/RobotExpressive.glb"));
    const Affine refit = compose({1, 0, 0}, turn_about({0, 1, 0}, 180), {0.5F, 0.5F, 0.5F});
    RiggedModel rigged{refit, transformed(file_armature(model), refit), model.rig.weights};
    for (Bone& bone : rigged.armature.bones) {
        bone.roll_degrees += 50;
    }
    const Model out = reopened(model, rigged);
    const ModelPose pose{.clip = 3, .seconds = 0.3F};
    const auto props = [&](const Model& shown) {
        std::map<std::string, Affine> places;
        const std::vector<Affine> world = world_matrices(posed_nodes(shown, pose));
        const Looks looks = read_looks(shown);
        for (const Prop& prop : looks.props) {
            places[shown.nodes[prop.node].name] = world[prop.node];
        }
        return places;
    };
    const auto after = props(out);
    CHECK(after.size() > 5);
    for (const auto& [prop, place] : props(model)) {
        CHECK(distance(after.at(prop).origin, (refit * place).origin) < 2e-3F);
        CHECK(distance(normalized(after.at(prop).x), normalized((refit * place).x)) < 5e-3F);
    }
}

} // namespace
} // namespace weightroom::test::rerigging
