#include "app/cli/commands.h"
#include "engine/platform/host.h"

int main(int argc, char** argv) {
    using namespace weightroom::cli;
    weightroom::keep_freed_memory();
    weightroom::survive_file_size_limit();
    return static_cast<int>(run_command_line(program(), {argv + 1, argv + argc}));
}
