// The tools that work on a selection.

#include <fmt/core.h>

#include "app/screens/pose_bar.h"
#include "app/screens/tools/rows.h"
#include "exercises/editing.h"

namespace weightroom {
namespace {

std::string_view why_not_copy(Desk& desk) {
    return !why_not_on_selection(desk).empty() || !digest_of(desk).mean.empty()
               ? why_not_on_selection(desk)
               : "The selection has no weight to copy.";
}

std::string_view why_not_paste(const Desk& desk) {
    return desk.scratch.copied.empty() ? "Nothing has been copied. Select some skin, and press Ctrl+C."
                                       : why_not_on_selection(desk);
}

void copy_weights(Desk& desk) {
    desk.scratch.copied = sample_selection(desk.bench());
    desk.say(fmt::format("Copied the selection's mean weights: {}.",
                         weights_text(desk.body().skeleton, digest_of(desk).mean, px(400))));
}

void hammer_row(Desk& desk) {
    if (tool_button(desk, {.name = "hammer",
                           .label = "Hammer",
                           .icon = icon::hammer,
                           .tip = "Replace the selection's weights with a smooth blend of those around it. "
                                  "It mends spikes and stray vertices.",
                           .why_not = why_not_on_selection(desk)})) {
        desk.send(action::Hammer{});
    }
    ImGui::SameLine();
    const float width = share_of_line(2);
    if (tool_button(desk, {.name = "copy",
                           .label = "Copy",
                           .icon = icon::copy,
                           .width = width,
                           .tip = "Copy the selection's mean weights (Ctrl+C)",
                           .why_not = why_not_copy(desk)})) {
        copy_weights(desk);
    }
    ImGui::SameLine();
    const std::string tip = "Give every selected vertex the copied weights (Ctrl+V): " +
                            weights_text(desk.body().skeleton, desk.scratch.copied);
    if (tool_button(desk, {.name = "paste",
                           .label = "Paste",
                           .icon = icon::paste,
                           .width = width,
                           .tip = tip,
                           .why_not = why_not_paste(desk)})) {
        desk.send(action::Paste{desk.scratch.copied});
    }
}

void chisel_row(Desk& desk) {
    ChiselSettings& chisel = desk.state.tools.chisel;
    if (tool_button(
            desk,
            {.name = "chisel",
             .label = "Chisel",
             .icon = icon::chisel,
             .tip = "Even the selection out toward its mean weights, so that it moves more as one piece",
             .why_not = why_not_on_selection(desk)})) {
        desk.send(action::Chisel{chisel});
    }
    ImGui::SameLine(0, px(8));
    percent_slider({.name = "chisel.amount",
                    .label = "Amount",
                    .least = 0.05F,
                    .width = std::floor(half_of_line() + px(6)),
                    .tip = "How far the heart of the selection goes toward the mean",
                    .why_not = desk.why_not_edit()},
                   chisel.amount);
    ImGui::SameLine(0, px(8));
    slider({.name = "chisel.edge",
            .label = "Edge",
            .value_text = chisel.edge < 0.35F   ? "Gentle"
                          : chisel.edge > 0.65F ? "Sharp"
                                                : "Firm",
            .step = 0.1F,
            .tip = "From gentle, which fades in all the way from the selection's border, to sharp",
            .why_not = desk.why_not_edit()},
           chisel.edge);
}

void joint_row(Desk& desk) {
    draw_text(claim(px(tool_units), px(metric::control)), "Weights of",
              {Font::small, desk.why_not_edit().empty() ? colour::muted : colour::disabled});
    ImGui::SameLine();
    painted_joint_picker(desk, room() - px(metric::control) - px(2));
    ImGui::SameLine(0, px(2));
    lock_button(desk, desk.state.painted_joint, "paint.lock", metric::control);
}

void flood_row(Desk& desk) {
    flood_button(desk, px(tool_units));
    const Paint paint = paint_of(desk.state, desk.state.brush.mode);
    tool_note(desk, fmt::format("{} {:.2f}, {}", title_of(paint.mode), paint.weight,
                                paint.strength < 1 ? fmt::format("at {:.0f}%", paint.strength * 100)
                                                   : "as the brush"));
}

std::string why_not_gradient(const Desk& desk) {
    return why_not_on_selection(desk).empty() ? why_not_change(desk, desk.state.painted_joint)
                                              : std::string(why_not_on_selection(desk));
}

void gradient_rows(Desk& desk) {
    ToolSettings& tools = desk.state.tools;
    const bool in_hand = in_use(desk, Implement::gradient);
    if (tool_button(desk, {.name = "gradient",
                           .label = "Gradient",
                           .icon = icon::gradient,
                           .on = in_hand,
                           .tip = "Drag from one place on the skin to another, to ramp the joint's weight "
                                  "across the selection (D)",
                           .why_not = in_hand ? "" : why_not_gradient(desk)})) {
        toggle(desk, Implement::gradient);
    }
    ImGui::SameLine();
    const std::array<std::string, 2> shapes{"Linear", "Radial"};
    if (const auto shape = segments({.name = "gradient.shape",
                                     .options = shapes,
                                     .chosen = tools.radial ? 1 : 0,
                                     .tip = "Along the line that you drag, or outward from where it starts",
                                     .why_not = desk.why_not_edit()})) {
        tools.radial = shape == 1U;
    }
    if (!in_hand) {
        return;
    }
    const float width = half_of_line();
    const auto end = [&](const char* name, const char* label, const char* tip, float& weight) {
        slider({.name = name,
                .label = label,
                .value_text = fmt::format("{:.2f}", weight),
                .step = 0.05F,
                .width = width,
                .tip = tip},
               weight);
    };
    end("gradient.from", "From", "The weight where the drag starts, and before it", tools.gradient_from);
    between_sliders();
    end("gradient.to", "To", "The weight where the drag ends, and beyond it", tools.gradient_to);
}

void move_row(Desk& desk) {
    const JointId from = desk.state.painted_joint;
    const Skeleton& skeleton = desk.body().skeleton;
    std::optional<JointId>& chosen = desk.state.tools.move_to;
    const std::vector<JointId>& neighbours = digest_of(desk).neighbours;
    const JointId to = chosen.value_or(neighbours.empty() ? from : neighbours.front());
    const std::string why_not = to == from
                                    ? "Choose another joint to take the weight."
                                    : why_not_change(desk, desk.bench().locks().contains(from) ? from : to);
    const std::string tip =
        to == from
            ? ""
            : fmt::format("Hand all the weight of {} to {}, {}", skeleton[from].name, skeleton[to].name,
                          desk.bench().selected().empty() ? "on the whole mesh" : "in the selection");
    if (tool_button(desk, {.name = "move_weight",
                           .label = "Move to",
                           .icon = icon::move_weight,
                           .tip = tip,
                           .why_not = why_not})) {
        desk.send(action::MoveWeight{from, to});
    }
    ImGui::SameLine();
    if (const auto joint = joint_picker(skeleton, to,
                                        {.name = "move_weight.to",
                                         .tip = "The joint that takes the weight",
                                         .why_not = desk.why_not_edit()})) {
        chosen = joint;
    }
}

/// Does it, or else says why not: a key that silently did nothing would seem broken.
void on_key(Desk& desk, bool pressed, std::string_view why_not, const std::function<void()>& deed) {
    if (pressed && why_not.empty()) {
        deed();
    } else if (pressed) {
        desk.say(std::string(why_not), Tone::refused);
    }
}

} // namespace

void selection_tool_rows(Desk& desk) {
    hammer_row(desk);
    chisel_row(desk);
    row_divider();
    joint_row(desk);
    flood_row(desk);
    gradient_rows(desk);
    move_row(desk);
}

void selection_tool_keys(Desk& desk) {
    on_key(desk, typed('d') || typed('D'), why_not_gradient(desk),
           [&] { toggle(desk, Implement::gradient); });
    on_key(desk, take_key(Key::c), why_not_copy(desk), [&] { copy_weights(desk); });
    on_key(desk, take_key(Key::v), why_not_paste(desk),
           [&] { desk.send(action::Paste{desk.scratch.copied}); });
}

} // namespace weightroom
