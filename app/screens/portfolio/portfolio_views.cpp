#include "app/screens/portfolio/portfolio_views.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "app/widgets/page_parts.h"

namespace weightroom {
namespace {

constexpr float card_gap_units = 14;
constexpr float card_padding_units = 16;

/// The second series is striped, so that it needs no colour to tell it from the first.
void draw_series(Rect rect, std::size_t series) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(rect.min, rect.max, series == 0 ? colour::accent : colour::warning, px(3));
    const int stripes = series == 0 ? 0 : static_cast<int>((rect.width() + px(1)) / px(6));
    for (int stripe = 0; stripe < stripes; ++stripe) {
        const float left = rect.min.x + px(4) + px(6) * static_cast<float>(stripe);
        list.AddRectFilled({left, rect.min.y}, {std::min(left + px(2), rect.max.x), rect.max.y},
                           colour::card);
    }
}

void draw_headlines(const std::vector<Headline>& headlines) {
    Rect row = claim(0, px(68));
    const float gap = px(card_gap_units);
    const float width = (row.width() + gap) / static_cast<float>(headlines.size()) - gap;
    for (const auto& [figure, label] : headlines) {
        const Rect tile = row.cut_left(width);
        row.cut_left(gap);
        ImGui::GetWindowDrawList()->AddRectFilled(tile.min, tile.max, colour::card, px(8));
        Rect inside = tile.inset(px(card_padding_units), px(11));
        draw_text(inside.cut_top(px(26)), figure, {Font::heading});
        draw_text(inside, label, {Font::small, colour::muted});
    }
}

void draw_chart_title(const Chart& chart) {
    Rect row = claim(0, px(22));
    for (std::size_t series = chart.series.size();
         chart.series.size() > 1 && !chart.rows.empty() && series-- > 0;) {
        const std::string& name = chart.series[series];
        draw_text(row.cut_right(text_width(name, Font::small) + 1), name, {Font::small, colour::muted});
        const ImVec2 dot = row.cut_right(px(16)).centre() - ImVec2(px(2), 0);
        draw_series(Rect{dot, dot}.inset(-px(5), -px(5)), series);
        row.cut_right(px(10));
    }
    draw_text(row, chart.title, {Font::strong});
}

void draw_chart(const Chart& chart) {
    draw_chart_title(chart);
    float label_width = px(84);
    for (const Chart::Row& row : chart.rows) {
        label_width = std::max(label_width, text_width(row.label, Font::small) + px(12));
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const Chart::Row& row : chart.rows) {
        const float step = px(17);
        const auto bars = std::ranges::count_if(row.bars, [](Tally bar) { return bar.total > 0; });
        Rect rect = claim(0, step * static_cast<float>(bars));
        draw_text(rect.cut_left(label_width).cut_top(step), row.label, {Font::small, colour::prose});
        for (std::size_t series = 0; series < row.bars.size(); ++series) {
            const Tally bar = row.bars[series];
            if (bar.total == 0) {
                continue;
            }
            Rect line = rect.cut_top(step);
            draw_text(line.cut_right(px(118)), bar.in_words(), {Font::small, colour::muted}, Align::right);
            const Rect track = line.inset(0, px(3));
            list.AddRectFilled(track.min, track.max, colour::control, px(3));
            draw_series(
                {track.min, {track.min.x + std::max(px(3), track.width() * bar.share()), track.max.y}},
                series);
        }
    }
    space(2);
    paragraph(chart.reading, {Font::small, colour::muted});
}

void draw_pill(Rect& row, std::string_view text, ImU32 ink) {
    const Rect pill = row.cut_right(text_width(text, Font::label) + px(20)).inset(0, px(1));
    row.cut_right(px(metric::gap));
    ImGui::GetWindowDrawList()->AddRectFilled(pill.min, pill.max, faded(ink, 0.14F), pill.height() / 2);
    draw_text(pill, text, {Font::label, ink}, Align::centre);
}

void draw_attempt_title(const PortfolioAttempt& attempt) {
    Rect row = claim(0, px(26));
    draw_pill(row, attempt.complete ? fmt::format("{}  Complete", icon::check) : "Not complete",
              attempt.complete ? colour::good : colour::muted);
    if (attempt.with_help) {
        draw_pill(row, "With help", colour::warning);
    }
    if (attempt.scripted) {
        draw_pill(row, "Scripted", colour::muted);
    }
    draw_text(row.cut_left(std::min(row.width() * 0.6F, text_width(attempt.title, Font::heading) + px(14))),
              attempt.title, {Font::heading});
    row.cut_top(px(3));
    draw_text(row, attempt.detail, {Font::small, colour::muted});
    space(4);
}

/// Takes the next place on the line if it fits there, and otherwise on a new one.
Rect claim_in_flow(bool first, float width, float height) {
    if (!first) {
        ImGui::SameLine();
        if (room() < width) {
            ImGui::NewLine();
        }
    }
    return claim(width, height);
}

void draw_facts(const PortfolioAttempt& attempt) {
    for (const auto& criterion : attempt.criteria) {
        const Rect rect = claim_in_flow(&criterion == &attempt.criteria.front(),
                                        text_width(criterion.title) + px(34), px(20));
        draw_checklist_item(rect, criterion.title, criterion.met);
    }
    space(4);
    for (const Improvement& entry : attempt.improvements) {
        const std::string before = entry.before + (entry.after.empty() ? "" : " → ");
        const float width =
            std::max(text_width(entry.what, Font::small), text_width(before + entry.after, Font::heading));
        Rect rect = claim_in_flow(&entry == &attempt.improvements.front(), width + px(24), px(46));
        tooltip(entry.meaning);
        draw_text(rect.cut_top(px(18)), entry.what, {Font::small, colour::muted});
        draw_text(rect.cut_left(text_width(before, Font::heading)), before, {Font::heading});
        draw_text(rect, entry.after, {Font::heading, entry.better ? colour::good : colour::text});
    }
    paragraph(attempt.effort, {Font::small, colour::prose});
    for (const std::string& reason : attempt.deliberate) {
        space(4);
        quoted_words("Marked as deliberate", reason);
    }
    for (const auto& [question, answer] : attempt.reflections) {
        space(4);
        quoted_words(question, answer, colour::accent);
    }
}

void draw_pictures(const PortfolioAttempt& attempt, float width, StoredPictures& stored) {
    const progress::AttemptPictures& pictures = attempt.pictures;
    const std::vector<CaptionedPicture>& main = attempt.shown;
    for (std::size_t index = 0; index < main.size(); ++index) {
        if (index > 0) {
            ImGui::SameLine();
        }
        stored.draw(main[index].picture.id, width, main[index].caption);
    }
    if (!pictures.earlier.empty()) {
        section_label("Earlier pictures");
    }
    const std::size_t across = 3 * main.size();
    const float small = share_of_line(static_cast<int>(across));
    for (std::size_t index = 0; index < pictures.earlier.size(); ++index) {
        if (index % across != 0) {
            ImGui::SameLine();
        }
        stored.draw(pictures.earlier[index].id, small, "");
    }
}

} // namespace

