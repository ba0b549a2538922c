#pragma once

// A draft is what the Author screen edits of a pack or a lesson. It may be unfinished, so only a file that is
// not TOML stops it from being read. The files are shared with the author's own editor: `sync_draft` writes
// only the keys that have changed here, into the file as it is now, and then takes up what has changed there.

#include "exercises/lesson.h"
#include "exercises/toml_text.h"

namespace weightroom {

/// A TOML file as it was when it was last read or written.
struct SyncedToml {
    std::filesystem::path file;
    std::string bytes;
    std::vector<TomlEntry> entries;
};

/// A lesson, as pack.toml lists it.
struct ListedLesson {
    std::string path; ///< Of its folder, from the pack's.
    std::string id;
    std::string title;
};

struct PackDraft {
    Pack pack; ///< With no lessons.
    std::vector<ListedLesson> lessons;
    SyncedToml manifest;
};

struct LessonDraft {
    std::filesystem::path pack_folder;
    Lesson lesson;     ///< With no variant until it has a model.
    std::string steps; ///< Markdown.
    std::filesystem::path steps_file;
    std::filesystem::path set_aside; ///< Holds the other steps, after they changed in two places at once.

    SyncedToml manifest;
    std::string synced_steps;
};

/// Both throw InputError, naming the file and the line.
PackDraft read_pack_draft(const std::filesystem::path& folder);
LessonDraft read_lesson_draft(const std::filesystem::path& pack_folder, const std::string& id);

/// Throws InputError for a file that is broken or cannot be written, which is left as it is; the draft keeps
/// its changes for the next try.
void sync_draft(PackDraft& draft);
void sync_draft(LessonDraft& draft);

bool is_unsaved(const PackDraft& draft);
bool is_unsaved(const LessonDraft& draft);

/// These are written at once, and throw as `sync_draft` does. What stays keeps all that is hand-written in
/// it.
void add_variant(LessonDraft& draft, const Variant& variant);
void remove_variant(LessonDraft& draft, std::size_t index);
void add_card(LessonDraft& draft);
/// Any but the first, which is answered in the lesson.
void remove_card(LessonDraft& draft, std::size_t index);

/// Every key that the Author screen edits, as TOML. Some have no literal while they have their default value.
std::vector<TomlEntry> entries_of(const PackDraft& draft);
std::vector<TomlEntry> entries_of(const LessonDraft& draft);

/// Two that give the same text are judged alike, as far as lesson.toml says.
std::string variant_text(const Lesson& lesson, std::size_t variant);

} // namespace weightroom
