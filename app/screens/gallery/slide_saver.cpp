#include "app/screens/gallery/slide_saver.h"

#include "app/widgets/page_parts.h"
#include "engine/io/file.h"

namespace weightroom {

void SlideSaver::start(const std::shared_ptr<const StagedExhibit>& staged, const ExhibitView& viewing) {
    saver_.start(
        {"Export this pose as a PNG, or the motion as a GIF", {".png", ".gif"}, staged->exhibit.id + ".png"},
        [staged, viewing](const std::filesystem::path& file, Task& task) {
            const SlideFormat format = slide_format_of(file);
            const std::string bytes = slide_of(*staged, {format, usual_size(format), viewing}, task);
            task.report(1);
            replace_file(file, bytes);
            return "The slide is saved as " + file.string() + ".";
        });
}

void SlideSaver::draw() {
    if (!result_) {
        result_ = saver_.draw();
        return;
    }
    const bool saved = result_->saved;
    const Dialog dialog("slide result", saved ? "Exported" : "That did not work", 520);
    outcome_paragraph(saved, result_->words);
    if (dialog_buttons({.name = "slide.close", .label = "OK", .tip = "Back to the exhibit"}) !=
        Answer::none) {
        result_.reset();
    }
}

} // namespace weightroom
