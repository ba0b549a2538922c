// Going from screen to screen, and opening work.

#include <algorithm>

#include "app/screens/home/standing.h"
#include "app/window/application.h"
#include "exercises/dealing.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// Settings. The first is empty unless a lesson's screen was up; the second is "work", "files" or empty.
constexpr std::string_view open_lesson_key = "open_lesson";
constexpr std::string_view open_sandbox_key = "open_sandbox";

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

} // namespace

void Application::clear_away(Desk& desk) {
    desk.finish();
    if (!desk.work().saved()) {
        throw UnsavedWork("The open work has not been saved, and would be lost. " + desk.store_trouble());
    }
}

void Application::start(const std::optional<fs::path>& model, const std::optional<std::string>& lesson) {
    try {
        if (model && lesson) {
            open_lesson(name_of_source(*model),
                        course_.fresh(*lesson, standing_in(course_, *lesson).next_seed, model));
        } else if (model) {
            carry_out(request::OpenModel{*model});
        } else if (lesson) {
            carry_out(request::Resume{*lesson});
        } else {
            resume_last();
        }
        resume_if_opening_fails_ = model.has_value();
    } catch (const InputError& error) {
        report("That could not be opened", error);
    }
    if (store_.stands_in() && !message_) {
        message_ = {"Your work is not being saved",
                    store_trouble() + " Until you save it elsewhere, what you do is kept only in memory.",
                    Message::Kind::unsaved};
    }
}

void Application::resume_last() {
    const std::string in_sandbox = course_.setting(open_sandbox_key).value_or("");
    if (in_sandbox == "work") {
        carry_out(request::ShowSandbox{});
    } else if (in_sandbox == "files") {
        carry_out(request::ShowFiles{});
    }
    const std::string last = course_.setting(open_lesson_key).value_or("");
    for (const LessonStanding& standing : course_.standings()) {
        if (goes_by(*standing.lesson, last) && standing.can_continue) {
            return carry_out(request::Resume{full_id(*standing.lesson)});
        }
    }
}

void Application::go_to(Screen screen) {
    screen_ = screen;
    home_.refresh();
    files_.refresh();
    if (sandbox_) {
        sandbox_->desk().state.playback.playing = false;
    }
    if (screen == Screen::lesson) {
        course_.set_setting(last_lesson_key, full_id(lesson_->desk().attempt().lesson()));
    }
    course_.set_setting(open_lesson_key,
                        screen == Screen::lesson ? full_id(lesson_->desk().attempt().lesson()) : "");
    course_.set_setting(open_sandbox_key, screen == Screen::sandbox ? "work"
                                          : screen == Screen::files ? "files"
                                                                    : "");
}

void Application::carry_out(const request::Home& /*request*/) {
    go_to(Screen::home);
}

void Application::carry_out(const request::Resume& request) {
    if (lesson_ && full_id(lesson_->desk().attempt().lesson()) ==
                       full_id(*find_lesson(course_.packs(), request.lesson))) {
        go_to(Screen::lesson);
    } else if (auto opener = course_.latest(request.lesson)) {
        open_lesson(find_lesson(course_.packs(), request.lesson)->title, std::move(*opener));
    } else {
        carry_out(request::Fresh{request.lesson});
    }
}

void Application::carry_out(const request::Fresh& request) {
    const LessonStanding standing = standing_in(course_, request.lesson);
    if (standing.lesson->needs_model() && lesson_ &&
        full_id(lesson_->desk().attempt().lesson()) == full_id(*standing.lesson)) {
        const LessonDesk& desk = lesson_->desk();
        open_lesson(standing.lesson->title,
                    course_.on_character(request.lesson, standing.next_seed, desk.bench().shared_body(),
                                         desk.attempt().given_weights(), desk.work().model_name()));
    } else if (standing.lesson->needs_model()) {
        carry_out(request::ChooseModel{request::Destination::lesson});
        choosing_lesson_ = request.lesson;
    } else {
        open_lesson(standing.lesson->title, course_.fresh(request.lesson, standing.next_seed, std::nullopt));
    }
}

void Application::carry_out(const request::ChooseModel& request) {
    choosing_for_ = request.destination;
    choosing_lesson_.clear();
    const bool for_lesson = request.destination == request::Destination::lesson;
    chooser_.emplace(
        opening_a_model(for_lesson ? "Open a model for the lesson" : "Open a model in the Sandbox"),
        preferences_.model_folder);
}

void Application::carry_out(const request::OpenModel& request) {
    if (std::error_code unreadable; fs::exists(request.source, unreadable)) {
        preferences_.model_folder = fs::absolute(request.source, unreadable).parent_path().string();
    }
    if (request.destination == request::Destination::lesson) {
        const std::string id =
            chooser_ && !choosing_lesson_.empty() ? choosing_lesson_ : full_id(own_model_lesson(course_));
        open_lesson(name_of_source(request.source),
                    course_.fresh(id, standing_in(course_, id).next_seed, request.source));
    } else {
        open_sandbox(name_of_source(request.source), shelf_.from_source(request.source));
    }
    chooser_.reset();
    message_.reset();
}

