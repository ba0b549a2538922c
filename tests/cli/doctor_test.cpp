#include <doctest/doctest.h>

#include "tests/cli/desk.h"
#include "tests/cli/outcomes.h"

namespace weightroom::test {
namespace {

using nlohmann::json;

std::map<std::string, std::string> statuses(const Outcome& doctor) {
    std::map<std::string, std::string> found;
    const json report = json::parse(doctor.out);
    for (const json& check : report.at("checks")) {
        found[check.at("name")] = check.at("status");
    }
    return found;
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

} // namespace
} // namespace weightroom::test
