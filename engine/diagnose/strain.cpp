#include "engine/diagnose/strain.h"

#include <algorithm>

namespace weightroom {

Vec3 posed_place(Vec3 place, const Influences& row, std::span<const Affine> matrices) {
    Vec3 moved;
    for (const Influence& influence : row) {
        moved += (transform_point(matrices[influence.joint], place) - place) * influence.weight;
    }
    return row.empty() ? place : place + moved / weight_sum(row);
}

Vec3 posed_point(const Surface& surface, const Weights& weights, std::span<const Affine> matrices,
                 PointId point) {
    return posed_place(surface.points[point], weights[surface.copies[point].front()], matrices);
}

float strain_at(const Surface& surface, const Weights& weights, std::span<const Affine> matrices,
                PointId point) {
    const Influences& own = weights[surface.copies[point].front()];
    float most = 0;
    for (const PointId neighbour : surface.neighbours[point]) {
        const Influences& other = weights[surface.copies[neighbour].front()];
        const float edge = distance(surface.points[point], surface.points[neighbour]);
        if (edge > 0 && own != other) {
            const Vec3 middle = lerp(surface.points[point], surface.points[neighbour], 0.5F);
            most = std::max(
                most,
                distance(posed_place(middle, own, matrices), posed_place(middle, other, matrices)) / edge);
        }
    }
    return most;
}

} // namespace weightroom
