#include "app/window.h"

#include "app/cli/backend_flag.h"
#include "app/cli/commands.h"

namespace weightroom::cli {
namespace {

struct WindowRequest : WindowOptions {
    bool present = false;
    std::optional<std::string> exhibit;
};

void open_window(const WindowRequest& request) {
    if (request.present && (request.model || request.lesson)) {
        throw InputError(
            "--present shows the gallery's exhibits, and opens no model or lesson. Give one or the other.");
    }
    if (request.exhibit && !request.present) {
        throw InputError("--exhibit says where classroom mode starts. Add --present.");
    }
    if (request.theme && !request.present) {
        throw InputError(
            "--theme is for classroom mode. Add --present, or choose a theme in the window's Settings.");
    }
    if (request.present) {
        run_classroom(request, request.exhibit);
    } else {
        run_window(request);
    }
}

} // namespace

Command window_command() {
    const auto options = std::make_shared<WindowRequest>();
    return {
        .flags =
            {{"MODEL", "", "A model to open in the Sandbox, or with --lesson in that lesson",
              store_text(options->model)},
             {"--lesson", "ID", "Open this lesson", store_text(options->lesson)},
             {"--learner", "NAME", "Whose work to open, without asking", store_text(options->course.learner)},
             {"--present", "", "Classroom mode: the failure gallery, full screen. It stores nothing",
              store_true(options->present)},
             {"--exhibit", "ID", "With --present: start from this exhibit", store_text(options->exhibit)},
             {"--theme", "dark|light", "With --present: light suits a bright room",
              [&theme = options->theme](const std::string& text) { theme = parse_choice(text, all_themes); }},
             pack_flag(options->course.pack),
             backend_flag(options->backend, "Where the window skins, smooths and diagnoses"),
             {"--probe", "FILE", "For tests: describe each frame of the window in this file, as JSON",
              store_text(options->probe)}},
        .run = [options](const GlobalFlags& globals) {
            options->course.store = globals.db;
            open_window(*options);
            return Status::done;
        }};
}

} // namespace weightroom::cli
