#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/audit.h"
#include "engine/diagnose/diagnose.h"
#include "engine/diagnose/strain.h"
#include "exercises/answer_key.h"
#include "exercises/gates.h"
#include "exercises/judge.h"
#include "exercises/movements.h"
#include "exercises/sights.h"
#include "exercises/spot_replies.h"
#include "exercises/study.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

constexpr int misses_before_showing = 5;

/// A click counts within this share of the model's size from a fault, which is a few pixels when all of it is
/// in view, or within this many lengths of the edges under the pointer on a coarse mesh.
constexpr float click_share = 0.015F;
constexpr float click_edges = 0.75F;

/// Skin under this much strain is visibly bending, though not creased.
constexpr float honest_bend_strain = 0.3F;

/// The trade has the one word for a crease and for a candy wrapper.
bool is_pinch(FaultKind kind) {
    return kind == FaultKind::pinch || kind == FaultKind::volume_loss;
}

/// One click on the posed skin.
class Click {
public:
    Click(const Judge& judge, Vec3 at)
        : body_(judge.body()),
          weights_(judge.bench.weights()),
          matrices_(skinning_matrices(body_.skeleton, judge.bench.pose())),
          point_(nearest_position(body_.surface.points, at)),
          tolerance_(click_share * body_.surface.extent) {
        for (const PointId neighbour : body_.surface.neighbours[point_]) {
            tolerance_ = std::max(tolerance_, click_edges * distance(at, body_.surface.points[neighbour]));
        }
    }

    /// How far the finding is, in tolerances: 1 or less is near.
    float gap_to(const Finding& finding) const {
        const Vec3 clicked = posed(point_);
        const auto ring = body_.surface.neighbours[point_];
        float least = std::numeric_limits<float>::max();
        for (const PointId point : finding.points) {
            // The stretched wall around a displaced patch is part of the fault, however far it has been
            // pulled.
            const bool beside = std::ranges::binary_search(ring, point);
            least = std::min({least, distance(clicked, posed(point)) / tolerance_, beside ? 1 : least});
        }
        return least;
    }

    /// Why pointing here is no miss, if what was named is really there and does no harm in this pose.
    std::optional<std::string> harmless(FaultKind kind, const Record& record) const {
        if (is_pinch(kind) && strain_at(body_.surface, weights_, matrices_, point_) >= honest_bend_strain) {
            return "The skin does squeeze there, as it must wherever two bones share it. A fault would be "
                   "far sharper.";
        }
        for (const KeyFault& entry : record.key) {
            if (entry.finding.kind == kind && entry.finding.severity == Severity::note &&
                gap_to(entry.finding) <= 1) {
                return "There is a trace of that, as most good rigs have. Look for something that would be "
                       "noticed.";
            }
        }
        const Audit audit = audit_weights(weights_, body_.surface, body_.symmetry, record.limit);
        const auto listed = [&](FaultKind which, const std::vector<VertexId>& list) {
            return kind == which && std::ranges::binary_search(list, body_.surface.copies[point_].front());
        };
        if (listed(FaultKind::too_many_influences, audit.over_limit) ||
            listed(FaultKind::torn_seam, audit.torn_seam) ||
            listed(FaultKind::not_normalized, audit.not_normalized) ||
            listed(FaultKind::asymmetric, audit.asymmetric)) {
            return "True, and a script could have counted it without posing. Look for what only a pose can "
                   "show.";
        }
        return std::nullopt;
    }

private:
    Vec3 posed(PointId point) const { return posed_point(body_.surface, weights_, matrices_, point); }

    const Body& body_;
    const Weights& weights_;
    std::vector<Affine> matrices_;
    PointId point_;
    float tolerance_;
};

