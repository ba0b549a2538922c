#include "app/screens/file_saver.h"

namespace weightroom {

FileSaver::~FileSaver() {
    if (task_) {
        task_->cancel();
    }
}

void FileSaver::start(FilePurpose purpose, Write write) {
    if (!busy()) {
        chooser_.emplace(std::move(purpose), file_.parent_path());
        write_ = std::move(write);
    }
}

std::optional<FileSaver::Result> FileSaver::draw() {
    if (writing_) {
        return follow_writing();
    }
    if (chooser_) {
        draw_choice();
    }
    return std::nullopt;
}

void FileSaver::draw_choice() {
    const Answer answer = confirming_ ? confirm_replacing(name_, chooser_->file()) : chooser_->draw();
    if (answer == Answer::none) {
        return;
    }
    busy_for(0);
    const bool confirmed = std::exchange(confirming_, false);
    if (answer == Answer::no) {
        if (!confirmed) {
            chooser_.reset();
        }
    } else if (std::error_code unreadable;
               !confirmed && std::filesystem::exists(chooser_->file(), unreadable)) {
        confirming_ = true;
    } else {
        file_ = chooser_->file();
        chooser_.reset();
        writing_.emplace([write = std::move(write_), file = file_, &task = task_.emplace()](Task&) {
            return write(file, task);
        });
    }
}

std::optional<FileSaver::Result> FileSaver::follow_writing() {
    busy_for(0.1);
    if (!writing_->ready()) {
        const Dialog dialog("saving", "Writing " + file_.filename().string() + "…", 420);
        progress_bar(claim(0, px(6)), task_->share());
        if (dialog_buttons(
                {}, {.name = name_ + ".cancel", .label = "Cancel", .tip = "Stop, and write nothing"}) ==
            Answer::no) {
            task_->cancel();
        }
        return std::nullopt;
    }
    std::optional<Result> result;
    try {
        result = {true, writing_->take()};
    } catch (const Cancelled&) {
        // Whoever cancelled needs no telling.
    } catch (const std::exception& error) {
        result = {false, error.what()};
    }
    writing_.reset();
    return result;
}

} // namespace weightroom
