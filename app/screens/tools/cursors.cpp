#include "app/screens/tools/cursors.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/tools/in_hand.h"
#include "app/screens/viewport_notes.h"
#include "engine/rig/triangle_tree.h"

namespace weightroom {
namespace {

/// The rim lies between vertices, so distances are needed from beyond it: out to this many radii.
constexpr float measured_radii = 1.5F;
/// How opaque the glow is where the brush has its full strength.
constexpr float glow_alpha = 0.3F;
/// How opaque the rim is on skin that faces away.
constexpr float far_side_alpha = 0.3F;

/// One dab, as the distance of each point from its centre.
struct Dab {
    const Surface& surface;
    Vec3 centre;
    float radius = 0;
    Selection nearness; ///< The coverage of a linear brush of `measured_radii`.

    bool reaches(VertexId vertex) const { return nearness.strength(surface.point_of[vertex]) > 0; }

    /// Those that it reaches a corner of, by their vertices.
    std::vector<Triangle> triangles() const {
        std::vector<std::uint32_t> indices;
        for (const Selection::Entry entry : nearness.entries(surface)) {
            indices.insert(indices.end(), surface.fans[entry.point].begin(), surface.fans[entry.point].end());
        }
        make_distinct(indices);
        std::vector<Triangle> reached;
        for (const std::uint32_t index : indices) {
            const auto [a, b, c] = surface.triangles[index];
            reached.push_back(
                {surface.copies[a].front(), surface.copies[b].front(), surface.copies[c].front()});
        }
        return reached;
    }

    /// In radii, as the brush measures it.
    float gap_to(VertexId vertex) const {
        const PointId point = surface.point_of[vertex];
        return reaches(vertex) ? (1 - nearness.strength(point)) * measured_radii
                               : std::max(measured_radii, distance(surface.points[point], centre) / radius);
    }
};

/// The share of the radius at which the falloff is down to a half.
float half_strength_share(Falloff falloff) {
    constexpr float step = 0.01F;
    float share = 0;
    while (fade(falloff, share) > 0.5F) {
        share += step;
    }
    return share;
}

/// One triangle, on screen.
struct Facet {
    std::array<ImVec2, 3> corners;
    std::array<float, 3> gaps{};
    bool faces_eye = false;
};

std::optional<Facet> facet_of(const Triangle& triangle, const Dab& dab, const Figure& figure,
                              const PictureFrame& frame) {
    Facet facet;
    Vec3 normal;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const auto pixel = frame.pixel_of(figure.positions[triangle[corner]]);
        if (!pixel) {
            return std::nullopt;
        }
        facet.corners[corner] = *pixel;
        facet.gaps[corner] = dab.gap_to(triangle[corner]);
        normal = normal + figure.normals[triangle[corner]];
    }
    facet.faces_eye = dot(normal, camera_frame(frame.camera).origin - figure.positions[triangle[0]]) > 0;
    return facet;
}

/// Where the skin at that gap crosses the triangle.
std::optional<Line> crossing(const Facet& facet, float gap) {
    Line ends;
    std::size_t found = 0;
    for (std::size_t from = 0; from < 3; ++from) {
        const std::size_t to = (from + 1) % 3;
        const float near = facet.gaps[from] - gap;
        const float far = facet.gaps[to] - gap;
        if ((near < 0) != (far < 0)) {
            ends[found++] =
                facet.corners[from] + (facet.corners[to] - facet.corners[from]) * (near / (near - far));
        }
    }
    return found == 2 ? std::optional(ends) : std::nullopt;
}

void fill_facet(const Facet& facet, const std::array<float, 3>& alphas, ImU32 ink) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PrimReserve(3, 3);
    for (std::size_t corner = 0; corner < 3; ++corner) {
        list.PrimVtx(facet.corners[corner], ImGui::GetFontTexUvWhitePixel(), faded(ink, alphas[corner]));
    }
}

