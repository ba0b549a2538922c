#include "app/screens/gallery/classroom.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/widgets/page_parts.h"

namespace weightroom {
namespace {

constexpr std::array<std::string_view, all_beats.size()> beat_titles{"Rest", "Motion", "Reveal", "Cause",
                                                                     "Fix"};

std::string_view title_of(Beat beat) {
    return beat_titles[static_cast<std::size_t>(beat)];
}

/// What one slide says.
struct Words {
    std::string heading;
    std::string lead;
    std::string text;
    std::string topic; ///< A small line over the heading.
};

/// Nothing before the reveal names the fault.
Words words_for(const Exhibit& exhibit, Beat beat) {
    switch (beat) {
        case Beat::rest:
            return {"Would you ship it?", "The bind reported no errors, and this is the rest pose."};
        case Beat::motion:
            return {exhibit.motion, "What do you see?"};
        case Beat::reveal:
            return {exhibit.title, exhibit.symptom, exhibit.reveal};
        case Beat::cause:
            return {"The cause", exhibit.cause, "", exhibit.title};
        case Beat::fix:
            break;
    }
    return {"The fix", exhibit.fix,
            exhibit.gate ? fmt::format("The gate that catches it: “{}”", title_of(*exhibit.gate))
                         : exhibit.check};
}

/// With the gap under it.
float height_of(std::string_view text, Font font, float width) {
    return text.empty() ? 0 : wrapped_height(text, font, width) + px(metric::gap + 4);
}

float height_of(const Words& words, Font heading, Font font, float width) {
    return height_of(words.topic, Font::strong, width) + height_of(words.heading, heading, width) +
           height_of(words.lead, font, width) + height_of(words.text, font, width);
}

/// In the largest type that fits, in the middle of the room.
void draw_words(Rect rect, const Words& words) {
    Font heading = Font::title;
    Font font = Font::reading;
    for (const auto& smaller : {std::pair(Font::title, Font::body), std::pair(Font::heading, Font::body),
                                std::pair(Font::heading, Font::small)}) {
        if (height_of(words, heading, font, rect.width()) > rect.height()) {
            std::tie(heading, font) = smaller;
        }
    }
    rect.cut_top(
        std::floor(std::max(0.0F, rect.height() - height_of(words, heading, font, rect.width())) / 2));
    const Panel panel("words", rect, {0, 0}, false);
    if (!words.topic.empty()) {
        paragraph(words.topic, {Font::strong, colour::warning});
        space(-metric::gap);
    }
    for (const auto& [text, style] :
         {std::pair(&words.heading, TextStyle{heading}), std::pair(&words.lead, TextStyle{font}),
          std::pair(&words.text, TextStyle{font, colour::accent_hovered})}) {
        if (!text->empty()) {
            paragraph(*text, style);
            space(4);
        }
    }
}

void draw_ending(Rect rect) {
    Rect middle = rect.inset(0, rect.height() / 2 - px(44));
    draw_text(middle.cut_top(px(52)), "Pose it before you ship it", {Font::title}, Align::centre);
    draw_text(middle, "That was the last exhibit. Esc leaves, and Home starts again.",
              {Font::reading, colour::muted}, Align::centre);
}

void draw_laser(ImVec2 at) {
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    for (const float units : {15.0F, 12.0F, 9.5F}) {
        list.AddCircleFilled(at, px(units), IM_COL32(255, 30, 30, 60));
    }
    list.AddCircleFilled(at, px(7), IM_COL32(255, 25, 25, 255));
    list.AddCircleFilled(at, px(3), IM_COL32(255, 225, 220, 255));
}

/// Dims all but a disc. The wedges are drawn bare, as smoothed edges would show as spokes.
void draw_spotlight(ImVec2 at, float reach) {
    constexpr int wedges = 72;
    const float radius = px(62);
    const auto way = [](int wedge) {
        const float angle = 2 * pi * static_cast<float>(wedge) / wedges;
        return ImVec2(std::cos(angle), std::sin(angle));
    };
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    list.PrimReserve(6 * wedges, 4 * wedges);
    for (int wedge = 0; wedge < wedges; ++wedge) {
        list.PrimQuadUV(at + way(wedge) * radius, at + way(wedge) * reach, at + way(wedge + 1) * reach,
                        at + way(wedge + 1) * radius, white, white, white, white, IM_COL32(0, 0, 0, 175));
    }
    const OnPicture dark; // All around the ring is dimmed, in every theme.
    list.AddCircle(at, radius, colour::text, wedges, px(1));
}

} // namespace

Classroom::Classroom(Hall& hall, Graphics graphics, std::size_t first_exhibit, Preferences& preferences)
    : hall_(hall), graphics_(graphics), preferences_(preferences), slide_(first_exhibit * all_beats.size()) {}

bool Classroom::draw(Rect rect) {
    const Rect screen = rect;
    // Entering full screen moves the window under a still mouse, which is not pointing.
    pointing_ = pointing_ || (cued_ && !ui().input.path.empty());
    follow_keys();
    hall_.prepare(exhibit(), 2);
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, blank_ ? IM_COL32_BLACK : colour::bar);
    if (blank_) {
        blank_ = !ImGui::IsMouseReleased(ImGuiMouseButton_Left);
        return !ended_;
    }
    rect = rect.inset(px(12), 0);
    rect.cut_top(px(12));
    draw_footer(rect.cut_bottom(px(34)));
    if (slide_ == last_slide()) {
        draw_ending(rect);
    } else {
        cue();
        if (draw_slide(rect)) {
            turn(1);
        }
    }
    draw_pointer(screen);
    return !ended_;
}

