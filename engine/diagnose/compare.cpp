#include "engine/diagnose/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "engine/edit/match.h"
#include "engine/error.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// They sum to 1, and are equal where the mesh has no area.
std::vector<double> area_shares(const Mesh& mesh) {
    std::vector<double> areas(mesh.positions.size());
    for (const Triangle& corners : mesh.triangles) {
        const Vec3 first = mesh.positions[corners[0]];
        const double area =
            length(cross(mesh.positions[corners[1]] - first, mesh.positions[corners[2]] - first));
        for (const VertexId vertex : corners) {
            areas[vertex] += area;
        }
    }
    const double total = std::accumulate(areas.begin(), areas.end(), 0.0);
    for (double& area : areas) {
        area = total > 0 ? area / total : 1 / static_cast<double>(areas.size());
    }
    return areas;
}

/// Our number for each of their joints. Skeletons with no name in common but the same tree pair up in order.
std::vector<JointId> merge_joints(Skeleton& ours, const Skeleton& theirs) {
    const std::vector<std::optional<JointId>> named = match_joints(ours, theirs);
    std::vector<JointId> joints(theirs.size());
    if (std::none_of(named.begin(), named.end(), [](auto joint) { return joint.has_value(); })) {
        if (!std::equal(ours.joints.begin(), ours.joints.end(), theirs.joints.begin(), theirs.joints.end(),
                        [](const Joint& a, const Joint& b) { return a.parent == b.parent; })) {
            throw InputError(
                "their skeletons differ, and have no joint name in common. Compare two files of one rig.");
        }
        std::iota(joints.begin(), joints.end(), 0);
        return joints;
    }
    for (JointId joint = 0; joint < theirs.size(); ++joint) {
        joints[joint] = named[joint].value_or(ours.size());
        if (!named[joint]) {
            ours.joints.push_back(theirs[joint]);
            ours.joints.back().parent.reset();
        }
    }
    return joints;
}

} // namespace

Comparison compare_weights(const Mesh& mesh, const Weights& a, const Weights& b) {
    const std::vector<double> shares = area_shares(mesh);
    Comparison comparison;
    std::vector<double> by_joint;
    for (VertexId vertex = 0; vertex < a.size(); ++vertex) {
        comparison.l1.push_back(difference(a[vertex], b[vertex]));
        comparison.max_l1 = std::max(comparison.max_l1, comparison.l1.back());
        Influences either = a[vertex];
        add_scaled(either, b[vertex], 1);
        for (const Influence& influence : either) {
            const JointId joint = influence.joint;
            by_joint.resize(std::max<std::size_t>(by_joint.size(), joint + 1U));
            by_joint[joint] +=
                shares[vertex] * std::abs(weight_of(a[vertex], joint) - weight_of(b[vertex], joint));
        }
    }
    comparison.mean_l1 = static_cast<float>(std::accumulate(by_joint.begin(), by_joint.end(), 0.0));
    comparison.joint_l1.assign(by_joint.begin(), by_joint.end());
    return comparison;
}

Comparison compare_rigs(Rig& a, const Rig& b) {
    const MeshMatch match = match_vertices(a.mesh, b.mesh);
    if (match.strays > 0) {
        throw InputError(
            fmt::format("they are not one mesh. The second has nothing at the place of {} of the first's {}. "
                        "Compare two sets of weights on the same character.",
                        vertices_counted(match.strays), a.weights.size()));
    }
    return compare_weights(a.mesh, a.weights,
                           matched_weights(b.weights, match, merge_joints(a.skeleton, b.skeleton)));
}

} // namespace weightroom
