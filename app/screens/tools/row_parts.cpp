#include <fmt/core.h>

#include <algorithm>

#include "app/screens/tools/rows.h"
#include "exercises/editing.h"

namespace weightroom {
namespace {

constexpr float slider_gap_units = 12;

/// In whole numbers, so that taking a row off again leaves no trace of it.
void tally(std::vector<std::int64_t>& shared, const Influences& row, JointId joint, std::int64_t sign) {
    constexpr float parts_in_one = 1 << 30;
    if (const float own = weight_of(row, joint); own > 0) {
        for (const Influence& other : row) {
            shared[other.joint] +=
                sign * static_cast<std::int64_t>(std::ceil(saturated(own * other.weight) * parts_in_one));
        }
    }
}

std::vector<JointId> most_shared_first(const std::vector<std::int64_t>& shared, JointId joint) {
    std::vector<JointId> joints;
    for (JointId other = 0; other < static_cast<JointId>(shared.size()); ++other) {
        if (other != joint && shared[other] > 0) {
            joints.push_back(other);
        }
    }
    std::ranges::stable_sort(joints, std::greater{}, [&](JointId other) { return shared[other]; });
    return joints;
}

} // namespace

bool tool_button(const Desk& desk, Button spec) {
    spec.width = spec.width > 0 ? spec.width : px(tool_units);
    spec.why_not = desk.why_not_edit().empty() ? spec.why_not : desk.why_not_edit();
    return button(spec);
}

void tool_note(const Desk& desk, std::string_view note) {
    ImGui::SameLine(0, px(10));
    draw_text(claim(0, px(metric::control)), note,
              {Font::small, desk.why_not_edit().empty() ? colour::muted : colour::disabled});
}

bool tick_box(const Button& spec) {
    const float box = px(21);
    const float width = spec.width > 0 ? spec.width : box + std::ceil(text_width(spec.label, Font::small));
    const Touch touch = touch_area(spec.name, {width, px(spec.height_units)}, spec.tip, spec.why_not);
    const ImU32 ink = !spec.why_not.empty()      ? colour::disabled
                      : touch.hovered || spec.on ? colour::text
                                                 : colour::muted;
    Rect row = touch.rect;
    draw_text(row.cut_left(box), spec.on ? icon::ticked : icon::unticked,
              {Font::reading, spec.on && spec.why_not.empty() ? colour::accent : ink});
    draw_text(row, spec.label, {Font::small, ink});
    return touch.clicked;
}

void percent_slider(Slider spec, float& share) {
    spec.value_text = fmt::format("{:.0f}%", share * 100);
    spec.step = 0.05F;
    slider(spec, share);
}

void row_divider() {
    space(2);
    rule_above(claim(0, 1));
    space(1);
}

float half_of_line() {
    return std::floor((room() - px(slider_gap_units)) / 2);
}

void between_sliders() {
    ImGui::SameLine(0, px(slider_gap_units));
}

std::string_view why_not_on_selection(const Desk& desk) {
    return !desk.why_not_edit().empty() || !desk.bench().selected().empty()
               ? desk.why_not_edit()
               : "Nothing is selected. Pick up Select (S), or select all (Ctrl+A).";
}

std::string why_not_change(const Desk& desk, JointId joint) {
    return desk.bench().locks().contains(joint)
               ? desk.body().skeleton[joint].name + " is locked. Unlock it first."
               : "";
}

const ToolScratch::Digest& digest_of(Desk& desk) {
    const Workbench& bench = desk.bench();
    ToolScratch::Digest& digest = desk.scratch.digest;
    const std::shared_ptr<const Weights> before = std::exchange(digest.weights, bench.shared_weights());
    const bool new_weights = before != digest.weights;
    if (new_weights || digest.selected != bench.selected()) {
        digest.selected = bench.selected();
        digest.mean = digest.selected.empty() ? Influences{} : sample_selection(bench);
        std::ranges::stable_sort(digest.mean, std::greater{}, &Influence::weight);
    }
    const bool afresh = std::exchange(digest.joint, desk.state.painted_joint) != desk.state.painted_joint ||
                        !before || before->size() != bench.weights().size() ||
                        digest.shared.size() != bench.body().skeleton.size();
    if (afresh) {
        digest.shared.assign(bench.body().skeleton.size(), 0);
        for (const Influences& row : bench.weights()) {
            tally(digest.shared, row, digest.joint, 1);
        }
    } else if (new_weights) {
        for (const VertexId vertex : bench.weights().rows_unlike(*before)) {
            tally(digest.shared, (*before)[vertex], digest.joint, -1);
            tally(digest.shared, bench.weights()[vertex], digest.joint, 1);
        }
    }
    if (afresh || new_weights) {
        digest.neighbours = most_shared_first(digest.shared, digest.joint);
    }
    return digest;
}

} // namespace weightroom
