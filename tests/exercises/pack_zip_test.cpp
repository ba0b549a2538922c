// Zips, hostile ones too, and packs as people save them. The zips that are read here are written byte by
// byte.

#include "exercises/pack_zip.h"

#include <doctest/doctest.h>
#include <sys/stat.h>

#include <cctype>

#include "exercises/example.h"
#include "exercises/pack_check.h"
#include "exercises/pack_files.h"
#include "tests/exercises/play.h"
#include "tests/exercises/tube_pack.h"

namespace weightroom::test {
namespace {

struct ZipEntry {
    std::string name;
    std::string bytes;
    std::uint32_t mode = S_IFREG;
};

std::string little_endian(std::size_t value, int bytes) {
    std::string text;
    for (int byte = 0; byte < bytes; ++byte) {
        text += static_cast<char>(value >> (8 * byte));
    }
    return text;
}

std::uint32_t zip_checksum(std::string_view bytes) {
    std::uint32_t sum = ~0U;
    for (const char byte : bytes) {
        sum ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            sum = (sum >> 1U) ^ ((sum & 1U) != 0 ? 0xEDB88320U : 0);
        }
    }
    return ~sum;
}

std::string stored_zip(const std::vector<ZipEntry>& entries) {
    std::string files;
    std::string list;
    for (const auto& [name, bytes, mode] : entries) {
        const std::string common = little_endian(20, 2) + std::string(8, '\0') +
                                   little_endian(zip_checksum(bytes), 4) + little_endian(bytes.size(), 4) +
                                   little_endian(bytes.size(), 4) + little_endian(name.size(), 4);
        list.append("PK\1\2\24\3").append(common).append(6, '\0');
        list.append(little_endian(mode << 16U, 4)).append(little_endian(files.size(), 4)).append(name);
        files.append("PK\3\4").append(common).append(name).append(bytes);
    }
    return files + list + "PK\5\6" + std::string(4, '\0') + little_endian(entries.size(), 2) +
           little_endian(entries.size(), 2) + little_endian(list.size(), 4) + little_endian(files.size(), 4) +
           std::string(2, '\0');
}

std::vector<ZipEntry> zip_entries_of(const TubePack& pack, const std::string& prefix = "") {
    std::vector<ZipEntry> entries;
    for (const auto& [name, bytes] : read_pack_files(pack.path())) {
        entries.push_back({prefix + name, bytes});
    }
    return entries;
}

std::string zip_refusal(const TubePack& pack, const std::string& bytes) {
    write_text(pack.scratch / "sent.zip", bytes);
    return complaint([&] { open_pack(pack.scratch / "sent.zip"); });
}

/// Enough of a pack to tell whether it was read rightly, down to its solutions.
std::string gist_of(const std::filesystem::path& source) {
    const Pack pack = open_pack(source);
    const Lesson& lesson = *pack.lessons.at(0);
    std::string gist =
        pack.id + pack.title + lesson.id + lesson.title + lesson.model + lesson.steps.at(1).text;
    Task task;
    for (const ExampleStep& step : worked_example(pack.lessons[0], 0, task)) {
        gist += step.caption + step.outcome.reply;
    }
    return gist + std::to_string(lesson.tools.size()) + std::to_string(skim_pack(source).problems.size());
}

std::string as_notepad_saves(const std::string& text, bool wide) {
    std::string saved = wide ? "\xFF\xFE" : "\xEF\xBB\xBF";
    for (const char letter : text) {
        if (letter == '\n') {
            saved.append("\r\0", wide ? 2 : 1);
        }
        if (!wide || letter != '\xC2') { // The only letter beyond ASCII is the degree sign, C2 B0.
            saved.append(1, letter).append(wide ? 1 : 0, '\0');
        }
    }
    return saved;
}

} // namespace

TEST_CASE("a pack as people save and zip it is the same pack") {
    const TubePack pack;
    const std::string clean = gist_of(pack.path());
    std::vector<ZipEntry> entries = zip_entries_of(pack);
    SUBCASE("in enclosing folders, with what a Mac adds") {
        entries = zip_entries_of(pack, "download/My pack/");
        entries.push_back({"download/", "", S_IFDIR});
        entries.push_back({"__MACOSX/download/My pack/pack.toml", "junk"});
        entries.push_back({"download/My pack/._pack.toml", "junk"});
    }
    SUBCASE("with backslashes, and names in capitals") {
        for (ZipEntry& entry : entries) {
            std::ranges::transform(entry.name, entry.name.begin(), [](char c) {
                return c == '/' ? '\\' : static_cast<char>(std::toupper(c));
            });
            entry.mode = 0;
        }
    }
    SUBCASE("with keys and words in another case") {
        pack.lesson("title", "Title").lesson("\"fill\"", "\"Fill\"").lesson("builtin:tube", "Builtin:Tube");
        pack.lesson("[[variant]]\njoint", "[[variant]]\nJOINT").lesson("\"steps.md\"", "'.\\Steps.MD'");
        entries = zip_entries_of(
            pack.change("pack.toml", "bend", "Bend/").change("bend/steps.md", "Pose", "POSE"), "./");
    }
    for (const bool wide : {false, true}) {
        std::vector<ZipEntry> saved = entries;
        for (ZipEntry& entry : saved) {
            entry.bytes = as_notepad_saves(entry.bytes, wide);
        }
        write_text(pack.scratch / "sent.ZIP", stored_zip(saved));
        CHECK(gist_of(pack.scratch / "sent.ZIP") == clean);
    }
}

