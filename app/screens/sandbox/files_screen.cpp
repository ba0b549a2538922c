#include "app/screens/sandbox/files_screen.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "assets/characters/characters.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

constexpr float column_units = 1120;
constexpr float card_rounding_units = 10;
constexpr float recent_units = 52;

/// When it was last opened, and where it came from.
std::string detail_of(const progress::SandboxSummary& work) {
    std::string when =
        fmt::format("{:%d %b %H:%M}", fmt::localtime(std::chrono::system_clock::to_time_t(work.opened)));
    if (work.source.starts_with(builtin_prefix)) {
        return when;
    }
    std::error_code unreadable;
    const bool gone = !fs::exists(work.source, unreadable);
    return fmt::format(
        "{} · {}", when,
        gone ? "The file has gone, but your work is kept" : fs::path(work.source).parent_path().string());
}

std::optional<Request> draw_drop_zone(Rect rect) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(rect.min, rect.max, colour::card, px(card_rounding_units));
    const Rect zone = rect.inset(px(14), px(14));
    list.AddRect(zone.min, zone.max, colour::control_hovered, px(8), 0, px(1.5F));
    Rect middle = zone.inset(px(12), std::floor(zone.height() / 2 - px(76)));
    draw_text(middle.cut_top(px(44)), icon::model, {Font::title, colour::muted}, Align::centre);
    draw_text(middle.cut_top(px(28)), "Drop a character on the window", {Font::heading}, Align::centre);
    draw_text(middle.cut_top(px(22)), alternatives(opening_a_model("").extensions),
              {Font::small, colour::muted}, Align::centre);
    const Button open{.name = "files.open",
                      .label = "Open a file…",
                      .icon = icon::open,
                      .look = Look::primary,
                      .width = px(180),
                      .height_units = metric::large_control,
                      .tip = "Your file is only read. To get the new weights out, export (Ctrl+O)."};
    ImGui::SetCursorScreenPos({std::round(middle.centre().x - open.width / 2), middle.min.y + px(14)});
    return button(open) ? std::optional<Request>(request::ChooseModel{}) : std::nullopt;
}

std::optional<Request> draw_characters(Rect rect) {
    constexpr std::array<const char*, all_characters.size()> icons{
        icon::bones, icon::hand, icon::model, icon::wireframe, icon::hammer, icon::plant, icon::list};
    constexpr std::size_t in_first_row = 3; // The rest have longer names, and go in twos.
    const Panel panel("characters", rect, {0, px(14)}, false);
    section_label("Or start from one of ours");
    const std::array widths{share_of_line(in_first_row), share_of_line(2)};
    std::optional<Request> request;
    for (const Character character : all_characters) {
        const auto place = static_cast<std::size_t>(character);
        if (place < in_first_row ? place > 0 : (place - in_first_row) % 2 == 1) {
            ImGui::SameLine();
        }
        const std::string source = std::string(builtin_prefix).append(name_of(character));
        if (button({.name = source,
                    .label = name_of_source(source),
                    .icon = icons[place],
                    .width = widths[place < in_first_row ? 0 : 1],
                    .height_units = metric::large_control,
                    .tip = "A mesh with a skeleton, and no weights until you bind it"})) {
            request = request::OpenModel{source};
        }
    }
    return request;
}

} // namespace

FilePurpose opening_a_model(std::string title) {
    return {std::move(title), {".glb", ".gltf", ".vrm", ".fbx", ".obj"}};
}

std::optional<Request> FilesScreen::draw(Rect rect, std::optional<progress::AttemptId> open) {
    if (!recent_) {
        recent_.emplace();
        for (const progress::SandboxSummary& work : shelf_.recent()) {
            recent_->push_back({work, detail_of(work)});
        }
    }
    const ImVec2 margin{std::max(px(28), std::floor((rect.width() - px(column_units)) / 2)),
                        std::clamp(std::floor((rect.height() - px(600)) / 2), px(20), px(72))};
    const Panel panel("files", rect, margin, false);
    paragraph("Sandbox", {Font::title});
    paragraph(
        "Open any character, bind it, test the result in poses and clips, and export it. Nothing here is "
        "marked, and all of it is saved as you go.",
        {Font::reading, colour::prose});
    space(14);
    Rect right{ImGui::GetCursorScreenPos(), rect.max - margin};
    right.max.y = std::min(right.max.y, right.min.y + px(520));
    Rect left = right.cut_left(std::floor(right.width() / 2) - px(10));
    right.cut_left(px(20));
    const auto character =
        draw_characters(left.cut_bottom(px(78 + 2 * (metric::gap + metric::large_control))));
    const auto file = draw_drop_zone(left);
    const auto recent = draw_recent(right, open);
    return character ? character : file ? file : recent;
}

std::optional<Request> FilesScreen::draw_recent(Rect rect, std::optional<progress::AttemptId> open) {
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::card, px(card_rounding_units));
    draw_text(rect.cut_top(px(50)).inset(px(metric::padding + 2), 0), "Recent files", {Font::heading});
    if (recent_->empty()) {
        draw_text(rect.inset(px(12), 0), "What you open will be listed here, with your work on it.",
                  {Font::body, colour::muted}, Align::centre);
    }
    rect.cut_bottom(px(8));
    const Panel panel("recent", rect, {px(8), 0});
    std::optional<Request> request;
    for (std::size_t index = 0; index < recent_->size(); ++index) {
        const Recent& recent = (*recent_)[index];
        const std::string name = fmt::format("recent.{}", index);
        const Touch touch = touch_area(
            name, {room() - px(metric::control + 8), px(recent_units)},
            recent.work.source.starts_with(builtin_prefix) ? "Go on with this work" : recent.work.source);
        ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max,
                                                  touch.hovered ? colour::control : 0, px(metric::rounding));
        Rect row = touch.rect.inset(px(10), px(6));
        draw_text(row.cut_left(px(30)), icon::model, {Font::body, colour::accent});
        if (recent.work.id == open) {
            draw_text(row.cut_right(px(76)), "Open now", {Font::label, colour::accent_hovered}, Align::right);
        }
        draw_text(row.cut_top(px(22)), recent.work.name, {Font::strong});
        draw_text(row, recent.detail, {Font::small, colour::muted});
        const ImVec2 next_row{touch.rect.min.x, touch.rect.max.y};
        ImGui::SetCursorScreenPos(
            {touch.rect.max.x + px(4), touch.rect.centre().y - px(metric::control) / 2});
        if (button({.name = name + ".remove",
                    .icon = icon::close,
                    .look = Look::quiet,
                    .tip = "Take it off this list. Opening the same file again brings the work back."})) {
            request = request::RemoveRecent{recent.work.id};
        }
        ImGui::SetCursorScreenPos(next_row);
        request = touch.clicked ? request::OpenRecent{recent.work.id, recent.work.name} : request;
    }
    return request;
}

} // namespace weightroom
