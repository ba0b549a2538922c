// What the benchmark reports, and never how fast anything was.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "tests/cli/models.h"
#include "tests/cli/outcomes.h"

namespace weightroom::test {
namespace {

TEST_CASE("bench reports skinning with the keys of the contract, at both sizes and by both methods") {
    const auto report = figures_of({"bench", "--only", "skinning", "--only", "cuda"});
    std::set<std::tuple<int, std::string, std::string>> cases;
    for (const auto& row : report.at("skinning")) {
        cases.emplace(row.at("vertices"), row.at("method"), row.at("weights"));
        CHECK(row.at("backend") == "cpu");
        CHECK(row.at("threads") == 1);
        CHECK(row.at("ns_per_vertex").is_number());
        CHECK(row.at("memcpy_ns_per_vertex").is_number());
        CHECK(row.contains("baseline_ns_per_vertex"));
    }
    CHECK(cases.size() == 8);
    CHECK(cases.contains({100'000, "lbs", "character"}));
    CHECK(cases.contains({1'000'000, "dqs", "synthetic"}));
    CHECK(report.contains("cuda") != report.contains("skipped"));
    CHECK_FALSE(report.contains("brush"));
}

TEST_CASE(
    "bench dabs as many vertices on the fine mesh as on the coarse, and runs every command at two sizes") {
    const auto report =
        figures_of({"bench", "--model", "builtin:tube", "--only", "brush", "--only", "growth"});
    const auto& brush = report.at("brush");
    CHECK(brush.at(1).at("vertices") == 300'000);
    CHECK(brush[0].at("touched") > 100);
    CHECK(brush[1].at("touched").get<double>() ==
          doctest::Approx(brush[0].at("touched").get<double>()).epsilon(0.2));
    CHECK(report.at("growth").size() == 11);
    for (const auto& row : report.at("growth")) {
        CHECK(row.at("large").at("vertices") == 10 * row.at("small").at("vertices").get<int>());
        CHECK(row.at("large").at("peak_bytes") > 1'000'000);
    }
}

TEST_CASE("bench names a part that it does not have") {
    check_refusal(run_weightroom({"bench", "--only", "skining"}), "skinning");
}

} // namespace
} // namespace weightroom::test
