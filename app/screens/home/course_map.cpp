#include "app/screens/home/course_map.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/widgets/controls.h"
#include "engine/text.h"
#include "exercises/dealing.h"
#include "exercises/pack_zip.h"

namespace weightroom {
namespace {

/// The narrowest card in which "Finished with help" and a title of three words fit.
constexpr float least_card_units = 156;
constexpr std::size_t few_columns = 3; ///< For a short pack.
constexpr std::size_t most_columns = 5;
constexpr float card_gap_units = 12;
constexpr float least_row_gap_units = 12;
constexpr float most_row_gap_units = 36;
constexpr float card_padding_units = 9;
constexpr float unit_label_units = 20;
constexpr float path_units = 30;
/// A picture gives up no more of its height than this share, to bring the whole map into view.
constexpr float most_cropping = 0.4F;
/// More prerequisites than this are counted, and not listed, on the path.
constexpr std::size_t most_listed = 2;

/// In pixels.
struct Grid {
    std::size_t columns = 1;
    float card_width = 0;
    float picture_height = 0;
    Font title_font = Font::strong;
    float title_height = 0;
    float row_gap = px(least_row_gap_units);
    float label_height = 0; ///< Zero where no lesson has a unit.

    float card_height() const { return picture_height + title_height + px(36); }
    float row_height() const { return label_height + px(path_units) + card_height() + row_gap; }
    std::size_t rows_of(const Pack& pack) const { return (pack.lessons.size() + columns - 1) / columns; }
};

Grid grid_for(const Pack& pack, ImVec2 room) {
    const float gap = px(card_gap_units);
    Grid grid{.columns = std::clamp<std::size_t>(
                  static_cast<std::size_t>((room.x + gap) / (px(least_card_units) + gap)), 1,
                  std::clamp(pack.lessons.size(), few_columns, most_columns))};
    grid.card_width = std::floor((room.x + gap) / static_cast<float>(grid.columns) - gap);
    const auto rows = static_cast<float>(grid.rows_of(pack));
    float widest = 0;
    float widest_if_smaller = 0;
    for (const auto& lesson : pack.lessons) {
        widest = std::max(widest, text_width(lesson->title, Font::strong));
        widest_if_smaller = std::max(widest_if_smaller, text_width(lesson->title, Font::label));
        grid.label_height = lesson->unit.empty() ? grid.label_height : px(unit_label_units);
    }
    // Smaller titles cost the pictures less than a second line does.
    const float line = grid.card_width - 2 * px(card_padding_units);
    grid.title_font = widest > line ? Font::label : Font::strong;
    grid.title_height = line_height(grid.title_font) * (widest_if_smaller > line ? 2.0F : 1.0F);
    const float whole = std::floor(grid.card_width / thumbnail_aspect);
    const float fitting = std::floor((room.y + grid.row_gap) / std::max(rows, 1.0F) - grid.row_height());
    grid.picture_height = fitting >= whole * (1 - most_cropping) ? std::min(whole, fitting) : whole;
    grid.row_gap = std::clamp(grid.row_gap + fitting - whole, grid.row_gap, px(most_row_gap_units));
    return grid;
}

/// A dash for each criterion, lit if the latest attempt meets it.
void draw_criteria(Rect& row, const LessonStanding& standing) {
    for (const Criterion criterion : standing.lesson->criteria) {
        const Rect dash = row.cut_left(px(10)).inset(0, row.height() / 2 - px(2));
        const bool met = std::ranges::count(standing.latest_met, criterion) > 0;
        ImGui::GetWindowDrawList()->AddRectFilled(dash.min, dash.max, met ? colour::accent : colour::disabled,
                                                  px(2));
        row.cut_left(px(3));
    }
    row.cut_left(px(4));
}

void draw_state(Rect row, const LessonStanding& standing) {
    const LessonState state = state_of(standing);
    std::string words = "Not started";
    if (state == LessonState::in_progress) {
        draw_criteria(row, standing);
        words = fmt::format("{} of {} done", standing.latest_met.size(), standing.lesson->criteria.size());
    } else if (state != LessonState::not_started) {
        draw_text(row.cut_left(px(17)), state == LessonState::complete ? icon::done : icon::lifebelt,
                  {Font::small, colour_of(state)});
        words = state == LessonState::complete ? "Complete" : "Finished with help";
    }
    draw_text(row, words, {Font::small, colour_of(state)});
}

/// Words on a dark pill, to be read over any picture.
void draw_badge(Rect pill, std::string_view text, bool hovered = false) {
    const OnPicture dark;
    ImGui::GetWindowDrawList()->AddRectFilled(pill.min, pill.max, faded(colour::bar, 0.82F), px(5));
    draw_text(pill, text, {Font::small, hovered ? colour::accent_hovered : colour::prose}, Align::centre);
}

/// Draws one frame of the map, and keeps what was asked for in it.
class Map {
public:
    Map(Grid grid, std::span<const LessonStanding> standings, const LessonStanding* next,
        Thumbnails& thumbnails)
        : grid_(grid), standings_(standings), next_(next), thumbnails_(thumbnails) {}

