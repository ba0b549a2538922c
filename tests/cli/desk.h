#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/files.h"
#include "tests/support/program.h"

namespace weightroom::test {

/// A store and an Actions file.
struct Desk {
    Outcome run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.end(), {"--db", store});
        return run_weightroom(arguments);
    }
    Outcome play(const std::string& actions, std::vector<std::string> more = {"--json"}) const {
        write_text(script, actions);
        more.insert(more.begin(), {"lesson", "run", "finger", "--actions", script});
        return run(more);
    }
    nlohmann::json attempts() const {
        return nlohmann::json::parse(run({"progress", "show", "--json"}).out).at("attempts");
    }

    TempDir dir;
    std::string store = dir / "p.db";
    std::string script = dir / "my actions.jsonl";
};

inline std::string finger_solution() {
    static const std::string solution = run_weightroom({"lesson", "solution", "finger"}).out;
    return solution;
}

} // namespace weightroom::test
