#pragma once

#include <memory>

#include "app/screens/home/due_reviews.h"
#include "app/screens/request.h"
#include "app/widgets/ui.h"

namespace weightroom {

class Course;
class Renderer;

/// The course as a map, and beside it what to do next: a lesson, the reviews that are due, and the check.
class HomeScreen {
public:
    HomeScreen(Course& course, Renderer& renderer);
    ~HomeScreen();
    HomeScreen(const HomeScreen&) = delete;
    HomeScreen& operator=(const HomeScreen&) = delete;

    /// Reads the learner's standing again at the next `draw`.
    void refresh();
    /// The packs have been read again. Between frames only, as it frees their pictures.
    void forget_packs();
    /// A `request::InstallPack` with no source asks for the list of packs.
    std::optional<Request> draw(Rect rect, const DueReviews& reviews);

private:
    struct Contents;
    std::unique_ptr<Contents> contents_;
};

} // namespace weightroom
