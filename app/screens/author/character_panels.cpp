// What stands beside the pages that work on the character.

#include <fmt/core.h>

#include "app/screens/author/pages.h"
#include "app/screens/columns.h"
#include "app/screens/pose_bar.h"
#include "app/screens/viewport_notes.h"
#include "engine/text.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

template <typename Value>
void draw_wait(Derived<Value>& derived, Rect picture, std::string_view doing) {
    if (Job<Value>* job = derived.job(); job != nullptr && job->seconds() >= unnoticed_wait) {
        const Rect box = picture.inset(picture.width() / 2 - px(170), px(52)).cut_top(px(progress_box_units));
        if (progress_box("author.stop", box, doing, job->share())) {
            derived.stop();
        }
    }
}

void draw_character_trouble(Authoring& authoring, std::string_view trouble, bool has_skeleton) {
    Studio& studio = authoring.studio;
    form_warning(trouble);
    if (button({.name = "author.retry",
                .label = "Try again",
                .icon = icon::again,
                .tip = "Read and bind the character again"})) {
        studio.character.retry();
        studio.weights.retry();
        busy_for(0);
    }
    ImGui::SameLine();
    if (button({.name = "author.restart",
                .label = "Start the poses and faults afresh…",
                .tip = "For a character with other joints than the last",
                .why_not = has_skeleton ? "" : "The character has not been read."})) {
        authoring.errands.confirm("Start the poses and faults afresh?",
                                  "Every variant of this lesson is removed. Its text and rules stay.",
                                  "Start afresh", [&studio, body = studio.character.value()->body] {
                                      studio.draft ? restart_variants(*studio.draft, body->skeleton) : void();
                                  });
    }
}

void draw_no_character(Authoring& authoring, Rect rect) {
    Studio& studio = authoring.studio;
    const Panel panel("author.empty", rect, {px(40), std::floor(rect.height() / 3)}, false);
    if (studio.variant() == nullptr || studio.lesson().needs_model()) {
        draw_text(claim(0, px(44)), icon::model, {Font::title, colour::muted}, Align::centre);
        draw_text(claim(0, px(28)), "Drop a character on the window", {Font::heading}, Align::centre);
        draw_text(claim(0, px(22)), "Or choose one on the Model page.", {Font::small, colour::muted},
                  Align::centre);
    } else if (!studio.character.trouble().empty()) {
        draw_character_trouble(authoring, studio.character.trouble(), false);
    } else if (studio.character.job() == nullptr && !studio.weights.trouble().empty()) {
        draw_character_trouble(authoring, studio.weights.trouble(), studio.character.value() != nullptr);
    }
}

void lesson_pose_row(Authoring& authoring, AuthorDesk& desk) {
    Studio& studio = authoring.studio;
    const std::vector<Movement>& movements = studio.variant()->movements;
    const Movement& movement = movements[std::min(authoring.movement, movements.size() - 1)];
    desk.turn = studio.turn_of(movement);
    const Button show{.name = "author.show",
                      .label = "Show",
                      .icon = icon::play,
                      .width = px(88),
                      .tip = "Go to this pose, and its camera"};
    if (desk.turn) {
        const Joint& joint = desk.body().skeleton[desk.turn->joint];
        angle_slider(desk, desk.turn->joint, desk.turn->axis,
                     {.name = "movement",
                      .label = fmt::format("{} · {}", joint.motion(movement.axis).label, joint.name),
                      .least = std::min(0.0F, movement.degrees),
                      .most = std::max(0.0F, movement.degrees),
                      .width = room() - show.width - px(12),
                      .tip = "The lesson's pose, as students will move it"});
        ImGui::SameLine(0, px(12));
    }
    if (button(show)) {
        studio.show_movement(movement);
    }
}

void variant_rows(Authoring& authoring) {
    Studio& studio = authoring.studio;
    const std::vector<Variant>& variants = studio.lesson().variants;
    const auto graded = std::ranges::count(variants, false, &Variant::example);
    std::size_t number = 0;
    for (std::size_t index = 0; index < variants.size(); ++index) {
        const Variant& variant = variants[index];
        const RowClick click = list_row(
            {.name = fmt::format("author.variant.{}", index),
             .title = variant.example ? "Worked example" : fmt::format("Variant {}", ++number),
             .detail = variant.solution.empty() ? "not solved" : "solved",
             .chosen = index == studio.variant_index,
             .remove_tip = "Remove this variant",
             .why_not_remove = !variant.example && graded == 1 ? "Students need one variant at least." : ""});
        if (click == RowClick::choose) {
            authoring.errands.next_frame([&authoring, index] {
                authoring.studio.save();
                authoring.studio.variant_index = index;
                authoring.recorded.clear();
            });
        } else if (click == RowClick::remove) {
            authoring.errands.confirm(
                "Remove this variant?",
                "Its poses and faults are taken out of the lesson. That cannot be undone.", "Remove",
                [&studio, index] {
                    if (studio.draft && index < studio.lesson().variants.size()) {
                        remove_variant(*studio.draft, index);
                    }
                });
        }
    }
    if (button(
            {.name = "author.variant.add",
             .label = "Add a variant",
             .icon = icon::plus,
             .look = Look::link,
             .height_units = 26,
             .tip = "The same lesson with other faults. Students get the variants in turn, or one each."})) {
        authoring.errands.next_frame([&studio, movements = studio.variant()->movements] {
            studio.save();
            add_variant(*studio.draft, {.movements = movements});
            studio.variant_index = studio.lesson().variants.size() - 1;
        });
    }
}

