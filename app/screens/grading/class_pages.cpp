#include "app/screens/grading/class_pages.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/widgets/page_parts.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// The one named after the kind, or else one whose only fault is of that kind. Null when there is none.
const Exhibit* exhibit_for(std::span<const Exhibit> exhibits, FaultKind kind) {
    auto found = std::ranges::find(exhibits, name_of(kind), &Exhibit::id);
    if (found == exhibits.end()) {
        found = std::ranges::find_if(exhibits, [&](const Exhibit& exhibit) {
            const std::vector<FaultRecipe>& faults = exhibit.halves.broken.faults;
            return !faults.empty() &&
                   std::ranges::all_of(faults, [&](const FaultRecipe& fault) { return fault.kind == kind; });
        });
    }
    return found == exhibits.end() ? nullptr : &*found;
}

void draw_fault_bar(std::string_view label, Tally tally, ImU32 ink) {
    Rect row = claim(0, px(18));
    draw_text(row.cut_left(px(60)), label, {Font::small, colour::muted});
    if (tally.total == 0) {
        draw_text(row, "Not met", {Font::small, colour::disabled});
        return;
    }
    draw_text(row.cut_right(px(132)), tally.in_words(), {Font::small, colour::prose}, Align::right);
    const Rect track = row.inset(0, px(4));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(track.min, track.max, colour::control, px(3));
    list.AddRectFilled(track.min, {track.min.x + std::max(px(3), track.width() * tally.share()), track.max.y},
                       ink, px(3));
}

bool draw_fault_standing(const FaultStanding& fault, bool has_exhibit) {
    const Card card;
    const float width = room();
    const std::string name = fmt::format("class.exhibit.{}", name_of(fault.kind));
    const Button open{.name = name,
                      .label = "Exhibit",
                      .icon = icon::colours,
                      .tip = "Open this fault in the gallery, to show the class",
                      .why_not = has_exhibit ? "" : "No pack has an exhibit of this fault."};
    {
        const PageColumn column(std::floor(width * 0.17F));
        paragraph(title_of(fault.kind), {Font::strong});
        tooltip(symptom_of(fault.kind));
    }
    ImGui::SameLine();
    {
        const PageColumn column(std::floor(width * 0.33F));
        draw_fault_bar("Lessons", fault.lessons, colour::accent);
        draw_fault_bar("Drills", fault.drills, colour::warning);
    }
    ImGui::SameLine(0, px(28));
    {
        const PageColumn column(room() - width_of(open) - px(metric::gap));
        const std::string confusions = fault.confusions_in_words();
        const std::string misses = fault.misses_in_words();
        paragraph(confusions.empty() ? "Never misnamed" : confusions,
                  {Font::small, confusions.empty() ? colour::muted : colour::text});
        paragraph(misses, {Font::small, colour::text});
    }
    ImGui::SameLine();
    return button(open);
}

void draw_people(std::string_view title, std::string_view meaning, const std::vector<std::string>& people,
                 float width) {
    const PageColumn column(width);
    const Card card;
    outcome_paragraph(people.empty(), fmt::format("{}: {}", title, people.size()), {Font::strong});
    paragraph(meaning, {Font::small, colour::muted});
    for (const std::string& person : people) {
        paragraph(person);
    }
}

} // namespace

const Exhibit* draw_class_faults(const ClassFaults& faults, std::span<const Exhibit> exhibits) {
    paragraph("What the class misses or confuses", {Font::heading});
    paragraph(faults.kinds.empty()
                  ? "Nobody has hunted a fault yet. Spots in lessons and rounds of drills are counted here."
                  : "The weakest comes first. " + faults.reading,
              {Font::small, colour::muted});
    space(6);
    const Exhibit* opened = nullptr;
    for (const FaultStanding& fault : faults.kinds) {
        const Exhibit* exhibit = exhibit_for(exhibits, fault.kind);
        opened = draw_fault_standing(fault, exhibit != nullptr) ? exhibit : opened;
    }
    return opened;
}

