#include <fmt/core.h>

#include <algorithm>

#include "app/screens/drills/drill_panels.h"
#include "app/screens/drills/round_view.h"
#include "app/screens/preferences.h"
#include "app/screens/sandbox/files_screen.h"
#include "app/screens/tab_screen.h"
#include "app/screens/viewport_notes.h"
#include "assets/characters/characters.h"
#include "engine/text.h"
#include "exercises/drill_replies.h"

namespace weightroom::drill {
namespace {

constexpr float left_units = 316;
constexpr float right_units = 256;

ImVec2 padding() {
    return {px(metric::padding), px(metric::padding)};
}

/// In place of the picture, until there is a round.
void draw_waiting(Rect rect, Dealer& dealer) {
    const Panel panel("waiting", rect,
                      {std::max(px(16), rect.width() / 2 - px(170)), rect.height() / 2 - px(40)}, false);
    if (const Job<Dealt>* job = dealer.job()) {
        busy_for(0.1);
        if (job->seconds() >= unnoticed_wait) {
            paragraph(dealer.doing());
            progress_bar(claim(0, px(6)), job->share());
        }
        return;
    }
    icon_paragraph(icon::alert, colour::warning, dealer.trouble());
    if (button({.name = "drill.retry",
                .label = "Try again",
                .icon = icon::again,
                .tip = "Prepare another round"})) {
        dealer.clear();
    }
}

class DrillScreen final : public TabScreen {
public:
    explicit DrillScreen(const Surroundings& around) : around_(around), session_(around.course) {}

    void enter() override;
    void take(const Request& request) override;
    bool take_file(const std::filesystem::path& file) override;
    std::optional<Request> draw(Rect rect) override;
    std::string probe_text() const override;

private:
    using Clock = std::chrono::steady_clock;
    enum class Page : std::uint8_t { drill, scores, check, past };

    Seat seat();
    std::optional<Request> draw_round(Rect rect);
    std::optional<Request> draw_answered(Rect rect, const Play& play);
    void answer(progress::Confidence confidence);
    void draw_side(Rect rect);
    void draw_past_side();
    void draw_models();
    void draw_scores(Rect rect);
    void draw_dialogs();
    const progress::CheckScore& past_score() const;

