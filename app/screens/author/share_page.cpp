#include <fmt/core.h>

#include "app/screens/author/pages.h"
#include "engine/text.h"
#include "exercises/pack_zip.h"

namespace weightroom {
namespace {

void pack_column(Authoring& authoring) {
    Pack& pack = authoring.studio.pack.pack;
    form_heading("The pack", pack.folder.string());
    authoring.form.labelled("Title", {.name = "author.pack.title"}, pack.title);
    authoring.form.labelled("Summary",
                            {.name = "author.pack.summary", .placeholder = "For the course map", .rows = 2},
                            pack.summary);
    authoring.form.labelled("Version", {.name = "author.pack.version"}, pack.version);
    form_note("Raise it whenever you change a lesson that students have begun.");
    authoring.form.labelled("Id", {.name = "author.pack.id"}, pack.id);
    form_note("Students' work goes by it. Leave it alone once they have the pack.");
}

void listed_lesson_rows(Authoring& authoring) {
    Studio& studio = authoring.studio;
    std::vector<ListedLesson>& lessons = studio.pack.lessons;
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        const std::string name = fmt::format("author.listed.{}", index);
        if (button({.name = name + ".up",
                    .icon = icon::up,
                    .look = Look::quiet,
                    .tip = "Move it up",
                    .why_not = index == 0 ? "It is the first." : ""})) {
            std::swap(lessons[index - 1], lessons[index]);
        }
        ImGui::SameLine(0, px(2));
        const std::string& id = lessons[index].id;
        const RowClick click = list_row({.name = name,
                                         .title = lessons[index].title,
                                         .chosen = id == studio.lesson_id(),
                                         .remove_tip = "Remove this lesson"});
        if (click == RowClick::choose) {
            authoring.errands.next_frame([&studio, id] { studio.open_lesson(id); });
        } else if (click == RowClick::remove) {
            authoring.errands.confirm(
                fmt::format("Remove “{}”?", lessons[index].title),
                "Its files are moved to the hidden folder .removed in the pack, which no zip holds.",
                "Remove", [&studio, id] {
                    studio.open_lesson(studio.lesson_id()); // Saves the draft and lets go of it.
                    const auto found = std::ranges::find(studio.pack.lessons, id, &ListedLesson::id);
                    if (found != studio.pack.lessons.end()) {
                        remove_lesson_draft(studio.pack,
                                            static_cast<std::size_t>(found - studio.pack.lessons.begin()));
                    }
                });
        }
    }
}

void marking_column(Authoring& authoring) {
    static const std::vector<std::string> counts{"Best", "First", "Latest"};
    Marking& marking = authoring.studio.pack.pack.marking;
    form_heading("Marking", "For all of the pack's lessons.");
    form_label("The attempt that counts");
    if (const auto picked = segments({.name = "author.counts",
                                      .options = counts,
                                      .chosen = static_cast<std::size_t>(marking.counts),
                                      .tip = "Of a student's attempts at one lesson"})) {
        marking.counts = static_cast<Marking::Counts>(*picked);
    }
    space(4);
    tidy_slider({.name = "author.hint_cost",
                 .label = "Each hint costs",
                 .value_text = fmt::format("{:.0f}%", marking.hint_cost * 100),
                 .most = 0.5F,
                 .step = 0.05F,
                 .tip = "A share of the lesson's marks"},
                marking.hint_cost);
    if (tick_box(
            {.name = "author.personal",
             .label = "Deal each student their own variant",
             .on = marking.personal_variants,
             .tip = "From their student id, or their name. Otherwise everyone starts with the first."})) {
        marking.personal_variants = !marking.personal_variants;
    }
    form_label("Lessons, in order");
    listed_lesson_rows(authoring);
}

void start_check(Authoring& authoring) {
    authoring.studio.save();
    authoring.shared.clear();
    authoring.errands.run(
        "Playing each lesson, and trying to cheat",
        [&authoring, folder = authoring.studio.pack.pack.folder](Task& task) -> Errands::Sequel {
            const std::size_t fingerprint = fingerprint_of_pack(folder);
            return [&authoring, fingerprint, report = check_pack(folder, task)] {
                authoring.report = report;
                authoring.checked = fingerprint;
            };
        });
}

void start_zip(Authoring& authoring, bool for_students) {
    authoring.studio.save();
    const Pack& pack = authoring.studio.pack.pack;
    refuse_unless_whole(pack.folder);
    const auto save = [&authoring, folder = pack.folder, for_students](const std::filesystem::path& zip) {
        authoring.errands.run(
            "Saving " + zip.filename().string(),
            [&authoring, folder, for_students, zip](Task& /*task*/) -> Errands::Sequel {
                zip_pack(folder, zip, for_students);
                return [&authoring, for_students, zip] {
                    authoring.shared =
                        fmt::format("Saved {}. {}", zip.string(),
                                    for_students ? "Students drop it on their window."
                                                 : "It holds your solutions, so keep it from students.");
                };
            });
    };
    authoring.errands.choose(
        {for_students ? "Save the students' copy" : "Save a copy with the solutions",
         {".zip"},
         id_from_title(pack.id, "pack") + (for_students ? ".zip" : "-with-solutions.zip")},
        pack.folder.parent_path(), save);
}

void report_notes(const PackReport& report) {
    const auto solved = std::ranges::count(report.proofs, true, &VariantProof::solution_passes);
    std::size_t cheats = 0;
    for (const VariantProof& proof : report.proofs) {
        cheats += proof.cheats_failed.size();
    }
    if (report.passes() && solved > 0) {
        form_success(
            fmt::format("The pack passes. {} unsolved and can be solved, and {} nowhere.",
                        counted(static_cast<std::size_t>(solved), "variant starts", "variants start"),
                        counted(cheats, "cheat got", "cheats got")));
    } else {
        paragraph(report.passes()
                      ? "Nothing is solved yet, so nothing is proved."
                      : counted(report.count(PackProblem::Level::error), "error", "errors") + " to mend",
                  {Font::strong});
    }
    for (const PackProblem& problem : report.problems) {
        const std::string words = problem.on_screen.empty() ? problem.text() : problem.on_screen;
        if (problem.level == PackProblem::Level::error) {
            form_warning(words);
        } else {
            icon_paragraph(icon::info, colour::muted, words, {Font::small, colour::prose});
        }
    }
}

void sharing_column(Authoring& authoring) {
    Studio& studio = authoring.studio;
    const bool current = authoring.report && authoring.checked == studio.fingerprint() && !studio.unsaved();
    const bool passes = current && authoring.report->passes();
    form_heading("Check it, and give it out",
                 "The check plays your solutions, and tries to cheat at each lesson.");
    if (button({.name = "author.check",
                .label = "Check the pack",
                .icon = icon::check,
                .look = passes ? Look::plain : Look::primary,
                .width = share_of_line(2),
                .height_units = metric::large_control,
                .tip = "The same as weightroom pack check"})) {
        start_check(authoring);
    }
    ImGui::SameLine();
    if (button({.name = "author.zip",
                .label = "Save for students…",
                .icon = icon::export_file,
                .look = passes ? Look::primary : Look::plain,
                .width = room(),
                .height_units = metric::large_control,
                .tip = "One zip, with the worked examples but without your solutions"})) {
        start_zip(authoring, true);
    }
    if (button({.name = "author.install",
                .label = "Install it here",
                .width = share_of_line(2),
                .tip = "Puts it on your own course map. Grading uses the installed copy."})) {
        studio.save();
        authoring.request = request::InstallPack{studio.pack.pack.folder};
    }
    ImGui::SameLine();
    if (button({.name = "author.zip.whole",
                .label = "Save with solutions…",
                .width = room(),
                .tip = "The whole pack as one zip, for a colleague"})) {
        start_zip(authoring, false);
    }
    space(6);
    if (!authoring.shared.empty()) {
        form_success(authoring.shared);
    }
    if (authoring.report && !current) {
        icon_paragraph(icon::clock, colour::muted, "The pack has changed since it was checked.",
                       {Font::small, colour::muted});
    }
    if (authoring.report && (current || !authoring.report->passes())) {
        report_notes(*authoring.report);
    }
}

} // namespace

void draw_share_page(Authoring& authoring, Rect rect) {
    constexpr std::array columns{pack_column, marking_column, sharing_column};
    const float width = std::floor(rect.width() * 0.29F);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const Rect column = rect.cut_left(index + 1 < columns.size() ? width : rect.width());
        if (index > 0) {
            rule_left_of(column);
        }
        const Panel panel(fmt::format("author.share.{}", index).c_str(), column, {px(24), px(16)});
        columns[index](authoring);
    }
}

} // namespace weightroom
