#pragma once

// Markers as JSON: {"pelvis": [x, y, z], "left_elbow": [x, y, z], ...}.

#include "engine/autorig/markers.h"

namespace weightroom {

/// Whatever its case, its punctuation and the place of its side: "left_elbow", "elbow.L", "LeftElbow".
std::optional<Marker> marker_named(std::string_view name);

/// One marker to a line. It reads back exactly.
std::string markers_text(const Markers& markers);

/// Throws InputError for text that is not such JSON, and for a marker that is unknown or given twice.
Markers read_markers_text(std::string_view text);

Markers transformed(Markers markers, const Affine& matrix);

} // namespace weightroom
