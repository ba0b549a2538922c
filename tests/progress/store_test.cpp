#include "progress/store.h"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <future>

#include "tests/support/files.h"

using namespace weightroom::progress;
using weightroom::test::TempDir;

namespace {

Time at_second(int second) {
    return Time(std::chrono::seconds(second));
}

const AttemptHeader header{"Ann", "shoulder", 4294967295,   "skinning",  "1.2",
                           3,     true,       "knight.glb", at_second(5)};
const Blob model{1, 0, 2, 255};

Entry entry_at(int second, std::map<std::string, bool> criteria = {}, bool complete = false) {
    return {.action = {at_second(second), R"({"do":"sweep"})", "plain", "", complete},
            .criteria = std::move(criteria)};
}

Entry full_entry(int second, std::uint8_t mark) {
    Entry entry = entry_at(second, {{"posed", true}});
    entry.checkpoint = {second, {mark, 0, mark}};
    entry.screenshots = {{"before", "{}", "{\"yaw\":1}", true, {mark}},
                         {"after", "{\"a\":2}", "{}", false, {0, mark}}};
    entry.reflection = {"Why?", std::to_string(mark)};
    return entry;
}

Position add(Store& store, Position from, const Entry& entry, std::string_view state = "") {
    return store.append(from, std::span(&entry, 1), state);
}

} // namespace

TEST_CASE("an attempt reads back as it was written, after the store is closed") {
    const TempDir dir;
    const Entry entry = full_entry(7, 9);
    {
        Store store(dir / "new folder/progress.db");
        const Position position = add(store, store.begin_attempt(header, model, "first"), entry, "second");
        store.set_screen(position.attempt, "camera");
    }
    Store store(dir / "new folder/progress.db");
    const auto work = store.latest_work("Ann", "skinning", "shoulder");
    REQUIRE(work);
    CHECK(work->header == header);
    CHECK(work->model == model);
    CHECK(work->state == "second");
    CHECK(work->position.actions == 1);
    CHECK(work->checkpoints == std::map<std::int64_t, Blob>{{7, {9, 0, 9}}});
    CHECK(store.actions(work->position.attempt) == std::vector{entry.action});
    CHECK(store.screenshots(work->position.attempt) == entry.screenshots);
    CHECK(store.screen(work->position.attempt) == "camera");
    CHECK(store.attempts().at(0).reflections == std::vector{*entry.reflection});
    CHECK_FALSE(store.latest_work("Ann", "skinning", "finger"));
    CHECK_FALSE(store.latest_work("Bo", "skinning", "shoulder"));
    CHECK_FALSE(store.latest_work("Ann", "another pack", "shoulder"));
    CHECK_NOTHROW(store.check_health());
    CHECK(store.learners() == std::vector<std::string>{"Ann"});
}

TEST_CASE("a criterion is timed from when it was last met, and an attempt from when it was first complete") {
    const TempDir dir;
    Store store(dir / "p.db");
    store.append(store.begin_attempt(header, model, ""),
                 std::vector{entry_at(10, {{"posed", true}, {"fixed", false}}),
                             entry_at(20, {{"posed", true}, {"fixed", true}, {"spotted", true}}, true),
                             entry_at(30, {{"posed", true}, {"fixed", false}, {"spotted", true}}),
                             entry_at(40, {{"posed", true}, {"fixed", true}, {"spotted", false}})},
                 "");
    const AttemptSummary summary = store.attempts("Ann").at(0);
    CHECK(summary.met == std::map<std::string, Time>{{"posed", at_second(10)}, {"fixed", at_second(40)}});
    CHECK(summary.first_complete == at_second(20));
    CHECK_FALSE(summary.complete);
    CHECK(iso_text(summary.updated) == "1970-01-01T00:00:40Z");
}

TEST_CASE("attempts on the same model share it") {
    const TempDir dir;
    Store store(dir / "p.db");
    for (const Blob& bytes : {model, Blob{7}, model}) {
        store.begin_attempt(header, bytes, "");
        CHECK(store.latest_work("Ann", "skinning", "shoulder")->model == bytes);
    }
    CHECK(Database(dir / "p.db").integer("SELECT count(*) FROM models") == 2);
}