TEST_CASE("a zip that is hostile, damaged or ambiguous is refused with its cause") {
    const TubePack pack;
    const auto with = [&](const std::vector<ZipEntry>& more) {
        std::vector<ZipEntry> entries = zip_entries_of(pack);
        entries.insert(entries.end(), more.begin(), more.end());
        return zip_refusal(pack, stored_zip(entries));
    };
    CHECK(with({}).empty());
    for (const char* name :
         {"../evil", "bend/../../evil", "..\\evil", "/evil", "C:\\evil", "__MACOSX/../../evil"}) {
        CHECK_MESSAGE(says(with({{name, "x"}}), "leads outside the pack"), name);
    }
    CHECK(says(with({{"link", "..", S_IFLNK}}), R"(sent.zip: "link" is a link)"));
    CHECK(says(with({{"./pack.toml", "x"}}), "twice"));
    CHECK(says(with({{"bend", "x"}}), "both a file and a folder"));
    CHECK(
        says(zip_refusal(pack, stored_zip({{"a/pack.toml", ""}, {"b/pack.toml", ""}})), "could mean a or b"));
    CHECK(says(zip_refusal(pack, stored_zip({{"notes.txt", ""}})), "no pack.toml in it"));
    CHECK(says(zip_refusal(pack, stored_zip({{"pack.toml", "format = 9"}})), "sent.zip/pack.toml, line 1"));

    std::string whole = stored_zip(zip_entries_of(pack));
    CHECK(says(zip_refusal(pack, whole.substr(0, whole.size() / 2)), "cut off"));
    CHECK(says(zip_refusal(pack, whole.replace(whole.find("Tubes"), 1, "X")), R"("pack.toml" is damaged)"));

    pack.lesson("steps.md", "STEPS.md");
    CHECK(says(with({{"bend/Steps.md", "x"}}), "could be Steps.md or steps.md"));
    pack.lesson("minutes = 2", "minutes = 2\nMinutes = 3");
    CHECK(says(with({}), R"("Minutes" is given twice)"));
}

TEST_CASE("a zip of enormous unpacked size is refused, whether it says so or not") {
    const TubePack pack;
    constexpr std::size_t filler = std::size_t{33} << 20U;
    pack.write("filler.bin", std::string(filler, '\0'));
    zip_pack(pack.path(), pack.scratch / "large.zip", false);
    std::string bytes = read_text(pack.scratch / "large.zip");
    CHECK(says(zip_refusal(pack, bytes), "too large"));
    for (int header = 0; header < 2; ++header) {
        bytes.replace(bytes.find(little_endian(filler, 4)), 4, little_endian(100, 4));
    }
    CHECK(says(zip_refusal(pack, bytes), R"("filler.bin" is larger than the zip says)"));
}

TEST_CASE("a student's zip is reproducible, holds only the example's solution, and checks without errors") {
    const TubePack pack;
    pack.lesson("graded.jsonl", "graded.txt");
    std::filesystem::copy(pack.path() / "bend/graded.jsonl", pack.path() / "bend/graded.txt");
    pack.write("marks.csv", "Ada,10");
    const std::filesystem::path zip = pack.path() / "student.zip";
    zip_pack(pack.path(), zip, true);
    const std::string first = read_text(zip);
    std::filesystem::last_write_time(pack.path() / "pack.toml", {});
    zip_pack(pack.path(), zip, true);
    CHECK(read_text(zip) == first);

    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(pack_folder(zip))) {
        names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    CHECK(names == std::vector<std::string>{"bend", "example.jsonl", "lesson.toml", "pack.toml", "steps.md"});

    Task task;
    const PackReport report = check_pack(zip, task);
    REQUIRE(report.problems.size() == 1);
    CHECK(report.problems[0].level == PackProblem::Level::note);
    CHECK(says(report.problems[0].message, "not proved that it can be done"));
    CHECK((report.proofs.at(0).fault_shows && !report.proofs[0].solution_passes &&
           report.proofs.at(1).solution_passes));

    zip_pack(pack.path(), zip, false);
    CHECK(std::filesystem::exists(open_pack(zip).lessons[0]->variants[0].solution));
}

} // namespace weightroom::test
