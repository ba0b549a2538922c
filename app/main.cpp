#include "app/cli/commands.h"

int main(int argc, char** argv) {
    using namespace weightroom::cli;
    return static_cast<int>(run_command_line(program(), {argv + 1, argv + argc}));
}
