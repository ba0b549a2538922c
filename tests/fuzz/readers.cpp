#include "tests/fuzz/readers.h"

#include <zstd.h>

#include <fstream>

#include "app/course.h"
#include "app/hand_in_files.h"
#include "app/open_work.h"
#include "assets/characters/characters.h"
#include "engine/io/file.h"
#include "engine/io/model.h"
#include "engine/motion/retarget.h"
#include "engine/platform/disk.h"
#include "engine/platform/host.h"
#include "exercises/pack_check.h"
#include "exercises/pack_zip.h"
#include "exercises/prompt.h"
#include "exercises/rejudging.h"
#include "progress/gradebook.h"
#include "tests/exercises/session.h"

namespace weightroom::test {
namespace {

namespace fs = std::filesystem;

const fs::path fixtures = WEIGHTROOM_SOURCE_DIR "/tests";

fs::path put_in(const fs::path& file, std::string_view bytes) {
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

template <typename Refusal, typename Work>
bool taken(const Work& work) {
    try {
        work();
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

bool fuzz_model(std::string_view bytes) {
    const ScratchFolder folder(memory_folder());
    const fs::path file = put_in(folder / "model", bytes);
    const bool moves = taken<InputError>([&] { read_performance(file); });
    return taken<InputError>([&] {
               const auto model = std::make_shared<const Model>(read_any_model(file));
               unpack_model(packed_model(*model));
               convert_model(*model, folder / "out.glb");
               Task task;
               const Sandbox opened(model, task);
           }) ||
           moves;
}

std::vector<std::string> model_samples() {
    return {
        packed_model(model_of(make_character(Character::tube))),
        "o a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nvn 0 0 1\nusemtl skin\nf 1/1/1 2/1/1 4/1/1 3/1/1\n",
        "HIERARCHY\nROOT Hips\n{\nOFFSET 0 1 0\nCHANNELS 4 Yposition Zrotation Xrotation Yrotation\nEnd "
        "Site\n{\n"
        "OFFSET 0 1 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.04\n0 0 0 0\n1 10 20 30\n"};
}

// A pack is its files one after another, each below a line that gives its name; or else a zip.
constexpr std::string_view file_mark = "\n@@ ";

bool fuzz_pack(std::string_view bytes) {
    const ScratchFolder folder(memory_folder());
    fs::path source = folder.path();
    if (bytes.starts_with("PK")) {
        source = put_in(folder / "pack.zip", bytes);
    }
    for (std::size_t at = bytes.find(file_mark); at != std::string_view::npos && source == folder.path();) {
        const std::size_t name = at + file_mark.size();
        const std::size_t text = std::min(bytes.find('\n', name), bytes.size());
        at = bytes.find(file_mark, text);
        const std::string path(bytes.substr(name, text - name));
        if (path.find("..") == std::string::npos && !path.starts_with('/')) {
            taken<fs::filesystem_error>([&] { put_in(folder / path, bytes.substr(text, at - text)); });
        }
    }
    return taken<InputError>([&] {
        skim_pack(source);
        for (const auto& lesson : open_pack(source).lessons) {
            if (lesson->model == "builtin:tube") { // The others take too long to make.
                Task task;
                fresh_opening(lesson, 0, std::nullopt, task);
            }
        }
    });
}

std::vector<std::string> pack_samples() {
    std::vector<std::string> packs;
    for (const char* name : {"format_1_pack", "format_2_pack", "format_3_pack"}) {
        const fs::path folder = fixtures / "exercises" / name;
        std::string& pack = packs.emplace_back();
        for (const auto& entry : fs::recursive_directory_iterator(folder)) {
            if (entry.is_regular_file()) {
                pack.append(file_mark)
                    .append(fs::relative(entry, folder))
                    .append("\n")
                    .append(read_file(entry));
            }
        }
    }
    const ScratchFolder scratch;
    zip_pack(fixtures / "exercises/format_2_pack", scratch / "pack.zip", false);
    packs.push_back(read_file(scratch / "pack.zip"));
    return packs;
}

Sandbox bound(Character character) {
    Session work(make_character(character));
    work.json(R"({"do": "bind", "method": "envelope"})");
    return work.sandbox;
}

bool fuzz_actions(std::string_view bytes) {
    static const Sandbox tube = bound(Character::tube);
    Session work(tube);
    return taken<InputError>([&] {
        for_each_action_line(bytes, "list", [&](std::string_view line) {
            const Skeleton skeleton = work->body().skeleton;
            const Action action = parse_action(line, work->body().mesh, skeleton);
            action_text(action, skeleton);
            work(action);
        });
    });
}

std::vector<std::string> action_samples() {
    std::vector<std::string> lines;
    for_each_action_line(read_file(fixtures / "exercises/actions-1.jsonl"), "list",
                         [&](std::string_view line) { lines.push_back(std::string(line) + '\n'); });
    return lines;
}

// A hand-in's checksum would refuse nearly every change, so the bytes are also tried as what its frame holds.
constexpr std::string_view first_line = "Weightroom hand-in, format 1\n";

std::string framed(std::string_view plain) {
    std::string frame(ZSTD_compressBound(plain.size()), '\0');
    frame.resize(ZSTD_compress(frame.data(), frame.size(), plain.data(), plain.size(), 1));
    return std::string(first_line) + frame;
}

void reopen_handed(const progress::HandIn& hand_in, const progress::HandedWork& work) {
    static const Pack pack = read_pack(fixtures / "exercises/format_3_pack");
    static Rejudger rejudger;
    const progress::Blob& model = hand_in.models.at(static_cast<std::size_t>(work.model));
    progress::SavedWork saved;
    StoredAttempt stored{.lesson = pack.lessons.front(), .character = model};
    for (const progress::Entry& entry : work.entries) {
        if (entry.checkpoint) {
            saved.checkpoints[entry.checkpoint->number] = entry.checkpoint->weights;
        }
        stored.actions.push_back(
            {entry.action.json, false, entry.checkpoint ? &entry.checkpoint->weights : nullptr});
    }
    Task task;
    if (work.source.empty()) {
        rejudger.rejudge(stored, EditSource::checkpoints, [](const auto&...) {});
        save_state(reopen_attempt(stored.lesson, 0, model, work.state, checkpoints_in(saved), task));
    } else {
        Session reopened(reopen_sandbox(model, work.state, checkpoints_in(saved), task));
        reopened(action::Undo{.keep_pose = true});
        reopened(action::Smooth{1});
    }
}

bool fuzz_hand_in(std::string_view bytes) {
    bool whole = true;
    return taken<progress::StoreError>([&] {
               const progress::HandIn hand_in = progress::unpacked_hand_in(
                   bytes.starts_with(first_line) ? std::string(bytes) : framed(bytes));
               const ScratchFolder folder(memory_folder());
               progress::Store store(folder / "store.db");
               progress::import_hand_in(store, hand_in, "Learner");
               for (const progress::HandedWork& work : hand_in.work) {
                   whole = taken<InputError>([&] { reopen_handed(hand_in, work); }) && whole;
               }
           }) &&
           whole;
}

std::vector<std::string> hand_in_samples() {
    const ScratchFolder folder;
    fs::copy_file(fixtures / "progress/store-5.db", folder / "store.db");
    progress::Store store(folder / "store.db");
    const progress::HandIn whole = progress::hand_in_of(store, store.learners().front());
    std::vector<std::string> samples{progress::packed_hand_in(whole)};
    for (const progress::HandedWork& work : whole.work) {
        progress::HandIn part = whole;
        part.models = {whole.models.at(static_cast<std::size_t>(work.model))};
        part.work = {work};
        part.work.front().model = 0;
        const std::string frame = progress::packed_hand_in(part).substr(first_line.size());
        std::string& plain = samples.emplace_back(ZSTD_getFrameContentSize(frame.data(), frame.size()), '\0');
        ZSTD_decompress(plain.data(), plain.size(), frame.data(), frame.size());
    }
    return samples;
}

bool fuzz_roster(std::string_view bytes) {
    using namespace progress;
    static const Gradebook book{
        {{"Quiz", 10, "quiz"}},
        {{"Student One", "s1", "one@example.org", {7.5}, "one"}, {"One", "", "", {{}}, "two"}}};
    return taken<GradebookError>([&] {
        const Roster roster = read_roster(bytes, "roster.csv");
        for (const GradebookFormat format :
             {GradebookFormat::plain, GradebookFormat::canvas, GradebookFormat::moodle}) {
            taken<GradebookError>([&] { write_gradebook(book, format, &roster); });
        }
    });
}

std::vector<std::string> roster_samples() {
    return {
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)\n    Points Possible,,,,,10\n\"One, "
        "Student\",7,s1,one,A,9\n",
        "\xEF\xBB\xBF"
        "First name;Last name;ID number;Email address\r\nStudent;One;s1;one@example.org\r\n",
        std::string("\xFF\xFEN\0a\0m\0e\0\t\0I\0d\0\n\0A\0\t\0"
                    "1\0\n\0",
                    26)};
}

bool fuzz_prompt(std::string_view bytes) {
    static const Sandbox human = bound(Character::sparse);
    return !parse_prompt(bytes, human.bench().body(), {.at_hand = 3}).errands.empty();
}

std::vector<std::string> prompt_samples() {
    return {"Bind with heat, limit to 4 influences, normalise, and report the unweighted vertices.",
            "please smooth the left shoulder 20 times then mirror from right to left",
            "don't fill; clean weights under 0.05 (5%) and weld the seams"};
}

constexpr std::array readers{
    Reader{"models", fuzz_model, model_samples},     Reader{"packs", fuzz_pack, pack_samples},
    Reader{"actions", fuzz_actions, action_samples}, Reader{"hand-ins", fuzz_hand_in, hand_in_samples},
    Reader{"rosters", fuzz_roster, roster_samples},  Reader{"prompts", fuzz_prompt, prompt_samples}};

} // namespace

std::span<const Reader> all_readers() {
    return readers;
}

} // namespace weightroom::test
