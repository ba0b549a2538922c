#include "app/screens/sandbox/sandbox_screen.h"

#include <algorithm>

#include "app/screens/clip_row.h"
#include "app/screens/columns.h"
#include "app/screens/history_list.h"
#include "app/screens/pose_bar.h"
#include "app/screens/tools_panel.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr float heading_units = 64;
constexpr float tabs_units = 38;
constexpr float ways_out_units = 58;
/// The reply has at least the room of three lines, so that the buttons above it do not jump with each one.
constexpr float least_reply_units = 100;

/// How the pose on screen is cleared. Empty at rest.
std::string_view test_pose_note(const SandboxDesk& desk) {
    if (desk.pose().at_rest()) {
        return "";
    }
    if (desk.pose() == desk.bench().pose() && !desk.sandbox().undo_only_clears_pose()) {
        return "Test pose. Undo clears it and the last edit.";
    }
    return desk.clips().entries().empty() ? "Test pose. Undo or Rest clears it."
                                          : "Test pose. Undo or the playhead clears it.";
}

std::string summary_of(const SandboxDesk& desk) {
    const std::size_t joints = desk.body().skeleton.size();
    const auto clips =
        static_cast<std::size_t>(std::ranges::count(desk.clips().entries(), false, &ClipList::Entry::stress));
    return vertices_counted(desk.body().mesh.positions.size()) + " · " +
           (joints == 0 ? "no skeleton" : counted(joints, "joint", "joints")) +
           (clips == 0 ? "" : " · " + counted(clips, "clip", "clips"));
}

} // namespace

SandboxScreen::SandboxScreen(std::unique_ptr<SandboxSession> session, std::shared_ptr<const Outfit> outfit,
                             Graphics graphics)
    : desk_(std::move(session), std::move(outfit)), viewport_(graphics), side_by_side_(desk_, graphics) {
    for (const auto make_page : {bind_page, joints_page, diagnose_page, rig_page}) {
        pages_.push_back(make_page());
    }
    viewport_.annotate = [this](const PictureFrame& frame, const Figure& figure) {
        desk_.rig_panels.draw_over(frame, figure);
    };
}

std::optional<Request> SandboxScreen::draw(Rect rect, Preferences& preferences) {
    Columns columns = split_columns(rect, preferences);
    auto request = draw_left_panel(columns.left, preferences);
    draw_right_panel(columns.right);
    {
        const Rect bar = columns.centre.cut_bottom(px(pose_bar_units));
        rule_above(bar);
        const Panel panel("pose", bar, pose_bar_padding(), false);
        clip_row(desk_);
        pose_rows(desk_, test_pose_note(desk_));
    }
    viewport_.draw(desk_, side_by_side_, columns.centre, preferences.ramp);
    prompt_.draw_dialog(desk_, {}, "");
    if (const auto written = exporter_.draw(desk_)) {
        preferences.model_folder = written->parent_path().string();
    }
    transfer_.draw(desk_, preferences.model_folder);
    desk_.rig_panels.draw_dialogs(preferences.model_folder);
    if (take_key(Key::escape)) {
        desk_.put_away();
    }
    return request;
}

void SandboxScreen::draw_right_panel(Rect rect) {
    if (const RigStage* stage = desk_.rig_panels.shown()) {
        const Panel panel(name_of(stage->tool).data(), rect, {px(11), px(8)});
        draw_title_with_undo(desk_, stage->title);
        desk_.rig_panels.draw();
        space(4);
        rule_above(claim(0, 1));
        draw_history(desk_);
        return;
    }
    draw_tools_column(
        desk_, rect, [this] { draw_history(desk_); },
        [this] {
            if (desk_.state.tools.page == ToolPage::mesh) {
                prompt_.draw_row(desk_);
            }
        });
}

