#include <fmt/core.h>

#include <algorithm>

#include "app/screens/tools/rows.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// Three rows of two. A joint beyond these shares hardly any skin with the painted one.
constexpr std::size_t most_listed = 6;
constexpr float chip_units = 24;

void locks_title(Desk& desk) {
    const std::size_t locked = desk.bench().locks().size();
    const std::string_view why_not = desk.why_not_edit();
    const Button all{
        .name = "locks.all",
        .label = "Lock others",
        .look = Look::link,
        .height_units = chip_units,
        .tip = "Lock every joint but the painted one. Then unlock the one that is to trade weight with it.",
        .why_not = why_not};
    const Button none{.name = "locks.none",
                      .label = "Unlock all",
                      .look = Look::link,
                      .height_units = chip_units,
                      .tip = "Let every joint's weights change",
                      .why_not = locked > 0 || !why_not.empty() ? why_not : "No joint is locked."};
    draw_text(claim(room() - width_of(all) - width_of(none), px(chip_units)),
              locked > 0 ? counted(locked, "locked", "locked") : "Locks",
              {Font::label, !why_not.empty() ? colour::disabled
                            : locked > 0     ? colour::warning
                                             : colour::muted});
    ImGui::SameLine(0, 0);
    if (button(all)) {
        desk.send(action::Lock{});
        desk.send(action::Lock{desk.state.painted_joint, false});
    }
    ImGui::SameLine(0, 0);
    if (button(none)) {
        desk.send(action::Lock{.on = false});
    }
}

void joint_chip(Desk& desk, JointId joint, float width) {
    const std::string& name = desk.body().skeleton[joint].name;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(width, px(chip_units)), colour::card,
                                              px(metric::rounding));
    const Touch touch =
        touch_area(fmt::format("locks.{}.paint", joint), {width - px(chip_units), px(chip_units)},
                   "Show and paint the weights of " + name, desk.why_not_edit());
    const bool painted = joint == desk.state.painted_joint;
    draw_text(touch.rect.inset(px(7), 0), name,
              {Font::small, painted         ? colour::accent_hovered
                            : touch.hovered ? colour::text
                                            : colour::prose});
    if (touch.clicked) {
        desk.state.painted_joint = joint;
        desk.state.view = View::weights;
    }
    ImGui::SameLine(0, 0);
    lock_button(desk, joint, fmt::format("locks.{}", joint), chip_units);
}

} // namespace

void lock_button(Desk& desk, JointId joint, std::string_view name, float side_units) {
    const bool locked = desk.bench().locks().contains(joint);
    if (button({.name = name,
                .icon = locked ? icon::lock : icon::unlock,
                .look = Look::quiet,
                .height_units = side_units,
                .on = locked,
                .tip = locked ? "Unlock this joint"
                              : "Lock this joint, so that no bind or tool changes its weights",
                .why_not = desk.why_not_edit()})) {
        desk.send(action::Lock{joint, !locked});
    }
}

void lock_rows(Desk& desk) {
    locks_title(desk);
    if (!desk.why_not_edit().empty()) {
        return;
    }
    std::vector<JointId> joints = digest_of(desk).neighbours;
    joints.resize(std::min(joints.size(), most_listed - 1));
    joints.push_back(desk.state.painted_joint);
    std::ranges::sort(joints); // In the skeleton's order, so that painting does not shuffle them.
    const float width = share_of_line(2);
    for (std::size_t index = 0; index < joints.size(); ++index) {
        if (index % 2 == 0) {
            space(-3);
        } else {
            ImGui::SameLine();
        }
        joint_chip(desk, joints[index], width);
    }
}

} // namespace weightroom
