#pragma once

// What a lesson that is being written would give a student. All of it is slow, and may run on any thread.

#include "exercises/attempt.h"

namespace weightroom {

struct DraftCharacter {
    std::shared_ptr<const Body> body;
    std::shared_ptr<const Weights> given; ///< By its file.
};

DraftCharacter draft_character(const Lesson& lesson, Seed variant, Task& task);

struct DraftWeights {
    std::shared_ptr<const Weights> sound;
    Workbench bench; ///< It starts from the variant's recipes, and its history is what was painted.
};

/// Throws InputError when the variant names a joint that the character lacks.
DraftWeights draft_weights(const Lesson& lesson, Seed variant, const DraftCharacter& character, Task& task);

struct PreviewedFault {
    FaultKind kind = FaultKind::pinch;
    Sight sight;
};

struct DraftPreview {
    Attempt bound;                      ///< Straight after the bind.
    std::vector<PreviewedFault> faults; ///< What the judge would have a student find and mend.
    std::vector<std::string> warnings;  ///< What is amiss, and what to do about it.
};

DraftPreview preview_draft(Lesson lesson, Seed variant, const DraftCharacter& character, Task& task);

/// Whether the variant's solution completes the lesson as its files now have it.
bool solution_completes(const std::filesystem::path& pack_folder, const std::string& lesson, Seed variant,
                        Task& task);

/// A pack with that lesson alone, whatever state its others are in. Throws InputError for the first problem.
Pack read_pack_for(const std::filesystem::path& folder, const std::string& lesson);

} // namespace weightroom
