#include "engine/skin/rotation.h"

#include <Eigen/Geometry>
#include <Eigen/SVD>

namespace weightroom {
namespace {

/// An axis this much shorter than the longest is flat to a float, and which way it points is only rounding.
constexpr double flat_axis_ratio = 1e-6;

} // namespace

bool is_rigid(const Affine& matrix) {
    constexpr float rounding = 4e-6F;
    const auto& [x, y, z, origin] = matrix;
    return std::abs(dot(x, x) - 1) <= rounding && std::abs(dot(y, y) - 1) <= rounding &&
           std::abs(dot(x, y)) <= rounding && distance(cross(x, y), z) <= rounding;
}

Quat rotation_of(const Affine& matrix) {
    Eigen::Matrix3d linear;
    linear << matrix.x.x, matrix.y.x, matrix.z.x, matrix.x.y, matrix.y.y, matrix.z.y, matrix.x.z, matrix.y.z,
        matrix.z.z;
    const auto quaternion = [](const Eigen::Matrix3d& rotation) {
        const Eigen::Quaternionf q = Eigen::Quaterniond(rotation).normalized().cast<float>();
        return Quat{q.x(), q.y(), q.z(), q.w()};
    };
    if (is_rigid(matrix)) {
        return quaternion(linear);
    }
    const Eigen::JacobiSVD<Eigen::Matrix3d, Eigen::NoQRPreconditioner> svd(
        linear, Eigen::ComputeFullU | Eigen::ComputeFullV);
    if (svd.info() != Eigen::Success) {
        return {};
    }
    Eigen::Matrix3d u = svd.matrixU();
    if (u.determinant() * svd.matrixV().determinant() < 0) {
        if (svd.singularValues()[2] > flat_axis_ratio * svd.singularValues()[0]) {
            u = -u;
        } else {
            u.col(2) = -u.col(2);
        }
    }
    return quaternion(u * svd.matrixV().transpose());
}

} // namespace weightroom
