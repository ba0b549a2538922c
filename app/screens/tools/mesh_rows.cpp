// The tools that work on the whole mesh, or on the selection if there is one.

#include <fmt/core.h>

#include "app/screens/tools/rows.h"

namespace weightroom {
namespace {

bool plain_tool(const Desk& desk, Tool tool, const char* symbol, std::string_view tip) {
    return tool_button(desk, {.name = name_of(tool), .label = title_of(tool), .icon = symbol, .tip = tip});
}

} // namespace

void smooth_row(Desk& desk) {
    ScreenState& state = desk.state;
    const std::string_view why_not = desk.why_not_edit();
    if (plain_tool(desk, Tool::smooth, icon::smooth,
                   "Blend each vertex's weights with its neighbours'. It spreads influences, so limit "
                   "afterwards.")) {
        desk.send(action::Smooth{state.smoothing_passes,
                                 state.smooth_everything ? std::nullopt : std::optional(state.joint)});
    }
    ImGui::SameLine();
    const Skeleton& skeleton = desk.body().skeleton;
    const std::array<std::string, 2> places{skeleton.joints.empty() ? "No joint" : skeleton[state.joint].name,
                                            desk.bench().selected().empty() ? "Whole mesh" : "Selection"};
    if (const auto place = dropdown({.name = "smooth.where",
                                     .options = places,
                                     .chosen = state.smooth_everything ? 1 : 0,
                                     .width = room() - px(counter_units) - px(metric::gap),
                                     .tip = "Where to smooth: around the joint at hand, or everywhere",
                                     .why_not = why_not})) {
        state.smooth_everything = place == 1U;
    }
    ImGui::SameLine();
    counter({.name = "smooth.passes",
             .most = most_smoothing_passes,
             .step = 5,
             .tip = "Passes of smoothing",
             .why_not = why_not},
            state.smoothing_passes);
}

void fill_row(Desk& desk) {
    if (plain_tool(desk, Tool::fill, icon::fill,
                   "Give every unweighted vertex a blend of the weights around it")) {
        desk.send(action::Fill{});
    }
    tool_note(desk, "the unweighted vertices");
}

void mirror_row(Desk& desk) {
    const float width = share_of_line(2);
    const auto side = [&](const char* name, const char* label, const char* tip, MirrorFrom from) {
        if (button(
                {.name = name, .label = label, .width = width, .tip = tip, .why_not = desk.why_not_edit()})) {
            desk.send(action::Mirror{from});
        }
    };
    side("mirror.left", "Mirror left → right",
         "Copy the character's own left side onto its right, mistakes included", MirrorFrom::positive_x);
    ImGui::SameLine();
    side("mirror.right", "Mirror right → left",
         "Copy the character's own right side onto its left, mistakes included", MirrorFrom::negative_x);
}

void limit_row(Desk& desk) {
    if (plain_tool(
            desk, Tool::limit, icon::limit,
            desk.bench().leaves_short_sums()
                ? "Keep only each vertex's strongest influences. Sums fall below 1, so normalise afterwards."
                : "Keep only each vertex's strongest influences")) {
        desk.send(action::Limit{desk.state.limit});
    }
    ImGui::SameLine();
    counter({.name = "limit.count",
             .most = most_influences,
             .tip = "Influences to keep on each vertex",
             .why_not = desk.why_not_edit()},
            desk.state.limit);
    tool_note(desk, "influences");
}

void normalize_row(Desk& desk) {
    if (plain_tool(desk, Tool::normalize, icon::scales,
                   "Scale each vertex's weights so that they sum to 1")) {
        desk.send(action::Normalize{});
    }
    tool_note(desk, "every sum to 1");
}

void clean_row(Desk& desk) {
    float& threshold = desk.state.tools.clean_threshold;
    if (tool_button(desk, {.name = "clean",
                           .label = "Clean",
                           .icon = icon::clean,
                           .tip = "Remove the weights that are too faint to matter"})) {
        desk.send(action::Clean{threshold});
    }
    ImGui::SameLine(0, px(10));
    slider({.name = "clean.threshold",
            .label = "Weights below",
            .value_text = fmt::format("{:.3f}", threshold),
            .least = ToolSettings::least_threshold,
            .most = ToolSettings::most_threshold,
            .step = ToolSettings::least_threshold,
            .tip = "Clean removes every weight under this",
            .why_not = desk.why_not_edit()},
           threshold);
}

void weld_row(Desk& desk) {
    if (tool_button(
            desk, {.name = "weld",
                   .label = "Weld",
                   .icon = icon::link,
                   .tip = "Give all copies of a seam's vertex their mean weights, so that it cannot tear"})) {
        desk.send(action::WeldSeams{});
    }
    tool_note(desk, "torn seams");
}

void transfer_row(Desk& desk) {
    if (tool_button(desk, {.name = "transfer",
                           .label = "Transfer…",
                           .icon = icon::open,
                           .tip = "Take the weights of another skinned model that stands in a like pose. "
                                  "Joints pair up by name."})) {
        desk.scratch.transfer_asked = true;
    }
    tool_note(desk, "from another model");
}

} // namespace weightroom
