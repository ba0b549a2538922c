// The movements that an attempt tests, and how far each has been taken.

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "exercises/attempt.h"
#include "exercises/editing.h"
#include "exercises/mending.h"
#include "exercises/sights.h"

namespace weightroom {

std::optional<Turn> Attempt::movement() const {
    const std::vector<const Finding*> faults = faults_to_mend(*this);
    if (!turns_.empty()) {
        return turns_[record_.movement % turns_.size()];
    }
    return faults.empty() ? std::nullopt : std::optional(faults.front()->worst);
}

float Attempt::range_covered(const Turn& turn) const {
    float share = 0;
    for (const Travel& t : record_.travel) {
        // Either side of the body will do.
        if (t.axis == turn.axis && turn.degrees != 0 &&
            (t.joint == turn.joint || body().symmetry.joint_twin[t.joint] == turn.joint)) {
            share = std::max(share, (turn.degrees > 0 ? t.most : t.least) / turn.degrees);
        }
    }
    return std::min(share, 1.0F);
}

float Attempt::range_covered() const {
    float share = turns_.empty() ? 0 : 1;
    for (const Turn& turn : turns_) {
        share = std::min(share, range_covered(turn));
    }
    for (const KeyFault& entry : record_.key) {
        if (turns_.empty() && entry.finding.severity == Severity::fault) {
            share = std::max(share, range_covered(entry.finding.worst));
        }
    }
    return share;
}

Camera Attempt::opening_camera() const {
    const std::vector<Movement>& given = lesson_->variant(seed_).movements;
    const auto camera = given.empty() ? std::nullopt : given[record_.movement % given.size()].camera;
    return camera ? *camera : whole_view(body());
}

float Attempt::brush_radius() const {
    return turns_.empty() ? usual_brush_share * body().surface.extent
                          : 1.2F * body().territory.radii[movement()->joint];
}

float Attempt::nearness_to_worst(const Pose& pose) const {
    const std::vector<const Finding*> faults = faults_to_mend(*this);
    const auto shown_by = [&](const Pose& tried, const Finding& fault) {
        return showing(fault, body(), bench_.starting_weights(), skinning_matrices(body().skeleton, tried));
    };
    float here = 0;
    float at_worst = 0;
    for (const Finding* fault : faults) {
        if (const float most = shown_by(pose_of(fault->worst), *fault); most > 0) {
            here += std::min(shown_by(pose, *fault) / most, 1.0F);
            at_worst += fault->worst == worst_turn() ? 1.0F : 0.0F;
        }
    }
    return at_worst > 0 ? std::min(here / at_worst, 1.0F) : 0;
}

Turn Attempt::worst_turn() const {
    if (record_.focus) {
        return record_.key[*record_.focus].finding.worst;
    }
    return movement().value_or(Turn{});
}

Pose Attempt::worst_pose() const {
    return pose_of(worst_turn());
}

} // namespace weightroom
