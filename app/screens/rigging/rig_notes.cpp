#include "app/screens/rigging/rig_notes.h"

#include <algorithm>

#include "app/screens/viewport_notes.h"
#include "exercises/rigging/joint_roles.h"

namespace weightroom {
namespace {

constexpr ImU32 control_ink = packed(hex_colour(0xF2D35B));
constexpr float outline_reach_units = 5;

/// In the bone's own axes and lengths.
Outline outline_of(ControlShape shape) {
    constexpr float half = 0.5F;
    constexpr std::array<Vec3, 3> axes{{{half, 0, 0}, {0, half, 0}, {0, 0, half}}};
    Outline lines;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const Vec3 a = axes[axis];
        const Vec3 b = axes[(axis + 1) % 3];
        const Vec3 c = axes[(axis + 2) % 3];
        if (shape == ControlShape::sphere) {
            std::ranges::copy(ring_of(a, b), std::back_inserter(lines));
        }
        for (const Vec3 corner : {b + c, b - c, c - b, -b - c}) {
            if (shape == ControlShape::box) {
                lines.push_back({corner - a, corner + a});
            }
        }
    }
    if (shape == ControlShape::circle) {
        lines = ring_of({1, 0, 0}, {0, 0, 1});
    } else if (shape == ControlShape::arrow) {
        for (const Vec3 from :
             {Vec3{}, Vec3{0.2F, 0.7F, 0}, Vec3{-0.2F, 0.7F, 0}, Vec3{0, 0.7F, 0.2F}, Vec3{0, 0.7F, -0.2F}}) {
            lines.push_back({from, Vec3{0, 1, 0}});
        }
    }
    return lines;
}

bool is_shown(const ControlsInView& view, JointId joint) {
    return !std::ranges::binary_search(view.hidden, joint);
}

/// Where the joint's control shape is in the pose. Empty if it shows none.
Outline posed_outline(const ControlsInView& view, JointId joint) {
    const Bone& bone = view.rigging.bones[joint];
    if (bone.shape == ControlShape::none || !is_shown(view, joint)) {
        return {};
    }
    const Joint& rest = view.skeleton[joint];
    const float size = distance(rest.head, mean_tip(rest));
    const Affine matrix = view.figure.matrices[joint] * bone_frame(rest, bone.roll_degrees);
    Outline lines = outline_of(bone.shape);
    for (auto& [from, to] : lines) {
        from = transform_point(matrix, from * size);
        to = transform_point(matrix, to * size);
    }
    return lines;
}

float pixels_from(ImVec2 pointer, ImVec2 from, ImVec2 to) {
    const auto flat = [](ImVec2 pixel) { return Vec3{pixel.x, pixel.y, 0}; };
    return distance(flat(pointer), nearest_on_segment(flat(pointer), flat(from), flat(to)));
}

void draw_dot(const PictureFrame& frame, Vec3 place, float radius_units, ImU32 ink) {
    if (const auto at = frame.pixel_of(place)) {
        ImGui::GetWindowDrawList()->AddCircleFilled(*at, px(radius_units) + px(1.5F),
                                                    faded(colour::bar, 0.8F));
        ImGui::GetWindowDrawList()->AddCircleFilled(*at, px(radius_units), ink);
    }
}

} // namespace

Outline ring_of(Vec3 first, Vec3 second) {
    constexpr int sides = 28;
    const auto at = [&](int corner) {
        const float angle = 2 * pi * static_cast<float>(corner) / sides;
        return first * std::cos(angle) + second * std::sin(angle);
    };
    Outline lines;
    for (int side = 0; side < sides; ++side) {
        lines.push_back({at(side), at(side + 1)});
    }
    return lines;
}

void draw_stroke(const PictureFrame& frame, Vec3 from, Vec3 to, ImU32 ink, float width_units) {
    const auto start = frame.pixel_of(from);
    const auto end = frame.pixel_of(to);
    if (start && end) {
        const float width = width_units * ui().scale;
        ImGui::GetWindowDrawList()->AddLine(*start, *end, faded(colour::bar, 0.3F), width + px(2));
        ImGui::GetWindowDrawList()->AddLine(*start, *end, ink, width);
    }
}

