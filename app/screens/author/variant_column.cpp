// The right of the pages that work on the character: the variants, and what is in the one at hand.

#include <fmt/core.h>

#include "app/screens/author/pages.h"
#include "app/screens/columns.h"
#include "engine/io/file.h"
#include "engine/io/text_file.h"
#include "engine/text.h"
#include "exercises/dealing.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

void variant_rows(Authoring& authoring) {
    Studio& studio = authoring.studio;
    const std::vector<Variant>& variants = studio.lesson().variants;
    const auto graded = std::ranges::count(variants, false, &Variant::example);
    for (std::size_t index = 0; index < variants.size(); ++index) {
        const Variant& variant = variants[index];
        const RowClick click = list_row(
            {.name = fmt::format("author.variant.{}", index),
             .title = variant_title(studio.lesson(), static_cast<Seed>(index)),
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
        if (!studio.preview.trouble().empty()) {
            form_warning(studio.preview.trouble());
        }
        return;
    }
    for (std::size_t index = 0; index < std::min(preview->faults.size(), most_listed); ++index) {
        const PreviewedFault& fault = preview->faults[index];
        if (list_row({.name = fmt::format("author.found.{}", index),
                      .title = std::string(title_of(fault.kind)),
                      .detail = vertices_counted(fault.sight.vertices.size())}) == RowClick::choose) {
            desk->state.view = own_view(fault.kind).value_or(desk->state.view);
            desk->show_sight(fault.sight);
        }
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

bool is_solved_example(const Variant& variant) {
    return variant.example && !variant.solution.empty();
}

/// The lesson has a solved example.
void draw_captions(Authoring& authoring) {
    const std::vector<Variant>& variants = authoring.studio.lesson().variants;
    const Variant& here = *authoring.studio.variant();
    const std::filesystem::path& file =
        is_solved_example(here) ? here.solution : std::ranges::find_if(variants, is_solved_example)->solution;
    CaptionDraft& captions = authoring.captions;
    form_label("The worked example's captions");
    const auto read = [&] { return solution_lines(read_text_file(file)); };
    try {
        // While one is being typed, reading it back would take away the space at its end.
        if (!ui().was_typing &&
            (captions.file != file || captions.fingerprint != authoring.studio.fingerprint())) {
            captions = {file, authoring.studio.fingerprint(), read()};
        }
        for (std::size_t index = 0; index < captions.lines.size(); ++index) {
            SolutionLine& line = captions.lines[index];
            // Answers are not played.
            if (line.action.find(R"("reflect")") == std::string::npos &&
                authoring.form.field(
                    {.name = fmt::format("author.caption.{}", index), .placeholder = "The usual words"},
                    line.caption)) {
                std::vector<SolutionLine> lines = read();
                if (index < lines.size() && lines[index].action == line.action) {
                    lines[index].caption = line.caption;
                    replace_file(file, solution_text(lines));
                }
            }
        }
    } catch (const InputError& error) {
        form_warning(error.what());
    }
}

} // namespace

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
        std::ranges::any_of(studio.lesson().variants, is_solved_example)) {
        draw_captions(authoring);
    } else if (studio.easel() != nullptr) {
        what_students_find(studio);
    }
}

} // namespace weightroom
