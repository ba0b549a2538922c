#include "app/screens/picking.h"

namespace weightroom {
namespace {

action::Select selecting(const Desk& desk, SelectMode mode, std::vector<VertexId> vertices) {
    if (desk.state.pick != Pick::part) {
        return {.mode = mode, .vertices = std::move(vertices)};
    }
    const Surface& surface = desk.body().surface;
    std::vector<bool> named(part_count(surface));
    std::vector<VertexId> one_of_each;
    for (const VertexId vertex : vertices) {
        if (const std::uint32_t part = surface.part[surface.point_of[vertex]]; !named[part]) {
            named[part] = true;
            one_of_each.push_back(vertex);
        }
    }
    return {.mode = mode, .parts = std::move(one_of_each)};
}

JointId bone_under(const Desk& desk, VertexId vertex) {
    return dominant_joint(desk.bench().weights()[vertex])
        .value_or(desk.body().territory.home(desk.body().surface.point_of[vertex]));
}

} // namespace

SelectMode select_mode_held() {
    const Modifiers held = ui().input.held;
    return held.ctrl ? SelectMode::subtract : held.shift ? SelectMode::add : SelectMode::replace;
}

void select_at(Desk& desk, SelectMode mode, const std::optional<Hit>& hit, std::optional<JointId> handle) {
    if (desk.state.pick == Pick::bone && (handle || hit)) {
        const JointId bone = handle ? *handle : bone_under(desk, hit->nearest_vertex());
        desk.choose_joint(bone);
        desk.send(action::Select{.mode = mode, .bone = bone});
    } else if (hit) {
        desk.send(selecting(desk, mode, {hit->nearest_vertex()}));
    } else if (mode == SelectMode::replace && !desk.bench().selected().empty()) {
        desk.send(action::Select{});
    }
}

void select_in(Desk& desk, SelectMode mode, const Figure& figure, const PictureFrame& frame, Rect box) {
    std::vector<VertexId> inside;
    for (VertexId vertex = 0; vertex < figure.positions.size(); ++vertex) {
        if (const auto pixel = frame.pixel_of(figure.positions[vertex]); pixel && box.contains(*pixel)) {
            inside.push_back(vertex);
        }
    }
    desk.send(selecting(desk, mode, std::move(inside)));
}

} // namespace weightroom
