#include <algorithm>

#include "app/screens/sandbox/page.h"
#include "engine/text.h"
#include "exercises/rigging/rigging.h"

namespace weightroom {
namespace {

constexpr float stage_row_units = 34;

std::string some(std::size_t count, std::string_view one, std::string_view many) {
    return count == 0 ? "" : counted(count, one, many);
}

/// What the rig has of that stage so far. Empty where that would take a check to say.
std::string standing_in(const Desk& desk, Tool tool) {
    const Rigging& rigging = desk.bench().rigging();
    switch (tool) {
        case Tool::markers:
            return some(rigging.markers.size(), "marker", "markers");
        case Tool::armature:
            return some(desk.body().skeleton.size(), "joint", "joints");
        case Tool::controls:
            return some(rigging.constraints.size(), "constraint", "constraints");
        case Tool::shapes:
            return some(rigging.shapes.size(), "shape", "shapes");
        case Tool::retarget:
            return rigging.borrowing ? rigging.borrowing->source->take.name : "";
        case Tool::walk:
            return rigging.gait ? std::string(name_of(rigging.gait->pattern)) : "";
        default:
            return "";
    }
}

class RigPage final : public Page {
public:
    std::string title() const override { return "Rig"; }

    void draw(SandboxDesk& desk, Rect rect) override {
        const Panel panel("rig stages", rect, {px(10), px(4)});
        int number = 0;
        for (const RigStage& stage : rig_stages()) {
            const bool open = desk.options.rig_tool == stage.tool;
            const Touch touch = touch_area("rig." + std::string(name_of(stage.tool)),
                                           {0, px(stage_row_units)}, stage.summary);
            draw_row_ground(touch, open);
            Rect row = touch.rect.inset(px(10), 0);
            draw_text(row.cut_left(px(22)), std::to_string(++number),
                      {Font::label, open ? colour::accent : colour::muted});
            draw_text(row.cut_left(text_width(stage.title) + px(12)), stage.title,
                      {Font::body, open ? colour::accent_hovered : colour::text});
            draw_text(row, standing_in(desk, stage.tool), {Font::small, colour::muted}, Align::right);
            if (touch.clicked) {
                desk.options.rig_tool = stage.tool;
                busy_for(0);
            }
            space(2 - metric::gap);
        }
    }
};

} // namespace

std::unique_ptr<Page> rig_page() {
    return std::make_unique<RigPage>();
}

} // namespace weightroom
