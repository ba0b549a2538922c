#include "engine/rig/sightlines.h"

#include <embree3/rtcore.h>

#include <algorithm>
#include <stdexcept>

namespace weightroom {
namespace {

struct Query {
    RTCIntersectContext context; ///< First, so that the filter can get from it to the rest.
    const Surface* surface;
    PointId from;
};

void keep_own_part(const RTCFilterFunctionNArguments* arguments) {
    const auto& query = *reinterpret_cast<const Query*>(arguments->context);
    const Triangle& hit = query.surface->triangles[RTCHitN_primID(arguments->hit, arguments->N, 0)];
    const bool at_start = std::find(hit.begin(), hit.end(), query.from) != hit.end();
    if (at_start || query.surface->part[hit[0]] != query.surface->part[query.from]) {
        arguments->valid[0] = 0;
    }
}

/// For each part that is closed, its bounding box. No line can stay under its skin and end outside that.
std::vector<std::optional<Bounds>> closed_part_boxes(const Surface& surface) {
    struct Part {
        std::vector<Vec3> points;
        std::size_t edge_ends = 0;
        std::size_t triangle_sides = 0;
    };
    std::vector<Part> parts(part_count(surface));
    for (PointId point = 0; point < surface.size(); ++point) {
        parts[surface.part[point]].points.push_back(surface.points[point]);
        parts[surface.part[point]].edge_ends += surface.neighbours[point].size();
    }
    for (const Triangle& triangle : surface.triangles) {
        parts[surface.part[triangle[0]]].triangle_sides += 3;
    }
    std::vector<std::optional<Bounds>> boxes;
    boxes.reserve(parts.size());
    for (const Part& part : parts) {
        boxes.push_back(part.edge_ends == part.triangle_sides ? std::optional(bounds_of(part.points))
                                                              : std::nullopt);
    }
    return boxes;
}

bool inside(const Bounds& box, Vec3 p) {
    return p.x >= box.low.x && p.y >= box.low.y && p.z >= box.low.z && p.x <= box.high.x &&
           p.y <= box.high.y && p.z <= box.high.z;
}

} // namespace

struct Sightlines::Scene {
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene{nullptr, rtcReleaseScene};
    /// 1 or -1: which way the normals point, where several parts make that matter; otherwise 0.
    float outward = 0;
    std::vector<std::optional<Bounds>> boxes;
};

Sightlines::Sightlines(const Surface& surface) : surface_(surface), scene_(std::make_unique<Scene>()) {
    if (!scene_->device) {
        throw std::runtime_error("Embree could not start on this processor.");
    }
    scene_->scene.reset(rtcNewScene(scene_->device.get()));
    rtcSetSceneFlags(scene_->scene.get(), RTC_SCENE_FLAG_ROBUST);
    if (!surface.triangles.empty()) {
        RTCGeometry geometry = rtcNewGeometry(scene_->device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        void* points = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                               sizeof(Vec3), surface.size());
        void* corners = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                sizeof(Triangle), surface.triangles.size());
        std::copy(surface.points.begin(), surface.points.end(), static_cast<Vec3*>(points));
        std::copy(surface.triangles.begin(), surface.triangles.end(), static_cast<Triangle*>(corners));
        rtcSetGeometryOccludedFilterFunction(geometry, keep_own_part);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_->scene.get(), geometry);
        rtcReleaseGeometry(geometry);
    }
    rtcCommitScene(scene_->scene.get());

    scene_->boxes = closed_part_boxes(surface);
    if (scene_->boxes.size() > 1) {
        const Vec3 centre = bounds_of(surface.points).centre();
        float volume = 0;
        for (PointId point = 0; point < surface.size(); ++point) {
            volume += dot(surface.points[point] - centre, surface.normals[point]) * surface.areas[point];
        }
        scene_->outward = volume < 0 ? -1 : 1;
    }
}

Sightlines::~Sightlines() = default;

bool Sightlines::clear(PointId point, Vec3 target) const {
    constexpr float inward = -0.1F;     // The cosine below which a line plainly sets off under the skin.
    constexpr float head_start = 1e-3F; // Of the line's length: skips slivers that touch its start.
    const Vec3 from = surface_.points[point];
    const Vec3 line = target - from;
    // A line that leaves one part for another meets no skin of its own, so only its direction gives it away.
    if (scene_->outward != 0 && scene_->outward * dot(normalized(line), surface_.normals[point]) > inward) {
        return false;
    }
    if (const auto& box = scene_->boxes[surface_.part[point]]; box && !inside(*box, target)) {
        return false;
    }
    Query query{{}, &surface_, point};
    rtcInitIntersectContext(&query.context);
    RTCRay ray{from.x, from.y, from.z, head_start, line.x, line.y, line.z, 0, 1, ~0U, 0, 0};
    rtcOccluded1(scene_->scene.get(), &query.context, &ray);
    return ray.tfar >= 0;
}

} // namespace weightroom
