#pragma once

// Works the real window as a learner would. All input comes from xdotool. The window's probe says where its
// controls are and when it has caught up, and every call here returns only once it has. Any control that
// comes into view with no tooltip fails the test.

#include <nlohmann/json.hpp>
#include <set>

#include "engine/camera.h"
#include "engine/pose.h"
#include "tests/support/files.h"
#include "tests/window/child.h"

namespace weightroom::test {

struct Place {
    int x = 0;
    int y = 0;
    bool operator==(const Place&) const = default;
};

struct Box {
    float left = 0;
    float top = 0;
    float width = 0;
    float height = 0;

    /// The place that is these shares of the way across and down.
    Place at(float across, float down = 0.5F) const;
    Box at_middle(float share) const {
        return {left + width * (1 - share) / 2, top + height * (1 - share) / 2, width * share,
                height * share};
    }
};

enum class Mouse : std::uint8_t { left = 1, middle = 2, right = 3, wheel_up = 4, wheel_down = 5 };

/// A screen of 1280×720, on a display of its own, and a store that outlasts each run of the program.
class Driver {
public:
    /// By default the store is in its own folder.
    explicit Driver(std::filesystem::path store = {});

    /// With no arguments and no learner in the store, it names the default one, and so skips the welcome.
    void start(const std::vector<std::string>& arguments = {});
    /// With these arguments alone.
    void launch(const std::vector<std::string>& arguments = {});
    /// Presses Ctrl+Q. Returns the exit status.
    int quit();
    /// Kills the program, once it has gone to sleep.
    void crash();

    const std::string& display() const { return display_; }
    const TempDir& folder() const { return folder_; }
    std::filesystem::path store() const { return store_.empty() ? folder_ / "progress.db" : store_; }
    Child& program() { return *program_; }

    const nlohmann::json& probe() const { return probe_; }
    const nlohmann::json& lesson() const { return probe_.at("lesson"); }
    const nlohmann::json& sandbox() const { return probe_.at("sandbox"); }
    const nlohmann::json& screen() const { return lesson().at("screen"); }
    std::string step() const { return lesson().at("step"); }
    Camera camera() const;
    /// Where that place of the character is in the picture.
    Place place_of(Vec3 point) const;
    Pose pose() const;
    /// Whether the control is wholly in view.
    bool has(const std::string& control) const { return probe_.at("controls").contains(control); }
    bool enabled(const std::string& control) const;
    /// Throws if the control is not wholly in view.
    Box box(const std::string& control) const;
    /// Whether any text in view contains this.
    bool shows(std::string_view text) const;
    void wait_to_show(std::string_view text);
    void wait_for(const std::string& what, const std::function<bool()>& condition);
    /// From now on a call returns once the window has taken its input, whatever is still under way.
    void stop_waiting_for_rest() { waits_for_rest_ = false; }

    void move(Place place);
    void click(Place place, Mouse button = Mouse::left);
    /// Throws if the control is disabled.
    void click(const std::string& control, float across = 0.5F);
    /// Opens a menu and picks from it.
    void choose(const std::string& menu, const std::string& option);
    /// Clicks a control that starts long work, and then the one that this brings up.
    void click_and_interrupt(const std::string& control, const std::string& interruption);
    /// Presses at the first place, and lets go at the last. `held` is a modifier, as xdotool names it.
    void drag(const std::vector<Place>& path, Mouse button = Mouse::left, const std::string& held = {});
    /// Presses the left button where the pointer is, or lets it go, for a drag with something else in its
    /// middle.
    void hold_button(bool down);
    /// One key or chord, as xdotool names it.
    void key(const std::string& chord);
    void type(const std::string& text);

    /// Drops the file on the window, and waits until that text is shown.
    void drop(const std::filesystem::path& file, std::string_view shown);

    /// Saves the screen in build/window-pictures.
    void picture(const std::string& name);

private:
    void run(const std::vector<std::string>& command);
    bool read_probe();
    void settle();

    TempDir folder_;
    std::filesystem::path store_;
    bool waits_for_rest_ = true;
    std::set<std::string> unexplained_;
    std::optional<Child> server_;
    std::string display_;
    std::optional<Child> program_;
    nlohmann::json probe_;
    std::size_t strokes_ = 0;
    std::optional<Place> pointer_;
};

} // namespace weightroom::test