/// With no `mask` there is no glow. Returns whether any of the rim was drawn.
bool draw_dab(const Dab& dab, Falloff falloff, const std::optional<Selection>& mask, const Figure& figure,
              const PictureFrame& frame, ImU32 ink) {
    const float half = half_strength_share(falloff);
    std::vector<Line> rim_in_sight;
    for (const Triangle& triangle : dab.triangles()) {
        const std::optional<Facet> facet = facet_of(triangle, dab, figure, frame);
        if (!facet) {
            continue;
        }
        if (mask && facet->faces_eye) {
            std::array<float, 3> alphas{};
            for (std::size_t corner = 0; corner < 3; ++corner) {
                alphas[corner] = glow_alpha * fade(falloff, facet->gaps[corner]) *
                                 mask->strength(dab.surface.point_of[triangle[corner]]);
            }
            fill_facet(*facet, alphas, ink);
        }
        if (const auto inner = facet->faces_eye && half < 1 ? crossing(*facet, half) : std::nullopt) {
            ImGui::GetWindowDrawList()->AddLine((*inner)[0], (*inner)[1], faded(ink, 0.55F), px(1));
        }
        if (const auto rim = crossing(*facet, 1); rim && facet->faces_eye) {
            rim_in_sight.push_back(*rim);
        } else if (rim) {
            ImGui::GetWindowDrawList()->AddLine((*rim)[0], (*rim)[1], faded(ink, far_side_alpha), px(1));
        }
    }
    draw_shadowed(rim_in_sight, ink, px(2));
    return !rim_in_sight.empty();
}

void draw_pointer_tag(std::string_view text, ImU32 ink) {
    draw_tag(ImGui::GetMousePos() + ImVec2(px(16), -px(16)), {0, 1}, text, {Font::label, ink});
}

} // namespace

void draw_shadowed(std::span<const Line> lines, ImU32 ink, float width) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [from, to] : lines) {
        list.AddLine(from + ImVec2(1, 1), to + ImVec2(1, 1), faded(colour::bar, 0.6F), width);
    }
    for (const auto& [from, to] : lines) {
        list.AddLine(from, to, ink, width);
    }
}

void draw_brush_cursor(const Desk& desk, const Figure& figure, const PictureFrame& frame, const Hit& place,
                       PaintMode mode, Glow glow) {
    const Body& body = desk.body();
    const JointId joint = desk.state.painted_joint;
    const bool locked = paints_one_joint(mode) && desk.bench().locks().contains(joint);
    const std::array centre{place.on(body.mesh.positions)};
    const float radius = brush_radius(desk);
    const BrushShape shape = desk.state.brush.extras.shape;
    const BrushShape ruler{Falloff::linear, shape.through};
    const Dab own{body.surface, centre[0], radius,
                  stroke_coverage(body.surface, centre, measured_radii * radius, ruler)};
    if (mirrors(desk, mode) && !locked) {
        const Dab image{body.surface, body.symmetry.reflected(centre[0]), radius,
                        mirrored_coverage(body.surface, body.symmetry, own.nearness, centre,
                                          measured_radii * radius, ruler)};
        draw_dab(image, shape.falloff, std::nullopt, figure, frame, colour::accent_hovered);
    }
    const ImU32 ink = locked ? colour::warning : IM_COL32_WHITE;
    const auto mask = glow == Glow::on && !locked ? std::optional(desk.bench().selection()) : std::nullopt;
    if (!draw_dab(own, shape.falloff, mask, figure, frame, ink)) {
        // The brush is smaller than the triangle that it is on, or larger than the part.
        ImGui::GetWindowDrawList()->AddCircle(
            ImGui::GetMousePos(),
            pixels_across(frame.camera, place.on(figure.positions), radius, frame.rect.height()), ink, 0,
            px(1));
    }
    if (locked) {
        draw_pointer_tag(fmt::format("{}  {} is locked", icon::lock, body.skeleton[joint].name),
                         colour::warning);
    }
}

float sampled_weight(const Desk& desk, const Hit& place) {
    return std::clamp(weight_of(weights_at(*desk.weights(), place), desk.state.painted_joint), 0.0F, 1.0F);
}

void draw_sample_cursor(const Desk& desk, const Hit& place) {
    draw_pointer_tag(
        fmt::format("{}  {}  {:.3f}", icon::sample, desk.body().skeleton[desk.state.painted_joint].name,
                    sampled_weight(desk, place)),
        colour::text);
}

} // namespace weightroom
