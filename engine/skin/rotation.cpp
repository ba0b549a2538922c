#include "engine/skin/rotation.h"

#include <Eigen/Geometry>
#include <Eigen/SVD>

namespace weightroom {
namespace {

/// An axis this much shorter than the longest is flat to a float, and which way it points is only rounding.
constexpr double flat_axis_ratio = 1e-6;

} // namespace

Quat rotation_of(const Affine& matrix) {
    Eigen::Matrix3d linear;
    linear << matrix.x.x, matrix.y.x, matrix.z.x, matrix.x.y, matrix.y.y, matrix.z.y, matrix.x.z, matrix.y.z,
        matrix.z.z;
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
    const Eigen::Quaternionf q =
        Eigen::Quaterniond(Eigen::Matrix3d(u * svd.matrixV().transpose())).cast<float>();
    return {q.x(), q.y(), q.z(), q.w()};
}

} // namespace weightroom
