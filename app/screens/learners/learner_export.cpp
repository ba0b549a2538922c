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
    if (offer("export.portfolio", learner_icon::page, "Portfolio",
              "One web page to read or hand in: pictures, answers and charts")) {
        whole_store_ = false;
        chooser_.emplace(FilePurpose{"Save the portfolio", {".html"}, stem + " portfolio.html"}, folder_);
    }
    if (offer("export.store", learner_icon::store, "Complete copy",
              "A store to keep, or go on with elsewhere. Nobody else is in it.")) {
        whole_store_ = true;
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
                      packs = course_.packs(), name = course_.learner(), whole = whole_store_,
                      file = chooser_->file()](Task& task) {
        progress::Store store(from);
        if (whole) {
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
