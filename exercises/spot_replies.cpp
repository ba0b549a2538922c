#include "exercises/spot_replies.h"

#include <fmt/core.h>

#include "exercises/sights.h"

namespace weightroom {

std::string explanation_of(const Finding& finding) {
    switch (finding.kind) {
        case FaultKind::pinch:
            return fmt::format(
                "A pinch, of the kind called a crease. {} Smoothing cures this. It would not cure the other "
                "pinch, the candy wrapper, where a twisted limb goes thin.",
                finding.why);
        case FaultKind::bleed:
            return "A bleed. " + finding.why;
        case FaultKind::unweighted:
            return "Unweighted skin. " + finding.why;
        case FaultKind::volume_loss:
            return "Volume loss: the opposite of a crease. " + finding.why;
        default:
            return fmt::format("{}. {}", title_of(finding.kind), finding.why);
    }
}

std::string_view wrong_name_reply(FaultKind said, FaultKind actual) {
    switch (actual) {
        case FaultKind::too_many_influences:
        case FaultKind::not_normalized:
            return "That is the place, but not the name. Read the legend: what does this colour count?";
        case FaultKind::asymmetric:
            return "That is the place. Now move the other side in the same way: does it do the same?";
        case FaultKind::torn_seam:
            return "That is the place, but that skin is not stretched. Look closer: is it still in one "
                   "piece?";
        case FaultKind::volume_loss:
            return "That is the place, but the skin follows the right bones. How much of the limb bends, "
                   "and how thick does it stay?";
        default:
            break;
    }
    if (actual == FaultKind::unweighted) {
        return said == FaultKind::bleed ? "That is the place, but nothing is pulling those vertices. Move "
                                          "the joint and watch them: do they go anywhere?"
                                        : "That is the place, but watch those vertices while the joint "
                                          "moves. Their neighbours travel. Do they?";
    }
    if (said == FaultKind::unweighted) {
        return "That is the place, but those vertices do move. Move the joint and compare them with their "
               "neighbours.";
    }
    if (actual == FaultKind::bleed) {
        return "That is the place, but there is no joint under that skin to fold it. What is it following?";
    }
    return said == FaultKind::bleed ? "That is the place, but the skin there follows the right bones. Look "
                                      "at how suddenly one takes over from the other."
                                    : "That is the place, but not the name. Look at how suddenly one bone "
                                      "takes over from the other.";
}

std::string wrong_place_reply(FaultKind said) {
    if (const auto view = own_view(said)) {
        return fmt::format("Not there. In the {} view, match the skin's colour with the legend.",
                           title_of(*view));
    }
    return fmt::format(
        "That skin moves as it should. This is what you named: {} Move the joint back and forth, and look "
        "from another side.",
        symptom_of(said));
}

} // namespace weightroom
