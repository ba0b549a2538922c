#include "app/screens/drills/drill_panels.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "app/widgets/controls.h"
#include "exercises/drill_replies.h"

namespace weightroom::drill {
namespace {

using progress::Confidence;

/// As they are listed, and numbered for the keys: by where they are spotted.
constexpr std::array<Label, label_count> listed{
    FaultKind::pinch,          FaultKind::volume_loss, FaultKind::bleed,
    FaultKind::unweighted,     FaultKind::torn_seam,   FaultKind::too_many_influences,
    FaultKind::not_normalized, FaultKind::asymmetric,  std::nullopt};

std::string_view heading_over(Label label) {
    return !label                             ? "Or, if both look right"
           : view_for(*label) == View::shaded ? "Seen in the movement"
                                              : "Seen in a view";
}

/// Returns whether it was chosen.
bool answer_row(Label label, char key, bool chosen) {
    const Touch touch = touch_area(fmt::format("answer.{}", label ? name_of(*label) : "nothing"),
                                   {0, px(metric::control)}, label_sign(label));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 fill = chosen          ? faded(colour::accent, 0.22F)
                       : touch.hovered ? colour::control_hovered
                                       : colour::control;
    list.AddRectFilled(touch.rect.min, touch.rect.max, fill, px(metric::rounding));
    Rect row = touch.rect.inset(px(6), px(5));
    const Rect cap = row.cut_left(px(20));
    list.AddRectFilled(cap.min, cap.max, chosen ? colour::accent : colour::card, px(4));
    draw_text(cap, {&key, 1}, {Font::label, chosen ? colour::on_accent : colour::muted}, Align::centre);
    row.cut_left(px(10));
    // The gallery has the two pinches under these names.
    const std::string_view also = label == FaultKind::pinch         ? "crease"
                                  : label == FaultKind::volume_loss ? "candy wrapper"
                                                                    : "";
    draw_text(row.inset(px(4), 0), also, {Font::small, colour::muted}, Align::right);
    draw_text(row, label_title(label), {Font::body, chosen ? colour::accent_hovered : colour::text});
    return touch.clicked || typed(key);
}

void draw_answers(Play& play) {
    paragraph("What is wrong here?", {Font::heading});
    paragraph("One fault, or none. Watch the movement, then look through the views.",
              {Font::small, colour::muted});
    for (std::size_t index = 0; index < listed.size(); ++index) {
        const Label label = listed[index];
        if (index == 0 || heading_over(label) != heading_over(listed[index - 1])) {
            space(2);
            section_label(heading_over(label));
        }
        if (answer_row(label, static_cast<char>('1' + index),
                       play.chosen.has_value() && *play.chosen == label)) {
            play.chosen.emplace(label);
        }
    }
}

std::optional<Confidence> confidence_row(bool ready) {
    const float width = share_of_line(progress::all_confidences.size());
    std::optional<Confidence> said;
    for (const Confidence confidence : progress::all_confidences) {
        const std::string_view title = title_of(confidence);
        const auto key = static_cast<char>(std::tolower(title.front()));
        const std::string name = fmt::format("sure.{}", static_cast<int>(confidence));
        const std::string tip = fmt::format("Give your answer ({})", title.front());
        if (confidence != progress::all_confidences.front()) {
            ImGui::SameLine();
        }
        if (button({.name = name,
                    .label = title,
                    .look = Look::primary,
                    .width = width,
                    .height_units = metric::large_control,
                    .tip = tip,
                    .why_not = ready ? "" : "Choose an answer first."}) ||
            (ready && (typed(key) || typed(title.front())))) {
            said = confidence;
        }
    }
    return said;
}

void draw_level(Rect rect, int level) {
    for (int step = 1; step <= top_level; ++step) {
        const Rect cell = rect.cut_left(px(8));
        const float foot = cell.centre().y + px(6);
        ImGui::GetWindowDrawList()->AddRectFilled(
            {cell.min.x, foot - px(1 + 4 * static_cast<float>(step))}, {cell.max.x - px(3), foot},
            step <= level ? colour::accent : colour::control_hovered, px(1));
    }
}

std::string standing_tip(Label label, const Standing& standing, bool on_offer) {
    std::string tip =
        !label ? "Rounds in which nothing was planted."
               : fmt::format("Level {} of {}: {} faults. Two right in a row go up, and a miss goes down.",
                             standing.level, top_level,
                             name_of(all_strengths[static_cast<std::size_t>(top_level - standing.level)]));
    if (standing.right < standing.asked) {
        tip += fmt::format(" Your commonest wrong answer is “{}”.", label_title(standing.mistaken_for));
    }
    return on_offer ? tip : tip + " This model has no place where it would show.";
}

} // namespace

std::optional<Confidence> draw_question(Rect rect, Play& play) {
    // In a low window the list scrolls, and the buttons that give the answer stay in view.
    constexpr float list_units = 516;
    constexpr float foot_units = 76;
    {
        const Rect list = rect.cut_top(std::min(px(list_units), rect.height() - px(foot_units)));
        const Panel panel("question", list, {px(metric::padding), px(metric::padding)});
        draw_answers(play);
    }
    const Panel panel("sure", rect, {px(metric::padding), px(2)}, false);
    section_label("How sure are you?");
    return confidence_row(play.chosen.has_value());
}

bool draw_reply(const Play& play) {
    const Round& round = play.dealt->round;
    const Label truth = round.order.truth();
    const Label said = play.chosen.value();
    const bool right = is_right(truth, said);
    const ImU32 ink = right ? colour::good : colour::warning;
    {
        const Card card(faded(ink, 0.13F));
        icon_paragraph(right ? icon::done : icon::alert, ink, right ? "Right" : "Not this time",
                       {Font::strong, ink});
        paragraph(fmt::format("You said: {} · {}", label_title(said), title_of(play.confidence)),
                  {Font::small, colour::prose});
    }
    space(6);
    paragraph(label_title(truth), {Font::heading});
    paragraph(what_it_was(*play.dealt->subject, round));
    if (const std::string difference = how_to_tell(round, said); !difference.empty()) {
        space(6);
        section_label(right ? "Worth knowing" : "How to tell");
        paragraph(difference);
    }
    space(2);
    return exhibit_for(round, said) &&
           button({.name = "drill.exhibit",
                   .label = "See it in the gallery",
                   .icon = icon::link,
                   .look = Look::link,
                   .tip = "Its exhibit: the cause, the gate that catches it, and the fix"});
}

void draw_standings(std::span<const Result> history, std::span<const FaultKind> kinds) {
    constexpr float score_units = 52;
    constexpr float level_units = 34;
    const auto all = standings(history);
    const TextStyle heading{Font::label, colour::muted};
    Rect top = claim(0, px(20));
    draw_text(top.cut_right(px(score_units)), "Right", heading, Align::right);
    draw_text(top.cut_right(px(level_units + 4)), "Level", heading);
    draw_text(top, "Your drills", heading);
    for (const Label label : listed) {
        const Standing& standing = all[index_of(label)];
        const bool on_offer = !label || std::ranges::count(kinds, *label) > 0;
        Rect row = claim(0, px(21));
        tooltip(standing_tip(label, standing, on_offer));
        draw_text(row.cut_right(px(score_units)),
                  standing.asked == 0 ? "–" : fmt::format("{}/{}", standing.right, standing.asked),
                  {Font::small, standing.asked == 0 ? colour::disabled : colour::text}, Align::right);
        const Rect level = row.cut_right(px(level_units));
        if (label) {
            draw_level(level, standing.level);
        }
        draw_text(row, label_title(label), {Font::small, on_offer ? colour::prose : colour::disabled});
    }
}

} // namespace weightroom::drill
