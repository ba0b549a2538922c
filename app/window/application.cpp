#include "app/window/application.h"

#include <algorithm>

#include "app/screens/home/standing.h"
#include "engine/error.h"
#include "exercises/pack_zip.h"

namespace weightroom {
namespace {

bool is_half_done(const LessonDesk* desk) {
    return desk != nullptr && desk->attempt().record().bound && desk->attempt().step().has_value();
}

} // namespace

Application::Application(StoreInUse& store, Course& course, Shelf& shelf, Graphics graphics)
    : store_(store),
      course_(course),
      shelf_(shelf),
      graphics_(graphics),
      preferences_(read_preferences(course)),
      kept_preferences_(preferences_),
      home_(course, graphics.renderer),
      learner_menu_(course),
      files_(shelf) {}

std::vector<Desk*> Application::open_desks() {
    std::vector<Desk*> desks;
    if (lesson_) {
        desks.push_back(&lesson_->desk());
    }
    if (sandbox_) {
        desks.push_back(&sandbox_->desk());
    }
    return desks;
}

Tab Application::tab() const {
    return screen_ == Screen::tab      ? tab_
           : screen_ == Screen::home   ? Tab::course
           : screen_ == Screen::lesson ? Tab::lesson
                                       : Tab::sandbox;
}

void Application::draw(Rect rect) {
    try {
        if (opening_ && opening_->ready()) {
            finish_opening();
        }
        for (Desk* desk : open_desks()) {
            desk->update();
        }
        draw_screen(rect);
        if (ui().input.dropped) {
            take_dropped(*ui().input.dropped);
        }
        draw_dialog();
        if (preferences_ != kept_preferences_ && !ImGui::IsAnyMouseDown()) {
            kept_preferences_ = preferences_;
            write_preferences(course_, preferences_);
        }
    } catch (const InputError& error) {
        report("That did not work", error);
        draw_dialog();
    }
    for (Desk* desk : open_desks()) {
        desk->remember_soon();
    }
    if (ui().input.key == Key::q) {
        ask_to_quit();
    }
}

void Application::take_dropped(const std::filesystem::path& file) {
    if (changing_packs_ || (tab_screen() != nullptr && tab_screen()->take_file(file)) ||
        learner_menu_.take_file(file)) {
        return;
    }
    if (is_store_file(file)) {
        carry_out(LearnerChange{.kind = LearnerChange::Kind::change_store, .name = file.string()});
    } else if (looks_like_pack(file)) {
        carry_out(request::InstallPack{file});
    } else {
        carry_out(request::OpenModel{file, destination_from(lesson_desk(), tab())});
    }
}

void Application::draw_screen(Rect rect) {
    if (tab_screen() != nullptr && tab_screen()->fills_window()) {
        if (const auto request = tab_screen()->draw(rect)) {
            take_up(*request);
        }
        return;
    }
    const Rect top = rect.cut_top(px(top_bar_units));
    const Rect bottom = rect.cut_bottom(px(status_bar_units));
    reviews_.update(course_);
    const Desk* desk = nullptr;
    std::optional<Request> request;
    if (screen_ == Screen::lesson) {
        desk = &lesson_->desk();
        request = lesson_->draw(rect, preferences_);
    } else if (screen_ == Screen::sandbox) {
        desk = &sandbox_->desk();
        request = sandbox_->draw(rect, preferences_);
    } else if (screen_ == Screen::tab) {
        request = tab_screen()->draw(rect);
    } else if (screen_ == Screen::files) {
        request =
            files_.draw(rect, sandbox_ ? std::optional(sandbox_->desk().work().stored_id()) : std::nullopt);
    } else if (!opening_ || home_shown_) { // A run that goes straight to some work never flashes the home.
        home_shown_ = true;
        request = home_.draw(rect, reviews_);
    }
    if (draw_status_bar(bottom, {store_trouble(), desk != nullptr && desk->storing()}, graphics_.backend)) {
        choose_new_store();
    }
    const TopBarClicks clicks =
        draw_top_bar(top, {lesson_ ? &lesson_->desk() : nullptr, tab(), reviews_.count(), course_.learner()});
    if (clicks.learner) {
        learner_menu_.open(*clicks.learner);
    }
    overlay_ = clicks.keys ? Overlay::keys : clicks.settings ? Overlay::settings : overlay_;
    if (const auto& asked = request ? request : clicks.request) {
        take_up(*asked);
    }
}

void Application::take_up(const Request& request) {
    const auto* fresh = std::get_if<request::Fresh>(&request);
    const auto abandons = [&](const LessonStanding& standing) {
        return standing.lesson == find_lesson(course_.packs(), fresh->lesson) && under_way(standing);
    };
    if (fresh != nullptr &&
        (screen_ == Screen::lesson ? is_half_done(lesson_desk())
                                   : std::ranges::any_of(course_.standings(), abandons))) {
        overlay_ = Overlay::start_again;
        starting_again_ = *fresh;
    } else {
        std::visit([this](const auto& kind) { carry_out(kind); }, request);
    }
}

void Application::draw_dialog() {
    if (opening_) {
        draw_opening_dialog();
    } else if (overlay_ == Overlay::unsaved) {
        draw_unsaved_dialog();
    } else if (overlay_ == Overlay::start_again) {
        draw_start_again_dialog();
    } else if (message_) {
        draw_message();
    } else if (store_chooser_) {
        draw_store_chooser();
    } else if (packs_dialog_) {
        draw_packs_dialog();
    } else if (chooser_) {
        draw_chooser();
    } else if ((overlay_ == Overlay::keys && !keys_dialog()) ||
               (overlay_ == Overlay::settings && !settings_dialog(preferences_))) {
        overlay_ = Overlay::none;
    } else if (auto change = overlay_ == Overlay::none ? learner_menu_.draw() : std::nullopt) {
        carry_out(std::move(*change));
    }
}

void Application::report(std::string title, const std::exception& error) {
    const bool unsaved = dynamic_cast<const UnsavedWork*>(&error) != nullptr;
    message_ = {std::move(title), error.what(), unsaved ? Message::Kind::unsaved : Message::Kind::trouble};
}

void Application::draw_message() {
    const Dialog dialog("message", message_->title, 520);
    const bool good = message_->kind == Message::Kind::good_news;
    icon_paragraph(good ? icon::check : icon::alert, good ? colour::good : colour::warning, message_->text);
    if (message_->kind == Message::Kind::trouble && !open_desks().empty()) {
        icon_paragraph(icon::check, colour::good, "Your open work is as it was.");
    }
    const bool unsaved = message_->kind == Message::Kind::unsaved;
    const Button close{.name = "message.close", .label = unsaved ? "Not now" : "OK"};
    const Answer answer =
        unsaved ? dialog_buttons(save_elsewhere_button("message.elsewhere"), close) : dialog_buttons(close);
    if (unsaved && answer == Answer::yes) {
        choose_new_store();
    }
    if (answer != Answer::none) {
        message_.reset();
    }
}

void Application::draw_chooser() {
    const Answer answer = chooser_->draw();
    if (answer == Answer::yes) {
        carry_out(request::OpenModel{chooser_->file(), choosing_for_});
        busy_for(0);
    } else if (answer == Answer::no) {
        chooser_.reset();
    }
}

void Application::draw_opening_dialog() {
    busy_for(0.1);
    if (opening_->seconds() < unnoticed_wait) {
        return;
    }
    if (waiting_dialog(changing_packs_ ? "Changing the packs" : "Opening " + opening_name_, opening_->share(),
                       {.name = changing_packs_ ? "" : "opening.cancel"})) {
        opening_->cancel();
    }
}

void Application::draw_start_again_dialog() {
    const Dialog dialog("start_again", "Start a fresh variant?", 440);
    paragraph("This attempt stays in your record as it is, but you cannot come back to finish it.");
    const Answer answer = dialog_buttons({.name = "again.confirm",
                                          .label = "Start afresh",
                                          .tip = "Leave this attempt, and begin another variant (Enter)"},
                                         {.name = "again.cancel", .label = "Carry on here"});
    if (answer != Answer::none) {
        overlay_ = Overlay::none;
    }
    if (answer == Answer::yes) {
        carry_out(starting_again_);
    }
}

} // namespace weightroom
