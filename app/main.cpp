#include "app/cli/commands.h"
#include "engine/system.h"

int main(int argc, char** argv) {
    using namespace weightroom::cli;
    weightroom::keep_freed_memory();
    return static_cast<int>(run_command_line(program(), {argv + 1, argv + argc}));
}
