#include "exercises/drill_replies.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "engine/text.h"

namespace weightroom::drill {
namespace {

/// By label: the test that would have borne that answer out.
constexpr std::array<std::string_view, label_count> tests{
    "A pinch sits at the joint, as one hard line that sharpens the further it bends.",
    "With volume loss the skin stays smooth, and the limb itself gets thinner at the joint.",
    "In a bleed, skin that should be still sets off with the limb, away from the joint.",
    "Unweighted skin does not move at all: it stays where it was at rest, and the limb leaves it behind.",
    "Too many influences show as orange in the Influences view, and hardly at all in a pose.",
    "Bad sums show as blue or orange in the Sum view. A tool that normalises hides them in a pose.",
    "Asymmetry shows as colour in the Asymmetry view, at the same place on both sides.",
    "A torn seam is a gap with sharp edges, through which you see the inside of the body.",
    "A sound rig has to pass both: the whole movement, and then all three views."};

struct Mixup {
    FaultKind one;
    FaultKind other;
    std::string_view difference;
};

/// The pairs that look most alike, whichever of the two was the truth.
constexpr std::array mixups{
    Mixup{
        FaultKind::pinch, FaultKind::volume_loss,
        "Two faults are called a pinch. A crease is one hard line, from a blend that is too narrow, and "
        "smoothing cures it. Volume loss, the candy wrapper, is a smooth limb gone thin, and smoothing does "
        "not bring it back."},
    Mixup{FaultKind::bleed, FaultKind::unweighted,
          "Both pull a spike out of the skin, so scrub slowly and watch its tip. In a bleed the tip "
          "travels and the skin around it is still. With unweighted skin the tip is still and the limb "
          "travels."},
    Mixup{FaultKind::pinch, FaultKind::torn_seam,
          "Both make a line at a joint, so zoom in on it. A crease is folded skin, all in one piece. A "
          "torn seam has two edges that have come apart."},
    Mixup{FaultKind::pinch, FaultKind::bleed,
          "Look at where it is. A pinch is on the joint that turns. A bleed is off it, on skin that has no "
          "reason to move."},
    Mixup{FaultKind::bleed, FaultKind::torn_seam,
          "A bleed can fold the skin over itself, but a whole patch has moved and it is still joined on. At "
          "a torn seam the skin on both sides is in place, with a gap between."},
    Mixup{FaultKind::unweighted, FaultKind::torn_seam,
          "Unweighted skin is still joined on, so it stretches into a spike or a web. A torn seam stretches "
          "nothing: it opens."}};

std::string place_of(const Subject& subject, const Round& round) {
    std::vector<PointId> points;
    points.reserve(round.place.size());
    for (const VertexId vertex : round.place) {
        points.push_back(subject.body->surface.point_of[vertex]);
    }
    return joint_in_words(subject.body->skeleton, commonest_home(*subject.body, points));
}

/// The fault's row that the measure puts highest.
template <typename Measure>
const Influences& worst_row(const Round& round, const Measure& measure) {
    const Weights& weights = *round.weights;
    return weights[std::ranges::max(round.place, {},
                                    [&](VertexId vertex) { return measure(weights[vertex]); })];
}

std::string fault_in_words(const Subject& subject, const Round& round) {
    const std::string joint = joint_in_words(subject.body->skeleton, round.joint);
    const std::string patch = vertices_counted(round.place.size()) + " over " + place_of(subject, round);
    const auto stray = [&](const Influences& row) { return weight_of(row, round.joint); };
    const auto count = [](const Influences& row) { return row.size(); };
    const auto error = [](const Influences& row) { return std::abs(weight_sum(row) - 1); };
    switch (round.order.kind) {
        case FaultKind::pinch:
            return fmt::format(
                "A crease. The weight passes to {} too suddenly, so the skin folds and stretches "
                "along one line. Smoothing cures it.",
                joint);
        case FaultKind::volume_loss:
            return round.turn.axis == Axis::twist
                       ? fmt::format(
                             "A candy wrapper. Twisting {} by {:.0f}° under linear blending leaves {:.0f}% "
                             "of the limb's thickness. Twist bones or dual quaternions cure it.",
                             joint, std::abs(round.turn.degrees),
                             100 * std::cos(to_radians(round.turn.degrees) / 2))
                       : fmt::format(
                             "The blend at {} is far too wide, so the limb goes thin and bends like a hose. "
                             "Paint the blend narrower.",
                             joint);
        case FaultKind::bleed:
            return fmt::format(
                "The bone {} drags {}, where it has up to {:.0f}% of the weight. Remove it from them.", joint,
                patch, 100 * stray(worst_row(round, stray)));
        case FaultKind::unweighted:
            return fmt::format(
                "No bone has any weight on {}, so that skin stays behind. Fill it or paint it: "
                "normalising cannot help.",
                patch);
        case FaultKind::too_many_influences:
            return fmt::format("Up to {} joints pull on {}, and the limit is {}. Limit, and then normalise.",
                               count(worst_row(round, count)), patch, influence_limit);
        case FaultKind::not_normalized:
            return fmt::format(
                "The weights of {} add up to {:.2f}. An engine that does not normalise moves that "
                "skin, at rest too. Normalise.",
                patch, weight_sum(worst_row(round, error)));
        case FaultKind::asymmetric:
            return fmt::format(
                "The two sides have one shape, but the blend at {} differs. Pose both sides, and "
                "mirror from the better one.",
                joint);
        case FaultKind::torn_seam:
            break;
    }
    return fmt::format(
        "The mesh is split along a seam, and {} had other weights than the far side of it. Weld "
        "the seam's weights.",
        patch);
}

} // namespace

std::string_view label_title(Label label) {
    return label ? title_of(*label) : "Nothing wrong";
}

std::string_view label_sign(Label label) {
    return tests[index_of(label)];
}

std::string movement_title(const Subject& subject, const Round& round) {
    const Skeleton& skeleton = subject.body->skeleton;
    return skeleton[round.turn.joint].motion(round.turn.axis).label + " · " +
           joint_in_words(skeleton, round.turn.joint);
}

std::string what_it_was(const Subject& subject, const Round& round) {
    if (!round.order.sound) {
        return fault_in_words(subject, round);
    }
    return round.turn.axis == Axis::twist ? "Nothing was planted. The limb keeps its thickness through the "
                                            "twist, and the views are clean."
                                          : "Nothing was planted. Good weights still fold on the inside of "
                                            "a bend and flatten a little on the outside, and the views are "
                                            "clean.";
}

std::string how_to_tell(const Round& round, Label said) {
    const Label truth = round.order.truth();
    const auto* mixup = std::ranges::find_if(mixups, [&](const Mixup& pair) {
        return (truth == pair.one && said == pair.other) || (truth == pair.other && said == pair.one);
    });
    if (mixup != mixups.end()) {
        return std::string(mixup->difference);
    }
    if (said == truth) {
        return std::string(truth == FaultKind::pinch ? mixups.front().difference : "");
    }
    if (!truth) {
        return fmt::format("{} There is none of that here.", label_sign(said));
    }
    return fmt::format("{} {}", label_sign(said), label_sign(truth));
}

} // namespace weightroom::drill
