#include "app/cli/commands.h"

namespace weightroom::cli {

Command program() {
    Command root = window_command();
    root.name = "weightroom";
    root.help = "A tutor for character skinning. With no command, it opens the window.";
    root.subcommands = {
        bind_command(),    edit_command(),      convert_command(),     pose_command(),   render_command(),
        audit_command(),   diagnose_command(),  compare_command(),     rig_command(),    retarget_command(),
        walk_command(),    preflight_command(), final_check_command(), lesson_command(), pack_command(),
        gallery_command(), progress_command(),  grade_command(),       bench_command(),  doctor_command(),
        manual_command(),
    };
    return root;
}

} // namespace weightroom::cli
