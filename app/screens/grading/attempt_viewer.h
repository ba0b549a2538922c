#pragma once

#include "app/screens/grading/class_desk.h"
#include "app/screens/lesson/example_player.h"
#include "app/screens/portfolio/keepsakes.h"

namespace weightroom {

/// One student's attempts at one lesson: the player, and beside it the mark, criteria, flags and pictures.
class AttemptViewer {
public:
    /// The student has an attempt at the lesson. `order` is the students to go on to.
    AttemptViewer(ClassDesk& desk, Graphics graphics, const ClassOpening& opening,
                  std::vector<std::size_t> order);

    /// Returns false once it has been closed.
    bool draw(Rect rect, const Preferences& preferences);

private:
    const GradedLesson& work() const {
        return desk_.graded().students[place_.student].lessons[place_.lesson];
    }
    const Lesson& lesson() const { return *desk_.graded().lessons[place_.lesson]; }
    void turn_to(std::size_t student);
    void start_player();
    bool draw_player(Rect rect, const Preferences& preferences);
    void draw_students();
    void draw_mark();
    void draw_attempt_facts();
    void draw_reflection();
    void draw_pictures();

    ClassDesk& desk_;
    Graphics graphics_;
    RemarkPlace place_;
    std::vector<std::size_t> order_;
    std::size_t attempt_ = 0;
    bool stale_ = true; ///< The player shows another attempt.
    std::string trouble_;
    /// The player's job fills it, so it is read only once the player is ready.
    std::shared_ptr<std::vector<progress::Screenshot>> shots_;
    StoredPictures pictures_;
    std::unique_ptr<ExamplePlayer> player_;
};

} // namespace weightroom
