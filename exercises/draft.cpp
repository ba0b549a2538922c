// Reading drafts, and keeping them in step with their files.

#include "exercises/draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "engine/io/file.h"
#include "engine/io/text_file.h"
#include "exercises/draft_files.h"
#include "exercises/pack_files.h"
#include "exercises/pack_reading.h"
#include "exercises/toml_table.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

using TomlRearranger = std::function<std::string(const std::string&)>;

/// Throws InputError if the file is not TOML.
void reread_draft(PackDraft& draft) {
    read_toml(draft.manifest.file);
    ReadingLog log;
    Pack pack = read_pack(draft.pack.folder, log);
    std::erase_if(log.mentions, [](const Mention& mention) { return mention.key != "lessons"; });
    if (log.mentions.size() != log.lesson_ids.size() || (log.mentions.empty() && pack.id.empty())) {
        log.throw_first();
    }
    draft.lessons.clear();
    for (std::size_t index = 0; index < log.lesson_ids.size(); ++index) {
        const std::string& id = log.lesson_ids[index];
        const auto read = std::ranges::find(pack.lessons, id, &Lesson::id);
        draft.lessons.push_back(
            {log.mentions[index].text, id, read != pack.lessons.end() ? (*read)->title : id});
    }
    pack.lessons.clear();
    draft.pack = std::move(pack);
}

void reread_draft(LessonDraft& draft) {
    ReadingLog log{.only_lesson = draft.lesson.id};
    const Pack pack = read_pack(draft.pack_folder, log);
    const auto steps = std::ranges::find(log.mentions, "steps", &Mention::key);
    if (pack.lessons.empty() || steps == log.mentions.end() || steps->path.empty()) {
        log.throw_first();
        throw InputError(fmt::format(R"({}: its pack.toml lists no lesson "{}".)", draft.pack_folder.string(),
                                     draft.lesson.id));
    }
    draft.steps_file = steps->path;
    draft.lesson = *pack.lessons.front();
    std::erase_if(draft.lesson.variants, [](const Variant& variant) { return variant.movements.empty(); });
}

/// Keeps the line endings that the file had. Returns the bytes.
std::string rewrite_text(const fs::path& file, std::string_view old_bytes, std::string_view text) {
    const bool returns = old_bytes.find('\r') != std::string_view::npos;
    std::string bytes;
    for (const char letter : text) {
        bytes += returns && letter == '\n' ? std::string("\r\n") : std::string(1, letter);
    }
    replace_file(file, bytes);
    return bytes;
}

std::vector<TomlEntry> changed_entries(std::vector<TomlEntry> entries, const SyncedToml& synced) {
    std::erase_if(entries,
                  [&](const TomlEntry& entry) { return std::ranges::count(synced.entries, entry) > 0; });
    return entries;
}

