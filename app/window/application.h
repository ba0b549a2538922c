#pragma once

#include "app/screens/bars.h"
#include "app/screens/home/home_screen.h"
#include "app/screens/home/packs_dialog.h"
#include "app/screens/learners/learner_menu.h"
#include "app/screens/lesson/lesson_screen.h"
#include "app/screens/sandbox/files_screen.h"
#include "app/screens/sandbox/sandbox_screen.h"
#include "app/screens/tab_screen.h"
#include "app/store_in_use.h"

namespace weightroom {

/// By its name alone.
bool is_store_file(const std::filesystem::path& file);

/// Which screen is up, what work is open, and the dialogs that lead from one to another. A lesson and the
/// Sandbox can both be open, each behind its tab.
class Application {
public:
    Application(StoreInUse& store, Course& course, Shelf& shelf, Graphics graphics);

    /// Opens the lesson, on the model if there is one; or else the model in the Sandbox; or else whatever was
    /// open last time.
    void start(const std::optional<std::filesystem::path>& model, const std::optional<std::string>& lesson);
    void draw(Rect rect);
    /// Asks to quit, which the learner must confirm if work would be lost.
    void ask_to_quit();

    /// What the Learner menu has asked for, once all the open work is in the store.
    std::optional<LearnerChange> take_learner_change() {
        return std::exchange(learner_change_, std::nullopt);
    }

    bool quitting() const { return quitting_; }
    const Preferences& preferences() const { return preferences_; }
    /// Each is null unless its screen is up.
    const LessonDesk* lesson_desk() const { return screen_ == Screen::lesson ? &lesson_->desk() : nullptr; }
    const SandboxDesk* sandbox_desk() const {
        return screen_ == Screen::sandbox ? &sandbox_->desk() : nullptr;
    }
    TabScreen* tab_screen() const { return screen_ == Screen::tab ? tab_screens_.at(tab_).get() : nullptr; }

private:
    struct Message {
        enum class Kind : std::uint8_t { trouble, good_news, unsaved };
        std::string title;
        std::string text;
        Kind kind = Kind::trouble;
    };
    enum class Screen : std::uint8_t { home, lesson, files, sandbox, tab };
    enum class Overlay : std::uint8_t { none, keys, settings, unsaved, start_again };
    /// The quick end of opening something, which the slow part returns to the window's thread.
    using Arrival = std::function<void()>;

    // application_requests.cpp
    void carry_out(const request::Home& request);
    void carry_out(const request::Resume& request);
    void carry_out(const request::Fresh& request);
    void carry_out(const request::ChooseModel& request);
    void carry_out(const request::OpenModel& request);
    void carry_out(const request::ShowSandbox& request);
    void carry_out(const request::ShowFiles& request);
    void carry_out(const request::OpenRecent& request);
    void carry_out(const request::RemoveRecent& request);
    void carry_out(const request::Practise& request);
    void carry_out(const request::ShowTab& request);
    void carry_out(const request::ShowExhibit& request);
    void carry_out(const request::Present& request);
    void carry_out(const request::InstallPack& request);
    void carry_out(const request::TakeCheck& request);
    void carry_out(LearnerChange change);
    void go_to_tab(Tab tab, const Request& request);
    void go_to(Screen screen);
    void resume_last();
    void open_lesson(std::string name, Opener opener);
    void open_sandbox(std::string name, SandboxOpener opener);
    void finish_opening();

    /// Stores what is under way, before the desk is closed. Throws InputError if that would lose work.
    static void clear_away(Desk& desk);

    // application_packs.cpp
    void draw_packs_dialog();
    /// `change` runs on another thread, and cannot be cancelled.
    void change_packs(std::string name, std::function<Arrival()> change);
    void take_up_packs();

    // application_saving.cpp
    /// The open desk whose work has not reached the store, if there is one.
    const Desk* unsaved_desk();
    /// Why work is not being saved. Empty when it is.
    std::string store_trouble();
    /// Throws InputError if a screen would lose work.
    void finish_tabs();
    /// Returns whether nothing would be lost by quitting.
    bool save_everything();
    void draw_unsaved_dialog();
    void choose_new_store();
    void draw_store_chooser();
    void save_elsewhere(const std::filesystem::path& file);

    // application.cpp
    void take_dropped(const std::filesystem::path& file);
    std::vector<Desk*> open_desks();
    Tab tab() const;
    void report(std::string title, const std::exception& error);
    void draw_screen(Rect rect);
    /// Carries it out, unless it would abandon an attempt, which the learner must confirm.
    void take_up(const Request& request);
    void draw_dialog();
    void draw_message();
    void draw_chooser();
    void draw_opening_dialog();
    void draw_start_again_dialog();

    StoreInUse& store_;
    Course& course_;
    Shelf& shelf_;
    Graphics graphics_;
    Preferences preferences_;
    Preferences kept_preferences_;
    HomeScreen home_;
    DueReviews reviews_;
    LearnerMenu learner_menu_;
    std::optional<LearnerChange> learner_change_;
    FilesScreen files_;
    std::unique_ptr<LessonScreen> lesson_;
    std::unique_ptr<SandboxScreen> sandbox_;
    std::map<Tab, std::unique_ptr<TabScreen>> tab_screens_; ///< Each is made when it is first wanted.
    Tab tab_ = Tab::gallery;
    Screen screen_ = Screen::home;
    bool home_shown_ = false;
    bool quitting_ = false;

    std::optional<Job<Arrival>> opening_;
    std::string opening_name_;
    bool changing_packs_ = false; ///< That is what `opening_` is doing.
    bool resume_if_opening_fails_ = false;
    std::optional<Message> message_;
    std::string tab_trouble_; ///< Why a screen could not finish.
    std::optional<PacksDialog> packs_dialog_;
    std::optional<FileChooser> store_chooser_;
    std::optional<FileChooser> chooser_;
    request::Destination choosing_for_ = request::Destination::sandbox;
    std::string choosing_lesson_; ///< Empty for the first that takes a model.
    Overlay overlay_ = Overlay::none;
    request::Fresh starting_again_;
};

} // namespace weightroom
