#include "engine/edit/mirror.h"

namespace weightroom {

std::string_view name_of(MirrorFrom side) {
    return side == MirrorFrom::positive_x ? "+x" : "-x";
}

std::string_view title_of(MirrorFrom side) {
    return side == MirrorFrom::positive_x ? "Mirror left to right" : "Mirror right to left";
}

std::size_t mirror_weights(Weights& weights, const Surface& surface, const Symmetry& symmetry,
                           MirrorFrom from) {
    const auto toward_source = [&](PointId point) {
        return (surface.points[point].x - symmetry.plane_x) * (from == MirrorFrom::positive_x ? 1.0F : -1.0F);
    };
    std::size_t unpaired = 0;
    for (PointId point = 0; point < surface.size(); ++point) {
        const auto twin = symmetry.point_twin[point];
        if (!twin) {
            unpaired += toward_source(point) < 0 ? 1 : 0;
        } else if (*twin == point) {
            const Influences row = point_weights(surface, weights, point);
            Influences even;
            add_scaled(even, row, 0.5F);
            add_scaled(even, symmetry.reflected(row), 0.5F);
            set_point_weights(surface, weights, point, even);
        } else if (std::pair(toward_source(point), point) < std::pair(toward_source(*twin), *twin)) {
            set_point_weights(surface, weights, point,
                              symmetry.reflected(point_weights(surface, weights, *twin)));
        }
    }
    return unpaired;
}

} // namespace weightroom
