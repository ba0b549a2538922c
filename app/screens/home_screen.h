#pragma once

#include <map>

#include "app/screens/request.h"
#include "app/session.h"
#include "app/viewport/stage.h"
#include "app/widgets/controls.h"
#include "app/window/job.h"

namespace weightroom {

/// The course: a card for each lesson.
class HomeScreen {
public:
    HomeScreen(const Course& course, Renderer& renderer) : course_(course), renderer_(renderer) {}

    /// Reads the learner's standing again at the next `draw`.
    void refresh() { standings_.reset(); }
    std::optional<Request> draw(Rect rect);

private:
    /// A lesson's character at rest, with the lesson's joint picked out.
    struct Portrait {
        Figure figure;
        Camera camera;
        std::optional<JointId> joint;
    };
    struct Thumbnail {
        std::optional<Job<Portrait>> loading;
        std::optional<Portrait> portrait;
        Canvas canvas;
    };

    static Portrait portrait_of(const Lesson& lesson);
    std::optional<Request> draw_pack(const Pack& pack);
    std::optional<Request> draw_card(const LessonStanding& standing, Rect rect, bool up_next);
    void draw_thumbnail(const std::shared_ptr<const Lesson>& lesson, Rect rect);

    const Course& course_;
    Renderer& renderer_;
    std::optional<std::vector<LessonStanding>> standings_;
    std::map<std::string, Thumbnail> thumbnails_;
};

} // namespace weightroom
