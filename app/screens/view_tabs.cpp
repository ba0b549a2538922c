#include "app/screens/view_tabs.h"

#include <algorithm>

#include "app/widgets/controls.h"

namespace weightroom {
namespace {

constexpr float least_padding_units = 9;
constexpr float most_padding_units = 22;
constexpr std::string_view compare_title = "Compare";

std::string_view meaning_of(View view) {
    constexpr std::array<std::string_view, all_views.size()> meanings{
        "Bare clay, which shows the shape best (1)",
        "How strongly one joint pulls each vertex (2)",
        "How many joints pull each vertex (3)",
        "How hard this pose shears the skin (4)",
        "Which bone has most of each vertex (5)",
        "What each vertex's weights add up to (6)",
        "Where the weights differ from those on the other side (7)"};
    return meanings[static_cast<std::size_t>(view)];
}

/// The room that is left for each tab's padding, with its title in this font.
float padding_with(Font font, float width) {
    width -= text_width(compare_title, font);
    for (const View view : all_views) {
        width -= text_width(title_of(view), font);
    }
    return std::floor(std::min(px(most_padding_units), width / (all_views.size() + 1)));
}

/// Returns whether it was clicked. Only the `name`, `label`, `on`, `tip` and `why_not` of `spec` count.
bool tab(const Button& spec, Font font, float padding) {
    const Touch touch =
        touch_area(spec.name, {std::floor(text_width(spec.label, font)) + padding, px(metric::control)},
                   spec.tip, spec.why_not);
    const ImU32 fill = spec.on ? faded(colour::accent, 0.18F) : touch.hovered ? colour::control : 0;
    const ImU32 ink = !spec.why_not.empty() ? colour::disabled
                      : spec.on             ? colour::accent_hovered
                      : touch.hovered       ? colour::text
                                            : colour::muted;
    ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max, fill, px(metric::rounding));
    draw_text(touch.rect, spec.label, {font, ink}, Align::centre);
    ImGui::SameLine(0, 0);
    return touch.clicked;
}

std::optional<View> tab_row(const Desk& desk, bool viewing, Font font, float padding) {
    std::optional<View> clicked;
    for (const View view : all_views) {
        const std::string name = "view." + std::string(name_of(view));
        if (tab({.name = name,
                 .label = title_of(view),
                 .on = viewing && desk.state.view == view,
                 .tip = meaning_of(view),
                 .why_not = desk.why_not_view(view)},
                font, padding)) {
            clicked = view;
        }
    }
    return clicked;
}

std::optional<View> view_menu(const Desk& desk, float width) {
    std::vector<View> open;
    std::vector<std::string> titles;
    std::optional<std::size_t> chosen;
    for (const View view : all_views) {
        if (desk.why_not_view(view).empty()) {
            chosen = view == desk.state.view ? open.size() : chosen;
            open.push_back(view);
            titles.emplace_back(title_of(view));
        }
    }
    const std::string_view locked = desk.why_not_view(View::weights);
    const auto picked = dropdown({.name = "view",
                                  .options = titles,
                                  .chosen = chosen,
                                  .width = width,
                                  .tip = locked.empty() ? meaning_of(desk.state.view) : locked});
    ImGui::SameLine();
    return picked ? std::optional(open[*picked]) : std::nullopt;
}

std::optional<View> typed_view(const Desk& desk) {
    for (const View view : all_views) {
        if (typed(static_cast<char>('1' + static_cast<int>(view))) && desk.why_not_view(view).empty()) {
            return view;
        }
    }
    return std::nullopt;
}

} // namespace

void draw_view_tabs(Desk& desk, CompareView& comparison, Rect rect) {
    ScreenState& state = desk.state;
    const Font font =
        padding_with(Font::body, rect.width()) >= px(least_padding_units + 4) ? Font::body : Font::small;
    const float spare = padding_with(font, rect.width());
    const bool fits = spare >= px(least_padding_units);
    const float padding = fits ? spare : px(most_padding_units);
    ImGui::SetCursorScreenPos(rect.min);
    const auto picked = fits ? tab_row(desk, !state.comparing || comparison.takes_views(), font, padding)
                             : view_menu(desk, px(130));
    if (const auto view = picked ? picked : typed_view(desk)) {
        state.view = *view;
        state.comparing = state.comparing && comparison.takes_views();
    }
    if (tab({.name = "view.compare",
             .label = compare_title,
             .on = state.comparing,
             .tip = comparison.tip(),
             .why_not = comparison.why_not()},
            font, padding)) {
        if (state.comparing && comparison.takes_views()) {
            state.comparing = false;
        } else {
            comparison.start();
        }
    }
}

} // namespace weightroom
