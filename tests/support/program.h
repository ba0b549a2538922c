#pragma once

// Runs the real build/weightroom. A suite that does so adds `add_dependencies(<name>_tests weightroom)`.

#include <map>
#include <string>
#include <vector>

namespace weightroom::test {

struct Outcome {
    int status = 0; ///< 128 and the signal's number, if one ended it.
    std::string out;
    std::string err;
};

/// Waits for the program. It runs in a fresh folder, with no display and a data folder of its own, unless
/// `environment` sets DISPLAY or XDG_DATA_HOME. No shell sees the arguments. A `wrapper` is a command that
/// runs the rest of its line.
Outcome run_weightroom(const std::vector<std::string>& arguments,
                       const std::map<std::string, std::string>& environment = {},
                       const std::vector<std::string>& wrapper = {});

} // namespace weightroom::test
