#include "app/viewport/shading.h"

#include "engine/diagnose/strain.h"
#include "engine/parallel.h"

namespace weightroom {
namespace {

/// A clip or a node may scale the skin, which shears nothing. So strain is in lengths of the scaled edge.
float scaled_strain(const Surface& surface, const Weights& weights, std::span<const Affine> matrices,
                    PointId point) {
    const Influences& row = weights[surface.copies[point].front()];
    float scale = 0;
    for (const Influence& influence : row) {
        const Affine& matrix = matrices[influence.joint];
        scale += influence.weight * (length(matrix.x) + length(matrix.y) + length(matrix.z)) / 3;
    }
    return strain_at(surface, weights, matrices, point) * (scale > 0 ? weight_sum(row) / scale : 1);
}

std::optional<JointId> shown_joint(const Body& body, const Shading& shading) {
    return shading.joint < body.skeleton.size() ? std::optional(shading.joint) : std::nullopt;
}

/// The points whose colour in this view depends on the weights of those given.
std::vector<PointId> points_tinted_by(std::vector<PointId> points, const Body& body, View view) {
    if (view == View::strain) {
        return with_neighbours(body.surface, points);
    }
    for (std::size_t at = points.size(); view == View::asymmetry && at-- > 0;) {
        const auto& twins = body.symmetry.point_twin;
        points.push_back(points[at] < twins.size() ? twins[points[at]].value_or(points[at]) : points[at]);
    }
    make_distinct(points);
    return points;
}

} // namespace

Colouring colouring_of(const Body& body, const Weights& weights, std::span<const Affine> matrices,
                       const Shading& shading) {
    const auto joint = shown_joint(body, shading);
    switch (shading.view) {
        case View::weights:
            return joint ? weight_colouring(weights, *joint, body.skeleton[*joint].name, shading.ramp)
                         : Colouring{};
        case View::influences:
            return influence_colouring(weights, shading.limit);
        case View::strain: {
            std::vector<float> strain(body.surface.size());
            for_each_item(strain.size(), [&](PointId point) {
                strain[point] = scaled_strain(body.surface, weights, matrices, point);
            });
            return strain_colouring(body.surface, strain, crease_strain);
        }
        case View::dominant:
            return dominant_colouring(body, weights, joint);
        case View::sum:
            return sum_colouring(weights);
        case View::asymmetry:
            return asymmetry_colouring(body, weights);
        case View::shaded:
            break;
    }
    return {};
}

std::optional<std::vector<VertexId>> recolour(Colouring& colouring, const Body& body, const Weights& weights,
                                              std::span<const Affine> matrices, const Shading& shading,
                                              std::span<const VertexId> changed) {
    if (colouring.bare()) {
        return std::vector<VertexId>();
    }
    const Surface& surface = body.surface;
    const std::vector<PointId> points = points_tinted_by(points_under(surface, changed), body, shading.view);
    if (shading.view == View::dominant && colours_meet(colouring, surface, weights, points)) {
        colouring = colouring_of(body, weights, matrices, shading);
        return std::nullopt;
    }
    const auto tint_of = [&](VertexId vertex) -> Tint {
        switch (shading.view) {
            case View::weights:
                return weight_tint(weights[vertex], shading.joint);
            case View::influences:
                return influence_tint(weights[vertex], shading.limit);
            case View::strain:
                return strain_tint(scaled_strain(surface, weights, matrices, surface.point_of[vertex]),
                                   crease_strain);
            case View::dominant:
                return dominant_tint(colouring, weights[vertex], shown_joint(body, shading));
            case View::sum:
                return sum_tint(weights[vertex]);
            case View::asymmetry:
                return asymmetry_tint(body, weights, vertex);
            case View::shaded:
                break;
        }
        return {};
    };
    std::vector<VertexId> vertices = vertices_of(surface, points);
    for (const VertexId vertex : vertices) {
        colouring.tints[vertex] = tint_of(vertex);
    }
    return vertices;
}

} // namespace weightroom
