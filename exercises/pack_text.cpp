#include "exercises/pack_text.h"

#include <fmt/core.h>
#include <md4c.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/io/text_file.h"
#include "engine/text.h"
#include "exercises/pack_files.h"
#include "exercises/readings.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// The source of each picture, found as the window finds it.
std::set<std::string> pictures_in_markdown(std::string_view text) {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS;
    parser.enter_block = parser.leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
    parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    parser.text = [](MD_TEXTTYPE, const MD_CHAR*, MD_SIZE, void*) { return 0; };
    parser.enter_span = [](MD_SPANTYPE type, void* detail, void* found) {
        if (type == MD_SPAN_IMG) {
            const MD_ATTRIBUTE& source = static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src;
            static_cast<std::set<std::string>*>(found)->emplace(std::string_view(source.text, source.size));
        }
        return 0;
    };
    std::set<std::string> sources;
    md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &sources);
    return sources;
}

void check_picture(const std::string& source, const fs::path& folder, const Mention& place,
                   PackProblems& problems) {
    const auto file = picture_within(folder, source);
    if (std::error_code ignored; !file) {
        problems.push_back(place.problem(
            fmt::format(R"(the picture "{}" is outside the folder "{}". Put a copy of it there.)", source,
                        folder.filename().string())));
    } else if (!fs::is_regular_file(*file, ignored)) {
        problems.push_back(place.problem(why_no_file(*file)));
    } else {
        check_png(*file, place, problems);
    }
}

} // namespace

void check_fields(std::string_view text, const Mention& place, PackProblems& problems) {
    // Those of `Attempt::filled_in`.
    std::vector<std::string_view> fields{"joint",      "motion", "degrees", "side",
                                         "other side", "limit",  "place"};
    if (place.key == "reply" || place.key == "otherwise") {
        std::ranges::transform(all_quantities(), std::back_inserter(fields),
                               [](Quantity one) { return name_of(one); });
    }
    for (std::size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
        const std::string_view word = text.substr(at + 1, text.find('}', at) - at - 1);
        const auto plain = [](unsigned char c) { return std::isalpha(c) != 0 || c == ' ' || c == '_'; };
        if (!word.empty() && std::ranges::all_of(word, plain) && std::ranges::count(fields, word) == 0) {
            problems.push_back(
                place.problem(fmt::format("nothing fills in {{{}}}.{}", word, did_you_mean(word, fields)),
                              PackProblem::Level::warning));
        }
    }
}

void check_png(const fs::path& file, const Mention& place, PackProblems& problems) {
    try {
        if (!read_file(file).starts_with("\x89PNG")) {
            problems.push_back(place.problem(
                fmt::format(R"("{}" is not a PNG picture. Save it as one.)", file.filename().string())));
        }
    } catch (const InputError& error) {
        problems.push_back(problem_from(error.what(), file));
    }
}

void check_markdown(const fs::path& file, const fs::path& folder, PackProblems& problems) {
    std::string text;
    try {
        text = read_text_file(file);
    } catch (const InputError&) {
        return; // The reader has said so.
    }
    const std::vector<std::string_view> lines = lines_of(text);
    Mention place{file};
    bool in_code = false;
    for (const std::string_view line : lines) {
        ++place.line;
        in_code = in_code != trimmed(line).starts_with("```");
        if (!in_code) {
            check_fields(line, place, problems);
        }
    }
    for (const std::string& source : pictures_in_markdown(text)) {
        const auto line = std::ranges::find_if(
            lines, [&](std::string_view one) { return one.find(source) != std::string_view::npos; });
        place.line = line == lines.end() ? 0 : static_cast<int>(line - lines.begin()) + 1;
        check_picture(source, folder, place, problems);
    }
}

} // namespace weightroom
