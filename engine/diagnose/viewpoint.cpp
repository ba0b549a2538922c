#include "engine/diagnose/viewpoint.h"

#include <algorithm>

#include "engine/diagnose/strain.h"

namespace weightroom {
namespace {

/// Each costs a ray against the whole mesh.
constexpr std::size_t most_samples = 12;

} // namespace

std::vector<Vec3> posed_points(const Surface& surface, const Weights& weights,
                               std::span<const Affine> matrices) {
    std::vector<Vec3> posed(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        posed[point] = posed_point(surface, weights, matrices, point);
    }
    return posed;
}

std::vector<PointId> points_in_view(const Surface& surface, std::span<const Vec3> posed,
                                    std::span<const PointId> points, const Camera& camera) {
    // Of the model's size: a ray that stops this near has reached its point.
    constexpr float skin_depth = 1e-3F;
    const Vec3 eye = camera_frame(camera).origin;
    const std::size_t samples = std::min(points.size(), most_samples);
    std::vector<PointId> seen;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const PointId point = points[(2 * sample + 1) * points.size() / (2 * samples)];
        const auto place = project(camera, posed[point], 1);
        if (!place || std::abs(place->x) > 1 || std::abs(place->y) > 1) {
            continue;
        }
        const auto hit = first_hit(posed, surface.triangles, {eye, normalized(posed[point] - eye)});
        if (!hit || hit->distance > distance(eye, posed[point]) - skin_depth * surface.extent) {
            seen.push_back(point);
        }
    }
    return seen;
}

Camera camera_on(const Surface& surface, std::span<const Vec3> posed, std::span<const PointId> points,
                 float margin) {
    const std::vector<Vec3> normals = vertex_normals(posed, surface.triangles);
    std::vector<Vec3> places;
    Vec3 facing;
    for (const PointId point : points) {
        places.push_back(posed[point]);
        facing += normals[point] / static_cast<float>(points.size());
    }
    const Bounds box = bounds_of(places);
    const Camera framed = framing({}, box.centre(), box.diagonal() / 2 + margin);

    // Straight on, a dent or a spike is foreshortened to nothing, so the first choice leans toward the front.
    std::vector<Camera> choices{looking_from(framed, facing + Vec3{0, 0.1F, 0.7F})};
    for (const float pitch : {10.0F, -35.0F, 50.0F}) {
        for (const float yaw : {0.0F, 45.0F, -45.0F, 90.0F, -90.0F, 135.0F, -135.0F, 180.0F}) {
            choices.push_back({framed.target, yaw, pitch, framed.distance});
        }
    }
    // A ring around a limb can never be more than half seen.
    const std::size_t enough =
        (std::min(points.size(), most_samples) * (length(facing) > 0.6F ? 7 : 4) + 9) / 10;
    Camera best = choices.front();
    std::size_t most = 0;
    for (const Camera& choice : choices) {
        if (const std::size_t seen = points_in_view(surface, posed, points, choice).size(); seen > most) {
            most = seen;
            best = choice;
        }
        if (most >= enough) {
            break;
        }
    }
    return best;
}

} // namespace weightroom
