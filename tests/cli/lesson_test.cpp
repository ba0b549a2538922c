// `lesson`, through the real program. The judging itself is tested in tests/exercises.

#include <doctest/doctest.h>
#include <stb_image.h>
#include <sys/stat.h>

#include <future>
#include <nlohmann/json.hpp>

#include "progress/store.h"
#include "tests/cli/desk.h"
#include "tests/cli/outcomes.h"

using namespace weightroom;
using namespace weightroom::test;
using nlohmann::json;

namespace {

const std::string short_script = "{\"do\": \"undo\"}\n{\"do\": \"bind\"}\n{\"do\": \"sweep\"}\n";

std::vector<std::uint8_t> pixels_of(const progress::Blob& png) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> grey(
        stbi_load_from_memory(png.data(), static_cast<int>(png.size()), &width, &height, nullptr, 1),
        stbi_image_free);
    REQUIRE(grey);
    return {grey.get(), grey.get() + static_cast<std::ptrdiff_t>(width) * height};
}

} // namespace

TEST_CASE("lesson list finds the built-in packs, in order, from any folder") {
    const json list = json::parse(run_weightroom({"lesson", "list", "--json"}).out);
    const std::string plain = run_weightroom({"lesson", "list"}).out;
    std::map<std::string, bool> needs_model;
    for (const json& lesson : list.at("lessons")) {
        needs_model[lesson.at("id")] = lesson.at("needs_model");
        CHECK(lesson.at("pack") == (needs_model.size() <= 15 ? "skinning" : "rigging"));
        CHECK(mentions(plain, lesson.at("title").get<std::string>()));
    }
    CHECK(needs_model.size() == 22);
    CHECK(needs_model.at("own-model"));
    CHECK_FALSE(needs_model.at("shoulder"));
    CHECK_FALSE(needs_model.at("finger"));
}

TEST_CASE("a printed solution completes its lesson, and is stored with two real pictures") {
    const Desk desk;
    const Outcome outcome = desk.play(finger_solution());
    CHECK(outcome.err == "");
    const json verdict = json::parse(outcome.out);
    CHECK(verdict.at("complete") == true);
    CHECK(verdict.at("criteria") ==
          json{{"posed", true}, {"spotted", true}, {"fixed", true}, {"reflected", true}});

    const json attempt = desk.attempts().at(0);
    CHECK(attempt.at("lesson") == "finger");
    CHECK(attempt.at("complete") == true);
    CHECK(attempt.at("scripted") == true);
    CHECK(attempt.at("screenshots") == 2);
    CHECK(attempt.at("met").size() == 4);
    CHECK(mentions(finger_solution(), attempt.at("reflections").at(0).dump()));

    const auto shots = progress::Store(desk.store).screenshots(attempt.at("id"));
    REQUIRE(shots.size() == 2);
    CHECK(shots[0].role == "before");
    CHECK(shots[1].role == "after");
    CHECK(shots[0].pose == shots[1].pose);
    CHECK(shots[0].camera == shots[1].camera);
    CHECK_FALSE(json::parse(shots[0].pose).empty());
    CHECK(pixels_of(shots[0].png) != pixels_of(shots[1].png));
}

TEST_CASE("a refused Action is reported with its line, and the run goes on and ends with status 0") {
    const Desk desk;
    const Outcome outcome = desk.play("\n" + short_script);
    CHECK(outcome.status == 0);
    CHECK(mentions(outcome.err, desk.script + ", line 2: \"undo\" was refused"));
    CHECK(json::parse(outcome.out).at("complete") == false);
    CHECK(desk.attempts().at(0).at("actions") == 3);

    const Outcome plain = desk.play(short_script, {});
    CHECK(mentions(plain.out, "undo was refused"));
    CHECK(mentions(plain.out, "not complete"));
}

TEST_CASE("an Actions file reads the same as Windows saves it, or from a pipe") {
    const Desk desk;
    const std::string expected = desk.play(short_script).out;
    REQUIRE(json::parse(expected).at("complete") == false);
    std::string crlf;
    for (const char letter : short_script + " \n\n") {
        crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
    }
    std::string utf16 = "\xFF\xFE";
    for (const char letter : crlf) {
        utf16 += {letter, '\0'};
    }
    CHECK(desk.play("\uFEFF" + crlf).out == expected);
    CHECK(desk.play(utf16).out == expected);

    const std::string pipe = desk.dir / "pipe";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    const auto writer = std::async(std::launch::async, [&] { write_text(pipe, short_script); });
    CHECK(desk.run({"lesson", "run", "finger", "--actions", pipe, "--json"}).out == expected);
    writer.wait();
}

TEST_CASE("a malformed line is named, and nothing is stored") {
    const Desk desk;
    for (const char* line :
         {"{\"do\": ", R"({"do": "smoth"})", R"({"do": "limit", "count": "four"})", "caf\xE9"}) {
        check_bad_input(desk.play(short_script + "\n" + line), desk.script + ", line 5: ");
    }
    CHECK(desk.attempts().empty());
    CHECK_FALSE(std::filesystem::exists(desk.store));
}

TEST_CASE("a wrong lesson, file, seed, learner or store is named") {
    const Desk desk;
    check_bad_input(desk.run({"lesson", "solution", "sholder"}), "Did you mean \"shoulder\"?");
    check_bad_input(desk.run({"lesson", "solution", "own-model"}), "--model");
    check_bad_input(desk.run({"lesson", "solution", "own-model", "--model", "gone.glb"}), "gone.glb");
    check_bad_input(desk.run({"lesson", "solution", "finger", "--seed", "-1"}), "--seed");
    check_bad_input(desk.run({"lesson", "run", "finger", "--actions", "gone.jsonl"}), "gone.jsonl");
    check_bad_input(desk.run({"lesson", "list", "--pack", desk.dir.path()}), desk.dir.path().string());
    check_bad_input(desk.play("", {"--learner", " "}), "name is empty");
    write_text(desk.store, "my essay");
    check_bad_input(desk.play(""), "is not a Weightroom progress store");
    check_bad_input(desk.run({"progress", "show"}), "is not a Weightroom progress store");
    CHECK(read_text(desk.store) == "my essay");
}
