#pragma once

// Plain value types that cost nothing to include and also compile as CUDA device code. Anything that needs a
// decomposition or a solve is declared here or beside its user, and written with Eigen in a source file.

#include <cmath>
#include <span>

#ifdef __CUDACC__
#define WR_HOST_DEVICE __host__ __device__
#else
#define WR_HOST_DEVICE
#endif

/// Compiles a function of plain loops for each width of vector, and has the loader choose. Every version
/// gives the same bits, since the engine is built not to fuse a multiply with an add.
#if defined(__x86_64__) && defined(__ELF__) && !defined(__clang__)
#define WR_VECTORIZED __attribute__((target_clones("avx512f", "avx2", "default"), flatten))
#else
#define WR_VECTORIZED
#endif

namespace weightroom {

inline constexpr float pi = 3.14159265358979F;

WR_HOST_DEVICE inline float to_radians(float degrees) {
    return degrees * (pi / 180);
}
WR_HOST_DEVICE inline float to_degrees(float radians) {
    return radians * (180 / pi);
}

/// Between 0 and 1. NaN gives 0.
inline float saturated(float value) {
    const float floored = value > 0 ? value : 0;
    return floored < 1 ? floored : 1;
}

/// 0 up to `from`, 1 from `to` on, and an S curve between. `to` may be the smaller.
inline float smoothstep(float from, float to, float value) {
    const float t = saturated((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;
    bool operator==(const Vec3&) const = default;
};

WR_HOST_DEVICE inline Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
WR_HOST_DEVICE inline Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
WR_HOST_DEVICE inline Vec3 operator-(Vec3 a) {
    return {-a.x, -a.y, -a.z};
}
WR_HOST_DEVICE inline Vec3 operator*(Vec3 a, float s) {
    return {a.x * s, a.y * s, a.z * s};
}
WR_HOST_DEVICE inline Vec3 operator*(float s, Vec3 a) {
    return a * s;
}
WR_HOST_DEVICE inline Vec3 operator/(Vec3 a, float s) {
    return {a.x / s, a.y / s, a.z / s};
}
WR_HOST_DEVICE inline Vec3& operator+=(Vec3& a, Vec3 b) {
    return a = a + b;
}
WR_HOST_DEVICE inline Vec3& operator-=(Vec3& a, Vec3 b) {
    return a = a - b;
}
WR_HOST_DEVICE inline float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
WR_HOST_DEVICE inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
WR_HOST_DEVICE inline float length(Vec3 a) {
    return sqrtf(dot(a, a));
}
WR_HOST_DEVICE inline float distance(Vec3 a, Vec3 b) {
    return length(a - b);
}
WR_HOST_DEVICE inline Vec3 lerp(Vec3 a, Vec3 b, float t) {
    return a + (b - a) * t;
}

/// The zero vector stays zero.
WR_HOST_DEVICE inline Vec3 normalized(Vec3 a) {
    const float size = length(a);
    return size > 0 ? a / size : a;
}

inline Vec3 nearest_on_segment(Vec3 point, Vec3 from, Vec3 to) {
    const Vec3 along = to - from;
    const float squared = dot(along, along);
    return squared > 0 ? from + along * saturated(dot(point - from, along) / squared) : from;
}

struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;
};

WR_HOST_DEVICE inline Quat operator*(Quat a, Quat b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// A right-handed turn about a unit axis.
inline Quat turn_about(Vec3 axis, float degrees) {
    const float half = to_radians(degrees) / 2;
    const Vec3 part = axis * std::sin(half);
    return {part.x, part.y, part.z, std::cos(half)};
}

WR_HOST_DEVICE inline Vec3 rotate(Quat q, Vec3 v) {
    const Vec3 axis{q.x, q.y, q.z};
    return v + 2 * cross(axis, cross(axis, v) + q.w * v);
}

/// A 3×4 matrix by columns: where the three axes and the origin go.
struct Affine {
    Vec3 x{1, 0, 0};
    Vec3 y{0, 1, 0};
    Vec3 z{0, 0, 1};
    Vec3 origin;
    bool operator==(const Affine&) const = default;
};

WR_HOST_DEVICE inline Vec3 transform_direction(const Affine& m, Vec3 v) {
    return m.x * v.x + m.y * v.y + m.z * v.z;
}
WR_HOST_DEVICE inline Vec3 transform_point(const Affine& m, Vec3 p) {
    return transform_direction(m, p) + m.origin;
}

/// `b` first, then `a`.
WR_HOST_DEVICE inline Affine operator*(const Affine& a, const Affine& b) {
    return {transform_direction(a, b.x), transform_direction(a, b.y), transform_direction(a, b.z),
            transform_point(a, b.origin)};
}

/// Scales, then rotates, then translates.
inline Affine compose(Vec3 translation, Quat rotation, Vec3 scale = {1, 1, 1}) {
    return {rotate(rotation, {scale.x, 0, 0}), rotate(rotation, {0, scale.y, 0}),
            rotate(rotation, {0, 0, scale.z}), translation};
}

/// Computed in double precision. The identity, for a matrix that has no inverse.
Affine inverse(const Affine& matrix);

/// Axis by axis.
inline Vec3 least_of(Vec3 a, Vec3 b) {
    return {b.x < a.x ? b.x : a.x, b.y < a.y ? b.y : a.y, b.z < a.z ? b.z : a.z};
}
inline Vec3 most_of(Vec3 a, Vec3 b) {
    return {b.x > a.x ? b.x : a.x, b.y > a.y ? b.y : a.y, b.z > a.z ? b.z : a.z};
}

struct Bounds {
    Vec3 low;
    Vec3 high;
    Vec3 centre() const { return (low + high) / 2; }
    float diagonal() const { return distance(low, high); }
    /// Grown to hold the point.
    Bounds with(Vec3 point) const { return {least_of(low, point), most_of(high, point)}; }
    bool meets(const Bounds& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y && low.z <= other.high.z && other.low.z <= high.z;
    }
    /// 0 inside.
    float distance_to(Vec3 point) const { return distance(point, least_of(most_of(point, low), high)); }
};

Bounds bounds_of(std::span<const Vec3> points);

struct Ray {
    Vec3 origin;
    Vec3 direction; ///< Unit length.
};

} // namespace weightroom
