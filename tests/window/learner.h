#pragma once

#include "exercises/attempt.h"
#include "exercises/sandbox.h"
#include "tests/window/driver.h"

namespace weightroom::test {

/// The lesson's latest attempt, read from the driver's store as the next run of the program would read it.
Attempt stored_attempt(const Driver& driver, std::string_view lesson);

/// The Sandbox's latest work, read in the same way.
Sandbox stored_sandbox(const Driver& driver);

/// Presses Hint until the fault is given away.
void take_every_hint(Driver& driver);

/// Does with the mouse and keyboard what a solution's Actions describe, turning the camera to see each place.
class Learner {
public:
    /// The lesson is open in the window.
    explicit Learner(Driver& driver);

    const std::vector<Action>& solution() const { return solution_; }
    /// The solution's first spot.
    action::Spot fault() const;

    /// Takes the lesson's limb by the skin, and drags it to each of these shares of its range in turn.
    void drag_limb(const std::vector<float>& shares);
    /// Clicks this place of the bind pose, wherever it now is.
    void point_at(Vec3 place);
    /// Uses the tool, if the Action is an edit. Returns whether it was.
    bool edit(const Action& action);

private:
    /// Where each place of the bind pose is now.
    std::vector<Vec3> locate(const std::vector<Vec3>& places);
    std::optional<Place> on_screen(Vec3 posed, const Camera& camera) const;
    std::optional<Place> in_sight(Vec3 posed, const Camera& camera) const;
    /// Orbits, and backs away if it must, until the first place is in sight with as many others as can be.
    void bring_into_sight(const std::vector<Vec3>& posed);

    void pick_joint(const std::string& menu, JointId joint);
    void set_counter(const std::string& counter, const std::string& field, int wanted);
    void set_slider(const std::string& slider, float share);
    void smooth(const action::Smooth& smooth);
    void paint(const action::Stroke& stroke);

    Driver& driver_;
    Attempt attempt_;
    std::vector<Action> solution_;
    std::vector<Vec3> skin_; ///< As at the last `locate`.
};

} // namespace weightroom::test
