#include "app/screens/author/errands.h"

#include "engine/error.h"

namespace weightroom {

void Errands::choose(FilePurpose purpose, const std::filesystem::path& folder,
                     std::function<void(const std::filesystem::path&)> then) {
    chooser_.emplace(std::move(purpose), folder);
    chosen_ = std::move(then);
}

void Errands::confirm(std::string question, std::string detail, std::string verb, Sequel then) {
    query_ = Query{std::move(question), std::move(detail), std::move(verb), std::move(then)};
}

void Errands::run(std::string doing, std::function<Sequel(Task&)> work) {
    if (job_) {
        throw InputError("Something else is still under way. Try again when it is done.");
    }
    chooser_.reset();
    doing_ = std::move(doing);
    job_.emplace(std::move(work));
    busy_for(0);
}

void Errands::next_frame(Sequel then) {
    due_ = std::move(then);
    busy_for(0);
}

void Errands::update() {
    if (const Sequel due = std::exchange(due_, nullptr)) {
        due();
    }
    if (!job_ || !job_->ready()) {
        return;
    }
    Sequel sequel;
    try {
        sequel = job_->take();
    } catch (const Cancelled&) {
        sequel = [] {};
    } catch (const std::exception& error) {
        job_.reset();
        throw InputError(error.what());
    }
    job_.reset();
    sequel();
}

void Errands::draw_chooser() {
    const Answer answer = chooser_->draw_and_confirm("author");
    if (answer == Answer::yes) {
        next_frame([then = chosen_, chosen = chooser_->file()] { then(chosen); });
    }
    if (answer != Answer::none) {
        chooser_.reset();
    }
}

void Errands::draw() {
    if (job_) {
        if (waiting_dialog(doing_, job_->share(), {.name = "errand.cancel"})) {
            job_->cancel();
        }
    } else if (chooser_) {
        draw_chooser();
    } else if (query_) {
        const Dialog dialog("query", query_->question, 460);
        paragraph(query_->detail);
        const Answer answer = dialog_buttons({.name = "author.confirm", .label = query_->verb},
                                             {.name = "author.cancel", .label = "Cancel"});
        if (answer != Answer::none) {
            next_frame(answer == Answer::yes ? query_->then : nullptr);
            query_.reset();
        }
    }
}

} // namespace weightroom
