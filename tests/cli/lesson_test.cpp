// `lesson`, `progress show` and `doctor`, through the real program. The judging itself is tested in
// tests/exercises.

#include <doctest/doctest.h>
#include <stb_image.h>
#include <sys/stat.h>

#include <future>
#include <nlohmann/json.hpp>

#include "progress/store.h"
#include "tests/cli/outcomes.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

using namespace weightroom;
using namespace weightroom::test;
using nlohmann::json;

namespace {

const std::string short_script = "{\"do\": \"undo\"}\n{\"do\": \"bind\"}\n{\"do\": \"sweep\"}\n";

/// A store and an Actions file.
struct Desk {
    Outcome run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.end(), {"--db", store});
        return run_weightroom(arguments);
    }
    Outcome play(const std::string& actions, std::vector<std::string> more = {"--json"}) const {
        write_text(script, actions);
        more.insert(more.begin(), {"lesson", "run", "finger", "--actions", script});
        return run(more);
    }
    json attempts() const { return json::parse(run({"progress", "show", "--json"}).out).at("attempts"); }

    TempDir dir;
    std::string store = dir / "p.db";
    std::string script = dir / "my actions.jsonl";
};

std::string finger_solution() {
    static const std::string solution = run_weightroom({"lesson", "solution", "finger"}).out;
    return solution;
}

std::vector<std::uint8_t> pixels_of(const progress::Blob& png) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> grey(
        stbi_load_from_memory(png.data(), static_cast<int>(png.size()), &width, &height, nullptr, 1),
        stbi_image_free);
    REQUIRE(grey);
    return {grey.get(), grey.get() + static_cast<std::ptrdiff_t>(width) * height};
}

std::map<std::string, std::string> statuses(const Outcome& doctor) {
    std::map<std::string, std::string> found;
    const json report = json::parse(doctor.out);
    for (const json& check : report.at("checks")) {
        found[check.at("name")] = check.at("status");
    }
    return found;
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
    check_bad_input(desk.run({"lesson", "list", "--pack", desk.dir.path()}), desk.dir.path());
    check_bad_input(desk.play("", {"--learner", " "}), "name is empty");
    write_text(desk.store, "my essay");
    check_bad_input(desk.play(""), "is not a Weightroom progress store");
    check_bad_input(desk.run({"progress", "show"}), "is not a Weightroom progress store");
    CHECK(read_text(desk.store) == "my essay");
}

TEST_CASE("with no OpenGL, a script with screenshots stores nothing, and doctor says so") {
    const Desk desk;
    const std::map<std::string, std::string> no_gl{
        {"__EGL_VENDOR_LIBRARY_FILENAMES", desk.dir / "none.json"}};
    write_text(desk.script, finger_solution());
    check_bad_input(
        run_weightroom({"lesson", "run", "finger", "--actions", desk.script, "--db", desk.store}, no_gl),
        "OpenGL");
    CHECK(desk.attempts().empty());
    const Outcome doctor = run_weightroom({"doctor", "--json"}, no_gl);
    CHECK(doctor.status == 1);
    CHECK(statuses(doctor).at("GL") == "failed");
}

TEST_CASE("progress show tells learners apart, whatever bytes are in their names") {
    const Desk desk;
    desk.play("", {"--learner", "O'Neil \"%s\" {}"});
    desk.play("", {"--learner", "Jos\xE9\x1B[2J", "--seed", "4294967295"});
    const json attempts = desk.attempts();
    REQUIRE(attempts.size() == 2);
    CHECK(attempts[0].at("learner") == "O'Neil \"%s\" {}");
    CHECK(attempts[1].at("learner") == "Jos\uFFFD\x1B[2J");
    CHECK(attempts[1].at("seed") == 4294967295);
    CHECK_FALSE(mentions(desk.run({"progress", "show"}).out, "\x1B"));
    const Outcome one = desk.run({"progress", "show", "--learner", "O'Neil \"%s\" {}", "--json"});
    CHECK(json::parse(one.out).at("attempts") == json::array({attempts[0]}));
    const Outcome nobody = desk.run({"progress", "show", "--learner", "%", "--json"});
    CHECK(json::parse(nobody.out).at("attempts").empty());
    CHECK(mentions(nobody.err, "no learner \"%\""));
}

TEST_CASE("the default store is under XDG_DATA_HOME, or else the home folder") {
    const Desk desk;
    write_text(desk.script, "");
    const std::vector<std::string> run{"lesson", "run", "finger", "--actions", desk.script};
    run_weightroom(run, {{"XDG_DATA_HOME", desk.dir / "data"}});
    CHECK(std::filesystem::exists(desk.dir / "data/weightroom/progress.db"));
    run_weightroom(run, {{"XDG_DATA_HOME", ""}, {"HOME", desk.dir.path()}});
    CHECK(std::filesystem::exists(desk.dir / ".local/share/weightroom/progress.db"));
}

TEST_CASE("doctor passes a sound machine, with or without a GPU, and leaves nothing behind") {
    const Desk desk;
    const Outcome doctor = desk.run({"doctor", "--json"});
    CHECK_MESSAGE(doctor.status == 0, doctor.out);
    const auto found = statuses(doctor);
    for (const char* name : {"GL", "CPU", "store", "packs"}) {
        CHECK(found.at(name) == "ok");
    }
    CHECK((found.at("CUDA") == "ok") != mentions(doctor.out, "Skinning runs on the CPU: "));
    CHECK(std::filesystem::is_empty(desk.dir.path()));
}

TEST_CASE("a damaged store is refused untouched, and `progress restore` brings back its backup") {
    const Desk desk;
    desk.play("");
    CHECK(mentions(desk.run({"progress", "restore"}).err, "is sound"));
    const std::string damaged = read_text(desk.store).replace(0, 200, 200, '?');
    write_text(desk.store, damaged);
    const Outcome refused = desk.play("");
    CHECK(refused.status == 2);
    CHECK((mentions(refused.err, "progress restore") && mentions(refused.err, "the work up to")));
    CHECK(read_text(desk.store) == damaged);

    const auto restored = json::parse(desk.run({"progress", "restore", "--json"}).out);
    CHECK(read_text(restored.at("set_aside").get<std::string>()) == damaged);
    CHECK(desk.attempts().size() == 1);
}

TEST_CASE("doctor finds a damaged store and a broken pack in one go") {
    const Desk desk;
    desk.play("");
    std::filesystem::resize_file(desk.store, std::filesystem::file_size(desk.store) / 2);
    std::filesystem::copy(WEIGHTROOM_SOURCE_DIR "/lessons", desk.dir / "packs",
                          std::filesystem::copy_options::recursive);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(desk.dir / "packs")) {
        if (entry.path().extension() == ".jsonl") {
            write_text(entry.path(), R"({"do": "dance"})");
        }
    }
    const Outcome doctor = desk.run({"doctor", "--pack", desk.dir / "packs"});
    CHECK(doctor.status == 1);
    CHECK(mentions(doctor.out, "is damaged"));
    CHECK(mentions(doctor.out, "There is no Action \"dance\""));
}
