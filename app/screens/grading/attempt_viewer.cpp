#include "app/screens/grading/attempt_viewer.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/widgets/page_parts.h"
#include "engine/error.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// What the student did, in a line.
std::string replayed_caption(const ReplayedStep& step) {
    if (!step.action) {
        return "An Action that does not fit your copy of the lesson";
    }
    const Action& action = *step.action;
    if (const auto* spot = std::get_if<action::Spot>(&action)) {
        return fmt::format("Spot: {}", title_of(spot->kind));
    }
    if (const auto* choice = std::get_if<action::Choose>(&action)) {
        return "Choose: " + choice->option;
    }
    if (const auto* turn = std::get_if<action::Switch>(&action)) {
        return "Switch to " + turn->to;
    }
    if (const auto* prompt = std::get_if<action::Prompt>(&action)) {
        return "Prompt: " + prompt->text;
    }
    if (const auto* deliberate = std::get_if<action::MarkDeliberate>(&action)) {
        return "Mark as deliberate: " + deliberate->reason;
    }
    if (const auto* reflect = std::get_if<action::Reflect>(&action)) {
        std::string words = "Reflect: " + reflect->text;
        std::ranges::replace(words, '\n', ' ');
        return words;
    }
    if (is_one_of<action::Screenshot>(action) && !step.outcome.shots.empty()) {
        return fmt::format("Save the {} picture", name_of(step.outcome.shots.back().role));
    }
    if (!step.outcome.step.empty()) {
        return step.outcome.step;
    }
    std::string name(is_one_of<action::Normalize>(action) ? "normalise" : name_of(action));
    std::ranges::replace(name, '_', ' ');
    name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
    return name;
}

std::vector<ExampleStep> steps_to_play(ReplayedAttempt replay, std::vector<progress::Screenshot>& shots) {
    // Moving the playhead changes nothing, so it stands where there is no Action to show.
    const Action nothing = action::MovePlayhead{};
    std::vector<ExampleStep> steps{{"As the lesson opened", nothing, {}, replay.fresh}};
    for (ReplayedStep& step : replay.steps) {
        std::string caption = replayed_caption(step);
        if (step.stored.reply != step.outcome.reply && !step.stored.reply.empty()) {
            step.outcome.reply +=
                (step.outcome.reply.empty() ? "" : "\n") + ("The hand-in has: " + step.stored.reply);
        }
        steps.push_back({(step.outcome.accepted() ? "" : "Refused. ") + caption,
                         step.action.value_or(nothing), std::move(step.outcome), std::move(step.after)});
        std::ranges::move(step.pictures, std::back_inserter(shots));
    }
    return steps;
}

} // namespace

AttemptViewer::AttemptViewer(ClassDesk& desk, Graphics graphics, const ClassOpening& opening,
                             std::vector<std::size_t> order)
    : desk_(desk),
      graphics_(graphics),
      place_(opening.place),
      order_(std::move(order)),
      pictures_(
          [this](progress::PictureId picture) { return (*shots_)[static_cast<std::size_t>(picture)].png; }) {
    place_.card.clear();
    std::erase_if(order_, [&](std::size_t student) {
        return desk_.graded().students[student].lessons[place_.lesson].attempts.empty();
    });
    turn_to(place_.student);
    attempt_ = opening.attempt.value_or(attempt_);
}

void AttemptViewer::turn_to(std::size_t student) {
    place_.student = student;
    attempt_ = work().counts.value_or(work().attempts.size() - 1);
    stale_ = true;
    busy_for(0);
}

void AttemptViewer::start_player() {
    trouble_.clear();
    pictures_.forget();
    shots_ = std::make_shared<std::vector<progress::Screenshot>>();
    player_.reset();
    player_ = std::make_unique<ExamplePlayer>(
        Playlist{
            .title = lesson().title,
            .subtitle = counted(work().attempts[attempt_].actions, "Action", "Actions") + ", as judged again",
            .waiting = "Going through the attempt…",
            .way_out = "Back to the class",
            .way_out_tip = "Close this attempt (Esc)",
            .plays_at_once = false,
            .first_number = 0,
            .steps =
                [attempt = work().attempts[attempt_], taught = desk_.graded().lessons[place_.lesson],
                 shots = shots_](Task& task) {
                    return steps_to_play(replay_attempt(attempt, taught, task), *shots);
                }},
        graphics_);
}

bool AttemptViewer::draw(Rect rect, const Preferences& preferences) {
    // Not where it was asked for, since the old pictures were still in that frame.
    if (std::exchange(stale_, false)) {
        start_player();
    }
    // With a panel on either side, the picture needs the room more than the list of steps does.
    Preferences narrower = preferences;
    narrower.left_units = static_cast<int>(std::clamp(rect.width() / ui().scale / 5, 180.0F, 300.0F));
    Rect side = rect.cut_right(std::clamp(std::floor(rect.width() / 4), px(290), px(380)));
    rule_left_of(side);
    const bool open = draw_player(rect, narrower);
    {
        const Panel panel("attempt.students", side.cut_top(px(62)), {px(metric::padding), px(12)}, false);
        draw_students();
    }
    if (!stale_) {
        const Panel panel("attempt.facts", side, {px(metric::padding), px(2)});
        draw_mark();
        draw_attempt_facts();
        draw_reflection();
        draw_pictures();
        claim(0, px(8));
    }
    pictures_.draw_enlarged();
    return open;
}

bool AttemptViewer::draw_player(Rect rect, const Preferences& preferences) {
    if (trouble_.empty()) {
        try {
            return player_->draw(rect, preferences);
        } catch (const InputError& error) {
            trouble_ = error.what();
        }
    }
    const Panel panel("attempt.trouble", rect, {px(48), px(40)});
    paragraph("This attempt cannot be played", {Font::heading});
    icon_paragraph(icon::alert, colour::warning, trouble_);
    space(8);
    return !button(
               {.name = "example.close", .label = "Back to the class", .tip = "Close this attempt (Esc)"}) &&
           !take_key(Key::escape);
}

