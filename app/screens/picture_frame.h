#pragma once

#include "app/viewport/navigation.h"
#include "app/viewport/picture.h"
#include "app/widgets/ui.h"
#include "app/window/imgui_bridge.h"

namespace weightroom {

inline PixelSize pixels_of(Rect rect) {
    return {std::max(1, static_cast<int>(rect.width())), std::max(1, static_cast<int>(rect.height()))};
}

/// A camera's picture where it lies in the window.
struct PictureFrame {
    Rect rect;
    Camera camera;

    Ray ray_at(ImVec2 pixel) const {
        const ImVec2 offset = pixel - rect.centre();
        return ray_through(camera, {2 * offset.x / rect.width(), -2 * offset.y / rect.height()},
                           pixels_of(rect).aspect());
    }

    /// The place under the pixel that is as deep in the picture as `point`.
    Vec3 place_beside(Vec3 point, ImVec2 pixel) const {
        const Ray ray = ray_at(pixel);
        const Vec3 normal = camera_frame(camera).z;
        return ray.origin + ray.direction * (dot(point - ray.origin, normal) / dot(ray.direction, normal));
    }

    std::optional<ImVec2> pixel_of(Vec3 point) const {
        const auto place = project(camera, point, pixels_of(rect).aspect());
        if (!place) {
            return std::nullopt;
        }
        return rect.centre() + ImVec2(place->x * rect.width() / 2, -place->y * rect.height() / 2);
    }
};

/// Draws a Canvas's texture, whose rows run upward.
inline void draw_canvas(unsigned texture, Rect rect, float rounding = 0,
                        ImDrawFlags corners = ImDrawFlags_RoundCornersAll) {
    ImGui::GetWindowDrawList()->AddImageRounded(texture_id(texture), rect.min, rect.max, {0, 1}, {1, 0},
                                                IM_COL32_WHITE, rounding, corners);
}

} // namespace weightroom
