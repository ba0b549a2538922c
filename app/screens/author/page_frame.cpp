#include "app/screens/author/page_frame.h"

#include <fmt/core.h>

#include "app/screens/columns.h"
#include "app/widgets/page_parts.h"

namespace weightroom {
namespace {

struct AuthorPageRow {
    const char* title;
    const char* tip;
    void (*beside_character)(Authoring&);
    void (*alone)(Authoring&, Rect);
};

/// By AuthorPage.
constexpr std::array<AuthorPageRow, 7> author_pages{{
    {"Model", "The character, and its starting weights", draw_model_page, nullptr},
    {"Poses", "What students must try, and from where they see it", draw_poses_page, nullptr},
    {"Faults", "Plant or paint what they must find", draw_faults_page, nullptr},
    {"Text", "The steps, hints and cards", nullptr, draw_text_page},
    {"Rules", "Criteria, marks and tools", nullptr, draw_rules_page},
    {"Solve", "Record the solution and the worked example", draw_solve_page, nullptr},
    {"Share", "Check, zip and install the pack", nullptr, draw_share_page},
}};

void turn_to_page(Authoring& authoring, std::size_t page) {
    authoring.page = static_cast<AuthorPage>(page);
    authoring.planting.reset();
    busy_for(0);
}

void lesson_menu(Authoring& authoring, float width) {
    Studio& studio = authoring.studio;
    std::vector<std::string> titles;
    std::optional<std::size_t> chosen;
    for (const ListedLesson& listed : studio.pack.lessons) {
        chosen = listed.id == studio.lesson_id() ? titles.size() : chosen;
        titles.push_back(listed.title);
    }
    const auto picked = dropdown({.name = "author.lesson",
                                  .options = titles,
                                  .chosen = chosen,
                                  .width = width,
                                  .tip = "The lessons of this pack",
                                  .why_not = titles.empty() ? "This pack has no lesson yet." : ""});
    if (picked) {
        authoring.errands.next_frame([&authoring, id = studio.pack.lessons[*picked].id] {
            authoring.studio.open_lesson(id);
            authoring.recorded.clear();
        });
    }
    ImGui::SameLine(0, px(2));
    if (button({.name = "author.lesson.add",
                .icon = icon::plus,
                .look = Look::quiet,
                .tip = "Add a lesson to this pack"})) {
        authoring.errands.next_frame([&authoring, &studio] {
            add_lesson_draft(studio.pack);
            studio.open_lesson(studio.pack.lessons.back().id);
            authoring.page = AuthorPage::model;
            authoring.recorded.clear();
        });
    }
}

FrameClick draw_pack_bar(Authoring& authoring, Rect rect) {
    Studio& studio = authoring.studio;
    const bool roomy = rect.width() >= px(1180);
    rule_above({{rect.min.x, rect.max.y - 1}, rect.max});
    const Panel panel("author.bar", rect, {px(10), px(9)}, false);
    const std::string closing =
        fmt::format("Close “{}”, to open or start another pack", studio.pack.pack.title);
    FrameClick click =
        button({.name = "author.close", .icon = icon::folder, .look = Look::quiet, .tip = closing})
            ? FrameClick::close
            : FrameClick::none;
    ImGui::SameLine(0, px(2));
    lesson_menu(authoring, px(roomy ? 230 : 130));
    for (std::size_t page = 0; page < author_pages.size(); ++page) {
        const AuthorPageRow& row = author_pages[page];
        ImGui::SameLine(0, px(page == 0 ? 14 : 1));
        if (button({.name = fmt::format("author.page.{}", row.title),
                    .label = roomy ? fmt::format("{}  {}", page + 1, row.title) : row.title,
                    .look = Look::quiet,
                    .on = authoring.page == static_cast<AuthorPage>(page),
                    .tip = row.tip})) {
            turn_to_page(authoring, page);
        }
    }
    const Button try_it{.name = "author.try",
                        .label = roomy ? "Try as a student" : "Try",
                        .icon = icon::lesson,
                        .tip = "The lesson as students get it. Nothing is stored.",
                        .why_not = studio.variant() == nullptr ? "Choose a character first." : ""};
    ImGui::SameLine();
    const Rect status = claim(std::max(1.0F, room() - width_of(try_it) - px(12)), px(metric::control));
    const bool stuck = !studio.trouble().empty();
    draw_text(status,
              !studio.unsaved() ? "Saved"
              : stuck           ? "Not saved"
                                : "Saving…",
              {Font::small, stuck && studio.unsaved() ? colour::warning : colour::muted}, Align::right);
    ImGui::SameLine(0, px(12));
    return button(try_it) ? FrameClick::try_it : click;
}

/// Returns whether its button was clicked.
bool draw_file_notice(Rect& rect, const std::string& text, const Button& spec) {
    const float width = rect.width() - px(2 * metric::padding + 40) - width_of(spec);
    const Rect strip =
        rect.cut_top(std::max(px(42), wrapped_height(text, Font::small, width - px(24)) + px(22)));
    const Panel panel(std::string(spec.name).c_str(), strip, {0, 0}, false);
    ImGui::GetWindowDrawList()->AddRectFilled(strip.min, strip.max, faded(colour::warning, 0.12F));
    {
        const Panel words("words", {strip.min, {strip.min.x + width + px(2 * metric::padding), strip.max.y}},
                          {px(metric::padding), px(11)}, false);
        icon_paragraph(icon::alert, colour::warning, text, {Font::small, colour::text});
    }
    ImGui::SetCursorScreenPos({strip.max.x - width_of(spec) - px(10), strip.min.y + px(6)});
    return button(spec);
}

void draw_file_notices(Studio& studio, Rect& rect) {
    if (!studio.trouble().empty() &&
        draw_file_notice(
            rect, studio.trouble() + " Nothing is written over it. It is read again when you save it.",
            {.name = "author.reread", .label = "Try again", .tip = "Read and save the files now"})) {
        studio.look_again();
    }
    if (studio.draft && !studio.draft->set_aside.empty() &&
        draw_file_notice(
            rect,
            fmt::format("The steps changed here and in another editor at once. The other text is kept in {}.",
                        studio.draft->set_aside.string()),
            {.name = "author.noted", .label = "OK", .tip = "Put this note away"})) {
        studio.draft->set_aside.clear();
    }
}

void draw_next_button(Authoring& authoring, Rect rect) {
    const auto next = static_cast<std::size_t>(authoring.page) + 1;
    const Variant* variant = authoring.studio.variant();
    const bool unfinished =
        variant == nullptr || (authoring.page == AuthorPage::solve && variant->solution.empty()) ||
        (authoring.page == AuthorPage::faults && variant->faults.empty() && variant->spoiling.empty());
    const Panel panel("author.next", rect, {px(metric::padding), px(8)}, false);
    if (button({.name = "author.next",
                .label = fmt::format("Next: {}", author_pages[next].title),
                .icon = icon::next,
                .look = unfinished ? Look::plain : Look::primary,
                .width = room(),
                .height_units = metric::large_control,
                .tip = author_pages[next].tip})) {
        turn_to_page(authoring, next);
    }
}

} // namespace

std::string_view title_of(AuthorPage page) {
    return author_pages[static_cast<std::size_t>(page)].title;
}

FrameClick draw_open_pack(Authoring& authoring, Rect rect) {
    constexpr float next_units = 56;
    const FrameClick click = draw_pack_bar(authoring, rect.cut_top(px(48)));
    draw_file_notices(authoring.studio, rect);
    const AuthorPageRow& page = author_pages[static_cast<std::size_t>(authoring.page)];
    if (authoring.page == AuthorPage::share) {
        page.alone(authoring, rect);
    } else if (!authoring.studio.draft) {
        draw_text(rect,
                  authoring.studio.pack.lessons.empty()
                      ? "This pack has no lesson yet. Add one with the + above."
                      : "This lesson opens as soon as its files can be read.",
                  {Font::reading, colour::muted}, Align::centre);
    } else if (page.alone != nullptr) {
        Rect foot = rect.cut_bottom(px(next_units));
        rule_above(foot);
        page.alone(authoring, rect);
        draw_next_button(authoring,
                         foot.cut_left(px(static_cast<float>(authoring.preferences.left_units - 4))));
    } else {
        Columns columns = split_columns(rect, authoring.preferences);
        const Rect foot = columns.left.cut_bottom(px(next_units));
        {
            const Panel panel(page.title, columns.left, {px(metric::padding), px(12)});
            page.beside_character(authoring);
        }
        draw_variant_column(authoring, columns.right);
        draw_character(authoring, columns.centre);
        draw_next_button(authoring, foot);
    }
    return click;
}

} // namespace weightroom
