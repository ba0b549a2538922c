#include "app/screens/grading/class_desk.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/course.h"
#include "app/widgets/dialog.h"
#include "engine/io/file.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr const char* class_sources_key = "class_sources";
constexpr const char* class_roster_key = "class_roster";

/// Files that are dropped together arrive a frame apart, and are graded together.
constexpr double gathering_seconds = 0.25;

std::optional<progress::Roster> roster_in(const std::filesystem::path& file) {
    try {
        return file.empty() ? std::nullopt
                            : std::optional(progress::read_roster(read_file(file), file.string()));
    } catch (const progress::GradebookError& error) {
        throw InputError(error.what());
    }
}

} // namespace

ClassSign sign_of(FlagKind kind) {
    return casts_doubt(kind) ? ClassSign{icon::flag, colour::warning} : ClassSign{icon::info, colour::muted};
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
}

std::vector<std::shared_ptr<const Lesson>> ClassDesk::lessons_now() const {
    std::vector<std::shared_ptr<const Lesson>> lessons;
    for (const Pack& pack : course_.packs()) {
        lessons.insert(lessons.end(), pack.lessons.begin(), pack.lessons.end());
    }
    return lessons;
}

void ClassDesk::refresh() {
    read_roster_again();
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
        throw InputError(fmt::format("{}: {}. Choose a hand-in, or a folder or a zip of them.",
                                     source.string(), error.message()));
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
    grading_with_ = lessons_now();
    job_ = std::make_unique<Job<GradedClass>>([this, present = *wanted_,
                                               packs = course_.packs()](Task& task) mutable {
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
        marked_ = MarkedClass(std::make_shared<const GradedClass>(std::exchange(job_, nullptr)->take()),
                              course_.store());
    } catch (const Cancelled&) {
        return;
    }
    graded_with_ = grading_with_;
    take_up(sources);
    read_roster_again();
}

void ClassDesk::close() {
    marked_.reset();
    take_up({});
    choose_roster({});
}

void ClassDesk::take_up(Paths sources) {
    ++gradings_;
    ++revision_;
    busy_for(0);
    sources_ = std::move(sources);
    std::string lines;
    for (const std::filesystem::path& source : sources_) {
        lines += source.string() + "\n";
    }
    course_.set_setting(class_sources_key, lines);
}

void ClassDesk::read_roster_again() {
    try {
        roster_ = roster_in(course_.setting(class_roster_key).value_or(""));
        roster_trouble_.clear();
    } catch (const InputError& error) {
        roster_.reset();
        roster_trouble_ = error.what();
    }
    ++revision_;
}

void ClassDesk::choose_roster(const std::filesystem::path& file) {
    roster_ = roster_in(file);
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
    const std::string tip = fmt::format(
        "How much of its {} of {} marks this answer earns. Unmarked, it earns them all. Click again "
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
    draft_.emplace(*marked_, place);
    ui().input.text.clear(); // The letter that asked for this is no part of it.
    busy_for(0);
}

bool ClassDesk::draw_dialog() {
    if (draft_) {
        if (!draft_->draw(*marked_, course_)) {
            draft_.reset();
            ++revision_;
            busy_for(0);
        }
        return true;
    }
    if (wanted_) {
        draw_progress();
    }
    return wanted_.has_value();
}

void ClassDesk::draw_progress() {
    const std::string detail =
        of_ == 0 ? "Each hand-in is judged again from its Actions."
                 : fmt::format("{} of {} judged again", done_.load(), counted(of_, "hand-in", "hand-ins"));
    if (waiting_dialog("Grading…", job_ && !superseded_ ? job_->share() : 0,
                       {.name = "class.cancel", .tip = "Leave the class as it was (Esc)"}, detail)) {
        superseded_ = false;
        if (job_) {
            job_->cancel();
        } else {
            wanted_.reset();
        }
    }
}

} // namespace weightroom
