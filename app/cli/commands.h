#pragma once

#include "app/cli/command.h"

namespace weightroom::cli {

Command audit_command();
Command diagnose_command();
Command bind_command();
Command compare_command();
Command convert_command();
Command bench_command();
Command doctor_command();
Command manual_command();
Command edit_command();
Command final_check_command();
Command gallery_command();
Command grade_command();
Command lesson_command();
Command pack_command();
Command pose_command();
Command preflight_command();
Command progress_command();
Command render_command();
Command rig_command();
Command retarget_command();
Command walk_command();
/// The bare command, which has no name of its own.
Command window_command();

/// The whole program: the bare command, with all the others under it.
Command program();

} // namespace weightroom::cli
