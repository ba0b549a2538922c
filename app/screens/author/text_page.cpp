#include <fmt/core.h>

#include "app/screens/author/pages.h"
#include "app/widgets/markdown.h"
#include "exercises/steps.h"

namespace weightroom {
namespace {

/// With {joint} and the like filled in, once there is a character to fill them from.
std::string as_students_read(Authoring& authoring, const std::string& text, bool is_markdown = false) {
    const DraftPreview* preview =
        authoring.studio.ready_desk() != nullptr ? authoring.studio.preview.value() : nullptr;
    return preview != nullptr ? preview->bound.filled_in(text, is_markdown) : text;
}

void preview_markdown(Authoring& authoring, const std::string& text) {
    if (std::exchange(authoring.pictures_fingerprint, authoring.studio.fingerprint()) !=
            authoring.studio.fingerprint() ||
        !authoring.pictures) {
        authoring.pictures.emplace();
    }
    markdown(as_students_read(authoring, text, true),
             {.pictures = &*authoring.pictures, .folder = authoring.studio.lesson().folder});
}

void edit_steps(Authoring& authoring) {
    LessonDraft& draft = *authoring.studio.draft;
    authoring.form.labelled("Title", {.name = "author.title", .placeholder = "The knight's shoulder"},
                            draft.lesson.title);
    authoring.form.labelled("Aim", {.name = "author.aim", .placeholder = "One sentence, for the course map"},
                            draft.lesson.aim);
    authoring.form.labelled("Introduction and steps, in Markdown",
                            {.name = "author.steps", .rows = 12, .newlines = true}, draft.steps);
    form_note(
        "Each ## begins a step. {joint}, {motion}, {degrees}, {side} and {place} are filled in for each "
        "variant. Put a PNG beside " +
        draft.steps_file.filename().string() + " and write ![what it shows](name.png).");
}

void preview_steps(Authoring& authoring) {
    const LessonDraft& draft = *authoring.studio.draft;
    std::vector<LessonStep> described = draft.lesson.steps;
    std::erase_if(described, [](const LessonStep& step) { return !step.goal && !step.question; });
    PackProblems problems;
    const StepsText text = read_steps(draft.steps, draft.steps_file.filename().native(), described,
                                      draft.lesson.criteria, problems);
    for (const PackProblem& problem : problems) {
        form_warning(problem.text());
    }
    paragraph(draft.lesson.title, {Font::heading});
    paragraph(draft.lesson.aim, {Font::body, colour::text});
    preview_markdown(authoring, text.introduction);
    for (std::size_t index = 0; index < text.steps.size(); ++index) {
        space(2);
        const Card card;
        paragraph(fmt::format("{} · {}", index + 1, text.steps[index].title),
                  {Font::strong, colour::accent_hovered});
        preview_markdown(authoring, text.steps[index].text);
    }
}

/// A label with a cross at the end of its line. Returns whether that was clicked.
bool removable_label(const std::string& name, std::string_view label, std::string_view tip) {
    space(4);
    draw_text(claim(room() - px(30), px(24)), label, {Font::label, colour::muted});
    ImGui::SameLine();
    const bool clicked = button(
        {.name = name + ".remove", .icon = icon::close, .look = Look::quiet, .height_units = 24, .tip = tip});
    space(-4);
    return clicked;
}

void edit_hints(Authoring& authoring) {
    std::vector<std::string>& hints = authoring.studio.lesson().hints;
    form_note("For the Spot step. Go from where to pose, to where to look.");
    for (std::size_t index = 0; index < hints.size(); ++index) {
        const std::string name = fmt::format("author.hint.{}", index);
        if (removable_label(name, fmt::format("Hint {}", index + 1), "Remove this hint")) {
            hints.erase(hints.begin() + static_cast<std::ptrdiff_t>(index));
            break;
        }
        authoring.form.field({.name = name, .placeholder = "Plain text", .rows = 2}, hints[index]);
    }
    if (button({.name = "author.hint.add",
                .label = "Add a hint",
                .icon = icon::plus,
                .tip = "It comes after the others"})) {
        authoring.form.focus(fmt::format("author.hint.{}", hints.size()), "");
        hints.emplace_back();
    }
}

void preview_hints(Authoring& authoring) {
    for (const std::string& hint : authoring.studio.lesson().hints) {
        const Card card(faded(colour::accent, 0.11F), 10);
        icon_paragraph(icon::hint, colour::accent, as_students_read(authoring, hint),
                       {Font::body, colour::text});
    }
    form_note(
        "One more hint always follows these. It shows the place, and the attempt is then marked “with "
        "help”.");
}

void edit_cards(Authoring& authoring) {
    LessonDraft& draft = *authoring.studio.draft;
    for (std::size_t index = 0; index < draft.lesson.cards.size(); ++index) {
        const std::string name = fmt::format("author.card.{}", index);
        if (index == 0) {
            form_label("The card that is answered in the lesson");
        } else if (removable_label(name, "A card for Review", "Remove this card")) {
            remove_card(draft, index);
            break;
        }
        ReflectionCard& card = draft.lesson.cards[index];
        authoring.form.field({.name = name + ".question", .placeholder = "The question"}, card.question);
        authoring.form.field({.name = name + ".answer", .placeholder = "A model answer", .rows = 2},
                             card.answer);
    }
    if (button({.name = "author.card.add",
                .label = "Add a card",
                .icon = icon::plus,
                .tip = "Students meet it in Review, in the days after the lesson"})) {
        add_card(draft);
        authoring.form.focus(fmt::format("author.card.{}.question", draft.lesson.cards.size() - 1), "");
    }
    authoring.form.labelled(
        "Closing words, in Markdown",
        {.name = "author.debrief", .placeholder = "What lay behind the fault", .rows = 3, .newlines = true},
        draft.lesson.debrief);
}

void preview_cards(Authoring& authoring) {
    for (const ReflectionCard& reflection : authoring.studio.lesson().cards) {
        const Card card;
        paragraph(as_students_read(authoring, reflection.question), {Font::reading, colour::text});
        form_label("A model answer");
        paragraph(as_students_read(authoring, reflection.answer));
    }
    if (const std::string& debrief = authoring.studio.lesson().debrief; !debrief.empty()) {
        form_label("Behind the lesson");
        preview_markdown(authoring, debrief);
    }
}

} // namespace

void draw_text_page(Authoring& authoring, Rect rect) {
    static const std::vector<std::string> parts{"Steps", "Hints", "Cards"};
    constexpr std::array editors{edit_steps, edit_hints, edit_cards};
    constexpr std::array previews{preview_steps, preview_hints, preview_cards};
    Rect shown = rect.cut_right(std::floor(rect.width() * 0.42F));
    rule_left_of(shown);
    const ImVec2 padding{px(24), px(4)};
    {
        const Panel panel("author.parts", rect.cut_top(px(48)), {px(24), px(12)}, false);
        authoring.text_part = segments({.name = "author.text",
                                        .options = parts,
                                        .chosen = authoring.text_part,
                                        .width = px(280),
                                        .tip = "Which of the lesson's words to write"})
                                  .value_or(authoring.text_part);
    }
    {
        const Panel panel(parts[authoring.text_part].c_str(), rect, padding);
        editors[authoring.text_part](authoring);
        claim(0, px(8));
    }
    draw_text(shown.cut_top(px(48)).inset(px(24), 0), "As students will read it",
              {Font::label, colour::muted});
    const Panel panel("author.preview", shown, padding);
    previews[authoring.text_part](authoring);
    claim(0, px(8));
}

} // namespace weightroom
