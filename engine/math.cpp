#include "engine/math.h"

#include <Eigen/LU>

namespace weightroom {

Affine inverse(const Affine& matrix) {
    const auto wide = [](Vec3 v) { return Eigen::Vector3d(v.x, v.y, v.z); };
    const auto narrow = [](const Eigen::Vector3d& v) {
        return Vec3{static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
    };
    Eigen::Matrix3d linear;
    linear << wide(matrix.x), wide(matrix.y), wide(matrix.z);
    if (linear.determinant() == 0) {
        return {};
    }
    const Eigen::Matrix3d back = linear.inverse();
    return {narrow(back.col(0)), narrow(back.col(1)), narrow(back.col(2)),
            narrow(-back * wide(matrix.origin))};
}

Bounds bounds_of(std::span<const Vec3> points) {
    if (points.empty()) {
        return {};
    }
    Bounds box{points.front(), points.front()};
    for (const Vec3 p : points) {
        box = box.with(p);
    }
    return box;
}

} // namespace weightroom
