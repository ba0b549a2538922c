#include "app/window/store_rescue.h"

#include "app/review_queue.h"
#include "app/widgets/dialog.h"

namespace weightroom {
namespace {

constexpr Button quit_rescue{.name = "rescue.quit", .label = "Quit", .tip = "Leave the file as it is"};

} // namespace

StoreRescue::StoreRescue(StoreInUse& store)
    : store_(store), backup_(progress::latest_sound_backup(store.home())) {}

void StoreRescue::draw(Rect /*rect*/) {
    try {
        if (!aside_.empty()) {
            draw_recovered();
        } else if (store_.trouble()->cause() == progress::StoreError::Cause::damaged && failure_.empty()) {
            draw_damaged();
        } else {
            draw_refused();
        }
    } catch (const progress::StoreError& error) {
        failure_ = error.what();
    }
    given_up_ = given_up_ || ui().input.key == Key::q;
}

void StoreRescue::draw_damaged() {
    const Dialog dialog("damaged", "Your progress store is damaged", 560);
    icon_paragraph(icon::alert, colour::warning, store_.home().string() + " can no longer be read.");
    if (backup_) {
        icon_paragraph(icon::check, colour::good,
                       "The latest backup has your work up to " + date_in_words(backup_->until) + ".");
    } else {
        icon_paragraph(
            icon::info, colour::muted,
            "There is no backup of it. If you have a hand-in, you can import that into a new store.");
    }
    paragraph("The damaged file is kept under another name, and nothing is written over it.");
    const Button afresh{.name = "rescue.afresh",
                        .label = "Start a new store",
                        .tip = "Set the damaged file aside with its backups, and begin with no work"};
    const Button restore{.name = "rescue.restore",
                         .label = "Restore the backup",
                         .tip = "Set the damaged file aside, and go on from the backup"};
    if (backup_ && dialog_aside(afresh)) {
        backup_.reset();
        aside_ = store_.recover(backup_);
        return;
    }
    const Answer answer = dialog_buttons(backup_ ? restore : afresh, quit_rescue);
    given_up_ = answer == Answer::no;
    if (answer == Answer::yes) {
        aside_ = store_.recover(backup_);
    }
}

void StoreRescue::draw_refused() {
    const Dialog dialog("refused", "Your progress store cannot be opened", 560);
    icon_paragraph(icon::alert, colour::warning, failure_.empty() ? store_.trouble()->what() : failure_);
    paragraph("You can still work without it, and save that work elsewhere.");
    const Answer answer = dialog_buttons({.name = "rescue.without",
                                          .label = "Go on without it",
                                          .tip = "Begin with no work, and keep it in memory for now"},
                                         quit_rescue);
    given_up_ = answer == Answer::no;
    if (answer == Answer::yes) {
        store_.do_without();
    }
}

void StoreRescue::draw_recovered() {
    const Dialog dialog("recovered", backup_ ? "The backup is restored" : "You have a new store", 560);
    icon_paragraph(icon::check, colour::good, "The damaged file is now " + aside_.string() + ".");
    if (dialog_buttons({.name = "rescue.done", .label = "Go on"}) != Answer::none) {
        aside_.clear();
    }
}

} // namespace weightroom
