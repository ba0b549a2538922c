#include "app/screens/home/thumbnails.h"

#include <algorithm>

#include "app/screens/picture_frame.h"
#include "app/widgets/text.h"

namespace weightroom {
namespace {

void draw_portrait(Renderer& renderer, const Lesson& lesson, const Figure& figure, Canvas& canvas,
                   PixelSize size) {
    const std::vector<Movement>& movements = lesson.variant(0).movements;
    const Movement movement = movements.empty() ? Movement{} : movements.front();
    const Camera whole = framing_figure({.yaw_degrees = 20, .pitch_degrees = 10}, figure, size.aspect());
    Overlays overlays{.bones = true,
                      .scale = std::min(0.8F * ui().scale, static_cast<float>(size.height) / 240)};
    for (JointId joint = 0; joint < figure.skeleton.size(); ++joint) {
        if (figure.skeleton[joint].name == movement.joint) {
            overlays.chosen = joint;
        }
    }
    renderer.draw({figure, {}, movement.camera.value_or(whole), overlays}, canvas, size, Quality::fine);
}

} // namespace

const Figure* Thumbnails::figure_for(const std::shared_ptr<const Lesson>& lesson) {
    const auto entry = sitters_.try_emplace(lesson->model);
    Sitter& sitter = entry.first->second;
    if (entry.second) {
        sitter.loading.emplace([lesson](Task&) {
            const Rig rig = load_character(*lesson, 0, std::nullopt);
            return figure_of(rig.mesh, weld(rig.mesh), rig.skeleton, rig.mesh.positions,
                             std::vector<Affine>(rig.skeleton.size()));
        });
    }
    if (sitter.loading && sitter.loading->ready()) {
        try {
            sitter.figure = sitter.loading->take();
        } catch (const std::exception&) {
            // The card goes without a picture. Opening the lesson says what is wrong.
        }
        sitter.loading.reset();
    }
    ui().busy = ui().busy || sitter.loading.has_value();
    return sitter.figure ? &*sitter.figure : nullptr;
}

void Thumbnails::draw(const std::shared_ptr<const Lesson>& lesson, Rect rect, ThumbnailUse use,
                      ImDrawFlags corners) {
    const float rounding = px(thumbnail_rounding_units);
    if (!ImGui::IsRectVisible(rect.min, rect.max)) {
        return;
    }
    if (const PngTexture& picture = pictures_[lesson->picture]; picture.size().width > 0) {
        return draw_png(picture, rect, rounding, corners);
    }
    const Figure* figure = lesson->needs_model() ? nullptr : figure_for(lesson);
    if (figure == nullptr) {
        ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::control, rounding, corners);
        draw_text(rect, lesson->needs_model() ? icon::model : "", {Font::title, colour::muted},
                  Align::centre);
        return;
    }
    Canvas& canvas = portraits_[{lesson.get(), use}];
    if (canvas.size() != pixels_of(rect)) {
        draw_portrait(renderer_, *lesson, *figure, canvas, pixels_of(rect));
    }
    draw_canvas(canvas.texture(), rect, rounding, corners);
}

} // namespace weightroom