void Application::carry_out(const request::ShowSandbox& /*request*/) {
    const std::vector<progress::SandboxSummary> recent = shelf_.recent();
    if (sandbox_) {
        go_to(Screen::sandbox);
    } else if (!recent.empty() && course_.setting(open_sandbox_key) == "work") {
        screen_ = Screen::files; // Where the user is left if it cannot be opened.
        carry_out(request::OpenRecent{recent.front().id, recent.front().name});
    } else {
        go_to(Screen::files);
    }
}

void Application::carry_out(const request::ShowFiles& /*request*/) {
    go_to(Screen::files);
}

void Application::carry_out(const request::OpenRecent& request) {
    if (sandbox_ && sandbox_->desk().work().stored_id() == request.work) {
        go_to(Screen::sandbox);
    } else {
        open_sandbox(request.name, shelf_.from_store(request.work));
    }
}

void Application::carry_out(const request::RemoveRecent& request) {
    if (sandbox_ && sandbox_->desk().work().stored_id() == request.work) {
        clear_away(sandbox_->desk());
        sandbox_.reset();
    }
    shelf_.remove(request.work);
    files_.refresh();
}

void Application::carry_out(const request::Practise& /*request*/) {
    const SandboxDesk& desk = sandbox_->desk();
    const std::string id = full_id(own_model_lesson(course_));
    open_lesson(desk.work().model_name(),
                course_.on_character(id, standing_in(course_, id).next_seed, desk.bench().shared_body(),
                                     desk.bench().weights(), desk.work().model_name()));
}

void Application::go_to_tab(Tab tab, const Request& request) {
    std::unique_ptr<TabScreen>& screen = tab_screens_[tab];
    if (!screen) {
        const auto make = tab == Tab::gallery   ? make_gallery_screen
                          : tab == Tab::drills  ? make_drill_screen
                          : tab == Tab::review  ? make_review_screen
                          : tab == Tab::author  ? make_author_screen
                          : tab == Tab::grading ? make_class_screen
                                                : make_portfolio_screen;
        screen = make({course_, shelf_, graphics_, preferences_});
    }
    tab_ = tab;
    go_to(Screen::tab);
    screen->enter();
    screen->take(request);
}

void Application::carry_out(const request::ShowTab& request) {
    go_to_tab(request.tab, request);
}

void Application::carry_out(const request::ShowExhibit& request) {
    go_to_tab(Tab::gallery, request);
}

void Application::carry_out(const request::Present& request) {
    go_to_tab(Tab::gallery, request);
}

void Application::carry_out(const request::TakeCheck& request) {
    go_to_tab(Tab::drills, request);
}

void Application::carry_out(LearnerChange change) {
    finish_tabs();
    for (Desk* desk : open_desks()) {
        if (change.kind == LearnerChange::Kind::remove) {
            desk->finish(); // A full disk must not stop anyone from making room.
        } else {
            clear_away(*desk);
        }
    }
    if (store_.holds_unsaved_work()) {
        throw UnsavedWork("Your work is only in memory, and could be lost. Save it elsewhere first.");
    }
    learner_change_ = std::move(change);
}

void Application::open_lesson(std::string name, Opener opener) {
    opening_name_ = std::move(name);
    opening_.emplace([this, opener = std::move(opener)](Task& task) -> Arrival {
        return [this, opening = opener(task)]() mutable {
            if (lesson_) {
                clear_away(lesson_->desk());
            }
            lesson_ = std::make_unique<LessonScreen>(course_.open(std::move(opening)), graphics_, course_);
            go_to(Screen::lesson);
        };
    });
}

void Application::open_sandbox(std::string name, SandboxOpener opener) {
    opening_name_ = std::move(name);
    opening_.emplace([this, opener = std::move(opener)](Task& task) -> Arrival {
        SandboxOpening opening = opener(task);
        auto outfit = outfit_of(opening.sandbox.shared_model());
        return [this, opening = std::move(opening), outfit = std::move(outfit)]() mutable {
            if (sandbox_ && opening.stored &&
                opening.stored->attempt == sandbox_->desk().work().stored_id()) {
                return go_to(Screen::sandbox); // It is open already, and may have moved on since it was read.
            }
            if (sandbox_) {
                clear_away(sandbox_->desk());
            }
            opening.sandbox.set_backend(graphics_.backend);
            sandbox_ = std::make_unique<SandboxScreen>(shelf_.open(std::move(opening)), outfit, graphics_);
            go_to(Screen::sandbox);
        };
    });
}

void Application::finish_opening() {
    const bool fall_back = std::exchange(resume_if_opening_fails_, false);
    try {
        opening_->take()();
    } catch (const Cancelled&) {
        // Everything stays as it was.
    } catch (const std::exception& error) {
        report(changing_packs_ ? "The packs are as they were" : "Could not open " + opening_name_, error);
    }
    changing_packs_ = false;
    opening_.reset();
    if (fall_back && open_desks().empty()) {
        resume_last();
    }
}

} // namespace weightroom
