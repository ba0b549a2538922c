#include <fmt/core.h>

#include "app/screens/author/pages.h"
#include "app/screens/sandbox/files_screen.h"
#include "assets/characters/characters.h"
#include "engine/text.h"
#include "exercises/spoiling.h"

namespace weightroom {
namespace {

void model_choices(Authoring& authoring) {
    const Lesson& lesson = authoring.studio.lesson();
    if (button({.name = "author.model.file",
                .label = lesson.needs_model() ? "Choose a file…" : "Choose another file…",
                .icon = icon::open,
                .look = lesson.needs_model() ? Look::primary : Look::plain,
                .width = room(),
                .tip = "Or drop one on the window. The pack gets a copy, and your file is only read."})) {
        authoring.errands.choose(
            opening_a_model("Choose the lesson's character"), authoring.preferences.model_folder,
            [&authoring](const std::filesystem::path& file) { use_model(authoring, file); });
    }
    form_label("Or one of ours");
    std::vector<std::string> sources;
    std::vector<std::string> names{"None"};
    std::size_t chosen = 0;
    for (const Character character : all_characters) {
        sources.push_back(std::string(builtin_prefix).append(name_of(character)));
        chosen = sources.back() == lesson.model ? names.size() : chosen;
        names.push_back(name_of_source(sources.back()));
    }
    const auto picked = dropdown({.name = "author.model.builtin",
                                  .options = names,
                                  .chosen = chosen,
                                  .tip = "A built-in character adds nothing to the pack's size"});
    if (picked.value_or(0) > 0) {
        use_model(authoring, sources[*picked - 1]);
    }
}

void bind_choices(Lesson& lesson, const DraftCharacter& character) {
    const bool has_weights = !starting_method({.keeps_weights = true}, *character.given);
    const std::optional<BindMethod> present = starting_method(lesson, *character.given);
    std::vector<std::optional<BindMethod>> methods;
    std::vector<std::string> titles;
    if (has_weights) {
        methods.emplace_back();
        titles.emplace_back("Keep the file's weights");
    }
    for (const BindMethod method : all_bind_methods) {
        if (method != BindMethod::external && (method != BindMethod::empty || method == present)) {
            methods.emplace_back(method);
            titles.push_back(fmt::format("Bind: {}", title_of(method)));
        }
    }
    form_label("Starting weights");
    const auto chosen = static_cast<std::size_t>(std::ranges::find(methods, present) - methods.begin());
    if (const auto picked = dropdown({.name = "author.bind",
                                      .options = titles,
                                      .chosen = std::min(chosen, titles.size() - 1),
                                      .tip = "What your faults are planted in"})) {
        lesson.keeps_weights = !methods[*picked];
        lesson.bind = methods[*picked].value_or(lesson.bind);
    }
    form_note(present ? summary_of(*present)
                      : "Students start from the skinning that the character came with.");
    space(4);
    counter_row("Influences for each vertex",
                {.name = "author.limit", .most = most_influences, .tip = "The gates allow no more than this"},
                lesson.limit);
    if (tick_box({.name = "author.local",
                  .label = "Judge only around my faults",
                  .on = lesson.local_gates,
                  .tip = "No real model is perfect. Without this, students must also mend whatever else your "
                         "poses show, and pass the counts everywhere."})) {
        lesson.local_gates = !lesson.local_gates;
    }
}

} // namespace

void use_model(Authoring& authoring, const std::string& source) {
    if (std::error_code ignored; std::filesystem::exists(source, ignored)) {
        authoring.preferences.model_folder =
            std::filesystem::absolute(source, ignored).parent_path().string();
    }
    authoring.errands.run(
        "Reading " + name_of_source(source),
        [&authoring, folder = authoring.studio.pack.pack.folder, source](Task& /*task*/) -> Errands::Sequel {
            return [&authoring, model = bring_model(folder, source)] {
                if (auto& draft = authoring.studio.draft) {
                    choose_model(*draft, model);
                    authoring.page = AuthorPage::model;
                }
            };
        });
}

void draw_model_page(Authoring& authoring) {
    Studio& studio = authoring.studio;
    form_heading("The character", "Any model with a skeleton: glTF, VRM or FBX.");
    const DraftCharacter* character =
        studio.variant() != nullptr && studio.character.job() == nullptr ? studio.character.value() : nullptr;
    if (!studio.lesson().needs_model()) {
        const Card card;
        paragraph(name_of_source(studio.lesson().model), {Font::strong});
        if (character != nullptr) {
            space(-4);
            form_note(fmt::format("{} · {}", vertices_counted(character->body->mesh.positions.size()),
                                  counted(character->body->skeleton.size(), "joint", "joints")));
        }
    }
    model_choices(authoring);
    if (character != nullptr) {
        bind_choices(studio.lesson(), *character);
    }
}

} // namespace weightroom