    Surroundings around_;
    Session session_;
    Page page_ = Page::drill;
    PastRound past_;
    std::vector<progress::SandboxSummary> recent_;
    std::optional<FileChooser> chooser_;
    std::optional<RoundView> view_;
    bool answered_ = false; ///< Whether the round in `view_` is.
    Clock::time_point last_frame_;
};

void DrillScreen::enter() {
    last_frame_ = Clock::now();
    session_.refresh();
    recent_ = around_.shelf.recent();
}

void DrillScreen::take(const Request& request) {
    if (std::holds_alternative<request::TakeCheck>(request)) {
        page_ = session_.scores().answered > 0 ? Page::check : Page::scores;
    } else if (page_ == Page::scores) {
        page_ = Page::drill;
    }
}

bool DrillScreen::take_file(const std::filesystem::path& file) {
    std::error_code unreadable;
    around_.preferences.model_folder = std::filesystem::absolute(file, unreadable).parent_path().string();
    session_.open(name_of_source(file), around_.shelf.from_source(file));
    chooser_.reset();
    page_ = Page::drill;
    busy_for(0);
    return true;
}

const progress::CheckScore& DrillScreen::past_score() const {
    const progress::CheckScores& scores = session_.scores();
    return (past_.stage == progress::CheckStage::before ? scores.before : scores.after).value();
}

Seat DrillScreen::seat() {
    return page_ == Page::drill   ? session_.drill()
           : page_ == Page::check ? session_.check()
                                  : session_.look_back(past_score(), past_.index);
}

std::optional<Request> DrillScreen::draw(Rect rect) {
    std::optional<Request> request;
    if (page_ == Page::scores) {
        draw_scores(rect);
    } else {
        request = draw_round(rect);
    }
    last_frame_ = Clock::now();
    draw_dialogs();
    return request;
}

void DrillScreen::draw_scores(Rect rect) {
    session_.check(); // So that its first round is ready.
    const CheckPageClicks clicks = draw_check_page(rect, session_.scores());
    past_ = clicks.round.value_or(past_);
    page_ = clicks.start ? Page::check : clicks.back ? Page::drill : clicks.round ? Page::past : page_;
}

std::optional<Request> DrillScreen::draw_round(Rect rect) {
    const auto [play, dealer] = seat();
    const Rect left = rect.cut_left(px(left_units));
    const Rect right = rect.cut_right(px(right_units));
    std::optional<Request> request;
    if (play == nullptr) {
        view_.reset();
        draw_waiting(rect, *dealer);
    } else {
        if (!view_ || view_->dealt() != play->dealt) {
            view_.emplace(play->dealt, around_.graphics);
        } else if (!play->answered) {
            play->taken += std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - last_frame_);
        }
        answered_ = play->answered;
        view_->draw(rect, answered_);
        if (answered_) {
            request = draw_answered(left, *play);
        } else if (const auto sure = draw_question(left, *play)) {
            answer(*sure);
        }
    }
    rule_left_of(rect);
    rule_left_of(right);
    draw_side(right);
    return request;
}

void DrillScreen::answer(progress::Confidence confidence) {
    if (page_ == Page::drill) {
        session_.answer_drill(confidence);
        return;
    }
    session_.answer_check(confidence);
    page_ = session_.scores().answered == 0 ? Page::scores : page_;
}

std::optional<Request> DrillScreen::draw_answered(Rect rect, const Play& play) {
    const Rect foot = rect.cut_bottom(px(metric::large_control + 2 * metric::padding));
    std::optional<Request> request;
    if (const Panel panel("reply", rect, padding()); draw_reply(play)) {
        request =
            request::ShowExhibit{std::string(name_of(exhibit_for(play.dealt->round, *play.chosen).value()))};
    }
    const bool last = page_ == Page::past && past_.index + 1 == past_score().answers.size();
    const Panel panel("onward", foot, padding(), false);
    if (button({.name = "drill.next",
                .label = last ? "Back to the scores" : "Next round",
                .icon = icon::next,
                .look = Look::primary,
                .width = room(),
                .height_units = metric::large_control,
                .tip = "Go on (Enter)"}) ||
        take_key(Key::enter)) {
        if (page_ == Page::drill) {
            session_.next_drill();
        } else if (last) {
            page_ = Page::scores;
        } else {
            ++past_.index;
        }
    }
    return request;
}

void DrillScreen::draw_side(Rect rect) {
    const Panel panel("side", rect, padding());
    if (page_ == Page::check) {
        page_ = draw_check_progress(session_.scores()) ? Page::scores : page_;
    } else if (page_ == Page::past) {
        draw_past_side();
    } else if (page_ == Page::drill) {
        draw_models();
        space(12);
        const Dealt* latest = session_.latest();
        draw_standings(session_.history(), latest != nullptr ? std::span(latest->kinds)
                                                             : std::span<const FaultKind>(all_fault_kinds));
        space(12);
        if (draw_check_card(session_.scores())) {
            take(request::TakeCheck{});
        }
    }
}

void DrillScreen::draw_past_side() {
    section_label("Looking back at the check");
    paragraph(fmt::format("Round {} of {}", past_.index + 1, progress::check_rounds), {Font::heading});
    space(8);
    if (button({.name = "check.scores",
                .label = "Back to the scores",
                .width = room(),
                .tip = "All the rounds"})) {
        page_ = Page::scores;
    }
}

void DrillScreen::draw_models() {
    std::vector<std::string> sources;
    std::vector<std::string> names;
    for (const Character character : all_characters) {
        sources.push_back(std::string(builtin_prefix).append(name_of(character)));
        names.push_back(name_of_source(sources.back()));
    }
    std::vector<const progress::SandboxSummary*> files;
    for (const progress::SandboxSummary& work : recent_) {
        if (!work.source.starts_with(builtin_prefix)) {
            files.push_back(&work);
            names.push_back(work.name);
        }
    }
    const std::string present = session_.latest() != nullptr ? session_.latest()->model : names.front();
    const auto chosen = static_cast<std::size_t>(std::ranges::find(names, present) - names.begin());
    if (chosen == names.size()) {
        names.push_back(present);
    }
    section_label("Model");
    const auto picked =
        dropdown({.name = "drill.model",
                  .options = names,
                  .chosen = chosen,
                  .tip = "One of ours, or a recent file of the Sandbox's with your work on it"});
    if (picked && *picked < sources.size()) {
        session_.open_builtin(sources[*picked]);
    } else if (picked && *picked < sources.size() + files.size()) {
        const progress::SandboxSummary& work = *files[*picked - sources.size()];
        session_.open(work.name, around_.shelf.from_store(work.id));
    }
    if (button(
            {.name = "drill.open",
             .label = "Open a file…",
             .icon = icon::open,
             .width = room(),
             .tip = "Drill on a character of your own, or drop one on the window. The file is only read."})) {
        chooser_.emplace(opening_a_model("Open a model to drill on"), around_.preferences.model_folder);
    }
}

void DrillScreen::draw_dialogs() {
    Dealer& opening = session_.opening();
    if (Job<Dealt>* job = opening.job(); job != nullptr && page_ == Page::drill) {
        if (waiting_dialog("Preparing " + opening.doing(), job->share(), {.name = "opening.cancel"})) {
            job->cancel();
        }
    } else if (!opening.trouble().empty()) {
        const Dialog dialog("drill.trouble", "Could not drill on " + opening.doing(), 520);
        icon_paragraph(icon::alert, colour::warning, opening.trouble());
        if (dialog_buttons({.name = "message.close", .label = "OK"}) != Answer::none) {
            opening.clear();
        }
    } else if (chooser_) {
        const Answer chosen = chooser_->draw();
        if (chosen == Answer::yes) {
            take_file(chooser_->file());
        } else if (chosen == Answer::no) {
            chooser_.reset();
        }
    }
}

std::string DrillScreen::probe_text() const {
    constexpr std::array pages{"drill", "scores", "check", "past"};
    std::string round = "null";
    if (view_ && page_ != Page::scores) {
        const Order& order = view_->dealt()->round.order;
        round = fmt::format(
            R"({{"planted":"{}","seed":{},"answered":{},"playing":{},"share":{},"view":"{}","yaw":{},"distance":{}}})",
            order.sound ? "nothing" : name_of(order.kind), order.seed, answered_, view_->playing(),
            view_->share(), name_of(view_->view()), view_->camera().yaw_degrees, view_->camera().distance);
    }
    return fmt::format(R"({{"page":"{}","round":{}}})", pages[static_cast<std::size_t>(page_)], round);
}

} // namespace
} // namespace weightroom::drill

namespace weightroom {

std::unique_ptr<TabScreen> make_drill_screen(const Surroundings& around) {
    return std::make_unique<drill::DrillScreen>(around);
}

} // namespace weightroom
