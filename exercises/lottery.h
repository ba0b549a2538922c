#pragma once

#include "exercises/attempt.h"

namespace weightroom {

/// The variant's recipes, and the `random_faults` that the seed draws. Those differ in kind for as long as
/// there are kinds, lie apart, and show in one of the lesson's movements or in a view of their own. All but
/// an asymmetry are on both sides, so that no mirror alone mends them. The draw looks at no weight.
std::vector<FaultRecipe> recipes_of(const Attempt& attempt);

} // namespace weightroom
