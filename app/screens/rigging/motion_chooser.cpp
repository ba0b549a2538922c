#include "app/screens/rigging/motion_chooser.h"

#include "exercises/rigging/rig_action.h"

namespace weightroom {

void MotionChooser::read(std::size_t clip) {
    start(last_.file, std::to_string(clip));
}

void MotionChooser::start(const std::filesystem::path& file, const std::string& clip) {
    if (!job_) {
        job_.emplace([file, clip](Task& /*task*/) {
            return Reading{file, performances_in(file),
                           std::make_shared<const Performance>(read_performance(file, clip))};
        });
        busy_for(0);
    }
}

std::span<const std::string> MotionChooser::clips_of(std::string_view name) const {
    return last_.file.filename() == name ? last_.clips : std::span<const std::string>();
}

void MotionChooser::draw(Desk& desk, const std::filesystem::path& folder) {
    if (std::exchange(asked_, false)) {
        chooser_.emplace(FilePurpose{"Open a motion", {".bvh", ".glb", ".gltf", ".fbx"}},
                         last_.file.empty() ? folder : last_.file.parent_path());
    }
    if (const Answer answer = chooser_ ? chooser_->draw() : Answer::none; answer != Answer::none) {
        if (answer == Answer::yes) {
            start(chooser_->file(), "");
        }
        chooser_.reset();
    }
    if (!job_) {
        return;
    }
    busy_for(0.1);
    if (job_->ready()) {
        try {
            last_ = job_->take();
            desk.send(action_of({rigging::Retarget{last_.file.filename().string(), last_.performance}}));
        } catch (const std::exception& error) {
            desk.say(error.what(), Tone::refused);
        }
        job_.reset();
    } else if (job_->seconds() >= unnoticed_wait) {
        const Dialog dialog("motion", "Reading the motion…", 420);
        paragraph("A long one takes a few seconds.");
    }
}

} // namespace weightroom
