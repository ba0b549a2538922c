#include "exercises/stroking.h"

#include "exercises/editing.h"

namespace weightroom {

Painted StrokeTrail::painted(const Workbench& bench, const action::Stroke& stroke) {
    const Body& body = bench.body();
    const Surface& surface = body.surface;
    const bool mirrors = stroke.mirror && body.symmetry.found;
    const auto dabs = std::span(stroke.dabs).subspan(dabs_laid_);
    dabs_laid_ = stroke.dabs.size();
    const Selection fresh = stroke_coverage(surface, dabs, stroke.radius, stroke.shape);
    own_ = joined(surface, own_, fresh);
    if (mirrors) {
        image_ = joined(surface, image_,
                        mirrored_coverage(surface, body.symmetry, fresh, dabs, stroke.radius, stroke.shape));
    }
    if (!mask_ || masked_by_ != bench.selected()) {
        masked_by_ = bench.selected();
        mask_ = mirrors ? on_both_sides(bench) : bench.selection();
    }
    std::optional<MirroredPaint> mirrored;
    if (const std::optional<JointId> twin =
            mirrors ? body.symmetry.joint_twin[stroke.paint.joint] : std::nullopt;
        twin || (mirrors && !paints_one_joint(stroke.paint.mode))) {
        mirrored = {twin.value_or(stroke.paint.joint), masked(surface, image_, *mask_)};
    }
    Painted result{bench.weights().sharing()};
    result.hindrances = paint_weights(result.weights, surface, stroke.paint, masked(surface, own_, *mask_),
                                      bench.rules(), mirrored);
    return result;
}

Weights StrokeTrail::preview(const Workbench& bench, const action::Stroke& stroke) {
    const bool refused = paints_one_joint(stroke.paint.mode) && bench.locks().contains(stroke.paint.joint);
    return refused ? bench.weights().sharing() : painted(bench, stroke).weights;
}

} // namespace weightroom
