#pragma once

#include <map>

#include "app/screens/lesson/lesson_desk.h"
#include "exercises/readings.h"

namespace weightroom {

/// Takes the readings of one character on screen, and only as often as they can have changed.
class Meter {
public:
    /// What is on screen. It may be ahead of the attempt.
    struct Subject {
        std::shared_ptr<const Weights> weights;
        Pose pose;
        Skinning skinning;
        bool operator==(const Subject&) const = default;
    };

    explicit Meter(const LessonDesk& desk) : desk_(desk) {}

    /// Of the character in the viewport. Nothing until a slow reading has been taken on another thread.
    std::optional<float> read(const Target& target);
    std::optional<float> read(const Target& target, Subject subject);

    /// One line with its name and value, and under it any bounds.
    void draw(const Target& target);

private:
    struct Taken {
        Subject subject;
        std::optional<float> value;
        std::optional<Job<float>> job;
    };

    std::optional<float> read_slowly(const Target& target, Taken& taken);

    const LessonDesk& desk_;
    std::map<const Target*, Taken> taken_;
};

/// One line of a checklist: a tick or a ring if `met` is given, a name, and a value on the right.
void draw_check_row(std::optional<bool> met, std::string_view name, std::string_view value);

} // namespace weightroom
