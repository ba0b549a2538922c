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

} // namespace

struct Sightlines::Scene {
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene{nullptr, rtcReleaseScene};
    /// 1 or -1: which way the normals point, where several parts make that matter; otherwise 0.
    float outward = 0;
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

    if (std::any_of(surface.part.begin(), surface.part.end(), [](std::uint32_t part) { return part > 0; })) {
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
    constexpr float grazing = 0.2F;     // The cosine past which a line plainly sets off out of the skin.
    constexpr float head_start = 1e-3F; // Of the line's length: skips slivers that touch its start.
    const Vec3 from = surface_.points[point];
    const Vec3 line = target - from;
    // A line that leaves one part for another meets no skin of its own, so only its direction gives it away.
    if (scene_->outward * dot(normalized(line), surface_.normals[point]) > grazing) {
        return false;
    }
    Query query{{}, &surface_, point};
    rtcInitIntersectContext(&query.context);
    RTCRay ray{from.x, from.y, from.z, head_start, line.x, line.y, line.z, 0, 1, ~0U, 0, 0};
    rtcOccluded1(scene_->scene.get(), &query.context, &ray);
    return ray.tfar >= 0;
}

} // namespace weightroom
