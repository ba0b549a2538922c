#include "exercises/lesson.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/text.h"
#include "exercises/dealing.h"
#include "exercises/pack_files.h"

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

bool Lesson::rigs() const {
    return std::ranges::any_of(tools, is_for_rigging) ||
           std::ranges::any_of(variants, [](const Variant& variant) { return !variant.preparation.empty(); });
}

std::string_view name_of(Marking::Counts counts) {
    constexpr std::array<std::string_view, all_counted_attempts.size()> names{"best", "first", "latest"};
    return names[static_cast<std::size_t>(counts)];
}

std::vector<Pack> read_packs(const std::filesystem::path& folder) {
    std::error_code error;
    std::vector<std::filesystem::path> found;
    if (has_manifest(folder)) {
        found.push_back(folder);
    } else {
        for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
            if (has_manifest(entry.path())) {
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
    std::ranges::sort(found);
    std::vector<Pack> packs;
    std::ranges::transform(found, std::back_inserter(packs), [](const auto& one) { return read_pack(one); });
    std::ranges::stable_sort(packs, {}, &Pack::order);
    return packs;
}

std::shared_ptr<const Lesson> find_lesson(const std::vector<Pack>& packs, std::string_view id) {
    std::vector<std::string> names;
    for (const Pack& pack : packs) {
        for (const auto& lesson : pack.lessons) {
            if (goes_by(*lesson, id)) {
                return lesson;
            }
            names.push_back(id.find('/') == std::string_view::npos ? lesson->id : full_id(*lesson));
        }
    }
    const std::vector<std::string_view> ids(names.begin(), names.end());
    throw InputError(fmt::format("There is no lesson \"{}\".{} `weightroom lesson list` names them all.", id,
                                 did_you_mean(id, ids)));
}

} // namespace weightroom
