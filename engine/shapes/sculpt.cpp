#include "engine/shapes/sculpt.h"

#include <algorithm>

#include "engine/edit/coverage.h"
#include "engine/error.h"
#include "engine/nearest.h"

namespace weightroom {
namespace {

/// What linear blending does to the skin at one point.
Affine blended_matrix(const Influences& row, std::span<const Affine> matrices) {
    if (row.empty()) {
        return {};
    }
    const float sum = weight_sum(row);
    Affine blend{{}, {}, {}, {}};
    for (const auto [joint, weight] : row) {
        for (const auto column : {&Affine::x, &Affine::y, &Affine::z, &Affine::origin}) {
            blend.*column += matrices[joint].*column * (weight / sum);
        }
    }
    return blend;
}

/// The move before skinning that gives this move after it. Where the blend has crushed the skin almost flat,
/// as at the neck of a candy wrapper, no move would, and the least squares are damped.
Vec3 move_before_skinning(const Affine& blend, Vec3 move) {
    constexpr float crushed_volume = 0.05F; // A 50/50 blend keeps this share at a bend of 154°.
    constexpr float most_damping = 0.02F;
    const float size = std::max({length(blend.x), length(blend.y), length(blend.z)});
    if (!std::isnormal(size)) {
        return {};
    }
    const float volume = std::abs(dot(blend.x / size, cross(blend.y / size, blend.z / size)));
    const float damping = most_damping * size * size * smoothstep(crushed_volume, 0, volume);
    const auto transposed = [&](Vec3 v) { return Vec3{dot(blend.x, v), dot(blend.y, v), dot(blend.z, v)}; };
    const Affine normal{transposed(blend.x) + Vec3{damping, 0, 0},
                        transposed(blend.y) + Vec3{0, damping, 0},
                        transposed(blend.z) + Vec3{0, 0, damping},
                        {}};
    return transform_direction(inverse(normal), transposed(move));
}

/// The skin under the brush.
struct SculptSite {
    const Body& body;
    const Weights& weights;
    std::span<const Affine> matrices;
    std::vector<Selection::Entry> covered;

