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
    const Answer answer = chooser_->draw_and_confirm(name_);
    if (answer == Answer::no) {
        chooser_.reset();
    } else if (answer == Answer::yes) {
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
        if (waiting_dialog("Writing " + file_.filename().string() + "…", task_->share(),
                           {.name = name_ + ".cancel", .tip = "Stop, and write nothing"})) {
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
