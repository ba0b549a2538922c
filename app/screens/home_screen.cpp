#include "app/screens/home_screen.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/picture_frame.h"

namespace weightroom {
namespace {

constexpr float column_units = 1120;
constexpr float least_card_units = 280;
constexpr float card_gap_units = 20;
constexpr float card_rounding_units = 10;

/// In a short window the pictures give way, so that the buttons under them stay in view.
float thumbnail_height() {
    return std::clamp(ImGui::GetIO().DisplaySize.y - px(484), px(72), px(232));
}

void draw_loop() {
    for (const Step step : loop_steps) {
        const Rect pill = claim(text_width(title_of(step), Font::strong) + px(28), px(metric::control));
        ImGui::GetWindowDrawList()->AddRectFilled(pill.min, pill.max, faded(colour::accent, 0.13F),
                                                  pill.height() / 2);
        draw_text(pill, title_of(step), {Font::strong, colour::accent_hovered}, Align::centre);
        if (step != loop_steps.back()) {
            ImGui::SameLine();
            draw_text(claim(px(16), pill.height()), "→", {Font::body, colour::disabled}, Align::centre);
            ImGui::SameLine();
        }
    }
}

void draw_drop_zone(Rect rect) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(rect.min, rect.max, packed(hex_colour(0x2A2F3A)), px(card_rounding_units),
                       ImDrawFlags_RoundCornersTop);
    const Rect zone = rect.inset(px(18), px(18));
    if (zone.height() > px(90)) {
        list.AddRect(zone.min, zone.max, colour::control_hovered, px(8), 0, px(1.5F));
    }
    Rect middle = zone.inset(px(8), zone.height() / 2 - px(34));
    draw_text(middle.cut_top(px(44)), icon::model, {Font::title, colour::muted}, Align::centre);
    draw_text(middle, "Drop a rigged model on this card", {Font::small, colour::muted}, Align::centre);
}

void draw_standing(const LessonStanding& standing) {
    Rect row = claim(0, px(20));
    const std::string minutes = fmt::format("{}  {} min", icon::clock, standing.lesson->minutes);
    draw_text(row.cut_left(text_width(minutes, Font::small) + px(16)), minutes, {Font::small, colour::muted});
    if (standing.ever_complete) {
        draw_text(row, fmt::format("{}  Complete", icon::done), {Font::label, colour::good});
    } else if (standing.can_continue) {
        const std::string model =
            standing.latest_model_name.empty() ? "" : " · " + standing.latest_model_name;
        draw_text(row,
                  fmt::format("{} of {} done{}", standing.latest_met.size(), standing.lesson->criteria.size(),
                              model),
                  {Font::label, colour::accent_hovered});
    } else {
        draw_text(row, "Not started", {Font::small, colour::muted});
    }
}

std::optional<Request> card_buttons(const LessonStanding& standing, bool up_next) {
    const Lesson& lesson = *standing.lesson;
    const std::string open_name = "open." + lesson.id;
    const std::string fresh_name = "fresh." + lesson.id;
    const bool finished = standing.latest_met.size() == lesson.criteria.size();
    const char* first_label = lesson.needs_model() ? "Choose a file…" : "Start";
    std::optional<Request> request;
    if (button({.name = open_name,
                .label = !standing.can_continue ? first_label
                         : finished             ? "Review"
                                                : "Continue",
                .look = up_next ? Look::primary : Look::plain,
                .width = standing.can_continue ? share_of_line(2) : room(),
                .height_units = metric::large_control})) {
        request = request::Resume{lesson.id};
    }
    if (standing.can_continue) {
        ImGui::SameLine();
        if (button({.name = fresh_name,
                    .label = lesson.needs_model() ? "Another file…" : "Fresh variant",
                    .icon = lesson.needs_model() ? icon::open : icon::again,
                    .look = Look::quiet,
                    .width = room(),
                    .height_units = metric::large_control,
                    .tip = "Start a new attempt. The earlier one stays in your record."})) {
            request = lesson.needs_model() ? Request(request::ChooseModel{request::Destination::lesson})
                                           : request::Fresh{lesson.id};
        }
    }
    return request;
}

float card_height(const Pack& pack, float width) {
    std::size_t lines = 1;
    for (const auto& lesson : pack.lessons) {
        lines = std::max(lines, wrap_lines(lesson->aim, Font::body, width - 2 * px(metric::padding)).size());
    }
    return thumbnail_height() + px(140) + static_cast<float>(lines) * line_height(Font::body);
}

} // namespace

std::optional<Request> HomeScreen::draw(Rect rect) {
    if (!standings_) {
        standings_ = course_.standings();
    }
    const float margin = std::max(px(28), std::floor((rect.width() - px(column_units)) / 2));
    const Panel panel("home", rect,
                      {margin, std::clamp(std::floor((rect.height() - px(600)) / 2), px(20), px(72))});
    std::optional<Request> request;
    for (const Pack& pack : course_.packs()) {
        if (auto asked = draw_pack(pack)) {
            request = std::move(asked);
        }
    }
    return request;
}

