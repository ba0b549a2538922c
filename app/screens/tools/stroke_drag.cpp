#include "app/screens/tools/cursors.h"
#include "app/screens/tools/in_hand.h"
#include "app/screens/tools/tool_drag.h"
#include "exercises/stroking.h"

namespace weightroom {
namespace {

/// The distance between dabs, as a share of the radius. A quarter leaves no scallops along a stroke's edge,
/// but a falloff with no flat top needs half of that, or the stroke would dip between dabs.
float dab_spacing(Falloff falloff) {
    return falloff == Falloff::plateau || falloff == Falloff::constant ? 0.25F : 0.125F;
}

/// Dabs depend only on the line that the pointer drew: not on its speed, nor on how frames cut it up. Each is
/// where a pixel of that line meets the skin, so none lies in a gap that the line crosses.
class StrokeDrag final : public ToolDrag {
public:
    StrokeDrag(action::Stroke stroke, HeldSkin skin, const PictureFrame& frame, const Press& press)
        : stroke_(std::move(stroke)),
          skin_(std::move(skin)),
          spacing_(dab_spacing(stroke_.shape.falloff) * stroke_.radius),
          steps_({press.at.x, press.at.y},
                 std::max(1.0F, pixels_across(frame.camera, press.hit->on(skin_.positions), spacing_,
                                              frame.rect.height()))),
          last_{press.at, press.hit},
          pointer_(press.at),
          under_pointer_(press.hit) {}

    void follow(Desk& desk, const PictureFrame& frame, std::span<const event::Move> path) override {
        const std::size_t dabs_before = stroke_.dabs.size();
        for (const event::Move move : path) {
            for (const Pixel pixel : steps_.advance({move.x, move.y})) {
                step_to(desk.body().mesh, frame, {pixel.x, pixel.y});
            }
            pointer_ = {move.x, move.y};
        }
        under_pointer_ = skin_.under(frame, pointer_);
        // The stroke before this one may still have been on its way to the workbench.
        if (stroke_.dabs.size() != dabs_before || previewed_on_ != desk.bench().shared_weights()) {
            previewed_on_ = desk.bench().shared_weights();
            desk.hold_weights(std::make_shared<const Weights>(trail_.preview(desk.bench(), stroke_)));
        }
    }

    void finish(Desk& desk, const Figure& /*figure*/, const PictureFrame& frame) override {
        if (length(pointer_ - last_.pixel) > 0) {
            step_to(desk.body().mesh, frame, pointer_);
        }
        desk.release_weights(std::move(stroke_));
    }

    void draw(const Desk& desk, const Figure& figure, const PictureFrame& frame) const override {
        if (under_pointer_) {
            draw_brush_cursor(desk, figure, frame, *under_pointer_, stroke_.paint.mode, Glow::off);
        }
    }

private:
    struct Step {
        ImVec2 pixel;
        std::optional<Hit> hit;
    };

    void step_to(const Mesh& mesh, const PictureFrame& frame, ImVec2 pixel) {
        // Where the skin slopes away from the eye, or is squashed by the pose, one step on screen is a long
        // way on it. Such a step is halved, down to a pixel.
        for (std::vector<Step> ahead{{pixel, skin_.under(frame, pixel)}}; !ahead.empty();) {
            const Step next = ahead.back();
            if (last_.hit && next.hit && length(next.pixel - last_.pixel) > 1 &&
                distance(last_.hit->on(mesh.positions), next.hit->on(mesh.positions)) > 2 * spacing_) {
                const ImVec2 middle = (last_.pixel + next.pixel) * 0.5F;
                ahead.push_back({middle, skin_.under(frame, middle)});
                continue;
            }
            if (next.hit) {
                stroke_.dabs.push_back(next.hit->on(mesh.positions));
            }
            last_ = next;
            ahead.pop_back();
        }
    }

    action::Stroke stroke_;
    StrokeTrail trail_;
    HeldSkin skin_;
    float spacing_;
    EvenSteps steps_;
    Step last_;
    ImVec2 pointer_;
    std::optional<Hit> under_pointer_;
    std::shared_ptr<const Weights> previewed_on_;
};

} // namespace

std::unique_ptr<ToolDrag> start_stroke(const Desk& desk, const Figure& figure, const PictureFrame& frame,
                                       const Press& press) {
    const Brush& brush = desk.state.brush;
    const Mesh& mesh = desk.body().mesh;
    return std::make_unique<StrokeDrag>(action::Stroke{.paint = paint_of(desk.state, mode_in_effect(brush)),
                                                       .radius = brush_radius(desk),
                                                       .dabs = {press.hit->on(mesh.positions)},
                                                       .shape = brush.extras.shape,
                                                       .mirror = brush.extras.mirror},
                                        HeldSkin(figure), frame, press);
}

} // namespace weightroom