void draw_arrow(const PictureFrame& frame, Vec3 from, Vec3 to, ImU32 ink) {
    draw_stroke(frame, from, to, ink, 3);
    const auto start = frame.pixel_of(from);
    const auto end = frame.pixel_of(to);
    if (!start || !end || length(*end - *start) < 1) {
        return;
    }
    const ImVec2 along = (*end - *start) * (px(8) / length(*end - *start));
    const ImVec2 across{-along.y, along.x};
    ImGui::GetWindowDrawList()->AddTriangleFilled(*end + along, *end - along + across, *end - along - across,
                                                  ink);
}

void draw_controls(const ControlsInView& view, JointId chosen) {
    const Skeleton& posed = view.figure.skeleton;
    for (const Constraint& constraint : view.rigging.constraints) {
        if (constraint.kind == ConstraintKind::ik && constraint.pole && is_shown(view, *constraint.pole)) {
            draw_stroke(view.frame, posed[constraint.owner].head, posed[*constraint.pole].head,
                        faded(control_ink, 0.4F), 1);
        }
    }
    for (JointId joint = 0; joint < view.skeleton.size(); ++joint) {
        const ImU32 ink = joint == chosen ? colour::accent : control_ink;
        const Outline lines = posed_outline(view, joint);
        for (const auto& [from, to] : lines) {
            draw_stroke(view.frame, from, to, ink, joint == chosen ? 2 : 1.4F);
        }
        if (!lines.empty() && is_control(view.skeleton, view.rigging, joint)) {
            draw_dot(view.frame, posed[joint].head, 3, ink);
        }
    }
}

std::optional<JointId> control_at(const ControlsInView& view, ImVec2 pointer) {
    std::optional<JointId> nearest;
    float reach = px(outline_reach_units);
    const auto offer = [&](JointId joint, float pixels) {
        if (pixels < reach) {
            reach = pixels;
            nearest = joint;
        }
    };
    for (JointId joint = 0; joint < view.skeleton.size(); ++joint) {
        const Outline lines = posed_outline(view, joint);
        for (const auto& [from, to] : lines) {
            const auto start = view.frame.pixel_of(from);
            const auto end = view.frame.pixel_of(to);
            offer(joint, start && end ? pixels_from(pointer, *start, *end) : INFINITY);
        }
        // Its middle counts for more than another's outline.
        if (const auto head = view.frame.pixel_of(view.figure.skeleton[joint].head); head && !lines.empty()) {
            offer(joint, length(*head - pointer) - px(7));
        }
    }
    return nearest;
}

void draw_markers(const PictureFrame& frame, const Markers& markers, std::span<const MarkerDoubt> doubts,
                  std::optional<Marker> chosen) {
    const auto link = [&](Marker from, Marker to) {
        if (markers.contains(from) && markers.contains(to)) {
            draw_stroke(frame, markers.at(from), markers.at(to), faded(colour::text, 0.7F));
        }
    };
    link(Marker::pelvis, Marker::neck);
    link(Marker::neck, Marker::chin);
    for (const bool left : {true, false}) {
        const auto own = [&](Marker marker) { return left ? marker : twin_of(marker); };
        const Marker hip = markers.contains(own(Marker::left_hip)) ? own(Marker::left_hip) : Marker::pelvis;
        link(Marker::neck, own(Marker::left_shoulder));
        link(own(Marker::left_shoulder), own(Marker::left_elbow));
        link(own(Marker::left_elbow), own(Marker::left_wrist));
        link(Marker::pelvis, hip);
        link(hip, own(Marker::left_knee));
        link(own(Marker::left_knee), own(Marker::left_ankle));
    }
    for (const auto& [marker, place] : markers) {
        const bool doubted = std::ranges::count(doubts, marker, &MarkerDoubt::marker) > 0;
        draw_dot(frame, place, marker == chosen ? 7 : 5, doubted ? colour::warning : colour::accent);
        if (const auto at = frame.pixel_of(place);
            at && (chosen ? marker == chosen : doubted && marker == doubts.front().marker)) {
            draw_tag(*at - ImVec2(0, px(12)), {0.5F, 1},
                     (doubted ? std::string(icon::alert) + " " : "") + std::string(title_of(marker)),
                     {Font::small, doubted ? colour::warning : colour::text});
        }
    }
}

} // namespace weightroom
