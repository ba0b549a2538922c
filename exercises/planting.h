#pragma once

#include <optional>

#include "engine/body.h"
#include "engine/task.h"
#include "exercises/lesson.h"

namespace weightroom {

/// Whether a fault of that kind is the whole blend at a joint, and so has no place of its own.
inline bool reshapes_a_blend(FaultKind kind) {
    return kind == FaultKind::pinch || kind == FaultKind::volume_loss || kind == FaultKind::asymmetric;
}

/// Makes the fault that the recipe describes. Throws InputError when its joint is not in the skeleton.
void plant_fault(Weights& weights, const Body& body, const FaultRecipe& recipe);

struct Planted {
    Weights weights;
    Finding finding;
};

/// Plants one fault that the diagnosis finds and a camera can see, at a place that the seed chooses. With no
/// kind given, the seed chooses that too. Nothing when the model has no such place: a coarse mesh cannot
/// crease.
std::optional<Planted> plant_somewhere(const Body& body, const Weights& weights,
                                       std::optional<FaultKind> kind, Seed seed, Task& task);

} // namespace weightroom
