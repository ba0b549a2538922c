#pragma once

// A command is a value: its flags, and what to run once they are read. To add one, write a function like
// `audit_command` in a file of its own, declare it in commands.h and list it in commands.cpp.
// Report bad input by throwing InputError; the program then prints its text and ends with status 2.

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/error.h"
#include "engine/text.h"

namespace weightroom::cli {

enum class Status : std::uint8_t { done = 0, check_failed = 1, bad_input = 2 };

/// Accepted before or after any command's name.
struct GlobalFlags {
    std::optional<std::filesystem::path> db;
    bool json = false; ///< Print one JSON document on standard output, and nothing else there.
};

enum class Presence : std::uint8_t { optional, required, repeated };

/// Called with a flag's value, once each time that it appears, in the order of the command line.
/// The text of an InputError that it throws is shown after the flag's name.
using Take = std::function<void(const std::string&)>;

struct Flag {
    std::string names; ///< "-o,--output", or "IN" for an argument that has no name.
    std::string value; ///< As in the help: "FILE". Empty for a switch, and for an argument that has no name.
    std::string help;
    Take take;
    Presence presence = Presence::optional;
};

struct Command {
    std::string name;
    std::string help;
    std::vector<Flag> flags;
    /// Owns whatever the flags store into. Empty for a command that only groups others.
    std::function<Status(const GlobalFlags&)> run;
    std::vector<Command> subcommands;
};

/// A Command's `run`, which keeps the request that its flags store into.
template <typename Request>
auto running(std::shared_ptr<Request> request, Status (*run)(const Request&, const GlobalFlags&)) {
    return [request = std::move(request), run](const GlobalFlags& globals) { return run(*request, globals); };
}

std::vector<Flag> global_flags(GlobalFlags& place);

/// --pack, for a command that reads lessons or exhibits.
Flag pack_flag(std::optional<std::filesystem::path>& pack);

/// Reads the arguments (without the program's name) and runs the command that they choose. Never throws.
Status run_command_line(const Command& root, const std::vector<std::string>& arguments);

/// One line on standard error, about something that did not stop the command.
void warn(std::string_view text);

/// These throw InputError for text that is not wholly such a number.
std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most);
float parse_number(std::string_view text);

/// For a string, a path, or an optional one.
template <typename Text>
Take store_text(Text& place) {
    return [&place](const std::string& text) { place = text; };
}

inline Take store_true(bool& place) {
    return [&place](const std::string&) { place = true; };
}

template <typename Integer>
Take store_integer(Integer& place, std::int64_t least, std::int64_t most) {
    return [&place, least, most](const std::string& text) {
        place = static_cast<Integer>(parse_integer(text, least, most));
    };
}

/// The one of `choices` for which `name_of` gives the text.
template <typename Choices>
typename Choices::value_type parse_choice(const std::string& text, const Choices& choices) {
    if (const auto choice = value_named(choices, text)) {
        return *choice;
    }
    throw InputError("\"" + text + "\" is not known. Choose one of: " + names_of(choices) + ".");
}

template <typename Choices>
Take store_choice(typename Choices::value_type& place, Choices choices) {
    return [&place, choices](const std::string& text) { place = parse_choice(text, choices); };
}

} // namespace weightroom::cli
