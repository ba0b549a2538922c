#include "assets/characters/sculpt.h"

#include <algorithm>

namespace weightroom::modelling {
namespace {

/// What the faces round a point say about it.
struct Surroundings {
    Vec3 normal;
    Vec3 to_middle; ///< From the point to the mean of its neighbours.
    float spacing = 0;
    float edges = 0;
};

std::vector<Surroundings> survey(const Cage& cage, const std::vector<bool>& seam) {
    std::vector<Surroundings> all(cage.points.size());
    for (const Loop& face : cage.faces) {
        VertexId before = face[face.size() - 2];
        VertexId here = face.back();
        for (const VertexId after : face) {
            const Vec3 onward = cage.points[after] - cage.points[here];
            const Vec3 back = cage.points[before] - cage.points[here];
            all[here].normal += cross(onward, back);
            all[here].to_middle += lerp(onward, back, 0.5F);
            all[here].spacing += length(onward);
            all[here].edges += 1;
            before = here;
            here = after;
        }
    }
    for (std::size_t vertex = 0; vertex < all.size(); ++vertex) {
        Surroundings& around = all[vertex];
        if (seam[vertex]) {
            around.normal.x = 0;
            around.to_middle.x = 0;
        }
        around.normal = normalized(around.normal);
        around.to_middle = around.to_middle / std::max(around.edges, 1.0F);
        around.spacing /= std::max(around.edges, 1.0F);
    }
    return all;
}

/// The parabola through the stroke's three points, as a polyline.
Outline path_of(const Stroke& stroke) {
    constexpr int segments = 16;
    const Vec3 control = 2 * stroke.middle - lerp(stroke.start, stroke.end, 0.5F);
    Outline path;
    for (int at = 0; at <= segments; ++at) {
        const float t = static_cast<float>(at) / segments;
        path.push_back(lerp(lerp(stroke.start, control, t), lerp(control, stroke.end, t), t));
    }
    return path;
}

/// From 0 to 1: how much of the stroke's height a point gets.
float coverage(const Stroke& stroke, const Outline& path, Vec3 point, float reach) {
    const auto flat = [&](Vec3 v) { return v - stroke.facing * dot(v, stroke.facing); };
    float gap = stroke.width;
    float share = 0;
    for (std::size_t at = 0; at + 1 < path.size(); ++at) {
        const Vec3 start = flat(path[at] - point);
        const Vec3 end = flat(path[at + 1] - point);
        const Vec3 nearest = nearest_on_segment({}, start, end);
        if (length(nearest) < gap) {
            gap = length(nearest);
            const float within = distance(start, nearest) / distance(start, end);
            const float from_middle =
                2 * (static_cast<float>(at) + within) / static_cast<float>(path.size() - 1) - 1;
            const float deep = std::abs(dot(lerp(path[at], path[at + 1], within) - point, stroke.facing));
            share = smoothstep(1.05F, 0.15F, std::abs(from_middle)) * smoothstep(reach, reach / 2, deep);
        }
    }
    return share * smoothstep(stroke.width, 0, gap);
}

} // namespace

void fit(Cage& cage, const Shape& shape, int evening_passes) {
    constexpr int settling_passes = 2;
    constexpr float slide = 0.4F;        // Of the way to the middle of the neighbours.
    constexpr float pull = 0.7F;         // Of the depth, which is only roughly a distance.
    constexpr float longest_step = 0.3F; // Of the spacing, so that neighbours cannot cross.
    const std::vector<bool> seam = seam_of(cage);
    for (int pass = 0; pass < evening_passes + settling_passes; ++pass) {
        const std::vector<Surroundings> all = survey(cage, seam);
        for (std::size_t vertex = 0; vertex < all.size(); ++vertex) {
            const Surroundings& around = all[vertex];
            const float hold = 1 - cage.freedom[vertex];
            Vec3& point = cage.points[vertex];
            if (pass < evening_passes) {
                // A point in a hollow also rises, or the sides of a crease would close over it.
                const float sinking = std::min(dot(around.to_middle, around.normal), 0.0F);
                point += (around.to_middle - around.normal * sinking) * (slide * hold);
            }
            const float limit = longest_step * around.spacing;
            point -=
                around.normal * (std::clamp(pull * shape.depth(point), -limit, limit) * hold * hold * hold);
        }
    }
}

void polish(Cage& cage, int passes) {
    const std::vector<bool> seam = seam_of(cage);
    for (int pass = 0; pass < passes; ++pass) {
        for (const float share : {0.5F, -0.53F}) {
            const std::vector<Surroundings> all = survey(cage, seam);
            for (std::size_t vertex = 0; vertex < all.size(); ++vertex) {
                cage.points[vertex] += all[vertex].to_middle * share;
            }
        }
    }
}

void soften(Cage& cage, std::span<const Ball> balls) {
    constexpr int passes = 4;
    constexpr float firmest = 0.6F; // Of the way to the middle of the neighbours.
    std::vector<float> pressure(cage.points.size());
    for (std::size_t vertex = 0; vertex < pressure.size(); ++vertex) {
        const float freedom = cage.freedom[vertex];
        float most = smoothstep(0, 0.7F, freedom);
        for (const Ball& ball : balls) {
            most = std::max(
                most, smoothstep(ball.radius, ball.radius / 3, distance(cage.points[vertex], ball.centre)));
        }
        pressure[vertex] = firmest * most * smoothstep(1, 0.9F, freedom);
    }
    const std::vector<bool> seam = seam_of(cage);
    for (int pass = 0; pass < passes; ++pass) {
        const std::vector<Surroundings> all = survey(cage, seam);
        for (std::size_t vertex = 0; vertex < all.size(); ++vertex) {
            cage.points[vertex] += all[vertex].to_middle * pressure[vertex];
        }
    }
}

std::vector<Stroke> placed(std::vector<Stroke> strokes, const Affine& frame) {
    for (Stroke& stroke : strokes) {
        for (Vec3* point : {&stroke.start, &stroke.middle, &stroke.end}) {
            *point = transform_point(frame, *point);
        }
        stroke.facing = transform_direction(frame, stroke.facing);
    }
    return strokes;
}

void emboss(Cage& cage, std::span<const Stroke> strokes) {
    const std::vector<Surroundings> all = survey(cage, seam_of(cage));
    std::vector<float> lift(all.size());
    for (Stroke stroke : strokes) {
        stroke.facing = normalized(stroke.facing);
        const Outline path = path_of(stroke);
        const Bounds box = bounds_of(path);
        // How far off its points may be along the line of sight: enough to place them by eye.
        const float reach = 2 * stroke.width + box.diagonal() / 4;
        const float radius = box.diagonal() / 2 + reach;
        for (std::size_t vertex = 0; vertex < all.size(); ++vertex) {
            const Vec3 offset = cage.points[vertex] - box.centre();
            if (dot(offset, offset) < radius * radius) {
                const float seen = smoothstep(0, 0.4F, dot(all[vertex].normal, stroke.facing));
                lift[vertex] +=
                    seen > 0 ? seen * stroke.height * coverage(stroke, path, cage.points[vertex], reach) : 0;
            }
        }
    }
    for (std::size_t vertex = 0; vertex < all.size(); ++vertex) {
        cage.points[vertex] += all[vertex].normal * lift[vertex];
    }
}

void stand_on_ground(Cage& cage) {
    for (Vec3& point : cage.points) {
        point.y = std::max(point.y, 0.0F);
    }
}

} // namespace weightroom::modelling