void Classroom::follow_keys() {
    // A clicker's Page Down and Page Up arrive as Down and Up.
    if (take_key(Key::right) || take_key(Key::down) || take_key(Key::enter)) {
        turn(1);
    } else if (take_key(Key::left) || take_key(Key::up) || take_key(Key::backspace)) {
        turn(-1);
    } else if (take_key(Key::home)) {
        go_to(0);
    } else if (take_key(Key::end)) {
        go_to(last_slide());
    } else if (take_key(Key::escape)) {
        ended_ = true;
    }
    for (const char character : std::exchange(ui().input.text, {})) {
        follow_character(static_cast<char>(std::tolower(static_cast<unsigned char>(character))));
    }
}

void Classroom::follow_character(char character) {
    const auto number = static_cast<std::size_t>(character - '0');
    if (character == ' ') {
        turn(1);
    } else if (character == 'b' || character == '.') {
        blank_ = !blank_;
    } else if (character == 'l') {
        pointer_ = pointer_ == Pointer::laser ? Pointer::spotlight : Pointer::laser;
        pointing_ = true;
    } else if (character == 't') {
        preferences_.theme = preferences_.theme == Theme::dark ? Theme::light : Theme::dark;
    } else if (character == 'p' && live_) {
        live_->set_playing(!live_->playing());
    } else if (character == 'f' && live_) {
        live_->viewing.camera = live_->staged().exhibit.camera;
    } else if (number >= 1 && number <= std::min<std::size_t>(9, hall_.exhibits().size())) {
        go_to((number - 1) * all_beats.size());
    }
}

void Classroom::turn(int slides) {
    // The press that ends a blank screen shows the slide that was left.
    const auto wanted = static_cast<std::ptrdiff_t>(slide_) + (blank_ ? 0 : slides);
    go_to(std::min(last_slide(), static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, wanted))));
}

void Classroom::go_to(std::size_t slide) {
    slide_ = slide;
    blank_ = false;
    pointing_ = false;
}

void Classroom::cue() {
    const auto& staged = hall_.staged(exhibit());
    if (!staged) {
        live_.reset();
        cued_.reset();
        return;
    }
    if (!live_ || &live_->staged() != staged.get()) {
        live_.emplace(staged, graphics_).viewing.ramp = preferences_.ramp;
    }
    if (std::exchange(cued_, slide_) != slide_) {
        const bool explains = beat() == Beat::reveal || beat() == Beat::cause;
        live_->viewing.exposure = explains ? telling_exposure(staged->exhibit) : Exposure::none;
        live_->viewing.in_tool = beat() == Beat::rest;
        if (beat() == Beat::rest) {
            live_->hold(0);
        } else if (explains) {
            live_->glide_to(1);
        } else {
            live_->set_playing(true);
        }
    }
    live_->advance();
}

