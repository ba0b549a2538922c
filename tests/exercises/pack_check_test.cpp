// Each kind of problem that a pack's check finds, in a pack that is otherwise sound.

#include "exercises/pack_check.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/error.h"
#include "engine/io/model.h"
#include "exercises/dealing.h"
#include "exercises/example.h"
#include "exercises/pack_new.h"
#include "tests/exercises/play.h"
#include "tests/exercises/tube_pack.h"

namespace weightroom::test {
namespace {

PackReport checked(const std::filesystem::path& source) {
    Task task;
    return check_pack(source, task);
}

/// One problem a line, as "error bend/lesson.toml, line 3: ...".
std::string problems_in(const PackReport& report) {
    std::string text;
    for (const PackProblem& problem : report.problems) {
        text.append(name_of(problem.level)).append(" ").append(problem.text()).append("\n");
    }
    return text;
}

void check_finds(const TubePack& pack, const std::vector<std::string>& expected, std::size_t errors) {
    const PackReport report = checked(pack.path());
    const std::string found = problems_in(report);
    for (const std::string& words : expected) {
        CHECK_MESSAGE(says(found, words), words, " in:\n", found);
    }
    CHECK_MESSAGE(report.count(PackProblem::Level::error) == errors, found);
}

} // namespace

TEST_CASE("a new pack passes its check with nothing to say, and never overwrites") {
    const TempDir folder;
    new_pack(folder / "Knight (2)");
    const PackReport report = checked(folder / "Knight (2)");
    CHECK(problems_in(report) == "");
    CHECK(report.id == "knight-2");
    REQUIRE(report.proofs.size() == 2);
    CHECK(report.proofs[0].cheats_failed.size() == 9);

    write_text(folder / "Knight (2)/pack.toml", "mine");
    CHECK_THROWS_AS(new_pack(folder / "Knight (2)"), InputError);
    CHECK_THROWS_AS(new_pack(folder / "Knight (2)/pack.toml"), InputError);
    CHECK(read_text(folder / "Knight (2)/pack.toml") == "mine");
}

TEST_CASE("the documented example is the pack that is written") {
    const TempDir folder;
    new_pack(folder / "my-pack");
    const std::string page = read_text(WEIGHTROOM_SOURCE_DIR "/docs/packs.md");
    for (const char* file : {"pack.toml", "elbow/lesson.toml", "elbow/steps.md", "elbow/solution.jsonl"}) {
        CHECK_MESSAGE(says(page, read_text(folder / "my-pack" / file)), file);
    }
}

TEST_CASE("every mistake is reported at once, and once, with its file, its line and what was meant") {
    const TubePack pack;
    check_finds(pack, {}, 0);
    pack.change("pack.toml", "title", "gallery = 'gallery.toml'\ntitel")
        .change("pack.toml", "\"bend\"", R"("bend", "bent")")
        .lesson("minutes = 2", "minuets = 2")
        .lesson("aim =", "picture = 'covre.png'\nprerequisites = ['bedn']\naim =")
        .lesson(R"("paint", "limit")", R"("piant", "limt")")
        .lesson("joint = \"upper\"", "joint = \"uper\"")
        .lesson("kind = \"unweighted\"", "kind = \"unwieghted\"")
        .lesson("example.jsonl", "exmaple.jsonl")
        .change("bend/steps.md", "{degrees}", "{degres} ![A\ncover](cuver.png)")
        .change("bend/steps.md", "## Prove", "## Proove")
        .change("bend/graded.jsonl", "\"sweep\"", "\"swep\"")
        .change("bend/graded.jsonl", "\"fill\"", R"("smooth", "around": "lowr")");
    pack.write("bend/cover.png", "\x89PNG");
    pack.write(
        "gallery.toml",
        "[[exhibit]]\nid = 'a'\nmodel = 'builtin:tube'\npose = [{ joint = 'uppr', degrees = 9 }]\n"
        "title = 't'\nmotion = 'm'\nsymptom = 's'\nreveal = 'r'\ncause = 'c'\ncheck = 'c'\nfix = 'f'\n"
        "camera = { target = [0, 0, 0], distance = 0 }\nbroken = { label = 'b' }\nfixed = { label = 'f' }");
    check_finds(
        pack,
        {R"(error pack.toml, line 4: "title" is missing, and there is a key "titel".)",
         R"(error pack.toml, line 6: there is no "bent" in the folder "tubes". Did you mean "bend"?)",
         R"(error gallery.toml, line 4: There is no joint "uppr". Did you mean "upper"?)",
         R"(error gallery.toml, line 12: "distance" must be above 0.)",
         R"(lesson.toml, line 2: there is no "covre.png" in the folder "bend". Did you mean "cover.png"?)",
         R"(lesson.toml, line 3: this pack has no lesson "bedn". Did you mean "bend"?)",
         R"(lesson.toml, line 5: "minutes" is missing)", R"(Did you mean "paint"?)",
         R"(Did you mean "limit"?)",
         R"(lesson.toml, line 14: There is no joint "uper". Did you mean "upper"?)",
         R"(lesson.toml, line 15: "kind" must be one of)", R"(Did you mean "unweighted"?)",
         R"(Did you mean "example.jsonl"?)",
         R"(warning bend/steps.md, line 4: nothing fills in {degres}. Did you mean "degrees"?)",
         R"(steps.md, line 5: there is no "cuver.png")",
         R"(steps.md, line 10: "## Proove" is not a step. Did you mean "Prove"?)",
         R"(graded.jsonl, line 2: There is no Action "swep". Did you mean "sweep"?)",
         "graded.jsonl, line 5: ", "note bend/lesson.toml: this lesson is not proved"},
        16);
    CHECK_THROWS_WITH_AS(read_pack(pack.path()), doctest::Contains("pack.toml, line 4"), InputError);
}

TEST_CASE("the slips of editing by hand are named with their cure") {
    const TubePack pack;
    SUBCASE("curled quotes") {
        check_finds(pack.lesson("\"Why?\"", "“Why?”"), {"line 9: this is not valid TOML", "straight quotes"},
                    1);
    }
    SUBCASE("a backslash in a path") {
        check_finds(pack.lesson("steps.md", "text\\steps.md"), {"line 4: ", "with / in place of \\"}, 1);
    }
    SUBCASE("no quotes") {
        check_finds(pack.lesson("\"Why?\"", "Why?"), {"line 9: ", "Put text between quotes"}, 1);
    }
    SUBCASE("a lesson that was copied and not listed") {
        std::filesystem::copy(pack.path() / "bend", pack.path() / "twist");
        check_finds(pack, {R"(warning pack.toml, line 5: the lesson in the folder "twist" is left out)"}, 0);
    }
    SUBCASE("personal variants with nothing to deal") {
        check_finds(pack.change("pack.toml", "]", "]\nmarking.personal_variants = true"),
                    {"note bend/lesson.toml: the pack has \"personal_variants\", but every student"}, 0);
    }
    SUBCASE("pictures, as editors write them") {
        pack.write("bend/My tube.png", "\x89PNG");
        pack.write("bend/photo.jpg", "\xFF\xD8");
        pack.change(
            "bend/steps.md", "b\n",
            "![](My%20tube.png) ![](<my tube.PNG> \"A tube\") `![](code.png)` ![a][1]\n\n[1]: photo.jpg\n");
        check_finds(pack, {R"(steps.md, line 4: "photo.jpg" is not a PNG)"}, 1);
    }
}

TEST_CASE("the check fails a lesson that cannot be done, needs no doing, or can be cheated") {
    const TubePack pack;
    SUBCASE("no fault") {
        pack.lesson("faults = [{", "# faults = [{");
        check_finds(pack, {"line 11: the variant of seed 0 has no fault that shows", "is not completed"}, 2);
    }
    SUBCASE("a fault that the stated range does not move") {
        pack.lesson("0.06 }]",
                    "0.06 }, { kind = 'bleed', joint = 'lower', at = [0, 0.1, 0.1], radius = 0.05 }]");
        check_finds(pack, {R"(of the kind "bleed" that does not show in the stated range)"}, 1);
    }
    SUBCASE("a range that the joint does not have") {
        pack.lesson("joint = \"upper\"", "joint = \"upper\"\ndegrees = 400");
        CHECK(says(problems_in(checked(pack.path())), "turns upper to 400°, but it stops at"));
    }
    SUBCASE("a goal that is met from the start") {
        pack.lesson("\"posed\"", R"("reached", "posed")")
            .lesson("[[variant]]",
                    "[[step]]\ntitle = 'Look'\n[step.goal]\nreply = 'r'\n"
                    "targets = [{ of = 'unweighted', at_least = 1 }]\n[[variant]]")
            .change("bend/steps.md", "## Pose", "## Look\nl\n## Pose");
        check_finds(pack, {"seed 0 is solved as soon as it is bound"}, 2);
    }
    SUBCASE("a solution that does not mend") {
        pack.change("bend/graded.jsonl", "\"fill\"", "\"smooth\"");
        check_finds(
            pack, {"does not meet: fixed.", R"(warning bend/graded.jsonl, line 5: "smooth" is refused)"}, 1);
    }
    SUBCASE("a fault that the prompt mends, in a lesson that is meant for the brush") {
        pack.lesson("\"fill\"", R"("fill", "prompt")")
            .change("pack.toml", "title", "prompt = 'Fill the unweighted vertices, then normalise.'\ntitle")
            .change(
                "bend/graded.jsonl", R"({"do": "fill"})",
                R"({"do": "paint", "mode": "add", "joint": "upper", "weight": 1, "radius": 0.15, "dabs": [[0, 0.8, 0.1]]})");
        check_finds(pack, {"seed 0 can be cheated by running the prompt in place of the brush"}, 1);
    }
    SUBCASE("a goal that a flood reaches") {
        pack.lesson(R"("spotted", "fixed")", "\"reached\"")
            .lesson("[[variant]]",
                    "[[step]]\ntitle = 'Mend'\nedits = true\n[step.goal]\nreply = 'r'\n"
                    "targets = [{ of = 'unweighted', at_most = 0 }]\n[[variant]]");
        pack.write("bend/steps.md", "## Bind\nb\n## Pose\np\n## Mend\nm\n## Reflect\nr\n");
        CHECK(says(
            problems_in(checked(pack.path())),
            "error bend/lesson.toml, line 17: the variant of seed 0 can be cheated by flooding the mesh"));
    }
    SUBCASE("no solution") {
        pack.lesson("solution = \"graded.jsonl\"", "").lesson("solution = \"example.jsonl\"", "");
        check_finds(pack,
                    {R"(warning bend/lesson.toml, line 11: the variant of seed 0 has no "solution")",
                     "is the example"},
                    1);
        CHECK(says(checked(pack.path()).problems.front().on_screen, R"(: Variant 1 has no "solution")"));
        CHECK_FALSE(has_example(*read_pack(pack.path()).lessons[0], 0));
    }
}

TEST_CASE("a pack reaches no file outside itself") {
    const TubePack pack;
    write_text(pack.scratch / "secret.md", "## Bind\nb\n");
    write_text(pack.scratch / "secret.png", "\x89PNG");
    SUBCASE("by a path") {
        for (const std::string& path :
             {std::string("../../secret.md"), std::string("..\\..\\secret.md"),
              (pack.scratch / "secret.md").string(), std::string("C:\\secret.md")}) {
            const TubePack other;
            check_finds(other.lesson("\"steps.md\"", "'" + path + "'"),
                        {"line 4: \"steps\" must be a path inside the pack"}, 1);
        }
    }
    SUBCASE("by a link") {
        std::filesystem::remove(pack.path() / "bend/steps.md");
        std::filesystem::create_symlink(pack.scratch / "secret.md", pack.path() / "bend/steps.md");
        check_finds(pack, {"a path inside the pack", "bend/steps.md: this is a link"}, 2);
    }
    SUBCASE("by a picture") {
        pack.change("bend/steps.md", "b\n", "![](../../secret.png) ![](https://example.org/a.png)\n");
        check_finds(pack, {R"(line 2: the picture "../../secret.png" is outside)"}, 2);
    }
    SUBCASE("by a model's texture") {
        write_model(model_of(make_character(Character::tube)), pack.path() / "bend/tube.gltf");
        pack.lesson("builtin:tube", "tube.gltf");
        CHECK_NOTHROW(load_character(*read_pack(pack.path()).lessons[0], 0, std::nullopt));
        pack.change("bend/tube.gltf", "{", R"({"images": [{"uri": "..%2F..%2Fsecret.png"}],)");
        CHECK_NOTHROW(read_model(pack.path() / "bend/tube.gltf"));
        CHECK_THROWS_AS(load_character(*read_pack(pack.path()).lessons[0], 0, std::nullopt), InputError);
        check_finds(pack, {R"(bend/tube.gltf: it names "../../secret.png", which is outside)"}, 1);
    }
    SUBCASE("by a model's buffer") {
        write_model(model_of(make_character(Character::tube)), pack.path() / "bend/tube.gltf");
        pack.lesson("builtin:tube", "tube.gltf");
        pack.change("bend/tube.gltf", "\"uri\"", R"("uri": "../../secret.md", "was")");
        check_finds(pack, {R"(it names "../../secret.md", which is outside)"}, 1);
        CHECK_THROWS_AS(refuse_unless_whole(pack.path()), InputError);
    }
    SUBCASE("by an Action") {
        pack.change("bend/graded.jsonl", "\"fill\"}",
                    "\"fill\"}\n{\"do\": \"transfer\", \"from\": \"../../secret.md\"}");
        check_finds(pack.lesson("\"fill\"", R"("fill", "select")"), {"An Action cannot open a file"}, 0);
    }
    SUBCASE("by its id") {
        check_finds(pack.change("pack.toml", "tubes", "../tubes"), {"line 2: \"id\" must be one short word"},
                    1);
    }
}

TEST_CASE("a pack runs no other program") {
    const TubePack pack;
    SUBCASE("as a lesson's bind") {
        check_finds(pack.lesson("criteria", "bind = 'External'\ncriteria"), {"runs no other program"}, 1);
    }
    SUBCASE("as a setup's") {
        pack.lesson("[[variant]]", "[[study.setup]]\nid = 'a'\ntitle = 'A'\nbind = 'external'\n[[variant]]");
        check_finds(pack, {"runs no other program"}, 1);
    }
    SUBCASE("from a solution") {
        pack.change("bend/graded.jsonl", "\"bind\"", R"("bind", "method": "external")");
        check_finds(pack, {"cannot be bound. A lesson binds with a built-in method"}, 1);
    }
}

TEST_CASE("an example variant is what the worked example plays, and is never dealt") {
    const TubePack files;
    files.lesson("[[variant]]",
                 "[[variant]]\njoint = 'upper'\nexample = true\nsolution = 'example.jsonl'\n"
                 "[[variant]]\njoint = 'upper'\n[[variant]]");
    Pack pack = read_pack(files.path());
    const Lesson& lesson = *pack.lessons[0]; // Variants 0 and 3 are examples.
    CHECK(first_seed(pack, lesson, "s1", "Ada") == 1);
    CHECK(dealt_seed(lesson, 2) == 2);
    CHECK(dealt_seed(lesson, 3) == 5);
    CHECK(lesson.variant(example_seed(lesson, 1)).example);
    CHECK(lesson.variant(example_seed(lesson, 2)).example);

    pack.marking.personal_variants = true;
    std::array<int, 4> dealt{};
    for (int student = 0; student < 200; ++student) {
        ++dealt.at(first_seed(pack, lesson, "s" + std::to_string(student), "Ada") % 4);
    }
    CHECK(dealt[0] + dealt[3] == 0);
    CHECK(std::min(dealt[1], dealt[2]) > 70);
    CHECK(first_seed(pack, lesson, " S1", "Ada") == first_seed(pack, lesson, "s1", "Grace"));
    CHECK(first_seed(pack, lesson, "", "Ada") != first_seed(pack, lesson, "", "Grace"));
    CHECK(first_seed(pack, lesson, "s1", "") == 273913); // FNV-1a of "tubes/bend/s1", worked out in Python.
}

TEST_CASE("a pack of format 1 still opens, and its lesson can still be done") {
    const Pack pack = read_pack(WEIGHTROOM_SOURCE_DIR "/tests/exercises/format_1_pack");
    Task task;
    CHECK(worked_example(pack.lessons.at(0), 0, task).back().after.met(Criterion::fixed));
    CHECK(problems_in(skim_pack(pack.folder)) == "");
}

TEST_CASE("a pack of format 2 still opens, and passes its check") {
    const Pack pack = read_pack(WEIGHTROOM_SOURCE_DIR "/tests/exercises/format_2_pack");
    CHECK(pack.marking.counts == Marking::Counts::latest);
    CHECK(pack.lessons.at(0)->marks == 4);
    CHECK(pack.lessons[0]->thresholds.leftover == 1);
    const PackReport report = checked(pack.folder);
    CHECK(problems_in(report) == "");
    CHECK(std::ranges::count(report.proofs, true, &VariantProof::solution_passes) == 3);
}

TEST_CASE("a pack of format 3 still opens, and passes its check") {
    const PackReport report = checked(WEIGHTROOM_SOURCE_DIR "/tests/exercises/format_3_pack");
    CHECK(problems_in(report) == "");
    CHECK(std::ranges::count(report.proofs, true, &VariantProof::solution_passes) == 1);
}

} // namespace weightroom::test