    /// `pack` is one pack's part of the standings.
    void draw_pack(std::span<const LessonStanding> pack, ImVec2 corner) {
        pack_ = pack;
        const ImVec2 pitch{grid_.card_width + px(card_gap_units), grid_.row_height()};
        for (std::size_t index = 0; index < pack.size(); ++index) {
            const std::size_t row = index / grid_.columns;
            const ImVec2 at = corner + ImVec2(pitch.x * static_cast<float>(index % grid_.columns),
                                              pitch.y * static_cast<float>(row));
            Rect cell{at, at + ImVec2(grid_.card_width, pitch.y - grid_.row_gap)};
            draw_unit(index, cell.cut_top(grid_.label_height));
            draw_stop(index, cell.cut_top(px(path_units)));
            draw_card(pack[index], cell);
        }
    }

    std::optional<Request> request;

private:
    bool ends_row(std::size_t index) const { return (index + 1) % grid_.columns == 0; }
    bool ends_unit(std::size_t index) const {
        return index + 1 == pack_.size() || pack_[index + 1].lesson->unit != pack_[index].lesson->unit;
    }

    /// Over the first of its lessons, and again where it runs on into another row.
    void draw_unit(std::size_t index, Rect rect) const {
        const std::string& unit = pack_[index].lesson->unit;
        const bool starts = index == 0 || ends_unit(index - 1);
        if (unit.empty() || (!starts && !ends_row(index - 1))) {
            return;
        }
        for (std::size_t last = index; !ends_unit(last) && !ends_row(last); ++last) {
            rect.max.x += grid_.card_width + px(card_gap_units);
        }
        draw_text(rect, starts ? unit : unit + ", continued",
                  {starts ? Font::label : Font::small, starts ? colour::text : colour::muted});
    }

    /// The lesson's numbered place on the path, and the path on to the next, which is dotted between units.
    void draw_stop(std::size_t index, Rect rect) const {
        const LessonStanding& standing = pack_[index];
        const LessonState state = state_of(standing);
        const bool finished = state >= LessonState::with_help;
        const bool next = &standing == next_;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        rect.cut_bottom(px(4));
        const Rect stop = rect.cut_left(px(24));
        const ImU32 fill = finished ? colour_of(state) : next ? colour::accent : colour::control;
        list.AddCircleFilled(stop.centre(), px(11.5F), fill, 32);
        draw_text(stop, std::to_string(index + 1),
                  {Font::label, finished || next ? colour::on_accent : colour_of(state)}, Align::centre);
        rect.cut_left(px(6));
        if (const std::string advice = short_advice(standing); !advice.empty()) {
            draw_text(rect.cut_left(std::min(rect.width(), text_width(advice, Font::small) + px(6))), advice,
                      {Font::small, colour::muted});
        }
        if (index + 1 == pack_.size()) {
            return;
        }
        const float end = rect.max.x + (ends_row(index) ? 0 : px(card_gap_units - 6));
        const float dash = ends_unit(index) ? px(3) : end - rect.min.x;
        const float y = std::round(rect.centre().y);
        const int dashes = dash > 0 ? static_cast<int>((end - rect.min.x + dash) / (2 * dash) + 0.01F) : 0;
        for (int count = 0; count < dashes; ++count) {
            const float x = rect.min.x + 2 * dash * static_cast<float>(count);
            list.AddRectFilled({x, y - px(1)}, {x + dash, y + px(1)},
                               finished ? faded(colour_of(state), 0.6F) : colour::control_hovered);
        }
    }

    /// By their numbers. The card's tooltip has their titles.
    std::string short_advice(const LessonStanding& standing) const {
        if (standing.can_continue) {
            return "";
        }
        const auto advised = advised_first(pack_, *standing.lesson);
        if (advised.size() > most_listed) {
            return fmt::format("best after {} others", advised.size());
        }
        std::string numbers;
        for (const LessonStanding* earlier : advised) {
            numbers +=
                fmt::format("{}{}", numbers.empty() ? "best after " : ", ", earlier - pack_.data() + 1);
        }
        return numbers;
    }

    std::string tip_for(const LessonStanding& standing) const {
        const Lesson& lesson = *standing.lesson;
        std::string tip = lesson.aim;
        if (standing.can_continue) {
            tip += standing.latest_model_name.empty() ? "\n" : "\n\nOn " + standing.latest_model_name;
            for (const Criterion criterion : lesson.criteria) {
                const bool met = std::ranges::count(standing.latest_met, criterion) > 0;
                tip += fmt::format("\n{}  {}", met ? icon::done : icon::to_do, title_of(criterion));
            }
        } else if (const std::string advice = advice_on(standings_, lesson); !advice.empty()) {
            tip += "\n\n" + advice + " Nothing is locked, so you can start now.";
        }
        return lesson.needs_model() ? tip + "\n\nYou can drop a rigged model on this card." : tip;
    }

