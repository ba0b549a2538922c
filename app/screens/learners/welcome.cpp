#include "app/screens/learners/welcome.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/bars.h"
#include "app/screens/learners/parts.h"
#include "app/widgets/utf8.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// The lesson that has an arm lifted soonest. A pack without it starts at its first.
constexpr std::string_view first_lesson = "shoulder";
constexpr float sheet_rounding_units = 14;
constexpr float learner_row_units = 54;
/// A longer list than this scrolls, and can be filtered.
constexpr std::size_t most_learners_in_view = 6;

/// A card of this size in the middle of the screen.
Rect draw_sheet(Rect screen, float width_units, float height_units) {
    const Rect sheet = screen.inset(std::max(px(8), std::floor((screen.width() - px(width_units)) / 2)),
                                    std::max(px(8), std::floor((screen.height() - px(height_units)) / 2)));
    ImGui::GetWindowDrawList()->AddRectFilled(sheet.min, sheet.max, colour::card, px(sheet_rounding_units));
    return sheet;
}

bool track_row(Track track, bool chosen) {
    const Touch touch =
        touch_area(fmt::format("welcome.track.{}", name_of(track)), {0, px(52)},
                   "Every track has the same lessons, each with a paragraph for you (↑ and ↓)");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(touch.rect.min, touch.rect.max,
                       chosen          ? faded(colour::accent, 0.14F)
                       : touch.hovered ? colour::control_hovered
                                       : colour::control,
                       px(8));
    if (chosen) {
        list.AddRect(touch.rect.min, touch.rect.max, colour::accent, px(8));
    }
    Rect row = touch.rect.inset(px(10), px(6));
    const ImU32 ink = chosen ? colour::accent_hovered : colour::muted;
    draw_text(row.cut_left(px(28)), icon_of(track), {Font::reading, ink}, Align::centre);
    draw_text(row.cut_right(px(22)), chosen ? icon::chosen : icon::to_do, {Font::body, ink}, Align::centre);
    row.cut_left(px(10));
    draw_text(row.cut_top(px(21)), title_of(track), {Font::strong});
    draw_text(row, promise_of(track), {Font::small, chosen ? colour::prose : colour::muted});
    return touch.clicked;
}

bool learner_row(const progress::LearnerSummary& learner) {
    const Touch touch = touch_area("learner." + learner.name, {0, px(learner_row_units - metric::gap)},
                                   "Go on as " + learner.name);
    ImGui::GetWindowDrawList()->AddRectFilled(
        touch.rect.min, touch.rect.max, touch.hovered ? colour::control_hovered : colour::control, px(8));
    Rect row = touch.rect.inset(px(10), px(4));
    draw_avatar(row.cut_left(px(34)), learner.name);
    draw_text(row.cut_right(px(22)), icon::next,
              {Font::small, touch.hovered ? colour::text : colour::disabled}, Align::centre);
    row.cut_left(px(12));
    draw_text(row.cut_top(px(21)), learner.name, {Font::strong});
    const auto track = value_named(all_tracks, learner.track);
    draw_text(row,
              fmt::format("{}{}{}", track ? title_of(*track) : "", track ? " · " : "",
                          learner.attempts == 0 ? "No attempts yet"
                                                : counted(learner.attempts, "attempt", "attempts")),
              {Font::small, colour::muted});
    return touch.clicked;
}

} // namespace

Welcome::Welcome(progress::Store& store, const Pack& pack, Renderer& renderer, bool can_go_back)
    : store_(store), pack_(pack), thumbnails_(renderer), can_go_back_(can_go_back) {
    for (const auto& lesson : pack.lessons) {
        lesson_ = !lesson_ || lesson->id == first_lesson ? lesson : lesson_;
    }
}

Answer Welcome::draw(Rect rect) {
    Rect sheet = draw_sheet(rect, 900, 456);
    draw_course(sheet.cut_left(px(392)));
    const Answer answer = draw_form(sheet);
    if (answer == Answer::yes) {
        progress::add_learner(store_, name(), {{track_key, std::string(name_of(track_))}});
    }
    return answer;
}