std::optional<Request> SandboxScreen::draw_left_panel(Rect rect, const Preferences& preferences) {
    const auto from_heading = draw_heading(rect.cut_top(px(heading_units)));
    const auto from_foot = draw_ways_out(rect.cut_bottom(px(ways_out_units)), preferences);
    const float wanted = reply_height(desk_, rect.width() - 2 * px(metric::padding)) + px(10);
    const float least = rect.height() >= px(480) ? px(least_reply_units) : 1;
    const Rect reply = rect.cut_bottom(std::max(least, std::min(wanted, std::floor(rect.height() / 3))));
    draw_pages(rect);
    const Panel panel("reply", reply, {px(metric::padding), 0});
    if (std::exchange(desk_.reply_is_new, false)) { // A long one is read from its start.
        ImGui::SetScrollY(0);
    }
    draw_reply(desk_);
    return from_heading ? from_heading : from_foot;
}

std::optional<Request> SandboxScreen::draw_heading(Rect rect) {
    const Panel panel("model", rect, {px(metric::padding), px(10)}, false);
    const Button files{.name = "files",
                       .label = "Files",
                       .icon = icon::list,
                       .look = Look::link,
                       .height_units = 26,
                       .tip = "Recent files and the built-in characters. This work stays saved."};
    const std::string& name = desk_.work().model_name();
    const Rect title = claim(room() - width_of(files), px(26));
    draw_text(title, name, {text_width(name, Font::heading) <= title.width() ? Font::heading : Font::strong});
    tooltip(text_width(name, Font::strong) <= title.width() ? "" : name);
    ImGui::SameLine(0, 0);
    const bool asked = button(files);
    space(-metric::gap);
    const std::size_t warnings = desk_.warnings().size();
    const std::string count = std::to_string(warnings);
    const Button warned{.name = "warnings",
                        .label = count,
                        .icon = icon::alert,
                        .look = Look::link,
                        .height_units = 20,
                        .tip = "Show what could not be read from the file"};
    draw_text(claim(room() - (warnings > 0 ? width_of(warned) : 0), px(20)), summary_of(desk_),
              {Font::small, colour::muted});
    ImGui::SameLine(0, 0);
    if (warnings > 0 && button(warned)) {
        desk_.show_warnings();
    }
    return asked ? std::optional<Request>(request::ShowFiles{}) : std::nullopt;
}

void SandboxScreen::draw_pages(Rect rect) {
    std::size_t& page = desk_.options.page;
    page = std::min(page, pages_.size() - 1);
    {
        const Panel panel("pages", rect.cut_top(px(tabs_units)), {px(metric::padding), px(2)}, false);
        std::vector<std::string> titles(pages_.size());
        std::ranges::transform(pages_, titles.begin(), &Page::title);
        page =
            segments({.name = "page", .options = titles, .chosen = page, .tip = "The pages of the Sandbox"})
                .value_or(page);
    }
    pages_[page]->draw(desk_, rect);
}

std::optional<Request> SandboxScreen::draw_ways_out(Rect rect, const Preferences& preferences) {
    rule_above(rect);
    const Panel panel("ways out", rect, {px(metric::padding), px(10)}, false);
    const std::string_view busy = desk_.queue().empty() ? "" : while_working(desk_);
    const Button practise{.name = "practise",
                          .label = "Practise",
                          .icon = icon::lesson,
                          .look = Look::quiet,
                          .height_units = metric::large_control,
                          .tip =
                              "Take a copy of this model and its weights through the own-model lesson: pose, "
                              "spot, fix and prove",
                          .why_not = desk_.why_not_edit().empty() ? busy : desk_.why_not_edit()};
    if (button({.name = "export",
                .label = "Export…",
                .icon = icon::export_file,
                .look = yet_to_bind(desk_) ? Look::plain : Look::primary,
                .width = room() - width_of(practise) - px(metric::gap),
                .height_units = metric::large_control,
                .tip = "Write the model with its present rig, as .glb or .gltf (Ctrl+E)",
                .why_not = busy}) ||
        (busy.empty() && take_key(Key::e))) {
        desk_.state.playback.playing = false;
        exporter_.start(desk_, preferences.model_folder);
    }
    ImGui::SameLine();
    return button(practise) ? std::optional<Request>(request::Practise{}) : std::nullopt;
}

} // namespace weightroom
