#include <fmt/core.h>

#include "app/screens/author/pages.h"
#include "app/screens/columns.h"
#include "app/screens/pose_bar.h"
#include "exercises/authoring.h"

namespace weightroom {
namespace {

void plant_at_marker(Authoring& authoring, AuthorDesk& desk) {
    if (!authoring.planting || !desk.marker) {
        return;
    }
    const Hit hit = *std::exchange(desk.marker, std::nullopt);
    Studio& studio = authoring.studio;
    Variant& variant = *studio.variant();
    const Turn turn = studio.turn_of(authoring.movement_at_hand()).value_or(Turn{});
    authoring.fault = variant.faults.size();
    variant.faults.push_back(fault_at(desk.body(), desk.body().surface.point_of[hit.nearest_vertex()],
                                      *authoring.planting, turn.joint));
    suit_lesson_to(studio.lesson(), *authoring.planting);
    authoring.planting.reset();
    if (desk.pose().at_rest()) {
        desk.fly_to(within_ranges(desk.body().skeleton, pose_of(turn)), desk.state.camera);
    }
    busy_for(0);
}

void kind_buttons(Authoring& authoring, AuthorDesk& desk) {
    const float width = share_of_line(2);
    for (const FaultKind kind : all_fault_kinds) {
        if (static_cast<int>(kind) % 2 == 1) {
            ImGui::SameLine();
        }
        const bool sideless = kind == FaultKind::asymmetric && !desk.body().symmetry.found;
        if (button({.name = fmt::format("author.plant.{}", name_of(kind)),
                    .label = kind == FaultKind::too_many_influences ? "Many influences" : title_of(kind),
                    .width = width,
                    .height_units = 28,
                    .on = authoring.planting == kind,
                    .tip = symptom_of(kind),
                    .why_not = sideless ? "This character has no two sides that match." : ""})) {
            authoring.planting = authoring.planting == kind ? std::nullopt : std::optional(kind);
            desk.marker.reset();
            desk.state.comparing = false;
        }
    }
}

void fault_rows(Authoring& authoring) {
    std::vector<FaultRecipe>& faults = authoring.studio.variant()->faults;
    for (std::size_t index = 0; index < faults.size(); ++index) {
        const RowClick click = list_row({.name = fmt::format("author.fault.{}", index),
                                         .title = std::string(title_of(faults[index].kind)),
                                         .detail = faults[index].joint,
                                         .chosen = index == authoring.fault,
                                         .remove_tip = "Remove this fault"});
        authoring.fault = click == RowClick::choose ? index : authoring.fault;
        if (click == RowClick::remove) {
            faults.erase(faults.begin() + static_cast<std::ptrdiff_t>(index));
            return;
        }
    }
}

void fault_sliders(FaultRecipe& fault, const Body& body) {
    const bool sized = fault.kind != FaultKind::pinch && fault.radius > 0;
    const bool weighted = fault.kind == FaultKind::bleed || fault.kind == FaultKind::torn_seam ||
                          fault.kind == FaultKind::not_normalized;
    const float width = sized && weighted ? half_of_line() : room();
    if (float percent = 100 * fault.radius / body.surface.extent;
        sized && slider({.name = "author.fault.size",
                         .label = "Size",
                         .value_text = fmt::format("{:.1f}%", percent),
                         .least = 1,
                         .most = 25,
                         .step = 0.5F,
                         .width = width,
                         .tip = "Its radius, as a share of the character's size"},
                        percent)
                     .held) {
        fault.radius = legible(percent / 100 * body.surface.extent, body);
    }
    if (sized && weighted) {
        between_sliders();
    }
    if (weighted) {
        const bool sum = fault.kind == FaultKind::not_normalized;
        tidy_slider(
            {.name = "author.fault.weight",
             .label = sum ? "Sum" : "Weight",
             .value_text = fmt::format("{:.2f}", fault.weight),
             .least = 0.1F,
             .most = sum ? 0.98F : 1,
             .step = 0.02F,
             .width = width,
             .tip = sum ? "What the weights add up to there" : "How much of the joint's weight is wrong"},
            fault.weight);
    }
}

void fault_settings(FaultRecipe& fault, const Studio& studio, const Body& body) {
    space(2);
    fault_sliders(fault, body);
    if (const auto named = fault.joint.empty() ? std::nullopt : studio.turn_of({fault.joint})) {
        if (const auto joint =
                joint_picker(body.skeleton, named->joint,
                             {.name = "author.fault.joint",
                              .width = share_of_line(2),
                              .tip = fault.kind == FaultKind::bleed ? "The joint that drags this skin"
                                                                    : "The joint where it is"})) {
            fault.joint = joint_key(body.skeleton, *joint);
        }
        ImGui::SameLine(0, px(12));
    }
    const bool one_sided = fault.kind == FaultKind::asymmetric || !body.symmetry.found;
    if (tick_box({.name = "author.fault.both",
                  .label = "On both sides",
                  .on = fault.both_sides,
                  .tip = "Plants its mirror image too, so that Mirror alone cannot mend it",
                  .why_not = one_sided ? "This can only be on one side." : ""})) {
        fault.both_sides = !fault.both_sides;
    }
}

void painting_notes(Authoring& authoring, AuthorDesk& desk) {
    paragraph(
        "Pick a joint in the tools on the right, and drag over skin that it should not move. That is a "
        "bleed.");
    form_note(
        "Each stroke is saved into the lesson, on top of the faults that you planted. Students get the "
        "result, and cannot undo it.");
    if (button({.name = "author.paint.clear",
                .label = "Remove all painting",
                .icon = icon::clean,
                .width = room(),
                .tip = "The planted faults stay",
                .why_not = authoring.studio.variant()->spoiling.empty() ? "Nothing is painted yet."
                                                                        : while_working(desk)})) {
        remove_painted(*authoring.studio.draft, authoring.studio.variant_index);
    }
    draw_reply(desk);
}

} // namespace

void draw_faults_page(Authoring& authoring) {
    form_heading("The faults",
                 authoring.painting ? "Spoil the weights by hand." : "Pick a kind, then click the skin.");
    AuthorDesk* desk = desk_or_note(authoring);
    if (desk == nullptr) {
        return;
    }
    static const std::vector<std::string> ways{"Plant", "Paint"};
    if (const auto way = segments({.name = "author.faults",
                                   .options = ways,
                                   .chosen = authoring.painting ? 1 : 0,
                                   .tip = "Plant a fault with one click, or paint it with the brush"})) {
        authoring.painting = *way == 1;
        authoring.planting.reset();
        desk->state.in_hand = authoring.painting ? std::optional(Implement::paint) : std::nullopt;
        desk->state.view = authoring.painting ? View::weights : View::shaded;
    }
    if (authoring.painting) {
        return painting_notes(authoring, *desk);
    }
    plant_at_marker(authoring, *desk);
    kind_buttons(authoring, *desk);
    if (authoring.planting && take_key(Key::escape)) {
        authoring.planting.reset();
    }
    if (std::vector<FaultRecipe>& faults = authoring.studio.variant()->faults; !faults.empty()) {
        form_label("Planted");
        fault_rows(authoring);
        if (!faults.empty()) {
            authoring.fault = std::min(authoring.fault, faults.size() - 1);
            fault_settings(faults[authoring.fault], authoring.studio, desk->body());
        }
    }
}

} // namespace weightroom
