#include "tests/engine/autorig/figures.h"

#include "assets/characters/characters.h"
#include "engine/pose.h"
#include "engine/rig/body_parts.h"
#include "engine/skin/reference.h"
#include "engine/turns.h"
#include "tests/support/worse.h"

namespace weightroom::test::figures {

Markers limb_joints(const Rig& rig) {
    const std::map<BodyPart, Marker> lefts{
        {BodyPart::shoulder, Marker::left_shoulder}, {BodyPart::elbow, Marker::left_elbow},
        {BodyPart::wrist, Marker::left_wrist},       {BodyPart::hip, Marker::left_hip},
        {BodyPart::knee, Marker::left_knee},         {BodyPart::ankle, Marker::left_ankle}};
    const Anatomy body = recognise_body(rig.skeleton, bounds_of(rig.mesh.positions));
    Markers joints;
    for (JointId joint = 0; joint < rig.skeleton.size(); ++joint) {
        if (const auto left = lefts.find(body.parts[joint]); left != lefts.end()) {
            const Vec3 head = rig.skeleton[joint].head;
            joints.emplace(body.side_of(head) > 0 ? left->second : twin_of(left->second), head);
        }
    }
    return joints;
}

const Marked& human() {
    static const Marked made = [] {
        const Rig rig = make_character(Character::human);
        Marked marked{rig.mesh, limb_joints(rig)};
        marked.truth[Marker::pelvis] = rig.skeleton[find_joint(rig.skeleton, "pelvis")].head;
        marked.truth[Marker::neck] = rig.skeleton[find_joint(rig.skeleton, "neck")].head;
        marked.truth[Marker::chin] =
            rig.mesh.positions[nearest_position(rig.mesh.positions, {0, 1.53F, 0.13F})];
        return marked;
    }();
    return made;
}

Marked with_arms_at(const Rig& bound, float left_degrees, float right_degrees) {
    const Markers rest = limb_joints(bound);
    Marked posed{bound.mesh, rest};
    std::vector<Affine> matrices(bound.skeleton.size());
    for (const float side : {1.0F, -1.0F}) {
        const auto own = [&](Marker left) { return side > 0 ? left : twin_of(left); };
        const Vec3 shoulder = rest.at(own(Marker::left_shoulder));
        const Vec3 arm = rest.at(own(Marker::left_elbow)) - shoulder;
        const float raise =
            (side > 0 ? left_degrees : right_degrees) - to_degrees(std::atan2(side * arm.x, -arm.y));
        const Affine turn = turn_at(shoulder, turn_about({0, 0, side}, raise));
        for (const JointId joint : parents_first(bound.skeleton)) {
            const auto parent = bound.skeleton[joint].parent;
            if (bound.skeleton[joint].head == shoulder || (parent && matrices[*parent] == turn)) {
                matrices[joint] = turn;
            }
        }
        for (const Marker marker : {own(Marker::left_elbow), own(Marker::left_wrist)}) {
            posed.truth[marker] = transform_point(turn, rest.at(marker));
        }
    }
    posed.mesh.positions =
        skin_reference(bound.mesh, bound.weights, matrices, SkinMethod::linear, WeightUse::normalized)
            .positions;
    return posed;
}

void add_beam(Mesh& mesh, Vec3 from, Vec3 to, float radius) {
    const Vec3 along = normalized(to - from);
    const Vec3 u =
        normalized(cross(along, std::abs(along.z) < 0.9F ? Vec3{0, 0, 1} : Vec3{1, 0, 0})) * radius;
    const Vec3 v = cross(along, u);
    const auto first = static_cast<VertexId>(mesh.positions.size());
    for (const Vec3 end : {from, to}) {
        mesh.positions.insert(mesh.positions.end(), {end + u + v, end - u + v, end - u - v, end + u - v});
    }
    for (const auto& [a, b, c, d] :
         {std::array{3U, 2U, 1U, 0U}, std::array{4U, 5U, 6U, 7U}, std::array{0U, 1U, 5U, 4U},
          std::array{1U, 2U, 6U, 5U}, std::array{2U, 3U, 7U, 6U}, std::array{3U, 0U, 4U, 7U}}) {
        mesh.triangles.push_back({first + a, first + b, first + c});
        mesh.triangles.push_back({first + a, first + c, first + d});
    }
    mesh.normals = vertex_normals(mesh.positions, mesh.triangles);
}

Marked puppet(float head_share) {
    const float chin = 2 * (1 - head_share);
    const float shoulder = 0.92F * chin;
    const float hip = (0.75F - 0.7F * head_share) * shoulder;
    const float arm = 0.38F * shoulder;
    Marked figure;
    Mesh& mesh = figure.mesh;
    add_beam(mesh, {0, hip - 0.08F, 0}, {0, shoulder + 0.06F, 0}, 0.17F);
    add_beam(mesh, {0, shoulder, 0}, {0, chin + 0.02F, 0}, 0.05F);
    add_beam(mesh, {0, chin, 0.02F}, {0, 2, 0.02F}, 0.8F * head_share);
    for (const float side : {1.0F, -1.0F}) {
        const auto mark = [&](Marker left, float x, float y) {
            return figure.truth[side > 0 ? left : twin_of(left)] = {side * x, y, 0};
        };
        const Vec3 out{side * 0.02F, 0, 0};
        const Vec3 elbow = mark(Marker::left_elbow, 0.18F + 0.52F * arm, shoulder);
        const Vec3 wrist = mark(Marker::left_wrist, 0.18F + arm, shoulder);
        add_beam(mesh, mark(Marker::left_shoulder, 0.18F, shoulder) - out, elbow + out, 0.05F);
        add_beam(mesh, elbow, wrist + out, 0.035F);
        add_beam(mesh, wrist, wrist + out * 10, 0.05F);
        const Vec3 knee = mark(Marker::left_knee, 0.1F, (hip + 0.1F) / 2);
        add_beam(mesh, mark(Marker::left_hip, 0.1F, hip), knee - Vec3{0, 0.02F, 0}, 0.065F);
        add_beam(mesh, knee, mark(Marker::left_ankle, 0.1F, 0.1F) - Vec3{0, 0.02F, 0}, 0.05F);
        add_beam(mesh, {side * 0.1F, 0.045F, -0.06F}, {side * 0.1F, 0.045F, 0.2F}, 0.045F);
    }
    return figure;
}

Markers markers_found(const Mesh& mesh) {
    Task task;
    return find_markers(weld(mesh), task);
}

Misses misses_of(const Marked& figure) {
    const Markers found = markers_found(figure.mesh);
    const Bounds bounds = bounds_of(figure.mesh.positions);
    Misses misses;
    for (const auto& [marker, place] : figure.truth) {
        const float miss = 100 * distance(found.at(marker), place) / (bounds.high.y - bounds.low.y);
        misses.mean += miss / static_cast<float>(figure.truth.size());
        misses.most = worse_of(misses.most, miss);
    }
    return misses;
}

} // namespace weightroom::test::figures
