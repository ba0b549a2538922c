#include "app/screens/home/home_screen.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/installed_packs.h"
#include "app/review_queue.h"
#include "app/screens/home/course_map.h"
#include "app/widgets/page_parts.h"
#include "engine/text.h"
#include "exercises/dealing.h"
#include "progress/drills.h"

namespace weightroom {
namespace {

/// A wider window gets margins, and not ever larger pictures.
constexpr float widest_units = 1760;
/// A taller one gets some room at the top.
constexpr float usual_height_units = 720;
constexpr float errand_units = 62;
constexpr float side_gap_units = 10;
/// A picture that is any lower shows nothing, and is left out.
constexpr float least_picture_units = 72;

/// A small card with one thing to do. It is all one button.
struct Errand {
    std::string_view name;
    const char* icon = "";
    std::string title;
    std::string detail;
    std::string tip;
    bool due = false;
};

bool draw_errand(Rect rect, const Errand& errand) {
    ImGui::SetCursorScreenPos(rect.min);
    const Touch touch = touch_area(errand.name, rect.size(), errand.tip);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(rect.min, rect.max, touch.hovered ? colour::control : colour::card,
                       px(thumbnail_rounding_units));
    Rect row = rect.inset(px(12), px(11));
    const Rect disc = row.cut_left(px(34));
    list.AddCircleFilled(disc.centre(), px(17), errand.due ? faded(colour::accent, 0.18F) : colour::panel,
                         32);
    draw_text(disc, errand.icon, {Font::body, errand.due ? colour::accent_hovered : colour::muted},
              Align::centre);
    row.cut_left(px(10));
    Rect top = row.cut_top(px(21));
    draw_text(top.cut_right(px(12)), icon::next,
              {Font::small, errand.due ? colour::accent_hovered : colour::disabled});
    draw_text(top, errand.title, {Font::strong});
    draw_text(row, errand.detail, {Font::small, colour::muted});
    ui().cursor = touch.hovered ? Cursor::hand : ui().cursor;
    return touch.clicked;
}

Errand review_errand(const DueReviews& reviews) {
    Errand errand{.name = "home.review",
                  .icon = icon::review,
                  .title = "No reviews due",
                  .detail = "Finish a lesson to get cards",
                  .tip = "A lesson's cards return just as you would forget them",
                  .due = reviews.count() > 0};
    if (errand.due) {
        errand.title = counted(reviews.count(), "review due", "reviews due");
        errand.detail = "Answer from memory";
    } else if (reviews.next()) {
        errand.detail = "Next: " + date_in_words(*reviews.next());
    }
    return errand;
}

Errand check_errand(const progress::CheckScores& scores, bool course_finished) {
    Errand errand{
        .name = "home.check",
        .icon = icon::eye,
        .title = "Check your eye",
        .detail = "Ten rounds, before the course",
        .tip =
            "Ten rounds of “what is wrong here?”. Take them before the course and again after it, to see "
            "what you have gained.",
        .due = !scores.before || scores.answered > 0 || (course_finished && !scores.after)};
    if (scores.answered > 0) {
        errand.title = "Finish the check";
        errand.detail = fmt::format("{} of {} rounds answered", scores.answered, progress::check_rounds);
    } else if (const auto gain = scores.gain()) {
        errand.title = *gain == 0 ? "Check: no change"
                                  : fmt::format("Check: {} {}", *gain > 0 ? "up" : "down", std::abs(*gain));
        errand.detail = fmt::format("{} before, {} after, of {}", scores.before->right, scores.after->right,
                                    progress::check_rounds);
        errand.tip = "Take the ten rounds once more. The latest score is the one that is compared.";
    } else if (scores.before) {
        errand.title = fmt::format("Check: {} of {} before", scores.before->right, progress::check_rounds);
        errand.detail = course_finished ? "Take it again, for your gain" : "Take it again after the course";
    }
    return errand;
}

/// The pack's title, and a bar with a piece for each of its lessons.
void draw_pack_progress(Rect& side, const Pack& pack, std::span<const LessonStanding> standings,
                        float button_width) {
    ImGui::SetCursorScreenPos(side.min);
    Rect title = side.cut_top(px(40));
    title.cut_right(button_width + px(metric::gap));
    draw_text(title, pack.title,
              {text_width(pack.title, Font::title) > title.width() ? Font::heading : Font::title});
    ImGui::Dummy(title.size());
    tooltip(pack.summary);
    std::vector<LessonState> states;
    int minutes = 0;
    for (const LessonStanding& standing : standings) {
        if (standing.lesson->pack == pack.id) {
            states.push_back(state_of(standing));
            minutes += states.back() < LessonState::with_help ? standing.lesson->minutes : 0;
        }
    }
    Rect words = side.cut_top(px(22));
    draw_text(
        words,
        fmt::format("{} of {} complete", std::ranges::count(states, LessonState::complete), states.size()),
        {Font::small, colour::prose});
    if (minutes > 0) {
        draw_text(words,
                  minutes < 60 ? fmt::format("{} min to go", minutes)
                               : fmt::format("{} h {} min to go", minutes / 60, minutes % 60),
                  {Font::small, colour::muted}, Align::right);
    }
    side.cut_top(px(3));
    const Rect bar = side.cut_top(px(5));
    const float pitch = (bar.width() + px(2)) / static_cast<float>(std::max<std::size_t>(states.size(), 1));
    for (std::size_t index = 0; index < states.size(); ++index) {
        const float left = bar.min.x + pitch * static_cast<float>(index);
        ImGui::GetWindowDrawList()->AddRectFilled(
            {std::round(left), bar.min.y}, {std::round(left + pitch) - px(2), bar.max.y},
            states[index] == LessonState::not_started ? colour::control_hovered : colour_of(states[index]),
            px(2));
    }
    side.cut_top(px(16));
}

/// What the Continue card says and does.
struct Way {
    std::string_view label;
    std::string title;
    std::string text;
    std::string note;
    std::string_view button;
    Request request;
};

Way way_to(const LessonStanding* next, std::span<const LessonStanding> standings) {
    if (next == nullptr) {
        return {"Every lesson is complete",
                "Keep your eye in",
                "Drills never run out, and get subtler as you improve.",
                "",
                "Go to Drills",
                request::ShowTab{Tab::drills}};
    }
    const Lesson& lesson = *next->lesson;
    if (under_way(*next)) {
        const auto unmet = std::ranges::find_if(lesson.criteria, [&](Criterion criterion) {
            return std::ranges::count(next->latest_met, criterion) == 0;
        });
        const std::string note = fmt::format("{} of {} done · next: {}", next->latest_met.size(),
                                             lesson.criteria.size(), title_of(*unmet));
        return {"Where you left off", lesson.title,
                lesson.aim,           note,
                "Continue",           request::Resume{full_id(lesson)}};
    }
    if (next->can_continue) {
        return {"Once more, unaided", lesson.title,         lesson.aim, "You finished this one with help.",
                "Start afresh",       fresh_request(lesson)};
    }
    const bool begun = std::ranges::any_of(standings, &LessonStanding::can_continue);
    return {begun ? "Up next" : "Start here",
            lesson.title,
            lesson.aim,
            advice_on(standings, lesson),
            begun ? "Continue" : "Start",
            request::Resume{full_id(lesson)}};
}

/// With the gap under it.
float height_of(std::string_view text, Font font, float width) {
    return text.empty() ? 0 : wrapped_height(text, font, width) + px(metric::gap);
}

/// Takes what it needs from the top of `side`. Where that is short the picture gives way, then the note, and
/// then the text.
std::optional<Request> draw_way(Rect& side, const Way& way, const LessonStanding* next,
                                Thumbnails& thumbnails) {
    const float padding = px(14);
    const float width = side.width() - 2 * padding;
    float height = height_of(way.label, Font::label, width) + height_of(way.title, Font::heading, width) +
                   px(metric::large_control + 6) + 2 * padding;
    const auto fit_in = [&](float more) {
        const bool fits = more > 0 && height + more <= side.height();
        height += fits ? more : 0;
        return fits;
    };
    const bool with_text = fit_in(height_of(way.text, Font::body, width));
    const bool with_note = fit_in(height_of(way.note, Font::small, width));
    float picture = std::min(side.height() - height, std::floor(side.width() / thumbnail_aspect));
    picture = next == nullptr || picture < px(least_picture_units) ? 0 : picture;
    Rect card = side.cut_top(height + picture);
    ImGui::GetWindowDrawList()->AddRectFilled(card.min, card.max, colour::card, px(thumbnail_rounding_units));
    if (picture > 0) {
        thumbnails.draw(next->lesson, card.cut_top(picture), ThumbnailUse::large,
                        ImDrawFlags_RoundCornersTop);
    }
    card = card.inset(padding, padding);
    ImGui::SetCursorScreenPos(card.cut_bottom(px(metric::large_control)).min);
    const bool pressed = button({.name = "home.continue",
                                 .label = way.button,
                                 .icon = icon::play,
                                 .look = Look::primary,
                                 .width = width,
                                 .height_units = metric::large_control,
                                 .tip = way.title + " (Ctrl+Enter)"}) ||
                         (ui().input.held.ctrl && take_key(Key::enter));
    const Panel panel("way", card, {0, 0}, false);
    paragraph(way.label, {Font::label, colour::accent_hovered});
    paragraph(way.title, {Font::heading});
    if (with_text) {
        paragraph(way.text);
    }
    if (with_note) {
        paragraph(way.note, {Font::small, colour::muted});
    }
    return pressed ? std::optional(way.request) : std::nullopt;
}

/// Where to go on in a pack that the learner has turned to, or else `usual`.
const LessonStanding* next_in(const Pack& pack, std::span<const LessonStanding> standings,
                              const LessonStanding* usual) {
    const auto is_in = [&](const LessonStanding& standing) { return standing.lesson->pack == pack.id; };
    const auto first = std::ranges::find_if(standings, is_in);
    const LessonStanding* next = up_next({first, std::find_if_not(first, standings.end(), is_in)}, "");
    return next != nullptr ? next : usual;
}

/// A tab for each pack, or a menu when they would not fit. Returns the one that was clicked.
std::optional<std::size_t> draw_pack_tabs(Rect row, const std::vector<Pack>& packs, std::size_t shown) {
    std::vector<std::string> titles;
    float width = 0;
    for (const Pack& pack : packs) {
        titles.push_back(pack.title);
        width += width_of({.label = pack.title}) + px(metric::gap);
    }
    ImGui::SetCursorScreenPos(row.min);
    if (width > row.width()) {
        return dropdown({.name = "home.pack",
                         .options = titles,
                         .chosen = shown,
                         .width = px(320),
                         .tip = "The pack whose lessons are shown"});
    }
    std::optional<std::size_t> clicked;
    for (std::size_t index = 0; index < packs.size(); ++index) {
        const Pack& pack = packs[index];
        if (button({.name = "home.pack." + pack.id,
                    .label = pack.title,
                    .on = index == shown,
                    .tip = pack.summary.empty() ? "Show the lessons of this pack" : pack.summary})) {
            clicked = index;
        }
        ImGui::SameLine();
    }
    return clicked;
}

} // namespace

struct HomeScreen::Contents {
    Contents(Course& learners_course, Renderer& painter)
        : course(learners_course), renderer(painter), thumbnails(painter) {}

