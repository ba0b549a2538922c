#include "app/screens/lesson/lesson_notes.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/widgets/controls.h"
#include "engine/text.h"
#include "exercises/dealing.h"

namespace weightroom {
namespace {

const Pack& pack_of(const Course& course, const Lesson& lesson) {
    const auto found = std::ranges::find(course.packs(), lesson.pack, &Pack::id);
    return found != course.packs().end() ? *found : course.packs().front();
}

} // namespace

LessonNotes::LessonNotes(Course& course, const Attempt& attempt)
    : course_(course), pack_(pack_of(course, attempt.lesson())) {
    for (const LessonStanding& standing : course.standings()) {
        if (!standing.ever_complete && is_prerequisite(*standing.lesson, attempt.lesson())) {
            unmet_.push_back(fmt::format("“{}”", standing.lesson->title));
        }
    }
}

void LessonNotes::draw_brief(const Attempt& attempt) {
    const Lesson& lesson = attempt.lesson();
    paragraph(lesson.title, {Font::heading});
    space(-4);
    paragraph(fmt::format("{}{}{} minutes", lesson.unit, lesson.unit.empty() ? "" : " · ", lesson.minutes),
              {Font::small, colour::muted});
    markdown(attempt.filled_in(lesson.introduction.empty() ? lesson.aim : lesson.introduction, true),
             {.pictures = &pictures_, .folder = lesson.folder});
    draw_track(attempt);
    if (!unmet_.empty()) {
        std::string titles;
        for (const std::string& title : unmet_) {
            titles += (titles.empty() ? "" : &title == &unmet_.back() ? " and " : ", ") + title;
        }
        space(2);
        icon_paragraph(icon::info, colour::accent, fmt::format("This is easier after {}.", titles),
                       {Font::small, colour::muted});
    }
}

void LessonNotes::draw_track(const Attempt& attempt) {
    const std::map<Track, std::string>& tracks = attempt.lesson().tracks;
    if (tracks.empty()) {
        return;
    }
    const Track own = value_named(all_tracks, course_.setting("track").value_or("")).value_or(Track::artist);
    auto shown = tracks.find(other_track_.value_or(own));
    shown = shown == tracks.end() ? tracks.begin() : shown;
    const auto next = std::next(shown) == tracks.end() ? tracks.begin() : std::next(shown);
    /// By Track.
    constexpr std::array readers{"For an artist", "For a game programmer", "For directing an agent"};
    space(2);
    const Card card(colour::card, 10);
    const Button other{.name = "track.other",
                       .label = "Other tracks",
                       .look = Look::link,
                       .height_units = 20,
                       .tip = "Read what this lesson means to the others"};
    draw_text(claim(room() - width_of(other), px(20)), readers.at(static_cast<std::size_t>(shown->first)),
              {Font::label, colour::text});
    ImGui::SameLine(0, px(6));
    if (button(other)) {
        other_track_ = next->first;
    }
    space(-4);
    markdown(attempt.filled_in(shown->second, true), {Font::small});
}

void LessonNotes::draw_equivalents(const Attempt& attempt) const {
    if (attempt.lesson().equivalents.empty()) {
        return;
    }
    space(10);
    paragraph("In Blender and Maya", {Font::strong});
    for (const Equivalent& equivalent : attempt.lesson().equivalents) {
        const Card card(colour::card, 10);
        markdown(equivalent.task, {.colour = colour::text});
        for (const auto& [program, where] :
             {std::pair{"Blender", &equivalent.blender}, {"Maya", &equivalent.maya}}) {
            space(-3);
            draw_text(claim(px(50), line_height(Font::small)), program, {Font::label, colour::muted});
            ImGui::SameLine();
            ImGui::BeginGroup();
            markdown(*where, {Font::small});
            ImGui::EndGroup();
        }
    }
}

bool LessonNotes::draw_cheatsheet(const Attempt& attempt, std::string_view why_not_prompt) {
    bool wanted = false;
    if (!pack_.prompt.empty()) {
        paragraph("A request for the agent", {Font::strong});
        const Card card(colour::card, 10);
        paragraph(attempt.filled_in(pack_.prompt), {Font::small, colour::prose});
        wanted = button({.name = "cheatsheet.prompt",
                         .label = "Put it in the prompt box",
                         .icon = icon::next,
                         .width = room(),
                         .tip = "You can change it there before it runs",
                         .why_not = why_not_prompt});
    }
    space(6);
    markdown(attempt.filled_in(pack_.cheatsheet, true),
             {Font::small, colour::prose, &pictures_, pack_.folder});
    return wanted;
}

} // namespace weightroom
