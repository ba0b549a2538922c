#pragma once

#include <fmt/core.h>

#include "tests/support/files.h"

namespace weightroom::test {

/// A copy of the built-in pack with an instructor's own exhibits, which are quick to draw: "hinge", whose
/// lesson is the finger; "spike", whose lesson no pack has; and "lost", which names a joint that is not
/// there.
class TubeGallery {
public:
    TubeGallery() {
        std::filesystem::copy(WEIGHTROOM_SOURCE_DIR "/lessons/skinning", folder_.path(),
                              std::filesystem::copy_options::recursive);
        write_text(folder_ / "gallery.toml",
                   exhibit("hinge", "upper", R"(kind = "pinch", joint = "upper")", "finger") +
                       exhibit("spike", "upper", R"(kind = "unweighted", at = [0, 0.85, 0.1], radius = 0.06)",
                               "hedgehog") +
                       exhibit("lost", "elbow", R"(kind = "pinch", joint = "upper")", ""));
    }

    std::string path() const { return folder_.path(); }

private:
    static std::string exhibit(const char* id, const char* joint, const char* fault, const char* lesson) {
        return fmt::format(R"([[exhibit]]
id = "{0}"
title = "The {0} %s Жёсткий"
model = "builtin:tube"
pose = [{{ joint = "{1}", degrees = 90 }}]
camera = {{ target = [0.2, 0.5, 0], distance = 2.4 }}
view = "weights"
motion = "Bend the tube"
symptom = "Its symptom."
reveal = "Its colours."
cause = "Its cause."
gate = "weighted"
check = "Its check."
fix = "Its fix."
lesson = "{3}"
broken = {{ label = "As it came", faults = [{{ {2} }}] }}
fixed = {{ label = "As it should be" }}
)",
                           id, joint, fault, lesson);
    }

    TempDir folder_;
};

} // namespace weightroom::test
