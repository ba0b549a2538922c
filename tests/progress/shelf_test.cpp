#include "app/shelf.h"

#include <doctest/doctest.h>

#include "progress/schema.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"

using namespace weightroom;
using test::TempDir;

namespace {

/// One run of the program, in the Sandbox.
struct Visit {
    explicit Visit(const TempDir& dir, const char* learner = "Ann") : shelf(dir / "p.db", learner) {}

    void open(const std::string& source) { session = shelf.open(shelf.from_source(source)(task)); }
    void reopen(std::size_t index) {
        session = shelf.open(shelf.from_store(shelf.recent().at(index).id)(task));
    }
    void play(const Action& action) { session->deciding(action, bind_for_user)(task).commit(); }
    const Workbench* operator->() const { return &session->bench(); }

    Task task;
    Shelf shelf;
    std::unique_ptr<SandboxSession> session;
};

std::string write_tube(const std::filesystem::path& file, float blend = 0.3F) {
    Rig tube = test::make_tube(21, 8);
    tube.weights = test::tube_weights(tube, blend);
    write_model(model_of(tube), file);
    return file;
}

} // namespace

TEST_CASE("work in the Sandbox reopens with undo after its file has gone, and is no lesson attempt") {
    const TempDir dir;
    Visit first(dir);
    first.open(write_tube(dir / "tube.glb"));
    const Weights file = first->weights();
    first.play(action::Bind{BindMethod::envelope});
    first.play(action::Hint{});
    first.session->remember_screen("screen");
    std::filesystem::remove(dir / "tube.glb");

    Visit second(dir);
    second.reopen(0);
    CHECK(second.session->model_name() == "tube.glb");
    CHECK(second.session->remembered_screen() == "screen");
    CHECK(second->weights() == first->weights());
    second.play(action::Undo{});
    CHECK(second->weights() == file);
    CHECK(second->weights() != first->weights());

    progress::Store store(dir / "p.db");
    CHECK(store.actions(second.session->stored_id()).size() == 3);
    CHECK(store.attempts().empty());
    CHECK(Visit(dir, "Bo").shelf.recent().empty());
}

TEST_CASE(
    "the same file brings its work back, even once it is off the list, and a changed file starts afresh") {
    const TempDir dir;
    Visit visit(dir);
    visit.open(write_tube(dir / "a.glb"));
    visit.play(action::Smooth{});
    visit.open(write_tube(dir / "b.glb"));
    CHECK(visit->edits_done() == 0);
    CHECK(visit.shelf.recent().at(0).name == "b.glb");

    visit.shelf.remove(visit.shelf.recent().at(1).id);
    CHECK(visit.shelf.recent().size() == 1);
    visit.open(dir / "." / "a.glb");
    CHECK(visit->edits_done() == 1);
    CHECK(visit.shelf.recent().at(0).name == "a.glb");

    visit.open(write_tube(dir / "a.glb", 0.2F));
    CHECK(visit->edits_done() == 0);
    REQUIRE(visit.shelf.recent().size() == 3);
    visit.reopen(1);
    CHECK(visit->edits_done() == 1);
}

TEST_CASE("a bad file adds nothing to the recent files, and damaged work gives way to its file") {
    const TempDir dir;
    Visit visit(dir);
    test::write_text(dir / "notes.glb", "Raise the arm.");
    CHECK_THROWS_WITH(visit.open(dir / "notes.glb"), doctest::Contains("notes.glb"));
    CHECK(visit.shelf.recent().empty());

    visit.open(write_tube(dir / "a.glb"));
    visit.play(action::Smooth{});
    progress::Database(dir / "p.db").script("DELETE FROM checkpoints");
    CHECK_THROWS_WITH(visit.reopen(0), doctest::Contains("weights are missing"));
    visit.open(dir / "a.glb");
    CHECK(visit->edits_done() == 0);
}

TEST_CASE("two windows on the same work in the Sandbox each keep their own") {
    const TempDir dir;
    Visit one(dir);
    Visit other(dir);
    one.open(write_tube(dir / "a.glb"));
    other.reopen(0);
    one.play(action::Smooth{});
    other.play(action::Limit{1});
    Visit later(dir);
    later.reopen(1);
    CHECK(later->weights() == one->weights());
    later.reopen(1);
    CHECK(later->weights() == other->weights());
}

TEST_CASE("a store from before the Sandbox keeps its attempts, and takes sandbox work beside them") {
    const TempDir dir;
    {
        progress::Database old(dir / "p.db");
        migrate(old, progress::store_migrations().first(1));
        old.script(
            "INSERT INTO learners VALUES (1, 'Ann', 0); INSERT INTO models VALUES (1, 0, x'07');"
            "INSERT INTO attempts VALUES (1, 1, 'finger', 2, 'skinning', '1', 1, 0, 1, '', 0, '', 'state')");
    }
    Visit visit(dir);
    CHECK(visit.shelf.recent().empty());
    visit.open(write_tube(dir / "a.glb"));
    progress::Store store(dir / "p.db");
    REQUIRE(store.attempts().size() == 1);
    CHECK(store.latest_work("Ann", "skinning", "finger").value().state == "state");
    CHECK(store.sandboxes("Ann").size() == 1);
    store.check_health();
}

TEST_CASE("real models of every format come back from the store as they were opened" *
          doctest::skip(test::no_corpus())) {
    const TempDir dir;
    Visit visit(dir);
    for (const char* name :
         {"models/Fox.glb", "models/RobotExpressive.glb", "models/kaykit_knight.glb", "models/human_male.vrm",
          "models/quaternius_crab.fbx", "models/kenney_zombie.obj", "conformance/snake_draco.glb"}) {
        CAPTURE(name);
        visit.open(test::corpus_file(name).value());
        const Sandbox opened = visit.session->sandbox();
        const progress::AttemptId id = visit.session->stored_id();
        visit.reopen(0);
        CHECK(visit->body().mesh.positions == opened.bench().body().mesh.positions);
        CHECK(visit->weights() == opened.bench().weights());
        CHECK(visit.session->sandbox().model().clips.size() == opened.model().clips.size());
        visit.open(test::corpus_file(name).value());
        CHECK(visit.session->stored_id() == id);
    }
}
