#pragma once

// The part of a pack's check that needs its models.

#include "exercises/pack_check.h"
#include "exercises/pack_reading.h"

namespace weightroom {

/// How many seeds `prove_lesson` plays: one for each variant, and two at least where the seed plants faults.
Seed seeds_to_prove(const Lesson& lesson);

/// Checks the lesson's joints and files of Actions. Returns, for each variant, whether it can be played.
std::vector<bool> check_against_model(const Lesson& lesson, ReadingLog& log);

/// Checks it against its model, and plays each variant that can be played. The task's share rises by
/// `share_per_seed` for each.
void prove_lesson(const std::shared_ptr<const Lesson>& lesson, const Pack& pack, ReadingLog& log,
                  std::vector<VariantProof>& proofs, float share_per_seed, Task& task);

/// Checks the joints that each exhibit names against its model.
void check_exhibit_models(const std::vector<Exhibit>& exhibits, const Pack& pack, ReadingLog& log);

} // namespace weightroom
