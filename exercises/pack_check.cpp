#include "exercises/pack_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/text.h"
#include "exercises/exhibit.h"
#include "exercises/lesson_proof.h"
#include "exercises/pack_files.h"
#include "exercises/pack_text.h"
#include "exercises/pack_zip.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_pack_id = 100;

/// The checks that need no model.
class PackSkimmer {
public:
    PackSkimmer(const fs::path& source, std::string_view only_lesson)
        : log{.only_lesson = std::string(only_lesson)},
          pack(read_pack(fs::canonical(pack_folder(source)), log)) {
        if (std::error_code ignored; only_lesson.empty() && fs::is_regular_file(pack.gallery, ignored)) {
            exhibits = read_exhibits(pack, log);
        }
        for (const Mention& mention : log.mentions) {
            check_mention(mention);
        }
        for (const auto& lesson : pack.lessons) {
            check_personal_variants(*lesson);
        }
        if (only_lesson.empty() && !log.lesson_ids.empty()) {
            check_unlisted();
        }
        check_links();
    }

    PackReport report(std::vector<VariantProof> proofs = {}) const {
        PackReport report{pack.id, pack.title, pack.version, {}, std::move(proofs)};
        for (PackProblem problem : log.problems) {
            problem.file = problem.file.lexically_relative(pack.folder);
            if (std::ranges::count(report.problems, problem) == 0) {
                report.problems.push_back(std::move(problem));
            }
        }
        std::ranges::stable_sort(report.problems, {}, [](const PackProblem& problem) {
            return std::tuple(problem.file.has_parent_path(), problem.file, problem.line);
        });
        return report;
    }

    ReadingLog log;
    Pack pack;
    std::vector<Exhibit> exhibits;

private:
    void add(PackProblem problem) { log.problems.push_back(std::move(problem)); }

    void check_mention(const Mention& mention) {
        if (!mention.path.empty()) {
            check_named_file(mention);
        } else if (mention.key == "id" && mention.file.parent_path() == pack.folder &&
                   mention.file != pack.gallery) {
            check_id(mention);
        } else if (mention.key == "prerequisites" || mention.key == "lesson") {
            check_lesson_name(mention);
        } else {
            check_fields(mention.text, mention, log.problems);
        }
    }

    /// It becomes the name of a folder, and a part of PACK/ID.
    void check_id(const Mention& id) {
        const auto plain = [](unsigned char c) {
            return std::isalnum(c) != 0 || c >= 0x80 || c == '-' || c == '_' || c == '.';
        };
        if (!std::ranges::all_of(id.text, plain) || id.text.starts_with('.') ||
            id.text.size() > longest_pack_id) {
            add(id.problem(
                R"("id" must be one short word of letters, digits, - and _, such as "knight-skinning".)"));
        }
    }

    void check_lesson_name(const Mention& name) {
        const std::vector<std::string_view> ids(log.lesson_ids.begin(), log.lesson_ids.end());
        const auto is_it = [&](std::string_view id) {
            return std::ranges::equal(id, name.text, [](unsigned char a, unsigned char b) {
                return std::tolower(a) == std::tolower(b);
            });
        };
        if (!name.text.empty() && name.text.find('/') == std::string::npos &&
            std::ranges::none_of(ids, is_it)) {
            const std::string guess = did_you_mean(name.text, ids);
            add(name.problem(fmt::format(R"(this pack has no lesson "{}".{} Name another pack's as PACK/ID.)",
                                         name.text, guess),
                             guess.empty() ? PackProblem::Level::warning : PackProblem::Level::error));
        }
    }

    bool is_played(const fs::path& solution, bool as_example) const {
        return std::ranges::any_of(pack.lessons, [&](const auto& lesson) {
            return std::ranges::any_of(lesson->variants, [&](const Variant& variant) {
                return variant.solution == solution && variant.example == as_example;
            });
        });
    }

    void check_named_file(const Mention& name) {
        std::error_code ignored;
        if (name.key == "lessons" ||
            (name.key == "solution" && log.for_students && !is_played(name.path, true))) {
            return;
        }
        if (!fs::is_regular_file(name.path, ignored)) {
            add(name.problem(why_no_file(name.path)));
        } else if (is_clutter(name.path.lexically_relative(pack.folder)) || is_kept_beside_packs(name.path)) {
            add(name.problem(
                fmt::format(R"(a zip leaves out a file with a name like "{}". Rename it.)", name.text)));
        } else if (name.key == "picture") {
            check_png(name.path, name, log.problems);
        } else if (name.key == "steps" || name.key == "cheatsheet") {
            check_markdown(name.path, name.file.parent_path(), log.problems);
        } else if (name.key == "solution" && is_played(name.path, true) && is_played(name.path, false)) {
            add(name.problem(
                "the example shares this solution with a graded variant, so students will get it.",
                PackProblem::Level::warning));
        }
    }

