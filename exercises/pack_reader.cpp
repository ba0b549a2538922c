#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "exercises/lesson_reader.h"
#include "exercises/pack_files.h"
#include "exercises/pack_reading.h"
#include "exercises/toml_values.h"

namespace weightroom {

// These are found by the type of what is read, which an unnamed namespace would hide.

static void read_value(const TomlTable& table, const toml::node& node, Marking::Counts& value) {
    table.choose(node, value, all_counted_attempts);
}

static void read_value(const TomlTable& outer, const toml::node& node, Marking& marking) {
    TomlTable table = outer.inner(node);
    table.may("counts", marking.counts);
    table.may("hint_cost", marking.hint_cost);
    table.require("hint_cost", marking.hint_cost >= 0 && marking.hint_cost <= 1, "a share from 0 to 1");
    table.may("personal_variants", marking.personal_variants);
    table.refuse_unknown_keys();
}

namespace {

namespace fs = std::filesystem;

/// The newest pack format that this program reads.
constexpr int pack_format = 3;

/// A pack.toml or a lesson.toml. Nothing when it has been refused.
std::optional<fs::path> manifest_in(const fs::path& folder, const char* name, const Pack& pack,
                                    ReadingLog& log) {
    auto file = path_within(pack.folder, folder, name);
    if (!file) {
        log.problems.push_back(
            {folder / name, 0, "this is a link out of the pack. Put the file itself there."});
    }
    return file;
}

/// The name of its folder; in lower case if pack.toml and the disk disagree about that.
std::string lesson_id_in(const Mention& listed) {
    const std::string name = listed.path.filename();
    return listed.text.find(name) != std::string::npos ? name : lower_case(name);
}

void add_lesson(Pack& pack, const Mention& listed, ReadingLog& log) {
    Lesson lesson{
        .id = lesson_id_in(listed), .pack = pack.id, .pack_version = pack.version, .folder = listed.path};
    if (std::error_code ignored; !fs::exists(listed.path, ignored)) {
        return log.problems.push_back(listed.problem(why_no_file(listed.path)));
    }
    if (std::ranges::count(pack.lessons, lesson.id, &Lesson::id) > 0) {
        return log.problems.push_back(
            listed.problem(fmt::format("two lessons have the id \"{}\". Remove or rename one.", lesson.id)));
    }
    const std::size_t problems = log.problems.size();
    const auto file = manifest_in(listed.path, "lesson.toml", pack, log);
    const auto document = file ? read_toml(*file, log) : std::nullopt;
    if (!file || !document) {
        return;
    }
    TomlTable table(*document, *file, pack.folder, &log);
    read_lesson(table, lesson, log);
    for (std::string& prerequisite : lesson.prerequisites) {
        const auto known = std::ranges::find(log.lesson_ids, lower_case(prerequisite), lower_case);
        prerequisite = known != log.lesson_ids.end() ? *known : prerequisite;
    }
    for (Variant& variant : lesson.variants) {
        variant.solution = log.for_students && !variant.example ? fs::path() : variant.solution;
    }
    if (log.problems.size() > problems) {
        log.unsound.insert(lesson.id);
    }
    pack.lessons.push_back(std::make_shared<const Lesson>(std::move(lesson)));
}

/// Returns false for a newer format, whose keys would all seem mistakes.
bool read_manifest(TomlTable& table, Pack& pack, ReadingLog& log) {
    int format = 0;
    table.need("format", format);
    table.require("format", format >= 1 && format <= pack_format,
                  fmt::format("from 1 to {}. A higher number means that the pack needs a newer Weightroom",
                              pack_format));
    if (format > pack_format) {
        return false;
    }
    table.need("id", pack.id);
    table.need("title", pack.title);
    table.need("version", pack.version);
    table.may("order", pack.order);
    table.may("summary", pack.summary);
    table.may("marking", pack.marking);
    table.may("for_students", log.for_students);
    table.require("for_students", log.for_students || !table.has("for_students"), "true, or left out");
    table.may("gallery", pack.gallery);
    table.may("prompt", pack.prompt);
    fs::path cheatsheet;
    table.may("cheatsheet", cheatsheet);
    pack.cheatsheet = text_named(table, "cheatsheet", cheatsheet, log).value_or("");
    std::vector<fs::path> lessons;
    table.need("lessons", lessons);
    table.refuse_unknown_keys();
    return true;
}

} // namespace

void ReadingLog::throw_first() const {
    if (!problems.empty()) {
        throw InputError(problems.front().text());
    }
}

fs::path file_of(const Lesson& lesson) {
    return path_within("/", lesson.folder, "lesson.toml").value_or(lesson.folder / "lesson.toml");
}

Pack read_pack(const fs::path& folder, ReadingLog& log) {
    Pack pack{.folder = folder};
    const auto file = manifest_in(folder, "pack.toml", pack, log);
    const auto document = file ? read_toml(*file, log) : std::nullopt;
    if (!file || !document) {
        return pack;
    }
    TomlTable table(*document, *file, folder, &log);
    if (!read_manifest(table, pack, log)) {
        return pack;
    }
    std::vector<Mention> listed = log.mentions;
    std::erase_if(listed, [](const Mention& mention) { return mention.key != "lessons"; });
    std::ranges::transform(listed, std::back_inserter(log.lesson_ids), lesson_id_in);
    for (const Mention& lesson : listed) {
        if (log.only_lesson.empty() || log.only_lesson == lesson_id_in(lesson)) {
            add_lesson(pack, lesson, log);
        }
    }
    return pack;
}

Pack read_pack(const fs::path& folder) {
    ReadingLog log;
    Pack pack = read_pack(folder, log);
    log.throw_first();
    return pack;
}

} // namespace weightroom
