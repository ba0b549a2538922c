// Measures the diagnosis against planted faults. docs/diagnosis.md says how to run all of it.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "assets/characters/characters.h"
#include "engine/bind/bind.h"
#include "engine/diagnose/diagnose.h"
#include "engine/error.h"
#include "engine/io/model.h"
#include "engine/plant/plant.h"
#include "tests/engine/corpus_rig.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

/// A fault of the right kind that overlaps the planted vertices, and has fewer than 20 times as many.
bool finds(const Body& body, const std::vector<Finding>& findings, FaultKind kind,
           const std::vector<VertexId>& planted) {
    return std::ranges::any_of(findings, [&](const Finding& finding) {
        const std::vector<VertexId> vertices = vertices_of(body.surface, finding.points);
        return finding.severity == Severity::fault && finding.kind == kind &&
               vertices.size() < 20 * planted.size() && std::ranges::any_of(vertices, [&](VertexId vertex) {
                   return std::ranges::binary_search(planted, vertex);
               });
    });
}

struct Tally {
    int planted = 0;
    int found = 0;
    int alone = 0; ///< Found, as the only fault that was not there before.

    double share() const { return static_cast<double>(found) / planted; }
};

using Score = std::map<std::pair<FaultKind, Strength>, Tally>;

Tally total_of(const Score& score, FaultKind kind) {
    Tally total;
    for (const auto& [key, tally] : score) {
        if (key.first == kind) {
            total = {total.planted + tally.planted, total.found + tally.found, total.alone + tally.alone};
        }
    }
    return total;
}

struct Subject {
    Body body;
    Weights weights;

    explicit Subject(const Rig& rig) : weights(rig.weights) {
        Task task;
        body = make_body(rig.mesh, rig.skeleton, task);
    }

    std::vector<Finding> faults_in(const Weights& tried, const Model* model = nullptr) const {
        Task task;
        std::vector<Finding> findings = diagnose(body, tried, {.model = model}, task);
        std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::fault; });
        return findings;
    }

    /// Each fault takes the next seed. One that the untouched model would pass for is not counted.
    void score(Score& score, std::span<const FaultKind> kinds, int each, std::uint32_t& seed) const {
        const std::vector<Finding> before = faults_in(weights);
        for (const FaultKind kind : kinds) {
            for (int trial = 0; trial < each * std::ssize(all_strengths); ++trial) {
                const Strength strength = all_strengths[trial / each];
                const auto fault = plant_fault(body, weights, {kind, strength, seed++});
                if (!fault || finds(body, before, kind, fault->vertices)) {
                    continue;
                }
                const std::vector<Finding> after = faults_in(fault->weights);
                const bool found = finds(body, after, kind, fault->vertices);
                Tally& tally = score[{kind, strength}];
                ++tally.planted;
                tally.found += found ? 1 : 0;
                tally.alone += found && std::ranges::count_if(
                                            after, [&](const Finding& f) { return is_new(f, before); }) <= 1
                                   ? 1
                                   : 0;
            }
        }
    }
};

constexpr std::array hunted_kinds{FaultKind::unweighted, FaultKind::bleed, FaultKind::pinch};

int setting(const char* name, int usual) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoi(text) : usual;
}

void print(const Score& score, std::span<const FaultKind> kinds) {
    for (const FaultKind kind : kinds) {
        fmt::print("| `{}` |", name_of(kind));
        for (const Strength strength : all_strengths) {
            const Tally tally = score.contains({kind, strength}) ? score.at({kind, strength}) : Tally{};
            fmt::print(" {} of {} |", tally.found, tally.planted);
        }
        const Tally total = total_of(score, kind);
        fmt::print(" {:.1f} % | {:.0f} % |\n", 100 * total.share(), 100.0 * total.alone / total.found);
    }
}

