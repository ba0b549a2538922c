#include "exercises/draft_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/error.h"
#include "engine/io/confined.h"
#include "engine/io/file.h"
#include "engine/io/model.h"
#include "engine/io/text_file.h"
#include "engine/lower_case.h"
#include "exercises/authoring.h"
#include "exercises/pack_files.h"
#include "exercises/pack_reading.h"
#include "exercises/pack_zip.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view models_folder = "models";
/// An example with this solution was made from a graded variant, and is made again with it.
constexpr std::string_view recorded_example = "recorded-example.jsonl";

constexpr std::string_view starting_lesson_keys =
    R"(aim = "Find where the skin goes wrong as the character moves, and mend it."
minutes = 10
steps = "steps.md"
local_gates = true

criteria = ["posed", "spotted", "fixed", "reflected"]
tools = ["smooth", "paint", "fill", "mirror", "limit", "normalize"]
locked_views = ["weights", "influences", "strain", "dominant", "sum", "asymmetry"]
choices = ["pinch", "bleed", "unweighted", "too_many_influences"]
hints = [
    "Take {joint} to {degrees}° and back a few times. Watch the whole body, not only the part that moves.",
    "Look at the skin over {place} while it moves.",
]

question = "What was wrong with the weights, and which pose showed it?"
model_answer = "Some skin did not follow the bones under it. At rest nothing showed; it took {joint} at {degrees}°."
)";

constexpr std::string_view starting_steps_text = R"(
This character looks fine at rest, as every character does. Pose it, find what is wrong with its weights, and mend it.

## Bind

Press the button below to tie the skin to the skeleton.

## Pose

Sweep each movement, and watch all of the skin as it goes. Then take a screenshot: that is your before picture.

## Spot

Compare what the skin does with what it should do. Click a place that is wrong, then name the fault.

## Fix

Mend it with the tools on the right, until every gate under them holds. A gate that is open says what to do next.

## Prove

Take the after picture, and drag the wipe to compare it with the before.

## Reflect

Answer the card from memory. One sentence is enough.
)";

void make_draft_folder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error); error) {
        throw InputError(
            fmt::format("The folder {} cannot be made: {}. Choose a place that you can write to.",
                        folder.string(), error.message()));
    }
}

/// What is not there is left alone.
void retire_from_pack(const fs::path& pack_folder, const fs::path& path) {
    const fs::path bin = pack_folder / ".removed";
    make_draft_folder(bin);
    std::error_code ignored;
    fs::rename(path, unused_name(bin, path.stem().string(), path.extension().string()), ignored);
}

/// Once no lesson names it. Where one cannot be read, nobody knows.
void retire_if_unnamed(const fs::path& pack_folder, const fs::path& file) {
    ReadingLog log;
    const Pack pack = read_pack(pack_folder, log);
    const bool named = std::ranges::count(log.mentions, file, &Mention::path) > 0;
    if (!named && pack.lessons.size() == log.lesson_ids.size() && pack.gallery.empty()) {
        retire_from_pack(pack_folder, file);
    }
}

fs::path copy_of_model(const fs::path& folder, const fs::path& source, const std::string& bytes) {
    make_draft_folder(folder);
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (entry.file_size(error) == bytes.size() && read_file(entry.path()) == bytes) {
            return entry.path();
        }
    }
    fs::path copy = unused_name(folder, id_from_title(source.stem().string(), "model"), ".glb");
    replace_file(copy, bytes);
    return copy;
}

bool is_recorded_example(const Variant& variant) {
    return variant.example && variant.solution.filename() == recorded_example;
}

void keep_example(LessonDraft& draft, const RecordedExample& example) {
    Variant variant = example.variant;
    variant.solution = draft.lesson.folder / recorded_example;
    replace_file(variant.solution, solution_text(example.lines));
    if (!example.painted.empty()) {
        variant.spoiling = draft.lesson.folder / "recorded-example-painted.jsonl";
        replace_file(variant.spoiling, example.painted);
    }
    std::vector<Variant>& variants = draft.lesson.variants;
    if (const auto old = std::ranges::find_if(variants, is_recorded_example); old != variants.end()) {
        *old = std::move(variant);
    } else {
        add_variant(draft, variant);
    }
}

} // namespace

std::string id_from_title(std::string_view title, std::string_view fallback) {
    constexpr std::size_t longest_id = 48;
    std::string id;
    for (const char letter : lower_case(title)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            id += letter;
        } else if ((letter == ' ' || letter == '-' || letter == '_') && !id.empty() && !id.ends_with('-')) {
            id += '-';
        }
    }
    id.resize(std::min(id.size(), longest_id));
    id.erase(id.find_last_not_of('-') + 1);
    return id.empty() ? std::string(fallback) : id;
}

fs::path unused_name(const fs::path& folder, const std::string& stem, std::string_view extension) {
    std::error_code error;
    fs::path name = folder / fmt::format("{}{}", stem, extension);
    for (int number = 2; fs::exists(name, error); ++number) {
        name = folder / fmt::format("{}-{}{}", stem, number, extension);
    }
    return name;
}

