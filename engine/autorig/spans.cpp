#include "engine/autorig/spans.h"

#include <algorithm>
#include <tuple>

#include "engine/triangle_boxes.h"
#include "engine/turns.h"

namespace weightroom::autorig {
namespace {

/// A share of the model's size: the play that a modeller leaves between parts of one limb.
constexpr float play_share = 0.002F;
/// A share of the gap. Two piercings of one part, one way, as near as this are of an edge that was met twice.
constexpr float same_piercing_share = 0.05F;

/// Adds the spans of one part, whose piercings are in order. One that it meets only once is a sheet.
void add_spans(std::span<const Piercing> piercings, float gap, std::vector<Span>& spans,
               std::vector<float>& sheets) {
    const std::size_t before = spans.size();
    int depth = 0;
    const Piercing* last = nullptr;
    for (const Piercing& piercing : piercings) {
        if (last != nullptr && last->winding == piercing.winding &&
            piercing.along - last->along <= same_piercing_share * gap) {
            continue;
        }
        if (depth == 0) {
            spans.push_back({piercing.along, piercing.along});
        }
        spans.back().to = piercing.along;
        depth += piercing.winding;
        last = &piercing;
    }
    if (depth == 0) {
        return;
    }
    // The part is open here, or wound both ways, so only its first and last faces can be trusted.
    spans.resize(before);
    const Span whole{piercings.front().along, piercings.back().along};
    if (whole.length() > gap) {
        spans.push_back(whole);
    } else {
        sheets.push_back(whole.from);
    }
}

} // namespace

std::optional<Piercing> pierce(Vec3 a, Vec3 b, Vec3 c, std::uint32_t part) {
    const auto side = [](Vec3 from, Vec3 to) { return double{from.x} * to.y - double{from.y} * to.x; };
    const double u = side(b, c);
    const double v = side(c, a);
    const double w = side(a, b);
    const double sum = u + v + w;
    if (sum == 0 || (std::min({u, v, w}) < 0 && std::max({u, v, w}) > 0)) {
        return std::nullopt;
    }
    return Piercing{static_cast<float>((u * a.z + v * b.z + w * c.z) / sum), part, sum > 0 ? 1 : -1};
}

std::vector<Span> spans_of(std::span<Piercing> piercings, float gap) {
    std::ranges::sort(piercings, {}, [](const Piercing& p) { return std::tie(p.part, p.along, p.winding); });
    std::vector<Span> spans;
    std::vector<float> sheets;
    while (!piercings.empty()) {
        const auto others = std::ranges::find_if(
            piercings, [&](const Piercing& piercing) { return piercing.part != piercings.front().part; });
        add_spans({piercings.begin(), others}, gap, spans, sheets);
        piercings = {others, piercings.end()};
    }
    // A body's front and back may be separate sheets.
    if (!sheets.empty()) {
        spans.push_back({std::ranges::min(sheets), std::ranges::max(sheets)});
    }
    std::ranges::sort(spans, {}, &Span::from);
    std::vector<Span> joined;
    for (const Span& span : spans) {
        if (joined.empty() || span.from > joined.back().to + gap) {
            joined.push_back(span);
        }
        joined.back().to = std::max(joined.back().to, span.to);
    }
    return joined;
}

std::vector<Span> spans_along(const Surface& surface, const Ray& ray) {
    const Vec3 x = any_across(ray.direction);
    const Vec3 y = cross(ray.direction, x);
    const auto seen = [&](Vec3 place) {
        const Vec3 offset = place - ray.origin;
        return Vec3{dot(offset, x), dot(offset, y), dot(offset, ray.direction)};
    };
    std::vector<Piercing> piercings;
    surface.boxes().search(
        [&](const Bounds& box) {
            const Vec3 centre = seen(box.centre());
            return std::hypot(centre.x, centre.y) <= box.diagonal();
        },
        [&](const TriangleBoxes::Entry& triangle) {
            const auto [a, b, c] = triangle.corners;
            if (const auto piercing = pierce(seen(surface.points[a]), seen(surface.points[b]),
                                             seen(surface.points[c]), surface.part[a])) {
                piercings.push_back(*piercing);
            }
        });
    return spans_of(piercings, play_share * surface.extent);
}

} // namespace weightroom::autorig