bool Classroom::draw_slide(Rect rect) {
    if (beat() == Beat::fix) {
        return draw_pair(rect);
    }
    const bool clicked = draw_picture(Half::broken, rect.cut_left(std::floor(rect.width() * 0.58F)));
    rect.cut_left(px(20));
    rect.cut_right(px(4));
    if (live_) { // Beside the picture, since at this size it would hide part of the fault.
        rect.cut_bottom(live_->draw_key(rect.inset(-px(20), -px(10))));
    }
    draw_words(rect, words_for(hall_.exhibits()[exhibit()], beat()));
    return clicked;
}

bool Classroom::draw_pair(Rect rect) {
    const Exhibit& shown = hall_.exhibits()[exhibit()];
    Words words = words_for(shown, Beat::fix);
    const std::string heading = std::exchange(words.heading, {});
    const float heading_width = text_width(heading, Font::title) + px(24);
    const float needed = height_of(words, Font::title, Font::reading, rect.width() - heading_width - px(8));
    Rect top = rect.cut_top(std::clamp(needed, px(48), std::floor(rect.height() * 0.28F))).inset(px(4), 0);
    draw_text(top.cut_left(heading_width).cut_top(px(42)), heading, {Font::title});
    draw_words(top, words);
    const float width = std::floor((rect.width() - px(8)) / 2);
    bool clicked = false;
    for (const Half half : both_halves) {
        Rect column = half == Half::broken ? rect.cut_left(width) : rect.cut_right(width);
        draw_half_label(column.cut_top(px(24)).inset(px(4), 0), shown, half);
        clicked = draw_picture(half, column) || clicked;
    }
    return clicked;
}

bool Classroom::draw_picture(Half half, Rect rect) {
    if (live_) {
        return live_->draw_half(half, rect);
    }
    if (half == Half::broken) {
        hall_.draw_absence(exhibit(), rect);
    }
    return false;
}

void Classroom::draw_footer(Rect rect) {
    const Button leave{.name = "present.leave",
                       .label = "Esc",
                       .icon = icon::close,
                       .look = Look::link,
                       .height_units = 24,
                       .tip = "Leave classroom mode"};
    ImGui::SetCursorScreenPos(rect.cut_right(width_of(leave)).min + ImVec2(0, px(5)));
    ended_ = button(leave) || ended_;
    if (slide_ == last_slide()) {
        return;
    }
    rect = rect.inset(px(4), 0);
    const std::string place = fmt::format("{} of {}", exhibit() + 1, hall_.exhibits().size());
    draw_text(rect.cut_left(text_width(place, Font::label) + px(20)), place, {Font::label, colour::muted});
    for (const Beat other : all_beats) {
        Rect word = rect.cut_left(text_width(title_of(other), Font::label));
        rect.cut_left(px(12));
        draw_text(word, title_of(other), {Font::label, other == beat() ? colour::accent : colour::muted});
        if (other == beat()) {
            word = word.inset(0, px(5)).cut_bottom(px(2));
            ImGui::GetWindowDrawList()->AddRectFilled(word.min, word.max, colour::accent);
        }
    }
    draw_text(rect, "← → step · P play · L spotlight · B blank · T theme", {Font::small, colour::muted},
              Align::right);
}

void Classroom::draw_pointer(Rect screen) const {
    if (!pointing_ || !ImGui::IsMousePosValid()) {
        return;
    }
    if (pointer_ == Pointer::laser) {
        draw_laser(ImGui::GetMousePos());
    } else {
        draw_spotlight(ImGui::GetMousePos(), screen.width() + screen.height());
    }
}

std::string Classroom::probe_text() const {
    // An exhibit's id holds nothing that JSON would escape.
    const bool over = slide_ == last_slide();
    return fmt::format(R"({{"exhibit": "{}", "slide": "{}", "blank": {}, "playing": {}, "share": {}}})",
                       over ? "" : hall_.exhibits()[exhibit()].id, over ? "End" : title_of(beat()), blank_,
                       !over && live_ && live_->playing(), live_ ? live_->viewing.share : 0);
}

} // namespace weightroom
