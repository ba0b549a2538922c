#include "app/screens/lesson/gates_panel.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/widgets/dialog.h"
#include "exercises/mending.h"

namespace weightroom {
namespace {

constexpr float row_units = 24;

void gate_title(Rect row, GateKind gate, const char* symbol, ImU32 symbol_colour, ImU32 ink) {
    draw_text(row.cut_left(px(22)), symbol, {Font::body, symbol_colour});
    draw_text(row, title_of(gate), {Font::small, ink});
}

void locked_gates() {
    for (const GateKind gate : all_gates) {
        if (!is_guard(gate)) {
            gate_title(claim(0, px(row_units)), gate, icon::to_do, colour::disabled, colour::disabled);
            tooltip("The gates would give the fault away. They show from the Fix step on.");
            space(-4);
        }
    }
}

bool fix_has_begun(const Attempt& attempt) {
    const std::vector<LessonStep>& steps = attempt.lesson().steps;
    const LessonStep* step = attempt.step_at_hand();
    return step == nullptr || std::any_of(steps.data(), step + 1, [](const LessonStep& earlier) {
               return earlier.kind == Step::fix;
           });
}

void limit_setting(LessonDesk& desk) {
    int limit = desk.attempt().record().limit;
    draw_text(claim(room() - px(counter_units) - px(metric::gap), px(metric::control)),
              "Influence limit for this model", {Font::small, colour::muted});
    ImGui::SameLine();
    if (counter({.name = "gate_limit",
                 .most = most_influences,
                 .tip = "The limit that the gates hold this model to"},
                limit)) {
        desk.state.limit = limit;
        desk.send(action::SetLimit{limit});
    }
}

} // namespace

const Gate* first_failing_gate(const Attempt& attempt) {
    const std::vector<Gate>& gates = attempt.record().gates;
    const auto failing = std::ranges::find(gates, false, &Gate::holds);
    return failing == gates.end() ? nullptr : &*failing;
}

void GatesPanel::draw(LessonDesk& desk) {
    const Attempt& attempt = desk.attempt();
    const std::vector<Gate>& gates = attempt.record().gates;
    const Rect title = claim(0, px(22));
    draw_text(title, "Gates", {Font::strong});
    space(-2);
    if (!fix_has_begun(attempt)) {
        locked_gates();
        return;
    }
    const auto failing = std::ranges::count(gates, false, &Gate::holds);
    draw_text(title, failing == 0 ? "All hold" : fmt::format("{} to go", failing),
              {Font::small, failing == 0 ? colour::good : colour::muted}, Align::right);
    if (const auto shown = desk.gate_shown(); std::exchange(last_shown_, shown) != shown && shown) {
        opened_ = shown;
    }
    const bool still_fails =
        std::ranges::any_of(gates, [&](const Gate& gate) { return gate.kind == opened_ && !gate.holds; });
    const Gate* first = first_failing_gate(attempt);
    for (const Gate& gate : gates) {
        if (!gate.holds || !is_guard(gate.kind)) {
            draw_gate(desk, gate, still_fails ? gate.kind == opened_ : &gate == first);
        }
    }
    if (attempt.lesson().needs_model()) {
        limit_setting(desk);
        for (const Deliberate& part : attempt.record().deliberate) {
            paragraph("Deliberate: " + part.reason, {Font::small, colour::muted});
        }
    }
    if (excusing_) {
        draw_deliberate_dialog(desk);
    }
}

void GatesPanel::draw_gate(LessonDesk& desk, const Gate& gate, bool open) {
    const std::string name(name_of(gate.kind));
    if (gate.holds) {
        gate_title(claim(0, px(row_units)), gate.kind, icon::done, colour::good, colour::prose);
        space(-4);
        return;
    }
    const std::string show_name = "show." + name;
    const Button show{.name = show_name,
                      .label = "Show me",
                      .look = Look::link,
                      .height_units = row_units,
                      .tip = "Go to the worst of it, and mark the vertices"};
    const Touch row = touch_area("gate." + name, {room() - width_of(show) + px(7), px(row_units)},
                                 open ? "Fold this away" : gate.detail);
    gate_title(row.rect, gate.kind, icon::alert, colour::warning, colour::text);
    ImGui::SameLine(0, 0);
    const bool show_clicked = button(show);
    if (show_clicked) {
        desk.show_gate(gate);
    }
    opened_ = row.clicked || show_clicked ? gate.kind : opened_;
    space(-4);

    ImGui::Indent(px(22));
    if (!gate.reopened_by.empty()) {
        space(-3);
        paragraph("Reopened by " + gate.reopened_by, {Font::small, colour::warning});
        space(-3);
    }
    if (open) {
        space(-3);
        paragraph(gate.detail, {Font::small, colour::muted});
        space(-2);
    }
    ImGui::Unindent(px(7)); // A link's label starts a little inside its box.
    if (open && !excusable_points(desk.attempt(), gate).empty() &&
        button({.name = "deliberate",
                .label = "Mark as deliberate…",
                .look = Look::link,
                .height_units = row_units,
                .tip = "Say that what fails here, apart from your chosen fault, is meant to be so"})) {
        excusing_ = gate.kind;
        reason_ = {};
    }
    ImGui::Unindent(px(22) - px(7));
}

void GatesPanel::draw_deliberate_dialog(LessonDesk& desk) {
    const Dialog dialog("deliberate", "Mark as deliberate", 460);
    paragraph(
        fmt::format("What now fails “{}”, apart from the fault that you chose, will no longer count against "
                    "you. Say why it is meant to be so.",
                    title_of(*excusing_)));
    text_box({.name = "deliberate.reason", .placeholder = "The shoulder plate is rigid armour.", .rows = 2},
             reason_);
    const Answer answer = dialog_buttons({.name = "deliberate.confirm",
                                          .label = "Mark it",
                                          .tip = "Record that this is meant, with your reason (Enter)",
                                          .why_not = reason_.blank() ? "Give a reason first." : ""},
                                         {.name = "deliberate.cancel", .label = "Cancel"});
    if (answer == Answer::yes) {
        desk.send(action::MarkDeliberate{*excusing_, reason_.text()});
    }
    if (answer != Answer::none) {
        excusing_.reset();
    }
}

} // namespace weightroom
