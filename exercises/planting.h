#pragma once

#include <optional>

#include "engine/body.h"
#include "engine/task.h"
#include "exercises/lesson.h"

namespace weightroom {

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
