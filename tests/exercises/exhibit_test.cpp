#include "exercises/exhibit.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <set>

#include "engine/diagnose/audit.h"
#include "engine/diagnose/diagnose.h"
#include "engine/edit/fill.h"
#include "engine/edit/mirror.h"
#include "engine/edit/smooth.h"
#include "engine/edit/tidy.h"
#include "engine/error.h"
#include "exercises/mending.h"
#include "tests/support/files.h"
#include "tests/support/worse.h"

namespace weightroom::test {
namespace {

const std::vector<StagedExhibit>& gallery() {
    static const std::vector<StagedExhibit> all = [] {
        std::vector<StagedExhibit> staged;
        ExhibitStager stager;
        Task task;
        for (const Exhibit& exhibit : read_exhibits(read_packs(WEIGHTROOM_SOURCE_DIR "/lessons/skinning"))) {
            staged.push_back(stager.stage(exhibit, task));
        }
        return staged;
    }();
    return all;
}

const StagedExhibit& staged(std::string_view id) {
    const auto found = std::ranges::find_if(gallery(), [&](const auto& one) { return one.exhibit.id == id; });
    REQUIRE(found != gallery().end());
    return *found;
}

std::set<FaultKind> faults_in(const StagedExhibit& shown, Half half) {
    // Most fixed halves are one and the same bind.
    static std::vector<std::pair<Weights, std::set<FaultKind>>> known;
    const Weights& weights = *shown.weights[half];
    if (const auto same =
            std::ranges::find_if(known, [&](const auto& entry) { return entry.first == weights; });
        same != known.end()) {
        return same->second;
    }
    Task task;
    std::set<FaultKind> kinds;
    for (const Finding& finding : diagnose(*shown.body, weights, {.limit = shown.exhibit.limit}, task)) {
        if (finding.severity == Severity::fault) {
            kinds.insert(finding.kind);
        }
    }
    return known.emplace_back(weights, kinds).second;
}

float farthest_apart(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
    float most = 0;
    for (std::size_t vertex = 0; vertex < a.size(); ++vertex) {
        most = worse_of(most, distance(a[vertex], b[vertex]));
    }
    return most;
}

/// The exhibit with its broken half edited.
StagedExhibit after(StagedExhibit shown, const std::function<void(Weights&, const Body&)>& edit) {
    Weights weights = *shown.weights.broken;
    edit(weights, *shown.body);
    shown.weights.broken = std::make_shared<const Weights>(std::move(weights));
    return shown;
}

/// The share of the broken half's displacement that is left after the edit, summed over the displaced skin.
float left_after(std::string_view id, const std::function<void(Weights&, const Body&)>& edit) {
    const StagedExhibit& shown = staged(id);
    const std::vector<Vec3> fixed = shown.posed(Half::fixed, 1);
    const auto error = [&](const std::vector<Vec3>& broken) {
        float sum = 0;
        for (const VertexId vertex : shown.displaced) {
            sum += distance(broken[vertex], fixed[vertex]);
        }
        return sum;
    };
    return error(after(shown, edit).posed(Half::broken, 1)) / error(shown.posed(Half::broken, 1));
}

/// For each vertex that the twisting bone has a real part in: its share, and how much of its distance from
/// that bone it keeps.
std::vector<std::pair<float, float>> girths(const StagedExhibit& shown, Half half) {
    const Turn turn = shown.turns.front();
    const Joint& joint = shown.body->skeleton[turn.joint];
    const auto radius = [&](Vec3 place) {
        return length(cross(place - joint.head, joint.motion(turn.axis).axis));
    };
    const std::vector<bool> carried = carried_by(shown.body->skeleton, turn.joint);
    const std::vector<Vec3> posed = shown.posed(half, 1);
    std::vector<std::pair<float, float>> found;
    for (VertexId vertex = 0; vertex < posed.size(); ++vertex) {
        if (const float share = carried_share((*shown.weights[half])[vertex], carried);
            share > 0.01F && share < 0.99F) {
            found.emplace_back(share, radius(posed[vertex]) / radius(shown.body->mesh.positions[vertex]));
        }
    }
    return found;
}

float least_kept(const std::vector<std::pair<float, float>>& found) {
    return std::ranges::min(found, {}, &std::pair<float, float>::second).second;
}

const std::string tube_exhibit = R"([[exhibit]]
id = "hinge"
title = "A hinge"
model = "builtin:tube"
pose = [{ joint = "upper", degrees = 90 }]
camera = { target = [0, 0.5, 0], distance = 2 }
motion = "Bend it"
symptom = "It folds."
reveal = "Here."
cause = "No blend."
check = "Bend it."
fix = "Smooth."
broken = { label = "Hard", faults = [{ kind = "pinch", joint = "upper" }] }
fixed = { label = "Soft" }
)";

/// What reading and staging that gallery file throws. Empty if nothing.
std::string refusal_of(const std::string& text) {
    const TempDir folder;
    write_text(folder / "gallery.toml", text);
    try {
        const std::array packs{Pack{.folder = folder.path(), .gallery = folder / "gallery.toml"}};
        Task task;
        ExhibitStager().stage(read_exhibits(packs).at(0), task);
    } catch (const InputError& error) {
        const std::string message = error.what();
        return message.substr(message.find("gallery.toml"));
    }
    return "";
}

std::string changed(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

} // namespace

TEST_CASE(
    "the gallery has an exhibit for each kind of fault, with that kind's gate, and one judged at rest") {
    CHECK(gallery().size() == all_fault_kinds.size() + 1);
    for (const FaultKind kind : all_fault_kinds) {
        CAPTURE(name_of(kind));
        CHECK(staged(name_of(kind)).exhibit.gate == gate_for(kind));
    }
    CHECK(staged("judged_at_rest").body == staged("bleed").body);
}

TEST_CASE("every exhibit leads to a lesson of the course") {
    const Pack pack = read_pack(WEIGHTROOM_SOURCE_DIR "/lessons/skinning");
    for (const StagedExhibit& shown : gallery()) {
        CAPTURE(shown.exhibit.id);
        CHECK(std::ranges::count(pack.lessons, shown.exhibit.lesson, &Lesson::id) == 1);
    }
}

TEST_CASE("the diagnosis finds each exhibit's fault on its broken half, and none on its fixed half") {
    for (const FaultKind kind : all_fault_kinds) {
        if (kind != FaultKind::volume_loss) { // Its halves have the same weights: see below.
            CAPTURE(name_of(kind));
            CHECK(faults_in(staged(name_of(kind)), Half::broken).contains(kind));
            CHECK(faults_in(staged(name_of(kind)), Half::fixed).empty());
        }
    }
    const StagedExhibit& several = staged("judged_at_rest");
    CHECK(std::ranges::includes(faults_in(several, Half::broken),
                                std::set{FaultKind::pinch, FaultKind::bleed, FaultKind::unweighted}));
    CHECK(faults_in(several, Half::fixed).empty());
}

TEST_CASE("each exhibit's fault moves skin that its camera frames by a fortieth of the picture or more") {
    for (const StagedExhibit& shown : gallery()) {
        CAPTURE(shown.exhibit.id);
        const std::vector<Vec3> broken = shown.posed(Half::broken, 1);
        const std::vector<Vec3> fixed = shown.posed(Half::fixed, 1);
        float farthest = 0;
        for (const VertexId vertex : shown.displaced) {
            const ViewPoint wrong = project(shown.exhibit.camera, broken[vertex], 1).value();
            const ViewPoint right = project(shown.exhibit.camera, fixed[vertex], 1).value();
            if (std::max(std::abs(wrong.x), std::abs(wrong.y)) < 1) {
                farthest = worse_of(farthest, std::hypot(wrong.x - right.x, wrong.y - right.y) / 2);
            }
        }
        CHECK(farthest > 1.0F / 40);
    }
}

TEST_CASE("every exhibit is flawless at rest, but for bad sums under raw weights") {
    for (const StagedExhibit& shown : gallery()) {
        CAPTURE(shown.exhibit.id);
        const bool flawless =
            farthest_apart(shown.posed(Half::broken, 0), shown.body->mesh.positions) < 1e-5F;
        CHECK(flawless == (shown.exhibit.id != "not_normalized"));
    }
}

TEST_CASE("the candy wrapper keeps cos(θ/2) of its radius, and dual quaternions keep all of it") {
    const StagedExhibit& wrapper = staged("volume_loss");
    REQUIRE(*wrapper.weights.broken == *wrapper.weights.fixed);
    CHECK(least_kept(girths(wrapper, Half::broken)) ==
          doctest::Approx(std::cos(to_radians(wrapper.turns.front().degrees / 2))).epsilon(0.01));
    CHECK(least_kept(girths(wrapper, Half::fixed)) == doctest::Approx(1).epsilon(0.001));
    CHECK(audit_weights(*wrapper.weights.broken, wrapper.body->surface, wrapper.body->symmetry, 4).clean());
}

TEST_CASE("smoothing the candy wrapper only makes its neck longer") {
    const StagedExhibit& wrapper = staged("volume_loss");
    const auto before = girths(wrapper, Half::broken);
    const auto smoothed = girths(
        after(wrapper, [](Weights& weights, const Body& body) { smooth_weights(weights, body.surface, 30); }),
        Half::broken);
    const auto thin = [](const auto& found) {
        return std::ranges::count_if(found, [](auto entry) { return entry.second < 0.5F; });
    };
    CHECK(least_kept(smoothed) < 0.1F);
    CHECK(thin(smoothed) > thin(before));
}

TEST_CASE(
    "bad sums are hidden by a tool that normalises, and move skin 5 % of the way to the origin otherwise") {
    StagedExhibit sums = staged("not_normalized");
    const std::vector<Vec3> rest = sums.posed(Half::broken, 0);
    REQUIRE_FALSE(sums.displaced.empty());
    for (const VertexId vertex : sums.displaced) {
        REQUIRE(distance(rest[vertex], sums.body->mesh.positions[vertex] * 0.95F) < 1e-5F);
    }
    sums.exhibit.halves.broken.skinning.use = WeightUse::normalized;
    CHECK(farthest_apart(sums.posed(Half::broken, 1), sums.posed(Half::fixed, 1)) < 1e-5F);
}

TEST_CASE("the fix that an exhibit names brings its broken half toward its fixed half") {
    const auto normalise = [](Weights& weights, const Body&) { normalize_weights(weights); };
    const auto mirror = [](MirrorFrom from) {
        return [from](Weights& weights, const Body& body) {
            mirror_weights(weights, body.surface, body.skeleton, body.symmetry, from);
        };
    };
    CHECK(left_after("not_normalized", normalise) < 0.001F);
    CHECK(left_after("asymmetric", mirror(MirrorFrom::negative_x)) < 0.001F);
    CHECK(left_after("unweighted", [](Weights& weights, const Body& body) {
              fill_unweighted(weights, body.surface, body.skeleton);
          }) < 0.01F);
    CHECK(left_after("bleed", [](Weights& weights, const Body& body) {
              for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
                  if (body.mesh.positions[vertex].x < 0) {
                      set_weight(weights[vertex], find_joint(body.skeleton, "shin.L"), 0);
                  }
              }
          }) < 0.01F);
    CHECK(left_after("torn_seam", [](Weights& weights, const Body& body) {
              weld_seam_weights(weights, body.surface);
          }) < 0.5F);
    CHECK(left_after("pinch", [](Weights& weights, const Body& body) {
              smooth_weights(weights, body.surface, 20,
                             around_joint(body, find_joint(body.skeleton, "upperarm.L")));
          }) < 0.5F);
    CHECK(left_after("too_many_influences", [](Weights& weights, const Body&) {
              clean_weights(weights, 0.1F);
              limit_influences(weights, 4);
              normalize_weights(weights);
          }) < 0.5F);

