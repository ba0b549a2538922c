#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/playhead.h"
#include "engine/pose.h"

namespace weightroom {

enum class FaultKind : std::uint8_t {
    pinch, ///< A crease: the blend between two bones is too narrow.
    volume_loss,
    bleed,
    unweighted,
    too_many_influences,
    not_normalized,
    asymmetric,
    torn_seam,
};
inline constexpr std::array all_fault_kinds{FaultKind::pinch,
                                            FaultKind::volume_loss,
                                            FaultKind::bleed,
                                            FaultKind::unweighted,
                                            FaultKind::too_many_influences,
                                            FaultKind::not_normalized,
                                            FaultKind::asymmetric,
                                            FaultKind::torn_seam};

/// As in JSON: "too_many_influences".
std::string_view name_of(FaultKind kind);
/// As on a button: "Too many influences".
std::string_view title_of(FaultKind kind);
/// What it looks like, in one line.
std::string_view symptom_of(FaultKind kind);

enum class Severity : std::uint8_t {
    fault,
    note, ///< Real, but a good rig shows it too.
};

/// "fault" or "note".
std::string_view name_of(Severity severity);

/// One thing that is wrong, in one place.
struct Finding {
    FaultKind kind = FaultKind::pinch;
    Severity severity = Severity::fault;
    JointId joint = 0;           ///< The joint at fault; for unweighted skin, the one that it should follow.
    std::vector<PointId> points; ///< In order.
    Turn worst;                  ///< The single turn that shows it most.
    float rank = 0;              ///< Higher is worse, across kinds.
    std::string why;             ///< In plain words, with numbers.
    std::string fix;
    /// Set when a moment of one of the file's clips shows it more than `worst` does. That is then its worst
    /// pose.
    std::optional<Playhead> moment;
};

/// "2 faults and 1 note".
std::string tally_of(std::span<const Finding> findings);

} // namespace weightroom
