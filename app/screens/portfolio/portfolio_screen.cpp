#include <fmt/core.h>

#include <algorithm>

#include "app/course.h"
#include "app/screens/file_saver.h"
#include "app/screens/learners/parts.h"
#include "app/screens/portfolio/portfolio_views.h"
#include "app/screens/tab_screen.h"
#include "app/widgets/page_parts.h"
#include "engine/io/file.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

constexpr float column_units = 1120;

class PortfolioScreen final : public TabScreen {
public:
    explicit PortfolioScreen(Course& course) : course_(course), stored_(course.store()) {}

    void enter() override {
        stored_.forget();
        portfolio_.reset();
        reading_.reset();
        stale_ = true;
    }

    std::optional<Request> draw(Rect rect) override {
        follow_reading();
        std::optional<Request> request;
        {
            const Panel panel("portfolio", rect, {centring_margin(rect, column_units), px(20)});
            draw_title();
            if (portfolio_) {
                const bool to_drills = draw_overview(*portfolio_);
                request = draw_attempts();
                request = to_drills ? request::ShowTab{Tab::drills} : request;
                scroll_by_keys();
            } else if (reading_ && reading_->seconds() >= unnoticed_wait) {
                progress_bar(claim(0, px(6)), reading_->share());
            }
        }
        stored_.draw_enlarged();
        if (auto result = saver_.draw()) {
            saved_ = std::move(result);
        }
        return request;
    }

    std::string probe_text() const override {
        return fmt::format(R"({{"attempts": {}, "pictures": {}}})",
                           portfolio_ ? portfolio_->attempts.size() : 0, stored_.loaded());
    }

private:
    /// Hundreds of attempts take a moment, so they are read on a thread with its own connection.
    void follow_reading() {
        if (std::exchange(stale_, false)) {
            store_file_ = using_store([&] { return progress::file_of(course_.store()); });
            reading_ = std::make_unique<Job<Portfolio>>(
                [file = store_file_, packs = course_.packs(), learner = course_.learner()](Task& task) {
                    progress::Store own = using_store([&] { return progress::Store(file); });
                    return portfolio_of(own, packs, learner, progress::now(), task);
                });
        }
        if (!reading_) {
            return;
        }
        busy_for(0.1);
        if (reading_->ready()) {
            portfolio_ = std::make_shared<const Portfolio>(std::exchange(reading_, nullptr)->take());
            heights_.assign(portfolio_->attempts.size(), px(280));
            lessons_ = {"Every lesson"};
            for (const PortfolioAttempt& attempt : portfolio_->attempts) {
                if (std::find(lessons_.begin() + 1, lessons_.end(), attempt.title) == lessons_.end()) {
                    lessons_.push_back(attempt.title);
                }
            }
            std::sort(lessons_.begin() + 1, lessons_.end());
            lesson_ = 0;
        }
    }

    void export_page() {
        saved_.reset();
        saver_.start(
            {"Export the portfolio", {".html"}, file_stem_for(course_.learner()) + " portfolio.html"},
            [portfolio = portfolio_, store = store_file_](const fs::path& file, Task& task) {
                progress::Store own(store);
                replace_file(file, portfolio_page(*portfolio, own, task));
                return "Saved as " + file.string();
            });
    }

    void draw_title() {
        const Button save{.name = "portfolio.export",
                          .label = "Export as a web page…",
                          .icon = icon::export_file,
                          .look = Look::primary,
                          .height_units = metric::large_control,
                          .tip = "One HTML file with all of this in it, to keep, print or send (Ctrl+E)",
                          .why_not = portfolio_ ? "" : "Your work has not been read yet."};
        Rect row = claim(room() - width_of(save) - px(metric::gap), px(metric::large_control));
        draw_text(row.cut_left(text_width("Portfolio", Font::title) + px(16)), "Portfolio", {Font::title});
        row.cut_top(px(9));
        draw_text(row, course_.learner(), {Font::reading, colour::muted});
        ImGui::SameLine();
        if (button(save) || (portfolio_ && take_key(Key::e))) {
            export_page();
        }
        if (saved_) {
            outcome_paragraph(saved_->saved, saved_->words);
        }
        space(8);
    }

    std::optional<Request> draw_attempts() {
        space(16);
        const float menu_width = px(240);
        draw_text(claim(room() - menu_width - px(metric::gap), px(metric::control)), "Attempts",
                  {Font::heading});
        if (portfolio_->attempts.empty()) {
            paragraph(
                "Each attempt at a lesson is kept here, with its pictures, what it improved and what you "
                "wrote.");
            const bool go = button({.name = "portfolio.course",
                                    .label = "Go to the course",
                                    .icon = icon::next,
                                    .tip = "Choose a lesson"});
            return go ? std::optional<Request>(request::Home{}) : std::nullopt;
        }
        ImGui::SameLine();
        lesson_ = dropdown({.name = "portfolio.lesson",
                            .options = lessons_,
                            .chosen = lesson_,
                            .width = menu_width,
                            .tip = "Show the attempts at one lesson. The export always has them all."})
                      .value_or(lesson_);
        for (std::size_t index = 0; index < heights_.size(); ++index) {
            const PortfolioAttempt& attempt = portfolio_->attempts[index];
            if (lesson_ != 0 && attempt.title != lessons_[lesson_]) {
                continue;
            }
            space(6);
            if (ImGui::IsRectVisible({room(), heights_[index]})) {
                draw_attempt(attempt, stored_);
                heights_[index] = ImGui::GetItemRectSize().y;
            } else {
                claim(0, heights_[index]);
            }
        }
        return std::nullopt;
    }

    Course& course_;
    StoredPictures stored_;
    FileSaver saver_{"portfolio"};
    std::optional<FileSaver::Result> saved_;
    fs::path store_file_;
    bool stale_ = true;
    std::unique_ptr<Job<Portfolio>> reading_;
    std::shared_ptr<const Portfolio> portfolio_;
    /// Of each attempt when it was last in view. Only those in view are laid out.
    std::vector<float> heights_;
    std::vector<std::string> lessons_;
    std::size_t lesson_ = 0;
};

} // namespace

std::unique_ptr<TabScreen> make_portfolio_screen(const Surroundings& around) {
    return std::make_unique<PortfolioScreen>(around.course);
}

} // namespace weightroom
