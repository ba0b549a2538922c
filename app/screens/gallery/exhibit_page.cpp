#include "app/screens/gallery/exhibit_page.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/viewport_notes.h"
#include "exercises/dealing.h"

namespace weightroom {
namespace {

constexpr float story_units = 330;
constexpr float views_units = 330;

const Lesson* lesson_among(const std::vector<Pack>& packs, std::string_view id) {
    for (const Pack& pack : packs) {
        for (const auto& lesson : pack.lessons) {
            if (goes_by(*lesson, id)) {
                return lesson.get();
            }
        }
    }
    return nullptr;
}

/// Degrees for one joint, and a percentage for several.
std::string pose_in_words(const Exhibit& exhibit, float share) {
    return share == 0                 ? "Rest"
           : exhibit.pose.size() == 1 ? fmt::format("{:.0f}°", std::abs(share * exhibit.pose.front().degrees))
                                      : fmt::format("{:.0f}%", 100 * share);
}

void story_part(std::string_view label, std::string_view text) {
    space(6);
    section_label(label);
    space(-4);
    paragraph(text);
}

} // namespace

void ExhibitPage::show(std::optional<std::size_t> exhibit) {
    shown_ = exhibit;
    busy_for(0);
}

std::optional<Request> ExhibitPage::draw(Rect rect, WeightRamp ramp) {
    hall_.prepare(*shown_, 1);
    const auto& staged = hall_.staged(*shown_);
    if (!staged) {
        live_.reset();
    } else if (!live_ || &live_->staged() != staged.get()) {
        live_.emplace(staged, graphics_).glide_to(1);
    }
    std::optional<Request> request;
    const std::optional<std::size_t> next = draw_heading(rect.cut_top(px(54)), request);
    draw_story(rect.cut_right(std::min(px(story_units), std::floor(rect.width() * 0.3F))), request);
    const Rect row = rect.cut_bottom(px(54));
    rect.cut_left(px(metric::padding));
    if (live_) {
        live_->viewing.ramp = ramp;
        draw_pose_row(row);
        draw_halves(rect);
    } else {
        hall_.draw_absence(*shown_, rect);
    }
    saver_.draw();
    if (next != shown_) {
        show(next);
    }
    return request;
}

std::optional<std::size_t> ExhibitPage::draw_heading(Rect rect, std::optional<Request>& request) {
    const Panel panel("heading", rect, {px(metric::padding), px(12)}, false);
    const std::size_t count = hall_.exhibits().size();
    std::optional<std::size_t> next = shown_;
    if (button({.name = "exhibit.index",
                .label = "All exhibits",
                .icon = icon::wireframe,
                .tip = "Back to the gallery (Esc)"}) ||
        take_key(Key::escape)) {
        next.reset();
    }
    const char* unready = live_ ? "" : "The exhibit is not ready.";
    const Button earlier{.name = "exhibit.previous", .icon = "←", .tip = "The exhibit before (Left)"};
    const Button later{.name = "exhibit.next", .icon = "→", .tip = "The next exhibit (Right)"};
    const Button save{.name = "exhibit.export",
                      .label = "Export…",
                      .icon = icon::export_file,
                      .tip = "Save what you see, with its labels, as a PNG or a looping GIF for slides",
                      .why_not = unready};
    const Button present{.name = "exhibit.present",
                         .label = "Present",
                         .icon = icon::projector,
                         .tip = "Classroom mode, from this exhibit: full screen, a step at a time"};
    const float counter_width = px(56);
    ImGui::SameLine(0, px(16));
    draw_text(claim(room() - width_of(earlier) - counter_width - width_of(later) - width_of(save) -
                        width_of(present) - px(16) - 2 * px(metric::gap),
                    px(metric::control)),
              exhibit().title, {Font::heading});
    ImGui::SameLine();
    if (button(earlier) || take_key(Key::left)) {
        next = (*shown_ + count - 1) % count;
    }
    ImGui::SameLine(0, 0);
    draw_text(claim(counter_width, px(metric::control)), fmt::format("{} of {}", *shown_ + 1, count),
              {Font::small, colour::muted}, Align::centre);
    ImGui::SameLine(0, 0);
    if (button(later) || take_key(Key::right)) {
        next = (*shown_ + 1) % count;
    }
    ImGui::SameLine(0, px(16));
    if (button(save)) {
        live_->set_playing(false);
        saver_.start(hall_.staged(*shown_), live_->viewing);
    }
    ImGui::SameLine();
    if (button(present)) {
        request = request::Present{exhibit().id};
    }
    return next;
}

void ExhibitPage::draw_halves(Rect rect) {
    const Panel panel("halves", rect, {0, 0}, false);
    live_->advance();
    const float width = std::floor((rect.width() - px(8)) / 2);
    for (const Half half : both_halves) {
        Rect column = half == Half::broken ? rect.cut_left(width) : rect.cut_right(width);
        draw_half_label(column.cut_top(px(30)).inset(px(2), 0), exhibit(), half);
        live_->draw_half(half, column);
        if (half == Half::broken) {
            live_->draw_key(column);
        } else {
            const OnPicture dark;
            draw_tag(column.max - ImVec2(px(10), px(10)), {1, 1}, "Drag to orbit, scroll to zoom",
                     {Font::small, colour::muted});
        }
    }
}

void ExhibitPage::draw_pose_row(Rect rect) {
    rect.max.x += px(metric::padding);
    const Panel panel("pose", rect, {px(metric::padding), px(12)}, false);
    const bool playing = live_->playing();
    if (button({.name = "exhibit.play",
                .label = playing ? "Pause" : "Play",
                .icon = playing ? icon::pause : icon::play,
                .width = px(84),
                .on = playing,
                .tip = "Swing between rest and the pose (Space)"}) ||
        typed(' ')) {
        live_->set_playing(!playing);
    }
    ImGui::SameLine(0, px(12));
    float share = live_->viewing.share;
    if (slider({.name = "exhibit.pose",
                .label = exhibit().motion,
                .value_text = pose_in_words(exhibit(), share),
                .width = room() - px(views_units + 16),
                .tip = "Poses both halves together"},
               share)
            .held) {
        live_->hold(share);
    }
    ImGui::SameLine(0, px(16));
    draw_view_buttons();
}

void ExhibitPage::draw_view_buttons() {
    ExhibitView& viewing = live_->viewing;
    std::vector<std::string> options{"Shaded", "Vertices"};
    std::vector exposures{Exposure::none, Exposure::marks};
    if (telling_exposure(exhibit()) == Exposure::view) {
        options.emplace(options.begin() + 1, title_of(exhibit().view));
        exposures.insert(exposures.begin() + 1, Exposure::view);
    }
    if (const auto chosen = segments({.name = "exhibit.view",
                                      .options = options,
                                      .chosen = static_cast<std::size_t>(
                                          std::ranges::find(exposures, viewing.exposure) - exposures.begin()),
                                      .width = room() - 2 * px(metric::control + metric::gap),
                                      .tip = "Reveal the fault: in the view that shows its cause, or as the "
                                             "vertices that it moves (R)"})) {
        viewing.exposure = exposures[*chosen];
    } else if (typed('r')) {
        viewing.exposure = viewing.exposure == Exposure::none ? telling_exposure(exhibit()) : Exposure::none;
    }
    ImGui::SameLine();
    if (button(
            {.name = "exhibit.bones", .icon = icon::bones, .on = viewing.bones, .tip = "Show the bones"})) {
        viewing.bones = !viewing.bones;
    }
    ImGui::SameLine();
    if (button({.name = "exhibit.frame", .icon = icon::frame, .tip = "Put the camera back (F)"}) ||
        typed('f')) {
        viewing.camera = exhibit().camera;
    }
}

void ExhibitPage::draw_story(Rect rect, std::optional<Request>& request) {
    const Exhibit& story = exhibit();
    const Rect foot = rect.cut_bottom(px(58));
    {
        const Panel panel(story.id.c_str(), rect, {px(metric::padding), px(4)});
        paragraph(story.symptom, {Font::reading});
        if (live_ && live_->viewing.exposure == telling_exposure(story)) {
            icon_paragraph(icon::search, colour::accent, story.reveal, {Font::body, colour::accent_hovered});
        }
        story_part("THE CAUSE", story.cause);
        space(6);
        section_label(story.gate ? "THE GATE THAT CATCHES IT" : "WHAT CATCHES IT");
        space(-4);
        if (story.gate) {
            icon_paragraph(icon::done, colour::accent, title_of(*story.gate), {Font::strong});
            space(-4);
        }
        paragraph(story.check);
        story_part("THE FIX", story.fix);
    }
    const Panel panel("lesson", foot, {px(metric::padding), px(10)}, false);
    const Lesson* lesson = lesson_among(packs_, story.lesson);
    const std::string why_not = lesson != nullptr ? ""
                                : story.lesson.empty()
                                    ? "No lesson goes with this exhibit."
                                    : "No installed pack has the lesson \"" + story.lesson + "\".";
    if (button({.name = "exhibit.lesson",
                .label = lesson != nullptr ? "Lesson: " + lesson->title : "Open its lesson",
                .icon = icon::lesson,
                .look = Look::primary,
                .width = room(),
                .height_units = metric::large_control,
                .tip = "Find and mend this fault yourself",
                .why_not = why_not})) {
        request = request::Resume{story.lesson};
    }
}

} // namespace weightroom
