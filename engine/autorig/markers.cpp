#include "engine/autorig/markers.h"

namespace weightroom {
namespace {

struct MarkerWords {
    std::string_view name;
    std::string_view title;
    std::string_view summary;
};

constexpr std::string_view shoulder_place = "In the middle of the shoulder's ball, above the armpit.";
constexpr std::string_view elbow_place = "Where the arm folds, about half way from shoulder to wrist.";
constexpr std::string_view wrist_place = "Where the forearm is narrowest, just before the hand widens.";
constexpr std::string_view knee_place = "Level with the kneecap, about half way from hip to ankle.";
constexpr std::string_view ankle_place = "Between the ankle bones, where the shin meets the foot.";
constexpr std::string_view hip_place = "Where the thigh turns: above the crotch, over the middle of the leg.";

constexpr std::array<MarkerWords, all_markers.size()> marker_words{{
    {"pelvis", "Pelvis", "On the centre line, between the crotch and the navel."},
    {"neck", "Neck", "At the base of the neck, where it leaves the shoulders."},
    {"chin", "Chin", "On the skin, at the point of the chin."},
    {"left_shoulder", "Left shoulder", shoulder_place},
    {"right_shoulder", "Right shoulder", shoulder_place},
    {"left_elbow", "Left elbow", elbow_place},
    {"right_elbow", "Right elbow", elbow_place},
    {"left_wrist", "Left wrist", wrist_place},
    {"right_wrist", "Right wrist", wrist_place},
    {"left_knee", "Left knee", knee_place},
    {"right_knee", "Right knee", knee_place},
    {"left_ankle", "Left ankle", ankle_place},
    {"right_ankle", "Right ankle", ankle_place},
    {"left_hip", "Left hip", hip_place},
    {"right_hip", "Right hip", hip_place},
}};

} // namespace

std::string_view name_of(Marker marker) {
    return marker_words[static_cast<std::size_t>(marker)].name;
}

std::string_view title_of(Marker marker) {
    return marker_words[static_cast<std::size_t>(marker)].title;
}

std::string_view summary_of(Marker marker) {
    return marker_words[static_cast<std::size_t>(marker)].summary;
}

float side_of(Marker marker) {
    return name_of(marker).starts_with("left") ? 1.0F : name_of(marker).starts_with("right") ? -1.0F : 0.0F;
}

Marker twin_of(Marker marker) {
    return static_cast<Marker>(static_cast<int>(marker) + static_cast<int>(side_of(marker)));
}

bool is_needed(Marker marker) {
    return marker != Marker::left_hip && marker != Marker::right_hip;
}

} // namespace weightroom
