#include "app/screens/lesson/rigging_tools.h"

#include <fmt/core.h>

#include "app/widgets/controls.h"

namespace weightroom {
namespace {

std::vector<RigStage> stages_of(const Lesson& lesson) {
    std::vector<RigStage> stages;
    for (const RigStage& stage : rig_stages()) {
        if (lesson.allows(stage.tool) || (stage.tool == Tool::markers && lesson.allows(Tool::auto_rig))) {
            stages.push_back(stage);
        }
    }
    return stages;
}

} // namespace

void RiggingTools::update(LessonDesk& desk, const LessonStep* step) {
    if (std::exchange(step_, step) != step && step != nullptr) {
        open_ = !step->panel ? open_ : step->panel == Tool::auto_rig ? Tool::markers : step->panel;
    }
    if (const std::vector<RigStage> stages = stages_of(desk.attempt().lesson()); !open_ && !stages.empty()) {
        open_ = stages.front().tool;
    }
    // A check that ran by itself would answer the questions that come before it.
    desk.rig_panels.show(desk.why_not_edit().empty() ? open_ : std::nullopt);
}

void RiggingTools::draw(LessonDesk& desk) {
    const std::vector<RigStage> stages = stages_of(desk.attempt().lesson());
    std::vector<std::string> titles;
    float width = 0;
    Choice spec{.name = "rig", .tip = "Which rigging tools to show", .why_not = desk.why_not_edit()};
    for (const RigStage& stage : stages) {
        spec.chosen = stage.tool == open_ ? titles.size() : spec.chosen;
        titles.emplace_back(stage.title);
        width += text_width(stage.title, Font::small) + px(10);
    }
    spec.options = titles;
    if (titles.size() > 1) {
        if (const auto picked = width > room() ? dropdown(spec) : segments(spec)) {
            open_ = stages[*picked].tool;
            busy_for(0);
        }
    }
    if (desk.rig_panels.shown() != nullptr) {
        desk.rig_panels.draw();
    } else if (spec.chosen) {
        paragraph(fmt::format("{}: {}.", stages[*spec.chosen].title, stages[*spec.chosen].summary),
                  {Font::small, colour::muted});
    }
}

} // namespace weightroom
