#pragma once

#include "app/screens/flight.h"
#include "app/screens/preferences.h"
#include "app/viewport/stage.h"
#include "app/widgets/ui.h"
#include "app/window/job.h"
#include "exercises/example.h"

namespace weightroom {

/// What a player plays, and what it is called.
struct Playlist {
    std::string title;
    std::string subtitle;
    std::string waiting; ///< Shown while the steps are worked out.
    std::string way_out;
    std::string way_out_tip;
    bool plays_at_once = true;
    std::size_t first_number = 1; ///< 0 where the first step only shows how things stood.
    std::function<std::vector<ExampleStep>(Task&)> steps; ///< Runs on another thread.
};

/// Plays a worked example in place of the lesson's screen, or a student's attempt. It changes and stores
/// nothing.
class ExamplePlayer {
public:
    ExamplePlayer(Playlist playlist, Graphics graphics);
    /// `seed` is the learner's own, whose variant is not the one shown.
    ExamplePlayer(const std::shared_ptr<const Lesson>& lesson, Seed seed, Graphics graphics);

    /// Returns false once it has been closed. Throws InputError if there turns out to be no example.
    bool draw(Rect rect, const Preferences& preferences);
    /// Whether the steps have been worked out.
    bool ready() const { return !steps_.empty(); }

private:
    const ExampleStep& step() const { return steps_[at_]; }
    void go_to(std::size_t index);
    /// How far the step's movement or stroke has come, 0 to 1.
    float progress() const;
    void advance();
    /// Returns false if its way out was taken.
    bool draw_list(Rect rect);
    void draw_step_row(std::size_t index);
    void draw_controls(Rect rect);
    void draw_picture(Rect rect, WeightRamp ramp);
    const std::shared_ptr<const Weights>& weights_now();

    Playlist playlist_;
    std::optional<Job<std::vector<ExampleStep>>> working_;
    std::vector<ExampleStep> steps_;
    std::size_t at_ = 0;
    bool playing_ = true;
    bool scroll_to_step_ = false;
    double seconds_ = 0; ///< Into the step.
    double last_time_ = 0;
    bool frozen_ = false; ///< Paused part of the way through a movement.

    Flight flight_;
    Camera camera_;
    bool own_camera_ = false; ///< The learner has moved it during this step.
    Shading shading_;
    std::shared_ptr<const Take> take_; ///< What the step plays, if anything.
    std::shared_ptr<const Weights> painted_;
    std::size_t dabs_painted_ = 0;
    Stage stage_;
};

} // namespace weightroom