    // And what it says will not help, does not.
    CHECK(left_after("unweighted", normalise) == doctest::Approx(1));
    CHECK(left_after("asymmetric", mirror(MirrorFrom::positive_x)) == doctest::Approx(1));
    CHECK(left_after("bleed", [](Weights& weights, const Body& body) {
              smooth_weights(weights, body.surface, 10);
          }) > 0.8F);
}

TEST_CASE("a mistake in a gallery file is refused with its line") {
    CHECK(refusal_of(tube_exhibit).empty());
    const std::vector<std::pair<std::string, std::string>> cases{
        {changed(tube_exhibit, "cause", "cuase"), "gallery.toml, line 10: \"cause\" is missing"},
        {changed(tube_exhibit, "90", "270"), "gallery.toml, line 5: \"degrees\" must be from -180 to 180"},
        {changed(tube_exhibit, "hinge", "a hinge"), "gallery.toml, line 2: \"id\" must be"},
        {changed(tube_exhibit, "\"Soft\"", R"("Soft", method = "dq")"),
         "gallery.toml, line 14: \"method\" must be"},
        {changed(tube_exhibit, "builtin:tube", "../tube.glb"),
         "gallery.toml, line 4: \"model\" must be a path inside"},
        {changed(tube_exhibit, "upper", "uper"), "gallery.toml, line 1: "},
        {tube_exhibit + tube_exhibit, "gallery.toml, line 15: an exhibit above has the id"}};
    for (const auto& [text, expected] : cases) {
        CHECK(refusal_of(text).substr(0, expected.size()) == expected);
    }
    CHECK(read_exhibits(std::array{Pack{}}).empty());
}

} // namespace weightroom::test
