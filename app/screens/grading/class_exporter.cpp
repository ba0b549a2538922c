#include "app/screens/grading/class_exporter.h"

#include <fmt/core.h>

#include "app/class_report.h"
#include "app/widgets/page_parts.h"
#include "engine/io/file.h"
#include "engine/text.h"

namespace weightroom {
namespace {

struct ClassOffer {
    const char* name;
    const char* icon;
    const char* title;
    const char* detail;
    const char* file; ///< The name to offer.
};

/// By ClassExporter::Kind.
constexpr std::array<ClassOffer, 5> class_offers{{
    {"export.plain", icon::table, "Gradebook", "CSV for any spreadsheet", "marks.csv"},
    {"export.canvas", icon::table, "Gradebook for Canvas", "Grades › Import", "marks for Canvas.csv"},
    {"export.moodle", icon::table, "Gradebook for Moodle", "Grades › Import › CSV file",
     "marks for Moodle.csv"},
    {"export.report", icon::page, "Report", "The class as one web page, for you", "class report.html"},
    {"export.feedback", icon::comment, "Feedback", "A web page for each student", "Feedback"},
}};

Answer confirm_feedback(const std::filesystem::path& folder) {
    const Dialog dialog("replace feedback", "Replace the feedback?", 460);
    paragraph(folder.string() +
              " is there already. These students' pages in it are written afresh, and all else stays.");
    return dialog_buttons(
        {.name = "export.replace", .label = "Replace", .tip = "Write the pages (Enter)"},
        {.name = "export.rename", .label = "Choose another folder", .tip = "Write nothing here (Esc)"});
}

void draw_export_list(std::string_view title, const std::vector<std::string>& lines) {
    if (!lines.empty()) {
        space(4);
        section_label(fmt::format("{} ({})", title, lines.size()));
    }
    for (const std::string& line : lines) {
        paragraph(line, {Font::small, colour::prose});
    }
}

} // namespace

void ClassExporter::start() {
    open_ = true;
    result_.reset();
}

void ClassExporter::draw() {
    if (writing_) {
        follow_writing();
    } else if (desk_.marked() == nullptr) {
        open_ = false;
    } else if (result_) {
        draw_result();
    } else if (confirming_) {
        const Answer answer = kind_ == Kind::feedback ? confirm_feedback(destination())
                                                      : confirm_replacing("export", destination());
        confirming_ = answer == Answer::none;
        if (answer == Answer::yes) {
            write();
        }
    } else if (chooser_) {
        draw_chooser();
    } else if (open_) {
        draw_offers();
    }
}

void ClassExporter::draw_offers() {
    const Dialog dialog("export class", "Export the class", 560);
    const progress::Roster* roster = desk_.roster();
    paragraph(roster != nullptr ? "The gradebooks follow your roster, " +
                                      std::filesystem::path(roster->file).filename().string() + "."
              : !desk_.roster_trouble().empty() ? desk_.roster_trouble()
                                                : "With no roster, a gradebook has a row for each student "
                                                  "who handed in. For Canvas or Moodle, choose "
                                                  "their own export on the Roster page first.",
              {Font::small, desk_.roster_trouble().empty() ? colour::muted : colour::warning});
    for (std::size_t index = 0; index < class_offers.size(); ++index) {
        const ClassOffer& offer = class_offers[index];
        const Touch touch = touch_area(offer.name, {0, px(40)}, "Choose where to save it");
        ImGui::GetWindowDrawList()->AddRectFilled(
            touch.rect.min, touch.rect.max, touch.hovered ? colour::control_hovered : colour::control, px(8));
        Rect row = touch.rect.inset(px(12), 0);
        draw_text(row.cut_left(px(28)), offer.icon, {Font::body, colour::accent_hovered});
        draw_text(row, offer.title, {Font::strong});
        draw_text(row, offer.detail, {Font::small, colour::prose}, Align::right);
        if (touch.clicked) {
            kind_ = static_cast<Kind>(index);
            chooser_.emplace(kind_ == Kind::feedback
                                 ? FilePurpose{"Choose where to put the folder Feedback", {}, "", true}
                                 : FilePurpose{offer.title, {lower_case_extension(offer.file)}, offer.file},
                             folder_);
        }
    }
    open_ = dialog_buttons({}, {.name = "export.close", .label = "Close", .tip = "Go back (Esc)"}) ==
            Answer::none;
}

void ClassExporter::draw_result() {
    const Dialog dialog("exported class", result_->saved ? "Exported" : "That could not be exported", 640);
    outcome_paragraph(result_->saved, result_->words);
    const progress::GradebookFile& book = result_->book;
    if (!book.notes.empty() || !book.missing.empty() || !book.unmatched.empty() || !book.ambiguous.empty()) {
        // A class may have hundreds of lines here, and the button stays in sight.
        const Rect box = claim(0, std::clamp(lists_height_, px(40), ImGui::GetIO().DisplaySize.y - px(250)));
        const Panel panel("export.lists", box, {0, 0});
        draw_export_list("Before you import it", book.notes);
        draw_export_list("Unmatched, and left out", book.unmatched);
        draw_export_list("Ambiguous", book.ambiguous);
        draw_export_list("Missing, and left blank", book.missing);
        if (std::exchange(lists_height_, ImGui::GetCursorPosY()) != ImGui::GetCursorPosY()) {
            busy_for(0);
        }
        scroll_by_keys();
    }
    if (dialog_buttons({.name = "export.done", .label = "OK", .tip = "Back to the exports (Enter)"}) !=
        Answer::none) {
        result_.reset();
    }
}

std::filesystem::path ClassExporter::destination() const {
    const std::filesystem::path chosen = chooser_->file();
    const char* folder = class_offers.back().file;
    return kind_ == Kind::feedback && chosen.filename() != folder ? chosen / folder : chosen;
}

void ClassExporter::draw_chooser() {
    const Answer answer = chooser_->draw();
    if (answer == Answer::no) {
        chooser_.reset();
    } else if (answer == Answer::yes) {
        std::error_code unreadable;
        if (desk_.roster() != nullptr &&
            std::filesystem::equivalent(destination(), desk_.roster()->file, unreadable)) {
            result_ =
                Result{.words = destination().string() + " is your roster. Give the gradebook another name."};
            return;
        }
        confirming_ = std::filesystem::exists(destination(), unreadable);
        if (!confirming_) {
            write();
        }
    }
}

void ClassExporter::write() {
    const auto roster =
        desk_.roster() != nullptr ? std::make_shared<progress::Roster>(*desk_.roster()) : nullptr;
    writing_ = std::make_unique<Job<Result>>(
        [marked = *desk_.marked(), roster, kind = kind_, file = destination()](Task& task) {
            Result result{true, "Saved " + file.string(), {}};
            if (kind == Kind::feedback) {
                result.words =
                    fmt::format("Saved {} in {}",
                                counted(export_feedback(marked, file, task), "page", "pages"), file.string());
            } else if (kind == Kind::report) {
                replace_file(file, class_report_page(marked, roster.get(), progress::now()));
            } else {
                result.book = progress::write_gradebook(
                    marked.gradebook(), static_cast<progress::GradebookFormat>(kind), roster.get());
                replace_file(file, result.book.bytes);
            }
            return result;
        });
    folder_ = destination().parent_path();
    chooser_.reset();
    busy_for(0);
}

void ClassExporter::follow_writing() {
    // The other exports are one file each, and over at once.
    if (waiting_dialog(
            "Exporting…", writing_->share(),
            {.name = kind_ == Kind::feedback ? "export.cancel" : "", .tip = "Write no more pages (Esc)"})) {
        writing_->cancel();
    }
    if (!writing_->ready()) {
        return;
    }
    try {
        result_ = std::exchange(writing_, nullptr)->take();
    } catch (const Cancelled&) {
        result_ = Result{.words = "It was cancelled. The pages that had been written are still there."};
    } catch (const std::runtime_error& error) {
        result_ = Result{.words = error.what()};
    }
}

} // namespace weightroom