void AttemptViewer::draw_students() {
    const GradedStudent& student = desk_.graded().students[place_.student];
    Rect words = claim(room() - 2 * px(metric::control + metric::gap), px(42));
    draw_text(words.cut_top(px(24)), student.who.name, {Font::heading});
    draw_text(words, identity_of(student), {Font::small, colour::muted});
    const auto here = std::ranges::find(order_, place_.student);
    const bool first = here == order_.begin() || here == order_.end();
    const bool last = here == order_.end() || here + 1 == order_.end();
    ImGui::SameLine();
    if (button({.name = "attempt.previous",
                .icon = icon::left,
                .tip = "The student before, at this lesson (Up)",
                .why_not = first ? "No student before this one has attempted the lesson." : ""}) ||
        (!first && take_key(Key::up))) {
        turn_to(*(here - 1));
    }
    ImGui::SameLine();
    if (button({.name = "attempt.next",
                .icon = icon::right,
                .tip = "The next student, at this lesson (Down)",
                .why_not = last ? "No student after this one has attempted the lesson." : ""}) ||
        (!last && take_key(Key::down))) {
        turn_to(*(here + 1));
    }
}

void AttemptViewer::draw_mark() {
    const FinalMark result = desk_.marked()->final_mark(place_.student, place_.lesson);
    const Card card;
    const Button change{.name = "attempt.remark",
                        .label = "Mark, comment…",
                        .icon = icon::pen,
                        .tip = "Override the mark for this lesson, or write to the student (M)"};
    draw_text(claim(room() - width_of(change) - px(metric::gap), px(metric::control)),
              result.mark
                  ? mark_in_words(*result.mark) + " of " + mark_in_words(static_cast<double>(lesson().marks))
                  : "No mark",
              {Font::heading});
    ImGui::SameLine();
    if (button(change) || typed('m')) {
        desk_.write_remark(place_);
    }
    if (result.overridden) {
        paragraph(
            result.earned ? "Set by you, in place of " + mark_in_words(*result.earned) + "." : "Set by you.",
            {Font::small, colour::muted});
    }
    if (result.outdated) {
        icon_paragraph(icon::again, colour::warning,
                       "The work has changed since you marked it. Your mark stands.",
                       {Font::small, colour::prose});
    }
    if (const std::string comment = desk_.marked()->remark(place_).comment; !comment.empty()) {
        quoted_words("Your comment", comment, colour::warning);
    }
}

void AttemptViewer::draw_attempt_facts() {
    std::vector<std::string> titles;
    for (const GradedAttempt& attempt : work().attempts) {
        const bool doubted = std::ranges::any_of(attempt.flags, casts_doubt, &GradeFlag::kind);
        titles.push_back(fmt::format("Attempt {} of {} · {}{}  {}", titles.size() + 1, work().attempts.size(),
                                     attempt.gradable ? "judged " + mark_in_words(attempt.mark) : "no mark",
                                     work().counts == titles.size() ? " · counts" : "",
                                     doubted ? icon::flag : ""));
    }
    const GradedAttempt& attempt = work().attempts[attempt_];
    space(4);
    if (const auto chosen = dropdown({.name = "attempt.which",
                                      .options = titles,
                                      .chosen = attempt_,
                                      .tip = "This student's other attempts at the lesson"})) {
        stale_ = std::exchange(attempt_, *chosen) != *chosen;
        busy_for(0);
    }
    const std::vector<PortfolioAttempt::Criterion> criteria = judged_criteria(lesson(), attempt);
    const float half = share_of_line(2);
    for (std::size_t index = 0; index < criteria.size(); ++index) {
        if (index % 2 == 1) {
            ImGui::SameLine();
        }
        const Rect rect = claim(half, px(20));
        tooltip(meaning_of(lesson().criteria[index]));
        draw_checklist_item(rect, criteria[index].title, criteria[index].met);
    }
    paragraph(effort_in(lesson(), attempt) + "\nBegun " + date_in_words(attempt.header.started),
              {Font::small, colour::muted});
    for (const auto& [kind, detail] : attempt.flags) {
        space(2);
        icon_paragraph(sign_of(kind).icon, sign_of(kind).ink, title_of(kind), {Font::label, colour::text});
        tooltip(meaning_of(kind));
        space(-5);
        paragraph(detail, {Font::small, colour::prose});
    }
}

void AttemptViewer::draw_reflection() {
    const GradedAttempt& attempt = work().attempts[attempt_];
    if (attempt.reflections.empty()) {
        return;
    }
    space(6);
    const progress::Reflection& reflection = attempt.reflections.back();
    quoted_words(plain_words(reflection.question), reflection.answer, colour::accent);
    if (const ReflectionCard* card = marked_card(lesson());
        card != nullptr && markable_answer(work()) == &reflection) {
        desk_.draw_shares({place_.student, place_.lesson, card->id}, 0);
    }
}

void AttemptViewer::draw_pictures() {
    if (!player_->ready() || shots_->empty()) {
        return;
    }
    space(6);
    section_label("Pictures, as handed in");
    const float width = share_of_line(2);
    for (std::size_t index = 0; index < shots_->size(); ++index) {
        if (index % 2 == 1) {
            ImGui::SameLine();
        }
        pictures_.draw(static_cast<progress::PictureId>(index), width,
                       (*shots_)[index].role == name_of(ShotRole::after) ? "After" : "Before");
    }
}

} // namespace weightroom
