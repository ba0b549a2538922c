#pragma once

#include "app/viewport/exhibit_slide.h"
#include "app/widgets/file_chooser.h"
#include "app/window/job.h"

namespace weightroom {

/// The dialogs that export an exhibit: a name, perhaps a confirmation, progress, and how it went.
class SlideSaver {
public:
    void start(std::shared_ptr<const StagedExhibit> staged, const ExhibitView& viewing);
    /// Once a frame, after the screen.
    void draw();

private:
    void draw_chooser();
    void begin_drawing();
    void follow_drawing();
    void draw_result();

    std::shared_ptr<const StagedExhibit> staged_;
    ExhibitView viewing_;
    std::filesystem::path file_;
    std::optional<FileChooser> chooser_;
    bool confirming_ = false;
    std::optional<Job<std::string>> drawing_; ///< Gives the file's bytes. Nothing is written until then.
    std::optional<std::string> trouble_;      ///< Set once it is over, and empty if all went well.
};

} // namespace weightroom
