#include "app/screens/prompt_box.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/widgets/dialog.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// The dialog keeps its size, and so its place, while this much is listed.
constexpr float reading_units = 176;

std::string quoted(const std::vector<std::string>& words) {
    std::string list;
    for (const std::string& word : words) {
        list += fmt::format("{}“{}”", list.empty() ? "" : ", ", word);
    }
    return list;
}

void draw_reading(const ParsedPrompt& parsed) {
    const Rect rect = claim(0, px(reading_units));
    const ImVec2 after = ImGui::GetCursorScreenPos();
    {
        const Panel panel("prompt.reading", rect, {0, 0});
        section_label(parsed.errands.empty() ? "It has understood nothing to do yet"
                                             : "It will do this, in this order");
        for (std::size_t index = 0; index < parsed.errands.size(); ++index) {
            space(-4);
            Rect row = claim(0, px(19));
            draw_text(row.cut_left(px(22)), std::to_string(index + 1), {Font::label, colour::accent});
            draw_text(row, parsed.errands[index].title);
        }
        if (!parsed.unknown.empty()) {
            icon_paragraph(icon::help, colour::warning, "Not understood: " + quoted(parsed.unknown),
                           {Font::body, colour::warning});
        }
        for (const std::string& remark : parsed.remarks) {
            icon_paragraph(icon::info, colour::warning, remark);
        }
    }
    ImGui::SetCursorScreenPos(after);
}

} // namespace

void PromptBox::draw_row(const Desk& desk) {
    if (button({.name = "prompt",
                .label = "Ask the agent…",
                .icon = icon::terminal,
                .width = room(),
                .tip = "The prompt box: type a request, and see how far words alone get you",
                .why_not = desk.why_not_edit()})) {
        open(request_.text());
    }
}

void PromptBox::open(std::string request) {
    request_.assign(std::move(request));
    parsed_text_.reset();
    phase_ = Phase::typing;
    busy_for(0);
}

void PromptBox::draw_dialog(Desk& desk, const PromptSetting& setting, std::string_view suggestion) {
    if (phase_ == Phase::closed) {
        return;
    }
    const Dialog dialog("prompt", "Ask the agent", 640);
    paragraph("This agent is scripted: a small parser that knows the trade's words, and no AI.",
              {Font::small, colour::muted});
    space(2);
    phase_ == Phase::typing ? draw_request(desk, setting, suggestion) : draw_report(desk);
}

void PromptBox::draw_request(Desk& desk, const PromptSetting& setting, std::string_view suggestion) {
    text_box({.name = "prompt.text", .placeholder = "Say what you want done to the weights…", .rows = 3},
             request_);
    draw_phrases(desk, setting, suggestion);
    if (parsed_text_ != request_.text()) {
        parsed_text_ = request_.text();
        parsed_ = parse_prompt(request_.text(), desk.body(), setting);
    }
    space(6);
    draw_reading(parsed_);
    const Answer answer = dialog_buttons(
        {.name = "prompt.run",
         .label = "Run",
         .icon = icon::play,
         .tip = "All of it is one undo step",
         .why_not = parsed_.errands.empty() ? "Type a request that it understands first." : ""},
        {.name = "prompt.cancel", .label = "Cancel"});
    if (answer == Answer::yes) {
        desk.send(action::Prompt{request_.text()});
    }
    phase_ = answer == Answer::yes ? Phase::reporting : answer == Answer::no ? Phase::closed : phase_;
}

void PromptBox::draw_phrases(const Desk& desk, const PromptSetting& setting, std::string_view suggestion) {
    struct Phrase {
        std::optional<Tool> tool;
        const char* label;
        std::string words;
    };
    const std::array<Phrase, 6> phrases{
        {{Tool::smooth, "smooth", "smooth around " + desk.body().skeleton[desk.state.joint].name},
         {Tool::weld, "weld", "weld the seams"},
         {Tool::mirror, "mirror", "mirror left to right"},
         {Tool::limit, "limit", fmt::format("limit to {} influences", setting.limit)},
         {Tool::normalize, "normalise", "normalise"},
         {std::nullopt, "report", "report unweighted vertices"}}};
    for (const Phrase& phrase : phrases) {
        if (phrase.tool && std::ranges::count(setting.withheld, *phrase.tool) > 0) {
            continue;
        }
        if (button({.name = std::string("prompt.add.") + phrase.label,
                    .label = phrase.label,
                    .icon = icon::plus,
                    .look = Look::link,
                    .height_units = 24,
                    .tip = fmt::format("Add “{}”", phrase.words)})) {
            request_.assign(request_.blank() ? phrase.words
                                             : fmt::format("{}, {}", trimmed(request_.text()), phrase.words));
        }
        ImGui::SameLine(0, 0);
    }
    const Button whole{.name = "prompt.suggest",
                       .label = "From the cheatsheet",
                       .icon = icon::list,
                       .look = Look::link,
                       .height_units = 24,
                       .tip = suggestion};
    claim(std::max(1.0F, room() - width_of(whole)), px(24));
    if (!suggestion.empty()) {
        ImGui::SameLine(0, 0);
        if (button(whole)) {
            request_.assign(std::string(suggestion));
        }
    }
}

void PromptBox::draw_report(Desk& desk) {
    paragraph(fmt::format("“{}”", trimmed(request_.text())));
    space(4);
    if (!desk.queue().empty()) {
        progress_bar(claim(0, px(6)), desk.queue().job().share());
        if (dialog_buttons({}, {.name = "prompt.stop", .label = "Cancel"}) == Answer::no) {
            desk.cancel();
            phase_ = Phase::typing;
        }
        return;
    }
    const bool ran = desk.state.tone != Tone::refused;
    {
        const Card card(colour::bar);
        for (const std::string_view line : lines_of(desk.state.reply)) {
            icon_paragraph(ran ? icon::check : icon::alert, ran ? colour::good : colour::warning, line,
                           {Font::body, colour::text});
        }
    }
    constexpr const char* caution =
        "The agent reports success. It never posed the rig, so it cannot know. You can.";
    if (ran) {
        space(4);
        icon_paragraph(icon::hint, colour::warning, caution);
    }
    if (dialog_buttons({.name = "prompt.close", .label = ran ? "See for myself" : "Close"}) != Answer::none) {
        phase_ = Phase::closed;
        if (ran) {
            desk.say(caution);
        }
    }
}

} // namespace weightroom
