#include "exercises/lesson.h"

#include <fmt/core.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/error.h"
#include "engine/io/model.h"
#include "engine/text.h"

namespace weightroom {

bool Lesson::has(Step kind) const {
    return std::ranges::count(steps, kind, &LessonStep::kind) > 0;
}

bool Lesson::allows(Tool tool) const {
    const Tool wider = tool == Tool::clean   ? Tool::limit
                       : tool == Tool::weld  ? Tool::fill
                       : tool == Tool::table ? Tool::paint
                                             : tool;
    return std::ranges::count(tools, tool) + std::ranges::count(tools, wider) > 0;
}

std::vector<Pack> read_packs(const std::filesystem::path& folder) {
    std::error_code error;
    std::vector<std::filesystem::path> found;
    if (std::filesystem::exists(folder / "pack.toml", error)) {
        found.push_back(folder);
    } else {
        for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
            if (std::filesystem::exists(entry.path() / "pack.toml", error)) {
                found.push_back(entry.path());
            }
        }
    }
    if (found.empty()) {
        throw InputError(
            fmt::format("{}: {}. Name the folder that holds a pack's pack.toml.", folder.string(),
                        std::filesystem::is_directory(folder, error) ? "there is no lesson pack here"
                                                                     : "there is no such folder"));
    }
    std::sort(found.begin(), found.end());
    std::vector<Pack> packs;
    std::transform(found.begin(), found.end(), std::back_inserter(packs), read_pack);
    return packs;
}

std::shared_ptr<const Lesson> find_lesson(const std::vector<Pack>& packs, std::string_view id) {
    std::vector<std::string_view> ids;
    for (const Pack& pack : packs) {
        for (const auto& lesson : pack.lessons) {
            if (lesson->id == id) {
                return lesson;
            }
            ids.push_back(lesson->id);
        }
    }
    throw InputError(fmt::format("There is no lesson \"{}\".{} `weightroom lesson list` names them all.", id,
                                 did_you_mean(id, ids)));
}

Rig load_character(const Lesson& lesson, Seed /*seed*/,
                   const std::optional<std::filesystem::path>& own_model) {
    if (lesson.needs_model() != own_model.has_value()) {
        throw InputError(fmt::format(
            fmt::runtime(own_model
                             ? "The lesson \"{}\" has a model of its own. Leave out --model."
                             : "The lesson \"{}\" runs on a model of yours. Name its file with --model."),
            lesson.id));
    }
    const std::string source = own_model ? own_model->string() : lesson.model;
    const auto character = builtin_character(source);
    return character ? make_character(*character) : upright_rig(read_model(source));
}

} // namespace weightroom