fs::path start_pack_draft(const fs::path& parent, const std::string& title) {
    fs::path folder = unused_name(parent, id_from_title(title, "my-pack"), "");
    make_draft_folder(folder);
    replace_file(folder / "pack.toml",
                 fmt::format("format = 2\nid = {}\ntitle = {}\nversion = \"1\"\nlessons = []\n",
                             toml_quoted(folder.filename().string()), toml_quoted(title)));
    PackDraft draft = read_pack_draft(folder);
    add_lesson_draft(draft);
    return folder;
}

fs::path editable_folder(const fs::path& source) {
    fs::path folder = pack_folder(source);
    if (std::error_code ignored;
        lower_case_extension(source) != ".zip" || fs::is_directory(source, ignored)) {
        return folder;
    }
    fs::path copy = unused_name(source.parent_path(), source.stem().string(), "");
    write_pack_files(read_pack_files(folder), copy);
    return copy;
}

void add_lesson_draft(PackDraft& draft) {
    sync_draft(draft);
    const std::size_t number = draft.lessons.size() + 1;
    const fs::path folder = unused_name(draft.pack.folder, fmt::format("lesson-{}", number), "");
    const std::string title = fmt::format("Lesson {}", number);
    make_draft_folder(folder);
    replace_file(folder / "steps.md", starting_steps_text.substr(1));
    replace_file(folder / "lesson.toml",
                 fmt::format("title = {}\n{}", toml_quoted(title), starting_lesson_keys));
    draft.lessons.push_back({folder.filename(), folder.filename(), title});
    sync_draft(draft);
}

void remove_lesson_draft(PackDraft& draft, std::size_t index) {
    const auto folder = path_within(draft.pack.folder, draft.pack.folder, draft.lessons[index].path);
    PackDraft without = draft;
    without.lessons.erase(without.lessons.begin() + static_cast<std::ptrdiff_t>(index));
    sync_draft(without);
    draft = std::move(without);
    if (folder && *folder != draft.pack.folder) {
        retire_from_pack(draft.pack.folder, *folder);
    }
}

PackModel bring_model(const fs::path& pack_folder, const std::string& source) {
    if (const auto character = builtin_character(source)) {
        return {source, make_character(*character).skeleton};
    }
    const Model model = read_model(source);
    Rig rig = upright_rig(model);
    const bool has_weights = !std::ranges::all_of(rig.weights, &Influences::empty);
    const bool at_home = lies_within(pack_folder, source) && lower_case_extension(source) == ".glb";
    return {at_home ? fs::canonical(source)
                    : copy_of_model(pack_folder / models_folder, source, packed_model(model)),
            std::move(rig.skeleton), has_weights};
}

void choose_model(LessonDraft& draft, const PackModel& model) {
    sync_draft(draft);
    const fs::path old = std::exchange(draft.lesson.model, model.source);
    draft.lesson.keeps_weights = model.has_weights;
    const bool worked_on = std::ranges::any_of(draft.lesson.variants, [](const Variant& variant) {
        return !variant.faults.empty() || !variant.spoiling.empty() || !variant.solution.empty();
    });
    if (worked_on) {
        sync_draft(draft);
    } else {
        restart_variants(draft, model.skeleton);
    }
    if (old.parent_path() == draft.pack_folder / models_folder) {
        retire_if_unnamed(draft.pack_folder, old);
    }
}

void restart_variants(LessonDraft& draft, const Skeleton& skeleton) {
    add_variant(draft, {.movements = {first_movement_of(skeleton)}});
    while (draft.lesson.variants.size() > 1) {
        remove_variant(draft, 0);
    }
}

void add_painted(LessonDraft& draft, std::size_t variant, const std::string& action) {
    fs::path& file = draft.lesson.variants[variant].spoiling;
    const fs::path written = file.empty() ? unused_name(draft.lesson.folder, "painted", ".jsonl") : file;
    const std::string text = file.empty() ? "" : read_text_file(file);
    replace_file(written, text + (text.empty() || text.ends_with('\n') ? "" : "\n") + action + "\n");
    file = written;
}

void remove_painted(LessonDraft& draft, std::size_t variant) {
    const fs::path file = std::exchange(draft.lesson.variants[variant].spoiling, {});
    sync_draft(draft);
    retire_if_unnamed(draft.pack_folder, file);
}

bool wants_example(const Lesson& lesson, std::size_t variant) {
    const std::vector<Variant>& all = lesson.variants;
    const auto first_graded = std::ranges::find(all, false, &Variant::example);
    return first_graded - all.begin() == static_cast<std::ptrdiff_t>(variant) && !lesson.study &&
           !first_graded->watched && first_graded->misplaced == Vec3{} &&
           std::ranges::all_of(all,
                               [](const Variant& one) { return !one.example || is_recorded_example(one); });
}

void keep_recording(LessonDraft& draft, std::size_t variant, const Recording& recording) {
    std::vector<Variant>& variants = draft.lesson.variants;
    if (variant >= variants.size()) {
        throw InputError(draft.manifest.file.string() + " no longer has the variant that you solved.");
    }
    fs::path file = variants[variant].solution;
    if (file.empty() || file.filename() == recorded_example ||
        std::ranges::count(variants, file, &Variant::solution) > 1) {
        file = unused_name(draft.lesson.folder, "solution", ".jsonl");
    }
    replace_file(file, solution_text(recording.lines));
    variants[variant].solution = file;
    draft.lesson.thresholds = recording.thresholds;
    if (recording.example) {
        keep_example(draft, *recording.example);
    }
    sync_draft(draft);
}

} // namespace weightroom
