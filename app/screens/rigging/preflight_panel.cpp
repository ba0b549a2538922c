#include <fmt/core.h>

#include <algorithm>

#include "app/screens/rigging/check_list.h"
#include "app/screens/rigging/rig_form.h"
#include "app/screens/rigging/rig_notes.h"
#include "app/screens/rigging/rig_panels.h"
#include "app/screens/viewport_notes.h"
#include "exercises/rigging/rig_editing.h"

namespace weightroom {
namespace {

class PreflightPanel final : public RigPanel {
public:
    using RigPanel::RigPanel;

    void draw() override {
        const auto check = [outfit = desk_.outfit()](const Workbench& bench, Task& /*task*/) {
            const Body& body = bench.body();
            return preflight(body.mesh, body.surface, body.skeleton, outfit ? outfit->model.get() : nullptr);
        };
        const std::vector<PreflightResult>& results = checker_.results();
        if (checker_.pursue({desk_.bench().shared_weights()}, desk_.bench(), check)) {
            auto first = std::ranges::find(results, CheckState::fails, &PreflightResult::state);
            first = first != results.end()
                        ? first
                        : std::ranges::find(results, CheckState::warns, &PreflightResult::state);
            open(first != results.end() ? &*first : nullptr);
        }
        std::vector<CheckState> states(results.size());
        std::ranges::transform(results, states.begin(), &PreflightResult::state);
        draw_tally(states, checker_.working(), checker_.trouble());
        for (const PreflightResult& result : results) {
            draw_result(result);
        }
        draw_by_hand();
    }

    void annotate(const PictureFrame& frame, const Figure& figure) const override {
        for (const PreflightResult& result : checker_.results()) {
            // The floor is always drawn under the feet, so the true one has to be shown.
            if (result.check == open_ && open_ == PreflightCheck::ground && result.fix &&
                !checker_.working()) {
                const float radius = figure.stand.diagonal() / 5;
                for (const auto& [from, to] : ring_of({radius, 0, 0}, {0, 0, radius})) {
                    draw_stroke(frame, from, to, colour::warning);
                }
                if (const auto at = frame.pixel_of(camera_frame(frame.camera).x * -radius)) {
                    draw_tag(*at - ImVec2(px(6), 0), {1, 0.5F}, "The ground", {Font::label, colour::warning});
                }
            }
            if (result.check == open_ && result.arrow && !checker_.working()) {
                draw_arrow(frame, (*result.arrow)[0], (*result.arrow)[1],
                           result.state == CheckState::passes ? colour::good : colour::warning);
            }
        }
    }

private:
    void open(const PreflightResult* result) {
        open_ = result != nullptr ? std::optional(result->check) : std::nullopt;
        desk_.point_out(result != nullptr ? result->vertices : std::vector<VertexId>());
    }

    void draw_result(const PreflightResult& result) {
        const bool was_open = open_ == result.check;
        if (check_row("preflight." + std::string(name_of(result.check)), title_of(result.check), result.state,
                      was_open)) {
            open(was_open ? nullptr : &result);
            busy_for(0);
        }
        if (!was_open) {
            return;
        }
        const Card card(colour::card, 8);
        paragraph(result.detail, {Font::small, colour::prose});
        if (result.fix) {
            action_button(desk_,
                          {.name = "preflight.fix",
                           .label = result.fix_title,
                           .icon = icon::smooth,
                           .look = Look::primary,
                           .tip = "The skeleton, the shapes and the clips go along",
                           .why_not = checker_.working() ? "One moment: the check is running again."
                                                         : while_working(desk_)},
                          {rigging::RefitAll{*result.fix}});
        }
    }

    void draw_by_hand() {
        space(4);
        rig_section("By hand");
        row_label("Turn");
        const float width = share_of_line(3);
        for (const auto& [label, degrees] :
             {std::pair("-90°", -90.0F), std::pair("90°", 90.0F), std::pair("180°", 180.0F)}) {
            action_button(desk_,
                          {.name = fmt::format("preflight.turn.{}", degrees),
                           .label = label,
                           .width = width,
                           .tip = "Turn the whole character about the upright axis"},
                          {rigging::RefitAll{{.yaw_degrees = degrees}}});
            if (degrees != 180) {
                ImGui::SameLine();
            }
        }
        row_label("Height");
        const float height = height_of(desk_.body());
        if (const auto wanted =
                fields_.number(desk_, "preflight.height", height, "In metres. Click to type another.")) {
            if (*wanted > 0) {
                desk_.send(action_of({rigging::RefitAll{{.scale = *wanted / height}}}));
            } else {
                desk_.say("A height is above 0.", Tone::refused);
            }
        }
    }

    Checker<PreflightResult> checker_;
    std::optional<PreflightCheck> open_;
    Fields fields_;
};

} // namespace

std::unique_ptr<RigPanel> preflight_panel(Desk& desk) {
    return std::make_unique<PreflightPanel>(desk);
}

} // namespace weightroom