TEST_CASE("text is kept byte for byte, whatever it holds") {
    using namespace std::string_literals;
    const TempDir dir;
    Store store(dir / "p.db");
    const std::vector texts{
        "O'Neil'); DROP TABLE attempts; --"s, "%"s, "a\0b"s, "a\0c"s, "\xFF\xFE\xC3"s, "肩 🦴"s, ""s};
    for (const std::string& text : texts) {
        Entry entry = entry_at(1);
        entry.reflection = {text, text};
        add(store, store.begin_attempt({.learner = text, .lesson = text}, {}, text), entry, text);
        store.set_settings(text, {{text, text}});
    }
    for (const std::string& text : texts) {
        REQUIRE(store.attempts(text).size() == 1);
        CHECK(store.attempts(text)[0].reflections.at(0).answer == text);
        CHECK(store.latest_work(text, "", text)->state == text);
        CHECK(store.settings(text) == Settings{{text, text}});
    }
    CHECK(store.attempts().size() == texts.size());
}

TEST_CASE("each learner has their own settings") {
    const TempDir dir;
    Store store(dir / "p.db");
    store.set_settings("Ann", {{"text size", "16"}, {"open", "finger"}});
    store.set_settings("Ann", {{"text size", "20"}});
    CHECK(store.settings("Ann") == Settings{{"text size", "20"}, {"open", "finger"}});
    CHECK(store.settings("Bo").empty());
}

TEST_CASE("an Action that cannot be stored whole leaves no trace") {
    const TempDir dir;
    Store store(dir / "p.db");
    const Position start = store.begin_attempt(header, model, "first");
    Database(dir / "p.db")
        .script("CREATE TRIGGER t BEFORE INSERT ON criteria BEGIN SELECT RAISE(FAIL, 'no'); END");
    CHECK_THROWS_AS(add(store, start, full_entry(1, 1), "second"), StoreError);
    CHECK(store.actions(start.attempt).empty());
    CHECK(store.screenshots(start.attempt).empty());
    CHECK(store.latest_work("Ann", "skinning", "shoulder")->state == "first");
}

TEST_CASE("what was stored outlives a program that dies without closing the store") {
    const TempDir dir;
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        try {
            Store store(dir / "p.db");
            add(store, store.begin_attempt(header, model, ""), full_entry(1, 1), "last");
            _exit(0);
        } catch (...) {
            _exit(1); // Or the child would go on to run the other tests.
        }
    }
    int status = -1;
    REQUIRE(waitpid(child, &status, 0) == child);
    REQUIRE(status == 0);
    CHECK(std::filesystem::exists(dir / "p.db-wal"));
    CHECK(Store(dir / "p.db").latest_work("Ann", "skinning", "shoulder").value().state == "last");
}

TEST_CASE("two programs that go on with one attempt each keep their own work") {
    const TempDir dir;
    Store first(dir / "p.db");
    Store second(dir / "p.db");
    const Position shared = add(first, first.begin_attempt(header, model, ""), full_entry(1, 1));
    const Position mine = add(first, shared, full_entry(2, 2), "mine");
    const Position yours = add(second, shared, full_entry(2, 3), "yours");
    CHECK(mine.attempt != yours.attempt);
    const auto attempts = first.attempts();
    REQUIRE(attempts.size() == 2);
    CHECK(attempts[0].reflections == std::vector<Reflection>{{"Why?", "1"}, {"Why?", "2"}});
    CHECK(attempts[1].reflections == std::vector<Reflection>{{"Why?", "1"}, {"Why?", "3"}});
    CHECK(attempts[1].screenshots == 4);
    CHECK(attempts[1].met.at("posed") == at_second(1));
    CHECK(first.latest_work("Ann", "skinning", "shoulder")->checkpoints ==
          std::map<std::int64_t, Blob>{{1, {1, 0, 1}}, {2, {3, 0, 3}}});
    CHECK_NOTHROW(first.check_health());
}

TEST_CASE("several writers can make and fill one store at once") {
    const TempDir dir;
    const auto write = [&] {
        Store store(dir / "p.db");
        Position position = store.begin_attempt(header, model, "");
        for (int second = 0; second < 20; ++second) {
            position = add(store, position, full_entry(second, 1));
        }
    };
    std::vector<std::future<void>> writers(4);
    for (auto& writer : writers) {
        writer = std::async(std::launch::async, write);
    }
    for (auto& writer : writers) {
        CHECK_NOTHROW(writer.get());
    }
    const auto attempts = Store(dir / "p.db").attempts();
    CHECK(attempts.size() == 4);
    for (const AttemptSummary& attempt : attempts) {
        CHECK(attempt.position.actions == 20);
    }
}
