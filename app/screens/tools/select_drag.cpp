// What a click, a box or a lasso in the viewport selects.

#include <algorithm>

#include "app/screens/bone_picking.h"
#include "app/screens/tools/cursors.h"
#include "app/screens/tools/tool_drag.h"
#include "engine/rig/triangle_tree.h"

namespace weightroom {
namespace {

/// Skin in front of a vertex hides it only from this far, as a share of the model's size, so that its own
/// triangles do not.
constexpr float hiding_margin = 1e-3F;
/// The corners of a lasso are at least this far apart, which keeps a slow hand from making thousands.
constexpr float lasso_step_units = 3;

/// By winding number, so that a lasso that goes on past its start still holds all that it went round.
bool encloses(std::span<const ImVec2> outline, ImVec2 point) {
    int winding = 0;
    ImVec2 from = outline.back();
    for (const ImVec2 to : outline) {
        if ((from.y <= point.y) != (to.y <= point.y) &&
            point.x < std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y))) {
            winding += to.y > from.y ? 1 : -1;
        }
        from = to;
    }
    return winding != 0;
}

std::vector<VertexId> vertices_within(std::span<const ImVec2> outline, const Figure& figure,
                                      const PictureFrame& frame) {
    std::vector<VertexId> inside;
    for (VertexId vertex = 0; vertex < figure.positions.size(); ++vertex) {
        if (const auto pixel = frame.pixel_of(figure.positions[vertex]); pixel && encloses(outline, *pixel)) {
            inside.push_back(vertex);
        }
    }
    return inside;
}

void drop_hidden(std::vector<VertexId>& vertices, const Figure& figure, Vec3 eye, float extent) {
    const TriangleTree tree(figure.positions, figure.triangles);
    std::erase_if(vertices, [&](VertexId vertex) {
        const Vec3 place = figure.positions[vertex];
        const Vec3 start = place + normalized(eye - place) * (hiding_margin * extent);
        const auto crossing = tree.first_crossing(start, eye - start);
        return crossing && crossing->along < 1;
    });
}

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

class SelectDrag final : public ToolDrag {
public:
    SelectDrag(SelectMode mode, const Press& press, bool lasso)
        : mode_(mode), press_(press), lasso_(lasso), outline_{press.at} {}

    void follow(Desk& /*desk*/, const PictureFrame& /*frame*/, std::span<const event::Move> path) override {
        for (const event::Move move : path) {
            const ImVec2 at{move.x, move.y};
            dragged_ = dragged_ || length(at - press_.at) > px(click_slack_units);
            if (!lasso_) {
                outline_ = {press_.at, {at.x, press_.at.y}, at, {press_.at.x, at.y}};
            } else if (length(at - outline_.back()) >= px(lasso_step_units)) {
                outline_.push_back(at);
            }
        }
    }

    void finish(Desk& desk, const Figure& figure, const PictureFrame& frame) override {
        if (!dragged_) {
            click(desk);
            return;
        }
        std::vector<VertexId> vertices = vertices_within(outline_, figure, frame);
        if (!desk.state.tools.takes_hidden) {
            drop_hidden(vertices, figure, camera_frame(frame.camera).origin, desk.body().surface.extent);
        }
        desk.send(selecting(desk, mode_, std::move(vertices)));
    }

    void draw(const Desk& /*desk*/, const Figure& /*figure*/, const PictureFrame& /*frame*/) const override {
        if (!dragged_) {
            return;
        }
        const ImU32 ink = mode_ == SelectMode::subtract ? colour::warning : colour::accent_hovered;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (!lasso_) {
            list.AddRectFilled(outline_[0], outline_[2], faded(ink, 0.14F));
        }
        std::vector<Line> sides;
        sides.reserve(outline_.size());
        for (std::size_t corner = 0; corner < outline_.size(); ++corner) {
            sides.push_back({outline_[corner], outline_[(corner + 1) % outline_.size()]});
        }
        draw_shadowed(sides, ink, px(lasso_ ? 2 : 1));
    }

private:
    /// Picking a bone makes it the joint at hand too.
    void click(Desk& desk) const {
        const std::optional<Hit>& hit = press_.hit;
        if (desk.state.pick == Pick::bone && (press_.handle || hit)) {
            const JointId bone = press_.handle ? *press_.handle : bone_at(desk, *hit);
            desk.choose_joint(bone);
            desk.send(action::Select{.mode = mode_, .bone = bone});
        } else if (hit) {
            desk.send(selecting(desk, mode_, {hit->nearest_vertex()}));
        } else if (mode_ == SelectMode::replace && !desk.bench().selected().empty()) {
            desk.send(action::Select{});
        }
    }

    SelectMode mode_;
    Press press_;
    bool lasso_;
    bool dragged_ = false;
    std::vector<ImVec2> outline_;
};

} // namespace

std::unique_ptr<ToolDrag> start_selecting(const Desk& desk, const Press& press) {
    const Modifiers held = ui().input.held;
    const SelectMode mode = held.ctrl    ? SelectMode::subtract
                            : held.shift ? SelectMode::add
                                         : SelectMode::replace;
    return std::make_unique<SelectDrag>(mode, press, desk.state.pick == Pick::lasso);
}

} // namespace weightroom
