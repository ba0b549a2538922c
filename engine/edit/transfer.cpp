#include "engine/edit/transfer.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/armature/side_names.h"
#include "engine/edit/even.h"
#include "engine/edit/fill.h"
#include "engine/edit/match.h"
#include "engine/error.h"
#include "engine/io/spaces.h"
#include "engine/rig/triangle_tree.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// Skin is alike within this share of the model's size, and with normals within 60°.
constexpr float near_share = 0.05F;
constexpr float least_agreement = 0.5F;

Skeleton with_plain_names(Skeleton skeleton) {
    for (Joint& joint : skeleton.joints) {
        joint.name = plain_joint_name(joint.name);
    }
    return skeleton;
}

/// Lays the source over the body: by the joints that they share or, with too few of those, by their skins.
Affine overlay(const Body& body, const Rig& source, std::span<const std::optional<JointId>> named) {
    std::vector<Vec3> ours;
    std::vector<Vec3> theirs;
    for (JointId joint = 0; joint < source.skeleton.size(); ++joint) {
        if (named[joint] && body.skeleton[*named[joint]].deforms) {
            ours.push_back(body.skeleton[*named[joint]].head);
            theirs.push_back(source.skeleton[joint].head);
        }
    }
    const bool spread = ours.size() > 1 && bounds_of(ours).diagonal() > 0 && bounds_of(theirs).diagonal() > 0;
    return spread ? fitting(bounds_of(theirs), bounds_of(ours))
                  : fitting(bounds_of(source.mesh.positions), bounds_of(body.mesh.positions));
}

/// The source in the body's space, with the body's joint numbers, and without its unweighted skin.
Rig adapted(const Body& body, const Rig& source, std::vector<std::string>& stand_ins) {
    const auto named = match_joints(with_plain_names(body.skeleton), with_plain_names(source.skeleton));
    const Affine to_body = overlay(body, source, named);
    Rig rig{transformed(source.mesh, to_body), transformed(source.skeleton, to_body),
            Weights(source.weights.size())};
    std::vector<std::optional<JointId>> joints = named;
    for (VertexId vertex = 0; vertex < rig.weights.size(); ++vertex) {
        for (const Influence& influence : source.weights[vertex]) {
            std::optional<JointId>& joint = joints[influence.joint];
            if (!joint) {
                const Joint& theirs = rig.skeleton[influence.joint];
                joint = nearest_deforming_joint(body.skeleton, lerp(theirs.head, mean_tip(theirs), 0.5F))
                            .value_or(0);
                stand_ins.push_back(theirs.name);
            }
            add_scaled(rig.weights[vertex], {{*joint, influence.weight}}, 1);
        }
        normalize(rig.weights[vertex]);
    }
    std::erase_if(rig.mesh.triangles, [&](const Triangle& corners) {
        return std::any_of(corners.begin(), corners.end(),
                           [&](VertexId vertex) { return rig.weights[vertex].empty(); });
    });
    return rig;
}

} // namespace

Transfer transfer_weights(const Body& body, const Rig& source) {
    Transfer transfer;
    const Rig from = adapted(body, source, transfer.stand_ins);
    if (from.mesh.triangles.empty()) {
        throw InputError("it has no weights to transfer. Choose a model that is skinned.");
    }
    const Surface& surface = body.surface;
    const TriangleTree tree(from.mesh.positions, from.mesh.triangles);
    transfer.weights.resize(body.mesh.positions.size());
    Region unmatched(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        const auto alike = [&](std::uint32_t triangle) {
            return dot(triangle_normal(from.mesh.positions, from.mesh.triangles[triangle]),
                       surface.normals[point]) > least_agreement;
        };
        std::optional<Hit> hit = tree.nearest(surface.points[point], near_share * surface.extent, alike);
        unmatched[point] = !hit;
        hit = hit ? hit : tree.nearest(surface.points[point]);
        set_point_weights(surface, transfer.weights, point, weights_at(from.weights, hit.value()));
    }
    hammer_weights(transfer.weights, surface, unmatched);
    transfer.interpolated = vertices_of(surface, points_of(unmatched)).size();
    return transfer;
}

std::string report_text(const Transfer& transfer) {
    std::string text;
    if (transfer.interpolated > 0) {
        text += fmt::format(" {} had no like skin nearby, and took weights from those around.",
                            vertices_counted(transfer.interpolated));
    }
    if (!transfer.stand_ins.empty()) {
        text += fmt::format(" This skeleton has no {}, so the nearest bone took that weight.",
                            some_of(transfer.stand_ins));
    }
    return text;
}

} // namespace weightroom
