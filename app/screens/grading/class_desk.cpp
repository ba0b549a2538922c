#include "app/screens/grading/class_desk.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/session.h"
#include "app/widgets/dialog.h"
#include "engine/io/file.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr const char* class_sources_key = "class_sources";
constexpr const char* class_roster_key = "class_roster";

/// Files that are dropped together arrive a frame apart, and are graded together.
constexpr double gathering_seconds = 0.25;

/// A text box that has the keyboard only when `focused`. Returns whether it was clicked.
bool remark_box(const TextBox& spec, TextEdit& edit, bool focused) {
    const bool covered = std::exchange(ui().under_dialog, !focused);
    text_box(spec, edit);
    ui().under_dialog = covered;
    return ImGui::IsItemClicked();
}

} // namespace

ClassSign sign_of(FlagKind kind) {
    return casts_doubt(kind) ? ClassSign{class_icon::flag, colour::warning} : ClassSign{icon::info, colour::muted};
}

ClassDesk::ClassDesk(Course& course) : course_(course) {
    const std::string kept = course.setting(class_sources_key).value_or("");
    for (const std::string_view line : lines_of(kept)) {
        if (!line.empty()) {
            sources_.emplace_back(line);
        }
    }
    if (!sources_.empty()) {
        grade(sources_);
    }
    if (const std::string file = course.setting(class_roster_key).value_or(""); !file.empty()) {
        try {
            choose_roster(file);
        } catch (const InputError& error) {
            roster_trouble_ = error.what();
        }
    }
}

std::vector<std::shared_ptr<const Lesson>> ClassDesk::lessons_now() const {
    std::vector<std::shared_ptr<const Lesson>> lessons;
    for (const Pack& pack : course_.packs()) {
        lessons.insert(lessons.end(), pack.lessons.begin(), pack.lessons.end());
    }
    return lessons;
}

void ClassDesk::refresh() {
    if (!marked_) {
        return;
    }
    marked_ = MarkedClass(marked_->shared(), course_.store());
    ++revision_;
    if (!wanted_ && graded_with_ != lessons_now()) {
        grade(sources_);
    }
}

void ClassDesk::grade(Paths sources) {
    wanted_ = std::move(sources);
    wanted_since_ = ImGui::GetTime();
    if (job_) {
        job_->cancel();
        superseded_ = true;
    }
    busy_for(0);
}

void ClassDesk::add(const std::filesystem::path& source) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::canonical(source, error);
    if (error) {
        throw InputError(fmt::format("{}: {}. Choose a hand-in, or a folder or a zip of them.", source.string(),
                                     error.message()));
    }
    Paths sources = wanted_.value_or(sources_);
    if (std::ranges::count(sources, whole) == 0) {
        sources.push_back(whole);
    }
    grade(std::move(sources));
}

void ClassDesk::update() {
    if (!wanted_) {
        return;
    }
    busy_for(0.1);
    if (job_ && job_->ready() && std::exchange(superseded_, false)) {
        job_.reset();
    }
    // What is being written is about a place in the class as it is now.
    if (draft_) {
        return;
    }
    if (job_ && !superseded_ && job_->ready()) {
        finish_grading();
    } else if (!job_ && ImGui::GetTime() - wanted_since_ >= gathering_seconds) {
        start_grading();
    }
}

void ClassDesk::start_grading() {
    done_ = of_ = 0;
    graded_with_ = lessons_now();
    job_ = std::make_unique<Job<GradedClass>>([this, present = *wanted_, packs = course_.packs()](Task& task) mutable {
        std::vector<UnreadHandIn> gone;
        std::erase_if(present, [&](const std::filesystem::path& source) {
            std::error_code unreadable;
            if (std::filesystem::exists(source, unreadable)) {
                return false;
            }
            gone.push_back({source.string(), source.string() + " is no longer there. Put it back and grade "
                                                               "again, or remove it from the class."});
            return true;
        });
        GradedClass graded = grade_hand_ins(present, packs, task, [this](std::size_t done, std::size_t of) {
            done_ = done;
            of_ = of;
        });
        graded.damaged.insert(graded.damaged.end(), gone.begin(), gone.end());
        return graded;
    });
}

void ClassDesk::finish_grading() {
    const Paths sources = *std::exchange(wanted_, std::nullopt);
    try {
        marked_ = MarkedClass(std::make_shared<const GradedClass>(std::exchange(job_, nullptr)->take()), course_.store());
    } catch (const Cancelled&) {
        return;
    }
    ++gradings_;
    ++revision_;
    sources_ = sources;
    std::string lines;
    for (const std::filesystem::path& source : sources_) {
        lines += source.string() + "\n";
    }
    course_.set_setting(class_sources_key, lines);
    if (sources_.empty()) {
        marked_.reset();
    }
}

void ClassDesk::choose_roster(const std::filesystem::path& file) {
    try {
        roster_ = file.empty() ? std::nullopt : std::optional(progress::read_roster(read_file(file), file.string()));
    } catch (const progress::GradebookError& error) {
        throw InputError(error.what());
    }
    roster_trouble_.clear();
    ++revision_;
    course_.set_setting(class_roster_key, file.empty() ? "" : std::filesystem::absolute(file).string());
}

