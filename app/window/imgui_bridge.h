#pragma once

// Everything that differs between versions of Dear ImGui is in this pair of files. The widgets read keys and
// text from FrameInput, so ImGui itself is only told about the mouse.

#include <imgui.h>

#include "app/viewport/picture.h"
#include "app/window/input.h"

namespace weightroom {

/// Owns the ImGui context and its OpenGL back end.
class ImGuiBridge {
public:
    ImGuiBridge();
    ~ImGuiBridge();
    ImGuiBridge(const ImGuiBridge&) = delete;
    ImGuiBridge& operator=(const ImGuiBridge&) = delete;

    /// Between frames, once the fonts have changed.
    void upload_fonts();
    void begin_frame(const FrameInput& input, PixelSize size, float seconds_passed);
    void draw_frame();

private:
    bool started_ = false;
};

ImTextureID texture_id(unsigned gl_texture);

/// A child window that keeps the style's padding. End it with ImGui::EndChild.
void begin_padded_child(const char* name, ImVec2 size, ImGuiWindowFlags flags);

} // namespace weightroom
