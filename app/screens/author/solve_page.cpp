#include <fmt/core.h>

#include "app/screens/author/pages.h"

namespace weightroom {
namespace {

/// Returns whether the variant is known to need solving.
bool solution_standing(Authoring& authoring) {
    Studio& studio = authoring.studio;
    if (studio.variant()->solution.empty()) {
        if (const DraftPreview* preview =
                studio.preview.job() == nullptr ? studio.preview.value() : nullptr) {
            std::ranges::for_each(preview->warnings, form_warning);
        }
        return true;
    }
    Derived<bool>& holds = authoring.solution_holds;
    if (!studio.unsaved() && !ImGui::IsAnyMouseDown()) {
        holds.follow(studio.judged_key() + authoring.recorded, [&] {
            return [folder = studio.pack.pack.folder, id = studio.lesson_id(),
                    seed = static_cast<Seed>(studio.variant_index)](Task& task) {
                return solution_completes(folder, id, seed, task);
            };
        });
    }
    if (!holds.trouble().empty()) {
        form_warning(holds.trouble());
    } else if (holds.job() != nullptr || holds.value() == nullptr) {
        const Card card(colour::card, 10);
        icon_paragraph(icon::clock, colour::muted, "Playing your solution…", {Font::small, colour::prose});
    } else if (*holds.value()) {
        form_success(authoring.recorded.empty() ? "Your solution completes this variant."
                                                : authoring.recorded);
    } else {
        form_warning("The lesson has changed, and your solution no longer completes it. Solve it again.");
        return true;
    }
    return false;
}

void threshold_sliders(Thresholds& enough) {
    constexpr float most_leftover = 100;
    const auto percent = [](float share) { return fmt::format("{:.0f}%", share * 100); };
    form_label("How much is enough");
    tidy_slider({.name = "author.range",
                 .label = "Range to pose through",
                 .value_text = percent(enough.range),
                 .least = 0.3F,
                 .step = 0.05F,
                 .tip = "The share of each pose's angle that a student must reach"},
                enough.range);
    tidy_slider({.name = "author.improvement",
                 .label = "Improvement in the after picture",
                 .value_text = percent(enough.improvement),
                 .least = 0.05F,
                 .most = 0.95F,
                 .step = 0.05F,
                 .tip = "The share of the faulty vertices that must be gone"},
                enough.improvement);
    auto leftover = static_cast<float>(enough.leftover);
    if (tidy_slider({.name = "author.leftover",
                     .label = "Leftover vertices",
                     .value_text = std::to_string(enough.leftover),
                     .most = most_leftover,
                     .step = 1,
                     .tip = "How many vertices may still fail each gate"},
                    leftover)) {
        enough.leftover = static_cast<int>(leftover);
    }
    form_note("Solving proposes these, with room for a beginner's hand.");
}

} // namespace

void draw_solve_page(Authoring& authoring) {
    form_heading(
        "Solve it once",
        "Do the lesson as a student would. That proves it can be done, and records the worked example.");
    if (desk_or_note(authoring) == nullptr) {
        return;
    }
    const bool needed = solution_standing(authoring);
    authoring.wants_to_solve =
        button({.name = "author.solve",
                .label = authoring.studio.variant()->solution.empty() ? "Solve it" : "Solve it again",
                .icon = icon::play,
                .look = needed ? Look::primary : Look::plain,
                .width = room(),
                .height_units = metric::large_control,
                .tip = "Opens this variant on the student's screen"});
    threshold_sliders(authoring.studio.lesson().thresholds);
}

} // namespace weightroom
