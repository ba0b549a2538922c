#include <fmt/core.h>

#include <algorithm>

#include "app/screens/pose_bar.h"
#include "app/screens/sandbox/move_controls.h"
#include "app/screens/sandbox/page.h"
#include "app/screens/tools/rows.h"
#include "app/widgets/utf8.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr float joint_row_units = 26;
constexpr float depth_units = 6;
/// Joints deeper than this are indented no further, so that a finger's name still has room.
constexpr int deepest_indent = 8;

struct Row {
    JointId joint = 0;
    int depth = 0;
};

/// Each joint, followed by all that hang from it.
std::vector<Row> outline_of(const Skeleton& skeleton) {
    std::vector<std::vector<JointId>> children(skeleton.size());
    std::vector<Row> open;
    for (JointId joint = skeleton.size(); joint-- > 0;) {
        if (const auto parent = skeleton[joint].parent) {
            children[*parent].push_back(joint);
        } else {
            open.push_back({joint});
        }
    }
    std::vector<Row> rows;
    while (!open.empty()) {
        const Row row = rows.emplace_back(open.back());
        open.pop_back();
        for (const JointId child : children[row.joint]) {
            open.push_back({child, row.depth + 1});
        }
    }
    return rows;
}

void name_cell(SandboxDesk& desk, Row row, const std::string& label, float width) {
    const float indent = px(6 + depth_units * static_cast<float>(std::min(row.depth, deepest_indent)));
    const bool cut_short = indent + text_width(label, Font::small) > width;
    const Touch touch = touch_area(fmt::format("joints.{}", row.joint), {width, px(joint_row_units)},
                                   cut_short ? label : "Pick this joint");
    const bool chosen = row.joint == desk.state.joint;
    draw_row_ground(touch, chosen);
    const ImU32 ink = desk.body().skeleton[row.joint].deforms ? colour::text : colour::muted;
    draw_text({touch.rect.min + ImVec2(indent, 0), touch.rect.max}, label,
              {Font::small, chosen ? colour::accent_hovered : ink});
    if (touch.clicked) {
        desk.choose_joint(row.joint);
    }
}

void deforms_cell(SandboxDesk& desk, JointId joint, float width) {
    const bool deforms = desk.body().skeleton[joint].deforms;
    const Touch touch = touch_area(fmt::format("joints.{}.deforms", joint), {width, px(joint_row_units)},
                                   deforms ? "A bind gives this joint weight. Click to make it a helper."
                                           : "A bind gives a helper no weight. Click to make it deform.");
    const Rect pill = touch.rect.inset(px(3), px(3));
    ImGui::GetWindowDrawList()->AddRectFilled(pill.min, pill.max,
                                              touch.hovered ? colour::control_hovered
                                              : deforms     ? colour::control
                                                            : 0,
                                              px(4));
    draw_text(pill, deforms ? "Deforms" : "Helper", {Font::small, deforms ? colour::prose : colour::muted},
              Align::centre);
    if (touch.clicked) {
        desk.send(action::SetDeforms{joint, !deforms});
    }
}

void joint_row(SandboxDesk& desk, Row row, const std::string& label) {
    const float deforms_width = px(70);
    name_cell(desk, row, label, room() - deforms_width - px(joint_row_units));
    ImGui::SameLine(0, 0);
    deforms_cell(desk, row.joint, deforms_width);
    ImGui::SameLine(0, 0);
    lock_button(desk, row.joint, fmt::format("joints.{}.lock", row.joint), joint_row_units);
}

void locks_row(SandboxDesk& desk) {
    const std::size_t locked = desk.bench().locks().size();
    const Button all{.name = "joints.lock_all",
                     .label = locked > 0 ? "Unlock all" : "Lock all",
                     .look = Look::link,
                     .height_units = 22,
                     .tip = "No tool changes the weights of a locked joint",
                     .why_not = desk.why_not_edit()};
    const auto deforming = std::ranges::count_if(desk.body().skeleton.joints, &Joint::deforms);
    draw_text(claim(room() - width_of(all), px(22)), fmt::format("{} deform · {} locked", deforming, locked),
              {Font::small, colour::muted});
    ImGui::SameLine(0, 0);
    if (button(all)) {
        desk.send(action::Lock{.on = locked == 0});
    }
}

class JointsPage final : public Page {
public:
    std::string title() const override { return "Joints"; }

    void draw(SandboxDesk& desk, Rect rect) override {
        move_.draw(desk, rect);
        {
            const Panel panel("joint search", rect.cut_top(px(72)), {px(metric::padding), px(4)}, false);
            search_box({.name = "joints.search", .placeholder = "Search the joints"}, search_);
            locks_row(desk);
        }
        const Panel panel("joint list", rect, {px(10), 0});
        const Skeleton& skeleton = desk.body().skeleton;
        const std::vector<std::string> labels = joint_labels(skeleton);
        const std::string_view words = trimmed(search_.words.text());
        std::vector<Row> rows = outline_of(skeleton);
        std::erase_if(rows, [&](Row row) { return !contains_loosely(labels[row.joint], words); });
        if (rows.empty()) {
            draw_text(
                claim(0, px(60)),
                skeleton.joints.empty() ? "This model has no skeleton." : "No joint has that in its name.",
                {Font::body, colour::muted}, Align::centre);
        }
        const bool newly_chosen = std::exchange(last_chosen_, desk.state.joint) != desk.state.joint;
        for (const Row row : rows) {
            if (ImGui::IsRectVisible({room(), px(joint_row_units)})) {
                joint_row(desk, {row.joint, words.empty() ? row.depth : 0}, labels[row.joint]);
            } else {
                claim(0, px(joint_row_units));
                if (newly_chosen && row.joint == desk.state.joint) {
                    ImGui::SetScrollHereY();
                }
            }
            space(-metric::gap);
        }
    }

private:
    MoveControls move_;
    Search search_;
    std::optional<JointId> last_chosen_;
};

} // namespace

std::unique_ptr<Page> joints_page() {
    return std::make_unique<JointsPage>();
}

} // namespace weightroom
