#include "app/screens/learners/hand_in_dialogs.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/hand_in_files.h"
#include "app/screens/learners/parts.h"
#include "engine/io/file.h"
#include "engine/text.h"
#include "progress/learners.h"

namespace weightroom {
namespace {

constexpr std::array student_detail_keys{progress::student_id_key, progress::email_key};
constexpr Button cancel_import{.name = "import.cancel", .label = "Cancel", .tip = "Import nothing (Esc)"};

} // namespace

bool is_hand_in_file(const std::filesystem::path& file) {
    return lower_case_extension(file) == progress::hand_in_extension;
}

StudentDetails::StudentDetails(Course& course, bool exporting) : course_(course), exporting_(exporting) {
    for (std::size_t field = 0; field < fields_.size(); ++field) {
        fields_[field].assign(course.setting(student_detail_keys[field]).value_or(""));
    }
}

Answer StudentDetails::draw() {
    const Dialog dialog("details", (exporting_ ? "The hand-in of " : "Details of ") + course_.learner(), 480);
    paragraph(
        "These go into your hand-in, so that your instructor can match it to you. Either may be blank.");
    // Enter leads from the id to an email that is yet to be typed.
    if (take_key(Key::down) ||
        (at_ == 0 && !fields_[0].blank() && fields_[1].blank() && take_key(Key::enter))) {
        at_ = 1;
    } else if (take_key(Key::up)) {
        at_ = 0;
    }
    section_label("Student id");
    draw_field(0, {.name = "details.student_id", .placeholder = "As your school writes it"});
    section_label("Email");
    draw_field(1, {.name = "details.email", .placeholder = "The one that your school knows you by"});

    const std::array values{progress::tidy_name(fields_[0].text()), progress::tidy_name(fields_[1].text())};
    std::string why_not = progress::why_not_student_id(values[0]);
    why_not = why_not.empty() ? progress::why_not_email(values[1]) : why_not;
    if (tried_ && !why_not.empty()) {
        paragraph(why_not, {Font::small, colour::warning});
    } else {
        paragraph(exporting_ ? "The file holds all your work, with each model that you have opened."
                             : "They are kept on this machine, and sent nowhere.",
                  {Font::small, colour::muted});
    }
    const Answer answer = dialog_buttons(
        {.name = "details.confirm",
         .label = exporting_ ? "Continue" : "Save",
         .tip = exporting_ ? "Keep these, and choose where to save (Enter)" : "Keep these (Enter)"},
        {.name = "details.cancel", .label = "Cancel", .tip = "Change nothing (Esc)"});
    if (answer == Answer::yes && !why_not.empty()) {
        tried_ = true;
        return Answer::none;
    }
    for (std::size_t field = 0; field < values.size() && answer == Answer::yes; ++field) {
        course_.set_setting(student_detail_keys[field], values[field]);
    }
    return answer;
}

void StudentDetails::draw_field(std::size_t field, const TextBox& spec) {
    TextEdit& edit = fields_[field];
    if (field == at_) {
        text_box(spec, edit);
        return;
    }
    const Touch touch =
        touch_area(spec.name, {0, line_height(Font::body) + 2 * px(7)}, spec.idle_tip, {}, Keying::field);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(touch.rect.min, touch.rect.max, colour::bar, px(metric::rounding));
    list.AddRect(touch.rect.min, touch.rect.max, colour::control_hovered, px(metric::rounding));
    const bool empty = edit.text().empty();
    draw_text(touch.rect.inset(px(empty ? 13 : 10), 0), empty ? spec.placeholder : edit.text(),
              {Font::body, empty ? colour::disabled : colour::text});
    ui().cursor = touch.hovered ? Cursor::text : ui().cursor;
    at_ = touch.clicked ? field : at_;
}

ImportOffer::ImportOffer(progress::Store& store, const std::optional<std::filesystem::path>& file)
    : store_(store) {
    if (file) {
        read(*file);
    } else {
        chooser_.emplace(FilePurpose{"Import a hand-in", {std::string(progress::hand_in_extension)}},
                         home_folder());
    }
}

void ImportOffer::read(const std::filesystem::path& file) {
    file_name_ = file.filename().string();
    reading_.emplace([file](Task&) { return read_hand_in({file}); });
    busy_for(0);
}

void ImportOffer::follow_reading() {
    busy_for(0.1);
    const Dialog dialog("import.reading", "Reading " + file_name_ + "…", 420);
    paragraph("Nothing is changed until you agree.");
    if (!reading_->ready()) {
        return;
    }
    try {
        agreed_.hand_in = std::make_shared<const progress::HandIn>(reading_->take());
        recipient_ = progress::recipient_of(store_, *agreed_.hand_in);
        agreed_.learner = recipient_.learner;
        other_name_.assign(recipient_.learner + " 2");
    } catch (const std::exception& error) {
        trouble_ = error.what();
    }
    reading_.reset();
}

Answer ImportOffer::draw() {
    if (chooser_) {
        const Answer answer = chooser_->draw();
        if (answer == Answer::yes) {
            read(chooser_->file());
            chooser_.reset();
        }
        return answer == Answer::no ? answer : Answer::none;
    }
    if (reading_) {
        follow_reading();
        return Answer::none;
    }
    if (!trouble_.empty()) {
        const Dialog dialog("import.trouble", "Nothing was imported", 520);
        icon_paragraph(icon::alert, colour::warning, trouble_);
        return dialog_buttons({.name = "import.close", .label = "OK"}) == Answer::none ? Answer::none
                                                                                       : Answer::no;
    }
    const Dialog dialog("import", "Import " + file_name_, 540);
    draw_contents();
    if (recipient_.doubtful) {
        return draw_namesake();
    }
    paragraph(
        recipient_.known
            ? fmt::format("What is new is added to the work of {}. Nothing here is lost.", recipient_.learner)
            : fmt::format("{} is added as a learner on this machine.", recipient_.learner));
    return dialog_buttons(
        {.name = "import.confirm", .label = "Import", .tip = "Import it, and go on as them (Enter)"},
        cancel_import);
}

void ImportOffer::draw_contents() const {
    const progress::HandIn& hand_in = *agreed_.hand_in;
    const progress::Sender& sender = hand_in.sender;
    std::string details =
        "Exported " + progress::iso_text(hand_in.exported).substr(0, std::size("2026-03-01") - 1);
    for (const std::string& detail : {sender.email, sender.student_id}) {
        details.insert(0, detail.empty() ? "" : detail + " · ");
    }
    Rect row = claim(0, px(40));
    draw_avatar(row.cut_left(px(34)), sender.name);
    row.cut_left(px(12));
    draw_text(row.cut_top(px(21)), sender.name, {Font::strong});
    draw_text(row, details, {Font::small, colour::muted});
    space(4);
    const auto attempts =
        static_cast<std::size_t>(std::ranges::count(hand_in.work, "", &progress::HandedWork::source));
    icon_paragraph(icon::lesson, colour::muted,
                   counted(attempts, "attempt at a lesson", "attempts at lessons"));
    if (attempts < hand_in.work.size()) {
        icon_paragraph(icon::model, colour::muted,
                       counted(hand_in.work.size() - attempts, "model", "models") + " in the Sandbox");
    }
    if (!hand_in.reviews.empty() || !hand_in.drills.empty()) {
        icon_paragraph(icon::review, colour::muted,
                       counted(hand_in.reviews.size(), "review", "reviews") + " and " +
                           counted(hand_in.drills.size(), "drill answer", "drill answers"));
    }
    space(6);
}

Answer ImportOffer::draw_namesake() {
    icon_paragraph(
        icon::alert, colour::warning,
        fmt::format("Someone here is called {} too, and nothing shows that they are the same person.",
                    recipient_.learner));
    if (button({.name = "import.merge",
                .label = "They are the same: put the work together",
                .icon = icon::link,
                .tip = "Add this work to theirs. It cannot be taken apart again."})) {
        return Answer::yes;
    }
    space(6);
    section_label("Or keep it apart, under this name");
    text_box({.name = "import.name", .placeholder = "Add a surname or an initial"}, other_name_);
    const std::string name = progress::tidy_name(other_name_.text());
    const std::string why_not = progress::why_not_name(store_, name);
    if (!why_not.empty()) {
        paragraph(why_not, {Font::small, colour::warning});
    }
    const Answer answer = dialog_buttons({.name = "import.apart",
                                          .label = "Keep apart",
                                          .tip = "Add a learner of that name (Enter)",
                                          .why_not = why_not},
                                         cancel_import);
    agreed_.learner = answer == Answer::yes ? name : agreed_.learner;
    return answer;
}

} // namespace weightroom
