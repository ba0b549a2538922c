#pragma once

// A marker says where one joint of a humanoid is. The mesh stands with +Y up and its face toward +Z, so its
// left is +X.

#include <map>
#include <optional>
#include <string>

#include "engine/surface.h"
#include "engine/task.h"

namespace weightroom {

/// In the order that they are placed. All but the hips are needed.
enum class Marker : std::uint8_t {
    pelvis,
    neck,
    chin,
    left_shoulder,
    right_shoulder,
    left_elbow,
    right_elbow,
    left_wrist,
    right_wrist,
    left_knee,
    right_knee,
    left_ankle,
    right_ankle,
    left_hip,
    right_hip,
};
inline constexpr std::array all_markers{Marker::pelvis,        Marker::neck,           Marker::chin,
                                        Marker::left_shoulder, Marker::right_shoulder, Marker::left_elbow,
                                        Marker::right_elbow,   Marker::left_wrist,     Marker::right_wrist,
                                        Marker::left_knee,     Marker::right_knee,     Marker::left_ankle,
                                        Marker::right_ankle,   Marker::left_hip,       Marker::right_hip};

using Markers = std::map<Marker, Vec3>;

/// "left_elbow", and "Left elbow".
std::string_view name_of(Marker marker);
std::string_view title_of(Marker marker);
/// Where it belongs, in one line.
std::string_view summary_of(Marker marker);
/// Itself, for one on the centre line.
Marker twin_of(Marker marker);
/// 1 for the left, -1 for the right, and 0 for the centre line.
float side_of(Marker marker);
bool is_needed(Marker marker);

/// Where a marker goes when the skin is clicked along that ray: the middle of the limb under the pointer, or
/// for the chin the skin itself. Nothing when the ray misses.
std::optional<Vec3> sunk_marker(const Surface& surface, Marker marker, const Ray& pointer);

/// The plane between the body's left and right.
float body_middle_x(const Surface& surface);

struct MarkerDoubt {
    Marker marker = Marker::pelvis;
    bool blocks = false; ///< No skeleton can be built until it is mended.
    std::string words;   ///< What is wrong, and what to do.
};

/// Those that are missing, outside the body, on the wrong side, out of order, or unlike their twins. Quick
/// enough for each click.
std::vector<MarkerDoubt> check_markers(const Surface& surface, const Markers& markers);

/// All fifteen, from the shape alone. Throws InputError, with what it saw, when that is not a humanoid's.
Markers find_markers(const Surface& surface, Task& task);

} // namespace weightroom
