#include "app/screens/sandbox/examiner.h"

#include "engine/diagnose/diagnose.h"
#include "exercises/rigging/rigging.h"

namespace weightroom {

bool Examiner::pursue(const Sandbox& sandbox, int limit) {
    // The last findings stay up while new ones are sought, unless they name joints that may have gone.
    if (const JointId joints = sandbox.bench().body().skeleton.size();
        std::exchange(joints_, joints) > joints) {
        checker_.forget();
    }
    const auto examine = [limit](const Sandbox& work, Task& task) {
        const Workbench& bench = work.bench();
        const Model* with_clips = bench.rigging().file_joints ? &work.model() : nullptr;
        return diagnose(bench.body(), bench.weights(), {limit, with_clips, &bench.backend()}, task);
    };
    const bool fresh =
        paused_.empty() && checker_.pursue({sandbox.bench().shared_weights(), limit}, sandbox, examine);
    if (!checker_.trouble().empty()) {
        pause("The diagnosis failed: " + checker_.trouble());
    }
    return fresh;
}

void Examiner::pause(std::string reason) {
    checker_.forget();
    paused_ = std::move(reason);
}

std::optional<float> Examiner::share() const {
    return paused_.empty() && checker_.working() ? std::optional(checker_.share()) : std::nullopt;
}

} // namespace weightroom
