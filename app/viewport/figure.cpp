#include "app/viewport/figure.h"

#include <algorithm>

namespace weightroom {
namespace {

/// How far the skin around each point rises above its tangent plane, as the mean sine of that angle, spread
/// over a ring or two. Shading with it darkens folds as dirt does on a clay model.
std::vector<float> hollows_of(const Surface& surface, std::span<const Vec3> positions,
                              std::span<const Vec3> normals) {
    constexpr float gain = 4; // A fold whose sides rise by 15° is fully dark.
    std::vector<float> sharp(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        const VertexId vertex = surface.copies[point].front();
        float rise = 0;
        float run = 0;
        for (const PointId other : surface.neighbours[point]) {
            const Vec3 edge = positions[surface.copies[other].front()] - positions[vertex];
            rise += dot(edge, normals[vertex]);
            run += length(edge);
        }
        sharp[point] = run > 0 ? gain * rise / run : 0;
    }
    std::vector<float> hollows;
    hollows.reserve(positions.size());
    for (const PointId point : surface.point_of) {
        float sum = sharp[point];
        for (const PointId other : surface.neighbours[point]) {
            sum += sharp[other];
        }
        hollows.push_back((sharp[point] + sum / static_cast<float>(surface.neighbours[point].size() + 1)) /
                          2);
    }
    return hollows;
}

Skeleton carried(Skeleton skeleton, std::span<const Affine> matrices) {
    for (JointId id = 0; id < skeleton.size(); ++id) {
        Joint& joint = skeleton.joints[id];
        joint.head = transform_point(matrices[id], joint.head);
        for (Vec3& tip : joint.tips) {
            tip = transform_point(matrices[id], tip);
        }
    }
    return skeleton;
}

Figure skinned_figure(const Mesh& mesh, const Surface& surface, const Skeleton& skeleton, Skinner& skinner,
                      std::vector<Affine> matrices, SkinMethod method) {
    PosedMesh posed;
    skinner.skin(matrices, method, posed);
    Figure figure = figure_of(mesh, surface, skeleton, std::move(posed.positions), std::move(matrices));
    figure.stand = bounds_of(mesh.positions);
    return figure;
}

float distance_to(std::span<const Vec3> points, Vec3 place) {
    return points.empty() ? INFINITY : distance(place, points[nearest_position(points, place)]);
}

} // namespace

Bounds whole_bounds(const Figure& figure) {
    const Bounds skin = bounds_of(figure.positions);
    const Bounds props = figure.prop_points.empty() ? skin : bounds_of(figure.prop_points);
    return bounds_of(std::array{skin.low, skin.high, props.low, props.high});
}

Figure figure_of(const Mesh& mesh, const Surface& surface, const Skeleton& skeleton, std::vector<Vec3> posed,
                 std::vector<Affine> matrices) {
    Figure figure{
        .positions = std::move(posed), .triangles = mesh.triangles, .matrices = std::move(matrices)};
    figure.normals = posed_normals(surface, figure.positions);
    figure.hollows = hollows_of(surface, figure.positions, figure.normals);
    figure.skeleton = carried(skeleton, figure.matrices);
    figure.stand = bounds_of(figure.positions);
    return figure;
}

Figure pose_figure(const Mesh& mesh, const Surface& surface, const Skeleton& skeleton, Skinner& skinner,
                   const Pose& pose, SkinMethod method) {
    return skinned_figure(mesh, surface, skeleton, skinner, skinning_matrices(skeleton, pose), method);
}

Figure clip_figure(const Mesh& mesh, const Surface& surface, const Skeleton& skeleton, Skinner& skinner,
                   const Pose& pose, std::vector<Affine> matrices) {
    Figure figure = skinned_figure(mesh, surface, skeleton, skinner, std::move(matrices), SkinMethod::linear);
    figure.clip_shifts = skinning_matrices(skeleton, pose);
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        figure.clip_shifts[joint] = figure.matrices[joint] * inverse(figure.clip_shifts[joint]);
    }
    return figure;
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
