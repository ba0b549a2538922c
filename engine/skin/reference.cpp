#include "engine/skin/reference.h"

#include <algorithm>
#include <limits>

#include "engine/skin/layout.h"
#include "engine/skin/rotation.h"

namespace weightroom {
namespace {

void accumulate(Affine& sum, const Affine& m, float weight) {
    sum = {sum.x + m.x * weight, sum.y + m.y * weight, sum.z + m.z * weight, sum.origin + m.origin * weight};
}

void accumulate(Quat& sum, Quat q, float weight) {
    sum = {sum.x + q.x * weight, sum.y + q.y * weight, sum.z + q.z * weight, sum.w + q.w * weight};
}

float dot(Quat a, Quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

Quat conjugate(Quat q) {
    return {-q.x, -q.y, -q.z, q.w};
}

Quat divided(Quat q, float by) {
    return {q.x / by, q.y / by, q.z / by, q.w / by};
}

/// By the inverse transpose, which keeps a normal square to a stretched surface.
Vec3 transform_normal(const Affine& m, Vec3 normal) {
    const Vec3 turned = cross(m.y, m.z) * normal.x + cross(m.z, m.x) * normal.y + cross(m.x, m.y) * normal.z;
    if (dot(turned, turned) < vanished_normal) {
        return normal;
    }
    return normalized(dot(m.x, cross(m.y, m.z)) < 0 ? -turned : turned);
}

struct Vertex {
    Vec3 position;
    Vec3 normal;
};

Vertex blend_matrices(Vertex rest, const Influences& row, std::span<const Affine> matrices) {
    Affine blended{{}, {}, {}, {}};
    for (const auto [joint, weight] : row) {
        accumulate(blended, matrices[joint], weight);
    }
    return {transform_point(blended, rest.position), transform_normal(blended, rest.normal)};
}

/// Kavan, Collins, Žára and O'Sullivan's dual-quaternion blending, in two phases: each joint's stretch first
/// moves the point, and that move joins the joint's rigid motion, which is blended as a dual quaternion.
Vec3 blend_dual_quaternions(Vec3 point, const Influences& row, std::span<const Affine> matrices,
                            std::span<const Quat> rotations) {
    const Quat pivot = rotations[std::ranges::max_element(row, {}, &Influence::weight)->joint];
    Quat real{0, 0, 0, 0};
    Quat dual{0, 0, 0, 0};
    for (const auto [joint, weight] : row) {
        const Quat q = rotations[joint];
        const Vec3 shift = transform_point(matrices[joint], point) - rotate(q, point);
        const float signed_weight = dot(q, pivot) < far_hemisphere ? -weight : weight;
        accumulate(real, q, signed_weight);
        accumulate(dual, Quat{shift.x, shift.y, shift.z, 0} * q, signed_weight / 2);
    }
    const float size = std::sqrt(dot(real, real));
    const Quat turn = divided(real, size);
    const Quat half_shift = divided(dual, size) * conjugate(turn);
    return rotate(turn, point) + 2 * Vec3{half_shift.x, half_shift.y, half_shift.z};
}

Vertex blend_dual_quaternions(Vertex rest, const Influences& row, std::span<const Affine> matrices,
                              std::span<const Quat> rotations) {
    const auto move = [&](Vec3 point) { return blend_dual_quaternions(point, row, matrices, rotations); };
    // With the weights fixed the blend is affine, so four points give the matrix that the normal follows.
    const Vec3 origin = move({});
    const Affine local{move({1, 0, 0}) - origin, move({0, 1, 0}) - origin, move({0, 0, 1}) - origin, origin};
    return {move(rest.position), transform_normal(local, rest.normal)};
}

float largest_distance(std::span<const Vec3> a, std::span<const Vec3> b) {
    constexpr float infinite = std::numeric_limits<float>::infinity();
    if (a.size() != b.size()) {
        return infinite;
    }
    float largest = 0;
    for (std::size_t index = 0; index < a.size(); ++index) {
        const float apart = distance(a[index], b[index]);
        largest = std::isnan(apart) ? infinite : std::max(largest, apart);
    }
    return largest;
}

} // namespace

PosedMesh skin_reference(const Mesh& mesh, const Weights& weights, std::span<const Affine> matrices,
                         SkinMethod method, WeightUse use) {
    std::vector<Quat> rotations(matrices.size());
    std::ranges::transform(matrices, rotations.begin(), rotation_of);
    PosedMesh posed;
    for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
        Vertex vertex{mesh.positions[index], mesh.normals[index]};
        Influences row = weights[index];
        normalize(row);
        if (!row.empty()) {
            vertex = method == SkinMethod::linear ? blend_matrices(vertex, row, matrices)
                                                  : blend_dual_quaternions(vertex, row, matrices, rotations);
        }
        posed.positions.push_back(vertex.position * (use == WeightUse::raw ? weight_sum(weights[index]) : 1));
        posed.normals.push_back(vertex.normal);
    }
    return posed;
}

SkinError largest_error(const PosedMesh& a, const PosedMesh& b) {
    return {largest_distance(a.positions, b.positions), largest_distance(a.normals, b.normals)};
}

} // namespace weightroom
