#include "exercises/drill_round.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "assets/characters/characters.h"
#include "engine/diagnose/audit.h"
#include "engine/diagnose/diagnose.h"
#include "engine/diagnose/viewpoint.h"
#include "engine/error.h"
#include "exercises/drill_glimpse.h"
#include "exercises/drill_replies.h"
#include "exercises/sandbox.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"
#include "tests/support/worse.h"

using namespace weightroom;
using namespace weightroom::drill;
using namespace weightroom::test;

namespace {

Subject subject_of(const Rig& rig) {
    Task task;
    return make_subject(make_body(rig.mesh, rig.skeleton, task), rig.weights, task);
}

const Subject& human() {
    static const Subject subject = subject_of(make_character(Character::human));
    return subject;
}

/// The kinds that counting finds.
std::set<FaultKind> audited(const Subject& subject, const Weights& weights) {
    const Audit audit =
        audit_weights(weights, subject.body->surface, subject.body->symmetry, influence_limit);
    std::set<FaultKind> kinds;
    for (const auto& [kind, list] : {std::pair(FaultKind::unweighted, &audit.unweighted),
                                     std::pair(FaultKind::too_many_influences, &audit.over_limit),
                                     std::pair(FaultKind::not_normalized, &audit.not_normalized),
                                     std::pair(FaultKind::asymmetric, &audit.asymmetric),
                                     std::pair(FaultKind::torn_seam, &audit.torn_seam)}) {
        if (!list->empty()) {
            kinds.insert(kind);
        }
    }
    return kinds;
}

/// By the diagnosis's measures and by rays, neither of which chose the round.
void check_fair(const Subject& subject, const Round& round) {
    const Body& body = *subject.body;
    const FaultKind kind = round.order.kind;
    INFO(label_title(round.order.truth()), " in ", movement_title(subject, round));
    const bool has_a_view = !round.order.sound && view_for(kind) != View::shaded;
    CHECK(audited(subject, weights_for_views(subject, round)) ==
          (has_a_view ? std::set{kind} : std::set<FaultKind>{}));
    if (round.order.sound) {
        CHECK(*round.weights == *subject.weights);
        return;
    }
    Finding finding{.kind = kind, .joint = round.joint};
    for (const VertexId vertex : round.place) {
        finding.points.push_back(body.surface.point_of[vertex]);
    }
    CHECK(std::ranges::any_of(finding.points, [&](const PointId& point) {
        return !points_in_view(body.surface, body.surface.points, {&point, 1}, round.camera).empty();
    }));
    if (has_a_view) {
        CHECK(audited(subject, *round.weights) == std::set{kind});
        return;
    }
    const std::vector<Affine> matrices = skinning_matrices(body.skeleton, pose_of(round.turn));
    const float shown = showing(finding, body, *round.weights, matrices);
    if (kind == FaultKind::pinch) {
        // Its measure is a mean over the line of the crease, and the place has a wide fringe. So take the
        // worst of it.
        const auto worst = [&](const Weights& weights) {
            float most = 0;
            for (const PointId point : finding.points) {
                most = worse_of(most, showing({.kind = kind, .points = {point}}, body, weights, matrices));
            }
            return most;
        };
        CHECK(worst(*round.weights) >= std::max(1.0F, 1.5F * worst(*subject.weights)));
    } else {
        CHECK(shown >= 1);
    }
    CHECK(audited(subject, *round.weights).contains(kind) ==
          (kind == FaultKind::unweighted || kind == FaultKind::torn_seam));
}

} // namespace

TEST_CASE("a glimpse measures the share of the picture that geometry gives") {
    Task task;
    const Rig tube = make_tube();
    const Body body = make_body(tube.mesh, tube.skeleton, task);
    const Camera camera{.distance = 2};
    const std::vector<bool> all(tube.weights.size(), true);
    const Glimpse still(body, body.mesh.positions, camera);
    // The tube crosses the whole picture, of which a twelfth on each side is rim.
    const double height = std::tan(std::asin(tube_radius / 2)) / std::tan(to_radians(15));
    CHECK(still.share_on(all) == doctest::Approx(height * 5 / 6).scale(0).epsilon(0.04));
    CHECK(still.share_unlike(still) == 0);

    std::vector<Vec3> lifted = body.mesh.positions;
    std::vector<Vec3> inside_out = body.mesh.positions;
    for (VertexId vertex = 0; vertex < lifted.size(); ++vertex) {
        lifted[vertex].y += 0.3F;
        inside_out[vertex].z *= -1;
    }
    CHECK(Glimpse(body, lifted, camera).share_unlike(still) ==
          doctest::Approx(2 * height * 5 / 6).scale(0).epsilon(0.04));
    CHECK(Glimpse(body, lifted, camera).share_reversed(still) == 0);
    CHECK(Glimpse(body, inside_out, camera).share_opened(still, all) == 0); // Reversed, but no deeper.
    CHECK(Glimpse(body, inside_out, camera).share_reversed(still) ==
          doctest::Approx(height * 5 / 6).scale(0).epsilon(0.04));
}

