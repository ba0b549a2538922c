#include "app/window/imgui_bridge.h"

#include <backends/imgui_impl_opengl3.h>

#include <algorithm>
#include <cfloat>

namespace weightroom {
namespace {

void feed_mouse(ImGuiIO& io, const FrameInput& input) {
    const ImVec2 pointer = input.pointer.x == pointer_away.x ? ImVec2(-FLT_MAX, -FLT_MAX)
                                                             : ImVec2(input.pointer.x, input.pointer.y);
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(pointer.x, pointer.y);
    io.AddMouseWheelEvent(input.wheel.x, input.wheel.y);
    for (std::size_t button = 0; button < input.buttons.size(); ++button) {
        io.AddMouseButtonEvent(static_cast<int>(button), input.buttons[button]);
    }
#else
    io.MousePos = pointer;
    io.MouseWheelH = input.wheel.x;
    io.MouseWheel = input.wheel.y;
    std::ranges::copy(input.buttons, io.MouseDown);
#endif
}

} // namespace

ImGuiBridge::ImGuiBridge() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().LogFilename = nullptr;
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

ImGuiBridge::~ImGuiBridge() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void ImGuiBridge::upload_fonts() {
#if IMGUI_VERSION_NUM < 19200 // Later versions keep their own textures up to date.
    if (started_) {           // The first frame uploads them itself.
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
#endif
}

void ImGuiBridge::begin_frame(const FrameInput& input, PixelSize size, float seconds_passed) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    io.DeltaTime = std::max(seconds_passed, 1e-4F);
    feed_mouse(io, input);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    started_ = true;
}

void ImGuiBridge::draw_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

ImTextureID texture_id(unsigned gl_texture) {
#if IMGUI_VERSION_NUM >= 19140
    return gl_texture;
#else
    // NOLINTNEXTLINE(performance-no-int-to-ptr): these versions pass a texture's number as a pointer.
    return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(gl_texture));
#endif
}

void begin_padded_child(const char* name, ImVec2 size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
    ImGui::BeginChild(name, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

} // namespace weightroom
