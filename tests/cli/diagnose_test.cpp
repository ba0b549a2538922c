#include <doctest/doctest.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/cli/models.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

using Vertices = std::vector<VertexId>;
using Faults = std::map<std::string, Vertices>;

nlohmann::json findings_of(const std::string& file) {
    return figures_of({"diagnose", file}).at("findings");
}

Faults faults_of(const std::string& file) {
    Faults faults;
    for (const auto& finding : findings_of(file)) {
        if (finding["severity"] == "fault") {
            faults[finding["kind"]] = finding["vertices"].get<Vertices>();
        }
    }
    return faults;
}

TEST_CASE(
    "diagnose --strict passes a sound rig, and fails one with faults, which it numbers as in the file") {
    const TempDir folder;
    Rig tube = weighted_tube();
    CHECK(run_weightroom({"diagnose", input_file(folder, tube), "--strict"}).status == 0);
    CHECK(run_weightroom({"diagnose", input_file(folder, tube), "--strict", "--limit", "1"}).status == 1);
    tube.weights[300].clear();
    add_scaled(tube.weights[308], Influences(tube.weights[308]), -0.9999F);
    add_scaled(tube.weights[316], Influences(tube.weights[316]), 1);
    const std::string file = input_file(folder, tube);
    CHECK(faults_of(file) == Faults{{"unweighted", {300}}, {"not_normalized", {308, 316}}});
    CHECK(run_weightroom({"diagnose", file, "--strict"}).status == 1);
}

TEST_CASE("a finding's pose, given to the pose command, moves the skin that it names") {
    const TempDir folder;
    Rig tube = weighted_tube();
    tube.weights[10] = {{2, 0.4F}, {4, 0.6F}};
    const std::string file = input_file(folder, tube);
    const auto worst = findings_of(file).at(0);
    CHECK(worst["kind"] == "bleed");
    CHECK(worst["joint"] == "lower.L");
    CHECK(worst["vertices"] == Vertices{10});
    const auto& pose = worst["pose"];
    const auto places =
        posed(file, {"--rotate", pose["joint"].get<std::string>() + ":" + pose["axis"].get<std::string>() +
                                     ":" + pose["degrees"].dump()});
    CHECK(distance(places[10] - places[11], tube.mesh.positions[10] - tube.mesh.positions[11]) > tube_radius);
}

TEST_CASE("the report holds a picture of each finding, needs no other file, and keeps names as text") {
    const TempDir folder;
    Rig tube = weighted_tube();
    tube.skeleton.joints[2].name = "<b>\"arm\" & {0}</b>";
    tube.weights[10] = {{2, 0.4F}, {4, 0.6F}};
    const std::string file = input_file(folder, tube);
    const Outcome outcome =
        run_weightroom({"diagnose", file, "--json", "--strict", "--report", folder / "report.html"});
    CHECK(outcome.status == 1);
    const std::string page = read_text(folder / "report.html");
    const auto count = [&](std::string_view text) {
        std::size_t times = 0;
        for (std::size_t at = page.find(text); at != std::string::npos; at = page.find(text, at + 1)) {
            ++times;
        }
        return times;
    };
    const std::size_t findings = nlohmann::json::parse(outcome.out)["findings"].size();
    CHECK(count("<article") == findings);
    CHECK(count("src=\"data:image/png;base64,iVBORw0KGgo") == 2 * findings);
    CHECK(count("src=") == 2 * findings);
    CHECK(count("<b>") == 0);
    CHECK(count("&#60;b&#62;&#34;arm&#34; &#38; {0}") > 0);
    CHECK(run_weightroom({"diagnose", file, "--report", folder / "report.pdf"}).status == 2);
    CHECK(run_weightroom({"diagnose", file, "--report", folder / "missing/report.html"}).out.empty());
}

TEST_CASE("each awkward file's weights get their diagnosis" * doctest::skip(no_corpus())) {
    const auto faults = [](const std::string& name) {
        return faults_of(*corpus_file("awkward/weights_" + name + ".glb"));
    };
    CHECK(faults("clean").empty());
    CHECK(faults("squashed_parent").empty());
    CHECK(faults("zero_faint_double") ==
          Faults{{"unweighted", {372, 384, 396, 408}}, {"not_normalized", {420, 432}}});
    CHECK(faults("sum_098_far_away")["not_normalized"].size() == 494);
    CHECK(faults("seven_unsorted")["too_many_influences"] == Vertices{300});
    const Faults torn = faults("torn_seam");
    CHECK(torn ==
          Faults{{"torn_seam",
                  audit_of(*corpus_file("awkward/weights_torn_seam.glb"))["torn_seam"].get<Vertices>()}});
}

} // namespace
} // namespace weightroom::test