bool draw_class_roster(ClassDesk& desk, const RosterFindings& findings) {
    const progress::Roster* roster = desk.roster();
    paragraph(roster == nullptr ? "No roster is chosen"
                                : fmt::format("{} of the {} on the roster {} a hand-in", findings.matched,
                                              roster->rows.size(), findings.matched == 1 ? "has" : "have"),
              {Font::heading});
    paragraph(roster == nullptr
                  ? "Export the gradebook from Canvas or Moodle as CSV, and choose or drop it here. Hand-ins "
                    "are matched to it by student id, then email, then name, and you see who is missing."
                  : roster->file,
              {Font::body, colour::muted});
    if (!desk.roster_trouble().empty()) {
        icon_paragraph(icon::alert, colour::warning, desk.roster_trouble());
    }
    space(4);
    const bool choose = button({.name = "class.roster",
                                .label = roster == nullptr ? "Choose a roster…" : "Choose another…",
                                .icon = icon::open,
                                .tip = "A gradebook from Canvas or Moodle, or your own sheet, as CSV"});
    if (roster == nullptr && desk.roster_trouble().empty()) {
        return choose;
    }
    ImGui::SameLine();
    if (button({.name = "class.roster_again",
                .label = "Read it again",
                .icon = icon::again,
                .tip = "After you have corrected the file"})) {
        desk.read_roster_again();
        busy_for(0);
    }
    ImGui::SameLine();
    if (button({.name = "class.no_roster",
                .label = "Use no roster",
                .tip = "The gradebook then has a row for each hand-in"})) {
        desk.choose_roster({});
        busy_for(0);
    }
    if (desk.roster() == nullptr) {
        return choose;
    }
    space(10);
    const float width = share_of_line(3);
    draw_people("Missing", "On the roster, with no hand-in. Their marks stay blank.", findings.missing,
                width);
    ImGui::SameLine();
    draw_people("Unmatched", "Handed in, but not on the roster.", findings.unmatched, width);
    ImGui::SameLine();
    draw_people("Ambiguous",
                "Could be more than one person. Ask them to hand in again with their student id.",
                findings.ambiguous, width);
    return choose;
}

void draw_class_files(ClassDesk& desk) {
    const GradedClass& graded = desk.graded();
    paragraph(fmt::format("{} read, from {}", counted(graded.hand_ins, "hand-in", "hand-ins"),
                          counted(graded.students.size(), "student", "students")),
              {Font::heading});
    paragraph(
        "Hand-ins are read where they lie, so keep them there. Your marks and comments are kept in your own "
        "store, and return whenever the student does.",
        {Font::body, colour::muted});
    space(4);
    if (button({.name = "class.again",
                .label = "Grade again",
                .icon = icon::again,
                .tip = "Read all of these afresh, with any hand-ins that have come since"})) {
        desk.grade(desk.sources());
    }
    ImGui::SameLine();
    if (button({.name = "class.close",
                .label = "Close this class",
                .icon = icon::close,
                .tip = "Make room for another. No file, mark or comment is deleted."})) {
        desk.close();
        return;
    }
    space(10);
    for (const UnreadHandIn& file : graded.damaged) {
        const Card card;
        icon_paragraph(icon::alert, colour::warning, file.cause);
    }
    for (std::size_t index = 0; index < desk.sources().size(); ++index) {
        if (button({.name = fmt::format("class.remove.{}", index),
                    .icon = icon::remove,
                    .look = Look::quiet,
                    .tip = "Take it out of the class. It stays on the disk."})) {
            ClassDesk::Paths rest = desk.sources();
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(index));
            if (rest.empty()) {
                desk.close();
                return;
            }
            desk.grade(std::move(rest));
        }
        ImGui::SameLine();
        const std::filesystem::path& source = desk.sources()[index];
        const std::string name = source.filename().string();
        Rect row = claim(0, px(metric::control));
        tooltip(source.string());
        draw_text(row.cut_left(std::min(row.width(), text_width(name) + px(10))), name);
        draw_text(row, "in " + source.parent_path().string(), {Font::small, colour::muted});
    }
    if (!graded.passed_over.empty()) {
        paragraph("Not hand-ins, and so passed over: " + some_of(graded.passed_over),
                  {Font::small, colour::muted});
    }
}

} // namespace weightroom
