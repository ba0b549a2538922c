#include "progress/hand_in.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <set>

#include "app/course.h"
#include "app/hand_in_files.h"
#include "exercises/saved_limits.h"
#include "progress/learners.h"
#include "tests/support/files.h"

namespace weightroom::progress {
namespace {

Time second_of_term(int second) {
    return Time(std::chrono::seconds(1'800'000'000 + second));
}

/// One machine's store. Models and checkpoints are the shortest CBOR that there is: one small number.
struct Machine {
    test::TempDir folder;
    Store store{folder / "progress.db"};

    Position begin(const std::string& learner, int second) {
        return store.begin_attempt(
            {learner, "finger", 2, "skinning", "2.0", 3, false, "", second_of_term(second)}, {1}, "begun");
    }
    Position act(Position from, const std::string& json, int second) {
        const Entry entry{{second_of_term(second), json, "plain", "A reply", false},
                          Checkpoint{from.actions, {2}},
                          {{"before", "{}", "{}", true, {0, 255, 7}}},
                          Reflection{"Why?", json},
                          {{"posed", from.actions % 2 == 0}}};
        return store.append(from, std::array{entry}, "after " + json);
    }
    HandIn hand_in(const std::string& learner) {
        return unpacked_hand_in(packed_hand_in(hand_in_of(store, learner)));
    }
    ImportTally take(const HandIn& hand_in) {
        const Recipient recipient = recipient_of(store, hand_in);
        REQUIRE_FALSE(recipient.doubtful);
        return import_hand_in(store, hand_in, recipient.learner);
    }

    /// Every row of every table, but for the columns that are one machine's own.
    std::map<std::string, std::multiset<std::string>> rows() {
        std::map<std::string, std::multiset<std::string>> tables;
        const Database& database = store.database();
        for (Rows table =
                 database.query("SELECT t.name, group_concat('quote(\"' || c.name || '\")', ' || ') FROM "
                                "sqlite_schema AS t, "
                                "pragma_table_info(t.name) AS c WHERE t.type = 'table' AND c.name NOT IN "
                                "('created_at', 'source', 'opened_at') GROUP BY t.name");
             table.next();) {
            std::multiset<std::string>& texts = tables[table.text(0)];
            for (Rows row =
                     database.query(fmt::format("SELECT {} FROM {}", table.text(1), table.text(0)).c_str());
                 row.next();) {
                texts.insert(row.text(0));
            }
        }
        return tables;
    }
};

void do_some_of_everything(Machine& machine) {
    add_learner(machine.store, "Zoë",
                {{"track", "director"}, {student_id_key, "007"}, {email_key, "z@example.edu"}});
    machine.act(machine.act(machine.begin("Zoë", -1'000'000'000), "first", 1), "second", 2);
    machine.store.set_screen(1, R"({"view": "weights"})");
    machine.act(machine.store.begin_sandbox("Zoë", "fox.glb", "/home/zoe/secret/fox.glb", {3}, "open"),
                "third", 3);
    const Review review{
        0, {"skinning", "finger", "order"}, "In order?", "Smooth", Confidence::certain, second_of_term(4)};
    rate_review(machine.store, add_review(machine.store, "Zoë", review), {Grade::hard, second_of_term(5)});
    add_drill_answer(machine.store, "Zoë",
                     {second_of_term(6), "Human", 9, "bleed", "faint", "pinch", false,
                      Confidence::fairly_sure, std::chrono::milliseconds(1234), CheckSitting{1}});
}

std::string refusal_of_bytes(const std::string& bytes) {
    const test::TempDir folder;
    test::write_text(folder / "work.weightroom", bytes);
    try {
        read_hand_in({folder / "work.weightroom"});
    } catch (const InputError& error) {
        CHECK(std::string(error.what()).starts_with((folder / "work.weightroom").string()));
        return error.what();
    }
    return "";
}

} // namespace

TEST_CASE("a hand-in restores every row on another machine, and importing it twice adds nothing") {
    Machine home;
    Machine lab;
    do_some_of_everything(home);
    const HandIn hand_in = home.hand_in("Zoë");
    CHECK(hand_in.sender.student_id == "007");
    const ImportTally first = lab.take(hand_in);
    CHECK(std::tuple(first.added, first.reviews, first.drills) == std::tuple(2U, 1U, 1U));
    CHECK(lab.rows() == home.rows());
    CHECK(lab.take(hand_in).nothing());
    CHECK(home.take(hand_in).nothing());
    CHECK(lab.rows() == home.rows());

    // A new table must go into hand-ins too. An instructor's remarks are not a student's work.
    for (const auto& [table, rows] : lab.rows()) {
        CHECK_MESSAGE((!rows.empty() || table.find("remarks") != std::string::npos), table);
    }
}

TEST_CASE("a hand-in holds no folder of the student's, and nobody else's work") {
    Machine home;
    do_some_of_everything(home);
    home.store.set_settings("Zoë", {{"model_folder", "/home/zoe/secret"}});
    home.act(home.begin("Other", 10), "theirs", 11);
    const HandIn hand_in = home.hand_in("Zoë");
    REQUIRE(hand_in.work.size() == 2);
    CHECK(hand_in.work[1].source == "fox.glb");
    CHECK(hand_in.settings == Settings{{"track", "director"}});
}

TEST_CASE("a later hand-in adds only what is new, and work that went on differently is kept twice") {
    Machine home;
    Machine lab;
    Position at_home = home.act(home.begin("Ada", 0), "shared", 1);
    const HandIn early = home.hand_in("Ada");
    lab.take(early);

    at_home = home.act(at_home, "more", 2);
    const ImportTally later = lab.take(home.hand_in("Ada"));
    CHECK(std::tuple(later.added, later.continued, later.branched) == std::tuple(0U, 1U, 0U));
    CHECK(lab.store.work(1)->state == "after more");
    CHECK(lab.take(early).nothing());

    home.act(at_home, "at home", 3);
    lab.act({1, 2}, "in the lab", 4);
    CHECK(lab.take(home.hand_in("Ada")).branched == 1);
    CHECK(lab.store.actions(1).back().json == "in the lab");
    CHECK(lab.store.actions(2) == home.store.actions(1));
    CHECK(lab.store.latest_work("Ada", "skinning", "finger")->state == "after in the lab");
    CHECK(home.take(lab.hand_in("Ada")).branched == 1);
    CHECK(lab.take(home.hand_in("Ada")).nothing());
    CHECK(home.store.attempts().size() == 2);
}

TEST_CASE("importing older work leaves the newer attempt as the one to go on with") {
    Machine home;
    Machine lab;
    home.act(home.begin("Ada", 0), "old", 1);
    lab.act(lab.begin("Ada", 100), "new", 101);
    import_hand_in(lab.store, home.hand_in("Ada"), "Ada");
    CHECK(lab.store.latest_work("Ada", "skinning", "finger")->state == "after new");
}

TEST_CASE("two students of one name are not taken for each other, and one who was renamed is known") {
    Machine one;
    Machine other;
    one.act(one.begin("Sam", 0), "mine", 1);
    const HandIn hand_in = one.hand_in("Sam");
    add_learner(other.store, "sam", {});
    CHECK_FALSE(recipient_of(other.store, hand_in).doubtful); // They have done nothing yet.
    other.act(other.begin("sam", 5), "theirs", 6);
    CHECK(recipient_of(other.store, hand_in).doubtful);

    import_hand_in(other.store, hand_in, "Sam B");
    CHECK(recipient_of(other.store, hand_in).learner == "Sam B");
    CHECK(other.store.attempts("sam").size() == 1);

    CHECK(same_sender({"Sam", "1", "", "a"}, {" SAM", "1", "", "b"}));
    CHECK(same_sender({"Sam", "1", "", "a"}, {"Sam", "2", "", "a"})); // An id that was put right.
    CHECK_FALSE(same_sender({"Sam", "", "", "a"}, {"Sam", "", "", "b"}));
    CHECK_FALSE(same_sender({"Sam", "1", "s@x", "a"}, {"Sam", "2", "s@x", "b"}));
    CHECK_FALSE(
        same_sender({"Sam", "1", "", "a"}, {"Kim", "", "", "a"})); // Sam's work, imported and renamed.
    CHECK_FALSE(same_sender({"Sam", "1", "", "a"}, {"Kim", "1", "", "b"})); // Someone else's id.
}

TEST_CASE("every truncation of a hand-in is refused, and no changed byte changes what is read") {
    Machine home;
    do_some_of_everything(home);
    const std::string whole = packed_hand_in(hand_in_of(home.store, "Zoë"));
    for (std::size_t size = 0; size < whole.size(); ++size) {
        CHECK_THROWS_AS(unpacked_hand_in(whole.substr(0, size)), StoreError);
        std::string changed = whole;
        changed[size] = static_cast<char>(changed[size] ^ 0x04);
        try {
            const HandIn read = unpacked_hand_in(changed);
            CHECK(packed_hand_in(read) == whole);
        } catch (const StoreError& error) {
            CHECK(std::string(error.what()).starts_with("is "));
        }
    }
    CHECK(refusal_of_bytes(whole).empty());
    CHECK(refusal_of_bytes(whole.substr(0, whole.size() / 2)).find("cut short") != std::string::npos);
    CHECK(refusal_of_bytes(whole + "x").find("more after its end") != std::string::npos);
    CHECK(refusal_of_bytes("").find("is empty") != std::string::npos);
    CHECK(refusal_of_bytes("Weightroom hand-in, format 2\n").find("newer Weightroom") != std::string::npos);
    CHECK(refusal_of_bytes(test::read_text(home.folder / "progress.db")).find("progress store") !=
          std::string::npos);
}

TEST_CASE("a hand-in that Weightroom could not have written is refused") {
    Machine home;
    do_some_of_everything(home);
    const auto refusal = [&](const auto& spoil) {
        HandIn hand_in = hand_in_of(home.store, "Zoë");
        spoil(hand_in);
        return refusal_of_bytes(packed_hand_in(hand_in));
    };
    const auto says = [](const std::string& text, const char* words) {
        return text.find(words) != std::string::npos;
    };
    CHECK(says(refusal([](HandIn& h) { h.work[0].model = 9; }), "model is missing"));
    CHECK(says(refusal([](HandIn& h) { h.sender.name = " "; }), "no name"));
    CHECK(says(refusal([](HandIn& h) { h.work[0].entries[1].checkpoint->number = 0; }), "one number"));
    CHECK(says(refusal([](HandIn& h) { h.drills[0].confidence = Confidence{7}; }), "out of range"));
    CHECK(says(refusal([](HandIn& h) { h.models[0].assign(100'000, 0x81); }), "did not save"));
    CHECK(says(refusal([](HandIn& h) { h.work[0].state.assign(100'000, '['); }), "did not save"));

    // A frame of one raw block, which says that a name of 2^40 bytes follows.
    const std::string frame("\x28\xB5\x2F\xFD\x20\x08\x41\0\0\0\0\0\0\0\x01\0\0", 17);
    CHECK(says(refusal_of_bytes("Weightroom hand-in, format 1\n" + frame), "unpacks to over 512 MB"));
}

TEST_CASE("only whole, shallow CBOR and shallow JSON count as modest") {
    CHECK(is_modest_cbor(Blob{0xA1, 0x61, 'a', 0x82, 0x19, 1, 0, 0x42, 0x9F, 0x9F})); // {"a": [256, bytes]}
    CHECK_FALSE(is_modest_cbor(Blob{0xA1, 0x61, 'a'}));
    CHECK_FALSE(is_modest_cbor(Blob{0x7F, 0x60, 0xFF})); // Text of no stated length, which can nest.
    CHECK_FALSE(is_modest_cbor(Blob{0x5B, 255, 255, 255, 255, 255, 255, 255, 255}));
    CHECK(is_modest_json(R"({"text": "\")" + std::string(100, '[') + "\"}"));
    CHECK_FALSE(is_modest_json(std::string(100, '{')));
}

TEST_CASE("a hand-in of format 1 still imports, and its attempt still opens") {
    const HandIn hand_in = read_hand_in({WEIGHTROOM_SOURCE_DIR "/tests/progress/format-1.weightroom"});
    CHECK(hand_in.sender.name == "Format One");
    CHECK(hand_in.sender.student_id == "0001");
    CHECK(hand_in.sender.email == "one@example.edu");
    CHECK(hand_in.reviews.at(0).rating.value().grade == Grade::good);
    CHECK(hand_in.drills.at(0).planted == "bleed");
    Machine lab;
    lab.take(hand_in);
    Task task;
    const auto course = open_course({.store = lab.folder / "progress.db"});
    const Attempt attempt = course->latest("finger").value()(task).attempt;
    CHECK(attempt.record().bound);
    CHECK(attempt.record().reflection == "Nobody had tried a pose.");
}

} // namespace weightroom::progress