void what_students_find(Studio& studio) {
    constexpr std::size_t most_listed = 6;
    const DraftPreview* preview = studio.preview.value();
    AuthorDesk* desk = studio.ready_desk();
    form_label("What students must find");
    if (desk == nullptr || studio.weights.job() != nullptr || studio.preview.job() != nullptr) {
        return form_note("Trying your poses…");
    }
    if (preview == nullptr) {
        return studio.preview.trouble().empty() ? void() : form_warning(studio.preview.trouble());
    }
    for (std::size_t index = 0; index < std::min(preview->faults.size(), most_listed); ++index) {
        const PreviewedFault& fault = preview->faults[index];
        if (list_row({.name = fmt::format("author.found.{}", index),
                      .title = std::string(title_of(fault.kind)),
                      .detail = vertices_counted(fault.sight.vertices.size())}) == RowClick::choose) {
            desk->state.view = own_view(fault.kind).value_or(desk->state.view);
            desk->show_sight(fault.sight);
        }
        tooltip("Show it");
    }
    if (preview->faults.size() > most_listed) {
        form_note(fmt::format("And {} more.", preview->faults.size() - most_listed));
    }
    if (!preview->faults.empty() && studio.variant()->faults.empty() && studio.variant()->spoiling.empty() &&
        studio.lesson().local_gates) {
        form_note("These are the character's own. Once you plant a fault, only yours count.");
    }
    std::ranges::for_each(preview->warnings, form_warning);
}

} // namespace

AuthorDesk* desk_or_note(Authoring& authoring) {
    AuthorDesk* desk = authoring.studio.ready_desk();
    if (desk == nullptr) {
        paragraph(authoring.studio.variant() == nullptr
                      ? "Choose a character on the Model page first."
                      : "This needs the character, which is not ready yet.");
    }
    return desk;
}

void draw_character(Authoring& authoring, Rect rect) {
    Studio& studio = authoring.studio;
    if (AuthorEasel* easel = studio.variant() != nullptr ? studio.easel() : nullptr) {
        AuthorDesk& desk = easel->desk;
        const bool on_faults = authoring.page == AuthorPage::faults;
        const bool paints = on_faults && authoring.painting && studio.ready_desk() != nullptr;
        desk.why_not_paint = paints ? "" : "Faults are painted on the Faults page.";
        desk.state.in_hand = paints ? desk.state.in_hand : std::nullopt;
        desk.advice =
            on_faults && authoring.planting ? "Click the skin where the fault goes · Right-drag orbits" : "";
        desk.limit = studio.lesson().limit;
        const Rect bar = rect.cut_bottom(px(pose_bar_units));
        rule_above(bar);
        {
            const Panel panel("pose", bar, pose_bar_padding(), false);
            lesson_pose_row(authoring, desk);
            pose_rows(desk);
        }
        easel->viewport.draw(desk, easel->comparison, rect, authoring.preferences.ramp);
        if (desk.marker && authoring.planting) {
            busy_for(0); // The page plants it.
        }
        if (take_key(Key::escape)) {
            desk.put_away();
        }
    } else {
        draw_no_character(authoring, rect);
    }
    if (studio.variant() != nullptr) {
        studio.character.job() != nullptr ? draw_wait(studio.character, rect, "Reading the character…")
                                          : draw_wait(studio.weights, rect, "Binding…");
    }
}

void draw_variant_column(Authoring& authoring, Rect rect) {
    Studio& studio = authoring.studio;
    if (AuthorDesk* desk = studio.ready_desk();
        desk != nullptr && authoring.page == AuthorPage::faults && authoring.painting) {
        return draw_tools_column(
            *desk, rect, [&] { what_students_find(studio); }, [] {});
    }
    const Panel panel("author.variants", rect, {px(12), px(8)});
    form_label("Variants");
    if (studio.variant() == nullptr) {
        return form_note("A variant is one set of poses and faults. The first comes with the character.");
    }
    variant_rows(authoring);
    if (authoring.page == AuthorPage::solve &&
        std::ranges::any_of(studio.lesson().variants,
                            [](const Variant& one) { return one.example && !one.solution.empty(); })) {
        draw_captions(authoring);
    } else if (studio.easel() != nullptr) {
        what_students_find(studio);
    }
}

} // namespace weightroom
