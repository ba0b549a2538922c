// The list of what the mouse and the keys do.

#include "app/screens/preferences.h"
#include "app/widgets/dialog.h"

namespace weightroom {
namespace {

struct Binding {
    const char* keys; ///< Null for a heading.
    const char* meaning;
};

constexpr Binding look_and_pose[] = {
    {nullptr, "Look"},
    {"Drag the background", "Orbit"},
    {"Right or Alt drag", "Orbit anywhere; middle too"},
    {"Shift with any orbit", "Pan"},
    {"Wheel or two fingers", "Zoom; with Shift, pan"},
    {"F", "Frame the joint at hand"},
    {"A", "Frame everything"},
    {"1 to 7", "Switch view"},
    {"W,  X,  C  and  G", "Wires, bones, colours, ghost"},
    {nullptr, "Pose and spot"},
    {"Drag a limb or a handle", "Turn its joint"},
    {"Click a handle", "Pick the joint"},
    {"Click the skin", "Mark it, and see its weights"},
    {"Ctrl+Shift click", "Pick the bone under it"},
    {"R", "Back to rest"},
    {"Space,  ←  and  →", "Play or step through a clip"},
};

constexpr Binding paint_and_select[] = {
    {nullptr, "Paint"},
    {"B", "The brush, up or down"},
    {"[  and  ]", "Smaller and larger"},
    {"Shift drag", "Smooth"},
    {"Ctrl drag", "Subtract"},
    {"M", "Mirror strokes, on or off"},
    {"E", "Sample a weight"},
    {nullptr, "Select, where it is offered"},
    {"S,  L", "Select; lasso or box"},
    {"Shift, Ctrl drag", "Add, take away"},
    {"Ctrl+A", "Select all"},
    {"I", "Invert the selection"},
    {"Shift+>,  Shift+<", "Grow, shrink"},
    {"Ctrl+C,  Ctrl+V", "Copy and paste weights"},
    {"D", "Drag a gradient"},
};

constexpr Binding anywhere[] = {
    {nullptr, "Anywhere"},
    {"Ctrl+Z", "Undo"},
    {"Ctrl+Shift+Z", "Redo"},
    {"Esc", "Cancel; put things away"},
    {"Ctrl+Enter", "The step's main button"},
    {"Ctrl+O", "Open a model of your own"},
    {"Ctrl+E", "Export from the Sandbox"},
    {"Ctrl+Q", "Quit; your work is saved"},
    {"Tab,  Enter", "Next control; use it"},
    {"Ctrl+Tab", "Next panel"},
    {"?", "This list"},
    {nullptr, "Gallery, drills and examples"},
    {"Space", "Play or pause"},
    {"←  and  →", "Next exhibit, or step"},
    {"1 to 9", "Answer a drill"},
    {"G,  F,  C", "Guess, fairly sure, certain"},
};

void binding_column(std::span<const Binding> bindings, float width, float key_share) {
    ImGui::BeginGroup();
    for (const Binding& binding : bindings) {
        if (binding.keys == nullptr && &binding != bindings.data()) {
            space(8);
        }
        Rect row = claim(width, px(18));
        if (binding.keys == nullptr) {
            draw_text(row, binding.meaning, {Font::label, colour::accent});
        } else {
            draw_text(row.cut_left(width * key_share), binding.keys, {Font::label});
            draw_text(row, binding.meaning, {Font::small, colour::prose});
        }
    }
    ImGui::EndGroup();
}

} // namespace

bool keys_dialog() {
    const Dialog dialog("keys", "Mouse and keys", 1040);
    const float width = room() - 2 * px(metric::gap);
    binding_column(look_and_pose, 0.375F * width, 0.46F);
    ImGui::SameLine();
    binding_column(paint_and_select, 0.32F * width, 0.4F);
    ImGui::SameLine();
    binding_column(anywhere, 0.305F * width, 0.33F);
    return dialog_buttons({.name = "keys.close", .label = "Done"}) == Answer::none;
}

} // namespace weightroom
