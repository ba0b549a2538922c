#include "app/window/reception.h"

#include <algorithm>

#include "app/hand_in_files.h"
#include "progress/evidence.h"

namespace weightroom {

Reception::Visit::Visit(StoreInUse& store, const CourseOptions& options, Graphics graphics)
    : course(open_course(options)),
      shelf(progress::file_of(course->store()), course->learner()),
      application(store, *course, shelf, graphics) {}

Reception::Reception(StoreInUse& store, const std::vector<Pack>& packs, WindowOptions options,
                     Graphics graphics)
    : in_use_(store),
      store_(store.store()),
      packs_(packs),
      options_(std::move(options)),
      graphics_(graphics) {
    using_store([&] { open_doors(); });
}

void Reception::open_doors() {
    const std::vector<std::string> learners = store_.learners();
    if (options_.course.learner || (learners.empty() && (options_.model || options_.lesson))) {
        admit(options_.course.learner);
    } else if (learners.size() == 1) {
        admit(learners.front());
    } else {
        ask_who();
    }
}

void Reception::change_store(const std::filesystem::path& file) {
    try {
        in_use_.change_to(file);
        options_.course.learner.reset();
    } catch (const progress::StoreError& error) {
        trouble_ = error.what();
    }
    open_doors();
}

void Reception::admit(std::optional<std::string> learner) {
    options_.course.learner = std::move(learner);
    options_.course.store = progress::file_of(store_);
    visit_.emplace(in_use_, options_.course, graphics_);
    welcome_.reset();
    list_.reset();
    visit_->application.start(std::exchange(options_.model, std::nullopt),
                              std::exchange(options_.lesson, std::nullopt));
}

void Reception::admit_known(const std::string& learner) {
    if (std::ranges::count(store_.learners(), learner) == 0) {
        throw InputError(learner + " has been renamed or deleted in another window.");
    }
    admit(learner);
}

void Reception::ask_who() {
    leaver_.clear();
    options_.course.learner.reset();
    welcome_.reset();
    std::vector<progress::LearnerSummary> learners = progress::list_learners(store_);
    if (learners.empty()) {
        welcome();
    } else {
        list_.emplace(std::move(learners));
    }
}

void Reception::welcome() {
    list_.reset();
    welcome_.emplace(store_, packs_.front(), graphics_.renderer, !store_.learners().empty());
}

void Reception::carry_out(const LearnerChange& change) {
    preferences_ = visit_->application.preferences();
    leaver_ = visit_->course->learner();
    visit_.reset();
    switch (change.kind) {
        case LearnerChange::Kind::switch_to:
            return admit_known(change.name);
        case LearnerChange::Kind::choose:
            return ask_who();
        case LearnerChange::Kind::add:
            return welcome();
        case LearnerChange::Kind::rename:
            return rename(leaver_, change.name);
        case LearnerChange::Kind::import_work:
            return begin_import(change.work);
        case LearnerChange::Kind::change_store:
            return change_store(change.name);
        case LearnerChange::Kind::remove:
            deleting_.emplace([file = progress::file_of(store_), learner = leaver_](Task&) {
                try {
                    progress::Store store(file);
                    progress::delete_learner(store, learner);
                    return std::string();
                } catch (const progress::StoreError& error) {
                    return std::string(error.what());
                }
            });
    }
}

void Reception::rename(const std::string& learner, const std::string& new_name) {
    try {
        progress::rename_learner(store_, learner, new_name);
    } catch (const progress::StoreError& error) {
        trouble_ = std::string("The name is as it was. ") + error.what();
        return admit(learner);
    }
    admit(new_name);
}

void Reception::draw(Rect rect) {
    try {
        using_store([&] {
            if (const auto next = std::exchange(next_, nullptr)) {
                next();
            }
            draw_screen(rect);
        });
    } catch (const InputError& error) {
        trouble_ = error.what();
    }
    if (!trouble_.empty()) {
        const Dialog dialog("trouble", "That did not work", 520);
        icon_paragraph(icon::alert, colour::warning, trouble_);
        if (dialog_buttons({.name = "trouble.close", .label = "OK"}) != Answer::none) {
            trouble_.clear();
            if (!visit_ && !welcome_) {
                next_ = [this] { ask_who(); };
            }
        }
    }
    if (!imported_.empty() && visit_ && trouble_.empty()) {
        draw_imported();
    }
    if (next_) {
        busy_for(0);
    }
    quitting_ = quitting_ || (!visit_ && ui().input.key == Key::q);
}

void Reception::draw_screen(Rect rect) {
    if (visit_) {
        visit_->application.draw(rect);
        if (auto change = visit_->application.take_learner_change()) {
            next_ = [this, change = std::move(*change)] { carry_out(change); };
        }
    } else if (deleting_) {
        follow_deleting();
    } else if (importing_) {
        follow_importing();
    } else if (welcome_) {
        draw_welcome(rect);
        offer_import(rect);
    } else if (list_) {
        if (const auto picked = list_->draw(rect)) {
            next_ = [this, name = *picked] { name.empty() ? welcome() : admit_known(name); };
        }
        offer_import(rect);
    }
}

void Reception::offer_import(Rect rect) {
    const Button link{.name = "welcome.import",
                      .label = "Have work from another machine? Import its hand-in…",
                      .icon = icon::bring_in,
                      .look = Look::link,
                      .tip = "Choose a .weightroom file, or drop it on the window"};
    // Under the sheet, and at the window's foot when that is nearer.
    const float top = std::min(rect.centre().y + px(256), rect.max.y - px(metric::control));
    const ImVec2 corner{std::floor(rect.centre().x - width_of(link) / 2), std::floor(top)};
    {
        const Panel panel("import link", {corner, corner + ImVec2(width_of(link), px(metric::control))},
                          {0, 0}, false);
        const auto& dropped = ui().input.dropped;
        if (button(link) || (dropped && is_hand_in_file(*dropped))) {
            import_offer_ = std::make_unique<ImportOffer>(store_, dropped);
        } else if (dropped && is_store_file(*dropped)) {
            next_ = [this, file = *dropped] { change_store(file); };
        }
    }
    std::unique_ptr<ImportOffer> offer = std::move(import_offer_); // If the store fails, that is said once.
    const Answer answer = offer ? offer->draw() : Answer::no;
    if (answer == Answer::yes) {
        next_ = [this, work = offer->agreed()] { begin_import(work); };
    } else if (answer == Answer::none) {
        import_offer_ = std::move(offer);
    }
}

void Reception::begin_import(AgreedImport work) {
    arriver_ = work.learner;
    importing_.emplace([file = progress::file_of(store_), work = std::move(work)](Task&) {
        progress::Store store(file);
        return import_text(progress::import_hand_in(store, *work.hand_in, work.learner));
    });
}

void Reception::follow_importing() {
    busy_for(0.1);
    if (!importing_->ready()) {
        const Dialog dialog("importing", "Importing…", 420);
        paragraph("This takes a moment when there are many pictures.");
        return;
    }
    try {
        imported_ = importing_->take();
        next_ = [this] { admit(arriver_); };
    } catch (const progress::StoreError& error) {
        trouble_ = std::string("Nothing was imported. ") + error.what();
        next_ = [this] { leaver_.empty() ? ask_who() : admit(leaver_); };
    }
    importing_.reset();
}

void Reception::draw_imported() {
    const Dialog dialog("imported", "Imported the work of " + arriver_, 480);
    icon_paragraph(icon::check, colour::good, imported_);
    if (dialog_buttons({.name = "imported.close", .label = "OK"}) != Answer::none) {
        imported_.clear();
    }
}

void Reception::draw_welcome(Rect rect) {
    const Answer answer = welcome_->draw(rect);
    if (answer == Answer::no) {
        next_ = [this] { leaver_.empty() ? ask_who() : admit(leaver_); };
    } else if (answer == Answer::yes) {
        if (!options_.model && !options_.lesson && welcome_->lesson() != nullptr) {
            options_.lesson = welcome_->lesson()->id;
        }
        next_ = [this, name = welcome_->name()] { admit(name); };
    }
}

void Reception::follow_deleting() {
    busy_for(0.1);
    if (!deleting_->ready()) {
        const Dialog dialog("deleting", "Deleting " + leaver_ + "…", 420);
        paragraph("Their work is being overwritten.");
        return;
    }
    const std::string refusal = deleting_->take();
    deleting_.reset();
    if (refusal.empty()) {
        next_ = [this] { ask_who(); };
    } else {
        trouble_ = "Nothing was deleted. " + refusal;
        next_ = [this] { admit(leaver_); };
    }
}

void Reception::ask_to_quit() {
    if (visit_) {
        visit_->application.ask_to_quit();
    } else {
        quitting_ = true;
    }
}

} // namespace weightroom
