#include "app/screens/grading/class_exporter.h"

#include <fmt/core.h>

#include "app/class_report.h"
#include "app/widgets/learner_icons.h"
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
    {"export.plain", class_icon::table, "Gradebook", "CSV for any spreadsheet", "marks.csv"},
    {"export.canvas", class_icon::table, "Gradebook for Canvas", "Grades › Import", "marks for Canvas.csv"},
    {"export.moodle", class_icon::table, "Gradebook for Moodle", "Grades › Import › CSV file", "marks for Moodle.csv"},
    {"export.report", learner_icon::page, "Report", "The class as one web page, for you", "class report.html"},
    {"export.feedback", class_icon::comment, "Feedback", "A web page for each student", "Feedback"},
}};

std::vector<std::string> gradebook_notes(const progress::GradebookFile& book) {
    std::vector<std::string> notes = book.notes;
    if (!book.missing.empty() || !book.unmatched.empty() || !book.ambiguous.empty()) {
        notes.push_back(fmt::format("{} missing, {} unmatched and {} ambiguous. The Roster page says who.",
                                    book.missing.size(), book.unmatched.size(), book.ambiguous.size()));
    }
    return notes;
}

} // namespace

void ClassExporter::start() {
    open_ = true;
    result_ = {};
}

void ClassExporter::draw() {
    if (writing_) {
        follow_writing();
    } else if (desk_.marked() == nullptr) {
        open_ = false;
    } else if (confirming_) {
        const Answer answer = confirm_replacing("export", destination());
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
    paragraph(desk_.roster() != nullptr ? "The gradebooks follow your roster."
                                        : "No roster is chosen, so a gradebook has a row for each student who handed in.",
              {Font::small, colour::muted});
    for (std::size_t index = 0; index < class_offers.size(); ++index) {
        const ClassOffer& offer = class_offers[index];
        const Touch touch = touch_area(offer.name, {0, px(40)}, "Choose where to save it");
        ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max,
                                                  touch.hovered ? colour::control_hovered : colour::control, px(8));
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
    if (!result_.words.empty()) {
        space(6);
        icon_paragraph(result_.saved ? icon::check : icon::alert, result_.saved ? colour::good : colour::warning, result_.words);
    }
    for (const std::string& note : result_.notes) {
        icon_paragraph(icon::info, colour::muted, note, {Font::small, colour::prose});
    }
    open_ = dialog_buttons({}, {.name = "export.close", .label = "Close", .tip = "Go back (Esc)"}) == Answer::none;
}

std::filesystem::path ClassExporter::destination() const {
    return kind_ == Kind::feedback ? chooser_->file() / class_offers.back().file : chooser_->file();
}

void ClassExporter::draw_chooser() {
    const Answer answer = chooser_->draw();
    if (answer == Answer::no) {
        chooser_.reset();
    } else if (answer == Answer::yes) {
        std::error_code unreadable;
        confirming_ = std::filesystem::exists(destination(), unreadable);
        if (!confirming_) {
            write();
        }
    }
}

void ClassExporter::write() {
    const auto roster = desk_.roster() != nullptr ? std::make_shared<progress::Roster>(*desk_.roster()) : nullptr;
    writing_ = std::make_unique<Job<Result>>([marked = *desk_.marked(), roster, kind = kind_, file = destination()](Task& task) {
        Result result{true, "Saved " + file.string(), {}};
        if (kind == Kind::feedback) {
            result.words = fmt::format("Saved {} in {}", counted(export_feedback(marked, file, task), "page", "pages"), file.string());
        } else if (kind == Kind::report) {
            replace_file(file, class_report_page(marked, roster.get(), progress::now()));
        } else {
            const progress::GradebookFile book =
                progress::write_gradebook(marked.gradebook(), static_cast<progress::GradebookFormat>(kind), roster.get());
            replace_file(file, book.bytes);
            result.notes = gradebook_notes(book);
        }
        return result;
    });
    folder_ = destination().parent_path();
    chooser_.reset();
    busy_for(0);
}

void ClassExporter::follow_writing() {
    busy_for(0.1);
    const Dialog dialog("exporting class", "Exporting…", 420);
    progress_bar(claim(0, px(6)), writing_->share());
    if (!writing_->ready()) {
        return;
    }
    try {
        result_ = std::exchange(writing_, nullptr)->take();
    } catch (const std::runtime_error& error) {
        result_ = {false, error.what(), {}};
    }
}

} // namespace weightroom
