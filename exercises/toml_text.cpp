#include "exercises/toml_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/error.h"
#include "engine/lower_case.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// A header, a key with all the lines of its value, or a line that is blank or a comment.
struct TomlStatement {
    enum class Kind : std::uint8_t { filler, header, pair };

    Kind kind = Kind::filler;
    std::vector<std::string> path; ///< From the top of the file. A filler has that of its table.
    std::size_t depth = 0;         ///< How much of the path is its table's.
    std::size_t item = 0;          ///< Which table it is in, if the path begins with a list.
    std::string text;
    std::size_t value_begin = 0;
    std::size_t value_end = 0;
    std::string comments; ///< Those inside the value, a line each.
};

std::size_t past_toml_string(std::string_view text, std::size_t at) {
    const char quote = text[at];
    const bool triple = text.substr(at, 3) == std::string(3, quote);
    for (at += triple ? 3 : 1; at < text.size();) {
        if (text[at] != quote) {
            at += quote == '"' && text[at] == '\\' ? 2 : 1;
            continue;
        }
        const std::size_t run = triple ? std::min(text.find_first_not_of(quote, at), text.size()) - at : 1;
        at += run;
        if (!triple || run >= 3) {
            break;
        }
    }
    return std::min(at, text.size());
}

/// Adds a dotted key's names to the path. Returns the place of the "=" or "]" that ends it.
std::size_t read_toml_key(std::string_view text, std::vector<std::string>& path) {
    path.emplace_back();
    std::size_t at = 0;
    while (at < text.size() && text[at] != '=' && text[at] != ']') {
        const char letter = text[at];
        if (letter == '"' || letter == '\'') {
            const std::size_t end = past_toml_string(text, at);
            path.back() = text.substr(at + 1, end - at - 2);
            at = end;
            continue;
        }
        if (letter == '.') {
            path.emplace_back();
        } else if (letter != '[' && letter != ' ' && letter != '\t') {
            path.back() += letter;
        }
        ++at;
    }
    std::ranges::transform(path, path.begin(), lower_case); // As the reader takes them.
    return at;
}

/// Returns the place of the line feed that ends the pair.
std::size_t read_toml_pair(std::string_view text, TomlStatement& pair) {
    std::size_t at = pair.value_begin = text.find_first_not_of(" \t", read_toml_key(text, pair.path) + 1);
    for (int depth = 0; at < text.size() && (text[at] != '\n' || depth > 0);) {
        const char letter = text[at];
        if (letter == '#') {
            const std::size_t end = text.find('\n', at);
            pair.comments += depth > 0 ? text.substr(at, end + 1 - at) : "";
            at = end;
            continue;
        }
        depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
        at = letter == '"' || letter == '\'' ? past_toml_string(text, at) : at + 1;
        pair.value_end = letter == ' ' || letter == '\t' ? pair.value_end : at;
    }
    return at;
}

/// The comments straight above a header are about its table.
void claim_comments_above(std::vector<TomlStatement>& earlier, const TomlStatement& header) {
    for (auto above = earlier.rbegin(); above != earlier.rend() && trimmed(above->text).starts_with('#');
         ++above) {
        above->path = header.path;
        above->item = header.item;
    }
}

std::vector<TomlStatement> toml_statements(std::string_view whole) {
    const std::string ended = std::string(whole) + (whole.empty() || whole.ends_with('\n') ? "" : "\n");
    std::vector<TomlStatement> statements;
    std::map<std::string, std::size_t> items;
    TomlStatement table;
    for (std::string_view text = ended; !text.empty();) {
        std::size_t end = text.find('\n');
        const std::string_view line = trimmed(text.substr(0, end));
        TomlStatement next = table;
        if (line.starts_with('[')) {
            table.path.clear();
            read_toml_key(line, table.path);
            table.depth = table.path.size();
            std::size_t& count = items[table.path.front()];
            count += line.starts_with("[[") && table.depth == 1 ? 1 : 0;
            table.item = std::max<std::size_t>(count, 1) - 1;
            next = table;
            next.kind = TomlStatement::Kind::header;
            claim_comments_above(statements, next);
        } else if (!line.empty() && !line.starts_with('#')) {
            next.kind = TomlStatement::Kind::pair;
            end = std::min(read_toml_pair(text, next), text.size() - 1);
        }
        next.text = text.substr(0, end + 1);
        text.remove_prefix(end + 1);
        statements.push_back(std::move(next));
    }
    return statements;
}

bool is_in_list(const TomlStatement& statement, const std::string& list) {
    return !statement.path.empty() && statement.path.front() == list;
}

std::string with_blank_line(const std::string& text) {
    return text.empty() || text.ends_with("\n\n") ? text : text + "\n";
}

} // namespace

std::string toml_quoted(std::string_view text) {
    constexpr unsigned char rub_out = 0x7F;
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\' || letter == '\n') {
            quoted += {'\\', letter == '\n' ? 'n' : letter};
        } else if (byte < ' ' || byte == rub_out) {
            quoted += fmt::format("\\u{:04X}", byte);
        } else {
            quoted += letter;
        }
    }
    return quoted + '"';
}

std::string with_toml_entry(std::string_view text, const TomlEntry& entry) {
    const std::size_t depth = entry.list.empty() ? 0 : 1;
    std::string result;
    std::size_t table_end = depth == 0 ? 0 : std::string::npos;
    bool written = entry.literal.empty();
    for (const TomlStatement& old : toml_statements(text)) {
        const bool here = old.kind != TomlStatement::Kind::filler &&
                          (depth == 0 || (is_in_list(old, entry.list) && old.item == entry.item));
        if (!here || old.path.size() <= depth || old.path[depth] != entry.key) {
            result += old.text;
        } else if (!written && old.kind == TomlStatement::Kind::pair && old.path.size() == depth + 1) {
            result += old.comments + old.text.substr(0, old.value_begin) + entry.literal +
                      old.text.substr(old.value_end);
            written = true;
        } else {
            const std::size_t comment = old.text.find('#', old.value_end);
            result += old.comments + (comment == std::string::npos ? "" : old.text.substr(comment));
        }
        table_end = here && old.depth == depth ? result.size() : table_end;
    }
    if (table_end == std::string::npos) {
        throw InputError(fmt::format("its [[{0}]] number {1} is missing. Begin each with a line [[{0}]].",
                                     entry.list, entry.item + 1));
    }
    if (!written) {
        result.insert(table_end, fmt::format("{} = {}\n", entry.key, entry.literal));
    }
    return result;
}

std::string with_toml_items(std::string_view text, const std::string& list,
                            const std::vector<std::size_t>& items) {
    std::string before;
    std::string after;
    std::map<std::size_t, std::string> tables;
    for (const TomlStatement& statement : toml_statements(text)) {
        if (is_in_list(statement, list) && statement.depth == 0 &&
            statement.kind == TomlStatement::Kind::pair) {
            throw InputError(
                fmt::format(R"("{0}" is written as one value. Begin each with a line [[{0}]].)", list));
        }
        (is_in_list(statement, list) ? tables[statement.item]
         : tables.empty()            ? before
                                     : after) += statement.text;
    }
    for (const std::size_t item : items) {
        before = with_blank_line(before);
        before += tables.contains(item) ? tables[item] : "[[" + list + "]]\n";
    }
    return after.empty() ? before : with_blank_line(before) + after;
}

} // namespace weightroom
