#include "app/bench/baseline.h"

#include <Eigen/Core>

namespace weightroom::bench {

[[gnu::flatten]] void skin_plainly(const PlainSkin& skin) {
    const PlainSkin in = skin;
    for (std::size_t vertex = 0; vertex < in.vertices; ++vertex) {
        const auto term = [&](std::size_t slot) {
            return in.weights[4 * vertex + slot] *
                   Eigen::Map<const Eigen::Matrix4f>(in.matrices +
                                                     std::size_t{16} * in.joints[4 * vertex + slot]);
        };
        const Eigen::Matrix4f m = term(0) + term(1) + term(2) + term(3);
        const float* p = in.positions + 3 * vertex;
        const float* n = in.normals + 3 * vertex;
        const Eigen::Vector4f position = m.col(0) * p[0] + m.col(1) * p[1] + m.col(2) * p[2] + m.col(3);
        const Eigen::Vector4f normal = m.col(0) * n[0] + m.col(1) * n[1] + m.col(2) * n[2];
        Eigen::Map<Eigen::Vector3f>(in.posed_positions + 3 * vertex) = position.head<3>();
        Eigen::Map<Eigen::Vector3f>(in.posed_normals + 3 * vertex) = normal.head<3>();
    }
}

} // namespace weightroom::bench
