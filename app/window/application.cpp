#include "app/window/application.h"

#include <algorithm>

#include "app/screens/bars.h"
#include "engine/error.h"

namespace weightroom {
namespace {

constexpr std::string_view open_lesson_key = "open_lesson";
constexpr std::string_view model_folder_key = "model_folder";

LessonStanding standing_in(const Course& course, std::string_view lesson) {
    const auto wanted = find_lesson(course.packs(), lesson);
    const std::vector<LessonStanding> standings = course.standings();
    const auto found = std::ranges::find(standings, wanted, &LessonStanding::lesson);
    return found != standings.end() ? *found : LessonStanding{.lesson = wanted};
}

const Lesson& own_model_lesson(const Course& course) {
    for (const Pack& pack : course.packs()) {
        for (const auto& lesson : pack.lessons) {
            if (lesson->needs_model()) {
                return *lesson;
            }
        }
    }
    throw InputError("No lesson in this course takes a model of your own.");
}

const Lesson* lesson_after(const Course& course, const Lesson& lesson) {
    bool passed = false;
    for (const Pack& pack : course.packs()) {
        for (const auto& other : pack.lessons) {
            if (std::exchange(passed, other->id == lesson.id)) {
                return other.get();
            }
        }
    }
    return nullptr;
}

bool is_half_done(const Desk* desk) {
    return desk != nullptr && desk->attempt().record().bound && desk->attempt().step().has_value();
}

} // namespace

Application::Application(Course& course, Graphics graphics)
    : course_(course),
      graphics_(graphics),
      preferences_(read_preferences(course)),
      kept_preferences_(preferences_),
      home_(course, graphics.renderer) {}

void Application::start(const std::optional<std::filesystem::path>& model,
                        const std::optional<std::string>& lesson) {
    try {
        if (model) {
            const std::string id = lesson ? *lesson : own_model_lesson(course_).id;
            begin_opening(model->filename().string(),
                          course_.fresh(id, standing_in(course_, id).next_seed, model));
            resume_if_opening_fails_ = true;
        } else if (lesson) {
            carry_out(request::Resume{*lesson});
        } else {
            resume_last();
        }
    } catch (const InputError& error) {
        message_ = {"That could not be opened", error.what()};
    }
}

void Application::resume_last() {
    const std::string last = course_.setting(open_lesson_key).value_or("");
    for (const LessonStanding& standing : course_.standings()) {
        if (standing.lesson->id == last && standing.can_continue) {
            carry_out(request::Resume{last});
        }
    }
}

void Application::carry_out(const request::Home& /*request*/) {
    at_home_ = true;
    home_.refresh();
    keep_setting(open_lesson_key, "");
}

void Application::carry_out(const request::Resume& request) {
    if (lesson_ && lesson_->desk().attempt().lesson().id == request.lesson) {
        at_home_ = false;
        keep_setting(open_lesson_key, request.lesson);
    } else if (auto opener = course_.latest(request.lesson)) {
        begin_opening(find_lesson(course_.packs(), request.lesson)->title, std::move(*opener));
    } else {
        carry_out(request::Fresh{request.lesson});
    }
}

void Application::carry_out(const request::Fresh& request) {
    const LessonStanding standing = standing_in(course_, request.lesson);
    if (lesson_ && lesson_->desk().attempt().lesson().id == request.lesson) {
        begin_opening(standing.lesson->title, course_.again(lesson_->desk().session(), standing.next_seed));
    } else if (standing.lesson->needs_model()) {
        carry_out(request::ChooseModel{});
    } else {
        begin_opening(standing.lesson->title,
                      course_.fresh(request.lesson, standing.next_seed, std::nullopt));
    }
}

void Application::carry_out(const request::ChooseModel& /*request*/) {
    chooser_.emplace(course_.setting(model_folder_key).value_or(""));
}

void Application::open_model(const std::filesystem::path& file) {
    const std::string& id = own_model_lesson(course_).id;
    chooser_.reset();
    message_.reset();
    begin_opening(file.filename().string(), course_.fresh(id, standing_in(course_, id).next_seed, file));
}

void Application::begin_opening(std::string name, Opener opener) {
    opening_name_ = std::move(name);
    opening_.emplace(std::move(opener));
}

void Application::finish_opening() {
    const bool fall_back = std::exchange(resume_if_opening_fails_, false);
    try {
        Opening opening = opening_->take();
        finish();
        if (lesson_ && !lesson_->desk().session().saved()) {
            throw InputError("The open attempt has not been saved, and would be lost. " +
                             lesson_->desk().store_trouble());
        }
        const Lesson* next = lesson_after(course_, opening.attempt.lesson());
        lesson_ = std::make_unique<LessonScreen>(course_.open(std::move(opening)), graphics_, next);
        at_home_ = false;
        keep_setting(open_lesson_key, lesson_->desk().attempt().lesson().id);
    } catch (const Cancelled&) {
        // Everything stays as it was.
    } catch (const std::exception& error) {
        message_ = {"Could not open " + opening_name_, error.what()};
    }
    opening_.reset();
    if (fall_back && !lesson_) {
        resume_last();
    }
}

void Application::draw(Rect rect) {
    try {
        if (opening_ && opening_->ready()) {
            finish_opening();
        }
        if (ui().input.dropped) {
            open_model(*ui().input.dropped);
        }
        if (lesson_) {
            lesson_->desk().update();
        }
        draw_screen(rect);
        draw_dialog();
        if (preferences_ != kept_preferences_ && !ImGui::IsAnyMouseDown()) {
            kept_preferences_ = preferences_;
            write_preferences(course_, preferences_);
        }
    } catch (const InputError& error) {
        message_ = {"That did not work", error.what()};
        draw_dialog();
    }
    if (lesson_) {
        lesson_->desk().remember_soon();
    }
    if (ui().input.key == Key::q) {
        ask_to_quit();
    }
}

void Application::draw_screen(Rect rect) {
    const Desk* open_desk = lesson_ ? &lesson_->desk() : nullptr;
    const Rect top = rect.cut_top(px(top_bar_units));
    const Rect bottom = rect.cut_bottom(px(status_bar_units));
    std::optional<Request> request;
    if (!at_home_) {
        request = lesson_->draw(rect, preferences_);
    } else if (!opening_ || home_shown_) { // A run that goes straight to a lesson never flashes the home.
        home_shown_ = true;
        request = home_.draw(rect);
    }
    draw_status_bar(bottom, open_desk, graphics_.backend, course_.learner());
    const TopBarClicks clicks = draw_top_bar(top, open_desk, at_home_);
    overlay_ = clicks.keys ? Overlay::keys : clicks.settings ? Overlay::settings : overlay_;
    const auto& asked = request ? request : clicks.request;
    if (asked && std::holds_alternative<request::Fresh>(*asked) && is_half_done(desk())) {
        overlay_ = Overlay::start_again;
    } else if (asked) {
        std::visit([this](const auto& kind) { carry_out(kind); }, *asked);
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
        const Dialog dialog("message", message_->title, 520);
        icon_paragraph(icon::alert, colour::warning, message_->text);
        if (lesson_) {
            icon_paragraph(icon::check, colour::good, "Your open work is as it was.");
        }
        if (dialog_buttons({.name = "message.close", .label = "OK"}) != Answer::none) {
            message_.reset();
        }
    } else if (chooser_) {
        const Answer answer = chooser_->draw();
        if (answer == Answer::yes) {
            keep_setting(model_folder_key, chooser_->file().parent_path().string());
            open_model(chooser_->file());
        } else if (answer == Answer::no) {
            chooser_.reset();
        }
    } else if ((overlay_ == Overlay::keys && !keys_dialog()) ||
               (overlay_ == Overlay::settings && !settings_dialog(preferences_))) {
        overlay_ = Overlay::none;
    }
}

void Application::draw_opening_dialog() {
    busy_for(0.1);
    if (opening_->seconds() < unnoticed_wait) {
        return;
    }
    const Dialog dialog("opening", "Opening " + opening_name_, 420);
    progress_bar(claim(0, px(6)), opening_->share());
    if (dialog_buttons({}, {.name = "opening.cancel", .label = "Cancel"}) == Answer::no) {
        opening_->cancel();
    }
}

void Application::draw_unsaved_dialog() {
    const Dialog dialog("unsaved", "Your latest work is not saved", 520);
    icon_paragraph(icon::alert, colour::warning, lesson_->desk().store_trouble());
    paragraph("If you stay, it is saved along with your next step once that is put right.");
    const Answer answer = dialog_buttons({.name = "unsaved.quit", .label = "Quit anyway"},
                                         {.name = "unsaved.stay", .label = "Stay"});
    quitting_ = answer == Answer::yes;
    overlay_ = answer == Answer::none ? overlay_ : Overlay::none;
}

void Application::draw_start_again_dialog() {
    const Dialog dialog("start_again", "Start a fresh variant?", 440);
    paragraph("This attempt stays in your record as it is, but you cannot come back to finish it.");
    const Answer answer = dialog_buttons({.name = "again.confirm", .label = "Start afresh"},
                                         {.name = "again.cancel", .label = "Carry on here"});
    if (answer != Answer::none) {
        overlay_ = Overlay::none;
    }
    if (answer == Answer::yes) {
        carry_out(request::Fresh{lesson_->desk().attempt().lesson().id});
    }
}

void Application::keep_setting(std::string_view key, std::string_view value) {
    try {
        course_.set_setting(key, value);
    } catch (const InputError&) {
        // Losing the place is no reason to stop the learner. If the work cannot be stored, the status bar
        // says so.
    }
}

void Application::finish() {
    if (lesson_) {
        lesson_->desk().finish();
    }
}

void Application::ask_to_quit() {
    finish();
    quitting_ = !lesson_ || lesson_->desk().session().saved();
    overlay_ = quitting_ ? Overlay::none : Overlay::unsaved;
}

} // namespace weightroom
