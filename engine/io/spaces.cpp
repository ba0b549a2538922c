#include "engine/io/spaces.h"

#include <algorithm>
#include <utility>

namespace weightroom {
namespace {

/// Exporters print matrices to about six digits, and errors add up along a chain of joints.
constexpr float rounding_share = 1e-4F;

float unit_determinant(const Affine& matrix) {
    return dot(normalized(matrix.x), cross(normalized(matrix.y), normalized(matrix.z)));
}

/// Of the six directions along the world's axes, the nearest that is at right angles to `taken`.
Vec3 nearest_axis(Vec3 direction, Vec3 taken) {
    constexpr std::array axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
    // A tie goes to the earlier axis however the rounding falls.
    constexpr float margin = 1e-3F;
    Vec3 best;
    float nearness = -1;
    for (const Vec3 axis : axes) {
        const float along = dot(axis, normalized(direction));
        if (dot(axis, taken) == 0 && std::abs(along) > nearness + margin) {
            best = along < 0 ? -axis : axis;
            nearness = std::abs(along);
        }
    }
    return best;
}

} // namespace

bool mirrors(const Affine& matrix) {
    return unit_determinant(matrix) < 0;
}

bool invertible(const Affine& matrix) {
    const Affine back = inverse(matrix);
    return std::abs(unit_determinant(matrix)) > rounding_share &&
           std::isfinite(length(back.x) + length(back.y) + length(back.z) + length(back.origin));
}

bool nearly_equal(const Affine& a, const Affine& b, float model_size) {
    const float scale = std::max({length(a.x), length(a.y), length(a.z)});
    return std::max({distance(a.x, b.x), distance(a.y, b.y), distance(a.z, b.z)}) <= rounding_share * scale &&
           distance(a.origin, b.origin) <= rounding_share * scale * model_size;
}

Affine squared_up(const Affine& matrix, Vec3 pivot) {
    const Vec3 x = nearest_axis(matrix.x, {});
    const Vec3 y = nearest_axis(matrix.y, x);
    const Vec3 z = mirrors(matrix) ? cross(y, x) : cross(x, y);
    Affine square{x * length(matrix.x), y * length(matrix.y), z * length(matrix.z), {}};
    square.origin = transform_point(matrix, pivot) - transform_direction(square, pivot);
    return square;
}

void transform_normals(const Affine& matrix, std::span<Vec3> normals) {
    // The cofactors are the inverse transpose, up to the determinant.
    const Affine cofactors{
        cross(matrix.y, matrix.z), cross(matrix.z, matrix.x), cross(matrix.x, matrix.y), {}};
    const float sign = mirrors(matrix) ? -1 : 1;
    for (Vec3& normal : normals) {
        normal = normalized(transform_direction(cofactors, normal)) * sign;
    }
}

Vec3 transform_normal(const Affine& matrix, Vec3 normal) {
    transform_normals(matrix, std::span(&normal, 1));
    return normal;
}

Mesh transformed(Mesh mesh, const Affine& matrix) {
    for (Vec3& position : mesh.positions) {
        position = transform_point(matrix, position);
    }
    transform_normals(matrix, mesh.normals);
    if (mirrors(matrix)) {
        for (Triangle& triangle : mesh.triangles) {
            std::swap(triangle[1], triangle[2]);
        }
    }
    return mesh;
}

Skeleton transformed(Skeleton skeleton, const Affine& matrix) {
    const float flip = mirrors(matrix) ? -1.0F : 1.0F;
    for (Joint& joint : skeleton.joints) {
        joint.head = transform_point(matrix, joint.head);
        for (Vec3& tip : joint.tips) {
            tip = transform_point(matrix, tip);
        }
        for (Motion& motion : joint.motions) {
            motion.axis = flip * normalized(transform_direction(matrix, motion.axis));
        }
    }
    return skeleton;
}

} // namespace weightroom
