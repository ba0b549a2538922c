#include "app/viewport/exhibit_scene.h"

#include <algorithm>

#include "engine/text.h"

namespace weightroom {

Exposure telling_exposure(const Exhibit& exhibit) {
    return exhibit.view == View::shaded ? Exposure::marks : Exposure::view;
}

Camera camera_for(const ExhibitView& viewing, PixelSize size) {
    Camera camera = viewing.camera;
    camera.distance /= std::min(1.0F, size.aspect());
    return camera;
}

Framing set_half(Stage& stage, const StagedExhibit& staged, Half half, const ExhibitView& viewing,
                 PixelSize size, float scale) {
    const Exhibit& exhibit = staged.exhibit;
    Shading shading{.view = viewing.exposure == Exposure::view ? exhibit.view : View::shaded,
                    .joint = staged.joint,
                    .ramp = viewing.ramp,
                    .limit = exhibit.limit};
    shading.skinning = exhibit.halves[half].skinning;
    if (viewing.in_tool) {
        shading.skinning.use = WeightUse::normalized;
    }
    stage.set(*staged.body, staged.weights[half], staged.pose_at(viewing.share), shading);
    Framing framing{camera_for(viewing, size), size};
    framing.overlays = {.wireframe = exhibit.wireframe && viewing.exposure != Exposure::none,
                        .bones = viewing.bones,
                        .scale = scale};
    if (viewing.exposure == Exposure::marks && half == Half::broken) {
        framing.marked = staged.displaced;
    }
    return framing;
}

std::string marks_legend(const StagedExhibit& staged) {
    return vertices_counted(staged.displaced.size()) + " out of place when posed";
}

namespace swing {

float share_at(double seconds) {
    const auto time = static_cast<float>(std::fmod(seconds, static_cast<double>(whole)));
    return smoothstep(at_rest, at_rest + travel, time) - smoothstep(whole - travel, whole, time);
}

float time_of(float share) {
    const float unsmoothed = 0.5F - std::sin(std::asin(1 - 2 * std::clamp(share, 0.0F, 1.0F)) / 3);
    return at_rest + travel * unsmoothed;
}

} // namespace swing

} // namespace weightroom
