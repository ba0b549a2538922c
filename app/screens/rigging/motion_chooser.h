#pragma once

#include "app/screens/desk.h"
#include "app/widgets/file_chooser.h"
#include "app/window/job.h"
#include "engine/motion/retarget.h"

namespace weightroom {

/// Asks for a BVH, glTF or FBX file, reads one of its clips on another thread, and retargets that.
class MotionChooser {
public:
    void ask() { asked_ = true; }
    /// Another clip of the file that was last read.
    void read(std::size_t clip);
    /// Once a frame, after the screen.
    void draw(Desk& desk, const std::filesystem::path& folder);

    /// Those of the file that was last read, if that has this name.
    std::span<const std::string> clips_of(std::string_view name) const;

private:
    struct Reading {
        std::filesystem::path file;
        std::vector<std::string> clips;
        std::shared_ptr<const Performance> performance;
    };

    void start(const std::filesystem::path& file, const std::string& clip);

    bool asked_ = false;
    std::optional<FileChooser> chooser_;
    std::optional<Job<Reading>> job_;
    Reading last_;
};

} // namespace weightroom
