#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "engine/error.h"
#include "engine/io/text_file.h"
#include "engine/region.h"
#include "exercises/answer_key.h"
#include "exercises/mending.h"
#include "exercises/script.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

/// Works through an attempt that has no recorded solution, as a learner who could see the answer key would.
class Tutor {
public:
    Tutor(Attempt attempt, Task& task) : attempt_(std::move(attempt)), task_(task) {}

    std::vector<Action> solve() {
        play(action::Bind{});
        if (attempt_.nothing_to_find()) {
            play(action::Plant{});
        }
        if (attempt_.nothing_to_find()) {
            throw InputError(
                "This model has no fault, and no place where one would show. Try one with limbs that bend.");
        }
        const Finding fault = *faults_to_mend(attempt_).front();
        play(action::Sweep{});
        const Sight sight = sight_of(body(), attempt_.bench().weights(), fault);
        play(action::Screenshot{ShotRole::before, sight.camera});
        const std::vector<PointId> seen =
            seen_of(body(), attempt_.bench().weights(), fault, sight.pose, sight.camera);
        play(action::Spot{body().surface.points[seen.at(seen.size() / 2)], fault.kind});
        constexpr int most_edits = 40;
        for (int edit = 0; edit < most_edits && !attempt_.done(Step::fix); ++edit) {
            close_a_gate(fault);
        }
        play(action::Screenshot{ShotRole::after});
        play(
            action::Reflect{"It looked right at rest. Only moving the joint showed that the skin did not "
                            "follow as it should."});
        if (!attempt_.complete()) {
            throw InputError(
                "No solution was found for this model's worst fault. Work through it in the window instead.");
        }
        return std::move(actions_);
    }

    /// For a lesson whose faults the seed draws.
    std::vector<Action> solve_drawn() {
        play(action::Bind{});
        for (const Turn& turn : std::vector(attempt_.movements())) {
            play(action::Sweep{turn.joint, turn.axis});
        }
        play(action::Screenshot{ShotRole::before});
        if (const Turn worst = attempt_.worst_turn(); worst != attempt_.movement()) {
            actions_.pop_back();
            play(action::Sweep{worst.joint, worst.axis});
            play(action::Screenshot{ShotRole::before});
        }
        // NOLINTNEXTLINE(modernize-loop-convert): each spot replaces the record.
        for (std::size_t index = 0; index < attempt_.record().key.size(); ++index) {
            const KeyFault entry = attempt_.record().key[index];
            if (entry.finding.severity == Severity::fault && entry.discovery == Discovery::hidden) {
                spot(entry.finding);
            }
        }
        mend_one_side();
        for (const Action& tidy :
             std::vector<Action>{action::Clean{}, action::Limit{attempt_.record().limit}, action::Normalize{},
                                 action::Screenshot{ShotRole::after}}) {
            play(tidy);
        }
        play(action::Reflect{
            "I move every joint to its end, read the counts, and only then say that it is done."});
        if (!attempt_.complete()) {
            const std::vector<Gate>& gates = attempt_.record().gates;
            const auto open = std::ranges::find(gates, false, &Gate::holds);
            throw InputError(
                "No solution was found for these faults. Try another seed, or work in the window." +
                (open == gates.end() ? "" : " What was left: " + open->detail));
        }
        return std::move(actions_);
    }

private:
    void spot(const Finding& fault) {
        if (!own_view(fault.kind) && attempt_.bench().pose() != pose_of(fault.worst)) {
            const bool listed = std::ranges::count(attempt_.movements(), fault.worst) > 0;
            play(listed ? Action(action::Sweep{fault.worst.joint, fault.worst.axis})
                        : Action(action::SetPose{pose_of(fault.worst)}));
        }
        play(action::Spot{body().surface.points[fault.points[fault.points.size() / 2]], fault.kind,
                          own_view(fault.kind)});
    }

    static MirrorFrom from_side(float side) {
        return side > 0 ? MirrorFrom::positive_x : MirrorFrom::negative_x;
    }

    /// A mirror overwrites half of the body, so the side to work on is the good one of any asymmetry.
    void mend_one_side() {
        constexpr int most_edits = 12;
        float side =
            body().symmetry.side(body().skeleton[attempt_.movements().front().joint].head) < 0 ? -1 : 1;
        for (const Finding* fault : faults_to_mend(attempt_)) {
            if (fault->kind == FaultKind::asymmetric) {
                side = -body().symmetry.side(body().skeleton[fault->joint].head);
            }
        }
        for (int edit = 0; edit < most_edits; ++edit) {
            const std::vector<Finding> open = open_faults(attempt_, attempt_.bench().weights());
            const auto next = std::ranges::find_if(open, [&](const Finding& fault) {
                const Vec3 place = body().surface.points[fault.points[fault.points.size() / 2]];
                return fault.kind == FaultKind::torn_seam ||
                       (!own_view(fault.kind) && body().symmetry.side(place) * side >= 0);
            });
            if (next == open.end()) {
                break;
            }
            for (const Action& action : cure_for(*next)) {
                play(action);
            }
        }
        play(action::Mirror{from_side(side)});
    }

