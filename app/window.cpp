#include "app/window.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "app/paths.h"
#include "app/window/imgui_bridge.h"
#include "app/window/presentation.h"
#include "app/window/probe.h"
#include "app/window/reception.h"
#include "app/window/store_rescue.h"
#include "engine/error.h"
#include "engine/platform/host.h"

namespace weightroom {
namespace {

/// The smallest window, in units, that the lesson screen fits. Text is made no larger than this allows.
constexpr float least_width = 940;
constexpr float least_height = 520;

/// An immediate-mode screen shows the result of an event a frame late, and measures new windows in another.
constexpr int settling_frames = 2;

/// Full screen is for a classroom, whose slides are laid out in this many units however large the display is.
constexpr float slide_width = 710;
constexpr float slide_height = 400;
/// Any larger, and the fonts outgrow a texture.
constexpr float largest_scale = 4;

float scale_for(const Display& display, const Preferences& preferences) {
    const PixelSize size = display.size();
    if (is_full_screen()) {
        return std::min({static_cast<float>(size.width) / slide_width,
                         static_cast<float>(size.height) / slide_height, largest_scale});
    }
    const float fits = std::min(static_cast<float>(size.width) / least_width,
                                static_cast<float>(size.height) / least_height);
    const float wanted = display.scale() * static_cast<float>(preferences.text_percent) / 100;
    // In steps, so that resizing the window does not build the fonts again for every pixel.
    return std::min(wanted, std::max(0.5F, std::floor(fits * 20) / 20));
}

/// Draws a Reception, a StoreRescue or a Presentation, which must not outlive it.
class Window {
public:
    explicit Window(const WindowOptions& options)
        : probe_(options.probe), backend_(choose_backend(options.backend)) {
        ImGui::GetIO().UserData = &ui_;
    }

    Graphics graphics() { return {renderer_, *backend_}; }

    template <typename Content>
    void run(Content& content) {
        int frames_owed = settling_frames;
        while (!content.quitting()) {
            display_.wait(frames_owed > 0 ? 0 : ui_.wake_seconds);
            const bool had_input = !display_.input().empty();
            const bool was_busy = ui_.busy;
            draw_frame(content);
            const bool unsettled = had_input || (was_busy && !ui_.busy) || ui_.fonts.wants_update();
            frames_owed = unsettled ? settling_frames : std::max(0, frames_owed - 1);
            if (probe_) {
                write_probe(*probe_, ui_, content, frames_owed == 0 && !ui_.busy);
            }
        }
    }

private:
    template <typename Content>
    void draw_frame(Content& content) {
        ui_.scale = scale_for(display_, content.preferences());
        if (ui_.fonts.update(ui_.scale)) {
            bridge_.upload_fonts();
        }
        apply_theme(content.preferences().theme, ui_.scale);
        ui_.begin_frame(display_.input().next_frame());
        const auto now = std::chrono::steady_clock::now();
        bridge_.begin_frame(ui_.input, display_.size(),
                            std::chrono::duration<float>(now - std::exchange(last_frame_, now)).count());

        // A window manager may ignore the smallest size, and then the screen is cropped.
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        const ImVec2 least = is_full_screen() ? size : ImVec2(px(least_width), px(least_height));
        const Rect whole{{0, 0}, {std::max(size.x, least.x), std::max(size.y, least.y)}};
        ImGui::SetNextWindowPos(whole.min);
        ImGui::SetNextWindowSize(whole.size());
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
        ImGui::Begin("window", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                         ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
        ImGui::PopStyleVar();
        if (display_.take_close_request()) {
            content.ask_to_quit();
        }
        content.draw(whole);
        ImGui::End();

        display_.show_cursor(ui_.cursor);
        const ImVec4 page = ImGui::ColorConvertU32ToFloat4(colour::panel);
        display_.begin_frame({page.x, page.y, page.z});
        bridge_.draw_frame();
        if (!ui_.fonts.wants_update()) { // A frame that lacked a character is drawn again, and never seen.
            display_.end_frame();
        }
    }

    std::optional<std::filesystem::path> probe_;
    Display display_;
    ImGuiBridge bridge_;
    Ui ui_{.display = display_};
    Renderer renderer_;
    std::unique_ptr<Backend> backend_;
    std::chrono::steady_clock::time_point last_frame_ = std::chrono::steady_clock::now();
};

} // namespace

void run_window(const WindowOptions& options) {
    const std::vector<Pack> packs = packs_in(options.course.pack);
    if (options.lesson) {
        find_lesson(packs, *options.lesson); // A misspelling is better told on the command line.
    }
    StoreInUse store(store_or_default(options.course.store));
    // Whoever named the file can read a refusal where they typed it. A desktop's icon has no such place.
    const bool answer_in_words =
        !has_display() || (options.course.store && store.trouble() &&
                           store.trouble()->cause() != progress::StoreError::Cause::damaged);
    if (!store.is_open() && answer_in_words) {
        throw InputError(store.trouble()->what());
    }
    Window window(options);
    if (!store.is_open()) {
        StoreRescue rescue(store);
        window.run(rescue);
        if (rescue.given_up()) {
            return;
        }
    }
    Reception reception(store, packs, options, window.graphics());
    window.run(reception);
}

void run_classroom(const WindowOptions& options, const std::optional<std::string>& first_exhibit) {
    std::vector<Exhibit> exhibits = read_exhibits(packs_in(options.course.pack));
    if (exhibits.empty()) {
        throw InputError(
            "There are no exhibits to present. A pack names its file of them with `gallery` in pack.toml.");
    }
    const std::size_t first = first_exhibit ? find_exhibit(exhibits, *first_exhibit) : 0;
    // A lecture hall's machine is left as it was found, so the graphics driver keeps no cache there either.
    keep_no_driver_caches();
    Window window(options);
    Presentation presentation(std::move(exhibits), first, window.graphics(),
                              options.theme.value_or(Theme::dark));
    window.run(presentation);
}

} // namespace weightroom
