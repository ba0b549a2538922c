// rerig IN OUT kept|edited
//
// Gives any model a take and a corrective, and with "edited" every kind of edit that an export has to follow.
// It writes the result with `write_rigged`, and prints as JSON where the engine has the skin at some moments
// of its clips. Those places come from the rig in memory, and owe nothing to the file that was written.

#include <fmt/core.h>

#include <algorithm>

#include "engine/controls/solve.h"
#include "engine/io/posing.h"
#include "engine/io/rigged.h"
#include "engine/io/spaces.h"

namespace weightroom::test {
namespace {

constexpr int take_frames = 13;

/// Three joints up the middle of a mesh that has none.
void give_spine(RiggedModel& rigged, const Mesh& mesh) {
    const Bounds box = bounds_of(mesh.positions);
    const Vec3 foot{box.centre().x, box.low.y, box.centre().z};
    add_joint(rigged.armature, {.name = "post", .head = foot, .tail = foot + Vec3{0, box.diagonal() / 2, 0}});
    rigged.weights = Weights(mesh.positions.size(), {{0, 1}});
    subdivide_joint(rigged.armature, rigged.weights, mesh, 0, 3);
}

/// The joint below another that has the most weight on it.
JointId heaviest_child(const RiggedModel& rigged) {
    const Skeleton& skeleton = rigged.armature.skeleton;
    std::vector<float> sums(skeleton.size());
    for (const Influences& row : rigged.weights) {
        for (const auto& [joint, weight] : row) {
            const auto parent = skeleton[joint].parent;
            sums[joint] += parent && skeleton[*parent].head != skeleton[joint].head ? weight : 0;
        }
    }
    return static_cast<JointId>(std::ranges::max_element(sums) - sums.begin());
}

void edit_armature(RiggedModel& rigged, const Mesh& mesh) {
    Armature& armature = rigged.armature;
    const float size = bounds_of(mesh.positions).diagonal();
    const JointId heavy = heaviest_child(rigged);
    const Joint was = armature.skeleton[heavy];
    place_bone(armature, heavy, was.head + Vec3{0.01F, 0.02F, 0} * size, mean_tip(was));
    armature.bones[heavy].roll_degrees += 40;
    const JointId piece = subdivide_joint(armature, rigged.weights, mesh, heavy, 2).front();
    const JointId aim = add_joint(armature, {.name = "aim",
                                             .head = mean_tip(was) + Vec3{0.3F, 0, 1} * size,
                                             .tail = mean_tip(was) + Vec3{0.3F, 0.1F, 1} * size,
                                             .deforms = false});
    armature.constraints.push_back(
        {.kind = ConstraintKind::damped_track, .owner = piece, .target = aim, .influence = 0.3F});
    if (was.parent) {
        add_twist_bones(armature, rigged.weights, mesh, heavy, 2);
    }
    const JointId leaf = parents_first(armature.skeleton).back();
    if (leaf != piece && leaf != heavy) {
        reparent_joint(armature, leaf, aim);
    }
    delete_joint(armature, rigged.weights, parents_first(armature.skeleton).front());
}

void add_corrective(RiggedModel& rigged, const Mesh& mesh) {
    BlendShape swell{.name = "Swell", .driver = Turn{heaviest_child(rigged), Axis::bend, 30}};
    const Vec3 offset = Vec3{0.01F, 0, 0.03F} * bounds_of(mesh.positions).diagonal();
    for (VertexId vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (const float weight = weight_of(rigged.weights[vertex], swell.driver->joint); weight > 0) {
            swell.vertices.push_back(vertex);
            swell.offsets.push_back(offset * weight);
        }
    }
    rigged.shapes.push_back(std::make_shared<const BlendShape>(std::move(swell)));
}

void add_take(RiggedModel& rigged) {
    Take take{.name = "Writhe"};
    for (int frame = 0; frame < take_frames; ++frame) {
        Pose pose;
        for (JointId joint = 0; joint < rigged.armature.skeleton.size(); ++joint) {
            pose.set(joint, Axis::bend, static_cast<float>(frame));
            pose.set(joint, Axis::twist, static_cast<float>(frame * (joint % 3)));
        }
        take.frames.push_back(skinning_matrices(rigged.armature.skeleton, pose));
    }
    rigged.takes.push_back(std::make_shared<const Take>(std::move(take)));
}

void print_moment(const RiggedModel& rigged, std::size_t clip, float seconds, std::vector<Vec3> positions,
                  const std::vector<Affine>& frame, const Affine& to_world) {
    const auto matrices =
        constrained_matrices(rigged.armature, with_handles_following(rigged.armature, frame));
    apply_shapes(rigged.shapes, shape_amounts(rigged.shapes, {}, rigged.armature.skeleton, matrices),
                 positions);
    fmt::print(R"({{"clip": {}, "seconds": {}, "positions": [)", clip, seconds);
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        const Influences& row = rigged.weights[vertex];
        Vec3 place = row.empty() ? positions[vertex] : Vec3{};
        for (const auto& [joint, weight] : row) {
            place += transform_point(matrices[joint], positions[vertex]) * (weight / weight_sum(row));
        }
        place = transform_point(to_world, place);
        fmt::print("{}[{}, {}, {}]", vertex == 0 ? "" : ", ", place.x, place.y, place.z);
    }
    fmt::print("]}}\n");
}

void print_moments(const Model& model, const RiggedModel& rigged, const Affine& to_world) {
    constexpr std::size_t clips_tried = 6;
    const Affine to_rig = rigged.refit * model.upright;
    for (std::size_t clip = 0; clip < model.clips.size(); clip += 1 + model.clips.size() / clips_tried) {
        const float seconds = 0.413F * model.clips[clip].seconds();
        Mesh mesh = model.rig.mesh;
        apply_morphs(model.morph_targets, model.clips[clip], seconds, mesh.positions);
        print_moment(rigged, clip, seconds, transformed(mesh, to_rig).positions,
                     file_clip_matrices(model, rigged.refit, rigged.armature, clip, seconds), to_world);
    }
    const Take& take = *rigged.takes.front();
    for (const std::size_t frame : {0U, 7U}) {
        print_moment(rigged, model.clips.size(), static_cast<float>(frame) / take.frames_per_second,
                     transformed(model.rig.mesh, to_rig).positions, take.frames[frame], to_world);
    }
}

void rerig(const std::string& input, const std::string& output, bool edited) {
    const Model model = read_any_model(input);
    const Affine refit =
        edited ? compose({0.5F, -0.25F, 1}, turn_about({0, 1, 0}, 90), {1.5F, 1.5F, 1.5F}) : Affine{};
    const Mesh mesh = transformed(upright_rig(model).mesh, refit);
    RiggedModel rigged{refit, transformed(file_armature(model), refit), model.rig.weights};
    for (const auto& shape : file_shapes_and_drivers(model)) {
        rigged.shapes.push_back(std::make_shared<const BlendShape>(transformed(*shape, refit)));
    }
    if (rigged.armature.bones.empty()) {
        give_spine(rigged, mesh);
    }
    if (edited) {
        edit_armature(rigged, mesh);
    }
    add_corrective(rigged, mesh);
    add_take(rigged);
    write_rigged(model, rigged, output);
    print_moments(model, rigged, edited ? Affine{} : model.placement * inverse(model.upright));
}

} // namespace
} // namespace weightroom::test

int main(int count, char** arguments) {
    if (count != 4) {
        fmt::print(stderr, "Usage: rerig IN OUT kept|edited\n");
        return 2;
    }
    weightroom::test::rerig(arguments[1], arguments[2], std::string_view(arguments[3]) == "edited");
}
