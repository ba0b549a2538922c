#include "app/window.h"

#include <algorithm>
#include <chrono>

#include "app/paths.h"
#include "app/window/application.h"
#include "app/window/imgui_bridge.h"
#include "app/window/probe.h"

namespace weightroom {
namespace {

/// The smallest window, in units, that the lesson screen fits. Text is made no larger than this allows.
constexpr float least_width = 940;
constexpr float least_height = 520;

/// An immediate-mode screen shows the result of an event a frame late, and measures new windows in another.
constexpr int settling_frames = 2;

float scale_for(const Display& display, const Preferences& preferences) {
    const PixelSize size = display.size();
    const float fits = std::min(static_cast<float>(size.width) / least_width,
                                static_cast<float>(size.height) / least_height);
    const float wanted = display.scale() * static_cast<float>(preferences.text_percent) / 100;
    // In steps, so that resizing the window does not build the fonts again for every pixel.
    return std::min(wanted, std::max(0.5F, std::floor(fits * 20) / 20));
}

class Window {
public:
    Window(Course& course, Shelf& shelf, const WindowOptions& options)
        : probe_(options.probe),
          backend_(choose_backend(options.backend)),
          application_(course, shelf, {renderer_, *backend_}) {
        ImGui::GetIO().UserData = &ui_;
        application_.start(options.model, options.lesson);
    }

    void run() {
        int frames_owed = settling_frames;
        while (!application_.quitting()) {
            display_.wait(frames_owed > 0 ? 0 : ui_.wake_seconds);
            const bool had_input = !display_.input().empty();
            const bool was_busy = ui_.busy;
            draw_frame();
            const bool unsettled = had_input || (was_busy && !ui_.busy) || ui_.fonts.wants_update();
            frames_owed = unsettled ? settling_frames : std::max(0, frames_owed - 1);
            if (probe_) {
                write_probe(*probe_, ui_, application_, frames_owed == 0 && !ui_.busy);
            }
        }
    }

private:
    void draw_frame() {
        ui_.scale = scale_for(display_, application_.preferences());
        if (ui_.fonts.update(ui_.scale)) {
            apply_theme(ui_.scale);
            bridge_.upload_fonts();
        }
        ui_.begin_frame(display_.input().next_frame());
        const auto now = std::chrono::steady_clock::now();
        bridge_.begin_frame(ui_.input, display_.size(),
                            std::chrono::duration<float>(now - std::exchange(last_frame_, now)).count());

        // A window manager may ignore the smallest size, and then the screen is cropped.
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        const Rect whole{{0, 0}, {std::max(size.x, px(least_width)), std::max(size.y, px(least_height))}};
        ImGui::SetNextWindowPos(whole.min);
        ImGui::SetNextWindowSize(whole.size());
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
        ImGui::Begin("window", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                         ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
        ImGui::PopStyleVar();
        if (display_.take_close_request()) {
            application_.ask_to_quit();
        }
        application_.draw(whole);
        ImGui::End();

        display_.show_cursor(ui_.cursor);
        display_.begin_frame(colour::panel_fill);
        bridge_.draw_frame();
        display_.end_frame();
    }

    std::optional<std::filesystem::path> probe_;
    Display display_;
    ImGuiBridge bridge_;
    Ui ui_{.display = display_};
    Renderer renderer_;
    std::unique_ptr<Backend> backend_;
    Application application_;
    std::chrono::steady_clock::time_point last_frame_ = std::chrono::steady_clock::now();
};

} // namespace

void run_window(const WindowOptions& options) {
    const std::unique_ptr<Course> course = open_course(options.course);
    if (options.lesson) {
        find_lesson(course->packs(), *options.lesson); // A misspelling is better told on the command line.
    }
    Shelf shelf(options.course.store ? *options.course.store : default_store(), course->learner());
    Window(*course, shelf, options).run();
}

} // namespace weightroom
