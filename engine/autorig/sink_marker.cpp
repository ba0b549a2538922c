// From a click on the skin to a place inside the limb.

#include <algorithm>

#include "engine/autorig/markers.h"
#include "engine/autorig/spans.h"
#include "engine/triangle_boxes.h"

namespace weightroom {
namespace {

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

} // namespace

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

} // namespace weightroom
