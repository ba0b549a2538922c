#include "app/hand_in_files.h"
#include "app/portfolio.h"
#include "app/screens/learners/learner_menu.h"
#include "app/screens/learners/parts.h"
#include "app/widgets/learner_icons.h"
#include "engine/io/file.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

bool offer(std::string_view name, const char* icon, std::string_view title, std::string_view detail) {
    const Touch touch = touch_area(name, {0, px(58)}, "Choose where to save it");
    ImGui::GetWindowDrawList()->AddRectFilled(
        touch.rect.min, touch.rect.max, touch.hovered ? colour::control_hovered : colour::control, px(8));
    Rect row = touch.rect.inset(px(12), px(9));
    draw_text(row.cut_left(px(28)), icon, {Font::heading, colour::accent_hovered}, Align::centre);
    row.cut_left(px(12));
    draw_text(row.cut_top(px(21)), title, {Font::strong});
    draw_text(row, detail, {Font::small, colour::prose});
    return touch.clicked;
}

} // namespace

bool LearnerExport::draw() {
    if (writing_) {
        follow_writing();
    } else if (confirming_) {
        const Answer answer = confirm_replacing("export", chooser_->file());
        confirming_ = answer == Answer::none;
        if (answer == Answer::yes) {
            write();
        }
    } else if (details_) {
        draw_details();
    } else if (chooser_) {
        draw_chooser();
    } else {
        return draw_offer();
    }
    return true;
}

bool LearnerExport::draw_offer() {
    const Dialog dialog("export", "Export the work of " + course_.learner(), 540);
    const std::string stem = file_stem_for(course_.learner());
    if (offer("export.hand_in", learner_icon::hand_in, "Hand-in",
              "One file for your instructor to grade. It is a backup too.")) {
        form_ = Form::hand_in;
        details_.emplace(course_, true);
    }
    if (offer("export.portfolio", learner_icon::page, "Portfolio",
              "One web page to read or show: pictures, answers and charts")) {
        form_ = Form::portfolio;
        chooser_.emplace(FilePurpose{"Save the portfolio", {".html"}, stem + " portfolio.html"}, folder_);
    }
    if (offer("export.store", learner_icon::store, "Complete copy",
              "A store to keep, or go on with elsewhere. Nobody else is in it.")) {
        form_ = Form::store;
        chooser_.emplace(FilePurpose{"Save a complete copy", {".db"}, stem + ".db"}, folder_);
    }
    if (!result_.empty()) {
        space(6);
        icon_paragraph(failed_ ? icon::alert : icon::check, failed_ ? colour::warning : colour::good,
                       result_);
    }
    return dialog_buttons({}, {.name = "export.close", .label = "Close", .tip = "Go back (Esc)"}) ==
           Answer::none;
}

void LearnerExport::draw_details() {
    const Answer answer = details_->draw();
    if (answer == Answer::yes) {
        const std::string extension(progress::hand_in_extension);
        chooser_.emplace(FilePurpose{"Save the hand-in", {extension}, file_stem_for(course_.learner()) + extension},
                         folder_);
    }
    if (answer != Answer::none) {
        details_.reset();
    }
}

void LearnerExport::draw_chooser() {
    const Answer answer = chooser_->draw();
    if (answer == Answer::no) {
        chooser_.reset();
    } else if (answer == Answer::yes) {
        std::error_code unreadable;
        confirming_ = fs::exists(chooser_->file(), unreadable);
        if (!confirming_) {
            write();
        }
    }
}

void LearnerExport::write() {
    // With a connection of its own, since a Store is for one thread.
    writing_.emplace([from = using_store([&] { return progress::file_of(course_.store()); }),
                      packs = course_.packs(), name = course_.learner(), form = form_,
                      file = chooser_->file()](Task& task) {
        progress::Store store(from);
        if (form == Form::hand_in) {
            const std::size_t bytes = export_hand_in(store, name, file);
            return "Saved " + file.string() + " (" + size_text(bytes) + "). Upload it where your instructor asks.";
        }
        if (form == Form::store) {
            progress::export_learner(store, name, file);
            return "Saved " + file.string() + ". To open it, start Weightroom with --db and that file.";
        }
        replace_file(file,
                     portfolio_page(portfolio_of(store, packs, name, progress::now(), task), store, task));
        return "Saved " + file.string() + ". Any browser opens it.";
    });
    folder_ = chooser_->file().parent_path();
    chooser_.reset();
    busy_for(0);
}

void LearnerExport::follow_writing() {
    busy_for(0.1);
    const Dialog dialog("exporting", "Exporting…", 420);
    paragraph("This takes a moment when there are many pictures.");
    if (!writing_->ready()) {
        return;
    }
    try {
        result_ = writing_->take();
        failed_ = false;
    } catch (const std::exception& error) {
        result_ = error.what();
        failed_ = true;
    }
    writing_.reset();
}

} // namespace weightroom
