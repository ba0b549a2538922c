// Seeded walks through every kind of Action, each aimed at any joint and with its numbers changed.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "assets/characters/characters.h"
#include "engine/io/model.h"
#include "engine/io/text_file.h"
#include "exercises/rigging/posture.h"
#include "tests/exercises/session.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

std::vector<nlohmann::json> one_of_each_action() {
    std::vector<nlohmann::json> actions;
    for_each_action_line(read_text(WEIGHTROOM_SOURCE_DIR "/tests/exercises/actions-1.jsonl"),
                         "actions-1.jsonl",
                         [&](std::string_view line) { actions.push_back(nlohmann::json::parse(line)); });
    return actions;
}

nlohmann::json varied(const nlohmann::json& value, const Skeleton& skeleton, std::mt19937& dice) {
    const auto any_joint = [&] {
        return skeleton.size() == 0 ? "" : skeleton[dice() % skeleton.size()].name;
    };
    const auto is_joint = [](const nlohmann::json& name) { return name == "upper" || name == "lower"; };
    if (value.is_structured()) {
        nlohmann::json changed(value.type());
        for (const auto& [key, item] : value.items()) {
            (value.is_array() ? changed.emplace_back() : changed[is_joint(key) ? any_joint() : key]) =
                varied(item, skeleton, dice);
        }
        return changed;
    }
    if (is_joint(value)) {
        return any_joint();
    }
    if (dice() % 3 != 0) {
        return value;
    }
    if (value.is_number_float()) {
        return value.get<double>() * std::array{0.0, -1.0, 0.5, 2.0, 1e-6}[dice() % 5];
    }
    if (value.is_number()) {
        return value.get<int>() + static_cast<int>(dice() % 4) - 1;
    }
    return value.is_boolean() ? nlohmann::json(!value.get<bool>()) : value;
}

void require_invariants(const Workbench& bench) {
    const Skeleton& skeleton = bench.body().skeleton;
    REQUIRE(bench.weights().size() == bench.body().mesh.positions.size());
    REQUIRE(bench.rigging().bones.size() == skeleton.size());
    bool rows_sound = true;
    for (const Influences& row : bench.weights()) {
        for (const Influence influence : row) {
            rows_sound = rows_sound && influence.joint < skeleton.size() && influence.weight > 0 &&
                         std::isfinite(influence.weight);
        }
    }
    REQUIRE(rows_sound);
    REQUIRE(std::ranges::all_of(posture_of(bench, bench.pose()).matrices, [](const Affine& matrix) {
        return std::isfinite(length(transform_point(matrix, {1, 1, 1})));
    }));
}

bool same_work(const Workbench& a, const Workbench& b) {
    return a.weights() == b.weights() && a.body().skeleton.joints == b.body().skeleton.joints &&
           a.body().mesh.positions == b.body().mesh.positions && a.rigging().bones == b.rigging().bones &&
           a.rigging().constraints == b.rigging().constraints &&
           a.rigging().shapes.size() == b.rigging().shapes.size() &&
           a.rigging().takes.size() == b.rigging().takes.size();
}

/// A walk with fewer proves little.
constexpr int fewest_edits = 11;

/// Returns how many edits it made. It goes on for up to twice the steps while they are too few.
int walk_at_random(Character character, unsigned seed, int steps) {
    static const std::vector<nlohmann::json> actions = one_of_each_action();
    std::mt19937 dice(seed);
    Session work(make_character(character));
    work.json(R"({"do": "bind", "method": "envelope"})");
    std::string trail;
    int edits = 0;
    for (int step = 0; step < (edits < fewest_edits ? 2 * steps : steps); ++step) {
        const std::string line = varied(actions[dice() % actions.size()], work->body().skeleton, dice).dump();
        trail += line + "\n";
        INFO(trail);
        const Sandbox before = work.sandbox;
        try {
            if (!work.json(line).accepted()) {
                REQUIRE(same_work(work.sandbox.bench(), before.bench()));
            }
        } catch (const InputError&) {
            work.sandbox = before;
        }
        require_invariants(work.sandbox.bench());
        if (work->edits_done() == before.bench().edits_done() + 1) {
            ++edits;
            Session undone(work.sandbox);
            undone(action::Undo{.keep_pose = true});
            REQUIRE(same_work(undone.sandbox.bench(), before.bench()));
        }
    }
    INFO(trail);
    CHECK(same_work(work.reopened().bench(), work.sandbox.bench()));
    const TempDir folder;
    work.sandbox.export_to(folder / "walked.glb");
    CHECK(read_any_model(folder / "walked.glb").rig.mesh.positions.size() ==
          work->body().mesh.positions.size());
    return edits;
}

} // namespace

TEST_CASE("the first list of Actions still reads, and names every kind") {
    const Rig tube = make_character(Character::tube);
    std::set<std::string_view> unnamed(all_action_names().begin(), all_action_names().end());
    for (const nlohmann::json& action : one_of_each_action()) {
        CAPTURE(action.dump());
        unnamed.erase(name_of(parse_action(action.dump(), tube.mesh, tube.skeleton)));
    }
    CHECK_MESSAGE(unnamed.empty(), "Add a line for ", *unnamed.begin());
}

TEST_CASE("a random walk of Actions keeps the rig sound, undoes exactly, reopens and exports") {
    for (unsigned seed = 0; seed < rounds(20); ++seed) {
        CAPTURE(seed);
        const Character character = seed % 10 == 8   ? Character::sparse
                                    : seed % 10 == 9 ? Character::creature
                                                     : Character::tube;
        CHECK(walk_at_random(character, seed, 120) >= fewest_edits);
    }
}

} // namespace weightroom::test
