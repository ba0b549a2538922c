#include <fmt/core.h>

#include "app/screens/edit_preview.h"
#include "app/screens/tools/cursors.h"
#include "app/screens/tools/tool_drag.h"
#include "app/screens/viewport_notes.h"

namespace weightroom {
namespace {

/// Both ends are places on the skin. While the pointer is off it, the far end waits where it left.
class GradientDrag final : public ToolDrag {
public:
    GradientDrag(HeldSkin skin, const Press& press)
        : skin_(std::move(skin)), from_(*press.hit), to_(from_), pointer_(press.at) {}

    void follow(Desk& desk, const PictureFrame& frame, std::span<const event::Move> path) override {
        if (path.empty()) {
            return;
        }
        std::vector<ImVec2> passed;
        for (const event::Move move : path) {
            const ImVec2 end{move.x, move.y};
            EvenSteps steps({pointer_.x, pointer_.y}, px(click_slack_units));
            for (const Pixel pixel : steps.advance({end.x, end.y})) {
                passed.emplace_back(pixel.x, pixel.y);
            }
            passed.push_back(pointer_ = end);
        }
        for (; !passed.empty(); passed.pop_back()) {
            if (const auto hit = skin_.under(frame, passed.back())) {
                to_ = *hit;
                break;
            }
        }
        hold_edit(desk, gradient(desk));
    }

    void finish(Desk& desk, const Figure& /*figure*/, const PictureFrame& /*frame*/) override {
        desk.release_weights(gradient(desk));
    }

    void draw(const Desk& desk, const Figure& /*figure*/, const PictureFrame& frame) const override {
        const auto from = frame.pixel_of(from_.on(skin_.positions));
        const auto to = frame.pixel_of(to_.on(skin_.positions));
        if (!from || !to) {
            return;
        }
        const ToolSettings& tools = desk.state.tools;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (tools.radial) {
            list.AddCircle(*from, length(*to - *from), faded(IM_COL32_WHITE, 0.6F), 64, px(1));
        }
        draw_shadowed(std::vector<Line>{{*from, *to}}, IM_COL32_WHITE, px(2));
        for (const auto& [end, weight] :
             {std::pair(*from, tools.gradient_from), std::pair(*to, tools.gradient_to)}) {
            list.AddCircleFilled(end, px(6), colour::bar);
            list.AddCircleFilled(end, px(4), colour::text);
            draw_tag(end - ImVec2(0, px(12)), {0.5F, 1}, fmt::format("{:.2f}", weight), {Font::label});
        }
    }

private:
    action::Gradient gradient(const Desk& desk) const {
        const ToolSettings& tools = desk.state.tools;
        const std::vector<Vec3>& bound = desk.body().mesh.positions;
        return {{.joint = desk.state.painted_joint,
                 .from = from_.on(bound),
                 .to = to_.on(bound),
                 .from_weight = tools.gradient_from,
                 .to_weight = tools.gradient_to,
                 .radial = tools.radial}};
    }

    HeldSkin skin_;
    Hit from_;
    Hit to_;
    ImVec2 pointer_;
};

} // namespace

std::unique_ptr<ToolDrag> start_gradient(const Figure& figure, const Press& press) {
    return std::make_unique<GradientDrag>(HeldSkin(figure), press);
}

} // namespace weightroom
