#include "app/viewport/stance.h"

#include <algorithm>

#include "engine/io/clip_matrices.h"
#include "engine/io/rigged.h"

namespace weightroom {

Posture posture_at(const Skeleton& skeleton, const Rigging* rigging, const ClipMoment& moment,
                   const Pose& pose) {
    if (rigging == nullptr) {
        return {moment.of_file() ? clip_matrices(*moment.model, skeleton, *moment.playhead, pose)
                                 : skinning_matrices(skeleton, pose)};
    }
    if (!moment.of_file()) {
        return posture_of(
            skeleton, *rigging, pose,
            moment.playhead ? frame_of(*moment.take, skeleton, moment.playhead->seconds) : ClipFrame{});
    }
    const Model& model = *moment.model;
    const Playhead playhead = *moment.playhead;
    return posture_of(
        skeleton, *rigging, pose,
        {rigging->file_joints ? clip_matrices(model, skeleton, playhead, {})
                              : file_clip_matrices(model, rigging->refit, armature_of(skeleton, *rigging),
                                                   playhead.clip, playhead.seconds)});
}

Rigging rigging_for_clip(const Model& model, const Skeleton& skeleton, Rigging rigging, std::size_t clip) {
    if (!rigging.constraints.empty()) {
        rigging.constraints = armature_for_clip(model, armature_of(skeleton, rigging), clip).constraints;
    }
    for (auto& shape : rigging.shapes) {
        if (shape->from_file && shape->driver && is_baked(model, clip)) {
            shape = std::make_shared<const BlendShape>(BlendShape{shape->name});
        }
    }
    return rigging;
}

Vec3 travel_at(const Take& take, const Skeleton& skeleton, float seconds) {
    constexpr float steadied_seconds = 0.55F;   // Either way: about one step.
    constexpr float least_travel_share = 0.25F; // Of the skeleton's size.
    const std::vector<JointId> order = parents_first(skeleton);
    const auto hips = std::ranges::find_if(
        order, [&](JointId joint) { return skeleton[joint].deforms && joint < take.frames.front().size(); });
    if (hips == order.end()) {
        return {};
    }
    const Vec3 head = skeleton[*hips].head;
    const auto moved = [&](const std::vector<Affine>& frame) {
        const Vec3 way = transform_point(frame[*hips], head) - head;
        return Vec3{way.x, 0, way.z};
    };
    Bounds size{head, head};
    for (const Joint& joint : skeleton.joints) {
        size = size.with(joint.head);
    }
    if (std::ranges::none_of(take.frames, [&](const auto& frame) {
            return length(moved(frame)) > least_travel_share * size.diagonal();
        })) {
        return {};
    }
    // The window narrows toward the ends, so that it never lags there.
    constexpr int samples = 6;
    const float now = std::clamp(seconds, 0.0F, take.seconds());
    const float reach = std::min({steadied_seconds, now, take.seconds() - now});
    const std::size_t last = take.frames.size() - 1;
    Vec3 sum;
    for (int sample = -samples; sample <= samples; ++sample) {
        const float at =
            std::max(0.0F, now + reach * static_cast<float>(sample) / samples) * take.frames_per_second;
        const std::size_t frame = std::min(static_cast<std::size_t>(at), last);
        sum += lerp(moved(take.frames[frame]), moved(take.frames[std::min(frame + 1, last)]),
                    at - static_cast<float>(frame));
    }
    return sum / (2 * samples + 1);
}

Morph morph_of(const BlendShape& shape) {
    if (shape.vertices.empty()) {
        return {};
    }
    Morph morph{shape.vertices.front(),
                std::vector<Vec3>(shape.vertices.back() - shape.vertices.front() + 1)};
    for (std::size_t index = 0; index < shape.vertices.size(); ++index) {
        morph.offsets[shape.vertices[index] - morph.first_vertex] = shape.offsets[index];
    }
    return morph;
}

} // namespace weightroom