/// Knowing a fault on one side is knowing it on the other.
void discover(Judge& judge, std::size_t index, Discovery how, const Pose& pose, Outcome& outcome) {
    Record& record = judge.record;
    Finding mirrored = record.key[index].finding;
    mirrored.joint = twin_or_self(judge.body(), mirrored.joint);
    for (PointId& point : mirrored.points) {
        point = judge.body().symmetry.point_twin[point].value_or(point);
    }
    std::ranges::sort(mirrored.points);
    record.key[index].discovery = how;
    for (KeyFault& entry : record.key) {
        // A lesson's stray vertices are one fault, and so is a patch that the diagnosis sees as two.
        const bool kin = !judge.attempt.lesson().needs_model() && entry.finding.severity == Severity::fault &&
                         same_fault(judge.body(), entry.finding, mirrored);
        if (entry.discovery == Discovery::hidden && (kin || !is_new(entry.finding, std::array{mirrored}))) {
            entry.discovery = how;
        }
    }
    record.misses_in_round = record.hints_in_round = 0;
    if (!record.focus) {
        record.focus = index;
        record.focus_pose = pose;
        record.gates = check_gates(judge.attempt);
        redraw_blank_before(judge, outcome);
        if (!outcome.shots.empty()) {
            outcome.reply += " Your before picture did not show it, so it has been drawn again.";
        }
    }
}

std::optional<std::size_t> first_hidden(const Record& record) {
    for (std::size_t index = 0; index < record.key.size(); ++index) {
        if (record.key[index].finding.severity == Severity::fault &&
            record.key[index].discovery == Discovery::hidden) {
            return index;
        }
    }
    return std::nullopt;
}

/// A lesson that lists the vertex's table leaves a bleed's bone to be read from it.
std::string explained(const Attempt& attempt, const Finding& finding) {
    return finding.kind == FaultKind::bleed && std::ranges::count(attempt.lesson().tools, Tool::table) > 0
               ? std::string(unnamed_bleed)
               : explanation_of(finding);
}

std::string still_to_find(const Attempt& attempt) {
    return enough_found(attempt)
               ? ""
               : fmt::format(" {} more to find.", attempt.lesson().spots - faults_found(attempt));
}

Outcome give_away(Judge& judge, std::size_t index, Tone tone) {
    const Finding finding = judge.record.key[index].finding;
    Outcome outcome{tone, "Here it is. " + explained(judge.attempt, finding),
                    sight_of(judge.body(), judge.bench.weights(), finding)};
    discover(judge, index, Discovery::shown, outcome.sight->pose, outcome);
    outcome.reply +=
        !enough_found(judge.attempt) ? " It does not count as your spot." + still_to_find(judge.attempt)
        : first_hidden(judge.record) ? " A spot of your own now needs another fault, or a fresh variant."
                                     : " A spot of your own now needs a fresh variant.";
    return outcome;
}

Outcome miss(Judge& judge, std::string reply) {
    ++judge.record.misses;
    const auto hidden = first_hidden(judge.record);
    if (++judge.record.misses_in_round >= misses_before_showing && hidden &&
        !judge.attempt.met(Criterion::spotted)) {
        return give_away(judge, *hidden, Tone::miss);
    }
    return {Tone::miss, std::move(reply)};
}

Outcome hit(Judge& judge, std::size_t index) {
    const KeyFault entry = judge.record.key[index];
    if (entry.discovery != Discovery::hidden) {
        return {Tone::plain,
                entry.discovery == Discovery::shown
                    ? "Yes, that is the one that you were shown. A spot of your own needs another fault."
                    : "Yes, and you have already spotted that one."};
    }
    Outcome outcome{Tone::success, "Yes. " + explained(judge.attempt, entry.finding),
                    sight_of(judge.body(), judge.bench.weights(), entry.finding.points, judge.bench.pose())};
    outcome.sight->joint = entry.finding.joint;
    discover(judge, index, Discovery::spotted, judge.bench.pose(), outcome);
    outcome.reply += still_to_find(judge.attempt);
    return outcome;
}

/// Why a click that has found nothing costs nothing either, if it could not have.
std::optional<std::string> why_unseen(const Attempt& attempt, FaultKind kind, const Viewing& viewing,
                                      bool any_shows) {
    const auto view = own_view(kind);
    if (view && viewing.view != view && std::ranges::count(attempt.lesson().locked_views, *view) == 0) {
        return fmt::format("A pose hardly shows that. Turn to the {} view, then point.", title_of(*view));
    }
    if (any_shows || viewing.view == view) {
        return std::nullopt;
    }
    return viewing.pose.at_rest() ? "At rest every rig looks perfect. Pose it first, then point."
           : attempt.movements().size() > 1
               ? "This pose shows no fault. Take the joint farther, or try another movement."
               : "This pose shows no fault. Take the joint farther, then point.";
}

