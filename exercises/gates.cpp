#include "exercises/gates.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/audit.h"
#include "engine/diagnose/diagnose.h"
#include "engine/text.h"
#include "exercises/guards.h"
#include "exercises/movements.h"
#include "exercises/readings.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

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
        // A misplaced blend that has been mirrored lags too, and has a gate of its own to say why.
        return gate.holds && !lopsided()
                   ? failing_at(
                         GateKind::smooth, collapsed_points(attempt_),
                         "The blend is so wide that the limb loses its bulk at {}. Undo some smoothing.")
                   : gate;
    }

    Gate weighted() const { return first_open(GateKind::weighted); }

    Gate tidy() const {
        if (Gate known = first_open(GateKind::tidy); !known.holds) {
            return known;
        }
        const int limit = attempt_.record().limit;
        const Gate over =
            failing_at(GateKind::tidy, audited(audit_.over_limit),
                       fmt::format("More than {0} influences on {{}}. Limit to {0}, then normalise.", limit));
        return over.holds ? failing_at(GateKind::tidy, audited(audit_.not_normalized),
                                       "The weights do not sum to 1 on {}. Normalise.")
                          : over;
    }

    Gate symmetric() const {
        if (Gate known = first_open(GateKind::symmetric); !known.holds) {
            return known;
        }
        const std::vector<PointId> points = audited(audit_.asymmetric);
        if (!attempt_.lesson().needs_model() || points.empty()) {
            return failing_at(GateKind::symmetric, points,
                              "The two sides disagree at {}. Mirror from the side that you mended.");
        }
        return failing_at(
            GateKind::symmetric, points,
            fmt::format("The two sides disagree at {{}}. {} copies the untouched side over all of this one. "
                        "If they are meant to differ, mark it as deliberate.",
                        mirror_onto(points.front())));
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
                std::ranges::any_of(points, [&](PointId point) { return counts[point]; })) {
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
        std::vector<Finding> faults;
        std::copy_if(open_.begin(), open_.end(), std::back_inserter(faults),
                     [&](const Finding& finding) { return gate_for(finding.kind) == kind; });
        Region left(body_.surface.size());
        for (const Finding& fault : faults) {
            for (const PointId point : fault.points) {
                left[point] = true;
            }
        }
        if (faults.empty() || few_enough(kind, left)) {
            return {kind};
        }
        const bool any_shows =
            std::stable_partition(faults.begin(), faults.end(), [&](const Finding& finding) {
                return turn_showing(finding).has_value();
            }) != faults.begin();
        if (attempt_.movements().size() > 1) { // A movement of the spine shows both sides.
            std::stable_partition(faults.begin(), faults.end(),
                                  [&](const Finding& finding) { return on_posed_side(finding); });
        }
        Finding first = faults.front();
        first.worst = turn_showing(first).value_or(first.worst);
        const bool only_mirror = !attempt_.lesson().needs_model() && !any_shows && !own_view(first.kind) &&
                                 !lopsided() && mended_across(first) &&
                                 std::ranges::any_of(audit_.asymmetric, [&](VertexId vertex) {
                                     return area_[body_.surface.point_of[vertex]];
                                 });
        if (only_mirror) {
            first.why = "This side is done, and the other still has the same fault.";
            first.fix = mirror_onto(first.points.front()) + ".";
        }
        Gate gate{kind, false, fmt::format("{} {}", first.why, first.fix), "",
                  paintable_sight(body_, weights_, first)};
        if (faults.size() > 1 && !only_mirror) {
            gate.detail += fmt::format(" That is one of {} places.", faults.size());
        }
        for (const Finding& fault : faults) {
            gate.faulty_points += fault.points.size();
        }
        return gate;
    }

    bool on_posed_side(const Finding& finding) const {
        const bool right = on_right_side(attempt_);
        return std::ranges::any_of(finding.points, [&](PointId point) {
            return (body_.symmetry.side(body_.surface.points[point]) < 0) == right;
        });
    }

    /// Whether the lesson lets this much be left.
    bool few_enough(GateKind kind, const Region& left) const {
        const int allowed = is_guard(kind) ? 0 : attempt_.lesson().thresholds.leftover;
        return allowed > 0 && std::ssize(vertices_of(body_.surface, points_of(left))) <= allowed;
    }

    std::optional<Turn> turn_showing(const Finding& finding) const {
        if (attempt_.movements().size() > 1) {
            return movement_showing(attempt_, weights_, finding);
        }
        return plainness(finding, body_, weights_, {attempt_.worst_pose()}) >= 1
                   ? std::optional(attempt_.worst_turn())
                   : std::nullopt;
    }

    /// Whether one side is still a bad one to mirror from.
    bool lopsided() const { return std::ranges::count(open_, FaultKind::asymmetric, &Finding::kind) > 0; }

    /// Whether its mirror image is clear of it.
    bool mended_across(const Finding& fault) const {
        const auto twin = body_.symmetry.point_twin[fault.points[fault.points.size() / 2]];
        return std::ranges::none_of(open_, [&](const Finding& other) {
            return twin && other.kind == fault.kind && std::ranges::binary_search(other.points, *twin);
        });
    }

    std::string mirror_onto(PointId point) const {
        return std::string(title_of(body_.symmetry.side(body_.surface.points[point]) > 0
                                        ? MirrorFrom::negative_x
                                        : MirrorFrom::positive_x));
    }

    /// A sound character is held to the audit all over; any other, only around the faults to mend.
    std::vector<PointId> audited(const std::vector<VertexId>& vertices) const {
        Region listed(body_.surface.size());
        for (const VertexId vertex : vertices) {
            const PointId point = body_.surface.point_of[vertex];
            listed[point] = area_[point] || !judged_locally(attempt_.lesson());
        }
        return points_of(listed);
    }

    /// Holds if there are no points. `detail` has a {} for how many there are.
    Gate failing_at(GateKind kind, const std::vector<PointId>& points, const std::string& detail) const {
        const Region region = excused(region_of(body_.surface, points), attempt_, kind);
        const auto patches = patches_of(body_.surface, region);
        if (patches.empty() || few_enough(kind, region)) {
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

std::vector<Gate> check_gates(const Attempt& attempt) {
    if (!attempt.lesson().has(Step::fix)) {
        std::vector<Gate> unused;
        std::ranges::transform(all_gates, std::back_inserter(unused),
                               [](GateKind kind) { return Gate{kind}; });
        return unused;
    }
    const Inspection look(attempt);
    return {look.smooth(), look.weighted(), look.tidy(), look.symmetric(), look.follows(), look.no_worse()};
}

} // namespace weightroom
