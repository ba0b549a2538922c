// Stages the manual's pictures in the real window. scripts/manual-pictures runs these, and CTest does not.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "assets/characters/characters.h"
#include "progress/store.h"
#include "tests/support/program.h"
#include "tests/window/learner.h"

namespace weightroom::test {
namespace {

Vec3 human_joint(std::string_view name) {
    static const Skeleton human = make_character(Character::human).skeleton;
    return human[find_joint(human, name)].head;
}

void put_pointer_away(Driver& window) {
    window.move({1000, 708});
}

/// Each student stops after a different number of lessons, and leaves some half done.
void make_sample_class(const std::filesystem::path& folder) {
    const std::array lessons{"what-is-a-weight", "shoulder", "finger", "candy-wrapper", "bleed"};
    const TempDir home;
    std::filesystem::create_directories(folder);
    for (std::size_t student = 1; student <= 10; ++student) {
        const std::string name = fmt::format("Student {:02}", student);
        const std::string store = home / (name + ".db");
        for (std::size_t lesson = 0; lesson < lessons.size() - student % 3; ++lesson) {
            const std::string seed = std::to_string(student + lesson);
            const std::string whole =
                run_weightroom({"lesson", "solution", lessons[lesson], "--seed", seed}).out;
            const std::size_t kept =
                (student + lesson) % 4 == 0 ? whole.find('\n', whole.size() / 4) : whole.size();
            write_text(home / "actions", whole.substr(0, kept));
            run_weightroom({"--db", store, "lesson", "run", lessons[lesson], "--seed", seed, "--actions",
                            home / "actions", "--learner", name});
        }
        progress::Store(store).database().script(
            "UPDATE attempts SET scripted = 0"); // Or all would be flagged.
        run_weightroom({"--db", store, "progress", "export", "-o", folder / (name + ".weightroom"),
                        "--student-id", std::to_string(2600 + student)});
    }
}

} // namespace

TEST_SUITE("manual" * doctest::skip()) {
    TEST_CASE("the shoulder lesson, frame by frame") {
        Driver window;
        window.start({"--lesson", "shoulder"});
        Learner learner(window);
        int frames = 0;
        const auto frame = [&](int hundredths) {
            put_pointer_away(window);
            window.picture(fmt::format("manual-shoulder-{:02}-{}", frames++, hundredths));
        };
        window.click("primary");
        frame(150);
        for (int step = 1; step <= 10; ++step) {
            window.click("movement", 0.0995F * static_cast<float>(step));
            frame(step < 10 ? 9 : 150);
        }
        window.click("screenshot");
        learner.point_at(learner.fault().at);
        frame(170);
        window.click("choice." + std::string(name_of(learner.fault().kind)));
        frame(170);
        for (const Action& action : learner.solution()) {
            if (learner.edit(action)) {
                frame(80);
            }
        }
        window.click("primary");
        for (const float share : {0.9F, 0.7F, 0.5F, 0.3F, 0.1F}) {
            window.drag({window.box("wipe").at(0.5F), window.box("viewport").at(share)});
            frame(share == 0.9F || share == 0.1F ? 170 : 15);
        }
    }

    TEST_CASE("the gallery, a drill, an author's fault and a class") {
        Driver window;
        window.start({"--learner", "Instructor"});
        window.click("tab.gallery");
        put_pointer_away(window);
        window.picture("manual-gallery");

        window.click("tab.drills");
        for (bool faulty = false; !faulty;) {
            window.click("drill.scrub", 0.999F);
            const std::string planted = window.probe().at("tab").at("round").at("planted");
            window.click("answer." + planted);
            window.key("f");
            faulty = planted == "volume_loss" || planted == "pinch" || planted == "bleed";
            if (!faulty) {
                window.key("Return");
            }
        }
        put_pointer_away(window);
        window.picture("manual-drills");

        window.click("tab.author");
        window.type("Character skinning, week 3");
        window.key("Return");
        window.choose("author.model.builtin", "Built-in human");
        window.click("author.page.Poses");
        window.choose("author.pose.joint", "upperarm.L");
        window.click("author.page.Faults");
        window.click("author.plant.bleed");
        window.click(window.place_of({0.11F, 1.15F, 0.08F}));
        put_pointer_away(window);
        window.picture("manual-author");

        make_sample_class(window.folder() / "class");
        window.click("tab.class");
        window.click("class.add");
        window.click("file.class");
        window.click("chooser.open");
        put_pointer_away(window);
        window.picture("manual-class");
    }

    TEST_CASE("the Sandbox: two binds, moving joints, and IK") {
        Driver window;
        window.start({"builtin:human"});
        window.key("ctrl+Return");
        window.choose("joint", "upperarm.L");
        window.click("motion.bend", 0.95F);
        window.click("view.weights");
        window.click("view.compare");
        window.choose("compare.right", "Bone heat");
        put_pointer_away(window);
        window.picture("manual-sandbox");

        window.click("view.compare");
        window.click("view.shaded");
        window.click("rest");
        window.click("page.Joints");
        window.click("move");
        window.click(window.place_of(human_joint("forearm.L")));
        window.picture("manual-move-joints");

        window.click("move");
        window.click("page.Rig");
        window.click("rig.controls");
        window.click("root.add");
        for (const char* foot : {"foot.R", "foot.L"}) {
            window.choose("rig.joint", foot);
            window.click("ik.add");
        }
        window.click("shift.Y", 0.7F);
        window.click("shift.Z", 0.62F);
        const Box picture = window.box("viewport");
        window.drag({picture.at(0.2F, 0.2F), picture.at(0.05F, 0.2F)});
        put_pointer_away(window);
        window.picture("manual-rigging");
    }
}

} // namespace weightroom::test
