#pragma once

#include "app/screens/file_saver.h"
#include "app/viewport/exhibit_slide.h"

namespace weightroom {

/// The dialogs that export an exhibit: a name, perhaps a confirmation, progress, and how it went.
class SlideSaver {
public:
    void start(const std::shared_ptr<const StagedExhibit>& staged, const ExhibitView& viewing);
    /// Once a frame, after the screen.
    void draw();

private:
    FileSaver saver_{"slide"};
    std::optional<FileSaver::Result> result_;
};

} // namespace weightroom