    Course& course;
    Renderer& renderer;
    Thumbnails thumbnails;
    bool damaged_pack = !installed_packs().damaged.empty();
    bool fresh = false;
    std::vector<LessonStanding> standings;
    progress::CheckScores scores;
    std::size_t shown = 0; ///< The pack on the map.

    std::optional<Request> draw_side(Rect side, const LessonStanding* next, const DueReviews& reviews);
};

HomeScreen::HomeScreen(Course& course, Renderer& renderer)
    : contents_(std::make_unique<Contents>(course, renderer)) {}

HomeScreen::~HomeScreen() = default;

void HomeScreen::forget_packs() {
    contents_ = std::make_unique<Contents>(contents_->course, contents_->renderer);
}

void HomeScreen::refresh() {
    contents_->fresh = false;
}

std::optional<Request> HomeScreen::Contents::draw_side(Rect side, const LessonStanding* next,
                                                       const DueReviews& reviews) {
    const Pack& pack = course.packs()[shown];
    const Button manage{.name = "home.packs",
                        .label = "Packs",
                        .icon = damaged_pack ? icon::alert : icon::plus,
                        .look = Look::quiet,
                        .tip = damaged_pack ? "An installed pack is damaged. See which, and mend it."
                                            : "Install, update or remove a pack of lessons"};
    ImGui::SetCursorScreenPos({side.max.x - width_of(manage), side.min.y + px(20 - metric::control / 2)});
    const bool manages = button(manage);
    draw_pack_progress(side, pack, standings, width_of(manage));
    const float errands = 2 * px(errand_units + side_gap_units);
    side.max.y -= errands;
    std::optional<Request> request = draw_way(side, way_to(next, standings), next, thumbnails);
    side.max.y += errands;
    side.cut_top(px(side_gap_units));
    if (draw_errand(side.cut_top(px(errand_units)), review_errand(reviews))) {
        request = request::ShowTab{Tab::review};
    }
    side.cut_top(px(side_gap_units));
    // The lesson on a model of one's own can wait, for not everyone has one.
    const bool finished = std::ranges::all_of(standings, [](const LessonStanding& standing) {
        return state_of(standing) >= LessonState::with_help || standing.lesson->needs_model();
    });
    if (draw_errand(side.cut_top(px(errand_units)), check_errand(scores, finished))) {
        request = request::TakeCheck{};
    }
    side.cut_top(px(18));
    if (side.height() >= height_of(pack.summary, Font::body, side.width())) {
        const Panel panel("summary", side, {0, 0}, false);
        paragraph(pack.summary, {Font::body, colour::muted});
    }
    return manages ? request::InstallPack{} : request;
}

std::optional<Request> HomeScreen::draw(Rect rect, const DueReviews& reviews) {
    Contents& home = *contents_;
    const std::vector<Pack>& packs = home.course.packs();
    const bool arriving = !home.fresh;
    if (arriving) {
        home.standings = home.course.standings();
        home.scores =
            using_store([&] { return progress::check_scores(home.course.store(), home.course.learner()); });
        home.fresh = true;
    }
    const LessonStanding* next = up_next(home.standings, home.course.setting(last_lesson_key).value_or(""));
    if (arriving && next != nullptr) {
        home.shown =
            static_cast<std::size_t>(std::ranges::find(packs, next->lesson->pack, &Pack::id) - packs.begin());
    }
    rect = rect.inset(std::max(0.0F, std::floor((rect.width() - px(widest_units)) / 2)), 0);
    rect.cut_top(std::clamp(std::floor((rect.height() - px(usual_height_units)) / 8), 0.0F, px(64)));
    rect.cut_left(px(24));
    const Rect side = rect.cut_left(std::clamp(std::floor(rect.width() * 0.21F), px(272), px(360)));
    rect.cut_left(px(26));
    if (next != nullptr && next->lesson->pack != packs[home.shown].id) {
        next = next_in(packs[home.shown], home.standings, next);
    }
    const auto from_side = home.draw_side(side.inset(0, px(18)), next, reviews);
    rect.cut_top(px(packs.size() > 1 ? 18 : 6));
    if (packs.size() > 1) {
        const Rect tabs = rect.cut_top(px(metric::control)).inset(px(4), 0);
        home.shown = draw_pack_tabs(tabs, packs, home.shown).value_or(home.shown);
    }
    const auto from_map = draw_course_map(rect, packs[home.shown], home.standings, next, home.thumbnails);
    return from_side ? from_side : from_map;
}

} // namespace weightroom
