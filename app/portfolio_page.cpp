// The portfolio as HTML. Every text that comes from a learner or a pack goes through `html_text`.

#include <fmt/core.h>
#include <stb_image_write.h>

#include <algorithm>

#include "app/html.h"
#include "app/open_work.h"
#include "app/portfolio.h"
#include "app/viewport/images.h"
#include "engine/text.h"

namespace weightroom {
namespace {

using progress::StoredPicture;

/// While the pictures come to less than this, in bytes, they are the very PNGs that were stored. Beyond it
/// the page could not be sent by e-mail, and they become JPEGs of about a tenth the size.
constexpr std::size_t most_png_bytes = 15'000'000;

constexpr std::string_view style = R"css(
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

/// A learner's own words, with their line breaks.
std::string quotation(std::string_view text) {
    std::string lines;
    for (const std::string_view line : lines_of(trimmed(text))) {
        lines += (lines.empty() ? "" : "<br>") + html_text(line);
    }
    return fmt::format(R"(<blockquote dir="auto">{}</blockquote>)",
                       lines.empty() ? R"(<span class="muted">Did not remember.</span>)" : lines);
}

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

std::string chart_html(const Chart& chart) {
    return fmt::format("<section class=\"box\"><h3>{}</h3>{}<p class=\"muted\">{}</p></section>\n",
                       html_text(chart.title), chart.rows.empty() ? "" : svg_of(chart),
                       html_text(chart.reading));
}

/// Empty if the PNG is damaged.
progress::Blob jpeg_of(const progress::Blob& png) {
    constexpr int quality = 82;
    const std::array files{EncodedImage{.bytes = {png.begin(), png.end()}}};
    std::vector<std::string> unsaid;
    const std::vector<Image> images = decode_images(files, unsaid);
    const auto append = [](void* blob, void* data, int size) {
        std::copy_n(static_cast<const std::uint8_t*>(data), size,
                    std::back_inserter(*static_cast<progress::Blob*>(blob)));
    };
    progress::Blob jpeg;
    if (const auto& [size, rgba] = images.front(); !rgba.empty()) {
        stbi_write_jpg_to_func(append, &jpeg, size.width, size.height, 4, rgba.data(), quality);
    }
    return jpeg;
}

class PictureWriter {
public:
    PictureWriter(progress::Store& store, const std::vector<PortfolioAttempt>& attempts) : store_(store) {
        std::size_t bytes = 0;
        for (const PortfolioAttempt& attempt : attempts) {
            const auto& [before, after, earlier] = attempt.pictures;
            bytes += before.value_or(StoredPicture{}).bytes + after.value_or(StoredPicture{}).bytes;
            for (const StoredPicture& picture : earlier) {
                bytes += picture.bytes;
            }
        }
        shrinks_ = bytes > most_png_bytes;
    }

    std::string html_of(const PortfolioAttempt& attempt) const {
        const progress::AttemptPictures& pictures = attempt.pictures;
        std::string html;
        for (const auto& [picture, caption] : attempt.shown) {
            html += fmt::format(R"(<figure class="main">{}<figcaption>{}</figcaption></figure>)",
                                image(picture, caption), caption);
        }
        if (!pictures.earlier.empty()) {
            html += R"(<p class="muted">Earlier pictures</p>)";
        }
        for (const StoredPicture& picture : pictures.earlier) {
            html += image(picture, "An earlier picture");
        }
        return html.empty() ? ""
                            : fmt::format("<div class=\"pictures{}\">{}</div>\n",
                                          attempt.shown.size() == 1 ? " single" : "", html);
    }

private:
    std::string image(const StoredPicture& picture, std::string_view description) const {
        const progress::Blob png = using_store([&] { return progress::png_of(store_, picture.id); });
        const progress::Blob jpeg = shrinks_ ? jpeg_of(png) : progress::Blob{};
        return fmt::format(R"(<img alt="{}" src="{}">)", description,
                           jpeg.empty() ? data_address("image/png", png) : data_address("image/jpeg", jpeg));
    }

