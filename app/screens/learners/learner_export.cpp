#include "app/screens/learners/learner_export.h"

#include "app/hand_in_files.h"
#include "app/portfolio.h"
#include "app/screens/learners/parts.h"
#include "app/widgets/page_parts.h"
#include "engine/io/file.h"
#include "progress/learners.h"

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

std::string write_hand_in(progress::Store& store, const std::string& learner, const fs::path& file,
                          Task& task) {
    const std::size_t bytes = export_hand_in(store, learner, file, task);
    return "Saved " + file.string() + " (" + size_text(bytes) + "). Upload it where your instructor asks.";
}

std::string write_own_store(progress::Store& store, const std::string& learner, const fs::path& file,
                            Task& /*task*/) {
    progress::export_learner(store, learner, file);
    return "Saved " + file.string() + ". To open it, start Weightroom with --db and that file.";
}

} // namespace

bool LearnerExport::draw() {
    if (saver_.busy()) {
        result_ = saver_.draw();
    } else if (details_) {
        draw_details();
    } else {
        return draw_offer();
    }
    return true;
}

bool LearnerExport::draw_offer() {
    const Dialog dialog("export", "Export the work of " + course_.learner(), 540);
    if (offer("export.hand_in", icon::lesson, "Hand-in",
              "One file for your instructor to grade. It is a backup too.")) {
        details_.emplace(course_, true);
    }
    if (offer("export.portfolio", icon::page, "Portfolio",
              "One web page to read or show: pictures, answers and charts")) {
        save("Save the portfolio", " portfolio.html",
             [packs = course_.packs()](progress::Store& store, const std::string& learner,
                                       const fs::path& file, Task& task) {
                 replace_file(file, portfolio_page(portfolio_of(store, packs, learner, progress::now(), task),
                                                   store, task));
                 return "Saved " + file.string() + ". Any browser opens it.";
             });
    }
    if (offer("export.store", icon::store, "Complete copy",
              "A store to keep, or go on with elsewhere. Nobody else is in it.")) {
        save("Save a complete copy", ".db", write_own_store);
    }
    if (result_) {
        space(6);
        outcome_paragraph(result_->saved, result_->words);
    }
    return dialog_buttons({}, {.name = "export.close", .label = "Close", .tip = "Go back (Esc)"}) ==
           Answer::none;
}

void LearnerExport::draw_details() {
    const Answer answer = details_->draw();
    if (answer != Answer::none) {
        details_.reset();
    }
    if (answer == Answer::yes) {
        save("Save the hand-in", std::string(progress::hand_in_extension), write_hand_in);
    }
}

void LearnerExport::save(std::string title, const std::string& ending, Write write) {
    const std::string name = file_stem_for(course_.learner()) + ending;
    saver_.start({std::move(title), {lower_case_extension(name)}, name},
                 [from = using_store([&] { return progress::file_of(course_.store()); }),
                  learner = course_.learner(), write = std::move(write)](const fs::path& file, Task& task) {
                     progress::Store store(from);
                     return write(store, learner, file, task);
                 });
}

} // namespace weightroom
