#pragma once

// The files that the Author screen makes in a pack. Everything here throws InputError for what cannot be read
// or written.

#include "engine/task.h"
#include "exercises/draft.h"
#include "exercises/recording.h"

namespace weightroom {

/// "The knight's shoulder" gives "the-knights-shoulder", and text with no Latin letter or digit `fallback`.
std::string id_from_title(std::string_view title, std::string_view fallback);

/// A file or folder in `folder` that does not exist yet: "name.ext", "name-2.ext".
std::filesystem::path unused_name(const std::filesystem::path& folder, const std::string& stem,
                                  std::string_view extension);

/// Makes a folder in `parent` that holds a pack with one lesson, and returns it.
std::filesystem::path start_pack_draft(const std::filesystem::path& parent, const std::string& title);

/// The folder of a pack, or of its pack.toml. A zip is unpacked into a new folder beside it.
std::filesystem::path editable_folder(const std::filesystem::path& source);

/// Writes a lesson with the usual text and rules but no model, and lists it last.
void add_lesson_draft(PackDraft& draft);

/// Takes the lesson off the list. Its folder goes into the pack's ".removed", which no zip holds.
void remove_lesson_draft(PackDraft& draft, std::size_t index);

/// A character that lessons of a pack can name.
struct PackModel {
    std::string source;
    Skeleton skeleton;
    bool has_weights = false;
};

/// `source` is "builtin:NAME" or any model with a skeleton, of which the pack gets a copy in one file. Any
/// thread.
PackModel bring_model(const std::filesystem::path& pack_folder, const std::string& source);

/// Variants that have faults or a solution stay, even if they do not fit it. A copy that no lesson names any
/// more goes into ".removed".
void choose_model(LessonDraft& draft, const PackModel& model);

/// In place of all the variants, one with a first movement and no fault.
void restart_variants(LessonDraft& draft, const Skeleton& skeleton);

/// Adds a line to the variant's `spoiling`.
void add_painted(LessonDraft& draft, std::size_t variant, const std::string& action);
/// The variant's `spoiling` goes into ".removed".
void remove_painted(LessonDraft& draft, std::size_t variant);

/// Whether solving this variant should make the worked example too: the author has made none of their own.
bool wants_example(const Lesson& lesson, std::size_t variant);
void keep_recording(LessonDraft& draft, std::size_t variant, const Recording& recording);

} // namespace weightroom
