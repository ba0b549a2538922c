#include "engine/autorig/markers.h"

#include <algorithm>
#include <numeric>

#include "engine/autorig/spans.h"
#include "engine/nearest.h"
#include "engine/triangle_boxes.h"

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

/// A ray from the side runs through a shoulder or a hip and on across the trunk. The limb is taken to be
/// about as wide as it is deep, and this is how far in its middle then lies. Nothing for a ray from the
/// front.
std::optional<float> depth_from_side(const Surface& surface, const Ray& entry) {
    constexpr float frontal_cosine = 0.85F;
    constexpr float first_guess_share = 0.015F;
    if (std::abs(entry.direction.z) > frontal_cosine) {
        return std::nullopt;
    }
    const Vec3 across = normalized(Vec3{0, 0, 1} - entry.direction * entry.direction.z);
    float depth = first_guess_share * surface.extent;
    for (int round = 0; round < 2; ++round) {
        const auto spans = autorig::spans_along(surface, {entry.origin + entry.direction * depth, across});
        const auto around = std::ranges::find_if(spans, [](const auto& span) { return span.holds(0, 0); });
        if (around == spans.end()) {
            return std::nullopt;
        }
        depth = around->length() / 2;
    }
    return depth;
}

float median_x(const Surface& surface) {
    std::vector<PointId> order(surface.size());
    std::iota(order.begin(), order.end(), PointId{0});
    std::ranges::sort(order, {}, [&](PointId point) { return surface.points[point].x; });
    double left = std::accumulate(surface.areas.begin(), surface.areas.end(), 0.0) / 2;
    for (const PointId point : order) {
        left -= surface.areas[point];
        if (left <= 0) {
            return surface.points[point].x;
        }
    }
    return surface.points[order.back()].x;
}

/// The middles of the whole, of its largest parts, and of its head, which no pose or prop is likely to move.
std::vector<float> likely_middles(const Surface& surface) {
    constexpr std::size_t parts_tried = 4;
    constexpr float head_share = 0.08F;
    const Bounds whole = bounds_of(surface.points);
    std::vector<std::pair<float, std::vector<Vec3>>> parts(part_count(surface));
    std::vector<Vec3> head;
    for (PointId point = 0; point < surface.size(); ++point) {
        parts[surface.part[point]].first += surface.areas[point];
        parts[surface.part[point]].second.push_back(surface.points[point]);
        if (whole.high.y - surface.points[point].y <= head_share * (whole.high.y - whole.low.y)) {
            head.push_back(surface.points[point]);
        }
    }
    std::ranges::stable_sort(parts, std::greater{}, [](const auto& part) { return part.first; });
    std::vector<float> middles{whole.centre().x, bounds_of(head).centre().x};
    for (std::size_t part = 0; part < std::min(parts_tried, parts.size()); ++part) {
        middles.push_back(bounds_of(parts[part].second).centre().x);
    }
    return middles;
}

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

std::optional<Vec3> sunk_marker(const Surface& surface, Marker marker, const Ray& pointer) {
    /// Of the thickest thing on the ray. A cloak, a strap or a plate before the limb is thinner than this.
    constexpr float cover_share = 0.2F;
    /// How much deeper than wide a limb may be, before the ray is taken to have run on into the trunk.
    constexpr float oval_ratio = 1.5F;
    const auto hit = surface.boxes().first_hit(surface.points, pointer);
    if (!hit) {
        return std::nullopt;
    }
    const Ray entry{hit->on(surface.points), pointer.direction};
    std::vector<autorig::Span> spans = autorig::spans_along(surface, entry);
    std::erase_if(spans, [&](const auto& span) { return span.to < -hit->distance; });
    if (marker == Marker::chin || spans.empty()) {
        return entry.origin;
    }
    // A limb is never a cover, though the trunk behind it may be many times as thick.
    constexpr float thinnest_limb_share = 0.012F;
    const float thickest = std::ranges::max(spans, {}, &autorig::Span::length).length();
    const float least = std::min(cover_share * thickest, thinnest_limb_share * surface.extent);
    const auto limb = *std::ranges::find_if(spans, [&](const auto& span) { return span.length() >= least; });
    const Ray inward{entry.origin + entry.direction * limb.from, entry.direction};
    float depth = limb.length() / 2;
    if (const auto sideways = side_of(marker) == 0 ? std::nullopt : depth_from_side(surface, inward)) {
        depth = depth > oval_ratio * *sideways ? *sideways : depth;
    }
    return inward.origin + inward.direction * depth;
}

float body_middle_x(const Surface& surface) {
    constexpr PointId samples = 600;
    constexpr float twin_share = 0.002F;
    /// With fewer of its points mirrored than this, the mesh was not modelled in halves.
    constexpr float least_mirrored = 0.3F;
    if (surface.points.empty()) {
        return 0;
    }
    const PlaceIndex index(surface.points);
    const PointId stride = surface.size() / samples + 1;
    const float tolerance = twin_share * surface.extent;
    float best = median_x(surface);
    float most = least_mirrored * static_cast<float>(surface.size()) / static_cast<float>(stride);
    for (const float middle : likely_middles(surface)) {
        float mirrored = 0;
        for (PointId point = 0; point < surface.size(); point += stride) {
            const Vec3 place = surface.points[point];
            const Vec3 image{2 * middle - place.x, place.y, place.z};
            const auto twin = index.nearest_within(image, tolerance);
            mirrored += twin ? 1 - distance(surface.points[*twin], image) / tolerance : 0;
        }
        best = mirrored > most ? middle : best;
        most = std::max(most, mirrored);
    }
    return best;
}

} // namespace weightroom
