#pragma once

#include "app/screens/desk.h"
#include "app/widgets/file_chooser.h"

namespace weightroom {

/// Transfer's dialogs: which model to take weights from, and the wait while it is read.
class TransferChooser {
public:
    /// Draws whichever dialog is due. The chooser starts in `folder`.
    void draw(Desk& desk, const std::filesystem::path& folder);

private:
    void follow_reading(Desk& desk);

    std::optional<FileChooser> chooser_;
    std::string name_;
    std::optional<Job<std::shared_ptr<const Rig>>> reading_;
    bool abandoned_ = false;
};

} // namespace weightroom
