#include "engine/io/import/mtl.h"

#include "engine/io/import/statements.h"
#include "engine/lower_case.h"

namespace weightroom {
namespace {

/// The file name of a `map_` statement, which follows options such as `-s 2 2 1` and `-clamp on`.
std::string map_file(const Statements& statement) {
    const std::vector<std::string_view>& words = statement.words();
    std::size_t at = 0;
    while (at + 2 < words.size() && words[at].starts_with('-')) {
        at += 2;
        while (at + 1 < words.size() && number_in(words[at])) {
            ++at;
        }
    }
    const std::string name(statement.from_word(at));
    return name.size() > 2 && name.front() == '"' && name.back() == '"' ? name.substr(1, name.size() - 2)
                                                                        : name;
}

/// False if the statement's numbers cannot be read.
bool apply(const Statements& statement, DraftMaterial& paint, Draft& draft) {
    const std::string keyword = lower_case(statement.keyword());
    const std::vector<std::string_view>& words = statement.words();
    if (keyword == "kd") {
        // One number alone is a grey.
        const auto channel = [&](std::size_t at) {
            return words.size() == 1   ? number_in(words[0])
                   : at < words.size() ? number_in(words[at])
                                       : std::nullopt;
        };
        const Vec3 old = paint.colour;
        paint.colour = {channel(0).value_or(old.x), channel(1).value_or(old.y), channel(2).value_or(old.z)};
        return channel(0) && channel(1) && channel(2);
    }
    if (keyword == "d") {
        const auto opacity = words.empty() ? std::nullopt : number_in(words.back());
        paint.opacity = opacity.value_or(1);
        return opacity.has_value();
    }
    if (keyword == "map_kd" && !words.empty()) {
        paint.colour_texture = draft.add_texture(map_file(statement));
    } else if (keyword == "norm" && !words.empty()) {
        paint.normal_texture = draft.add_texture(map_file(statement));
    }
    paint.cut_out |= keyword == "map_d";
    return true;
}

} // namespace

void read_mtl(std::string_view bytes, std::string_view file_name, Draft& draft, MaterialNames& names) {
    const std::optional<std::string> narrowed = from_utf16(bytes);
    std::vector<DraftMaterial> paints;
    for (Statements statement(narrowed ? *narrowed : bytes); statement.next();) {
        if (statement.keyword() == "newmtl") {
            paints.push_back({.name = std::string(statement.from_word(0))});
        } else if (!paints.empty() && !apply(statement, paints.back(), draft)) {
            draft.warn(fmt::format("Line {} of \"{}\" does not hold numbers such as 0.5, and was left out.",
                                   statement.line(), as_utf8(file_name)));
        }
    }
    for (const DraftMaterial& paint : paints) {
        names[paint.name] = draft.add_material(paint);
    }
}

} // namespace weightroom
