#pragma once

// The screens that hold no open work, each behind a tab of its own.

#include <filesystem>
#include <memory>
#include <optional>

#include "app/screens/request.h"
#include "app/viewport/stage.h"
#include "app/widgets/ui.h"

namespace weightroom {

class Course;
class Shelf;
struct Preferences;

/// All of it outlives the screen.
struct Surroundings {
    Course& course;
    Shelf& shelf;
    Graphics graphics;
    Preferences& preferences;
};

class TabScreen {
public:
    virtual ~TabScreen() = default;

    /// Each time that its tab is turned to: the store may have changed since.
    virtual void enter() {}
    /// The request that led here, after `enter`.
    virtual void take(const Request& /*request*/) {}
    /// A file that was dropped on it. Returns whether it has a use for one, which otherwise goes to the
    /// Sandbox.
    virtual bool take_file(const std::filesystem::path& /*file*/) { return false; }
    /// Throws InputError for the application to show.
    virtual std::optional<Request> draw(Rect rect) = 0;
    /// Whether it wants the bars' room too.
    virtual bool fills_window() const { return false; }
    /// Before the window closes, or turns to another learner. Throws InputError if that would lose work.
    virtual void finish() {}
    /// Why something that was done on it is not in the store. Usually empty.
    virtual std::string store_trouble() const { return {}; }
    /// Its state as JSON, for the probe's "tab".
    virtual std::string probe_text() const { return "{}"; }
};

std::unique_ptr<TabScreen> make_gallery_screen(const Surroundings& around);
std::unique_ptr<TabScreen> make_drill_screen(const Surroundings& around);
std::unique_ptr<TabScreen> make_review_screen(const Surroundings& around);
std::unique_ptr<TabScreen> make_portfolio_screen(const Surroundings& around);
std::unique_ptr<TabScreen> make_author_screen(const Surroundings& around);
std::unique_ptr<TabScreen> make_class_screen(const Surroundings& around);

} // namespace weightroom
