#include "engine/edit/selection.h"

#include <algorithm>

#include "engine/body.h"
#include "engine/error.h"
#include "engine/rig/reach.h"

namespace weightroom {

Selection Selection::of(std::vector<Entry> entries) {
    std::erase_if(entries, [](Entry entry) { return entry.strength <= 0; });
    const auto before = [](Entry a, Entry b) {
        return a.point != b.point ? a.point < b.point : a.strength > b.strength;
    };
    if (!std::ranges::is_sorted(entries, before)) {
        std::ranges::sort(entries, before);
    }
    entries.erase(std::ranges::unique(entries, {}, &Entry::point).begin(), entries.end());
    Selection selection;
    selection.few_ = std::move(entries);
    return selection;
}

float Selection::strength_among_few(PointId point) const {
    const auto found = std::ranges::lower_bound(*few_, point, {}, &Entry::point);
    return found != few_->end() && found->point == point ? found->strength : 0;
}

std::vector<Selection::Entry> Selection::entries(const Surface& surface) const {
    if (few_) {
        return *few_;
    }
    std::vector<Entry> entries;
    for (PointId point = 0; point < surface.size(); ++point) {
        if (strength(point) > 0) {
            entries.push_back({point, strength(point)});
        }
    }
    return entries;
}

Selection masked(const Surface& surface, const Selection& where, const Selection& mask) {
    std::vector<Selection::Entry> entries = where.entries(surface);
    for (auto& [point, strength] : entries) {
        strength *= mask.strength(point);
    }
    return Selection::of(std::move(entries));
}

Selection joined(const Surface& surface, const Selection& a, const Selection& b) {
    std::vector<Selection::Entry> entries;
    std::ranges::merge(a.entries(surface), b.entries(surface), std::back_inserter(entries), {},
                       &Selection::Entry::point, &Selection::Entry::point);
    return Selection::of(std::move(entries));
}

Selection around_joint(const Body& body, JointId joint) {
    constexpr float reach_radii = 3.5F; // Fully selected out to half of this, which takes in a healthy blend.
    if (body.territory.empty()) {
        throw InputError("No joint deforms, so there is no skin around one. Make a joint deform first.");
    }
    const Vec3 head = body.skeleton[joint].head;
    const float radius = reach_radii * body.territory.radii[joint];
    std::vector<float> strengths(body.surface.size());
    const std::vector<float> from_limb =
        distances_from_territory(body.surface, body.skeleton, body.territory, joint, reach_radii);
    for (PointId point = 0; point < body.surface.size(); ++point) {
        // The next finger is near as the crow flies, and far along the skin.
        strengths[point] = smoothstep(radius, radius / 2, distance(body.surface.points[point], head)) *
                           smoothstep(reach_radii, reach_radii / 2, from_limb[point]);
    }
    return Selection(std::move(strengths));
}

} // namespace weightroom
