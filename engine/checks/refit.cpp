#include "engine/checks/preflight.h"

namespace weightroom {
namespace {

Affine exact_turn(Vec3 axis, float degrees) {
    Affine turn = compose({}, turn_about(axis, std::remainder(degrees, 360.0F)));
    if (std::remainder(degrees, 90.0F) == 0) {
        for (Vec3* column : {&turn.x, &turn.y, &turn.z}) {
            // Adding 0 makes a minus zero plain.
            *column = Vec3{std::round(column->x), std::round(column->y), std::round(column->z)} + Vec3{};
        }
    }
    return turn;
}

Vec3 footprint_middle(const Mesh& mesh, const Affine& matrix) {
    if (mesh.positions.empty()) {
        return {};
    }
    const Vec3 first = transform_point(matrix, mesh.positions.front());
    Bounds bounds{first, first};
    for (const Vec3 position : mesh.positions) {
        bounds = bounds.with(transform_point(matrix, position));
    }
    return {bounds.centre().x, bounds.low.y, bounds.centre().z};
}

} // namespace

Affine matrix_of(const Refit& refit, const Mesh& mesh) {
    Affine matrix = exact_turn({0, 1, 0}, refit.yaw_degrees) * exact_turn({0, 0, 1}, refit.roll_degrees) *
                    exact_turn({1, 0, 0}, refit.pitch_degrees);
    const Vec3 pivot = footprint_middle(mesh, {});
    matrix.origin = pivot - transform_direction(matrix, pivot);
    matrix = compose({}, {}, Vec3{1, 1, 1} * refit.scale) * matrix;
    if (refit.ground) {
        // From no move at all, so that the lowest vertex lands on exactly 0.
        matrix.origin = {};
        matrix.origin = Vec3{} - footprint_middle(mesh, matrix);
    }
    return matrix;
}

} // namespace weightroom
