#pragma once

// A workbench on a small tube, as the Sandbox sets one up, and short ways to work any workbench.

#include "exercises/editing.h"
#include "exercises/rigging/posture.h"
#include "tests/support/tube.h"

namespace weightroom::test {

inline Workbench bench_of(const Rig& rig) {
    Task task;
    Workbench bench(std::make_shared<const Body>(make_body(rig.mesh, rig.skeleton, task)));
    bench.start_from(rig.weights);
    bench.set_leaves_short_sums(false);
    return bench;
}

inline Outcome perform_any(Workbench& bench, const Action& action) {
    return std::visit(
        [&]<typename Kind>(const Kind& kind) {
            if constexpr (BenchAction<Kind>) {
                return perform(bench, kind);
            } else {
                return refusal("This Action needs more than a workbench.");
            }
        },
        action);
}

inline Outcome perform_json(Workbench& bench, std::string_view json) {
    return perform_any(bench, parse_action(json, bench.body().mesh, bench.body().skeleton));
}

/// Where the bench's pose, with its constraints solved, puts that joint.
inline Vec3 posed_head(const Workbench& bench, std::string_view name) {
    const JointId joint = find_joint(bench.body().skeleton, name);
    return transform_point(posture_of(bench, bench.pose()).matrices[joint],
                           bench.body().skeleton[joint].head);
}

} // namespace weightroom::test
