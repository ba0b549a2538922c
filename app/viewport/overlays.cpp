#include "app/viewport/overlays.h"

#include <algorithm>

#include "app/viewport/navigation.h"

namespace weightroom {
namespace {

constexpr Colour ink = hex_colour(0x10141B, 0.75F);

std::optional<Circle> circle_at(const Camera& camera, Vec3 point, PixelSize size, float radius) {
    const auto place = project(camera, point, size.aspect());
    if (!place) {
        return std::nullopt;
    }
    return Circle{(place->x + 1) / 2 * static_cast<float>(size.width),
                  (place->y + 1) / 2 * static_cast<float>(size.height), radius};
}

/// Joints far behind what is being looked at fade, or the far hand would seem to lie on the ribs.
float presence_of(const Camera& camera, Vec3 point) {
    const float behind = dot(camera.target - point, camera_frame(camera).z) / camera.distance;
    return 1 - 0.8F * smoothstep(0.12F, 0.3F, behind);
}

Shape dimmed(Shape shape, float presence) {
    shape.fill.alpha *= presence;
    shape.outline.alpha *= presence;
    return shape;
}

/// Appends the joint's bones, and its handle. Both shrink with a short bone, so that a far hand is no blot.
void add_joint(const Scene& scene, JointId id, PixelSize size, float unit, std::vector<Shape>& bones,
               std::vector<Shape>& handles) {
    const Joint& joint = scene.figure.skeleton[id];
    const bool chosen = scene.overlays.chosen == id;
    auto head = circle_at(scene.camera, joint.head, size, 0);
    if (!head || (!chosen && (!joint.deforms || std::ranges::binary_search(scene.overlays.hidden, id)))) {
        return;
    }
    const float presence = chosen ? 1 : presence_of(scene.camera, joint.head);
    float longest = 0;
    for (const Vec3 tip : joint.tips) {
        if (const auto end = circle_at(scene.camera, tip, size, 1.1F * unit)) {
            const float span = std::hypot(end->x - head->x, end->y - head->y);
            longest = std::max(longest, span);
            head->radius = std::clamp(span / 14, 1.2F * unit, 3.4F * unit);
            Colour fill = chosen ? accent_colour : hex_colour(0xF4F6FA);
            fill.alpha = chosen ? 0.8F : 0.34F;
            bones.push_back(
                dimmed({*head, *end, 0, fill, hex_colour(0x10141B, chosen ? 0.55F : 0.26F)}, presence));
        }
    }
    if (has_handle(joint)) {
        head->radius = chosen ? 6.5F * unit : std::clamp(longest / 6, 2.2F * unit, 4.6F * unit);
        handles.push_back(
            dimmed({*head, *head, 0, chosen ? accent_colour : hex_colour(0xF4F6FA, 0.85F), ink}, presence));
    }
}

/// The mean length of the edges that leave the marked vertices.
float spacing_of_marks(const Scene& scene) {
    const std::vector<Vec3>& positions = scene.figure.positions;
    std::vector<bool> marked(positions.size());
    for (const VertexId vertex : scene.marked) {
        marked[vertex] = true;
    }
    float sum = 0;
    float edges = 0;
    for (const Triangle& triangle : scene.figure.triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            if (marked[triangle[corner]]) {
                sum += distance(positions[triangle[corner]], positions[triangle[(corner + 1) % 3]]);
                ++edges;
            }
        }
    }
    return edges > 0 ? sum / edges : 0;
}

bool has_corner(const Triangle& triangle, VertexId vertex) {
    return std::ranges::find(triangle, vertex) != triangle.end();
}

/// The corner of `triangle` at which the diagonal of the quad that it makes with `other` starts.
std::optional<std::size_t> diagonal_of(const Triangle& triangle, const Triangle& other) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
        if (has_corner(other, triangle[corner]) && has_corner(other, triangle[(corner + 1) % 3])) {
            return corner;
        }
    }
    return std::nullopt;
}

/// Whether nearly all triangles come in pairs that share an edge, as they do when quads have been split.
bool made_of_quads(std::span<const Triangle> triangles) {
    std::size_t paired = 0;
    for (std::size_t first = 0; first + 1 < triangles.size(); first += 2) {
        paired += diagonal_of(triangles[first], triangles[first + 1]) ? 2U : 0U;
    }
    return paired * 100 >= triangles.size() * 98;
}

} // namespace

bool has_handle(const Joint& joint) {
    return joint.deforms && std::ranges::any_of(joint.motions, &Motion::moves);
}

Lens lens_for(const Scene& scene, PixelSize size) {
    Bounds bounds = whole_bounds(scene.figure);
    if (scene.overlays.ghost && scene.figure.rest) {
        const Bounds rest = bounds_of(scene.figure.rest->positions);
        bounds = bounds_of(std::array{bounds.low, bounds.high, rest.low, rest.high});
    }
    const float near = scene.camera.distance / 50;
    const float far =
        2 * near + distance(camera_frame(scene.camera).origin, bounds.centre()) + bounds.diagonal();
    const float scale = 1 / std::tan(to_radians(Camera::field_of_view_degrees) / 2);
    return {scale / size.aspect(), scale, (far + near) / (near - far), 2 * far * near / (near - far)};
}

std::vector<Shape> skeleton_shapes(const Scene& scene, PixelSize size, float unit) {
    std::vector<Shape> bones;
    std::vector<Shape> handles;
    for (JointId joint = 0; joint < scene.figure.skeleton.size(); ++joint) {
        add_joint(scene, joint, size, unit, bones, handles);
    }
    bones.insert(bones.end(), handles.begin(), handles.end());
    return bones;
}

std::vector<Shape> mark_shapes(const Scene& scene, PixelSize size, float unit) {
    constexpr float lift = 0.008F; // Of the distance: enough for a whole dot to clear sloping skin.
    const Lens lens = lens_for(scene, size);
    const Affine frame = camera_frame(scene.camera);
    std::vector<Shape> dots;
    if (scene.marked.empty()) {
        return dots;
    }
    // Dots shrink as they crowd together, so that the skin and its colours still show between them.
    const float spacing = pixels_across(scene.camera, scene.camera.target, spacing_of_marks(scene),
                                        static_cast<float>(size.height));
    const float radius = std::clamp(spacing / 5, 1.5F * unit, 3.5F * unit);
    for (const VertexId vertex : scene.marked) {
        const Vec3 position = scene.figure.positions[vertex];
        if (const auto dot_circle = circle_at(scene.camera, position, size, radius)) {
            const float z = dot(position - frame.origin, frame.z) * (1 - lift);
            dots.push_back({*dot_circle, *dot_circle, (z * lens.scale_z + lens.offset_z) / -z,
                            scene.overlays.marks_select ? hex_colour(0x1C8CF0) : mark_colour,
                            hex_colour(0xFFFFFF, 0.8F)});
        }
    }
    return dots;
}

std::vector<VertexId> wire_edges(const Figure& figure) {
    const std::vector<Triangle>& triangles = figure.triangles;
    const bool quads = made_of_quads(triangles);
    std::vector<VertexId> ends;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        const Triangle& triangle = triangles[index];
        const std::size_t partner = index ^ 1U;
        const auto diagonal =
            quads && partner < triangles.size() ? diagonal_of(triangle, triangles[partner]) : std::nullopt;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            if (diagonal != corner) {
                ends.insert(ends.end(), {triangle[corner], triangle[(corner + 1) % 3]});
            }
        }
    }
    return ends;
}

} // namespace weightroom
