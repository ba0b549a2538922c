#pragma once

// How a lesson's starting weights are made: sound weights are spoilt by recipes, and then by what its author
// painted.

#include "engine/region.h"
#include "exercises/attempt.h"

namespace weightroom {

/// The method that binds the lesson's character. Nothing when it keeps `given`, the weights of its file.
std::optional<BindMethod> starting_method(const Lesson& lesson, const Weights& given);

/// With no limit: limiting is the learner's job.
Weights unlimited_bind(const std::shared_ptr<const Body>& body, BindMethod method, Task& task);

/// Where a recipe is for a fault that counting finds, the weights are tidied first, so that its view shows
/// nothing else.
void plant_recipes(Weights& weights, const Body& body, const Lesson& lesson,
                   std::span<const FaultRecipe> recipes);

/// The variant's `spoiling`. Throws InputError, naming the file, for an Action that is not an edit.
std::vector<Action> painted_faults(const Variant& variant, const Body& body);

/// Applies an Action that needs nothing but a workbench, and refuses any other.
Outcome perform_any(Workbench& bench, const Action& action);

/// A workbench whose history starts from the weights, with the Actions applied.
Workbench painted_bench(const std::shared_ptr<const Body>& body, Weights weights,
                        std::span<const Action> painted);

/// Where two sets of weights differ.
class SpoiltSkin {
public:
    SpoiltSkin(const Surface& surface, const Weights& sound, const Weights& spoilt);
    /// Whether much of the finding lies there.
    bool holds(const Finding& finding) const;

private:
    Region region_;
};

} // namespace weightroom
