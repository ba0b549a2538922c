// Installing and removing packs while the window is open.

#include <algorithm>

#include "app/screens/home/standing.h"
#include "app/window/application.h"
#include "exercises/dealing.h"

namespace weightroom {

void Application::carry_out(const request::InstallPack& request) {
    if (request.source.empty()) {
        packs_dialog_.emplace();
        return;
    }
    change_packs(
        std::filesystem::path(request.source).filename(), [this, source = request.source]() -> Arrival {
            return [this, installation = install_pack(source)] {
                take_up_packs();
                const auto here = std::ranges::find(course_.packs(), installation.pack.folder, &Pack::folder);
                message_ = {installation.replaced ? "The pack is updated" : "The pack is installed",
                            installation_in_words(installation), Message::Kind::good_news};
                if (here == course_.packs().end()) {
                    message_->text += " To see it, start Weightroom without --pack.";
                } else if (!here->lessons.empty()) {
                    course_.set_setting(last_lesson_key, full_id(*here->lessons.front()));
                }
            };
        });
}

void Application::draw_packs_dialog() {
    const PackChange change = packs_dialog_->draw();
    if (change.kind != PackChange::Kind::none) {
        packs_dialog_.reset();
        busy_for(0);
    }
    if (change.kind == PackChange::Kind::install) {
        carry_out(request::InstallPack{change.what});
    } else if (change.kind == PackChange::Kind::remove) {
        change_packs(change.what, [this, id = change.what]() -> Arrival {
            remove_pack(id);
            return [this] {
                take_up_packs();
                message_ = {"The pack is removed", std::string(work_outlasts_packs),
                            Message::Kind::good_news};
            };
        });
    }
}

void Application::change_packs(std::string name, std::function<Arrival()> change) {
    if (opening_) {
        throw InputError("Something else is still being opened. Try again when it is done.");
    }
    if (lesson_) {
        clear_away(lesson_->desk());
    }
    packs_dialog_.reset();
    opening_name_ = std::move(name);
    changing_packs_ = true;
    opening_.emplace([change = std::move(change)](Task& /*task*/) { return change(); });
}

void Application::take_up_packs() {
    screen_ = Screen::home;
    lesson_.reset();
    // These keep what they made of the old packs. The others hold work of their own.
    for (const Tab stale : {Tab::gallery, Tab::review, Tab::portfolio}) {
        tab_screens_.erase(stale);
    }
    reload_packs(course_);
    home_.forget_packs();
    go_to(Screen::home);
}

} // namespace weightroom