void Welcome::draw_course(Rect rect) {
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::bar, px(sheet_rounding_units),
                                              ImDrawFlags_RoundCornersLeft);
    const Panel panel("course", rect, {px(28), px(28)}, false);
    Rect brand = claim(0, px(30));
    draw_logo(brand.cut_left(px(28)));
    brand.cut_left(px(10));
    draw_text(brand, "Weightroom", {Font::heading});
    space(12);
    if (lesson_) {
        thumbnails_.draw(lesson_, claim(0, std::floor(room() / thumbnail_aspect)), ThumbnailUse::large);
        space(12);
    }
    paragraph(pack_.title, {Font::strong});
    paragraph(pack_.summary);
}

Answer Welcome::draw_form(Rect rect) {
    const Panel panel("form", rect, {px(36), px(24)});
    paragraph(can_go_back_ ? "A new learner" : "Welcome", {Font::title});
    space(6);
    if (take_key(Key::up)) {
        track_ = all_tracks[(static_cast<std::size_t>(track_) + all_tracks.size() - 1) % all_tracks.size()];
    } else if (take_key(Key::down)) {
        track_ = all_tracks[(static_cast<std::size_t>(track_) + 1) % all_tracks.size()];
    }
    section_label("Your name");
    text_box({.name = "welcome.name", .placeholder = "As it should appear on your portfolio"}, name_);
    const std::string why_not = progress::why_not_name(store_, name());
    if (!why_not.empty() && (tried_ || !name().empty())) {
        paragraph(name().empty() ? "Type your name first." : why_not, {Font::small, colour::warning});
    } else {
        paragraph("Your work is saved under it, on this machine only.", {Font::small, colour::muted});
    }
    space(10);
    draw_tracks();
    space(12);
    if (can_go_back_) {
        if (button({.name = "welcome.back",
                    .label = "Back",
                    .width = px(96),
                    .height_units = metric::large_control,
                    .tip = "Add nobody (Esc)"}) ||
            take_key(Key::escape)) {
            return Answer::no;
        }
        ImGui::SameLine();
    }
    const bool pressed = button({.name = "welcome.start",
                                 .label = "Start",
                                 .icon = icon::next,
                                 .look = Look::primary,
                                 .width = room(),
                                 .height_units = metric::large_control,
                                 .tip = "Go straight to a character (Enter)"}) ||
                         take_key(Key::enter);
    tried_ = tried_ || pressed;
    return pressed && why_not.empty() ? Answer::yes : Answer::none;
}

void Welcome::draw_tracks() {
    section_label("Your track, which you can change at any time");
    for (const Track track : all_tracks) {
        track_ = track_row(track, track == track_) ? track : track_;
    }
}

std::optional<std::string> LearnerList::draw(Rect rect) {
    const bool long_list = learners_.size() > most_learners_in_view;
    const float rows = static_cast<float>(std::min(learners_.size(), most_learners_in_view));
    Rect sheet =
        draw_sheet(rect, 480, 186 + rows * learner_row_units + (long_list ? 44 : 0)).inset(px(32), px(24));
    std::optional<std::string> picked;
    {
        const Panel footer("footer", sheet.cut_bottom(px(metric::large_control)), {0, 0}, false);
        if (button({.name = "learners.add",
                    .label = "Someone new",
                    .icon = icon::add_person,
                    .look = Look::quiet,
                    .width = room(),
                    .height_units = metric::large_control,
                    .tip = "Add a learner, with a course of their own"})) {
            picked = "";
        }
    }
    sheet.cut_bottom(px(8));
    const Panel panel("learners", sheet, {0, 0}, false);
    paragraph("Who is learning?", {Font::title});
    paragraph("Each learner's work is kept apart.", {Font::body, colour::muted});
    space(12);
    if (long_list) {
        text_box({.name = "learners.filter", .placeholder = "Type to find your name"}, filter_);
        space(4);
    }
    const Panel list("list", {ImGui::GetCursorScreenPos(), sheet.max}, {0, 0});
    std::vector<std::string_view> found;
    for (const progress::LearnerSummary& learner : learners_) {
        if (contains_loosely(learner.name, trimmed(filter_.text()))) {
            found.push_back(learner.name);
            picked = learner_row(learner) ? learner.name : picked;
        }
    }
    if (found.empty()) {
        paragraph("Nobody here has that name. Type less of it, or add someone new.");
    } else if (found.size() == 1 && take_key(Key::enter)) {
        picked = found.front();
    }
    return picked;
}

} // namespace weightroom