/// The lesson's own hints and then, where there is more than one place to look, which one.
std::vector<std::string> hints_for(const Attempt& attempt, const Finding& hidden) {
    std::vector<std::string> hints =
        attempt.record().focus ? std::vector<std::string>() : attempt.lesson().hints;
    const auto turn = movement_showing(attempt, attempt.bench().starting_weights(), hidden);
    const auto view = own_view(hidden.kind);
    if (attempt.movements().size() > 1 || attempt.lesson().spots > 1) {
        hints.push_back(view && !attempt.locked(*view)
                            ? fmt::format("One fault shows in the {} view.", title_of(*view))
                        : turn ? fmt::format("One fault shows in “{}”. Watch the whole body as it moves.",
                                             movement_title(attempt, *turn))
                               : "One fault shows along the edge of another, or round the back.");
    }
    return hints;
}

} // namespace

Outcome rule(Judge& judge, const action::Spot& spot) {
    const View view = judged_view(spot.view.value_or(View::shaded));
    const Viewing viewing{judge.bench.pose(), judge.attempt.locked(view) ? View::shaded : view,
                          skinning_of(judge.attempt)};
    const Click click(judge, spot.at);
    const auto& key = judge.record.key;
    std::vector<std::pair<float, std::size_t>> visible; // Gap and index.
    for (std::size_t index = 0; index < key.size(); ++index) {
        if (key[index].finding.severity == Severity::fault &&
            plainness(key[index].finding, judge.body(), judge.bench.weights(), viewing) >= 1) {
            visible.emplace_back(click.gap_to(key[index].finding), index);
        }
    }
    std::ranges::sort(visible);
    // Where two faults of one kind are in reach, the one that is still hidden is meant.
    std::optional<std::size_t> found;
    for (const auto& [gap, index] : visible) {
        const FaultKind actual = key[index].finding.kind;
        if (gap <= 1 && (actual == spot.kind || (is_pinch(actual) && is_pinch(spot.kind))) &&
            (!found ||
             (key[*found].discovery != Discovery::hidden && key[index].discovery == Discovery::hidden))) {
            found = index;
        }
    }
    if (const auto why =
            found ? std::nullopt : why_unseen(judge.attempt, spot.kind, viewing, !visible.empty())) {
        return refusal(*why);
    }
    ++judge.record.tries;
    if (found) {
        return hit(judge, *found);
    }
    if (!visible.empty() && visible.front().first <= 1) {
        return miss(judge,
                    std::string(wrong_name_reply(spot.kind, key[visible.front().second].finding.kind)));
    }
    if (const auto reply = click.harmless(spot.kind, judge.record)) {
        return {Tone::plain, *reply};
    }
    return miss(judge, wrong_place_reply(spot.kind));
}

Outcome hint_at_faults(Judge& judge) {
    Record& record = judge.record;
    if (enough_found(judge.attempt)) {
        for (const Gate& gate : record.gates) {
            if (!gate.holds) {
                return {Tone::plain, gate.detail, gate.sight};
            }
        }
        return refusal("Every gate holds, so there is nothing left to hint at.");
    }
    const auto hidden = first_hidden(record);
    if (!hidden) {
        return refusal("There is no fault to hint at. Plant one first.");
    }
    const std::vector<std::string> hints = hints_for(judge.attempt, record.key[*hidden].finding);
    const auto given = static_cast<std::size_t>(record.hints_in_round++);
    if (given < hints.size()) {
        return {
            Tone::plain,
            judge.attempt.filled_in(hints[given]) +
                (given + 1 == hints.size()
                     ? " The next hint shows the place, and then that fault no longer counts as your spot."
                     : "")};
    }
    return give_away(judge, *hidden, Tone::plain);
}

} // namespace weightroom
