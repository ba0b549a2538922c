#include <doctest/doctest.h>

#include "progress/store.h"
#include "tests/cli/outcomes.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace weightroom::test {

TEST_CASE("progress export writes one learner's page, and otherwise says what to do and writes nothing") {
    const TempDir dir;
    const auto store = dir / "p.db";
    const auto run = [&](const std::string& output, std::vector<std::string> more = {}) {
        more.insert(more.begin(), {"progress", "export", "--db", store, "-o", dir / output});
        return run_weightroom(more);
    };
    const auto refused = [&](const std::string& output, const std::string& cause,
                             const std::vector<std::string>& more = {}) {
        check_refusal(run(output, more), cause);
        CHECK_FALSE(std::filesystem::exists(dir / output));
    };
    refused("a.html", "no work");
    CHECK_FALSE(std::filesystem::exists(store));

    progress::Store(store).begin_attempt({.learner = "Zoë 山田", .lesson = "finger", .pack = "skinning"}, {},
                                         "{}");
    CHECK(run("only.HTML").status == 0);
    CHECK(read_text(dir / "only.HTML").find("<h1>Zoë 山田</h1>") != std::string::npos);
    refused("a.pdf", "ends in .html");
    refused("a.weightroom", "could not have been read"); // No lesson saves a state of "{}".
    refused("nowhere/a.html", "nowhere");
    refused("a.html", "no learner \"Zoe\"", {"--learner", "Zoe"});

    progress::Store(store).begin_attempt({.learner = "Иван", .lesson = "shoulder", .pack = "skinning"}, {},
                                         "{}");
    refused("a.html", "Choose with --learner");
    CHECK(run("a.html", {"--learner", "Иван", "--json"}).out.find("\"learner\":\"Иван\"") !=
          std::string::npos);
    const std::string page = read_text(dir / "a.html");
    CHECK(page.find("The shoulder") != std::string::npos);
    CHECK(page.find("The finger") == std::string::npos);
}

} // namespace weightroom::test
