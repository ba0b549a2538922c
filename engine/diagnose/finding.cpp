#include "engine/diagnose/finding.h"

#include <algorithm>

#include "engine/text.h"

namespace weightroom {
namespace {

struct Words {
    std::string_view name;
    std::string_view title;
    std::string_view symptom;
};

const Words& words_for(FaultKind kind) {
    static constexpr std::array<Words, all_fault_kinds.size()> words{{
        {"pinch", "Pinch", "The skin folds or stretches along one hard line at a joint."},
        {"volume_loss", "Volume loss", "The limb goes thin where it bends or twists."},
        {"bleed", "Bleed", "Skin is dragged by a bone that it does not belong to."},
        {"unweighted", "Unweighted", "Skin stays behind while everything around it moves."},
        {"too_many_influences", "Too many influences",
         "A vertex follows more joints than the engine allows."},
        {"not_normalized", "Bad sums", "A vertex's weights do not add up to 1."},
        {"asymmetric", "Asymmetry", "The two sides move differently in the same pose."},
        {"torn_seam", "Torn seam", "A crack opens where the mesh was split."},
    }};
    return words[static_cast<std::size_t>(kind)];
}

} // namespace

std::string_view name_of(FaultKind kind) {
    return words_for(kind).name;
}

std::string_view name_of(Severity severity) {
    return severity == Severity::fault ? "fault" : "note";
}

std::string_view title_of(FaultKind kind) {
    return words_for(kind).title;
}

std::string_view symptom_of(FaultKind kind) {
    return words_for(kind).symptom;
}

std::string tally_of(std::span<const Finding> findings) {
    const auto faults =
        static_cast<std::size_t>(std::ranges::count(findings, Severity::fault, &Finding::severity));
    const std::size_t notes = findings.size() - faults;
    return (faults == 0 ? "No faults" : counted(faults, "fault", "faults")) +
           (notes == 0 ? "" : " and " + counted(notes, "note", "notes"));
}

} // namespace weightroom
