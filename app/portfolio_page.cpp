// The portfolio as HTML. Every text that comes from a learner or a pack goes through `html_text`.

#include <fmt/core.h>
#include <stb_image_write.h>

#include <algorithm>

#include "app/html.h"
#include "app/open_work.h"
#include "app/record_page.h"
#include "app/viewport/images.h"
#include "engine/text.h"

namespace weightroom {
namespace {

using progress::StoredPicture;

/// While the pictures come to less than this, in bytes, they are the very PNGs that were stored. Beyond it
/// the page could not be sent by e-mail, and they become JPEGs of about a tenth the size.
constexpr std::size_t most_png_bytes = 15'000'000;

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
    std::string html = criteria_html(attempt.criteria) + (attempt.improvements.empty() ? "" : "<dl>");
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
        html += fmt::format("\n<div><p class=\"muted\">{}</p>{}</div>", html_text(heading),
                            quotation_html(words));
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
                    quotation_html(answer.text));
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
    std::string page = page_opening("Weightroom portfolio", portfolio.learner, portfolio.made) +
                       headlines_html(portfolio.headlines);
    page +=
        fmt::format("<div class=\"charts\">{}{}{}</div>\n<h2>Attempts</h2>\n", chart_html(portfolio.kinds),
                    chart_html(portfolio.confidence), chart_html(portfolio.checks));
    if (portfolio.attempts.empty()) {
        page += "<p class=\"muted\">No lesson has been started yet.</p>\n";
    }
    const PictureWriter pictures(store, portfolio.attempts);
    for (std::size_t index = 0; index < portfolio.attempts.size(); ++index) {
        task.report(static_cast<float>(index) / static_cast<float>(portfolio.attempts.size()));
        page += attempt_html(portfolio.attempts[index], pictures);
    }
    page += reviews_html(portfolio.cards) + page_ending;
    return page;
}

} // namespace weightroom
