#include "app/screens/sandbox/transfer_chooser.h"

#include "app/screens/sandbox/files_screen.h"
#include "engine/io/model.h"

namespace weightroom {

void TransferChooser::draw(Desk& desk, const std::filesystem::path& folder) {
    if (reading_) {
        follow_reading(desk);
        return;
    }
    if (std::exchange(desk.scratch.transfer_asked, false)) {
        chooser_.emplace(opening_a_model("Transfer weights from a model"), folder);
    }
    const Answer answer = chooser_ ? chooser_->draw() : Answer::none;
    if (answer == Answer::yes) {
        name_ = chooser_->file().filename().string();
        abandoned_ = false;
        reading_.emplace([file = chooser_->file()](Task&) {
            return std::make_shared<const Rig>(upright_rig(read_model(file)));
        });
        busy_for(0);
    }
    if (answer != Answer::none) {
        chooser_.reset();
    }
}

void TransferChooser::follow_reading(Desk& desk) {
    busy_for(0.1);
    if (reading_->ready()) {
        try {
            desk.send(action::TransferWeights{name_, reading_->take()});
        } catch (const Cancelled&) {
            desk.say("Cancelled. Nothing was changed.", Tone::refused);
        } catch (const std::exception& error) {
            desk.say(std::string(error.what()) + " No weight was changed.", Tone::refused);
        }
        reading_.reset();
    } else if (!abandoned_ && reading_->seconds() >= unnoticed_wait) {
        const Dialog dialog("transfer", "Reading " + name_ + "…", 420);
        paragraph("A large model takes a few seconds.");
        if (dialog_buttons({}, {.name = "transfer.cancel", .label = "Cancel"}) == Answer::no) {
            reading_->cancel(); // Reading cannot be stopped, so it runs out with the dialog gone.
            abandoned_ = true;
        }
    }
}

} // namespace weightroom