    void draw_card(const LessonStanding& standing, Rect rect) {
        const Lesson& lesson = *standing.lesson;
        const auto namesake = std::ranges::find_if(
            standings_, [&](const LessonStanding& one) { return one.lesson->id == lesson.id; });
        const std::string name = &*namesake == &standing ? lesson.id : full_id(lesson);
        // First, so that it takes the pointer from the card under it.
        Touch again;
        if (standing.can_continue) {
            ImGui::SetCursorScreenPos({rect.max.x - px(32), rect.min.y + px(6)});
            again = touch_area("fresh." + name, {px(26), px(26)},
                               lesson.needs_model()
                                   ? "Start again on another file. This attempt stays in your record."
                                   : "Start a fresh variant. This attempt stays in your record.");
        }
        ImGui::SetCursorScreenPos(rect.min);
        const Touch touch = touch_area("open." + name, rect.size(), again.hovered ? "" : tip_for(standing));
        draw_face(standing, rect, touch.hovered && !again.hovered);
        if (standing.can_continue) {
            draw_badge(again.rect, lesson.needs_model() ? icon::open : icon::again, again.hovered);
        }
        if (again.clicked) {
            request = fresh_request(lesson);
        } else if (touch.clicked) {
            request = request::Resume{full_id(lesson)};
        } else if (lesson.needs_model() && ui().input.dropped && !ui().under_dialog &&
                   !looks_like_pack(*ui().input.dropped) && rect.contains(ImGui::GetMousePos())) {
            request = request::OpenModel{*std::exchange(ui().input.dropped, std::nullopt),
                                         request::Destination::lesson};
        }
        ui().cursor = touch.hovered ? Cursor::hand : ui().cursor;
    }

    void draw_face(const LessonStanding& standing, Rect rect, bool hovered) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const float rounding = px(thumbnail_rounding_units);
        list.AddRectFilled(rect.min, rect.max, hovered ? colour::control : colour::card, rounding);
        Rect words = rect;
        Rect picture = words.cut_top(grid_.picture_height);
        thumbnails_.draw(standing.lesson, picture, ThumbnailUse::on_map, ImDrawFlags_RoundCornersTop);
        const std::string minutes = fmt::format("{} min", standing.lesson->minutes);
        draw_badge(picture.inset(px(6), px(6))
                       .cut_bottom(px(19))
                       .cut_right(text_width(minutes, Font::small) + px(12)),
                   minutes);
        words = words.inset(px(card_padding_units), px(8));
        draw_state(words.cut_bottom(px(18)), standing);
        const std::string_view title = standing.lesson->title;
        const Font font = grid_.title_font;
        const std::size_t split = wrap_lines(title, font, words.width()).front().size();
        draw_text(words.cut_top(line_height(font)), trimmed(title.substr(0, split)), {font});
        draw_text(words.cut_top(line_height(font)), title.substr(split), {font});
        if (&standing == next_ || hovered) {
            list.AddRect(rect.min, rect.max, &standing == next_ ? colour::accent : colour::disabled, rounding,
                         0, px(1.5F));
        }
    }

    Grid grid_;
    std::span<const LessonStanding> standings_;
    std::span<const LessonStanding> pack_;
    const LessonStanding* next_;
    Thumbnails& thumbnails_;
};

} // namespace

ImU32 colour_of(LessonState state) {
    const std::array colours{colour::muted, colour::accent_hovered, colour::warning, colour::good};
    return colours[static_cast<std::size_t>(state)];
}

Request fresh_request(const Lesson& lesson) {
    return lesson.needs_model() ? Request(request::ChooseModel{request::Destination::lesson})
                                : request::Fresh{full_id(lesson)};
}

std::string advice_on(std::span<const LessonStanding> standings, const Lesson& lesson) {
    const std::vector<const LessonStanding*> advised = advised_first(standings, lesson);
    std::string advice;
    for (const LessonStanding* earlier : advised) {
        advice += fmt::format("{}“{}”",
                              advice.empty()              ? "Best after "
                              : earlier == advised.back() ? " and "
                                                          : ", ",
                              earlier->lesson->title);
    }
    return advice.empty() ? advice : advice + ".";
}

std::optional<Request> draw_course_map(Rect rect, const Pack& pack, std::span<const LessonStanding> standings,
                                       const LessonStanding* next, Thumbnails& thumbnails) {
    // The scroll bar has the margin at the right, so that the cards are the same with it and without.
    const ImVec2 margin{px(4), px(12)};
    const Grid grid = grid_for(pack, rect.inset(margin.x, margin.y).size() - ImVec2(px(18), 0));
    const Panel panel(pack.id.c_str(), rect, margin);
    Map map(grid, standings, next, thumbnails);
    const auto first = std::ranges::find_if(
        standings, [&](const LessonStanding& standing) { return standing.lesson->pack == pack.id; });
    map.draw_pack({first, pack.lessons.size()}, ImGui::GetCursorScreenPos());
    return map.request;
}

} // namespace weightroom
