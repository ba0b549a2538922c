#include "app/viewport/figure.h"

#include <algorithm>

#include "engine/parallel.h"

namespace weightroom {
namespace {

/// How far the skin around a point rises above its tangent plane, as the mean sine of that angle.
float fold_at(const Figure& figure, const Surface& surface, PointId point, Vec3 normal) {
    constexpr float gain = 4; // A fold whose sides rise by 15° is fully dark.
    const Vec3 place = figure.positions[surface.copies[point].front()];
    float rise = 0;
    float run = 0;
    for (const PointId other : surface.neighbours[point]) {
        const Vec3 edge = figure.positions[surface.copies[other].front()] - place;
        rise += dot(edge, normal);
        run += length(edge);
    }
    return run > 0 ? gain * rise / run : 0;
}

/// The folds, spread over a ring. Shading with it darkens them as dirt does on a clay model.
float hollow_at(const Figure& figure, const Surface& surface, PointId point) {
    float sum = figure.folds[point];
    for (const PointId other : surface.neighbours[point]) {
        sum += figure.folds[other];
    }
    return (figure.folds[point] + sum / static_cast<float>(surface.neighbours[point].size() + 1)) / 2;
}

float distance_to(std::span<const Vec3> points, Vec3 place) {
    return points.empty() ? INFINITY : distance(place, points[nearest_position(points, place)]);
}

} // namespace

const TriangleBoxes& Figure::boxes() const {
    if (!known_boxes) {
        known_boxes.emplace(positions, triangles);
    } else if (!boxes_fit) {
        known_boxes->refit(positions);
    }
    boxes_fit = true;
    return *known_boxes;
}

void Figure::note_move(std::span<const Vec3> left) const {
    constexpr std::size_t most_followed = 4096; // For more, fitting them all is quicker.
    boxes_fit = boxes_fit && left.size() <= most_followed;
    if (known_boxes && boxes_fit) {
        known_boxes->refit(positions, left);
    }
}

Bounds whole_bounds(const Figure& figure) {
    const Bounds skin = bounds_of(figure.positions);
    const Bounds props = figure.prop_points.empty() ? skin : bounds_of(figure.prop_points);
    return bounds_of(std::array{skin.low, skin.high, props.low, props.high});
}

Figure figure_of(const Mesh& mesh, const Surface& surface, const Skeleton& skeleton, std::vector<Vec3> posed,
                 std::vector<Affine> matrices) {
    Figure figure{
        .positions = std::move(posed), .triangles = mesh.triangles, .matrices = std::move(matrices)};
    shade_figure(figure, surface);
    place_joints(figure, skeleton);
    figure.stand = bounds_of(figure.positions);
    return figure;
}

void shade_figure(Figure& figure, const Surface& surface) {
    figure.normals = posed_normals(surface, figure.positions);
    figure.folds.resize(surface.size());
    figure.hollows.resize(figure.positions.size());
    for_each_item(surface.size(), [&](PointId point) {
        figure.folds[point] = fold_at(figure, surface, point, figure.normals[surface.copies[point].front()]);
    });
    for_each_item(figure.positions.size(), [&](VertexId vertex) {
        figure.hollows[vertex] = hollow_at(figure, surface, surface.point_of[vertex]);
    });
}

std::vector<VertexId> shade_around(Figure& figure, const Surface& surface, std::span<const VertexId> moved) {
    const std::vector<PointId> turned = with_neighbours(surface, points_under(surface, moved));
    for (const PointId point : turned) {
        figure.folds[point] = fold_at(figure, surface, point, posed_normal(surface, figure.positions, point));
    }
    const std::vector<PointId> shaded = with_neighbours(surface, turned);
    for (const PointId point : shaded) {
        const Vec3 normal = posed_normal(surface, figure.positions, point);
        const float hollow = hollow_at(figure, surface, point);
        for (const VertexId vertex : surface.copies[point]) {
            figure.normals[vertex] = normal;
            figure.hollows[vertex] = hollow;
        }
    }
    return vertices_of(surface, shaded);
}

void place_joints(Figure& figure, const Skeleton& skeleton, const std::optional<Pose>& pose_on_clip) {
    figure.skeleton = skeleton;
    figure.clip_shifts = pose_on_clip ? skinning_matrices(skeleton, *pose_on_clip) : std::vector<Affine>();
    for (JointId id = 0; id < skeleton.size(); ++id) {
        const Affine& matrix = figure.matrices[id];
        Joint& joint = figure.skeleton.joints[id];
        joint.head = transform_point(matrix, joint.head);
        for (Vec3& tip : joint.tips) {
            tip = transform_point(matrix, tip);
        }
        if (pose_on_clip) {
            figure.clip_shifts[id] = matrix * inverse(figure.clip_shifts[id]);
        }
    }
}

Ray without_clip(const Figure& figure, JointId joint, const Ray& pointer) {
    if (figure.clip_shifts.empty()) {
        return pointer;
    }
    const Affine back = inverse(figure.clip_shifts[joint]);
    return {transform_point(back, pointer.origin), normalized(transform_direction(back, pointer.direction))};
}

Camera framing_figure(Camera camera, const Figure& figure, float aspect) {
    constexpr float filled_share = 0.88F;
    const float slope = std::tan(to_radians(Camera::field_of_view_degrees) / 2) * filled_share;
    const Affine frame = camera_frame(camera);
    camera.target = whole_bounds(figure).centre();
    float needed = 0;
    for (const std::vector<Vec3>* points : {&figure.positions, &figure.prop_points}) {
        for (const Vec3 point : *points) {
            const Vec3 offset = point - camera.target;
            const float across =
                std::max(std::abs(dot(offset, frame.x)) / aspect, std::abs(dot(offset, frame.y)));
            needed = std::max(needed, dot(offset, frame.z) + across / slope);
        }
    }
    camera.distance = needed > 0 ? needed : 1;
    return camera;
}

Camera framing_joint(Camera camera, const Figure& figure, JointId joint) {
    const Joint& framed = figure.skeleton[joint];
    const float to_surface =
        std::min(distance_to(figure.positions, framed.head), distance_to(figure.prop_points, framed.head));
    const float radius = std::max(
        {1.1F * distance(framed.head, mean_tip(framed)), 4 * to_surface, figure.stand.diagonal() / 50});
    return framing(camera, framed.head, radius);
}

} // namespace weightroom
