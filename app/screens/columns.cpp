#include "app/screens/columns.h"

#include <algorithm>

#include "app/screens/tools_panel.h"
#include "app/screens/vertex_panel.h"

namespace weightroom {
namespace {

// The least widths, in units, at which nothing in a panel is cut short.
constexpr float least_left = 250;
constexpr float least_centre = 400;
constexpr float least_right = 290;
constexpr float splitter_units = 4;

constexpr float reply_padding_units = 10;

float panel_width(int wanted_units, float least_units, float available) {
    return std::max(px(least_units), std::min(px(static_cast<float>(wanted_units)), available));
}

} // namespace

Columns split_columns(Rect rect, Preferences& preferences) {
    const Rect whole = rect;
    Rect right = rect.cut_right(
        panel_width(preferences.right_units, least_right, rect.width() - px(least_left) - px(least_centre)));
    Rect left =
        rect.cut_left(panel_width(preferences.left_units, least_left, rect.width() - px(least_centre)));
    rule_left_of(right);
    rule_left_of({rect.min - ImVec2(1, 0), rect.max});
    if (const auto x = splitter("splitter.left", left.cut_right(px(splitter_units)))) {
        preferences.left_units = static_cast<int>((*x - whole.min.x) / ui().scale);
    }
    if (const auto x = splitter("splitter.right", right.cut_left(px(splitter_units)))) {
        preferences.right_units = static_cast<int>((whole.max.x - *x) / ui().scale);
    }
    return {left, rect, right};
}

void draw_tools_column(Desk& desk, Rect rect, const std::function<void()>& below,
                       const std::function<void()>& more_tools) {
    const ImVec2 padding{px(11), px(8)};
    if (inspect_marker(desk)) {
        const Rect strip = rect.cut_bottom(vertex_weights_height(desk));
        rule_above({strip.min - ImVec2(px(splitter_units), 0), strip.max});
        draw_vertex_weights(desk, strip);
    }
    const Panel panel("tools", rect, padding);
    if (!desk.tools().empty()) {
        draw_tools(desk);
        more_tools();
        space(4);
        rule_above(claim(0, 1));
    }
    below();
}

void draw_reply(Desk& desk) {
    struct Manner {
        const char* symbol;
        ImU32 colour;
    };
    /// By Tone.
    const std::array<Manner, 4> manners{{{icon::info, colour::accent},
                                         {icon::done, colour::good},
                                         {icon::alert, colour::warning},
                                         {icon::info, colour::warning}}};
    if (desk.state.reply.empty()) {
        return;
    }
    const Manner manner = manners[static_cast<std::size_t>(desk.state.tone)];
    space(4);
    {
        const Card card(faded(manner.colour, 0.11F), reply_padding_units);
        icon_paragraph(manner.symbol, manner.colour, desk.state.reply, {Font::body, colour::text});
    }
    if (std::exchange(desk.reply_is_new, false)) {
        ImGui::SetScrollHereY(1);
    }
}

float reply_height(const Desk& desk, float width) {
    if (desk.state.reply.empty()) {
        return 0;
    }
    const float padding = 2 * px(reply_padding_units);
    const auto lines =
        wrap_lines(desk.state.reply, Font::body, width - padding - px(16) - px(metric::gap)).size();
    return px(4) + padding + static_cast<float>(lines) * line_height(Font::body);
}

} // namespace weightroom
