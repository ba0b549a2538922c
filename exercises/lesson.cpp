#include "exercises/lesson.h"

#include <fmt/core.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/error.h"
#include "engine/io/model.h"
#include "engine/text.h"

namespace weightroom {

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

Rig load_character(const Lesson& lesson, const std::optional<std::filesystem::path>& own_model) {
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
