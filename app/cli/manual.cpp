// The man page, written from the table of commands so that it cannot fall behind them.

#include <fmt/core.h>

#include "app/cli/commands.h"

namespace weightroom::cli {
namespace {

std::string roff(std::string_view text) {
    std::string escaped = "\\&"; // So that a line may begin with a full stop.
    for (const char character : text) {
        escaped += character == '-'    ? "\\-"
                   : character == '\\' ? "\\e"
                   : character == '`'  ? "\\(ga"
                                       : std::string(1, character);
    }
    return escaped;
}

std::string man_entry(std::string_view term, std::string_view meaning) {
    return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning));
}

std::string man_flags(const std::vector<Flag>& flags) {
    std::string text;
    for (const Flag& flag : flags) {
        text += man_entry(flag.value.empty() ? flag.names : flag.names + ' ' + flag.value,
                          flag.presence == Presence::required ? flag.help + " (required)" : flag.help);
    }
    return text;
}

std::string man_commands(const Command& parent, const std::string& words) {
    std::string text;
    for (const Command& command : parent.subcommands) {
        const std::string name = words + ' ' + command.name;
        if (command.run) {
            text += fmt::format(".SS {}\n{}.\n{}", roff(name), roff(command.help), man_flags(command.flags));
        }
        text += man_commands(command, name);
    }
    return text;
}

Status run_manual(const GlobalFlags& globals) {
    if (globals.json) {
        throw InputError("The man page is not JSON. Leave --json out.");
    }
    const Command root = program();
    GlobalFlags unused;
    fmt::print(".TH WEIGHTROOM 1\n.SH NAME\nweightroom \\- a tutor for character skinning\n");
    fmt::print(
        ".SH SYNOPSIS\n.B weightroom\n[MODEL] [FLAGS]\n.br\n.B weightroom\nCOMMAND [ARGUMENTS] [FLAGS]\n");
    fmt::print(".SH DESCRIPTION\n{}\n{}", roff(root.help), man_flags(root.flags));
    fmt::print(".SH FOR ALL COMMANDS\n{}", man_flags(global_flags(unused)));
    fmt::print(".SH COMMANDS\n{}", man_commands(root, root.name));
    fmt::print(".SH EXIT STATUS\n{}{}{}", man_entry("0", "Done."), man_entry("1", "A check failed."),
               man_entry("2", "Bad input or usage. Standard error names the cause, and what to do."));
    fmt::print(
        ".SH FILES\n{}{}",
        man_entry("~/.local/share/weightroom", "The progress store, its backups, and installed packs."),
        man_entry("~/.config/weightroom/solvers.toml", "External solvers."));
    fmt::print(
        ".SH SEE ALSO\nThe whole manual begins at share/doc/weightroom/README.md, under the same prefix.\n");
    return Status::done;
}

} // namespace

Command manual_command() {
    return {"manual", "Print this help as a man page", {}, run_manual};
}

} // namespace weightroom::cli
