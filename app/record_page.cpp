#include "app/record_page.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/html.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr std::string_view record_style = R"css(
:root { --ink: #1b2230; --muted: #5b6678; --line: #dde2ea; --accent: #1673c4; --good: #14794a; --warm: #9a5b00; }
* { box-sizing: border-box; -webkit-print-color-adjust: exact; print-color-adjust: exact; }
body { margin: 0; background: #f3f5f8; color: var(--ink); font: 15px/1.5 Inter, system-ui, sans-serif; }
main { max-width: 1040px; margin: 0 auto; padding: 48px 24px; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 36px; line-height: 1.2; }
h2 { margin: 40px 0 12px; font-size: 22px; break-after: avoid; }
h3 { margin: 0; font-size: 17px; line-height: 1.35; }
p { margin: 0; }
.brand { color: var(--accent); font-size: 13px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase; }
.muted, figcaption, dt { color: var(--muted); font-size: 13px; }
.box { padding: 20px; border: 1px solid var(--line); border-radius: 12px; background: #fff; break-inside: avoid; }
.headlines { display: grid; grid-template-columns: repeat(4, 1fr); gap: 16px; margin: 24px 0 16px; }
.headlines .box { padding: 14px 20px; }
.headlines b { display: block; font-size: 26px; line-height: 1.3; }
.charts { display: grid; grid-template-columns: 1fr 1fr; gap: 16px; }
.charts > :first-child { grid-row: span 2; }
svg { display: block; width: 100%; height: auto; margin: 10px 0; font-size: 13px; fill: var(--ink); }
svg .track { fill: #edf0f5; }
svg .series0 { fill: var(--accent); }
svg .series1 { fill: #e8992c; }
svg .count { fill: var(--muted); font-size: 12px; }
article { margin-bottom: 16px; }
article > header { display: flex; flex-wrap: wrap; gap: 4px 8px; align-items: center; }
article > header h3 { margin-right: auto; }
.tag { padding: 1px 10px; border: 1px solid; border-radius: 99px; color: var(--muted); font-size: 12px; font-weight: 600; }
.tag.good, .good { color: var(--good); }
.tag.warm { color: var(--warm); }
.work { display: flex; gap: 24px; margin-top: 14px; }
.pictures { display: grid; flex: 0 0 56%; grid-template-columns: repeat(4, 1fr); gap: 8px; align-content: start; }
.pictures.single { flex-basis: 28%; grid-template-columns: 1fr 1fr; }
.pictures .main { grid-column: span 2; }
.pictures p { grid-column: 1 / -1; }
figure { margin: 0; }
img { display: block; width: 100%; height: auto; border-radius: 8px; }
.facts { flex: 1; min-width: 0; }
.facts > * + * { margin-top: 10px; }
.criteria { display: flex; flex-wrap: wrap; gap: 2px 14px; margin: 0; padding: 0; list-style: none; font-size: 14px; font-weight: 600; }
.criteria .open { color: var(--muted); font-weight: 400; }
dl { display: flex; flex-wrap: wrap; gap: 6px 28px; margin: 0; }
dd { margin: 0; font-size: 19px; font-weight: 600; }
blockquote { margin: 2px 0 0; padding-left: 12px; border-left: 3px solid var(--accent); white-space: pre-wrap; }
.answer { margin-top: 10px; break-inside: avoid; }
.card { break-inside: auto; }
@media screen and (max-width: 720px) {
  .headlines { grid-template-columns: 1fr 1fr; }
  .charts { grid-template-columns: 1fr; }
  .work { flex-direction: column; }
}
@page { margin: 14mm; }
@media print {
  body { background: none; }
  main { max-width: none; padding: 0 2px; zoom: .78; }
}
)css";

std::string svg_of(const Chart& chart) {
    // In the SVG's own units.
    constexpr float bar_left = 140;
    constexpr float bar_width = 196;
    constexpr int bar_step = 18;
    constexpr int row_gap = 9;
    std::string shapes;
    int y = 0;
    if (chart.series.size() > 1) {
        for (std::size_t series = 0; series < chart.series.size(); ++series) {
            const float x = bar_left + 80 * static_cast<float>(series);
            shapes += fmt::format(
                R"(<rect class="series{}" x="{}" y="2" width="10" height="10" rx="2"/><text class="count" x="{}" y="11">{}</text>)",
                series, x, x + 15, html_text(chart.series[series]));
        }
        y += bar_step + row_gap;
    }
    for (const Chart::Row& row : chart.rows) {
        shapes += fmt::format("\n<text y=\"{}\">{}</text>", y + 12, html_text(row.label));
        for (std::size_t series = 0; series < row.bars.size(); ++series) {
            if (const Tally bar = row.bars[series]; bar.total > 0) {
                shapes += fmt::format(
                    R"(<g><title>{0}</title><rect class="track" x="{1}" y="{2}" width="{3}" height="11" rx="3"/><rect class="series{4}" x="{1}" y="{2}" width="{5:.1f}" height="11" rx="3"/><text class="count" x="{6}" y="{7}">{8}</text></g>)",
                    html_text(chart.series[series]), bar_left, y + 2, bar_width, series,
                    std::max(2.0F, bar_width * bar.share()), bar_left + bar_width + 10, y + 12,
                    bar.in_words());
                y += bar_step;
            }
        }
        y += row_gap;
    }
    return fmt::format(R"(<svg viewBox="0 0 464 {}" aria-label="{}">{}</svg>)", y - row_gap,
                       html_text(chart.title), shapes);
}

} // namespace

std::string page_opening(std::string_view kind, std::string_view title, progress::Time made,
                         std::string_view more_style) {
    return fmt::format(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>{0} · {1}</title><style>{2}{3}</style></head>\n"
        "<body><main><p class=\"brand\">{1}</p><h1>{0}</h1><p class=\"muted\">As of {4}</p>\n",
        html_text(title), html_text(kind), record_style, more_style, date_in_words(made));
}

std::string headlines_html(const std::vector<Headline>& headlines) {
    std::string html = "<div class=\"headlines\">";
    for (const auto& [figure, label] : headlines) {
        html += fmt::format(R"(<div class="box"><b>{}</b><span class="muted">{}</span></div>)",
                            html_text(figure), html_text(label));
    }
    return html + "</div>\n";
}

std::string criteria_html(const std::vector<PortfolioAttempt::Criterion>& criteria) {
    std::string html = "<ul class=\"criteria\">";
    for (const auto& [title, met] : criteria) {
        html += fmt::format(R"(<li class="{}">{} {}</li>)", met ? "good" : "open", met ? "✓" : "○",
                            html_text(title));
    }
    return html + "</ul>";
}

std::string quotation_html(std::string_view text) {
    std::string lines;
    for (const std::string_view line : lines_of(trimmed(text))) {
        lines += (lines.empty() ? "" : "<br>") + html_text(line);
    }
    return fmt::format(R"(<blockquote dir="auto">{}</blockquote>)",
                       lines.empty() ? R"(<span class="muted">Did not remember.</span>)" : lines);
}

std::string chart_html(const Chart& chart) {
    return fmt::format("<section class=\"box\"><h3>{}</h3>{}<p class=\"muted\">{}</p></section>\n",
                       html_text(chart.title), chart.rows.empty() ? "" : svg_of(chart),
                       html_text(chart.reading));
}

} // namespace weightroom
