#pragma once

#include "app/screens/author/author_desk.h"
#include "app/screens/author/derived.h"
#include "app/screens/author/folder_watch.h"
#include "exercises/draft_files.h"

namespace weightroom {

/// The pack that is being written, and one of its lessons. The pages change the drafts. This saves them,
/// takes up what changes outside, and keeps the character in step with them.
class Studio {
public:
    /// Throws InputError if its pack.toml cannot be read.
    Studio(const std::filesystem::path& folder, Graphics graphics);

    /// Once a frame, before anything is drawn.
    void update();
    /// Throws InputError if that fails.
    void save();
    /// The same, unless the files are in trouble and there is nothing to lose.
    void save_before_leaving();
    bool unsaved() const { return is_unsaved(pack) || (draft && is_unsaved(*draft)); }
    /// Why the files cannot be read or written. Empty when they can.
    const std::string& trouble() const { return trouble_; }
    /// Reads and saves the files in the next frame, whatever went wrong last time.
    void look_again();
    std::size_t fingerprint() const { return watch_.fingerprint(); }

    /// Saves first, and so may throw.
    void open_lesson(const std::string& id);
    const std::string& lesson_id() const { return lesson_id_; }
    Lesson& lesson() { return draft->lesson; }
    /// The one at hand. Null until the lesson has one.
    Variant* variant();

    /// Null until the character has been bound.
    AuthorEasel* easel() { return easel_.get(); }
    /// Null while the desk does not show the variant at hand.
    AuthorDesk* ready_desk() { return in_step_ ? &easel_->desk : nullptr; }
    /// Nothing if the character lacks its joint.
    std::optional<Turn> turn_of(const Movement& movement) const;
    /// Glides to its far end, and its camera.
    void show_movement(const Movement& movement);

    /// What the variant's solution and the judging of it come from.
    std::string judged_key() const;

    PackDraft pack;
    std::optional<LessonDraft> draft;
    std::size_t variant_index = 0;
    Derived<DraftCharacter> character;
    Derived<DraftWeights> weights;
    Derived<DraftPreview> preview;

private:
    void keep_files();
    void keep_painting();
    void follow_draft();

    Graphics graphics_;
    FolderWatch watch_;
    std::size_t seen_ = 0; ///< The fingerprint at the last look at the files.
    std::optional<double> save_at_ = 0;
    std::string lesson_id_;
    std::string trouble_;
    std::unique_ptr<AuthorEasel> easel_;
    std::string shown_; ///< The lesson and the variant that the easel has.
    bool in_step_ = false;
};

} // namespace weightroom
