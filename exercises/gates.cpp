#include "exercises/gates.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "engine/diagnose/audit.h"
#include "engine/diagnose/diagnose.h"
#include "engine/text.h"
#include "exercises/guards.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

/// A bleed that has been smeared into a slope no longer looks like one to the diagnosis, and drags just the
/// same. So a known bleed stays open wherever this much of its weight is left, or it still strays by this
/// many times what the eye can catch.
constexpr float leftover_weight = 0.12F;
constexpr float leftover_showing = 3;

/// The faults to mend, and half a limb's radius around them.
Region mending_area(const Attempt& attempt) {
    const Body& body = attempt.body();
    Region area(body.surface.size());
    float reach = 0;
    for (const Finding* fault : faults_to_mend(attempt)) {
        for (const PointId point : fault->points) {
            area[point] = true;
            reach = std::max(reach, body.territory.radii[body.territory.home(point)] / 2);
        }
    }
    return grown(body.surface, area, reach);
}

/// The region without what the learner has marked as deliberate for the gate.
Region excused(Region region, const Attempt& attempt, GateKind gate) {
    for (const Deliberate& mark : attempt.record().deliberate) {
        for (const PointId point : mark.points) {
            region[point] = region[point] && mark.gate != gate;
        }
    }
    return region;
}

Finding leftover_of(Finding bleed, const Body& body, const Weights& weights) {
    const std::vector<Affine> matrices = skinning_matrices(body.skeleton, pose_of(bleed.worst));
    std::erase_if(bleed.points, [&](PointId point) {
        const Finding here{.kind = bleed.kind, .joint = bleed.joint, .points = {point}};
        return weight_of(point_weights(body.surface, weights, point), bleed.joint) < leftover_weight &&
               showing(here, body, weights, matrices) < leftover_showing;
    });
    bleed.why = fmt::format("{} still drags {} that it should leave alone.", body.skeleton[bleed.joint].name,
                            vertices_counted(vertices_of(body.surface, bleed.points).size()));
    return bleed;
}

std::vector<Finding> open_among(std::vector<Finding> findings, const Attempt& attempt, const Weights& weights,
                                const Region& area) {
    const Body& body = attempt.body();
    const bool own_model = attempt.lesson().needs_model();
    std::vector<Finding> open;
    for (Finding& finding : findings) {
        const Region counts = excused(area, attempt, gate_for(finding.kind));
        const bool anywhere = finding.kind == FaultKind::unweighted && !own_model;
        const auto inside = [&](PointId point) { return counts[point]; };
        if (finding.severity != Severity::fault ||
            (!anywhere && std::none_of(finding.points.begin(), finding.points.end(), inside))) {
            continue;
        }
        if (own_model) {
            std::erase_if(finding.points, std::not_fn(inside));
        }
        open.push_back(std::move(finding));
    }
    for (const Finding* known : faults_to_mend(attempt)) {
        if (known->kind == FaultKind::bleed && is_new(*known, open)) {
            if (Finding left = leftover_of(*known, body, weights);
                !left.points.empty() && is_new(left, open)) {
                open.push_back(std::move(left));
            }
        }
    }
    return open;
}

/// Gathers what the gates need, once.
class Inspection {
public:
    explicit Inspection(const Attempt& attempt)
        : attempt_(attempt),
          body_(attempt.body()),
          weights_(attempt.bench().weights()),
          area_(mending_area(attempt)),
          findings_(diagnose(body_, weights_)),
          open_(open_among(findings_, attempt, weights_, area_)),
          audit_(audit_weights(weights_, body_.surface, body_.symmetry, attempt.record().limit)) {}

    Gate smooth() const {
        Gate gate = first_open(GateKind::smooth);
        return gate.holds
                   ? failing_at(
                         GateKind::smooth, collapsed_points(attempt_),
                         "The blend is so wide that the limb loses its bulk at {}. Undo some smoothing.")
                   : gate;
    }

    Gate weighted() const { return first_open(GateKind::weighted); }

    Gate tidy() const {
        const int limit = attempt_.record().limit;
        const Gate over =
            failing_at(GateKind::tidy, audited(audit_.over_limit),
                       fmt::format("More than {0} influences on {{}}. Limit to {0}, then normalise.", limit));
        return over.holds ? failing_at(GateKind::tidy, audited(audit_.not_normalized),
                                       "The weights do not sum to 1 on {}. Normalise.")
                          : over;
    }

    Gate symmetric() const {
        return failing_at(GateKind::symmetric, audited(audit_.asymmetric),
                          "The two sides disagree at {}. Mirror from the side that you mended.");
    }

    Gate follows() const {
        return failing_at(GateKind::follows, slack_points(attempt_),
                          "The limb no longer carries {} of its own. Undo the edit that took their weight.");
    }