TEST_CASE("both checks are fair in every round, and put each kind at different joints") {
    Task task;
    const Subject& subject = human();
    CHECK(audited(subject, *subject.weights).empty());
    std::map<FaultKind, JointId> before;
    for (const int sitting : {1, 2}) {
        for (std::size_t index = 0; index < 10; ++index) {
            const Round round = check_round(subject, sitting, index, task);
            CHECK(round.order.truth() == check_orders(sitting)[index].truth());
            check_fair(subject, round);
            const JointId joint =
                std::min(round.turn.joint, subject.body->symmetry.joint_twin[round.turn.joint].value());
            if (!round.order.sound && !before.try_emplace(round.order.kind, joint).second) {
                CHECK(before[round.order.kind] != joint);
            }
        }
    }
}

TEST_CASE("the human has a fair round of every kind at the first level and the last") {
    Task task;
    for (const FaultKind kind : all_fault_kinds) {
        for (const Strength strength : {Strength::strong, Strength::faint}) {
            const auto round = make_round(human(), {kind, strength, 7}, task);
            REQUIRE_MESSAGE(round, name_of(kind), " ", name_of(strength));
            check_fair(human(), *round);
        }
    }
}

TEST_CASE("a sound round has the very movement and camera of a faulty one") {
    Task task;
    for (const FaultKind kind : {FaultKind::volume_loss, FaultKind::unweighted, FaultKind::not_normalized}) {
        const Round faulty = make_round(human(), {kind, Strength::strong, 3}, task).value();
        const Round sound = make_round(human(), {kind, Strength::strong, 3, true}, task).value();
        CHECK(sound.turn == faulty.turn);
        CHECK(sound.camera == faulty.camera);
        CHECK(*sound.weights == *human().weights);
        CHECK(sound.method == sound.sound_method());
        CHECK((*faulty.weights != *sound.weights || faulty.method != sound.method));
    }
}

TEST_CASE("every wrong answer is told from the right one, and a pinch from the other pinch") {
    for (std::size_t truth = 0; truth < label_count; ++truth) {
        const Round round{
            {label_at(truth).value_or(FaultKind::bleed), Strength::strong, 0, !label_at(truth)}};
        std::set<std::string> replies;
        for (std::size_t said = 0; said < label_count; ++said) {
            CHECK((said == truth || replies.insert(how_to_tell(round, label_at(said))).second));
        }
        CHECK_FALSE(replies.contains(""));
    }
    for (const FaultKind kind : {FaultKind::pinch, FaultKind::volume_loss}) {
        CHECK(how_to_tell({{kind}}, FaultKind::pinch).starts_with("Two faults are called a pinch"));
    }
}

TEST_CASE("a model's own faults are tidied away, or their joints left out of the drills") {
    Task task;
    Rig rig = make_character(Character::human);
    const Body body = make_body(rig.mesh, rig.skeleton, task);
    const Weights by_point = welded_weights(human().body->surface, *human().weights);
    rig.weights = vertex_weights(body.surface, by_point);
    for (const FaultKind kind :
         {FaultKind::unweighted, FaultKind::too_many_influences, FaultKind::not_normalized}) {
        rig.weights = plant_fault(body, rig.weights, {kind, Strength::medium, 1}).value().weights;
    }
    // Tidying cannot mend a knee that is as hard as a hinge.
    const JointId knee = find_joint(body.skeleton, "shin.L");
    const std::vector<bool> shin = carried_by(body.skeleton, knee);
    for (Influences& row : rig.weights) {
        row = with_carried_share(row, shin, std::round(carried_share(row, shin)));
    }
    const Subject subject = make_subject(body, rig.weights, task);
    CHECK(audited(subject, *subject.weights).empty());
    const auto bends_fully = [&](const Turn& turn) { return turn.joint == knee && turn.degrees > 60; };
    CHECK(std::ranges::any_of(human().movements, bends_fully));
    CHECK(std::ranges::none_of(subject.movements, bends_fully));
}

TEST_CASE("a kind that a model has no place for is dropped, and a model with no movement is refused") {
    Task task;
    const Subject tube = subject_of(make_character(Character::tube));
    std::vector kinds{FaultKind::too_many_influences,
                      FaultKind::unweighted}; // It has too few joints for the first.
    for (Seed seed = 0; seed < 12; ++seed) {
        CHECK(next_round(tube, {}, kinds, seed, task).order.kind == FaultKind::unweighted);
    }
    CHECK(kinds == std::vector{FaultKind::unweighted});
    kinds = {FaultKind::too_many_influences};
    CHECK_THROWS_AS(next_round(tube, {}, kinds, 0, task), InputError);

    Rig rigid = make_character(Character::tube);
    rigid.weights = Weights(rigid.weights.size(), {{0, 1}});
    CHECK_THROWS_WITH_AS(subject_of(rigid), doctest::Contains("Sandbox"), InputError);
}

TEST_CASE("real models give fair rounds" * doctest::skip(no_corpus())) {
    for (const char* name : {"makehuman_game.glb", "Fox.glb", "kaykit_knight.glb", "webxr_hand_right.glb",
                             "m2m_spider.glb", "quaternius_character.fbx"}) {
        INFO(std::string(name));
        Task task;
        const Sandbox sandbox(
            std::make_shared<const Model>(read_any_model(*corpus_file(std::string("models/") + name))), task);
        const Subject subject = make_subject(sandbox.bench().body(), sandbox.bench().weights(), task);
        std::vector<FaultKind> kinds(all_fault_kinds.begin(), all_fault_kinds.end());
        for (Seed seed = 0; seed < 4; ++seed) {
            check_fair(subject, next_round(subject, {}, kinds, seed, task));
        }
    }
}
