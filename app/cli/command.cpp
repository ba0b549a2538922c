// The only file that includes CLI11, which is slow to compile. It splits the arguments and prints the help;
// values are converted by each flag's own `take`, so that they are taken in order and refused in our words.

#include "app/cli/command.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <map>

namespace weightroom::cli {
namespace {

class Parser {
public:
    explicit Parser(const Command& root) : app_(root.help, root.name), global_flags_(global_flags(globals_)) {
        app_.set_version_flag("--version", "Weightroom " WEIGHTROOM_VERSION);
        describe(app_, root);
    }

    Status run(const std::vector<std::string>& arguments) {
        try {
            app_.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return Status::done;
        } catch (const CLI::ParseError& error) {
            throw usage_error(error.what());
        }
        for (const CLI::App* app : chosen()) {
            take_values(*app, app == chosen().back());
        }
        const Command& command = *commands_.at(chosen().back());
        if (!command.run) {
            std::string names;
            for (const Command& subcommand : command.subcommands) {
                names += (names.empty() ? "" : ", ") + subcommand.name;
            }
            throw usage_error("Name one of these commands: " + names);
        }
        return command.run(globals_);
    }

private:
    void describe(CLI::App& app, const Command& command) {
        commands_[&app] = &command;
        app.require_subcommand(0, 1);
        for (const Flag& flag : command.flags) {
            describe(app, flag);
        }
        for (const Flag& flag : global_flags_) {
            describe(app, flag);
        }
        for (const Command& subcommand : command.subcommands) {
            describe(*app.add_subcommand(subcommand.name, subcommand.help), subcommand);
        }
    }

    void describe(CLI::App& app, const Flag& flag) {
        const bool named = flag.names.starts_with('-');
        CLI::Option* option = named && flag.value.empty() ? app.add_flag(flag.names)->disable_flag_override()
                                                          : app.add_option(flag.names)->type_name(flag.value);
        option->description(flag.help)->required(flag.presence == Presence::required);
        if (!named && flag.presence == Presence::repeated) {
            option->expected(1, -1)->allow_extra_args();
        }
        option->take_all();
        flags_[option] = &flag;
    }

    /// From the root down to the command that was named.
    std::vector<const CLI::App*> chosen() const {
        std::vector<const CLI::App*> path{&app_};
        while (!path.back()->get_subcommands().empty()) {
            path.push_back(path.back()->get_subcommands().front());
        }
        return path;
    }

    void take_values(const CLI::App& app, bool runs) const {
        std::map<const CLI::Option*, std::size_t> taken;
        for (const CLI::Option* option : app.parse_order()) {
            const Flag& flag = *flags_.at(option);
            const std::string& value = option->results().at(taken[option]++);
            if (!runs && flag.names != "--db" && flag.names != "--json") {
                throw usage_error(fmt::format("\"{}\" does not belong before the command",
                                              option->nonpositional() ? option->get_name() : value));
            }
            if (taken[option] > 1 && flag.presence != Presence::repeated) {
                throw usage_error(option->get_name() + " is given more than once");
            }
            if (value.empty()) {
                throw usage_error(option->get_name() + " is empty");
            }
            try {
                flag.take(value);
            } catch (const InputError& error) {
                throw InputError(fmt::format("{}: {}", option->get_name(), error.what()));
            }
        }
    }

    InputError usage_error(std::string_view cause) const {
        std::string command;
        for (const CLI::App* app : chosen()) {
            command += app->get_name() + ' ';
        }
        return InputError(fmt::format("{}. See \"{}--help\".", cause, command));
    }

    CLI::App app_;
    GlobalFlags globals_;
    std::vector<Flag> global_flags_;
    std::map<const CLI::App*, const Command*> commands_;
    std::map<const CLI::Option*, const Flag*> flags_;
};

/// The bare command takes a model, so a mistyped command would otherwise open a window on a missing file.
void refuse_unknown_command(const Command& root, const std::vector<std::string>& arguments) {
    std::size_t first = 0;
    while (first < arguments.size() &&
           (arguments[first].starts_with("--db") || arguments[first] == "--json")) {
        first += arguments[first] == "--db" ? 2U : 1U;
    }
    std::error_code ignored;
    if (first >= arguments.size() || arguments[first].starts_with('-') ||
        arguments[first].find_first_of("./:") != std::string::npos ||
        std::filesystem::exists(arguments[first], ignored)) {
        return;
    }
    std::vector<std::string_view> names;
    names.reserve(root.subcommands.size());
    for (const Command& command : root.subcommands) {
        names.push_back(command.name);
    }
    if (std::find(names.begin(), names.end(), arguments[first]) == names.end()) {
        throw InputError(fmt::format(R"(There is no command or file "{}".{} See "{} --help".)",
                                     arguments[first], did_you_mean(arguments[first], names), root.name));
    }
}

void print_error(std::string_view prefix, std::string_view text) {
    // Names come from files, and a control character in one could break the line or drive the terminal.
    std::string line(text);
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' ' && c != '\n'; }, '?');
    std::fputs(fmt::format("weightroom: {}{}\n", prefix, line).c_str(), stderr);
}

template <typename Number>
std::optional<Number> parsed(std::string_view text) {
    text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    Number number{};
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    return result.ec == std::errc() && result.ptr == text.data() + text.size() ? std::optional(number)
                                                                               : std::nullopt;
}

} // namespace

std::vector<Flag> global_flags(GlobalFlags& place) {
    return {{"--db", "FILE", "The progress store; by default under $XDG_DATA_HOME/weightroom",
             store_text(place.db)},
            {"--json", "", "Print one JSON document, and nothing else", store_true(place.json)}};
}

Flag pack_flag(std::optional<std::filesystem::path>& pack) {
    return {"--pack", "DIR|ZIP", "A pack, in place of the built-in and installed ones", store_text(pack)};
}

Status run_command_line(const Command& root, const std::vector<std::string>& arguments) {
    try {
        refuse_unknown_command(root, arguments);
        const Status status = Parser(root).run(arguments);
        if (std::fflush(stdout) != 0) {
            throw InputError(
                "Standard output cannot be written. Check where it is redirected, and the free space there.");
        }
        return status;
    } catch (const std::bad_alloc&) {
        print_error("", "There is not enough memory for this. Close other programs, or use a smaller model.");
    } catch (const std::exception& error) {
        print_error("", error.what());
    }
    return Status::bad_input;
}

void warn(std::string_view text) {
    print_error("warning: ", text);
}

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
    const auto number = parsed<std::int64_t>(text);
    if (!number || *number < least || *number > most) {
        throw InputError(
            fmt::format("\"{}\" cannot be used. Give a whole number from {} to {}.", text, least, most));
    }
    return *number;
}

float parse_number(std::string_view text) {
    const auto number = parsed<float>(text);
    if (!number || !std::isfinite(*number)) {
        throw InputError(fmt::format("\"{}\" is not a number. Give one such as 0.5.", text));
    }
    return *number;
}

} // namespace weightroom::cli
