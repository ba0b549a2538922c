#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/cli/models.h"
#include "tests/cli/outcomes.h"

namespace weightroom::test {
namespace {

void check_refused(const std::vector<std::string>& arguments, std::string_view cause) {
    const Outcome outcome = run_weightroom(arguments);
    check_bad_input(outcome, cause);
    CHECK_MESSAGE(std::ranges::count(outcome.err, '\n') == 1, outcome.err);
}

TEST_CASE("help and the version go to standard output, with status 0") {
    const Outcome help = run_weightroom({"pose", "--help"});
    CHECK(help.status == 0);
    CHECK(help.out.find("--rotate") != std::string::npos);
    CHECK(run_weightroom({"--version"}).out.starts_with("Weightroom "));
}

TEST_CASE("bad usage gives one message and status 2, and writes nothing") {
    const TempDir folder;
    const std::string in = input_file(folder, weighted_tube());
    const std::string glb = folder / "out.glb";
    const std::string obj = folder / "out.obj";
    check_refused({"audti", in}, "Did you mean \"audit\"?");
    check_refused({"audit"}, "IN is required");
    check_refused({"audit", in, "--frobnicate"}, "--frobnicate");
    check_refused({"audit", in, "--limit", "0"}, "--limit");
    check_refused({"audit", in, "--limit", "2", "--limit", "3"}, "more than once");
    check_refused({"audit", "builtin:dragon"}, "human, hand");
    check_refused({"bind", in}, "--output is required");
    check_refused({"bind", in, "-o", obj}, ".glb or .gltf");
    check_refused({"bind", in, "-o", folder / "nowhere/out.glb"}, "folder does not exist");
    check_refused({"bind", in, "-o", glb, "--method", "voxels"}, "auto, heat, voxel, biharmonic");
    check_refused({"bind", in, "-o", glb, "--skip-joint", "uper.L"}, "Did you mean \"upper.L\"?");
    check_refused({"edit", in, "-o", glb, "--mirror", "y"}, "+x, -x");
    check_refused({"edit", in, "-o", glb, "--clean", "nan"}, "not a number");
    check_refused({"edit", in, "-o", glb, "--smooth", "-1"}, "whole number");
    check_refused({"pose", in, "-o", glb}, ".obj");
    check_refused({"pose", in, "-o", obj, "--rotate", "root:45"}, "JOINT:AXIS:DEGREES");
    check_refused({"pose", in, "-o", obj, "--rotate", "root:w:45"}, "not an axis");
    check_refused({"pose", in, "-o", obj, "--rotate", "tail:x:45"}, in + ": There is no joint");
    check_refused({"pose", in, "-o", obj, "--clip", "0"}, "no clips");
    check_refused({"pose", in, "-o", obj, "--time", "1"}, "--clip");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("a flag of one bind method is refused with another") {
    check_refusal(run_weightroom({"bind", "builtin:hand", "-o", "x.glb", "--resolution", "64"}),
                  "--method voxel");
}

TEST_CASE("a file that cannot be read is named with its cause, and the old output survives") {
    const TempDir folder;
    write_text(folder / "empty.glb", "");
    write_text(folder / "short.glb", read_text(input_file(folder, weighted_tube())).substr(0, 500));
    write_text(folder / "text.glb", "hello");
    for (const std::string command : {"bind", "edit", "pose"}) {
        const std::string out = folder / (command == "pose" ? "out.obj" : "out.glb");
        write_text(out, "earlier work");
        check_refused({command, folder / "lost.glb", "-o", out}, "lost.glb: there is no such file");
        check_refused({command, folder / "empty.glb", "-o", out}, "empty.glb: the file is empty");
        check_refused({command, folder / "short.glb", "-o", out}, "short.glb: the file is cut off");
        check_refused({command, folder / "text.glb", "-o", out}, "text.glb: this is not glTF");
        CHECK(read_text(out) == "earlier work");
    }
}

TEST_CASE("--db and --json are accepted on either side of the command") {
    const TempDir folder;
    const std::string in = input_file(folder, weighted_tube());
    const Outcome before =
        run_weightroom({"--db", folder / "a.db", "--json", "edit", in, "-o", folder / "out.glb"});
    const Outcome after =
        run_weightroom({"edit", in, "-o", folder / "out.glb", "--db", folder / "a.db", "--json"});
    CHECK(nlohmann::json::parse(before.out)["vertices"] == 330);
    CHECK(before.out == after.out);
}

} // namespace
} // namespace weightroom::test
