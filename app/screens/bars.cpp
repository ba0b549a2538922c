#include "app/screens/bars.h"

#include <algorithm>

#include "app/screens/learners/parts.h"
#include "exercises/dealing.h"

namespace weightroom {
namespace {

/// In units: the most that the learner's name and the open lesson's get before other things give way.
constexpr float longest_name = 150;
constexpr float usual_lesson_tab = 190;
constexpr float tab_padding = 11;

struct FixedTab {
    Tab tab;
    const char* name;
    const char* label;
    const char* tip;
};

constexpr std::array<FixedTab, 8> fixed_tabs{{
    {Tab::course, "tab.course", "Course", "The lessons, and how far you are"},
    {Tab::gallery, "tab.gallery", "Gallery", "Each kind of fault, broken and fixed side by side"},
    {Tab::drills, "tab.drills", "Drills", "Quick rounds of “what is wrong here?”"},
    {Tab::review, "tab.review", "Review", "Reflection cards, as they fall due"},
    {Tab::portfolio, "tab.portfolio", "Portfolio", "Your attempts, pictures and results"},
    {Tab::sandbox, "tab.sandbox", "Sandbox", "Any character, with every tool and no marking"},
    {Tab::author, "tab.author", "Author", "For instructors: write a pack of lessons on your own characters"},
    {Tab::grading, "tab.class", "Class", "For instructors: grade hand-ins, and see how the class did"},
}};

/// The number on a tab. Empty for none.
std::string badge_of(const TopBar& bar, Tab tab) {
    return tab != Tab::review || bar.reviews_due == 0 ? "" : std::to_string(bar.reviews_due);
}

float badge_width(std::string_view badge) {
    return badge.empty() ? 0 : std::max(px(18), text_width(badge, Font::label) + px(10));
}

float tab_width(std::string_view label, std::string_view badge = {}) {
    return std::ceil(text_width(label, Font::strong)) + 2 * px(tab_padding) +
           (badge.empty() ? 0 : badge_width(badge) + px(5));
}

bool screen_tab(Rect& bar, const FixedTab& spec, bool current, std::string_view badge = {}) {
    const Rect rect = bar.cut_left(std::min(tab_width(spec.label, badge), std::max(bar.width(), 1.0F)));
    ImGui::SetCursorScreenPos(rect.min);
    const Touch touch = touch_area(spec.name, rect.size(), spec.tip);
    Rect inside = rect.inset(px(tab_padding), 0);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (current) {
        list.AddRectFilled({inside.min.x, inside.max.y - px(2)}, inside.max, colour::accent);
    }
    if (!badge.empty()) {
        const Rect pill = inside.cut_right(badge_width(badge)).inset(0, inside.height() / 2 - px(9));
        list.AddRectFilled(pill.min, pill.max, colour::accent, pill.height() / 2);
        draw_text(pill, badge, {Font::label, colour::on_accent}, Align::centre);
    }
    draw_text(inside, spec.label, {Font::strong, current || touch.hovered ? colour::text : colour::muted});
    return touch.clicked;
}

bool button_at_right(Rect& bar, Button spec) {
    spec.look = Look::quiet;
    const Rect rect = bar.cut_right(width_of(spec) + px(2));
    ImGui::SetCursorScreenPos({rect.min.x, rect.centre().y - px(metric::control) / 2});
    return button(spec);
}

/// Returns where it is, if it was clicked.
std::optional<Rect> learner_button(Rect& bar, std::string_view name, float name_width) {
    const Rect rect = bar.cut_right(name_width + px(58)).inset(0, (bar.height() - px(metric::control)) / 2);
    ImGui::SetCursorScreenPos(rect.min);
    const Touch touch = touch_area("learner", rect.size(),
                                   std::string(name) + ": change track, rename, export, or switch learner");
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, touch.hovered ? colour::control : 0,
                                              px(metric::rounding));
    Rect inside = rect.inset(px(7), 0);
    draw_avatar(inside.cut_left(px(22)), name);
    draw_text(inside.cut_right(px(15)), icon::caret_down, {Font::small, colour::muted}, Align::right);
    draw_text(inside.cut_right(name_width), name, {Font::body, touch.hovered ? colour::text : colour::prose});
    return touch.clicked ? std::optional(rect) : std::nullopt;
}

/// `spare` is the room that their labels may take.
std::optional<Request> draw_buttons(Rect& rect, const TopBar& bar, float spare) {
    const auto labelled = [&](Button spec) {
        spare -= width_of(spec) - px(metric::control);
        spec.label = spare < 0 ? "" : spec.label;
        return spec;
    };
    const Button fresh = bar.current != Tab::lesson
                             ? Button{}
                             : labelled({.name = "fresh",
                                         .label = "Fresh variant",
                                         .icon = icon::again,
                                         .tip = "Start this lesson again, on a fresh variant"});
    const request::Destination destination = destination_from(bar.desk, bar.current);
    const Button open = labelled({.name = "open_model",
                                  .label = "Open a model",
                                  .icon = icon::open,
                                  .tip = destination == request::Destination::lesson
                                             ? "Run this lesson on another file (Ctrl+O)"
                                             : "Open a model in the Sandbox (Ctrl+O)"});
    std::optional<Request> request;
    if (button_at_right(rect, open) || take_key(Key::o)) {
        request = request::ChooseModel{destination};
    }
    if (bar.current == Tab::lesson && button_at_right(rect, fresh)) {
        request = request::Fresh{full_id(bar.desk->attempt().lesson())};
    }
    return request;
}

std::string lesson_label(const LessonDesk& desk) {
    const std::string& title = desk.attempt().lesson().title;
    const std::string& model = desk.work().model_name();
    return model.empty() ? title : title + " · " + model;
}

std::optional<Request> draw_tabs(Rect rect, const TopBar& bar) {
    std::optional<Request> request;
    for (const FixedTab& spec : fixed_tabs) {
        if (screen_tab(rect, spec, bar.current == spec.tab, badge_of(bar, spec.tab))) {
            request = spec.tab == Tab::course    ? Request(request::Home{})
                      : spec.tab == Tab::sandbox ? Request(request::ShowSandbox{})
                                                 : Request(request::ShowTab{spec.tab});
        }
    }
    if (bar.desk != nullptr) {
        rule_left_of(rect.cut_left(px(10)).inset(px(4), px(13)));
        const std::string label = lesson_label(*bar.desk);
        const std::string tip = "The open lesson: " + label;
        if (screen_tab(rect, {Tab::lesson, "tab.lesson", label.c_str(), tip.c_str()},
                       bar.current == Tab::lesson)) {
            request = request::Resume{full_id(bar.desk->attempt().lesson())};
        }
    }
    return request;
}

void status_item(Rect& bar, const std::string& text, ImU32 ink) {
    const Rect rect = bar.cut_left(std::clamp(bar.width(), 1.0F, text_width(text, Font::small) + px(20)));
    draw_text(rect, text, {Font::small, ink});
    if (text_width(text, Font::small) > rect.width()) {
        ImGui::SetCursorScreenPos(rect.min);
        ImGui::Dummy(rect.size());
        tooltip(text);
    }
}

} // namespace

