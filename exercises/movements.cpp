// The movements that an attempt tests, and how far each has been taken.

#include "exercises/movements.h"

#include <algorithm>

#include "engine/diagnose/diagnose.h"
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
    // Either side of the body will do, unless the lesson asks for both.
    const auto twin = body().symmetry.joint_twin[turn.joint];
    const bool either = std::ranges::count(turns_, twin, &Turn::joint) == 0;
    float share = 0;
    for (const Travel& t : record_.travel) {
        if (t.axis == turn.axis && turn.degrees != 0 &&
            (t.joint == turn.joint || (either && t.joint == twin))) {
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
    return camera_for(*this, movement().value_or(Turn{}));
}

float Attempt::brush_radius() const {
    constexpr float limb_radii = 1.2F;
    return turns_.empty() ? usual_brush_share * body().surface.extent
                          : limb_radii * body().territory.radii[movement()->joint];
}

float Attempt::nearness_to_worst(const Pose& pose) const {
    const std::vector<const Finding*> faults = faults_to_mend(*this);
    const auto shown_by = [&](const Pose& tried, const Finding& fault) {
        return plainness(fault, body(), bench_.starting_weights(), {tried});
    };
    float here = 0;
    float at_worst = 0;
    for (const Finding* fault : faults) {
        if (const float most = shown_by(pose_of(fault->worst), *fault); most > 0) {
            here += std::min(shown_by(pose, *fault) / most, 1.0F);
            at_worst += fault->worst == worst_turn() ? 1.0F : 0.0F;
        }
    }
    // Where no pose shows anything, one is as good as another.
    return at_worst > 0 ? std::min(here / at_worst, 1.0F) : faults.empty() ? 0.0F : 1.0F;
}

Turn Attempt::worst_turn() const {
    if (turns_.size() > 1 && record_.before && record_.before->measure.worst) {
        return *record_.before->measure.worst;
    }
    if (record_.focus) {
        return record_.key[*record_.focus].finding.worst;
    }
    return movement().value_or(Turn{});
}

Pose Attempt::worst_pose() const {
    return pose_of(worst_turn());
}

std::string movement_title(const Attempt& attempt, const Turn& turn) {
    const Body& body = attempt.body();
    const auto label = [&](const Turn& one) { return body.skeleton[one.joint].motion(one.axis).label; };
    if (std::ranges::count(attempt.movements(), label(turn), label) < 2) {
        return label(turn);
    }
    const Joint& joint = body.skeleton[turn.joint];
    const bool paired = std::ranges::any_of(attempt.movements(), [&](const Turn& other) {
        return other.joint != turn.joint && body.symmetry.joint_twin[other.joint] == turn.joint;
    });
    return label(turn) + ", " +
           (!paired                              ? joint.name
            : body.symmetry.side(joint.head) > 0 ? "left"
                                                 : "right");
}

std::optional<float> before_picture_shortfall(const Attempt& attempt) {
    /// Nearer than this to the worst pose, going there would show the learner nothing new.
    constexpr float as_good_as_worst = 0.98F;
    const Shot& before = *attempt.record().before;
    const bool several = attempt.movements().size() > 1;
    const bool looks_away = before.camera != camera_for(attempt, attempt.worst_turn()) &&
                            std::ranges::any_of(attempt.movements(), [&](const Turn& turn) {
                                return before.camera == camera_for(attempt, turn);
                            });
    // Among several movements, the worst is the one that the after picture's reply will name.
    const float nearness = several ? static_cast<float>(before.measure.faulty_vertices) /
                                         std::max(1.0F, static_cast<float>(before.measure.faulty_at_worst))
                                   : attempt.nearness_to_worst(before.pose);
    return looks_away || nearness < as_good_as_worst ? std::optional(nearness) : std::nullopt;
}

Camera camera_for(const Attempt& attempt, const Turn& turn) {
    const std::vector<Movement>& given = attempt.lesson().variant(attempt.seed()).movements;
    const std::vector<Turn>& turns = attempt.movements();
    const auto index = static_cast<std::size_t>(std::ranges::find(turns, turn) - turns.begin());
    const auto camera = index < given.size() ? given[index].camera : std::nullopt;
    return camera ? *camera : whole_view(attempt.body());
}

Pose swept(const Attempt& attempt, Pose pose, const Turn& turn) {
    for (const Turn& other : attempt.movements()) {
        if (other.joint == turn.joint || attempt.body().symmetry.joint_twin[other.joint] != turn.joint) {
            pose.set(other.joint, other.axis, 0);
        }
    }
    pose.set(turn.joint, turn.axis, turn.degrees);
    return pose;
}

std::optional<Turn> movement_showing(const Attempt& attempt, const Weights& weights, const Finding& finding) {
    std::optional<Turn> best;
    float most = 0;
    for (const Turn& turn : attempt.movements()) {
        if (const float plain = plainness(finding, attempt.body(), weights, {pose_of(turn)});
            plain >= 1 && plain > most) {
            most = plain;
            best = turn;
        }
    }
    return best;
}

} // namespace weightroom
