// Actions, packs and saved attempts, as text and bytes.

#include <doctest/doctest.h>

#include <map>

#include "exercises/saved.h"
#include "tests/exercises/play.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

/// A copy of the built-in pack with one piece of one file replaced, and what reading it says.
std::string pack_complaint(const char* file, const std::string& old_text, const std::string& new_text) {
    const TempDir pack;
    std::filesystem::copy(WEIGHTROOM_SOURCE_DIR "/lessons/skinning", pack.path(),
                          std::filesystem::copy_options::recursive);
    std::string text = read_text(pack / file);
    write_text(pack / file, text.replace(text.find(old_text), old_text.size(), new_text));
    return complaint([&] { read_packs(pack.path()); });
}

} // namespace

TEST_CASE("every Action reads back as it was written") {
    const Rig tube = make_tube();
    const std::vector<std::string> lines{
        R"({"do":"bind","method":"voxel","resolution":64,"falloff":0.25,"limit":3,"solver":"mine"})",
        R"({"do":"pose","pose":{"upper.L":{"bend":45.5,"twist":-10}}})",
        R"({"do":"sweep"})",
        R"({"do":"screenshot","role":"after","camera":{"target":[0,1.1,0],"yaw":20,"pitch":-5,"distance":3}})",
        R"({"do":"spot","at":[0.1,0.2,0.3],"kind":"bleed"})",
        R"({"do":"hint"})",
        R"({"do":"plant","kind":"pinch"})",
        R"({"do":"limit","count":3})",
        R"({"do":"normalize"})",
        R"({"do":"mirror","from":"-x"})",
        R"({"do":"smooth","iterations":7,"around":"lower.R"})",
        R"({"do":"fill"})",
        R"({"do":"paint","mode":"scale","joint":"root","weight":1.5,"strength":0.5,"radius":0.05,"dabs":[[0,0.1,0],[1e-07,0,1]],"falloff":"sharp","through":true,"mirror":true})",
        R"({"do":"flood","mode":"replace","joint":"root","weight":1,"strength":1})",
        R"({"do":"gradient","joint":"root","from":[0,0,0],"to":[1,0,0],"from_weight":0.5,"to_weight":1,"radial":true})",
        R"({"do":"set_weight","vertex":7,"joint":"upper.L","weight":0.25})",
        R"({"do":"move_weight","from":"upper.L","to":"root"})",
        R"({"do":"clean","threshold":0.05})",
        R"({"do":"hammer"})",
        R"({"do":"chisel","amount":0.5,"edge":0.25})",
        R"({"do":"paste","weights":{"root":0.5,"lower.R":0.25}})",
        R"({"do":"transfer","from":"other.glb"})",
        R"({"do":"auto_normalize","on":false})",
        R"({"do":"grow","rings":-2})",
        R"({"do":"weld_seams"})",
        R"({"do":"undo","keep_pose":true})",
        R"({"do":"playhead"})",
        R"({"do":"choose","option":"narrow"})",
        R"({"do":"switch","to":"game"})",
        R"({"do":"prompt","text":"limit to 4"})",
        R"({"do":"move_joint","joint":"lower.L","place":[0.5,0,0.01],"mirror":true,"method":"heat","limit":3})",
        R"({"do":"play","clip":"Squat"})",
        R"({"do":"add_root"})",
        R"({"do":"redo"})",
        R"({"do":"set_limit","count":8})",
        R"({"do":"deliberate","gate":"symmetric","reason":"A satchel."})",
        R"({"do":"select","mode":"add","vertices":"0-15,40","parts":"7","bone":"root","all":false})",
        R"({"do":"lock","joint":"upper.L","on":true})",
        R"({"do":"deforms","joint":"root","on":false})",
        R"({"do":"reflect","text":"100% \"Größe\" 手\n%s"})"};
    REQUIRE(lines.size() == std::variant_size_v<Action>);
    for (const std::string& line : lines) {
        CHECK(action_text(parse_action(line, tube.mesh, tube.skeleton), tube.skeleton) == line);
    }
}

TEST_CASE("a joint may be an index, and a place a vertex") {
    const Rig tube = make_tube();
    const auto read = [&](const char* line) { return parse_action(line, tube.mesh, tube.skeleton); };
    CHECK(std::get<action::Flood>(read(R"({"do": "flood", "joint": 3, "mode": "replace", "weight": 1})"))
              .paint.joint == 3);
    CHECK(std::get<action::Spot>(read(R"({"do": "spot", "at": 17, "kind": "pinch"})")).at ==
          tube.mesh.positions[17]);
}