void ClassDesk::give_share(const RemarkPlace& place, double share) {
    const progress::Remark was = marked_->remark(place);
    const bool again = was.mark == share && !marked_->outdated(place);
    marked_->set_remark(place, again ? std::nullopt : std::optional(share), was.comment, course_.store(),
                        course_.learner());
    ++revision_;
    busy_for(0);
}

void ClassDesk::draw_shares(const RemarkPlace& place, float width) {
    std::vector<std::string> options;
    std::optional<std::size_t> chosen;
    for (const double share : reflection_shares) {
        chosen = marked_->remark(place).mark == share ? std::optional(options.size()) : chosen;
        options.push_back(share_in_words(share));
    }
    const Lesson& lesson = *graded().lessons[place.lesson];
    const std::string tip =
        fmt::format("How much of its {} of {} marks this answer earns. Unmarked, it earns them all. Click again "
                    "to take your mark away.",
                    mark_in_words(reflection_worth(lesson)), mark_in_words(static_cast<double>(lesson.marks)));
    if (const auto clicked = segments({.name = fmt::format("class.share.{}", place.student),
                                       .options = options,
                                       .chosen = chosen,
                                       .width = width,
                                       .tip = tip})) {
        give_share(place, reflection_shares[*clicked]);
    }
}

void ClassDesk::write_remark(const RemarkPlace& place) {
    const progress::Remark remark = marked_->remark(place);
    draft_ = Draft{.place = place, .on_mark = place.card.empty()};
    draft_->mark.assign(remark.mark ? mark_in_words(*remark.mark) : "");
    draft_->mark.move_to(0, true);
    draft_->comment.assign(remark.comment);
    ui().input.text.clear(); // The letter that asked for this is no part of it.
    busy_for(0);
}

bool ClassDesk::draw_dialog() {
    if (draft_) {
        draw_draft();
        return true;
    }
    if (wanted_) {
        draw_progress();
    }
    return wanted_.has_value();
}

void ClassDesk::draw_progress() {
    const Dialog dialog("grading", "Grading…", 440);
    paragraph(of_ == 0 ? "Each hand-in is judged again from its Actions."
                       : fmt::format("{} of {} judged again", done_.load(), counted(of_, "hand-in", "hand-ins")));
    progress_bar(claim(0, px(6)), job_ && !superseded_ ? job_->share() : 0);
    if (dialog_buttons({}, {.name = "class.cancel", .label = "Cancel", .tip = "Leave the class as it was (Esc)"}) ==
        Answer::no) {
        superseded_ = false;
        job_ ? job_->cancel() : wanted_.reset();
    }
}

void ClassDesk::draw_draft() {
    Draft& draft = *draft_;
    const RemarkPlace& place = draft.place;
    const Lesson& lesson = *graded().lessons[place.lesson];
    const auto possible = static_cast<double>(lesson.marks);
    const Dialog dialog("remark", graded().students[place.student].who.name + " · " + lesson.title, 560);
    std::optional<double> mark = marked_->remark(place).mark;
    std::string why_not;
    if (place.card.empty()) {
        const auto earned = marked_->final_mark(place.student, place.lesson).earned;
        section_label("Your mark, out of " + mark_in_words(possible));
        const std::string placeholder =
            earned ? "Leave it empty to keep the " + mark_in_words(*earned) + " that was earned" : "Leave it empty for no mark";
        draft.on_mark = remark_box({.name = "remark.mark", .placeholder = placeholder}, draft.mark, draft.on_mark) ||
                        draft.on_mark;
        mark = typed_mark(draft.mark.text(), possible);
        if (!mark && !draft.mark.blank()) {
            why_not = "A mark is a number from 0 to " + mark_in_words(possible) + ", or a percentage such as 80%.";
            icon_paragraph(icon::alert, colour::warning, why_not, {Font::small, colour::warning});
        }
        space(6);
    }
    section_label(place.card.empty() ? "Comment for the student" : "Comment on this answer");
    const Modifiers held = ui().input.held;
    if (remark_box({.name = "remark.comment",
                    .placeholder = "It goes into their feedback. Shift+Enter starts a line.",
                    .rows = 4,
                    .newlines = held.shift || held.ctrl},
                   draft.comment, !draft.on_mark)) {
        draft.on_mark = false;
    }
    if (!draft.trouble.empty()) {
        icon_paragraph(icon::alert, colour::warning, draft.trouble);
    }
    const Answer answer = dialog_buttons(
        {.name = "remark.save", .label = "Save", .tip = "It outlasts grading again (Enter)", .why_not = why_not},
        {.name = "remark.cancel", .label = "Cancel", .tip = "Change nothing (Esc)"});
    try {
        if (answer == Answer::yes) {
            marked_->set_remark(place, mark, draft.comment.text(), course_.store(), course_.learner());
            ++revision_;
        }
        if (answer != Answer::none) {
            draft_.reset();
            busy_for(0);
        }
    } catch (const InputError& error) {
        draft.trouble = error.what();
    }
}

} // namespace weightroom
