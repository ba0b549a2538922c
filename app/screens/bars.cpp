#include "app/screens/bars.h"

#include <algorithm>

namespace weightroom {
namespace {

/// A bent limb: two bones and the joint between them.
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

bool screen_tab(Rect& bar, std::string_view name, std::string_view label, bool current) {
    const Rect rect =
        bar.cut_left(std::min(text_width(label, Font::strong) + px(28), std::max(bar.width(), 1.0F)));
    ImGui::SetCursorScreenPos(rect.min);
    const Touch touch = touch_area(name, rect.size());
    draw_text(rect.inset(px(10), 0), label,
              {Font::strong, current || touch.hovered ? colour::text : colour::muted}, Align::centre);
    if (current) {
        const Rect line = rect.inset(px(12), 0).cut_bottom(px(2));
        ImGui::GetWindowDrawList()->AddRectFilled(line.min, line.max, colour::accent);
    }
    return touch.clicked;
}

bool button_at_right(Rect& bar, Button spec) {
    spec.look = Look::quiet;
    const Rect rect = bar.cut_right(width_of(spec) + px(2));
    ImGui::SetCursorScreenPos({rect.min.x, rect.centre().y - px(metric::control) / 2});
    return button(spec);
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

TopBarClicks draw_top_bar(Rect rect, const LessonDesk* desk, Tab current) {
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::bar);
    rect = rect.inset(px(12), 0);
    draw_logo(rect.cut_left(px(34)));
    rect.cut_left(px(6));
    draw_text(rect.cut_left(text_width("Weightroom", Font::strong) + px(26)), "Weightroom", {Font::strong});

    TopBarClicks clicks;
    clicks.settings =
        button_at_right(rect, {.name = "settings", .icon = icon::settings, .tip = "Text size and colours"});
    clicks.keys = button_at_right(rect, {.name = "keys", .icon = icon::help, .tip = "Mouse and keys (?)"}) ||
                  typed('?');
    const request::Destination destination = destination_from(desk, current);
    if (button_at_right(rect, {.name = "open_model",
                               .label = "Open a model",
                               .icon = icon::open,
                               .tip = destination == request::Destination::lesson
                                          ? "Run this lesson on another file (Ctrl+O)"
                                          : "Open a file in the Sandbox (Ctrl+O)"}) ||
        take_key(Key::o)) {
        clicks.request = request::ChooseModel{destination};
    }
    if (current == Tab::lesson &&
        button_at_right(rect, {.name = "fresh",
                               .label = "Fresh variant",
                               .icon = icon::again,
                               .tip = "Start this lesson again, with its faults somewhere else"})) {
        clicks.request = request::Fresh{desk->attempt().lesson().id};
    }
    if (screen_tab(rect, "tab.course", "Course", current == Tab::course)) {
        clicks.request = request::Home{};
    }
    for (const auto& [tab, name, label] : {std::tuple{Tab::gallery, "tab.gallery", "Gallery"},
                                           {Tab::drills, "tab.drills", "Drills"},
                                           {Tab::review, "tab.review", "Review"},
                                           {Tab::portfolio, "tab.portfolio", "Portfolio"}}) {
        if (screen_tab(rect, name, label, current == tab)) {
            clicks.request = request::ShowTab{tab};
        }
    }
    if (screen_tab(rect, "tab.sandbox", "Sandbox", current == Tab::sandbox)) {
        clicks.request = request::ShowSandbox{};
    }
    if (desk != nullptr) {
        const Lesson& lesson = desk->attempt().lesson();
        const std::string& model = desk->work().model_name();
        if (screen_tab(rect, "tab.lesson", model.empty() ? lesson.title : lesson.title + " · " + model,
                       current == Tab::lesson)) {
            clicks.request = request::Resume{lesson.id};
        }
    }
    return clicks;
}

void draw_status_bar(Rect rect, const Desk* desk, const Backend& backend, std::string_view learner) {
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::bar);
    rect = rect.inset(px(metric::padding), 0);
    draw_text(rect.cut_right(std::min(px(200), text_width(learner, Font::small) + px(12))), learner,
              {Font::small, colour::muted}, Align::right);
    const std::string trouble = desk != nullptr ? desk->store_trouble() : "";
    const bool saved = desk == nullptr || (desk->work().saved() && trouble.empty());
    const bool working = desk != nullptr && !desk->queue().empty();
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
    status_item(rect, backend.name(), colour::muted);
    for (const std::string& warning : {trouble, backend.notice()}) {
        if (!warning.empty()) {
            status_item(rect, warning, colour::warning);
        }
    }
}

} // namespace weightroom
