// Work that has not reached the store: saying so, saving it elsewhere, and quitting.

#include <algorithm>

#include "app/window/application.h"
#include "engine/io/file.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

constexpr const char* store_extension = ".db";

} // namespace

bool is_store_file(const fs::path& file) {
    return lower_case_extension(file) == store_extension;
}

const Desk* Application::unsaved_desk() {
    const std::vector<Desk*> desks = open_desks();
    const auto found = std::ranges::find_if(desks, [](const Desk* desk) { return !desk->work().saved(); });
    return found == desks.end() ? nullptr : *found;
}

std::string Application::store_trouble() {
    if (const Desk* desk = unsaved_desk()) {
        return desk->store_trouble();
    }
    for (const auto& entry : tab_screens_) {
        if (entry.second && !entry.second->store_trouble().empty()) {
            return entry.second->store_trouble();
        }
    }
    return store_.stands_in() ? store_.trouble()->what() : "";
}

void Application::finish_tabs() {
    for (const auto& entry : tab_screens_) {
        if (entry.second) {
            entry.second->finish();
        }
    }
}

bool Application::save_everything() {
    tab_trouble_.clear();
    try {
        finish_tabs();
    } catch (const InputError& error) {
        tab_trouble_ = error.what();
    }
    for (Desk* desk : open_desks()) {
        desk->finish();
    }
    return unsaved_desk() == nullptr && tab_trouble_.empty() && !store_.holds_unsaved_work();
}

void Application::ask_to_quit() {
    quitting_ = save_everything();
    overlay_ = quitting_ ? Overlay::none : Overlay::unsaved;
}

void Application::draw_unsaved_dialog() {
    const Dialog dialog("unsaved", "Your latest work is not saved", 560);
    for (const std::string& trouble :
         {store_trouble(), tab_trouble_ == store_trouble() ? "" : tab_trouble_}) {
        if (!trouble.empty()) {
            icon_paragraph(icon::alert, colour::warning, trouble);
        }
    }
    paragraph(store_.stands_in()
                  ? "It is only in memory, and is lost if you quit."
                  : "If you stay, it is saved along with your next step once that is put right.");
    quitting_ = dialog_aside(
        {.name = "unsaved.quit", .label = "Quit anyway", .tip = "Lose the work that is not saved"});
    const Answer answer =
        dialog_buttons(save_elsewhere_button("unsaved.elsewhere"),
                       {.name = "unsaved.stay", .label = "Stay", .tip = "Go back to the work"});
    overlay_ = answer == Answer::none ? overlay_ : Overlay::none;
    if (answer == Answer::yes) {
        choose_new_store();
    }
}

void Application::choose_new_store() {
    store_chooser_.emplace(FilePurpose{.title = "Save all your work elsewhere",
                                       .extensions = {store_extension},
                                       .new_name = "weightroom-progress.db"},
                           home_folder());
}

void Application::draw_store_chooser() {
    const Answer answer = store_chooser_->draw();
    if (answer == Answer::yes) {
        save_elsewhere(fs::absolute(store_chooser_->file()));
    }
    if (answer != Answer::none) {
        store_chooser_.reset();
    }
}

// The copy keeps every row's number, so open work goes on in it, and its next try at saving succeeds. It is
// made on this thread so that nothing reaches the old store meanwhile.
void Application::save_elsewhere(const fs::path& file) {
    try {
        store_.move_to(file);
    } catch (const progress::StoreError& error) {
        throw UnsavedWork(error.what());
    }
    course_.move_to(file);
    shelf_.move_to(file);
    if (!save_everything()) {
        throw UnsavedWork(store_trouble().empty() ? tab_trouble_ : store_trouble());
    }
    message_ = {
        "Your work is saved",
        "It is all in " + file.string() +
            ", and this window saves there from now on. To go on with it another day, drop that file on "
            "the window, or name it with --db.",
        Message::Kind::good_news};
}

} // namespace weightroom