std::optional<Request> HomeScreen::draw_pack(const Pack& pack) {
    paragraph(pack.title, {Font::title});
    paragraph(pack.summary, {Font::reading, colour::prose});
    space(8);
    draw_loop();
    space(20);

    const float gap = px(card_gap_units);
    const int columns = std::max(1, static_cast<int>((room() + gap) / (px(least_card_units) + gap)));
    const float width = std::floor((room() + gap) / static_cast<float>(columns) - gap);
    const ImVec2 size{width, card_height(pack, width)};
    const auto up_next = std::ranges::find(*standings_, false, &LessonStanding::ever_complete);
    std::optional<Request> request;
    int placed = 0;
    for (const LessonStanding& standing : *standings_) {
        if (std::ranges::find(pack.lessons, standing.lesson) == pack.lessons.end()) {
            continue;
        }
        if (placed % columns != 0) {
            ImGui::SameLine(0, gap);
        } else if (placed > 0) {
            space(card_gap_units - metric::gap);
        }
        ++placed;
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        if (auto asked = draw_card(standing, {corner, corner + size},
                                   up_next != standings_->end() && &standing == &*up_next)) {
            request = std::move(asked);
        }
    }
    return request;
}

std::optional<Request> HomeScreen::draw_card(const LessonStanding& standing, Rect rect, bool up_next) {
    const Lesson& lesson = *standing.lesson;
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::card, px(card_rounding_units));
    const Rect picture = Rect(rect).cut_top(thumbnail_height());
    if (lesson.needs_model()) {
        draw_drop_zone(picture);
    } else {
        draw_thumbnail(standing.lesson, picture);
    }
    const Panel panel(lesson.id.c_str(), rect, {px(metric::padding), 0}, false);
    ImGui::SetCursorPosY(picture.height() + px(14));
    draw_text(claim(0, px(26)), lesson.title, {Font::heading});
    paragraph(lesson.aim);
    ImGui::SetCursorPosY(rect.height() - px(metric::padding + metric::large_control + 32));
    draw_standing(standing);
    space(6);
    auto request = card_buttons(standing, up_next);
    if (lesson.needs_model() && ui().input.dropped && !ui().under_dialog &&
        rect.contains(ImGui::GetMousePos())) {
        request = request::OpenModel{*std::exchange(ui().input.dropped, std::nullopt),
                                     request::Destination::lesson};
    }
    return request;
}

HomeScreen::Portrait HomeScreen::portrait_of(const Lesson& lesson) {
    const Rig rig = load_character(lesson, 0, std::nullopt);
    Portrait portrait{.figure = figure_of(rig.mesh, weld(rig.mesh), rig.skeleton, rig.mesh.positions,
                                          std::vector<Affine>(rig.skeleton.size()))};
    const Movement& variant = lesson.variant(0).movements.front();
    portrait.camera =
        variant.camera.value_or(framing_figure({.yaw_degrees = 20, .pitch_degrees = 10}, portrait.figure, 1));
    if (!variant.joint.empty()) {
        portrait.joint = find_joint(rig.skeleton, variant.joint);
    }
    return portrait;
}

void HomeScreen::draw_thumbnail(const std::shared_ptr<const Lesson>& lesson, Rect rect) {
    const auto entry = thumbnails_.try_emplace(lesson->id);
    Thumbnail& thumbnail = entry.first->second;
    if (entry.second) {
        thumbnail.loading.emplace([lesson](Task&) { return portrait_of(*lesson); });
    }
    if (thumbnail.loading && thumbnail.loading->ready()) {
        try {
            thumbnail.portrait = thumbnail.loading->take();
        } catch (const std::exception&) {
            // The card goes without a picture. Opening the lesson says what is wrong.
        }
        thumbnail.loading.reset();
    }
    const float rounding = px(card_rounding_units);
    if (!thumbnail.portrait) {
        ui().busy = ui().busy || thumbnail.loading.has_value();
        ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::control, rounding,
                                                  ImDrawFlags_RoundCornersTop);
        return;
    }
    const Portrait& portrait = *thumbnail.portrait;
    if (thumbnail.canvas.size() != pixels_of(rect)) {
        renderer_.draw({portrait.figure,
                        {},
                        portrait.camera,
                        {.bones = true, .chosen = portrait.joint, .scale = 0.8F * ui().scale}},
                       thumbnail.canvas, pixels_of(rect), Quality::fine);
    }
    draw_canvas(thumbnail.canvas.texture(), rect, rounding, ImDrawFlags_RoundCornersTop);
}

} // namespace weightroom
