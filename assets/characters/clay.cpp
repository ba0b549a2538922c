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

Vec3 over(Vec3 a, Vec3 b) {
    return {a.x / b.x, a.y / b.y, a.z / b.z};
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

constexpr std::array measures{&Section::x_low,  &Section::x_high,   &Section::z_low,
                              &Section::z_high, &Section::boxiness, &Section::taper};

/// The slope of each measure at each section, for a natural cubic spline. Any rougher curve shows as bands.
std::vector<Section> slopes_of(const std::vector<Section>& sections) {
    constexpr int sweeps = 16; // Each at least halves the error.
    std::vector<Section> slopes(sections.size());
    for (const auto measure : measures) {
        for (std::size_t step = 0; step < sweeps * sections.size(); ++step) {
            const std::size_t at = step % sections.size();
            float sum = 0;
            float weight = 0;
            for (const std::size_t other : {at - 1, at + 1}) {
                if (other < sections.size()) {
                    const float gap = sections[other].y - sections[at].y;
                    const float chord = (sections[other].*measure - sections[at].*measure) / gap;
                    sum += (3 * chord - slopes[other].*measure) / std::abs(gap);
                    weight += 2 / std::abs(gap);
                }
            }
            slopes[at].*measure = sum / weight;
        }
    }
    return slopes;
}

/// Past either end it runs straight on.
Section section_at(const std::vector<Section>& sections, const std::vector<Section>& slopes, float y) {
    std::size_t below = 0;
    while (below + 2 < sections.size() && sections[below + 1].y < y) {
        ++below;
    }
    const Section& a = sections[below];
    const Section& b = sections[below + 1];
    const float t = std::clamp((y - a.y) / (b.y - a.y), 0.0F, 1.0F);
    const float blend = t * t * (3 - 2 * t);
    const float by_first_slope = (b.y - a.y) * t * (1 - t) * (1 - t) + std::min(y - a.y, 0.0F);
    const float by_second_slope = (a.y - b.y) * t * t * (1 - t) + std::max(y - b.y, 0.0F);
    Section result{.y = y};
    for (const auto measure : measures) {
        result.*measure = a.*measure + (b.*measure - a.*measure) * blend +
                          slopes[below].*measure * by_first_slope +
                          slopes[below + 1].*measure * by_second_slope;
    }
    return result;
}

/// The depth at a place that is `scale` times as far from the centre of a rounded solid as its surface is.
/// `unit` is the place in radii.
float depth_at_scale(float scale, Vec3 unit, Vec3 radii) {
    const float steepness = length(over(unit, radii));
    const float radius = steepness > 0 ? length(unit) / steepness : 0;
    // The radius toward the place has no one value at the centre, which would show as a dimple in a fillet.
    const float least = std::min({radii.x, radii.y, radii.z});
    return (scale - 1) * (least + (radius - least) * smoothstep(0, 1, scale));
}

/// `rise` is the way into a dome, and 0 between the domes.
float depth_in_section(const Section& section, Vec3 p, float rise, float dome) {
    Vec3 radii{(section.x_high - section.x_low) / 2, dome, (section.z_high - section.z_low) / 2};
    const Vec3 offset{p.x - section.x_low - radii.x, rise, p.z - section.z_low - radii.z};
    radii.x *= 1 - section.taper * std::clamp(offset.z / radii.z, -1.5F, 1.5F);
    const Vec3 unit = over(offset, radii);
    const float x = unit.x * unit.x;
    const float z = unit.z * unit.z;
    const float flat = x + z + section.boxiness * (std::sqrt(x * x + z * z) - x - z);
    return depth_at_scale(std::sqrt(flat + unit.y * unit.y), unit, radii);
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
        const Vec3 unit = over(p - centre, radii);
        return depth_at_scale(length(unit), unit, radii);
    };
    return {depth, {centre - radii, centre + radii}};
}

Shape spindle(Vec3 from, Vec3 to, float wide, float thick, Vec3 facing) {
    return placed(ellipsoid({}, {wide, distance(from, to) / 2, thick}),
                  frame_at(lerp(from, to, 0.5F), to - from, facing));
}

Shape beyond(Vec3 point, Vec3 normal) {
    constexpr Vec3 far{10, 10, 10};
    return {[point, unit = normalized(normal)](Vec3 p) { return dot(point - p, unit); }, {-far, far}};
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
    const auto depth = [=, slopes = slopes_of(sections)](Vec3 p) {
        const Section section =
            section_at(sections, slopes, std::clamp(p.y, low - low_dome, high + high_dome));
        return depth_in_section(section, p, p.y - std::clamp(p.y, low, high),
                                std::lerp(low_dome, high_dome, smoothstep(low, high, p.y)));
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
    // A depth can be less than the true distance, so a piece is skipped only when it is well out of reach.
    constexpr float reach = 1.5F;
    float result = pieces_.front().shape.depth(point);
    for (const Piece& piece : std::span(pieces_).subspan(1)) {
        const float sign = piece.carved ? -1 : 1;
        if (gap_to(piece.shape.bounds, point) < reach * (std::max(sign * result, 0.0F) + piece.fillet)) {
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