    std::vector<Action> cure_for(const Finding& fault) const {
        // In radii of the limb, for a blend that is too wide.
        constexpr float half_gradient = 1.4F;
        constexpr float selection_margin = 2.2F;
        const float radius = body().territory.radii[fault.joint];
        const Joint& joint = body().skeleton[fault.joint];
        const Vec3 reach = normalized(mean_tip(joint) - joint.head) * (half_gradient * radius);
        const auto around = [&](float margin) {
            return points_of(grown(body().surface, region_of(body().surface, fault.points), margin));
        };
        switch (fault.kind) {
            case FaultKind::unweighted:
                return {action::Fill{}};
            case FaultKind::torn_seam:
                return {action::WeldSeams{}};
            case FaultKind::bleed:
                return {stroke_over(around(0), {fault.joint, PaintMode::subtract, 1})};
            case FaultKind::volume_loss:
                return {action::Select{.vertices =
                                           vertices_of(body().surface, around(selection_margin * radius))},
                        action::Gradient{{fault.joint, joint.head + reach, joint.head - reach}},
                        action::Select{}};
            default:
                return {action::Smooth{10, fault.joint}};
        }
    }

    const Body& body() const { return attempt_.body(); }
    bool holds(GateKind gate) const { return attempt_.record().gates[static_cast<std::size_t>(gate)].holds; }

    void play(const Action& action) {
        if (attempt_.apply(action, task_).accepted()) {
            actions_.push_back(action);
        }
    }

    /// Plays the Actions, unless they change nothing or trip a guard.
    bool try_edits(const std::vector<Action>& edits) {
        Tutor trial = *this;
        for (const Action& edit : edits) {
            trial.play(edit);
        }
        if (trial.attempt_.bench().weights() == attempt_.bench().weights() ||
            !trial.holds(GateKind::follows) || !trial.holds(GateKind::no_worse)) {
            return false;
        }
        attempt_ = std::move(trial.attempt_);
        actions_ = std::move(trial.actions_);
        return true;
    }

    action::Stroke stroke_over(const std::vector<PointId>& points, const Paint& paint) const {
        action::Stroke stroke{paint, attempt_.brush_radius() / 2};
        for (const PointId point : points) {
            const Vec3 place = body().surface.points[point];
            if (std::ranges::none_of(stroke.dabs,
                                     [&](Vec3 dab) { return distance(dab, place) < stroke.radius / 2; })) {
                stroke.dabs.push_back(place);
            }
        }
        return stroke;
    }

    bool mend(const Finding& finding) {
        if (finding.kind == FaultKind::unweighted) {
            return try_edits({action::Fill{}});
        }
        if (finding.kind == FaultKind::bleed) {
            return try_edits({stroke_over(finding.points, {finding.joint, PaintMode::subtract, 1})}) ||
                   try_edits({stroke_over(finding.points,
                                          {commonest_home(body(), finding.points), PaintMode::add, 1})});
        }
        return try_edits({action::Smooth{1, finding.joint}});
    }

    void close_a_gate(const Finding& fault) {
        const auto excuse = [&](GateKind gate) {
            play(action::MarkDeliberate{gate, "The model was made this way."});
        };
        const std::vector<Finding> open = open_faults(attempt_, attempt_.bench().weights());
        if (!open.empty()) {
            if (!mend(open.front())) {
                excuse(gate_for(open.front().kind));
            }
        } else if (!holds(GateKind::tidy)) {
            if (!try_edits({action::Limit{attempt_.record().limit}, action::Normalize{}})) {
                play(action::SetLimit{2 * attempt_.record().limit});
            }
        } else if (!holds(GateKind::symmetric)) {
            const float side = body().symmetry.side(body().surface.points[fault.points.front()]);
            if (!try_edits({action::Mirror{from_side(side)}})) {
                excuse(GateKind::symmetric);
            }
        }
    }

    Attempt attempt_;
    Task& task_;
    std::vector<Action> actions_;
};

} // namespace

std::vector<Action> solution_of(const Attempt& fresh, Task& task) {
    if (fresh.lesson().needs_model()) {
        return Tutor(fresh, task).solve();
    }
    const std::filesystem::path& file = fresh.lesson().variant(fresh.seed()).solution;
    if (file.empty() && fresh.lesson().random_faults > 0) {
        return Tutor(fresh, task).solve_drawn();
    }
    if (file.empty()) {
        throw InputError(
            fmt::format("The lesson \"{}\" comes with no solution for this variant. Ask its author for one.",
                        fresh.lesson().id));
    }
    return parse_script(fresh, read_text_file(file), file.string());
}

} // namespace weightroom
