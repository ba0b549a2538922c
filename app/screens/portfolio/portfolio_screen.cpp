#include <fmt/core.h>

#include <algorithm>

#include "app/screens/learners/parts.h"
#include "app/screens/portfolio/portfolio_views.h"
#include "app/screens/tab_screen.h"
#include "app/session.h"
#include "app/widgets/file_chooser.h"
#include "app/window/job.h"
#include "engine/io/file.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

constexpr float column_units = 1120;

/// The dialogs that save the portfolio as a page.
class Exporter {
public:
    void start(const std::string& learner) {
        chooser_.emplace(
            FilePurpose{"Export the portfolio", {".html"}, file_stem_for(learner) + " portfolio.html"},
            folder_);
        saved_.clear();
    }

    /// Throws InputError when the page could not be written.
    void draw(const std::shared_ptr<const Portfolio>& portfolio, const fs::path& store) {
        if (writing_) {
            follow_writing();
            return;
        }
        if (!chooser_) {
            return;
        }
        const Answer answer =
            confirming_ ? confirm_replacing("portfolio", chooser_->file()) : chooser_->draw();
        std::error_code unreadable;
        if (answer == Answer::no && !std::exchange(confirming_, false)) {
            chooser_.reset();
        } else if (answer == Answer::yes && !confirming_ && fs::exists(chooser_->file(), unreadable)) {
            confirming_ = true;
        } else if (answer == Answer::yes) {
            write(portfolio, store, chooser_->file());
        }
    }

    /// The file that was last written.
    const fs::path& saved() const { return saved_; }

private:
    void write(const std::shared_ptr<const Portfolio>& portfolio, const fs::path& store,
               const fs::path& file) {
        writing_ = std::make_unique<Job<fs::path>>([portfolio, store, file](Task& task) {
            progress::Store own = using_store([&] { return progress::Store(store); });
            replace_file(file, portfolio_page(*portfolio, own, task));
            return file;
        });
        folder_ = file.parent_path();
        confirming_ = false;
        chooser_.reset();
        busy_for(0);
    }

    void follow_writing() {
        busy_for(0.1);
        if (writing_->ready()) {
            try {
                saved_ = std::exchange(writing_, nullptr)->take();
            } catch (const Cancelled&) {
                // The file is as it was.
            }
        } else if (writing_->seconds() >= unnoticed_wait) {
            const Dialog dialog("exporting portfolio", "Writing the portfolio…", 420);
            progress_bar(claim(0, px(6)), writing_->share());
            if (dialog_buttons({}, {.name = "portfolio.cancel", .label = "Cancel", .tip = "Write nothing"}) ==
                Answer::no) {
                writing_->cancel();
            }
        }
    }

    fs::path folder_ = home_folder();
    fs::path saved_;
    std::optional<FileChooser> chooser_;
    bool confirming_ = false;
    std::unique_ptr<Job<fs::path>> writing_;
};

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
            const Panel panel("portfolio", rect,
                              {std::max(px(28), std::floor((rect.width() - px(column_units)) / 2)), px(20)});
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
        exporter_.draw(portfolio_, store_file_);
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
            exporter_.start(course_.learner());
        }
        if (!exporter_.saved().empty()) {
            icon_paragraph(icon::check, colour::good, "Saved as " + exporter_.saved().string());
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
    Exporter exporter_;
    fs::path store_file_;
    bool stale_ = true;
    std::unique_ptr<Job<Portfolio>> reading_;
    std::shared_ptr<const Portfolio> portfolio_;
    std::vector<float>
        heights_; ///< Of each attempt when it was last in view. Only those in view are laid out.
    std::vector<std::string> lessons_;
    std::size_t lesson_ = 0;
};

} // namespace

std::unique_ptr<TabScreen> make_portfolio_screen(const Surroundings& around) {
    return std::make_unique<PortfolioScreen>(around.course);
}

} // namespace weightroom
