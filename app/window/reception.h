#pragma once

#include "app/screens/learners/welcome.h"
#include "app/window.h"
#include "app/window/application.h"

namespace weightroom {

/// Whose work the window shows. It welcomes a first learner, asks which of several is there, and builds an
/// Application for one at a time. A learner is renamed, deleted or imported into only here, with none of
/// their work open.
class Reception {
public:
    /// Throws InputError when the learner that it starts with cannot be let in. The store and the packs
    /// outlive it.
    Reception(StoreInUse& store, const std::vector<Pack>& packs, WindowOptions options, Graphics graphics);

    void draw(Rect rect);
    void ask_to_quit();

    bool quitting() const { return visit_ ? visit_->application.quitting() : quitting_; }
    const Preferences& preferences() const {
        return visit_ ? visit_->application.preferences() : preferences_;
    }
    /// Null while nobody is in.
    const Application* application() const { return visit_ ? &visit_->application : nullptr; }

private:
    struct Visit {
        Visit(StoreInUse& store, const CourseOptions& options, Graphics graphics);

        std::unique_ptr<Course> course;
        Shelf shelf;
        Application application;
    };

    /// Lets in the learner that was named, or the only one; or else asks.
    void open_doors();
    void change_store(const std::filesystem::path& file);
    /// Whoever is let in first gets the model and the lesson of the command line.
    void admit(std::optional<std::string> learner);
    /// Refuses a learner who has gone since they were listed, and would otherwise be made afresh.
    void admit_known(const std::string& learner);
    /// The list of learners, or the welcome if there are none.
    void ask_who();
    void welcome();
    void carry_out(const LearnerChange& change);
    void rename(const std::string& learner, const std::string& new_name);
    void draw_screen(Rect rect);
    void draw_welcome(Rect rect);
    void follow_deleting();
    /// While nobody is in, a hand-in may be dropped or chosen.
    void offer_import(Rect rect);
    void begin_import(AgreedImport work);
    void follow_importing();
    void draw_imported();

    StoreInUse& in_use_;
    progress::Store& store_;
    const std::vector<Pack>& packs_;
    WindowOptions options_;
    Graphics graphics_;
    Preferences preferences_; ///< The last learner's, so that text stays as large as they had it.
    std::optional<Visit> visit_;
    std::optional<Welcome> welcome_;
    std::optional<LearnerList> list_;
    std::optional<Job<std::string>> deleting_;
    std::unique_ptr<ImportOffer> import_offer_;
    std::optional<Job<std::string>> importing_;
    std::string arriver_;  ///< Whose work is being imported.
    std::string imported_; ///< What came of that, until it has been read.
    std::string leaver_;   ///< Whom Back returns to, or who is being deleted.
    /// What was asked for in the last frame. It waits for the next, which draws no texture that it frees.
    std::function<void()> next_;
    std::string trouble_;
    bool quitting_ = false;
};

} // namespace weightroom