    /// A lesson that was copied, and not listed, would otherwise be missed only by the class.
    void check_unlisted() {
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::directory_iterator(pack.folder, ignored)) {
            const std::string name = entry.path().filename();
            if (!is_clutter(name) && fs::exists(entry.path() / "lesson.toml", ignored) &&
                std::ranges::count(log.mentions, entry.path(), &Mention::path) == 0) {
                add({pack.folder / "pack.toml", line_of_key("lessons"),
                     fmt::format(R"(the lesson in the folder "{}" is left out. Add it to "lessons".)", name),
                     PackProblem::Level::warning});
            }
        }
    }

    int line_of_key(std::string_view key) const {
        const auto found = std::ranges::find(log.mentions, key, &Mention::key);
        return found == log.mentions.end() ? 0 : found->line;
    }

    void check_personal_variants(const Lesson& lesson) {
        if (pack.marking.personal_variants && !lesson.needs_model() && lesson.random_faults == 0 &&
            !log.unsound.contains(lesson.id) &&
            std::ranges::count(lesson.variants, false, &Variant::example) == 1) {
            add({file_of(lesson), 0,
                 R"(the pack has "personal_variants", but every student gets this lesson's one graded variant. )"
                 R"(Add another [[variant]], or "random_faults".)",
                 PackProblem::Level::note});
        }
    }

    void check_links() {
        std::error_code error;
        for (fs::recursive_directory_iterator at(pack.folder, error); !error && at != fs::end(at);
             at.increment(error)) {
            if (is_clutter(at->path().filename())) {
                at.disable_recursion_pending();
            } else if (at->is_symlink()) {
                add({at->path(), 0, "this is a link, which a pack may not hold. Put the file itself there."});
            }
        }
    }
};

PackReport proved_report(const fs::path& source, std::string_view only_lesson, Task& task) {
    task.report(0);
    PackSkimmer skimmed(source, only_lesson);
    ReadingLog& log = skimmed.log;
    if (!only_lesson.empty() && std::ranges::count(log.lesson_ids, only_lesson) == 0 &&
        log.problems.empty()) {
        throw InputError(fmt::format(
            R"({}: its pack.toml lists no lesson "{}".{})", source.string(), only_lesson,
            did_you_mean(only_lesson,
                         std::vector<std::string_view>(log.lesson_ids.begin(), log.lesson_ids.end()))));
    }
    check_exhibit_models(skimmed.exhibits, skimmed.pack, log);
    Seed seeds = 0;
    for (const auto& lesson : skimmed.pack.lessons) {
        seeds += seeds_to_prove(*lesson);
    }
    std::vector<VariantProof> proofs;
    for (const auto& lesson : skimmed.pack.lessons) {
        prove_lesson(lesson, skimmed.pack, log, proofs, 1 / static_cast<float>(seeds), task);
    }
    return skimmed.report(std::move(proofs));
}

} // namespace

std::size_t PackReport::count(PackProblem::Level level) const {
    return static_cast<std::size_t>(std::ranges::count(problems, level, &PackProblem::level));
}

PackReport check_pack(const fs::path& source, Task& task) {
    return proved_report(source, "", task);
}

PackReport check_lesson(const fs::path& source, std::string_view lesson, Task& task) {
    return proved_report(source, lesson, task);
}

PackReport skim_pack(const fs::path& source) {
    return PackSkimmer(source, "").report();
}

void refuse_unless_whole(const fs::path& source) {
    PackSkimmer skimmed(source, "");
    check_exhibit_models(skimmed.exhibits, skimmed.pack, skimmed.log);
    for (const auto& lesson : skimmed.pack.lessons) {
        check_against_model(*lesson, skimmed.log);
    }
    const PackReport report = skimmed.report();
    const auto first = std::ranges::find(report.problems, PackProblem::Level::error, &PackProblem::level);
    if (first != report.problems.end()) {
        throw InputError(fmt::format("{}: {} `weightroom pack check` lists all that its author must mend.",
                                     source.string(), first->text()));
    }
}

} // namespace weightroom
