#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "engine/io/rigged.h"
#include "tests/cli/models.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

TEST_CASE("audit reports the faults of a saved armature, and convert, edit and bind all keep it") {
    using Names = std::vector<std::string>;
    const Model tube = model_of(weighted_tube());
    RiggedModel rigged{{}, file_armature(tube), tube.rig.weights};
    Armature& armature = rigged.armature;
    add_joint(armature, {"fin.L", upper_left, {0.3F, 0, 0}, {0.3F, 0.05F, 0}});
    armature.skeleton.joints[lower_right].deforms = false;
    armature.constraints = {{.kind = ConstraintKind::limit_scale, .owner = tube_root, .most = {2, 2, 2}},
                            {.kind = ConstraintKind::ik, .owner = lower_left, .reason = "To \"reach\""}};
    const TempDir folder;
    const std::string file = folder / "rigged.glb";
    write_rigged(tube, rigged, file);

    const nlohmann::json audit = audit_of(file);
    CHECK(audit["deform_joints"].size() == 5);
    CHECK(audit["control_joints"] == Names{"lower.R"});
    CHECK(audit["unpartnered_joints"] == Names{"fin.L"});
    CHECK(audit["weightless_joints"] == Names{"fin.L"});
    CHECK(audit["weighted_controls"] == Names{"lower.R"});
    CHECK(audit["constraints"][1]["reason"] == "To \"reach\"");
    CHECK(audit["ik_without_target"] == std::vector{1});
    CHECK(audit.at("others_without_target").empty());
    const Outcome text = run_weightroom({"audit", file, "--strict"});
    CHECK(text.status == 1);
    CHECK(text.out.find("1 joint (fin.L)") != std::string::npos);

    const std::string out = folder / "out.gltf";
    for (const Names& command :
         {Names{"convert", file, "-o", out}, Names{"edit", file, "-o", out, "--limit", "1"},
          Names{"bind", file, "-o", out}}) {
        CAPTURE(command[0]);
        REQUIRE(run_weightroom(command).status == 0);
        const nlohmann::json again = audit_of(out);
        CHECK(again["constraints"] == audit["constraints"]);
        CHECK(again["control_joints"] == audit["control_joints"]);
        CHECK(again.at("weighted_controls").empty() == (command[0] == "bind"));
    }
}

} // namespace
} // namespace weightroom::test
