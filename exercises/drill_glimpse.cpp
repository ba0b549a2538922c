#include "exercises/drill_glimpse.h"

#include <algorithm>

namespace weightroom::drill {
namespace {

/// Pixels each way: under half of the smallest picture on screen, so what counts here is plain there.
constexpr std::size_t side = 200;
constexpr float half_side = side / 2.0F;
/// Nobody looks at the very edge of a picture, and a legend lies over its foot.
constexpr std::size_t margin = side / 12;
constexpr std::size_t foot = side / 5;

/// Skin that has turned by 20° is lit visibly otherwise.
constexpr float like_cosine = 0.94F;
/// A step in depth that is one surface in front of another, in halves of the picture's height.
constexpr float layer_depth = 0.15F;

/// Roughly the window's lighting: one light over the viewer's left shoulder, and a little from all round.
constexpr Vec3 key_light{-0.55F, 0.62F, 0.56F};
constexpr float ambient_light = 0.2F;
/// The inside is drawn at under half the brightness, which no longer stands out if it catches more light than
/// this.
constexpr float brightest_inside = 1.05F;

/// Twice the signed area.
float spread(Vec3 a, Vec3 b, Vec3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The pixels whose centres lie between the least and the greatest of these, as the first and one past the
/// last.
std::pair<std::size_t, std::size_t> span_of(float a, float b, float c) {
    const auto pixel = [](float at) {
        return static_cast<std::size_t>(std::clamp(at + 0.5F, 0.0F, 2 * half_side));
    };
    return {pixel(std::min({a, b, c})), pixel(std::max({a, b, c}))};
}

/// `test` takes the number of a pixel that is off the rim.
template <typename Test>
float share_where(const Test& test) {
    float count = 0;
    for (std::size_t row = foot; row < side - margin; ++row) {
        for (std::size_t column = margin; column < side - margin; ++column) {
            count += test(row * side + column) ? 1.0F : 0.0F;
        }
    }
    return count / (side * side);
}

} // namespace

Glimpse::Glimpse(const Body& body, std::span<const Vec3> posed, const Camera& camera,
                 const std::vector<bool>& only)
    : pixels_(side * side), light_(transform_direction(camera_frame(camera), key_light)) {
    const Affine frame = camera_frame(camera);
    const float slope = std::tan(to_radians(Camera::field_of_view_degrees) / 2);
    std::vector<Vec3> places;
    places.reserve(posed.size());
    for (const Vec3 place : posed) {
        const Vec3 offset = place - frame.origin;
        const float ahead = -dot(offset, frame.z);
        const float scale = half_side / (ahead * slope);
        places.push_back({half_side + dot(offset, frame.x) * scale, half_side + dot(offset, frame.y) * scale,
                          ahead / (camera.distance * slope)});
    }
    const std::vector<Vec3> normals = posed_normals(body.surface, posed);
    for (const Triangle& corners : body.mesh.triangles) {
        const bool wanted =
            only.empty() || std::ranges::any_of(corners, [&](VertexId vertex) { return only[vertex]; });
        if (wanted &&
            std::ranges::all_of(corners, [&](VertexId vertex) { return places[vertex].z > layer_depth; })) {
            fill(corners, places, normals);
        }
    }
}

void Glimpse::fill(const Triangle& corners, std::span<const Vec3> places, std::span<const Vec3> normals) {
    const Vec3 a = places[corners[0]];
    const Vec3 b = places[corners[1]];
    const Vec3 c = places[corners[2]];
    const float whole = spread(a, b, c);
    if (whole == 0) {
        return;
    }
    const auto [left, right] = span_of(a.x, b.x, c.x);
    const auto [bottom, top] = span_of(a.y, b.y, c.y);
    for (std::size_t row = bottom; row < top; ++row) {
        for (std::size_t column = left; column < right; ++column) {
            const Vec3 at{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F, 0};
            const std::array shares{spread(at, b, c) / whole, spread(a, at, c) / whole,
                                    spread(a, b, at) / whole};
            const float depth = shares[0] * a.z + shares[1] * b.z + shares[2] * c.z;
            Pixel& pixel = pixels_[row * side + column];
            if (std::ranges::min(shares) >= 0 && depth < pixel.depth) {
                pixel = {depth,
                         normalized(normals[corners[0]] * shares[0] + normals[corners[1]] * shares[1] +
                                    normals[corners[2]] * shares[2]),
                         corners[static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin())],
                         whole > 0};
            }
        }
    }
}

float Glimpse::share_on(const std::vector<bool>& marked) const {
    return share_where([&](std::size_t at) { return pixels_[at].outside && marked[pixels_[at].vertex]; });
}

float Glimpse::share_unlike(const Glimpse& other) const {
    return share_where([&](std::size_t at) {
        const Pixel& own = pixels_[at];
        const Pixel& theirs = other.pixels_[at];
        return own.outside != theirs.outside ||
               (own.outside && (dot(own.normal, theirs.normal) < like_cosine ||
                                std::abs(own.depth - theirs.depth) > layer_depth));
    });
}

float Glimpse::share_reversed(const Glimpse& other) const {
    return share_where([&](std::size_t at) { return pixels_[at].inside() && other.pixels_[at].outside; });
}

float Glimpse::share_opened(const Glimpse& other, const std::vector<bool>& marked) const {
    const auto lit = [&](Vec3 normal) { return ambient_light + std::max(0.0F, dot(normal, light_)); };
    const auto opened = [&](std::size_t at) {
        const Pixel& own = pixels_[at];
        const Pixel& theirs = other.pixels_[at];
        return theirs.outside && marked[theirs.vertex] && own.inside() &&
               own.depth > theirs.depth + layer_depth &&
               lit(-own.normal) <= brightest_inside * lit(theirs.normal);
    };
    return share_where([&](std::size_t at) {
        // Scattered specks do not read as a crack.
        return opened(at) &&
               std::ranges::count_if(std::array{at - 1, at + 1, at - side, at + side}, opened) >= 2;
    });
}

} // namespace weightroom::drill