    progress::Store& store_;
    bool shrinks_ = false;
};

std::string facts_html(const PortfolioAttempt& attempt) {
    std::string html = "<ul class=\"criteria\">";
    for (const auto& [title, met] : attempt.criteria) {
        html += fmt::format(R"(<li class="{}">{} {}</li>)", met ? "good" : "open", met ? "✓" : "○",
                            html_text(title));
    }
    html += attempt.improvements.empty() ? "</ul>" : "</ul><dl>";
    for (const Improvement& entry : attempt.improvements) {
        html += fmt::format(R"(<div title="{}"><dt>{}</dt><dd>{}{}</dd></div>)", html_text(entry.meaning),
                            entry.what, entry.before,
                            entry.after.empty() ? ""
                                                : fmt::format(R"( → <span class="{}">{}</span>)",
                                                              entry.better ? "good" : "same", entry.after));
    }
    html += fmt::format(R"({}<p class="muted">{}</p>)", attempt.improvements.empty() ? "" : "</dl>",
                        attempt.effort);
    const auto add_words = [&](std::string_view heading, std::string_view words) {
        html += fmt::format("\n<div><p class=\"muted\">{}</p>{}</div>", html_text(heading), quotation(words));
    };
    for (const std::string& reason : attempt.deliberate) {
        add_words("Marked as deliberate", reason);
    }
    for (const auto& [question, answer] : attempt.reflections) {
        add_words(question, answer);
    }
    return html;
}

std::string attempt_html(const PortfolioAttempt& attempt, const PictureWriter& pictures) {
    return fmt::format(
        "<article class=\"box\"><header><h3>{}</h3>{}{}{}</header><p class=\"muted\">{}</p>\n"
        "<div class=\"work\">{}<div class=\"facts\">{}</div></div></article>\n",
        html_text(attempt.title), attempt.scripted ? R"(<span class="tag">Scripted</span>)" : "",
        attempt.with_help ? R"(<span class="tag warm">With help</span>)" : "",
        attempt.complete ? R"(<span class="tag good">Complete</span>)"
                         : R"(<span class="tag">Not complete</span>)",
        html_text(attempt.detail), pictures.html_of(attempt), facts_html(attempt));
}

/// Without the model answers, which a learner may not have met yet.
std::string reviews_html(const std::vector<DueCard>& cards) {
    std::string html;
    for (const DueCard& card : cards) {
        std::string answers;
        for (const PastAnswer& answer : card.answers) {
            if (answer.review) {
                answers += fmt::format(
                    "<div class=\"answer\"><p class=\"muted\">{}{}</p>{}</div>\n", circumstances_of(answer),
                    answer.question == card.card.question ? "" : " · Asked as: " + html_text(answer.question),
                    quotation(answer.text));
            }
        }
        if (!answers.empty()) {
            html += fmt::format(
                "<article class=\"box card\"><p class=\"brand\">{}</p><h3>{}</h3>\n{}</article>\n",
                html_text(card.lesson_title()), html_text(card.card.question), answers);
        }
    }
    return html.empty() ? "" : "<h2>Answers from memory</h2>\n" + html;
}

} // namespace

std::string portfolio_page(const Portfolio& portfolio, progress::Store& store, Task& task) {
    std::string page = fmt::format(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>{0} · Weightroom portfolio</title><style>{1}</style></head>\n"
        "<body><main><p class=\"brand\">Weightroom portfolio</p><h1>{0}</h1><p class=\"muted\">As of "
        "{2}</p>\n"
        "<div class=\"headlines\">",
        html_text(portfolio.learner), style, date_in_words(portfolio.made));
    for (const auto& [figure, label] : portfolio.headlines) {
        page +=
            fmt::format(R"(<div class="box"><b>{}</b><span class="muted">{}</span></div>)", figure, label);
    }
    page += fmt::format("</div>\n<div class=\"charts\">{}{}{}</div>\n<h2>Attempts</h2>\n",
                        chart_html(portfolio.kinds), chart_html(portfolio.confidence),
                        chart_html(portfolio.checks));
    if (portfolio.attempts.empty()) {
        page += "<p class=\"muted\">No lesson has been started yet.</p>\n";
    }
    const PictureWriter pictures(store, portfolio.attempts);
    for (std::size_t index = 0; index < portfolio.attempts.size(); ++index) {
        task.report(static_cast<float>(index) / static_cast<float>(portfolio.attempts.size()));
        page += attempt_html(portfolio.attempts[index], pictures);
    }
    page += reviews_html(portfolio.cards) + "</main></body></html>\n";
    return page;
}

} // namespace weightroom
