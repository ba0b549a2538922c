#include "app/screens/gallery/slide_saver.h"

#include "engine/error.h"
#include "engine/io/file.h"

namespace weightroom {

void SlideSaver::start(std::shared_ptr<const StagedExhibit> staged, const ExhibitView& viewing) {
    staged_ = std::move(staged);
    viewing_ = viewing;
    chooser_.emplace(FilePurpose{"Export this pose as a PNG, or the motion as a GIF",
                                 {".png", ".gif"},
                                 staged_->exhibit.id + ".png"},
                     file_.parent_path());
}

void SlideSaver::draw() {
    if (drawing_) {
        follow_drawing();
    } else if (trouble_) {
        draw_result();
    } else if (confirming_) {
        const Answer answer = confirm_replacing("slide", file_);
        confirming_ = answer == Answer::none;
        if (answer == Answer::yes) {
            begin_drawing();
        }
    } else if (chooser_) {
        draw_chooser();
    }
}

void SlideSaver::draw_chooser() {
    const Answer answer = chooser_->draw();
    if (answer == Answer::no) {
        chooser_.reset();
    } else if (answer == Answer::yes) {
        file_ = chooser_->file();
        std::error_code unreadable;
        confirming_ = std::filesystem::exists(file_, unreadable);
        if (!confirming_) {
            begin_drawing();
        }
    }
}

void SlideSaver::begin_drawing() {
    chooser_.reset();
    const SlideFormat format = slide_format_of(file_);
    drawing_.emplace([staged = staged_, order = SlideOrder{format, usual_size(format), viewing_}](
                         Task& task) { return slide_of(*staged, order, task); });
    busy_for(0);
}

void SlideSaver::follow_drawing() {
    busy_for(0.2);
    if (!drawing_->ready()) {
        const Dialog dialog("drawing slide", "Drawing " + file_.filename().string(), 420);
        progress_bar(claim(0, px(6)), drawing_->share());
        if (dialog_buttons({},
                           {.name = "slide.cancel", .label = "Cancel", .tip = "Stop, and write nothing"}) ==
            Answer::no) {
            drawing_->cancel();
        }
        return;
    }
    try {
        replace_file(file_, drawing_->take());
        trouble_ = "";
    } catch (const Cancelled&) {
        // Whoever cancelled needs no telling.
    } catch (const std::exception& error) {
        trouble_ = error.what();
    }
    drawing_.reset();
    busy_for(0);
}

void SlideSaver::draw_result() {
    const bool saved = trouble_->empty();
    const Dialog dialog("slide result", saved ? "Exported" : "That did not work", 520);
    icon_paragraph(saved ? icon::check : icon::alert, saved ? colour::good : colour::warning,
                   saved ? "The slide is saved as " + file_.string() + "." : *trouble_);
    if (dialog_buttons({.name = "slide.close", .label = "OK", .tip = "Back to the exhibit"}) !=
        Answer::none) {
        trouble_.reset();
    }
}

} // namespace weightroom
