#include "app/screens/clip_row.h"

#include <fmt/core.h>

#include <algorithm>

namespace weightroom {
namespace {

constexpr float one_line_units = 360;
constexpr double frame_seconds = 1.0 / 60;
/// What an arrow key moves the playhead by: one frame of most clips.
constexpr float step_seconds = 1.0F / 30;

void clip_menu(Playback& playback, std::span<const ClipList::Entry> clips, Choice spec) {
    std::vector<std::string> names{clips.empty() ? "No clips" : "Bind pose"};
    for (const ClipList::Entry& clip : clips) {
        names.push_back(clip.stress ? "Stress test: " + clip.name : clip.name);
    }
    spec.options = names;
    spec.chosen = playback.playhead ? playback.playhead->clip + 1 : 0;
    if (const auto picked = dropdown(spec)) {
        playback.playhead = *picked == 0 ? std::nullopt : std::optional(Playhead{*picked - 1});
        playback.playing = playback.playing && playback.playhead;
    }
}

void toggle_playing(Playback& playback, std::span<const ClipList::Entry> clips) {
    Playhead playhead = playback.playhead.value_or(Playhead{});
    playback.playing = !playback.playing;
    if (playback.playing && playhead.seconds >= clips[playhead.clip].seconds) {
        playhead.seconds = 0;
    }
    playback.playhead = playhead;
}

void advance(Playback& playback, float length) {
    float& seconds = playback.playhead->seconds;
    seconds += ImGui::GetIO().DeltaTime;
    if (seconds >= length) {
        playback.playing = playback.loops && length > 0;
        seconds = playback.playing ? std::fmod(seconds, length) : length;
    }
    wake_in(frame_seconds);
}

void playhead_slider(Playback& playback, float length, Slider spec) {
    float seconds = playback.playhead ? playback.playhead->seconds : 0;
    spec.value_text = playback.playhead ? fmt::format("{:.2f} / {:.2f} s", seconds, length) : "";
    spec.most = length;
    const bool held = slider(spec, seconds).held;
    const float steps = !spec.why_not.empty() || ui().was_typing ? 0.0F
                        : take_key(Key::right)                   ? 1.0F
                        : take_key(Key::left)                    ? -1.0F
                                                                 : 0.0F;
    if (held || steps != 0) {
        playback.playing = false;
        playback.playhead->seconds = std::clamp(seconds + steps * step_seconds, 0.0F, length);
    }
}

} // namespace

void clip_row(Desk& desk) {
    Playback& playback = desk.state.playback;
    const std::span<const ClipList::Entry> clips = desk.clips().entries();
    if (playback.playhead && playback.playhead->clip >= clips.size()) {
        playback = {};
    }
    const bool narrow = room() < px(one_line_units);
    const bool was_playing = playback.playing;
    const std::optional<Playhead> was = playback.playhead;
    const std::string_view why_not = clips.empty()                ? "This model has no animation clips."
                                     : desk.bench().tests_poses() ? ""
                                                                  : desk.why_not_pose();
    clip_menu(playback, clips,
              {.name = "clip",
               .width = narrow ? room() - px(38 + metric::gap) : std::floor(room() * clip_menu_share),
               .tip = "A clip to test the skin with. In a long list, type to search.",
               .why_not = why_not});
    ImGui::SameLine();
    if (button({.name = "clip.play",
                .icon = playback.playing ? icon::pause : icon::play,
                .width = px(38),
                .on = playback.playing,
                .tip = playback.playing ? "Pause (Space)" : "Play (Space)",
                .why_not = why_not}) ||
        (why_not.empty() && typed(' '))) {
        toggle_playing(playback, clips);
    }
    const float length = playback.playhead ? clips[playback.playhead->clip].seconds : 0;
    if (playback.playing) {
        advance(playback, length);
    }
    if (!narrow) {
        ImGui::SameLine(0, px(12));
    }
    playhead_slider(playback, length,
                    {.name = "clip.time",
                     .label = "Playhead",
                     .width = room() - px(metric::control) - px(12),
                     .tip = "Drag to scrub. The arrow keys step a frame.",
                     .why_not = playback.playhead || clips.empty() ? why_not : "Choose a clip first."});
    ImGui::SameLine(0, px(12));
    if (button({.name = "clip.loop",
                .icon = icon::loop,
                .look = Look::quiet,
                .on = playback.loops && !clips.empty(),
                .tip = "Loop the clip",
                .why_not = why_not})) {
        playback.loops = !playback.loops;
    }
    if (playback.playhead != was) {
        desk.leave_playhead();
    }
    // A lesson may ask for a clip to be watched.
    if (playback.playhead && !desk.bench().tests_poses() &&
        (!was || was->clip != playback.playhead->clip || (playback.playing && !was_playing))) {
        desk.send(action::Play{clips[playback.playhead->clip].name});
    }
}

} // namespace weightroom
