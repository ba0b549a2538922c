#include "assets/characters/clay.h"

#include <algorithm>
#include <array>
#include <utility>

namespace weightroom::modelling {
namespace {

Bounds carried(const Bounds& box, const Affine& frame) {
    std::vector<Vec3> corners;
    for (const float x : {box.low.x, box.high.x}) {
        for (const float y : {box.low.y, box.high.y}) {
            for (const float z : {box.low.z, box.high.z}) {
                corners.push_back(transform_point(frame, {x, y, z}));
            }
        }
    }
    return bounds_of(corners);
}

/// Never more than the distance to the box.
float gap_to(const Bounds& box, Vec3 p) {
    return std::max({box.low.x - p.x, p.x - box.high.x, box.low.y - p.y, p.y - box.high.y, box.low.z - p.z,
                     p.z - box.high.z});
}

/// A cubic, so that curvature has no step where a fillet starts.
float smooth_min(float a, float b, float fillet) {
    const float overlap = std::max(fillet - std::abs(a - b), 0.0F) / fillet;
    return std::min(a, b) - overlap * overlap * overlap * fillet / 6;
}

constexpr std::array measures{&Section::x_low, &Section::x_high, &Section::z_low, &Section::z_high,
                              &Section::boxiness};

/// A Hermite spline through the sections, level at both ends so that it meets the domes smoothly.
Section section_at(const std::vector<Section>& sections, float y) {
    std::size_t below = 0;
    while (below + 2 < sections.size() && sections[below + 1].y < y) {
        ++below;
    }
    const Section& a = sections[below];
    const Section& b = sections[below + 1];
    const float t = (y - a.y) / (b.y - a.y);
    Section result{.y = y};
    for (const auto measure : measures) {
        const auto slope = [&](std::size_t at) {
            if (at == 0 || at + 1 == sections.size()) {
                return 0.0F;
            }
            return (b.y - a.y) * (sections[at + 1].*measure - sections[at - 1].*measure) /
                   (sections[at + 1].y - sections[at - 1].y);
        };
        result.*measure = std::lerp(a.*measure, b.*measure, t * t * (3 - 2 * t)) +
                          t * (1 - t) * ((1 - t) * slope(below) - t * slope(below + 1));
    }
    return result;
}

/// The distance to the section's outline along the line from its centre. `rise` is the way into a dome.
float depth_in_section(const Section& section, Vec3 p, float rise, float dome) {
    const float half_x = (section.x_high - section.x_low) / 2;
    const float half_z = (section.z_high - section.z_low) / 2;
    const Vec3 offset{p.x - section.x_low - half_x, rise, p.z - section.z_low - half_z};
    const auto squared = [](float value) { return value * value; };
    const float x = squared(offset.x / half_x);
    const float z = squared(offset.z / half_z);
    const float flat = x + z + section.boxiness * (std::sqrt(x * x + z * z) - x - z);
    const float scale = std::sqrt(flat + squared(rise / dome));
    return scale > 0 ? length(offset) * (1 - 1 / scale) : -std::min(half_x, half_z);
}

} // namespace

Affine frame_at(Vec3 origin, Vec3 along, Vec3 facing) {
    const Vec3 y = normalized(along);
    const Vec3 x = normalized(cross(y, facing));
    return {x, y, cross(x, y), origin};
}

Shape placed(const Shape& shape, const Affine& frame) {
    return {[depth = shape.depth, into = inverse(frame)](Vec3 p) { return depth(transform_point(into, p)); },
            carried(shape.bounds, frame)};
}

Shape ellipsoid(Vec3 centre, Vec3 radii) {
    const auto depth = [=](Vec3 p) {
        const auto shrunk = [&](Vec3 v) { return Vec3{v.x / radii.x, v.y / radii.y, v.z / radii.z}; };
        const Vec3 unit = shrunk(p - centre);
        const float scale = length(unit);
        return scale > 0 ? scale * (scale - 1) / length(shrunk(unit))
                         : -std::min({radii.x, radii.y, radii.z});
    };
    return {depth, {centre - radii, centre + radii}};
}

Shape spindle(Vec3 from, Vec3 to, float wide, float thick, Vec3 facing) {
    return placed(ellipsoid({}, {wide, distance(from, to) / 2, thick}),
                  frame_at(lerp(from, to, 0.5F), to - from, facing));
}

Shape rod(Vec3 from, Vec3 to, float from_radius, float to_radius) {
    const auto depth = [=](Vec3 p) {
        const Vec3 along = to - from;
        const float t = std::clamp(dot(p - from, along) / dot(along, along), 0.0F, 1.0F);
        return distance(p, from + along * t) - from_radius - (to_radius - from_radius) * t;
    };
    const Vec3 margin = Vec3{1, 1, 1} * std::max(from_radius, to_radius);
    return {depth, bounds_of(std::array{from - margin, from + margin, to - margin, to + margin})};
}

Shape loft(const std::vector<Section>& sections, float low_dome, float high_dome) {
    const float low = sections.front().y;
    const float high = sections.back().y;
    std::vector<Vec3> extremes;
    for (const Section& section : sections) {
        extremes.push_back({section.x_low, low - low_dome, section.z_low});
        extremes.push_back({section.x_high, high + high_dome, section.z_high});
    }
    const auto depth = [=](Vec3 p) {
        const float y = std::clamp(p.y, low, high);
        return depth_in_section(section_at(sections, y), p, p.y - y, p.y < low ? low_dome : high_dome);
    };
    return {depth, bounds_of(extremes)};
}

Clay::Clay(Shape first) : pieces_{{std::move(first)}} {}

Clay& Clay::add(Shape shape, float fillet) {
    pieces_.push_back({std::move(shape), fillet, false});
    return *this;
}

Clay& Clay::carve(Shape shape, float fillet) {
    pieces_.push_back({std::move(shape), fillet, true});
    return *this;
}

float Clay::depth(Vec3 point) const {
    float result = pieces_.front().shape.depth(point);
    for (const Piece& piece : std::span(pieces_).subspan(1)) {
        const float sign = piece.carved ? -1 : 1;
        if (gap_to(piece.shape.bounds, point) < std::max(sign * result, 0.0F) + piece.fillet) {
            result = sign * smooth_min(sign * result, piece.shape.depth(point), piece.fillet);
        }
    }
    return result;
}

Shape Clay::shape() const {
    std::vector<Vec3> extremes;
    for (const Piece& piece : pieces_) {
        const Vec3 swell = Vec3{1, 1, 1} * (piece.fillet / 6);
        extremes.push_back(piece.shape.bounds.low - swell);
        extremes.push_back(piece.shape.bounds.high + swell);
    }
    return {[clay = *this](Vec3 p) { return clay.depth(p); }, bounds_of(extremes)};
}

} // namespace weightroom::modelling
