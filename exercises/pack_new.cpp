#include "exercises/pack_new.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/lower_case.h"
#include "exercises/pack_files.h"
#include "starter_pack.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// "knight-2" for "Knight (2)".
std::string pack_id_from(const std::string& name) {
    std::string id;
    for (const char letter : lower_case(name)) {
        if (std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
            static_cast<unsigned char>(letter) >= 0x80) {
            id += letter;
        } else if (!id.empty() && !id.ends_with('-')) {
            id += '-';
        }
    }
    id.resize(id.size() - (id.ends_with('-') ? 1 : 0));
    return id.empty() ? "my-pack" : id;
}

} // namespace

void new_pack(const fs::path& folder) {
    std::error_code error;
    const bool existed = fs::exists(folder, error);
    if (existed &&
        (!fs::is_directory(folder, error) ||
         std::any_of(fs::directory_iterator(folder, error), {}, [](const fs::directory_entry& entry) {
             return !is_clutter(entry.path().filename());
         }))) {
        throw InputError(fmt::format(
            "{}: there is something there already, and it is left as it is. Name a new or an empty folder.",
            folder.string()));
    }
    std::string manifest = starter_pack::pack_toml;
    constexpr std::string_view stand_in = "my-pack";
    manifest.replace(
        manifest.find(stand_in), stand_in.size(),
        pack_id_from(
            fs::weakly_canonical(fs::absolute(folder) / "pack.toml", error).parent_path().filename()));
    try {
        write_pack_files({{"pack.toml", manifest},
                          {"cheatsheet.md", starter_pack::cheatsheet_md},
                          {"elbow/lesson.toml", starter_pack::lesson_toml},
                          {"elbow/steps.md", starter_pack::steps_md},
                          {"elbow/solution.jsonl", starter_pack::solution_jsonl},
                          {"elbow/example.jsonl", starter_pack::example_jsonl}},
                         folder);
    } catch (const InputError&) {
        for (const char* name : {"pack.toml", "cheatsheet.md", "elbow"}) {
            fs::remove_all(folder / name, error);
        }
        if (!existed) {
            fs::remove(folder, error);
        }
        throw;
    }
}

} // namespace weightroom
