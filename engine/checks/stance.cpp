#include "engine/checks/stance.h"

#include <algorithm>

namespace weightroom {
namespace {

/// The triangles of the largest part, and of all that lie in or near the box of those already taken. A stray
/// part would otherwise squeeze the figure into a corner of its silhouette.
std::vector<Triangle> figure_triangles(const Surface& surface) {
    constexpr float near_share = 0.1F; // Of the box's diagonal: more than the gap to a floating hand.
    std::vector<std::optional<Bounds>> boxes(part_count(surface));
    std::vector<float> areas(boxes.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        const Vec3 place = surface.points[point];
        auto& box = boxes[surface.part[point]];
        box = box.value_or(Bounds{place, place}).with(place);
        areas[surface.part[point]] += surface.areas[point];
    }
    std::vector<bool> taken(boxes.size());
    Bounds figure = *boxes[static_cast<std::size_t>(std::ranges::max_element(areas) - areas.begin())];
    for (bool grew = true; grew;) {
        grew = false;
        const Vec3 margin = Vec3{1, 1, 1} * (near_share * figure.diagonal());
        const Bounds near{figure.low - margin, figure.high + margin};
        for (std::size_t part = 0; part < boxes.size(); ++part) {
            if (!taken[part] && near.meets(*boxes[part])) {
                taken[part] = grew = true;
                figure = figure.with(boxes[part]->low).with(boxes[part]->high);
            }
        }
    }
    std::vector<Triangle> triangles = surface.triangles;
    std::erase_if(triangles, [&](const Triangle& triangle) { return !taken[surface.part[triangle[0]]]; });
    return triangles;
}

/// The mean of a measure over the rows between two shares of the height.
template <typename Measure>
float mean_over_rows(float from, float to, const Measure& measure) {
    float sum = 0;
    for (int row = Silhouette::row_at(from); row <= Silhouette::row_at(to); ++row) {
        sum += static_cast<float>(measure(row));
    }
    return sum / static_cast<float>(Silhouette::row_at(to) - Silhouette::row_at(from) + 1);
}

int row_width(const Silhouette& view, int row) {
    const auto ends = view.span(row, row);
    return ends ? ends->back() - ends->front() + 1 : 0;
}

/// How many limbs an upright line meets, on average, well out toward the sides.
float limbs_at_sides(const Silhouette& view) {
    const int first = Silhouette::row_at(0.08F);
    const int last = Silhouette::row_at(0.22F);
    int met = 0;
    for (int inward = first; inward <= last; ++inward) {
        for (const int column : {inward, Silhouette::cells - 1 - inward}) {
            for (int row = 0; row < Silhouette::cells; ++row) {
                met += view.has(row, column) && !view.has(row - 1, column) ? 1 : 0;
            }
        }
    }
    return static_cast<float>(met) / static_cast<float>(2 * (last - first + 1));
}

/// How like a standing figure's a view from the front is. 0 when it cannot be one. Heights are shares of the
/// whole, and leave room for a cartoon whose head is half of it.
float figure_likeness(const Silhouette& view, float depth) {
    constexpr float least_symmetry = 0.75F;
    constexpr float most_depth = 0.85F; // Of the height. An animal on all fours is longer than it is tall.
    constexpr float least_width = 0.2F;
    constexpr float most_width = 1.7F;
    constexpr float least_trunk = 0.85F; // Of the upper rows, filled on the centre line.
    constexpr float most_runs = 3.2F;    // On average: two arms and a trunk, and a few fingers.
    constexpr float most_limbs = 2.6F;   // An arm, and a leg or an ear. A beetle seen from above has three.
    constexpr float least_legs = 0.15F;  // Of the lower rows, parted on the centre line.
    constexpr float least_span = 0.7F;   // Of the height, for arms that are held out.
    constexpr float outstretched = 1.8F; // Arms that span this many times the width of the head and the feet.
    if (depth > most_depth * view.height || view.width < least_width * view.height ||
        view.width > most_width * view.height) {
        return 0;
    }
    const bool is_wide = view.width > least_span * view.height;
    const int spine = view.mirror_column();
    const float symmetry = view.mirrored_share(spine);
    const float trunk = mean_over_rows(0.52F, 0.8F, [&](int row) { return view.has(row, spine); });
    if (symmetry < least_symmetry || (is_wide && limbs_at_sides(view) > most_limbs) || trunk < least_trunk ||
        mean_over_rows(0, 0.6F, [&](int row) { return view.runs(row); }) > most_runs) {
        return 0;
    }
    const float legs = mean_over_rows(0, 0.35F, [&](int row) {
        const auto ends = view.span(row, row);
        return ends && !view.has(row, spine) && ends->front() < spine && spine < ends->back();
    });
    int widest = 0;
    for (int row = 0; row < Silhouette::cells; ++row) {
        widest = row_width(view, row) >= row_width(view, widest) ? row : widest;
    }
    const auto width_of = [&](int row) { return row_width(view, row); };
    const float ends = std::max(mean_over_rows(0, 0.15F, width_of), mean_over_rows(0.92F, 1, width_of));
    // Legs that touch, or a robe, leave only the arms to go by.
    const bool arms_out = is_wide && view.width > 2 * depth && widest > Silhouette::cells / 2 &&
                          static_cast<float>(width_of(widest)) > outstretched * ends;
    return legs >= least_legs ? symmetry + trunk + 1 : arms_out ? symmetry + trunk : 0;
}

/// Near 1 for soles, which are flat, and less for the tips of ears or horns, which could pass for legs.
float sole_flatness(const Silhouette& view) {
    std::size_t most = 1;
    for (const auto& row : std::span(view.rows).first(static_cast<std::size_t>(Silhouette::row_at(0.08F)))) {
        most = std::max(most, row.count());
    }
    return static_cast<float>(view.rows[1].count()) / static_cast<float>(most);
}

/// How much farther the feet reach toward the side view's last column than toward its first, from the shins,
/// as a share of the height.
float toe_reach(const Silhouette& side) {
    const auto feet = side.span(0, Silhouette::row_at(0.04F));
    const auto shins = side.span(Silhouette::row_at(0.08F), Silhouette::row_at(0.11F));
    if (!feet || !shins) {
        return 0;
    }
    const int columns = (feet->back() - shins->back()) - (shins->front() - feet->front());
    return static_cast<float>(columns) / Silhouette::cells * side.width / side.height;
}

} // namespace

std::optional<Stance> find_stance(const Surface& surface) {
    constexpr float least_toe_reach = 0.012F; // Of the height. A person's is 0.06.
    // For each way up, the likelier fronts: those that one pitch or one roll brings to +Z or +X.
    constexpr std::array<std::array<Vec3, 3>, 6> ways{{{{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}},
                                                       {{{0, 0, 1}, {0, -1, 0}, {1, 0, 0}}},
                                                       {{{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}},
                                                       {{{0, -1, 0}, {0, 0, 1}, {1, 0, 0}}},
                                                       {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},
                                                       {{{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}}}}};
    const std::vector<Triangle> triangles =
        surface.triangles.empty() ? surface.triangles : figure_triangles(surface);
    if (triangles.empty()) {
        return std::nullopt;
    }
    std::optional<Stance> best;
    float most = 0;
    for (const auto& [up, one, other] : ways) {
        const std::array fronts{one, other};
        const std::array views{silhouette_of(surface.points, triangles, other, up),
                               silhouette_of(surface.points, triangles, one, up)};
        for (std::size_t at = 0; at < 2; ++at) {
            const Silhouette& side = views[1 - at];
            const float figure = figure_likeness(views[at], side.width);
            if (const float likeness = figure + sole_flatness(views[at]) * sole_flatness(side);
                figure > 0 && likeness > most) {
                const float toes = toe_reach(side);
                most = likeness;
                best = {up, toes <= -least_toe_reach ? Vec3{} - fronts[at] : fronts[at],
                        std::abs(toes) >= least_toe_reach, side.height, views[at]};
            }
        }
    }
    return best;
}

Refit turns_from(const Stance& stance) {
    const Vec3 up = stance.up;
    Refit refit{.pitch_degrees = up.z > 0   ? -90.0F
                                 : up.z < 0 ? 90.0F
                                            : 0,
                .roll_degrees = up.y < 0 ? 180 : 90 * up.x};
    const Vec3 front = transform_direction(matrix_of(refit, {}), stance.front);
    refit.yaw_degrees = front.z < 0 ? 180 : 0 - 90 * front.x;
    return refit;
}

std::optional<Refit> turns_to_stand(const Surface& surface) {
    const auto stance = find_stance(surface);
    return stance ? std::optional(turns_from(*stance)) : std::nullopt;
}

} // namespace weightroom