    Gate no_worse() const {
        std::vector<Finding> known;
        for (const KeyFault& entry : attempt_.record().key) {
            known.push_back(entry.finding);
        }
        const Region counts = excused(Region(body_.surface.size(), true), attempt_, GateKind::no_worse);
        for (const Finding& finding : findings_) {
            const auto& points = finding.points;
            if (finding.severity == Severity::fault && is_new(finding, known) && is_new(finding, open_) &&
                std::any_of(points.begin(), points.end(), [&](PointId point) { return counts[point]; })) {
                return {GateKind::no_worse, false,
                        fmt::format("This is new. {} Undo, or mend it.", finding.why), "",
                        sight_of(body_, weights_, finding)};
            }
        }
        return failing_at(
            GateKind::no_worse, loosened_points(attempt_, area_),
            "Away from the fault, the skin has come loose from its bone at {}. Undo the edit that did it.");
    }

private:
    /// Leads with the side that the lesson poses, which is where the learner is looking.
    Gate first_open(GateKind kind) const {
        const std::vector<Affine> posed = skinning_matrices(body_.skeleton, attempt_.worst_pose());
        std::vector<Finding> faults;
        std::copy_if(open_.begin(), open_.end(), std::back_inserter(faults),
                     [&](const Finding& finding) { return gate_for(finding.kind) == kind; });
        if (faults.empty()) {
            return {kind};
        }
        const auto elsewhere = std::stable_partition(
            faults.begin(), faults.end(),
            [&](const Finding& finding) { return showing(finding, body_, weights_, posed) >= 1; });
        Finding first = faults.front();
        if (elsewhere != faults.begin()) {
            first.worst = attempt_.worst_turn();
        }
        const bool only_mirror =
            !attempt_.lesson().needs_model() && elsewhere == faults.begin() &&
            std::any_of(audit_.asymmetric.begin(), audit_.asymmetric.end(),
                        [&](VertexId vertex) { return area_[body_.surface.point_of[vertex]]; });
        if (only_mirror) {
            const bool on_left = body_.surface.points[first.points.front()].x > body_.symmetry.plane_x;
            first.why = fmt::format("This side is done, and the character's {} still has the same fault.",
                                    on_left ? "left" : "right");
            first.fix = on_left ? "Mirror right to left." : "Mirror left to right.";
        }
        return {kind, false, fmt::format("{} {}", first.why, first.fix), "",
                sight_of(body_, weights_, first)};
    }

    /// A lesson's character is held to the audit all over; a learner's own, only around the chosen fault.
    std::vector<PointId> audited(const std::vector<VertexId>& vertices) const {
        Region listed(body_.surface.size());
        for (const VertexId vertex : vertices) {
            const PointId point = body_.surface.point_of[vertex];
            listed[point] = area_[point] || !attempt_.lesson().needs_model();
        }
        return points_of(listed);
    }

    /// Holds if there are no points. `detail` has a {} for how many there are.
    Gate failing_at(GateKind kind, const std::vector<PointId>& points, const std::string& detail) const {
        const Region region = excused(region_of(body_.surface, points), attempt_, kind);
        const auto patches = patches_of(body_.surface, region);
        if (patches.empty()) {
            return {kind};
        }
        const auto largest = std::max_element(
            patches.begin(), patches.end(), [](const auto& a, const auto& b) { return a.size() < b.size(); });
        Sight sight = sight_of(body_, weights_, *largest, attempt_.worst_pose());
        sight.vertices = vertices_of(body_.surface, points_of(region));
        return {kind, false, fmt::format(fmt::runtime(detail), vertices_counted(sight.vertices.size())), "",
                sight};
    }

    const Attempt& attempt_;
    const Body& body_;
    const Weights& weights_;
    Region area_;
    std::vector<Finding> findings_;
    std::vector<Finding> open_;
    Audit audit_;
};

} // namespace

std::vector<const Finding*> faults_to_mend(const Attempt& attempt) {
    const Record& record = attempt.record();
    std::vector<const Finding*> faults;
    for (std::size_t index = 0; index < record.key.size(); ++index) {
        const bool chosen = !attempt.lesson().needs_model() || index == record.focus.value_or(0);
        if (chosen && record.key[index].finding.severity == Severity::fault) {
            faults.push_back(&record.key[index].finding);
        }
    }
    return faults;
}

std::vector<Finding> open_faults(const Attempt& attempt, const Weights& weights) {
    return open_among(diagnose(attempt.body(), weights), attempt, weights, mending_area(attempt));
}

std::vector<Gate> check_gates(const Attempt& attempt) {
    const Inspection look(attempt);
    return {look.smooth(), look.weighted(), look.tidy(), look.symmetric(), look.follows(), look.no_worse()};
}

} // namespace weightroom
