#pragma once

#include "app/screens/home_screen.h"
#include "app/screens/lesson_screen.h"
#include "app/widgets/file_chooser.h"

namespace weightroom {

/// Which screen is up, which attempt is open, and the dialogs that lead from one to another.
class Application {
public:
    Application(Course& course, Graphics graphics);

    /// Opens the model, or else the lesson, or else whatever was open last time.
    void start(const std::optional<std::filesystem::path>& model, const std::optional<std::string>& lesson);
    void draw(Rect rect);
    /// Asks to quit, which the learner must confirm if work would be lost.
    void ask_to_quit();

    bool quitting() const { return quitting_; }
    const Preferences& preferences() const { return preferences_; }
    /// Null at the course home.
    const Desk* desk() const { return lesson_ && !at_home_ ? &lesson_->desk() : nullptr; }

private:
    struct Message {
        std::string title;
        std::string text;
    };
    enum class Overlay : std::uint8_t { none, keys, settings, unsaved, start_again };

    void carry_out(const request::Home& request);
    void carry_out(const request::Resume& request);
    void carry_out(const request::Fresh& request);
    void carry_out(const request::ChooseModel& request);
    void open_model(const std::filesystem::path& file);
    void resume_last();
    void begin_opening(std::string name, Opener opener);
    void finish_opening();
    /// Stores what is still under way.
    void finish();

    void draw_screen(Rect rect);
    void draw_dialog();
    void draw_opening_dialog();
    void draw_unsaved_dialog();
    void draw_start_again_dialog();
    void keep_setting(std::string_view key, std::string_view value);

    Course& course_;
    Graphics graphics_;
    Preferences preferences_;
    Preferences kept_preferences_;
    HomeScreen home_;
    std::unique_ptr<LessonScreen> lesson_;
    bool at_home_ = true;
    bool home_shown_ = false;
    bool quitting_ = false;

    std::optional<Job<Opening>> opening_;
    std::string opening_name_;
    bool resume_if_opening_fails_ = false;
    std::optional<Message> message_;
    std::optional<FileChooser> chooser_;
    Overlay overlay_ = Overlay::none;
};

} // namespace weightroom
