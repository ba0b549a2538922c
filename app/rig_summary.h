#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/checks/final_check.h"

namespace weightroom {

/// One self-contained page for the animator: the final check, the audit, the bones, the constraints and their
/// reasons, the pose tests, the notes and the limits. It needs no display and no GL, so any thread may call
/// it.
std::string rig_summary_html(std::string_view title, const FinishedRig& rig,
                             std::span<const FinalResult> results);

} // namespace weightroom
