#include "engine/rig/triangle_tree.h"

#include <embree3/rtcore.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace weightroom {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();
/// Of a line's length: skips slivers that touch its start.
constexpr float head_start = 1e-3F;

struct RayQuery {
    RTCIntersectContext context{}; ///< First, so that the filter can get from it to the rest.
    const TriangleTree::Filter* counts;

    explicit RayQuery(const TriangleTree::Filter& filter) : counts(&filter) {
        rtcInitIntersectContext(&context);
    }
};

void apply_filter(const RTCFilterFunctionNArguments* arguments) {
    const auto& counts = *reinterpret_cast<const RayQuery*>(arguments->context)->counts;
    if (counts && !counts(RTCHitN_primID(arguments->hit, arguments->N, 0))) {
        arguments->valid[0] = 0;
    }
}

/// Embree ends the program for a number that is any larger, or is none.
bool within_embree(Vec3 vector) {
    constexpr float largest = 1e18F;
    return std::abs(vector.x) < largest && std::abs(vector.y) < largest && std::abs(vector.z) < largest;
}

RTCRay ray_along(Vec3 from, Vec3 line, float lengths) {
    return {from.x, from.y, from.z, head_start, line.x, line.y, line.z, 0, lengths, ~0U, 0, 0};
}

struct PlaceQuery {
    std::span<const Vec3> points;
    std::span<const Triangle> triangles;
    float reach;
    const TriangleTree::Filter& counts;
    std::optional<Hit> best;
};

bool try_triangle(RTCPointQueryFunctionArguments* arguments) {
    // The search stays a little wider than the best, so that ties are settled whatever the tree's order.
    constexpr float slack = 1.001F;
    auto& search = *static_cast<PlaceQuery*>(arguments->userPtr);
    RTCPointQuery& query = *arguments->query;
    const Hit hit =
        nearest_on_triangle({query.x, query.y, query.z}, search.points, search.triangles[arguments->primID]);
    if (search.best &&
        std::tie(search.best->distance, search.best->corners) <= std::tie(hit.distance, hit.corners)) {
        return false;
    }
    if (hit.distance > search.reach || (search.counts && !search.counts(arguments->primID))) {
        return false;
    }
    search.best = hit;
    query.radius = slack * hit.distance;
    return true;
}

} // namespace

Vec3 triangle_normal(std::span<const Vec3> points, const Triangle& corners) {
    return normalized(
        cross(points[corners[1]] - points[corners[0]], points[corners[2]] - points[corners[0]]));
}

Hit nearest_on_triangle(Vec3 place, std::span<const Vec3> points, const Triangle& corners) {
    const std::array<Vec3, 3> to{points[corners[0]] - place, points[corners[1]] - place,
                                 points[corners[2]] - place};
    const Vec3 normal = normalized(cross(to[1] - to[0], to[2] - to[0]));
    Hit over{corners, {}, std::abs(dot(normal, to[0]))};
    Hit on_edge{corners, {}, endless};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::size_t a = (corner + 1) % 3;
        const std::size_t b = (corner + 2) % 3;
        over.shares[corner] = dot(normal, cross(to[a], to[b]));
        const Vec3 foot = nearest_on_segment({}, to[a], to[b]);
        if (length(foot) < on_edge.distance) {
            const float side = distance(to[a], to[b]);
            on_edge = {corners, {}, length(foot)};
            on_edge.shares[b] = side > 0 ? std::min(distance(to[a], foot) / side, 1.0F) : 0;
            on_edge.shares[a] = 1 - on_edge.shares[b];
        }
    }
    if (*std::min_element(over.shares.begin(), over.shares.end()) <= 0) {
        return on_edge;
    }
    const float sum = over.shares[0] + over.shares[1] + over.shares[2];
    for (float& share : over.shares) {
        share /= sum;
    }
    return over;
}

Influences weights_at(const Weights& weights, const Hit& hit) {
    Influences row;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        add_scaled(row, weights[hit.corners[corner]], hit.shares[corner]);
    }
    return row;
}

struct TriangleTree::Scene {
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene{nullptr, rtcReleaseScene};
};

TriangleTree::TriangleTree(std::span<const Vec3> points, std::span<const Triangle> triangles)
    : points_(points), triangles_(triangles), scene_(std::make_unique<Scene>()) {
    if (!scene_->device) {
        throw std::runtime_error("Embree could not start on this processor.");
    }
    scene_->scene.reset(rtcNewScene(scene_->device.get()));
    rtcSetSceneFlags(scene_->scene.get(), RTC_SCENE_FLAG_ROBUST);
    // A tree serves a few rays for each triangle, so the quickest to build is the quickest in all.
    rtcSetSceneBuildQuality(scene_->scene.get(), RTC_BUILD_QUALITY_LOW);
    if (!triangles.empty()) {
        RTCGeometry geometry = rtcNewGeometry(scene_->device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        void* places = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                               sizeof(Vec3), points.size());
        void* corners = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                sizeof(Triangle), triangles.size());
        std::copy(points.begin(), points.end(), static_cast<Vec3*>(places));
        std::copy(triangles.begin(), triangles.end(), static_cast<Triangle*>(corners));
        rtcSetGeometryIntersectFilterFunction(geometry, apply_filter);
        rtcSetGeometryOccludedFilterFunction(geometry, apply_filter);
        rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_->scene.get(), geometry);
        rtcReleaseGeometry(geometry);
    }
    rtcCommitScene(scene_->scene.get());
}

TriangleTree::~TriangleTree() = default;

std::optional<TriangleTree::Crossing> TriangleTree::first_crossing(Vec3 from, Vec3 line,
                                                                   const Filter& counts) const {
    if (!within_embree(from) || !within_embree(line)) {
        return std::nullopt;
    }
    RayQuery query(counts);
    RTCRayHit found{ray_along(from, line, endless), {}};
    found.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene_->scene.get(), &query.context, &found);
    if (found.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return std::nullopt;
    }
    return Crossing{found.hit.primID, found.ray.tfar,
                    dot(line, {found.hit.Ng_x, found.hit.Ng_y, found.hit.Ng_z}) > 0};
}

bool TriangleTree::blocks(Vec3 from, Vec3 line, const Filter& counts) const {
    if (!within_embree(from) || !within_embree(line)) {
        return false;
    }
    RayQuery query(counts);
    RTCRay ray = ray_along(from, line, 1);
    rtcOccluded1(scene_->scene.get(), &query.context, &ray);
    return ray.tfar < 0;
}

std::optional<Hit> TriangleTree::nearest(Vec3 place, float reach, const Filter& counts) const {
    PlaceQuery search{points_, triangles_, reach, counts, std::nullopt};
    RTCPointQuery query{place.x, place.y, place.z, 0, reach};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(scene_->scene.get(), &query, &context, try_triangle, &search);
    return search.best;
}

} // namespace weightroom
