#include "engine/autorig/mesh_to_rig.h"

#include <algorithm>

#include "engine/error.h"
#include "engine/io/looks.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

bool is_humanoid(const Mesh& figure, const Refit& turns) {
    try {
        Task task;
        return !find_markers(weld(transformed(figure, matrix_of(turns, figure))), task).empty();
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

Mesh mesh_to_rig(const Model& model) {
    Mesh skin = transformed(model.rig.mesh, model.upright);
    if (model.joint_nodes.empty() || !model.source) {
        return skin;
    }
    std::vector<Prop> props = read_looks(model).props;
    std::erase_if(props, [](const Prop& prop) { return !prop.joint; });
    const std::vector<PosedProp> posed =
        pose_props(model, props, {}, std::vector(model.joint_nodes.size(), model.upright), {});
    Mesh whole = skin;
    for (std::size_t prop = 0; prop < props.size(); ++prop) {
        const Mesh part = transformed(props[prop].mesh, posed[prop].matrix);
        const auto first = static_cast<VertexId>(whole.positions.size());
        whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
        whole.normals.insert(whole.normals.end(), part.normals.begin(), part.normals.end());
        for (const auto& [a, b, c] : part.triangles) {
            whole.triangles.push_back({first + a, first + b, first + c});
        }
    }
    const auto height = [](const Mesh& mesh) {
        const Bounds bounds = bounds_of(mesh.positions);
        return bounds.high.y - bounds.low.y;
    };
    // A skin of under half the height is only a part of the figure, and has no limbs to find.
    return height(whole) > 2 * height(skin) ? whole : skin;
}

Refit turns_to_stand_humanoid(const Mesh& figure, const std::optional<Markers>& given) {
    const Surface surface = weld(figure);
    const bool marked_upright =
        given && std::ranges::none_of(check_markers(surface, *given), &MarkerDoubt::blocks);
    Refit turns = marked_upright ? Refit{} : turns_to_stand(surface).value_or(Refit{});
    // Raised arms can pass for the legs of a figure on its head.
    if (!given && turns != Refit{} && !is_humanoid(figure, turns) && is_humanoid(figure, {})) {
        turns = {};
    }
    return turns;
}

} // namespace weightroom
