#include "exercises/prompt.h"

#include <doctest/doctest.h>

#include "engine/diagnose/audit.h"
#include "engine/text.h"
#include "tests/exercises/play.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

constexpr const char* plain_request =
    "soften the left shoulder, copy left to right, keep 4 bones a vertex, make sums 1, list what has no "
    "weight";

ParsedPrompt parsed(std::string_view text, const PromptSetting& setting = {}) {
    return parse_prompt(text, Play("shoulder")->body(), setting);
}

std::string titles(const ParsedPrompt& prompt) {
    std::string list;
    for (const Errand& errand : prompt.errands) {
        list += (list.empty() ? "" : "; ") + errand.title;
    }
    return list;
}

} // namespace

TEST_CASE("the prompt box understands plain words and the trade's, in the order typed") {
    const std::vector<std::pair<std::string, std::string>> requests{
        {plain_request,
         "Smooth around upperarm.L; Mirror left to right; Limit to 4; Normalise; List the unweighted "
         "vertices"},
        {"Bind the skin with automatic weights, limit influences to 3, normalize, mirror across the X axis, "
         "smooth the right elbow, "
         "and report unweighted vertices.",
         "Bind with automatic weights; Limit to 3; Normalise; Mirror left to right; Smooth around forearm.R; "
         "List the unweighted vertices"},
        {"Skin this character", "Bind with automatic weights"},
        {"smooth bind", "Bind with automatic weights"},
        {"smooth the skin", "Smooth everywhere"},
        {"NORMALISE then Limit", "Normalise; Limit to 4"},
        {"normalizing; normalization. symmetrize", "Normalise; Normalise; Mirror left to right"},
        {"smooth shoulders mirror limit 2 normalise",
         "Smooth around upperarm.L; Smooth around upperarm.R; Mirror left to right; Limit to 2; Normalise"},
        {"relax the left knee and the right hip", "Smooth around shin.L; Smooth around thigh.R"},
        {"smooth around index_02.R 20 times", "Smooth around index_02.R, 20 times"},
        {"mirror right → left", "Mirror right to left"},
        {"mirror onto the left side", "Mirror right to left"},
        {"mirror from -x to +x", "Mirror right to left"},
        {"no more than three influences per vertex", "Limit to 3"},
        {"make sure the weights add up to 1", "Normalise"},
        {"clean below .25. Normalise.", "Clean below 0.25; Normalise"},
        {"prune weights below 0.05\nfill the unweighted\nweld seams",
         "Clean below 0.05; Fill the unweighted vertices; Weld the seams"},
        {"report the unweighted and the sums, make it symmetrical",
         "List the unweighted vertices; List the sums that are not 1; Mirror left to right"},
        {"seal the cracks", "Weld the seams"},
        {"report", "Report the counts"},
    };
    for (const auto& request : requests) {
        CAPTURE(request.first);
        const ParsedPrompt prompt = parsed(request.first);
        CHECK(titles(prompt) == request.second);
        CHECK(prompt.unknown.empty());
        CHECK(prompt.remarks.empty());
    }
}

TEST_CASE("the prompt box owns up to what it did not understand, and never guesses a place") {
    const ParsedPrompt mixed = parsed("limit to 4 très vite, make it Gorgeous, 平滑 %s");
    CHECK(titles(mixed) == "Limit to 4");
    CHECK(mixed.unknown == std::vector<std::string>{"très", "vite", "Gorgeous", "平滑", "s"});
    CHECK(parsed("limit the left arm to 2").unknown == std::vector<std::string>{"left", "arm"});

    for (const char* request :
         {"smooth the tail", "smooth the knuckle", "don’t mirror", "do not smooth the elbow and the knee",
          "mirror along z", "limit to 0", "limit to 2.5", "limit 1e30", "make sums 2", "raise the arm",
          "clean below 5"}) {
        CAPTURE(std::string(request));
        CHECK(parsed(request).errands.empty());
        CHECK_FALSE(parsed(request).remarks.empty());
    }
    CHECK(titles(parsed("normalise without mirroring, limit")) == "Normalise; Limit to 4");
    CHECK(titles(parsed("mirror, limit", {.limit = 3, .withheld = {Tool::mirror}})) == "Limit to 3");
    for (const char* nothing : {"", " , . ", "+", "-", "'", "\xff\xfe", ":", "left_"}) {
        CHECK(parsed(nothing).errands.empty());
    }
}

TEST_CASE("the prompt box finds a shoulder under other rigs' names") {
    Body body = Play("shoulder")->body();
    const JointId arm = find_joint(body.skeleton, "upperarm.L");
    body.skeleton.joints[find_joint(body.skeleton, "upperarm.R")].name = "other";
    body.skeleton.joints[find_joint(body.skeleton, "clavicle.L")].name = "mixamorig:LeftShoulder";
    for (const char* name : {"mixamorig:LeftArm", "DEF-upper_arm.L", "upperarm_l", "L UpperArm"}) {
        body.skeleton.joints[arm].name = name;
        CHECK(titles(parse_prompt("soften the left shoulder", body, {})) ==
              std::string("Smooth around ") + name);
    }
}

TEST_CASE("a prompt does what its Actions would, as one undo step, and reports success on a broken rig") {
    Play by_hand("shoulder");
    by_hand.pose();
    by_hand(by_hand.spot_of(FaultKind::pinch));
    Play prompted = by_hand;
    const Weights start = by_hand->bench().weights();
    by_hand.all(
        {action::Smooth{10, by_hand.joint()}, action::Mirror{}, action::Limit{4}, action::Normalize{}});

    const Outcome outcome = prompted(action::Prompt{plain_request});
    CHECK(prompted->bench().weights() == by_hand->bench().weights());
    CHECK(prompted->bench().pose() == by_hand->bench().pose());
    const Audit audit =
        audit_weights(by_hand->bench().weights(), by_hand->body().surface, by_hand->body().symmetry, 4);
    REQUIRE_FALSE(audit.unweighted.empty());
    CHECK(outcome.marked == audit.unweighted);
    CHECK(says(outcome.reply, "With no weight: " + vertices_counted(audit.unweighted.size())));
    CHECK(outcome.tone == Tone::success);
    CHECK(prompted.gate(GateKind::tidy).holds);
    CHECK_FALSE(prompted.gate(GateKind::smooth).holds);

    Play reordered = prompted;
    reordered(action::Prompt{"bind, normalise, limit to 4"});
    CHECK_FALSE(reordered.gate(GateKind::tidy).holds);

    CHECK(prompted->bench().edits_done() == 1);
    prompted(action::Undo{});
    CHECK(prompted->bench().weights() == start);
    CHECK_FALSE(prompted(action::Prompt{"make it good"}).accepted());
}
