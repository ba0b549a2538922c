#include "app/screens/sandbox/finding_list.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/pose_bar.h"
#include "engine/diagnose/viewpoint.h"
#include "engine/text.h"
#include "exercises/rigging/rigging.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

constexpr float row_units = 22;
constexpr float card_padding_units = 7;

/// The view in which that kind is plainest.
View view_for(FaultKind kind) {
    const bool in_weights = kind == FaultKind::bleed || kind == FaultKind::unweighted;
    return own_view(kind).value_or(in_weights ? View::weights : View::shaded);
}

Camera camera_for(const SandboxDesk& desk, const Finding& finding, const Pose& pose) {
    constexpr float margin_share = 0.07F; // Of the model's size: enough to tell what part of it this is.
    const Body& body = desk.body();
    const std::vector<Affine> matrices =
        finding.moment && desk.bench().rigging().file_joints
            ? clip_matrices(desk.sandbox().model(), body.skeleton, *finding.moment, pose)
            : skinning_matrices(body.skeleton, pose);
    return camera_on(body.surface, posed_points(body.surface, desk.bench().weights(), matrices),
                     finding.points, margin_share * body.surface.extent);
}

void show(SandboxDesk& desk, const Finding& finding) {
    const Pose pose = finding.moment ? Pose{} : pose_of(finding.worst);
    ScreenState& state = desk.state;
    state.comparing = false;
    state.view = view_for(finding.kind);
    state.playback.playing = false;
    state.playback.playhead = finding.moment;
    state.painted_joint = finding.joint;
    state.joint = pose.at_rest() ? finding.joint : finding.worst.joint;
    desk.marker.reset();
    desk.put_marks_away();
    desk.shown_finding = vertices_of(desk.body().surface, finding.points);
    if (pose.at_rest()) {
        desk.fly_to(pose, camera_for(desk, finding, pose));
    } else {
        desk.play_at(camera_for(desk, finding, pose), pose);
    }
}

/// Where an earlier finding is in a new list: one of its kind that has some of its points.
std::optional<std::size_t> heir_of(const std::optional<Finding>& earlier, std::span<const Finding> findings) {
    const auto heir = std::ranges::find_if(findings, [&](const Finding& finding) {
        return earlier && finding.kind == earlier->kind && finding.joint == earlier->joint &&
               std::ranges::any_of(finding.points, [&](PointId point) {
                   return std::ranges::binary_search(earlier->points, point);
               });
    });
    return heir == findings.end() ? std::nullopt
                                  : std::optional(static_cast<std::size_t>(heir - findings.begin()));
}

} // namespace

void FindingList::follow(SandboxDesk& desk, std::span<const Finding> findings) {
    open_ = heir_of(opened_, findings);
    if (!open_ && !findings.empty() && findings.front().severity == Severity::fault) {
        open_ = 0;
    }
    const Surface& surface = desk.body().surface;
    if (shown_ && desk.shown_finding == vertices_of(surface, shown_->points)) {
        const auto heir = heir_of(shown_, findings);
        shown_ = heir ? std::optional(findings[*heir]) : std::nullopt;
        desk.shown_finding = heir ? vertices_of(surface, shown_->points) : std::vector<VertexId>{};
    }
}

void FindingList::draw(SandboxDesk& desk, std::span<const Finding> findings) {
    const std::vector<std::string> labels = joint_labels(desk.body().skeleton);
    for (std::size_t index = 0; index < findings.size(); ++index) {
        const Finding& finding = findings[index];
        if (finding.severity == Severity::note &&
            (index == 0 || findings[index - 1].severity != Severity::note)) {
            draw_text(claim(0, px(row_units)), "Notes: good rigs show these too",
                      {Font::label, colour::muted});
            space(-3);
        }
        const bool was_open = open_ == index;
        draw_finding(desk, finding, index, labels[finding.joint]);
        if (was_open && std::exchange(scroll_to_open_, false) &&
            ImGui::GetItemRectMax().y > ImGui::GetWindowPos().y + ImGui::GetWindowHeight()) {
            ImGui::SetScrollFromPosY(ImGui::GetItemRectMin().y - ImGui::GetWindowPos().y, 0);
        }
        space(-2);
    }
}

void FindingList::draw_finding(SandboxDesk& desk, const Finding& finding, std::size_t index,
                               const std::string& joint) {
    const bool fault = finding.severity == Severity::fault;
    const bool open = open_ == index;
    const Card card(colour::card, card_padding_units);
    const Touch touch = touch_area(fmt::format("finding.{}", index), {0, px(row_units)},
                                   open ? "Fold this away" : finding.why);
    Rect row = touch.rect;
    const std::string_view title = title_of(finding.kind);
    draw_text(row.cut_left(px(21)), fault ? icon::alert : icon::info,
              {Font::body, fault ? colour::warning : colour::muted});
    draw_text(row.cut_left(text_width(title, Font::label) + px(8)), title,
              {Font::label, touch.hovered ? colour::accent_hovered : colour::text});
    draw_text(row, joint, {Font::small, colour::muted}, Align::right);
    if (open) {
        draw_buttons(desk, finding);
        paragraph(finding.why, {Font::small, colour::prose});
        paragraph("Fix: " + finding.fix, {Font::small, colour::muted});
    }
    if (touch.clicked) {
        open_ = open ? std::nullopt : std::optional(index);
        opened_ = finding;
        scroll_to_open_ = !open;
    }
}

void FindingList::draw_buttons(SandboxDesk& desk, const Finding& finding) {
    const float width = share_of_line(2);
    if (button({.name = "finding.show",
                .label = "Show me",
                .icon = icon::play,
                .width = width,
                .tip = "Go there, mark its vertices and play the pose that shows it most"})) {
        opened_ = shown_ = finding;
        show(desk, finding);
    }
    ImGui::SameLine();
    std::vector<VertexId> vertices = vertices_of(desk.body().surface, finding.points);
    if (button({.name = "finding.select",
                .label = "Select",
                .icon = icon::select,
                .width = width,
                .tip = fmt::format("Select its {}, so that the tools keep to them",
                                   vertices_counted(vertices.size()))})) {
        opened_ = finding;
        desk.clear_marks();
        desk.send(action::Select{.vertices = std::move(vertices)});
    }
}

} // namespace weightroom