TEST_CASE("a malformed Action names its line, its field and what to give") {
    const Rig tube = make_tube();
    const std::map<std::string, std::string> cases{
        {"smooth", "not JSON"},
        {"[1]", "not a JSON object"},
        {"{}", "\"do\" is missing"},
        {R"({"do": "normalise"})", "Did you mean \"normalize\"?"},
        {R"({"do": "smooth", "iteration": 3})", "Did you mean \"iterations\"?"},
        {R"({"do": "smooth", "iterations": 2.5})", "\"iterations\": Give a whole number"},
        {R"({"do": "smooth", "iterations": 1e999})", "too large"},
        {R"({"do": "limit", "count": 0})", "from 1 to"},
        {R"({"do": "flood", "joint": 5})", "from 0 to 4"},
        {R"({"do": "flood", "joint": 0, "weight": 2})", "from 0 to 1"},
        {R"({"do": "spot", "at": [1, 2], "kind": "pinch"})", "[x, y, z]"},
        {R"({"do": "spot", "at": 1, "kind": "dent"})", "one of: pinch"},
        {R"({"do": "pose", "pose": {"root": {"bent": 1}}})", "Did you mean \"bend\"?"}};
    for (const auto& entry : cases) {
        const std::string message = complaint([&] {
            parse_actions("{\"do\": \"bind\"}\n\n" + entry.first, "mine.jsonl", tube.mesh, tube.skeleton);
        });
        CAPTURE(message);
        CHECK(message.starts_with("mine.jsonl, line 3: "));
        CHECK(says(message, entry.second));
    }
}

TEST_CASE("a mistake in a pack names its file, its line and its cause") {
    CHECK(says(pack_complaint("finger/lesson.toml", "minutes", "minuets"),
               "lesson.toml, line 3: \"minutes\" is missing"));
    CHECK(says(pack_complaint("finger/lesson.toml", "limit = 3", "limt = 3"), "Did you mean \"limit\"?"));
    CHECK(says(pack_complaint("finger/lesson.toml", "limit = 3", "limit = \"3\""), "must be a whole number"));
    CHECK(says(pack_complaint("finger/lesson.toml", "\"fill\"", "\"hammer\""), "one of: smooth, paint"));
    CHECK(says(pack_complaint("finger/lesson.toml", "title =", "title"), "line 1: this is not valid TOML"));
    CHECK(says(pack_complaint("finger/lesson.toml", "steps.md", "../../steps.md"), "inside the pack"));
    CHECK(says(pack_complaint("finger/lesson.toml", "\"The finger\"", "\" \""), "more than blank"));
    CHECK(says(pack_complaint("finger/lesson.toml", "bind = \"auto\"", "bind = \"external\""),
               "no other program"));
    CHECK(says(pack_complaint("finger/steps.md", "## Prove", "## Proof"), "is not a step"));
    CHECK(says(pack_complaint("pack.toml", "format = 2", "format = 4"), "newer Weightroom"));
    CHECK(pack_complaint("pack.toml", "format = 2", "\xEF\xBB\xBF# Saved by Notepad\r\nformat = 2").empty());
    CHECK(says(complaint([] { builtin_lesson("sholder"); }), "Did you mean \"shoulder\"?"));
}

TEST_CASE("a saved attempt reopens with its history, and damage is reported") {
    Play play("finger");
    std::map<CheckpointId, Bytes> checkpoints;
    std::vector<Action> actions = play.solution();
    actions.insert(actions.end(), {action::Limit{1}, action::Undo{}, action::Limit{2}, action::Undo{}});
    for (const Action& action : actions) {
        if (const auto id = play(action).checkpoint) {
            checkpoints[*id] = save_checkpoint(play->bench(), *id);
        }
    }
    Bytes character = save_character(play.attempt);
    std::string state = save_state(play.attempt);
    const auto reopen = [&] {
        Task task;
        return reopen_attempt(
            builtin_lesson("finger"), 0, character, state,
            [&](CheckpointId id) { return checkpoints.at(id); }, task);
    };
    Play again = play;
    again.attempt = reopen();
    CHECK(again->complete());
    CHECK(save_state(again.attempt) == state);
    for (const Action& action :
         std::vector<Action>{action::Redo{}, action::Undo{}, action::Undo{}, action::Undo{}}) {
        play(action);
        again(action);
        CHECK(again->bench().weights() == play->bench().weights());
    }

    SUBCASE("a newer format") {
        state.replace(state.find("\"format\":1"), 10, "\"format\":2");
        CHECK(says(complaint(reopen), "newer Weightroom"));
    }
    SUBCASE("a checkpoint cut short") {
        checkpoints[1].resize(40);
        CHECK(says(complaint(reopen), "damaged"));
    }
    SUBCASE("another character") {
        character = save_character(Play(make_tube()).attempt);
        CHECK(says(complaint(reopen), "cannot be opened"));
    }
}
