#include "exercises/mending.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "engine/diagnose/diagnose.h"
#include "engine/rig/reach.h"
#include "engine/text.h"
#include "exercises/known_faults.h"

namespace weightroom {
namespace {

/// A bleed that has been smeared into a slope, or painted down to its fringe, no longer looks like one to the
/// diagnosis. So a known bleed stays open wherever this much of its weight is left.
constexpr float leftover_weight = 0.12F;

/// Past the reach of any honest blend, in radii of the joint's limb, it also stays open wherever skin in or
/// beside it strays by this many times what the eye can catch.
constexpr float honest_radii = 2.5F;
constexpr float leftover_showing = 1.5F;

/// Mending one side of a crease leaves too little for the diagnosis to call a fault, and the other side as
/// sharp as ever. So a known crease stays open while this share of it is left.
constexpr float leftover_crease = 0.25F;

Finding leftover_of(Finding bleed, const Body& body, const Weights& weights) {
    const std::vector<Affine> matrices = skinning_matrices(body.skeleton, pose_of(bleed.worst));
    const std::vector<float> radii =
        distances_from_territory(body.surface, body.skeleton, body.territory, bleed.joint, honest_radii + 1);
    const Region known = region_of(body.surface, bleed.points);
    bleed.points =
        points_of(grown(body.surface, known, body.territory.radii[commonest_home(body, bleed.points)] / 2));
    std::erase_if(bleed.points, [&](PointId point) {
        const Finding here{.kind = bleed.kind, .joint = bleed.joint, .points = {point}};
        const bool heavy = known[point] && weight_of(point_weights(body.surface, weights, point),
                                                     bleed.joint) >= leftover_weight;
        return !heavy &&
               (radii[point] < honest_radii || showing(here, body, weights, matrices) < leftover_showing);
    });
    bleed.why = fmt::format("{} still drags {} that it should leave alone.", body.skeleton[bleed.joint].name,
                            vertices_counted(vertices_of(body.surface, bleed.points).size()));
    return bleed;
}

bool is_leftover_crease(const Finding& finding, const Attempt& attempt) {
    const std::vector<const Finding*> faults = faults_to_mend(attempt);
    return finding.kind == FaultKind::pinch && std::ranges::any_of(faults, [&](const Finding* known) {
               return !is_new(finding, std::span(known, 1)) &&
                      static_cast<float>(finding.points.size()) >=
                          leftover_crease * static_cast<float>(known->points.size());
           });
}

/// Under `local_gates`: a flaw that the model had already, beside the lesson's faults.
bool is_inherited(const Finding& finding, const Attempt& attempt) {
    const auto among = [&](Severity severity) {
        return std::ranges::any_of(attempt.record().key, [&](const KeyFault& entry) {
            return entry.finding.severity == severity && !is_new(finding, std::span(&entry.finding, 1));
        });
    };
    return attempt.lesson().local_gates && among(Severity::note) && !among(Severity::fault);
}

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

Region mending_area(const Attempt& attempt) {
    const Body& body = attempt.body();
    Region area(body.surface.size());
    float reach = 0;
    for (const Finding* fault : faults_to_mend(attempt)) {
        if (gate_for(fault->kind) == GateKind::tidy) {
            continue;
        }
        for (const PointId point : fault->points) {
            area[point] = true;
            reach = std::max(reach, body.territory.radii[body.territory.home(point)] / 2);
        }
    }
    return grown(body.surface, area, reach);
}

Region excused(Region region, const Attempt& attempt, GateKind gate) {
    for (const Deliberate& mark : attempt.record().deliberate) {
        for (const PointId point : mark.points) {
            region[point] = region[point] && mark.gate != gate;
        }
    }
    return region;
}

std::vector<Finding> open_among(std::vector<Finding> findings, const Attempt& attempt, const Weights& weights,
                                const Region& area) {
    const Body& body = attempt.body();
    const bool local = judged_locally(attempt.lesson());
    std::vector<Finding> open;
    for (Finding& finding : findings) {
        const Region counts = excused(area, attempt, gate_for(finding.kind));
        const bool anywhere = finding.kind == FaultKind::unweighted && !local;
        const auto inside = [&](PointId point) { return counts[point]; };
        if ((finding.severity != Severity::fault && !is_leftover_crease(finding, attempt)) ||
            (!anywhere && std::ranges::none_of(finding.points, inside)) || is_inherited(finding, attempt)) {
            continue;
        }
        if (local) {
            std::erase_if(finding.points, std::not_fn(inside));
        }
        open.push_back(std::move(finding));
    }
    for (const Finding* known : faults_to_mend(attempt)) {
        if (known->kind == FaultKind::bleed && is_new(*known, open)) {
            Finding left = leftover_of(*known, body, weights);
            const Region counts = excused(region_of(body.surface, left.points), attempt, GateKind::smooth);
            left.points = points_of(counts);
            if (!left.points.empty() && is_new(left, open)) {
                open.push_back(std::move(left));
            }
        } else if (auto remains = remains_of(*known, attempt, weights)) {
            open.push_back(std::move(*remains));
        }
    }
    return open;
}

std::vector<Finding> open_faults(const Attempt& attempt, const Weights& weights) {
    return open_among(diagnose(attempt.body(), weights), attempt, weights, mending_area(attempt));
}

std::vector<PointId> excusable_points(const Attempt& attempt, const Gate& gate) {
    const Surface& surface = attempt.body().surface;
    Region marked(surface.size());
    for (const VertexId vertex : gate.sight.vertices) {
        marked[surface.point_of[vertex]] = attempt.lesson().needs_model() && !is_guard(gate.kind);
    }
    for (const Finding* fault : faults_to_mend(attempt)) {
        for (const PointId point : fault->points) {
            marked[point] = marked[point] && gate_for(fault->kind) != gate.kind;
        }
    }
    return points_of(marked);
}

} // namespace weightroom
