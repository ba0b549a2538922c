#include "app/window/probe.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "app/window/presentation.h"
#include "app/window/reception.h"
#include "engine/error.h"

namespace weightroom {
namespace {

using nlohmann::json;

/// A window that will not wake for longer than this is waiting for a review to fall due, and for nothing
/// else.
constexpr double long_sleep_seconds = 5;

json lesson_json(const LessonDesk& desk) {
    const Attempt& attempt = desk.attempt();
    json failing = json::array();
    for (const Gate& gate : attempt.record().gates) {
        if (!gate.holds) {
            failing.push_back(name_of(gate.kind));
        }
    }
    return {{"id", attempt.lesson().id},
            {"seed", attempt.seed()},
            {"step", attempt.step() ? name_of(*attempt.step()) : "end"},
            {"step_title", attempt.step() ? attempt.step_at_hand()->title : ""},
            {"complete", attempt.complete()},
            {"edits", attempt.bench().edits_done()},
            {"failing_gates", failing},
            {"marked", desk.marked().size()},
            {"pose", desk.pose().turned()},
            {"screen", json::parse(desk.screen_text())}};
}

json sandbox_json(const SandboxDesk& desk) {
    return {{"name", desk.work().model_name()},
            {"edits", desk.bench().edits_done()},
            {"selected", desk.bench().selected().size()},
            {"locks", desk.bench().locks()},
            {"playing", desk.state.playback.playing},
            {"seconds", desk.state.playback.playhead.value_or(Playhead{}).seconds},
            {"pose", desk.pose().turned()},
            {"screen", json::parse(desk.screen_text())}};
}

/// `report` says what is open.
void write_report(const std::filesystem::path& file, const Ui& shared, bool idle, json report) {
    json controls = json::object();
    for (const Shown::Control& control : shared.shown.controls) {
        const Rect rect = control.rect;
        controls[control.name] = {{"rect", {rect.min.x, rect.min.y, rect.width(), rect.height()}},
                                  {"enabled", control.enabled},
                                  {"explained", control.explained}};
    }
    report.update(
        json{{"frame", ImGui::GetFrameCount()},
             {"idle", idle},
             {"asleep", idle && (!shared.wake_seconds || *shared.wake_seconds > long_sleep_seconds)},
             {"strokes", shared.display.input().strokes_taken()},
             {"pointer", {shared.input.pointer.x, shared.input.pointer.y}},
             {"scale", shared.scale},
             {"controls", controls},
             {"focused", shared.shown.focused},
             {"texts", shared.shown.texts}});

    // A reader must never see half a report.
    const std::filesystem::path draft = file.string() + ".part";
    std::ofstream out(draft);
    out << report.dump(-1, ' ', false, json::error_handler_t::replace) << '\n';
    out.close();
    std::error_code error;
    std::filesystem::rename(draft, file, error);
    if (out.fail() || error) {
        throw InputError("Cannot write the probe " + file.string() +
                         ". Name a file in a folder that you can write to.");
    }
}

} // namespace

void write_probe(const std::filesystem::path& file, const Ui& shared, const Reception& reception, bool idle) {
    const Application* application = reception.application();
    const LessonDesk* lesson = application != nullptr ? application->lesson_desk() : nullptr;
    const SandboxDesk* sandbox = application != nullptr ? application->sandbox_desk() : nullptr;
    const TabScreen* tab = application != nullptr ? application->tab_screen() : nullptr;
    write_report(file, shared, idle,
                 {{"lesson", lesson != nullptr ? lesson_json(*lesson) : json()},
                  {"tab", tab != nullptr ? json::parse(tab->probe_text()) : json()},
                  {"sandbox", sandbox != nullptr ? sandbox_json(*sandbox) : json()}});
}

void write_probe(const std::filesystem::path& file, const Ui& shared, const StoreRescue& /*rescue*/,
                 bool idle) {
    write_report(file, shared, idle, {{"lesson", json()}, {"tab", json()}, {"sandbox", json()}});
}

void write_probe(const std::filesystem::path& file, const Ui& shared, const Presentation& presentation,
                 bool idle) {
    write_report(file, shared, idle, {{"tab", json::parse(presentation.classroom().probe_text())}});
}

} // namespace weightroom