/// `rearrange` may change the file's text further, before the entries go in.
template <typename Draft>
void sync_manifest(Draft& draft, const TomlRearranger& rearrange = {}) {
    const fs::path file = draft.manifest.file;
    std::string bytes = read_file(file);
    const bool changed_outside = bytes != draft.manifest.bytes;
    const std::vector<TomlEntry> changes = changed_entries(entries_of(draft), draft.manifest);
    if (!changes.empty() || rearrange) {
        read_toml(file); // So that a broken file is never written to.
        std::string text = decode_text(bytes, file.string());
        try {
            text = rearrange ? rearrange(text) : text;
            for (const TomlEntry& entry : changes) {
                text = with_toml_entry(text, entry);
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", file.string(), error.what()));
        }
        bytes = rewrite_text(file, bytes, text);
    }
    if (changed_outside) {
        reread_draft(draft);
    }
    draft.manifest = {file, std::move(bytes), entries_of(draft)};
}

void sync_draft_steps(LessonDraft& draft) {
    const fs::path& file = draft.steps_file;
    const std::string bytes = read_file(file);
    const std::string text = decode_text(bytes, file.string());
    if (draft.steps == draft.synced_steps || draft.steps == text) {
        draft.steps = text;
    } else {
        if (text != draft.synced_steps) {
            const fs::path aside = unused_name(file.parent_path(), file.stem().string() + "-outside", ".md");
            replace_file(aside, bytes);
            draft.set_aside = aside;
        }
        rewrite_text(file, bytes, draft.steps);
    }
    draft.synced_steps = draft.steps;
}

/// One of a lesson's lists, whose items from `first` on are the file's tables of that name.
template <typename Item>
struct DraftList {
    std::vector<Item> Lesson::*items;
    std::string name;
    std::size_t first = 0;

    void change(LessonDraft& draft, const std::optional<Item>& added,
                std::optional<std::size_t> removed) const {
        const std::size_t count = (draft.lesson.*items).size();
        sync_draft(draft);
        if ((draft.lesson.*items).size() != count) {
            throw InputError(draft.manifest.file.string() +
                             " has just been changed. Look at it, and try again.");
        }
        LessonDraft next = draft;
        std::vector<Item>& list = next.lesson.*items;
        std::vector<std::size_t> tables(count - first + (added ? 1 : 0));
        std::iota(tables.begin(), tables.end(), 0);
        if (removed) {
            list.erase(list.begin() + static_cast<std::ptrdiff_t>(*removed));
            std::erase(tables, *removed - first);
        }
        next.manifest.entries = entries_of(next); // The tables that only move need no key written.
        if (added) {
            list.push_back(*added);
        }
        sync_manifest(next, [&](const std::string& text) { return with_toml_items(text, name, tables); });
        draft = std::move(next);
    }
};

} // namespace

PackDraft read_pack_draft(const fs::path& folder) {
    std::error_code ignored;
    const fs::path root = fs::weakly_canonical(folder, ignored);
    PackDraft draft{.pack = {.folder = root}};
    draft.manifest.file = path_within(root, root, "pack.toml").value_or(root / "pack.toml");
    draft.manifest.bytes = read_file(draft.manifest.file);
    reread_draft(draft);
    draft.manifest.entries = entries_of(draft);
    return draft;
}

LessonDraft read_lesson_draft(const fs::path& pack_folder, const std::string& id) {
    LessonDraft draft{.pack_folder = pack_folder, .lesson = {.id = id}};
    reread_draft(draft);
    const fs::path file = file_of(draft.lesson);
    draft.manifest = {file, read_file(file), entries_of(draft)};
    sync_draft_steps(draft);
    return draft;
}

void sync_draft(PackDraft& draft) {
    sync_manifest(draft);
}

void sync_draft(LessonDraft& draft) {
    // What was typed here must be kept even while lesson.toml is broken, which may also name other steps now.
    if (std::error_code ignored; draft.steps != draft.synced_steps && fs::exists(draft.steps_file, ignored)) {
        sync_draft_steps(draft);
    }
    sync_manifest(draft);
    sync_draft_steps(draft);
}

bool is_unsaved(const PackDraft& draft) {
    return entries_of(draft) != draft.manifest.entries;
}

bool is_unsaved(const LessonDraft& draft) {
    return draft.steps != draft.synced_steps || entries_of(draft) != draft.manifest.entries;
}

void add_variant(LessonDraft& draft, const Variant& variant) {
    DraftList<Variant>{&Lesson::variants, "variant"}.change(draft, variant, std::nullopt);
}

void remove_variant(LessonDraft& draft, std::size_t index) {
    DraftList<Variant>{&Lesson::variants, "variant"}.change(draft, std::nullopt, index);
}

void add_card(LessonDraft& draft) {
    ReflectionCard card;
    for (std::size_t number = draft.lesson.cards.size() + 1;
         card.id.empty() || std::ranges::count(draft.lesson.cards, card.id, &ReflectionCard::id) > 0;
         ++number) {
        card.id = fmt::format("card-{}", number);
    }
    DraftList<ReflectionCard>{&Lesson::cards, "card", 1}.change(draft, card, std::nullopt);
}

void remove_card(LessonDraft& draft, std::size_t index) {
    DraftList<ReflectionCard>{&Lesson::cards, "card", 1}.change(draft, std::nullopt, index);
}

} // namespace weightroom
