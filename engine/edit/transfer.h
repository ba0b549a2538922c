#pragma once

#include <string>

#include "engine/body.h"
#include "engine/rig.h"

namespace weightroom {

struct Transfer {
    Weights weights;              ///< For each vertex of the body. Rows sum to 1.
    std::size_t interpolated = 0; ///< Vertices with no like skin near them, which blend those around them.
    /// Weighted joints that the body lacks. Its nearest bone took each one's.
    std::vector<std::string> stand_ins;
};

/// The weights of another mesh, which may differ in size, place and topology but is in a like pose. Joints
/// pair up by name, whatever their namespace and case. Each point takes the weights of the nearest skin that
/// faces its way, and the rest are interpolated, after Abdrashitov et al., "Robust skin weights transfer via
/// weight inpainting", 2023. Throws InputError when the source has no weights.
Transfer transfer_weights(const Body& body, const Rig& source);

/// What was interpolated or stood in for, in sentences that each follow a space. Empty when nothing was.
std::string report_text(const Transfer& transfer);

} // namespace weightroom
