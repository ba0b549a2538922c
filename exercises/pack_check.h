#pragma once

// Checking a pack: reading all of it, and then playing each lesson to prove that it can be done and cannot be
// cheated.

#include "engine/task.h"
#include "exercises/pack_problem.h"
#include "exercises/vocabulary.h"

namespace weightroom {

/// What was shown about one variant. What failed is among the report's problems.
struct VariantProof {
    std::string lesson;
    Seed seed = 0;
    bool starts_unsolved = false;
    bool fault_shows = false; ///< In the stated range. False too in a lesson with no fault to spot or mend.
    bool solution_passes = false;
    std::vector<std::string> cheats_failed; ///< Those that were tried and got nowhere: "doing nothing".
};

struct PackReport {
    std::string id; ///< These three are empty when pack.toml does not give them.
    std::string title;
    std::string version;
    PackProblems problems; ///< By file and line. Each file is named from the pack's folder.
    std::vector<VariantProof> proofs;

    std::size_t count(PackProblem::Level level) const;
    bool passes() const { return count(PackProblem::Level::error) == 0; }
};

/// Every problem of a pack's folder or zip. It takes a second or two for each variant. Throws Cancelled; or
/// InputError when `source` is no pack at all, or is a zip that `pack_folder` refuses.
PackReport check_pack(const std::filesystem::path& source, Task& task);

/// The same for pack.toml and the lesson with this id alone.
PackReport check_lesson(const std::filesystem::path& source, std::string_view lesson, Task& task);

/// What reading alone finds, in a few milliseconds: it loads no model and proves nothing.
PackReport skim_pack(const std::filesystem::path& source);

/// Throws InputError for the first error that can be found with the models, but without playing.
void refuse_unless_whole(const std::filesystem::path& source);

} // namespace weightroom