bool draw_overview(const Portfolio& portfolio) {
    draw_headlines(portfolio.headlines);
    space(card_gap_units - metric::gap);
    // The cards are drawn behind their charts once both columns are known, so that these end level.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImDrawListSplitter layers;
    layers.Split(&list, 2);
    layers.SetCurrentChannel(&list, 1);
    const float gap = px(card_gap_units);
    const float padding = px(card_padding_units);
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const float width = std::floor((room() - gap) / 2);
    const auto place = [&](
                           const Chart& chart, ImVec2 corner, const std::function<void()>& footer = [] {}) {
        ImGui::SetCursorScreenPos(corner + ImVec2(padding, padding));
        {
            const PageColumn column(width - 2 * padding);
            draw_chart(chart);
            footer();
        }
        return Rect{corner, {corner.x + width, ImGui::GetItemRectMax().y + padding}};
    };
    bool to_drills = false;
    Rect kinds = place(portfolio.kinds, origin);
    const Rect confidence = place(portfolio.confidence, origin + ImVec2(width + gap, 0));
    Rect checks = place(portfolio.checks, {confidence.min.x, confidence.max.y + gap}, [&] {
        to_drills = portfolio.checks.rows.size() < 2 && button({.name = "portfolio.drills",
                                                                .label = "Go to Drills",
                                                                .icon = icon::next,
                                                                .tip = "The drills and the ten-round check"});
    });
    kinds.max.y = checks.max.y = std::max(kinds.max.y, checks.max.y);
    layers.SetCurrentChannel(&list, 0);
    for (const Rect box : {kinds, confidence, checks}) {
        list.AddRectFilled(box.min, box.max, colour::card, px(8));
    }
    layers.Merge(&list);
    ImGui::SetCursorScreenPos(origin);
    claim(0, kinds.height());
    return to_drills;
}

void draw_attempt(const PortfolioAttempt& attempt, StoredPictures& stored) {
    const Card card(colour::card, card_padding_units);
    draw_attempt_title(attempt);
    if (const auto count = static_cast<float>(attempt.shown.size()); count > 0) {
        const float width = std::floor(room() * 0.235F);
        {
            const PageColumn pictures(count * width + (count - 1) * px(metric::gap));
            draw_pictures(attempt, width, stored);
        }
        ImGui::SameLine(0, px(24));
    }
    const PageColumn facts(room());
    draw_facts(attempt);
}

} // namespace weightroom
