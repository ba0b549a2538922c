#include <doctest/doctest.h>

#include "assets/characters/characters.h"
#include "engine/bind/bind.h"
#include "engine/diagnose/diagnose.h"
#include "engine/edit/smooth.h"
#include "engine/io/model.h"
#include "engine/parallel.h"
#include "engine/rig/anatomy.h"

namespace weightroom::test {
namespace {

struct Results {
    std::vector<Vec3> tips;
    std::vector<Weights> weights;
    std::vector<std::pair<std::string, float>> findings;
};

Results results_on(std::size_t threads, const Rig& rig) {
    Results results;
    with_threads(threads, [&] {
        REQUIRE(thread_count() == threads);
        Skeleton bare = rig.skeleton;
        for (Joint& joint : bare.joints) {
            joint.tips.clear();
        }
        infer_anatomy(bare, rig.mesh, std::vector<Affine>(bare.size()));
        for (const Joint& joint : bare.joints) {
            results.tips.insert(results.tips.end(), joint.tips.begin(), joint.tips.end());
        }
        Task task;
        const Body body = make_body(rig.mesh, rig.skeleton, task);
        for (const BindMethod method :
             {BindMethod::automatic, BindMethod::heat, BindMethod::voxel, BindMethod::envelope}) {
            results.weights.push_back(bind_skin(body, {method}, task));
        }
        smooth_weights(results.weights.front(), body.surface, 7);
        for (const Finding& finding : diagnose(body, results.weights.back(), {}, task)) {
            results.findings.emplace_back(finding.why, finding.rank);
        }
    });
    return results;
}

TEST_CASE("bones, binds, smoothing and the diagnosis are the same to the bit on any number of threads") {
    const Rig rig = make_character(Character::armoured);
    const Results alone = results_on(1, rig);
    REQUIRE(alone.findings.size() > 3);
    for (const std::size_t threads : {2, 7}) {
        const Results shared = results_on(threads, rig);
        CHECK(shared.tips == alone.tips);
        CHECK(shared.weights == alone.weights);
        CHECK(shared.findings == alone.findings);
    }
}

} // namespace
} // namespace weightroom::test
