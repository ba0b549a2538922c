#pragma once

// Where an attempt's weights come from.

#include "exercises/judge.h"
#include "exercises/study.h"

namespace weightroom {

/// The weights that the setup starts from, on the attempt's present skeleton. Slow. For any thread.
Weights weights_of(const Attempt& attempt, const Setup& setup, Task& task);

/// Begins the history afresh from these weights. Returns the checkpoint that holds them.
CheckpointId begin_history(Judge& judge, Weights weights);

} // namespace weightroom
