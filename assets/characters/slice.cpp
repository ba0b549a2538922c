#include "assets/characters/slice.h"

#include <algorithm>

namespace weightroom::modelling {
namespace {

Outline slice(const Shape& shape, const Station& station, std::size_t edges, Vec3 first, Ring ring) {
    const Affine plane = frame_at(station.centre, station.along, first);
    const std::size_t rays = 2 * edges + 4;
    const float sweep = ring == Ring::whole ? 2 * pi : pi;
    Outline contour;
    std::vector<float> travelled;
    for (std::size_t ray = 0; ray <= rays; ++ray) {
        const float angle = sweep * static_cast<float>(ray) / static_cast<float>(rays);
        const Vec3 point =
            exit_point(shape, station.centre, plane.z * std::cos(angle) + plane.x * std::sin(angle));
        travelled.push_back(ray == 0 ? 0 : travelled.back() + distance(contour.back(), point));
        contour.push_back(point);
    }
    Outline outline;
    std::size_t ray = 1;
    for (std::size_t at = 0; at < (ring == Ring::whole ? edges : edges + 1); ++at) {
        const float even =
            (static_cast<float>(at) + (ring == Ring::whole ? 0.5F : 0)) / static_cast<float>(edges);
        const float wanted = std::lerp(even, even * even, station.crowding) * travelled.back();
        while (ray < rays && travelled[ray] < wanted) {
            ++ray;
        }
        outline.push_back(lerp(contour[ray - 1], contour[ray],
                               (wanted - travelled[ray - 1]) / (travelled[ray] - travelled[ray - 1])));
    }
    return outline;
}

/// The ring round all the digits' first rings.
Outline outline_of_webs(const std::vector<Digit>& digits) {
    Outline near;
    Outline far;
    for (const Digit& digit : digits) {
        const Outline& root = digit.front();
        // Webs are not fitted, so they allow for subdivision, which shrinks a ring of few edges most.
        const float swell = 1 + 4 / static_cast<float>(root.size() * root.size());
        const Vec3 centre = lerp(root.front(), root[root.size() / 2], 0.5F);
        for (std::size_t at = 0; at < root.size() / 2; ++at) {
            near.push_back(lerp(centre, root[at], swell));
            far.push_back(lerp(centre, root[root.size() - 1 - at], swell));
        }
    }
    near.insert(near.end(), far.rbegin(), far.rend());
    return near;
}

} // namespace

Vec3 exit_point(const Shape& shape, Vec3 from, Vec3 direction) {
    constexpr int most_steps = 24;
    constexpr float near_enough = 0.0002F; // Metres. Fitting does the rest.
    constexpr float caution = 0.8F;        // The depth is only roughly a distance.
    for (int step = 0; step < most_steps; ++step) {
        const float depth = shape.depth(from);
        from -= direction * (depth * caution);
        if (std::abs(depth) < near_enough) {
            break;
        }
    }
    return from;
}

std::vector<Outline> slices(const Shape& shape, const std::vector<Station>& stations, std::size_t edges,
                            Vec3 first, Ring ring) {
    std::vector<Outline> outlines{slice(shape, stations.front(), edges, first, ring)};
    for (std::size_t next = 1; next < stations.size(); ++next) {
        const Station& from = stations[next - 1];
        const Station& to = stations[next];
        for (int step = 1; step <= to.steps; ++step) {
            const float t = static_cast<float>(step) / static_cast<float>(to.steps);
            const Station between{.centre = lerp(from.centre, to.centre, t),
                                  .along = lerp(normalized(from.along), normalized(to.along), t),
                                  .crowding = std::lerp(from.crowding, to.crowding, t)};
            outlines.push_back(slice(shape, between, edges, first, ring));
        }
    }
    return outlines;
}

void add_digits(Cage& cage, const Loop& from, const std::vector<Digit>& digits, int steps_to_webs,
                float freedom) {
    const Loop webs = extend_gradually(cage, from, outline_of_webs(digits), steps_to_webs);
    const auto first_in_digits = std::ssize(cage.points);
    std::size_t first = 0;
    for (const Digit& digit : digits) {
        const std::size_t columns = digit.front().size() / 2 - 1;
        Loop root(digit.front().size());
        for (std::size_t at = 0; at <= columns; ++at) {
            root[at] = webs[first + at];
            root[root.size() - 1 - at] = webs[webs.size() - 1 - first - at];
        }
        cap(cage, extend(cage, root, std::span(digit).subspan(1)).back(), columns);
        if (first > 0) {
            cage.faces.push_back({webs[first - 1], root.front(), root.back(), webs[webs.size() - first]});
            // The clay's cleft is narrower than a face, and fitting would close the web up.
            for (const VertexId corner : cage.faces.back()) {
                cage.freedom[corner] = 1;
            }
        }
        first += columns + 1;
    }
    std::fill(cage.freedom.begin() + first_in_digits, cage.freedom.end(), freedom);
}

} // namespace weightroom::modelling