request::Destination destination_from(const LessonDesk* desk, Tab current) {
    return current == Tab::lesson && desk->attempt().lesson().needs_model() ? request::Destination::lesson
                                                                            : request::Destination::sandbox;
}

void draw_logo(Rect rect) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 centre = rect.centre();
    const auto at = [&](float x, float y) { return centre + ImVec2(x, y) * ui().scale; };
    list.AddRectFilled(at(-13, -13), at(13, 13), colour::accent, px(7));
    const std::array joints{at(-6, -6), at(-3, 5), at(7, 2)};
    list.AddPolyline(joints.data(), joints.size(), colour::on_accent, 0, 2.4F * ui().scale);
    for (const ImVec2 joint : joints) {
        list.AddCircleFilled(joint, 2.6F * ui().scale, colour::on_accent);
    }
}

TopBarClicks draw_top_bar(Rect rect, const TopBar& bar) {
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::bar);
    rect = rect.inset(px(12), 0);
    draw_logo(rect.cut_left(px(34)));
    rect.cut_left(px(6));
    const std::size_t earlier_controls = ui().focus.visited();
    TopBarClicks clicks;
    clicks.settings = button_at_right(
        rect, {.name = "settings", .icon = icon::settings, .tip = "Text size, theme and colours"});
    clicks.keys = button_at_right(rect, {.name = "keys", .icon = icon::help, .tip = "Mouse and keys (?)"}) ||
                  typed('?');

    // Both of the other buttons are counted on every screen, so that no tab moves when it is clicked.
    float spare = rect.width() - px(58) - 2 * (px(metric::control) + px(2));
    for (const FixedTab& spec : fixed_tabs) {
        spare -= tab_width(spec.label, badge_of(bar, spec.tab));
    }
    const float lesson =
        bar.desk == nullptr ? 0 : std::min(px(usual_lesson_tab), tab_width(lesson_label(*bar.desk)) + px(10));
    const float name = std::clamp(std::ceil(text_width(bar.learner)), 0.0F,
                                  std::clamp(spare - lesson, px(48), px(longest_name)));
    spare -= lesson + name;
    if (const float brand = text_width("Weightroom", Font::strong) + px(18); spare >= brand) {
        draw_text(rect.cut_left(brand), "Weightroom", {Font::strong});
        spare -= brand;
    }
    clicks.learner = learner_button(rect, bar.learner, name);
    const auto from_buttons =
        draw_buttons(rect, bar, spare + (bar.current == Tab::lesson ? 0 : px(metric::control)));
    const auto from_tabs = draw_tabs(rect, bar);
    ui().focus.order_across(earlier_controls);
    clicks.request = from_buttons ? from_buttons : from_tabs;
    return clicks;
}

Button save_elsewhere_button(std::string_view name) {
    return {.name = name,
            .label = "Save elsewhere…",
            .tip = "Copy all your work to another disk or folder, and go on saving there"};
}

bool draw_status_bar(Rect rect, const Saving& saving, const Backend& backend) {
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::bar);
    rect = rect.inset(px(metric::padding), 0);
    const bool saved = saving.trouble.empty();
    const bool working = saving.working;
    Rect state = rect.cut_left(px(92));
    draw_text(state.cut_left(px(18)),
              !saved    ? icon::alert
              : working ? icon::clock
                        : icon::check,
              {Font::small, !saved    ? colour::warning
                            : working ? colour::muted
                                      : colour::good});
    draw_text(state,
              !saved    ? "Not saved"
              : working ? "Working…"
                        : "Saved",
              {Font::small, saved ? colour::muted : colour::warning});
    bool elsewhere = false;
    if (!saved) {
        Button link = save_elsewhere_button("status.elsewhere");
        link.look = Look::link;
        link.height_units = status_bar_units;
        ImGui::SetCursorScreenPos(rect.cut_left(width_of(link) + px(12)).min);
        elsewhere = button(link);
    }
    status_item(rect, saved ? backend.name() : saving.trouble, saved ? colour::muted : colour::warning);
    if (!backend.notice().empty()) {
        status_item(rect, backend.notice(), colour::warning);
    }
    return elsewhere;
}

} // namespace weightroom
