#include "app/window.h"

#include "app/cli/commands.h"

namespace weightroom::cli {

Command window_command() {
    const auto options = std::make_shared<WindowOptions>();
    return {
        .flags = {{"MODEL", "", "A model to open in the Sandbox, or with --lesson in that lesson",
                   store_text(options->model)},
                  {"--lesson", "ID", "Open this lesson", store_text(options->lesson)},
                  {"--backend", "auto|cpu|cuda", "Where the window skins",
                   store_choice(options->backend, all_backend_choices)},
                  {"--probe", "FILE", "For tests: describe each frame of the window in this file, as JSON",
                   store_text(options->probe)}},
        .run = [options](const GlobalFlags& globals) {
            options->course.store = globals.db;
            run_window(*options);
            return Status::done;
        }};
}

} // namespace weightroom::cli