/// Nothing for a file that is no skinned model.
std::optional<Model> skinned_model(const std::filesystem::path& file) {
    try {
        Model model = read_model(file);
        return std::ranges::all_of(model.rig.weights, &Influences::empty) ? std::nullopt
                                                                          : std::optional(std::move(model));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

TEST_CASE("score the diagnosis on a folder of models" *
          doctest::skip(std::getenv("WEIGHTROOM_SCORE") == nullptr)) {
    const std::span<const FaultKind> kinds = setting("WEIGHTROOM_SCORE_ALL_KINDS", 0) != 0
                                                 ? std::span<const FaultKind>(all_fault_kinds)
                                                 : hunted_kinds;
    auto seed = static_cast<std::uint32_t>(setting("WEIGHTROOM_SCORE_SEED", 500000));
    const std::filesystem::directory_iterator folder(std::getenv("WEIGHTROOM_SCORE"));
    Score score;
    int characters = 0;
    int alarms = 0;
    for (const std::filesystem::path& file : std::set<std::filesystem::path>(begin(folder), end(folder))) {
        const auto model = skinned_model(file);
        if (!model) {
            continue;
        }
        ++characters;
        Subject subject(upright_rig(*model));
        if (setting("WEIGHTROOM_SCORE_NO_TWINS", 0) != 0) {
            std::ranges::fill(subject.body.symmetry.point_twin, std::nullopt);
        }
        for (const Finding& fault : subject.faults_in(subject.weights, &*model)) {
            if (fault.kind == FaultKind::bleed || fault.kind == FaultKind::pinch) {
                ++alarms;
                fmt::print("{}, untouched: {} of {}\n", file.filename().string(), name_of(fault.kind),
                           joint_in_words(subject.body.skeleton, fault.joint));
            }
        }
        subject.score(score, kinds, setting("WEIGHTROOM_SCORE_EACH", 5), seed);
    }
    fmt::print(
        "{} bleeds and pinches on {} untouched characters\n| Kind | Faint | Medium | Strong | Found | As one "
        "finding |\n",
        alarms, characters);
    print(score, kinds);
    CHECK(alarms <= characters);
    CHECK(total_of(score, FaultKind::unweighted).share() == 1);
    CHECK(total_of(score, FaultKind::bleed).share() >= 0.95);
    CHECK(total_of(score, FaultKind::pinch).share() >= 0.85);
}

TEST_CASE("faults planted in the built-in hand are found, though it has no other side to compare with") {
    Subject hand(make_character(Character::hand));
    Task task;
    hand.weights = bind_skin(hand.body, {}, task);
    Score score;
    std::uint32_t seed = 1;
    hand.score(score, hunted_kinds, 4, seed);
    CHECK(total_of(score, FaultKind::unweighted).found == 12);
    CHECK(total_of(score, FaultKind::bleed).found >= 10);
    CHECK(total_of(score, FaultKind::pinch).found >= 10);
}

TEST_CASE("each fault that someone else planted in a real character is found, as one finding" *
          doctest::skip(no_corpus())) {
    const Subject untouched(corpus_rig("makehuman_game.glb"));
    const std::size_t before = untouched.faults_in(untouched.weights).size();
    const auto answers = nlohmann::json::parse(read_text(*corpus_file("planted/answers.json")));
    REQUIRE_FALSE(answers.empty());
    for (const auto& entry : answers.items()) {
        const std::string& file = entry.key();
        CAPTURE(file);
        const Subject subject(upright_rig(read_model(*corpus_file("planted/" + file))));
        const std::vector<Finding> faults = subject.faults_in(subject.weights);
        const auto kind = std::ranges::find_if(all_fault_kinds, [&](FaultKind known) {
            return name_of(known) == entry.value()["kind"].get<std::string>();
        });
        REQUIRE(kind != all_fault_kinds.end());
        CHECK(finds(subject.body, faults, *kind, entry.value()["vertices"].get<std::vector<VertexId>>()));
        CHECK(faults.size() <= before + 1);
    }
}

} // namespace
} // namespace weightroom::test
