#include "app/screens/looking.h"

namespace weightroom {

Camera wheeled(const PictureFrame& frame, float extent) {
    constexpr float pan_per_notch = 0.06F;
    constexpr float orbit_degrees_per_notch = 6;
    const FrameInput& input = ui().input;
    if (input.wheel.x == 0 && input.wheel.y == 0) {
        return frame.camera;
    }
    if (input.held.shift) {
        return panned(frame.camera, input.wheel.x * pan_per_notch, input.wheel.y * pan_per_notch);
    }
    return std::abs(input.wheel.x) > std::abs(input.wheel.y)
               ? orbited(frame.camera, input.wheel.x * orbit_degrees_per_notch, 0)
               : zoomed(frame.camera, input.wheel.y, frame.ray_at(ImGui::GetMousePos()), extent);
}

Camera dragged_by(const Camera& camera, ImVec2 moved, bool pans, float picture_pixels) {
    const ImVec2 turn = moved * (orbit_degrees_per_unit / ui().scale);
    const ImVec2 slide = moved * (1 / picture_pixels);
    return pans ? panned(camera, slide.x, slide.y) : orbited(camera, turn.x, turn.y);
}

Camera dragged(const Camera& camera, float picture_pixels) {
    return dragged_by(camera, ImGui::GetIO().MouseDelta, ui().input.held.shift, picture_pixels);
}

void claim_picture(std::string_view name, Rect picture) {
    ImGui::SetCursorScreenPos(picture.min);
    ImGui::InvisibleButton(std::string(name).c_str(), picture.size(),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    note_control(name, picture);
}

bool look_around(std::string_view name, Rect picture, Camera& camera, float extent) {
    claim_picture(name, picture);
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && ImGui::IsMousePosValid() && length(moved) > 0) {
        camera = dragged(camera, picture.height());
    }
    if (ImGui::IsItemHovered()) {
        camera = wheeled({picture, camera}, extent);
    }
    return ImGui::IsItemActive();
}

} // namespace weightroom