    Affine blend_at(PointId point) const {
        return blended_matrix(point_weights(body.surface, weights, point), matrices);
    }
};

/// Along the normal that the skin would have if the blend had not folded it, since inside a bent elbow the
/// posed normals point anywhere. Skin rises by more where the blend has sunk it, so that a wide brush fills a
/// collapse and leaves the limb beside it nearly alone.
std::vector<Vec3> inflating_moves(const SculptSite& site, const SculptStroke& stroke) {
    constexpr float rise_share = 0.07F;    // Of the brush's radius, at full strength.
    constexpr float refilled_share = 0.6F; // Of what the blend has sunk, at full strength.
    const Body& body = site.body;
    std::vector<Vec3> moves;
    for (const auto [point, coverage] : site.covered) {
        const Vec3 out = transform_direction(site.blend_at(point), body.surface.normals[point]);
        const float depth = body.territory.empty() ? 0 : body.territory.homes[point].front().distance;
        const float sunk = saturated(1 - length(out)) * depth;
        const float rise = rise_share * stroke.radius;
        const float height = stroke.mode == SculptMode::inflate ? rise + refilled_share * sunk : -rise;
        moves.push_back(normalized(out) * (height * stroke.strength * coverage));
    }
    return moves;
}

/// `shaped` has a place for each vertex, before skinning.
std::vector<Vec3> smoothing_moves(const SculptSite& site, std::span<const Vec3> shaped, float strength) {
    constexpr int passes = 4;
    const Surface& surface = site.body.surface;
    std::vector<PointId> points;
    points.reserve(site.covered.size());
    for (const Selection::Entry& entry : site.covered) {
        points.push_back(entry.point);
    }
    std::vector<Vec3> posed(surface.size());
    for (const PointId point : with_neighbours(surface, points)) {
        posed[point] = transform_point(site.blend_at(point), shaped[surface.copies[point].front()]);
    }
    std::vector<Vec3> moves(points.size());
    for (int pass = 0; pass < passes; ++pass) {
        std::vector<Vec3> steps(points.size());
        for (std::size_t at = 0; at < points.size(); ++at) {
            const auto ring = surface.neighbours[points[at]];
            const float share = strength * site.covered[at].strength / 2;
            for (const PointId next : ring) {
                steps[at] += (posed[next] - posed[points[at]]) * (share / static_cast<float>(ring.size()));
            }
        }
        for (std::size_t at = 0; at < points.size(); ++at) {
            posed[points[at]] += steps[at];
            moves[at] += steps[at];
        }
    }
    return moves;
}

BlendShape with_offsets(BlendShape shape, std::span<const Vec3> by_vertex) {
    shape.vertices.clear();
    shape.offsets.clear();
    for (VertexId vertex = 0; vertex < by_vertex.size(); ++vertex) {
        if (by_vertex[vertex] != Vec3{}) {
            shape.vertices.push_back(vertex);
            shape.offsets.push_back(by_vertex[vertex]);
        }
    }
    return shape;
}

Turn mirrored_driver(const Body& body, Turn driver) {
    const auto twin = body.symmetry.joint_twin[driver.joint];
    if (!twin) {
        throw InputError(body.skeleton[driver.joint].name +
                         " has no twin to drive the mirrored shape. Symmetrise the skeleton first.");
    }
    // A mirror reverses the sense of a turn. Twins' axes allow for that, and a joint on the plane's do not.
    const Vec3 axis =
        -body.symmetry.reflected_direction(body.skeleton[driver.joint].motion(driver.axis).axis);
    const bool agrees = dot(axis, body.skeleton[*twin].motion(driver.axis).axis) >= 0;
    return {*twin, driver.axis, agrees ? driver.degrees : -driver.degrees};
}

} // namespace

std::string_view name_of(SculptMode mode) {
    constexpr std::array<std::string_view, all_sculpt_modes.size()> names{"inflate", "deflate", "grab",
                                                                          "smooth", "erase"};
    return names[static_cast<std::size_t>(mode)];
}

BlendShape sculpted(const Body& body, const Weights& weights, std::span<const Affine> matrices,
                    const BlendShapes& shapes, std::span<const float> amounts, std::size_t index,
                    const SculptStroke& stroke) {
    const BlendShape& shape = *shapes[index];
    if (stroke.dabs.empty() || !(stroke.radius > 0) || !(amounts[index] > 0)) {
        return shape;
    }
    const bool grabs = stroke.mode == SculptMode::grab;
    const auto dabs = std::span(stroke.dabs).first(grabs ? 1 : stroke.dabs.size());
    const SculptSite site{
        body, weights, matrices,
        stroke_coverage(body.surface, dabs, stroke.radius, {grabs ? Falloff::smooth : Falloff::plateau})
            .entries(body.surface)};
    std::vector<Vec3> moves;
    if (stroke.mode == SculptMode::smooth) {
        std::vector<Vec3> shaped = body.mesh.positions;
        apply_shapes(shapes, amounts, shaped);
        moves = smoothing_moves(site, shaped, stroke.strength);
    } else if (stroke.mode == SculptMode::inflate || stroke.mode == SculptMode::deflate) {
        moves = inflating_moves(site, stroke);
    }
    std::vector<Vec3> offsets = offsets_by_vertex(shape, body.mesh.positions.size());
    for (std::size_t at = 0; at < site.covered.size(); ++at) {
        const auto [point, coverage] = site.covered[at];
        Vec3 offset = offsets[body.surface.copies[point].front()];
        if (stroke.mode == SculptMode::erase) {
            offset = offset * (1 - stroke.strength * coverage);
        } else {
            offset += move_before_skinning(site.blend_at(point), grabs ? stroke.pull * coverage : moves[at]) /
                      amounts[index];
        }
        for (const VertexId vertex : body.surface.copies[point]) {
            offsets[vertex] = offset;
        }
    }
    return with_offsets(shape, offsets);
}

BlendShape mirrored_shape(const Body& body, const BlendShape& shape) {
    if (!body.symmetry.found) {
        throw InputError(
            "This character is not symmetric, so a shape cannot be mirrored. Sculpt the other side.");
    }
    const Surface& surface = body.surface;
    const PlaceIndex places(surface.points);
    const std::vector<Vec3> offsets = offsets_by_vertex(shape, body.mesh.positions.size());
    std::vector<Vec3> mirrored(offsets.size());
    for (VertexId vertex = 0; vertex < mirrored.size(); ++vertex) {
        const PointId point = surface.point_of[vertex];
        const auto twin = body.symmetry.point_twin[point];
        const PointId source = twin ? *twin : places.nearest(body.symmetry.reflected(surface.points[point]));
        mirrored[vertex] = body.symmetry.reflected_direction(offsets[surface.copies[source].front()]);
    }
    BlendShape image = with_offsets({shape.name}, mirrored);
    if (shape.driver) {
        image.driver = mirrored_driver(body, *shape.driver);
    }
    return image;
}

} // namespace weightroom
