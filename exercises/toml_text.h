#pragma once

// Changing TOML that a person wrote, so that all the rest of it stays as they typed it. The text is valid
// TOML, and its lines end in "\n".

#include <string>
#include <string_view>
#include <vector>

namespace weightroom {

/// One key of the file's top level, or of one table in a list such as [[variant]].
struct TomlEntry {
    std::string key;
    std::string literal; ///< Its value, as TOML. With none, the key is left out.
    std::string list;    ///< Empty at the top level.
    std::size_t item = 0;
    bool operator==(const TomlEntry&) const = default;
};

/// A string that reads back as exactly this text.
std::string toml_quoted(std::string_view text);

/// The entry takes the place of whatever gave its key a value. No comment is lost. Throws InputError if its
/// list has no such table.
std::string with_toml_entry(std::string_view text, const TomlEntry& entry);

/// The list becomes these of its tables, each with its comments. A number past the last is a new, empty one.
/// Throws InputError if the list is not written as tables.
std::string with_toml_items(std::string_view text, const std::string& list,
                            const std::vector<std::size_t>& items);

} // namespace weightroom
