#include "app/screens/rigging/motion_notes.h"

#include "app/screens/viewport_notes.h"
#include "app/viewport/stance.h"

namespace weightroom {

void draw_footfalls(const PictureFrame& frame, const Figure& figure, const Skeleton& skeleton,
                    const Take& take, float seconds) {
    constexpr float ring_share = 0.014F;    // Of the model's size.
    constexpr float sliding_share = 0.006F; // Likewise: about a hundredth of a person's height.
    const float size = figure.stand.diagonal();
    const float now = seconds * take.frames_per_second;
    for (const Footfall& fall : take.footfalls) {
        if (now < static_cast<float>(fall.first) || now > static_cast<float>(fall.last)) {
            continue;
        }
        const Vec3 foot = fall.at_tip ? mean_tip(skeleton[fall.joint]) : skeleton[fall.joint].head;
        Vec3 landed = transform_point(take.frames[fall.first][fall.joint], foot) - figure.travel;
        Vec3 present = transform_point(figure.matrices[fall.joint], foot);
        landed.y = present.y = figure.stand.low.y;
        const bool slides = distance(landed, present) > sliding_share * size;
        for (const auto& [from, to] : ring_of({ring_share * size, 0, 0}, {0, 0, ring_share * size})) {
            draw_stroke(frame, landed + from, landed + to, slides ? colour::warning : colour::good);
        }
        if (slides) {
            draw_arrow(frame, landed, present, colour::warning);
        }
    }
}

void draw_source(const PictureFrame& frame, const Figure& figure, const Rigging& rigging, const Take& take,
                 float seconds, JointId at_hand) {
    if (!rigging.borrowing || rigging.borrowing->source->take.name != take.name) {
        return;
    }
    const Performance& source = *rigging.borrowing->source;
    const std::optional<JointId> chosen = rigging.borrowing->map[at_hand];
    constexpr float aside_share = 0.5F; // Of the character's height.
    const Skeleton& skeleton = source.skeleton;
    Bounds size{skeleton[0].head, skeleton[0].head};
    for (const Joint& joint : skeleton.joints) {
        size = size.with(joint.head).with(mean_tip(joint));
    }
    if (size.high.y <= size.low.y) {
        return;
    }
    const float height = figure.stand.high.y - figure.stand.low.y;
    const Vec3 from =
        Vec3{size.centre().x, size.low.y, size.centre().z} + travel_at(source.take, skeleton, seconds);
    const Vec3 to = Vec3{figure.stand.centre().x, figure.stand.low.y, figure.stand.centre().z} -
                    camera_frame(frame.camera).x * (aside_share * height);
    const std::vector<Affine> matrices = matrices_at(source.take, skeleton, seconds);
    const auto shown = [&](JointId joint, Vec3 place) {
        return to + (transform_point(matrices[joint], place) - from) * (height / (size.high.y - size.low.y));
    };
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        for (const Vec3 tip : skeleton[joint].deforms ? skeleton[joint].tips : std::vector<Vec3>()) {
            draw_stroke(frame, shown(joint, skeleton[joint].head), shown(joint, tip),
                        joint == chosen ? colour::accent : colour::muted, joint == chosen ? 4 : 2);
        }
    }
    if (const auto at = frame.pixel_of(to)) {
        draw_tag(*at + ImVec2(0, px(8)), {0.5F, 0}, "The source", {Font::small, colour::muted});
    }
}

} // namespace weightroom
